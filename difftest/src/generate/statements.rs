//! Statements, and the tally that makes their effects show in the colour.

use shaderlang::Stage;

use super::{Choice, Generator, Role};
use crate::program::{Base, Expr, Jump, Op, Stmt, StmtKind, Storage, Type, VariableId};

impl Generator {
    /// Up to `most` statements in the current scope, then a look at the variables that it declares.
    pub(super) fn statements(&mut self, most: usize) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        for _ in 0..most {
            if self.budget == 0 {
                break;
            }
            stmts.extend(self.statement());
        }
        for id in self.innermost_variables() {
            if self.roles[id] == Role::Writable || self.chance(50) {
                stmts.extend(self.observe_variable(id));
            }
        }
        stmts
    }

    fn statement(&mut self) -> Vec<Stmt> {
        self.budget = self.budget.saturating_sub(1);
        let depth = self.rng.u32(1..=3);
        let can_nest = self.scopes.len() < 7;
        let kind = match self.roll(Choice::Statement) {
            0..22 => {
                let storage = if self.chance(15) { Storage::Const } else { Storage::Local };
                let (declaration, unset) = self.declaration(storage);
                return [vec![declaration], self.set(&unset)].concat();
            }
            22..36 if can_nest => return vec![self.conditional()],
            36..52 if can_nest && self.loop_depth < 2 => return vec![self.any_loop()],
            52..54 if can_nest => StmtKind::Block(self.scoped(|this| this.statements(3))),
            54..66 if self.loop_depth > 0 || self.chance(25) => {
                let (condition, jump) = (self.expr(Type::BOOL, 2), self.jump());
                StmtKind::If(condition, Box::new(jump), None)
            }
            // Mesa lets a precision statement outlive a loop.
            66 if self.loop_depth == 0 => StmtKind::Text(
                self.pick(&[";", "{}", "float;", "precision lowp float;", "precision highp int;"]).into(),
            ),
            67..74 if self.tally.is_some() => {
                // A temporary, since the value may come from a function that adds to the tally.
                let ty = self.basic_type();
                let value = if self.chance(60) { self.lookup(2) } else { None }.unwrap_or_else(|| self.expr(ty, 3));
                return self.observe_value(value);
            }
            _ => StmtKind::Expr(self.effect(depth)),
        };
        vec![self.stmt(kind)]
    }

    pub(super) fn observe_value(&mut self, value: Expr) -> Vec<Stmt> {
        if !value.ty.is_basic() {
            return vec![self.stmt(StmtKind::Expr(value))];
        }
        let id = self.variable(&format!("seen{}", self.next_id), value.ty, Storage::Local, Role::ReadOnly);
        [vec![self.declare(id, Some(value))], self.observe_variable(id)].concat()
    }

    /// A branch or a loop's body, in the current scope: a block, or one bare statement.
    pub(super) fn body(&mut self) -> Stmt {
        self.budget = self.budget.max(1);
        let most = self.rng.usize(1..=3);
        let mut stmts = self.statements(most);
        // As the body of a loop, a block would share the header's scope.
        let can_be_bare = matches!(&stmts[..], [only] if !matches!(only.kind, StmtKind::Block(_)));
        if can_be_bare && self.chance(60) { stmts.remove(0) } else { self.stmt(StmtKind::Block(stmts)) }
    }

    fn conditional(&mut self) -> Stmt {
        let (condition, then) = (self.expr(Type::BOOL, 2), self.scoped(Self::body));
        let otherwise = match self.rng.u32(..10) {
            0..3 => Some(self.scoped(Self::body)),
            3 => Some(self.conditional()),
            _ => None,
        };
        self.stmt(StmtKind::If(condition, Box::new(then), otherwise.map(Box::new)))
    }

    fn jump(&mut self) -> Stmt {
        let result = self.result;
        let kind = match result {
            _ if self.loop_depth > 0 && self.chance(85) => StmtKind::Jump(self.pick(&[Jump::Break, Jump::Continue])),
            _ if self.stage == Stage::Fragment && self.chance(25) => StmtKind::Jump(Jump::Discard),
            Some(Type::VOID) => StmtKind::Return(None),
            Some(ty) if self.can_make(ty) => StmtKind::Return(Some(self.expr(ty, 2))),
            Some(_) => StmtKind::Text(";".into()),
            None => StmtKind::Block([self.publish(), vec![self.stmt(StmtKind::Return(None))]].concat()),
        };
        self.stmt(kind)
    }

    /// What ends the current function, unless it cannot make its result.
    pub(super) fn last_return(&mut self) -> Option<Vec<Stmt>> {
        let Some(ty) = self.result.filter(|&ty| ty != Type::VOID) else { return Some(Vec::new()) };
        let give = |this: &mut Self| {
            let value = this.can_make(ty).then(|| this.expr(ty, 2))?;
            Some(Stmt { pinned: true, ..this.stmt(StmtKind::Return(Some(value))) })
        };
        if self.chance(80) {
            return Some(vec![give(self)?]);
        }
        let kind = StmtKind::If(self.expr(Type::BOOL, 2), Box::new(give(self)?), Some(Box::new(give(self)?)));
        Some(vec![Stmt { pinned: true, ..self.stmt(kind) }])
    }

    /// Copies the tally to the shader's output, unless that is the tally.
    pub(super) fn publish(&mut self) -> Vec<Stmt> {
        let Some(tally) = self.tally.filter(|&tally| tally != self.output) else { return Vec::new() };
        let (output, tally) = (self.name_of(self.output), self.name_of(tally));
        vec![self.assignment(output, tally)]
    }

    pub(super) fn observe_variable(&mut self, id: VariableId) -> Vec<Stmt> {
        if self.program.holds(self.program.variables[id].ty, &Type::is_sampler) {
            return Vec::new();
        }
        let whole = self.name_of(id);
        let mut leaves = self.leaves(whole);
        self.rng.shuffle(&mut leaves);
        leaves.into_iter().take(3).filter_map(|leaf| self.observe(leaf)).collect()
    }

    /// Turns the tally before it adds, so that the order and number of observations show too.
    pub(super) fn observe(&mut self, value: Expr) -> Option<Stmt> {
        let (target, tally) = (self.name_of(self.tally?), self.name_of(self.tally?));
        let (turned, value) = (self.node(Type::VEC4, Op::Swizzle(vec![1, 2, 3, 0]), vec![tally]), self.widen(value));
        let sum = self.binary(Type::VEC4, turned, "+", value);
        Some(self.assignment(target, sum))
    }

    /// A `vec4` that every component of a scalar, vector or matrix goes into.
    pub(super) fn widen(&mut self, value: Expr) -> Expr {
        let value = match value.ty.base {
            Base::Matrix(size @ 3..) => {
                self.next_id += 1;
                let weights = Expr::constant(self.next_id, Type::vec(size), &[1.0, -0.5, 2.0, 0.25][..size]);
                self.binary(Type::vec(size), value, "*", weights)
            }
            _ => value,
        };
        if value.ty == Type::VEC4 {
            return value;
        }
        let mut arguments = vec![value];
        for _ in arguments[0].ty.components()..4 {
            arguments.push(self.literal(Type::INT, 0.0));
        }
        self.node(Type::VEC4, Op::Construct, arguments)
    }
}
