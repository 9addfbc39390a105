//! Statements.

use shaderlang::Stage;

use super::{Choice, Generator, Role};
use crate::program::{Jump, Stmt, StmtKind, Storage, Type};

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
            30..36 | 74..80 if can_nest && self.is_300() => return vec![self.switch()],
            22..36 if can_nest => return vec![self.conditional()],
            36..52 if can_nest && self.loop_depth < 2 => return vec![self.any_loop()],
            52..54 if can_nest => StmtKind::Block(self.scoped(|this| this.statements(3))),
            54..66 if self.is_in_loop_or_switch() || self.chance(25) => {
                let (condition, jump) = (self.expr(Type::BOOL, 2), self.jump());
                StmtKind::If(condition, Box::new(jump), None)
            }
            // Mesa lets a precision statement outlive a loop.
            66 if !self.is_in_loop_or_switch() => StmtKind::Text(
                self.pick(&[";", "{}", "float;", "precision lowp float;", "precision highp int;"]).into(),
            ),
            67..74 if self.has_effects => {
                // A temporary, since the value may come from a function that adds to the tally.
                let ty = self.basic_type();
                let value = if self.chance(60) { self.lookup(2) } else { None }.unwrap_or_else(|| self.expr(ty, 3));
                return self.observe_value(value);
            }
            _ => StmtKind::Expr(self.effect(depth)),
        };
        vec![self.stmt(kind)]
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
            _ if self.can_continue() && self.chance(85) => StmtKind::Jump(self.pick(&[Jump::Break, Jump::Continue])),
            _ if self.switch_depth > 0 && self.chance(70) => StmtKind::Jump(Jump::Break),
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
        let may_fall_off = self.program.zeroes_results() && self.chance(60);
        if !may_fall_off && self.chance(80) {
            return Some(vec![give(self)?]);
        }
        let kind = StmtKind::If(
            self.expr(Type::BOOL, 2),
            Box::new(give(self)?),
            if may_fall_off { None } else { Some(Box::new(give(self)?)) },
        );
        Some(vec![Stmt { pinned: true, ..self.stmt(kind) }])
    }
}
