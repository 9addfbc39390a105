//! Turns what an output would evaluate differently into statements and temporaries.
//!
//! ```text
//! x = a && f();    =>    bool t = a; if (t) t = f(); x = t;
//! g(i, i++);       =>    int t = i; int u = i++; g(t, u);
//! ```
//!
//! An expression is rewritten in place. The part of it that must run first is emitted as statements,
//! and what is left at its id gives its value. Before any operand emits statements, each earlier
//! operand that could tell the difference goes into a temporary, so the source's order holds.
//!
//! Afterwards there is no comma; `&&`, `||` and `?:` have only operands that are safe to evaluate
//! anyway; no two operands of one node depend on their order; and every loop is a plain `for`,
//! `while` or `do`. Chains and ladders are followed in loops, and their code is as flat as they are.

mod branches;
mod loops;
mod operands;
mod places;

use crate::analysis::{EffectTable, Effects};
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::{NameStyle, Rewrites};

#[derive(Default)]
pub(super) struct Scratch {
    /// The statements of every block that is being made, the innermost last.
    pending: Vec<Stmt>,
    /// The operators of chains, and the arguments of calls, that are yet to be finished.
    waiting: Vec<ExprId>,
    rungs: Vec<branches::Rung>,
    arms: Vec<Arm>,
}

pub(super) fn unfold(shader: &mut Shader, plan: &Rewrites, scratch: &mut super::Scratch) {
    let super::Scratch { effects: table, unfold: scratch, .. } = scratch;
    table.analyse(shader, plan.unfolding.unwrap_or_default(), plan.frag_data);
    if !table.unfolds {
        return;
    }
    let first_temporary = shader.variables.next_id();
    let mut unfolder = Unfolder { shader, plan, table, scratch, pos: Pos::default() };
    for function in unfolder.shader.functions.all().ids() {
        unfolder.block(unfolder.shader.functions[function].body.unwrap_or(Block::EMPTY));
    }
    if plan.names != NameStyle::Decorated {
        for id in shader.variables.since(first_temporary).ids() {
            shader.variables[id].name = Some(shader.names.fresh("sl_t"));
        }
    }
}

struct Unfolder<'a> {
    shader: &'a mut Shader,
    plan: &'a Rewrites,
    table: &'a mut EffectTable,
    scratch: &'a mut Scratch,
    /// The statement being rewritten, whose line every piece of it keeps.
    pos: Pos,
}

/// Where a block starts among the pending statements.
#[derive(Clone, Copy)]
struct Mark(usize);

