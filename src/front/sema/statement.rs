//! Blocks, branches, loops and jumps.

use super::error::SemaError;
use super::function::Body;
use super::scope::ScopeKind;
use super::{Chain, Sema};
use crate::api::Stage;
use crate::base::arena::{List, push};
use crate::base::diagnostic::{Failed, Outcome};
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::*;

/// An `if` that is being read: where its arms start on the stack.
#[derive(Clone, Copy)]
pub(crate) struct Ladder(u32);

impl Sema<'_> {
    #[inline]
    pub(super) fn add_statement(&mut self, kind: StmtKind, pos: Pos) {
        // No statement stands within an expression, so each expression lies between two.
        let Shader { exprs, summary, .. } = &mut self.shader;
        summary.most_nodes = summary.most_nodes.max(exprs.len() - self.settled_nodes);
        self.settled_nodes = exprs.len();
        push(&mut self.scratch.statements, Stmt { kind, pos });
    }

    /// Moves the statements from `first` on into the IR.
    pub(super) fn take_statements(&mut self, first: usize) -> Block {
        let block = self.shader.stmts.push_list(&self.scratch.statements[first..]);
        self.scratch.statements.truncate(first);
        block
    }

    fn take_scope_statements(&mut self) -> Block {
        self.take_statements(self.scratch.scopes.current.first_statement as usize)
    }

    pub(super) fn enter_scope(&mut self, kind: ScopeKind, pos: Pos) -> Outcome {
        self.scratch.scopes.enter(kind, self.scratch.statements.len());
        self.shader.summary.most_scopes = self.shader.summary.most_scopes.max(self.scratch.scopes.depth());
        if self.log.is_full() { Err(Failed) } else { self.check_nesting(pos) }
    }

    pub(super) fn leave_scope(&mut self) -> Block {
        let block = self.take_scope_statements();
        self.scratch.scopes.leave();
        block
    }

    pub fn begin_block(&mut self, brace: &Token) -> Outcome {
        let is_loop_body = self.scratch.scopes.current.kind == ScopeKind::Loop;
        self.add_statement(StmtKind::Block(Block::EMPTY), brace.pos);
        self.enter_scope(if is_loop_body { ScopeKind::LoopBody } else { ScopeKind::Block }, brace.pos)
    }

    pub fn end_block(&mut self) {
        let block = self.leave_scope();
        if let Some(opened) = self.scratch.statements.last_mut() {
            opened.kind = StmtKind::Block(block);
        }
    }

    pub fn expression_statement(&mut self, id: ExprId) {
        let expr = self.shader.exprs[id];
        match expr.kind {
            ExprKind::Assign(None, target, _) => self.note_assignment(target),
            _ if self.lone_struct_name == Some(id) => return self.add_statement(StmtKind::EmptyDeclaration, expr.pos),
            _ => _ = self.check_is_value(expr.ty, expr.pos),
        }
        self.add_statement(StmtKind::Expr(id), expr.pos);
    }

    /// Marks a variable whose first mention is a statement that sets all of it, and that must run
    /// before any other mention can.
    fn note_assignment(&mut self, target: ExprId) {
        let (ExprKind::Variable(id), Some(body)) = (self.shader.exprs[target].kind, &self.body) else { return };
        let (variable, scopes) = (&mut self.shader.variables[id], &self.scratch.scopes);
        if variable.mentions == 1 {
            let always_runs = scopes.current.kind == ScopeKind::Function && !body.has_return;
            variable.assigned_first = match variable.storage {
                // A label can jump past the assignment.
                Storage::Local if scopes.current.kind == ScopeKind::Switch => false,
                Storage::Local => variable.name.is_some_and(|name| scopes.is_declared_here(name)),
                Storage::Out => always_runs,
                _ => always_runs && self.shader.summary.main == Some(body.function) && !self.called_forward,
            };
        }
    }

    pub(super) fn check_condition(&mut self, keyword: &'static str, condition: ExprId) {
        let Expr { ty, pos, .. } = self.shader.exprs[condition];
        if ty != TypeId::BOOL && ty != TypeId::ERROR {
            self.error(pos, SemaError::ConditionType(keyword, self.shader.type_name(ty)));
        }
    }

    pub fn begin_arm(&mut self, ladder: Option<Ladder>, keyword: &Token, condition: ExprId) -> Outcome<Ladder> {
        self.check_condition("if", condition);
        let ladder = ladder.unwrap_or(Ladder(self.scratch.arms.len() as u32));
        self.scratch.arms.push(Arm { condition, body: Block::EMPTY, pos: keyword.pos });
        self.enter_scope(ScopeKind::Branch, keyword.pos).map(|()| ladder)
    }

    pub fn end_arm(&mut self, ladder: Ladder) -> Ladder {
        let body = self.leave_scope();
        if let Some(arm) = self.scratch.arms.last_mut() {
            arm.body = body;
        }
        ladder
    }

    pub fn end_last_arm(&mut self, ladder: Ladder) {
        self.end_arm(ladder);
        self.end_if(ladder);
    }

    pub fn begin_else(&mut self, ladder: Ladder, keyword: &Token) -> Outcome<Ladder> {
        self.enter_scope(ScopeKind::Branch, keyword.pos).map(|()| ladder)
    }

    pub fn end_else(&mut self, ladder: Ladder) {
        let otherwise = self.leave_scope();
        self.add_if(ladder, otherwise);
    }

    pub fn end_if(&mut self, ladder: Ladder) {
        self.add_if(ladder, Block::EMPTY);
    }

    fn add_if(&mut self, Ladder(first): Ladder, otherwise: Block) {
        let arms = self.shader.arms.push_list(&self.scratch.arms[first as usize..]);
        self.scratch.arms.truncate(first as usize);
        self.add_statement(StmtKind::If { arms, otherwise }, self.shader.arms[arms.at(0)].pos);
    }

    pub fn begin_loop(&mut self, keyword: LoopKeyword, token: &Token) -> Outcome {
        self.scratch.loops.push(Loop {
            keyword,
            init: Block::EMPTY,
            start_test: None,
            body: Block::EMPTY,
            step: Block::EMPTY,
            end_test: None,
            body_exprs: List::new(self.shader.exprs.next_id(), 0),
            pos: token.pos,
        });
        self.enter_scope(if keyword == LoopKeyword::Do { ScopeKind::Branch } else { ScopeKind::Loop }, token.pos)
    }

    fn open_loop(&mut self) -> &mut Loop {
        self.scratch.loops.last_mut().expect("the grammar begins a loop first")
    }

    /// The statements of a clause of a `for`, which may be one expression.
    fn take_clause(&mut self, expr: Option<ExprId>) -> Block {
        if let Some(id) = expr {
            let Expr { ty, pos, .. } = self.shader.exprs[id];
            self.check_is_value(ty, pos);
            self.add_statement(
                if self.lone_struct_name == expr { StmtKind::EmptyDeclaration } else { StmtKind::Expr(id) },
                pos,
            );
        }
        self.take_scope_statements()
    }

    pub fn end_loop_init(&mut self, init: Option<ExprId>) {
        self.open_loop().init = self.take_clause(init);
    }

    pub fn loop_condition(&mut self, condition: ExprId) {
        let keyword = if self.open_loop().keyword == LoopKeyword::For { "for" } else { "while" };
        self.check_condition(keyword, condition);
        self.open_loop().start_test = Some(Test { before: self.take_scope_statements(), condition });
    }

    /// `while (bool name = init)`.
    pub fn declared_condition(&mut self, name: &Token, init: Chain) {
        self.declare_variable(name, None, Some(init));
        let condition = self.name(name);
        self.loop_condition(condition);
    }

    pub fn begin_loop_body(&mut self, step: Option<ExprId>) {
        self.open_loop().step = self.take_clause(step);
        self.open_loop().body_exprs = List::new(self.shader.exprs.next_id(), 0);
    }

    pub fn end_loop_body(&mut self) {
        self.open_loop().body = self.leave_scope();
        let first = self.open_loop().body_exprs.start();
        self.open_loop().body_exprs = self.shader.exprs.since(first);
    }

    fn add_loop(&mut self) {
        let finished = *self.open_loop();
        self.scratch.loops.pop();
        let id = self.shader.loops.push(finished);
        self.add_statement(StmtKind::Loop(id), finished.pos);
    }

    pub fn end_loop(&mut self) {
        self.end_loop_body();
        self.add_loop();
    }

    pub fn end_do(&mut self, condition: ExprId) {
        self.check_condition("while", condition);
        self.open_loop().end_test = Some(Test { before: Block::EMPTY, condition });
        self.add_loop();
    }

    pub fn jump(&mut self, keyword: &Token) {
        const BREAK: Symbol = Symbol::known("break");
        const CONTINUE: Symbol = Symbol::known("continue");
        const LOOPS: [Symbol; 2] = [Symbol::known("for"), Symbol::known("while")];
        let kind = match keyword.symbol() {
            BREAK if !self.scratch.switches.is_empty() => StmtKind::Break,
            BREAK | CONTINUE
                if self.scratch.loops.is_empty() && LOOPS.into_iter().any(|word| self.is_excused(word)) =>
            {
                return;
            }
            BREAK if self.scratch.loops.is_empty() && self.shader.language.is_300() => {
                return self.name_error(keyword, SemaError::OutsideLoopOrSwitch);
            }
            BREAK | CONTINUE if self.scratch.loops.is_empty() => {
                return self.name_error(keyword, SemaError::OutsideLoop);
            }
            BREAK => StmtKind::Break,
            CONTINUE => StmtKind::Continue,
            _ if self.shader.language.stage == Stage::Fragment => StmtKind::Discard,
            _ => return self.name_error(keyword, |word| SemaError::WrongStage(word, "fragment")),
        };
        self.add_statement(kind, keyword.pos);
    }

    pub fn return_statement(&mut self, keyword: &Token, value: Option<ExprId>) {
        let Some(Body { return_type, has_return, .. }) = &mut self.body else { return };
        *has_return = true;
        let (expected, found) = (*return_type, value.map(|value| self.shader.exprs[value].ty));
        let error = match (expected, found) {
            (TypeId::ERROR, _) | (_, Some(TypeId::ERROR)) | (TypeId::VOID, None) => None,
            (TypeId::VOID, Some(_)) => Some(SemaError::ValueFromVoid),
            (_, None) => Some(SemaError::MissingReturnValue(self.shader.type_name(expected))),
            (_, Some(found)) if found == expected => None,
            (_, Some(found)) => Some(SemaError::ReturnType {
                expected: self.shader.type_name(expected),
                found: self.shader.type_name(found),
            }),
        };
        if let Some(error) = error {
            self.error(keyword.pos, error);
            value.into_iter().for_each(|value| self.suggest_conversion(value, expected));
        }
        self.add_statement(StmtKind::Return(value), keyword.pos);
    }
}