impl Unfolder<'_> {
    fn block(&mut self, block: Block) {
        for id in block.ids() {
            let kind = self.shader.stmts[id].kind;
            match kind {
                StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.block(inner),
                StmtKind::If { arms, otherwise } => {
                    arms.ids().for_each(|arm| self.block(self.shader.arms[arm].body));
                    self.block(otherwise);
                    self.if_statement(id, arms, otherwise);
                }
                StmtKind::Switch { selector, body } => {
                    self.block(body);
                    if self.unfolds(selector) {
                        self.plain_statement(id, selector);
                    }
                }
                StmtKind::Loop(inner) => {
                    self.block(self.shader.loops[inner].body);
                    self.loop_clauses(inner);
                }
                StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Declare { init: Some(expr), .. }
                    if self.unfolds(expr) =>
                {
                    self.plain_statement(id, expr);
                }
                simple_statement!() => {}
            }
        }
    }

    #[inline(never)]
    fn plain_statement(&mut self, id: StmtId, expr: ExprId) {
        let (statement, mark) = (self.shader.stmts[id], self.open());
        self.pos = statement.pos;
        self.value(expr);
        match statement.kind {
            StmtKind::Expr(_) => self.emit_effects(expr),
            _ => self.emit(statement),
        }
        self.close_in_place_of(mark, id);
    }

    /// Emits what must run ahead of an expression, and leaves the rest of it in its place.
    fn value(&mut self, id: ExprId) {
        if !self.unfolds(id) {
            return;
        }
        match self.shader.exprs[id].kind {
            ExprKind::Binary(..) => self.chain(id),
            ExprKind::Conditional(..) => self.choice(id),
            ExprKind::Assign(op, target, value) => self.assign(id, op, target, value),
            ExprKind::Unary(op, target) if op.writes() => self.increment(id, op, target),
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Construct(list)
            | ExprKind::BuiltIn(_, list)
            | ExprKind::Call(_, list)
            | ExprKind::Helper(_, list) => self.arguments(id, list),
            kind => self.shader.operand(kind, 0).into_iter().for_each(|operand| self.value(operand)),
        }
    }

    fn effects(&mut self, id: ExprId) -> Effects {
        self.table.of(self.shader, id)
    }

    fn unfolds(&mut self, id: ExprId) -> bool {
        self.effects(id).contains(Effects::UNFOLDS)
    }

    fn conflict(&mut self, earlier: ExprId, later: ExprId) -> bool {
        self.effects(earlier).conflicts_with(self.effects(later))
    }

    fn open(&self) -> Mark {
        Mark(self.scratch.pending.len())
    }

    /// The statements emitted since `mark`.
    fn close(&mut self, mark: Mark) -> Block {
        let block = self.shader.add_block(&self.scratch.pending[mark.0..]);
        self.scratch.pending.truncate(mark.0);
        block
    }

    fn close_in_place_of(&mut self, mark: Mark, id: StmtId) {
        let block = self.close(mark);
        self.shader.stmts[id].kind = match self.shader.stmts[block] {
            [only] => only.kind,
            _ => StmtKind::Sequence(block),
        };
    }

    fn emit(&mut self, statement: Stmt) {
        self.scratch.pending.push(statement);
    }

    fn emit_block(&mut self, block: Block) {
        self.scratch.pending.extend_from_slice(&self.shader.stmts[self.shader.without_braces(block)]);
    }

    /// Emits what is left of an expression whose value nothing needs.
    fn emit_effects(&mut self, id: ExprId) {
        let expr = &self.shader.exprs[id];
        // The indices on the way to a sampler have all run by now.
        if expr.has_effects() && !self.shader.types.contents(expr.ty).has_sampler {
            let effects = self.shader.relocate(id);
            self.emit(Stmt { kind: StmtKind::Expr(effects), pos: self.pos });
        }
    }

    #[inline(never)]
    fn emit_set(&mut self, variable: VariableId, value: ExprId) {
        let statement = self.shader.set(variable, value, self.pos);
        self.emit(statement);
    }

    /// A temporary that can hold the value of `like`.
    #[inline(never)]
    fn declare(&mut self, like: ExprId, init: Option<ExprId>) -> VariableId {
        let Expr { ty, precision, .. } = self.shader.exprs[like];
        let variable = self.shader.new_variable(None, ty, precision, Storage::Local, self.pos);
        let init = init.or_else(|| self.placeholder(ty));
        self.emit(self.shader.declaration(variable, init));
        variable
    }

    /// What a variable holds until it is set.
    fn placeholder(&mut self, ty: TypeId) -> Option<ExprId> {
        self.plan.zeroing.placeholders.then(|| self.shader.add_cast_zero(ty, self.pos))
    }

    /// Evaluates an expression now, into a temporary that takes its place.
    #[inline(never)]
    fn hoist(&mut self, id: ExprId) -> VariableId {
        let value = self.shader.relocate(id);
        let variable = self.declare(id, Some(value));
        self.replace(id, Some(variable));
        variable
    }

    /// Makes an expression one that costs nothing to repeat, and that no later statement changes.
    fn settle(&mut self, id: ExprId) {
        let is_leaf = matches!(self.shader.exprs[id].kind, ExprKind::Constant { .. } | ExprKind::Variable(_));
        if !is_leaf || self.effects(id).contains(Effects::READS) {
            self.hoist(id);
        }
    }

    /// Puts its result in the place of an expression that has run. A `void` one has none.
    #[inline(never)]
    fn replace(&mut self, id: ExprId, result: Option<VariableId>) {
        let varies = self.effects(id) & Effects::VARIES;
        let proxy = match result {
            Some(variable) => self.shader.add_mention(variable, self.pos),
            None => self.shader.add_int(0, self.pos),
        };
        self.shader.replace_expr(id, proxy);
        self.table.replace(id, varies);
    }
}
