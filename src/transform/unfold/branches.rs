//! `&&`, `||`, `?:` and `else if`, where an operand must run only when the source runs it.

use super::*;
use crate::base::arena::List;

/// One arm of a ladder, with the statements that its condition needs first.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    before: Block,
    arm: Arm,
}

impl Unfolder<'_> {
    /// `a && b` becomes `bool t = a; if (t) t = b;`. The next link of a chain goes on with `t`.
    #[inline(never)]
    pub(super) fn short_circuit(&mut self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        if !self.effects(right).needs_guard(self.effects(left)) {
            return;
        }
        let result = match self.shader.exprs[left].kind {
            ExprKind::Variable(variable) if self.shader.variables[variable].is_temporary => variable,
            _ => self.hoist(left),
        };
        let body = self.branch(right, Some(result));
        let undecided = if op == BinaryOp::And { left } else { self.shader.add_not(left) };
        self.emit_when(undecided, body);
        self.replace(id, Some(result));
    }

    /// A `?:`, and those in its last operand.
    #[inline(never)]
    pub(super) fn choice(&mut self, id: ExprId) {
        let ty = self.shader.exprs[id].ty;
        if let ExprKind::Conditional(condition, yes, no) = self.shader.exprs[id].kind
            && ty.is_primitive()
            && !(self.effects(yes) | self.effects(no)).needs_guard(self.effects(condition))
        {
            return self.value(condition);
        }
        let result = (ty != TypeId::VOID).then(|| self.declare(id, None));
        let (start, mut rest) = (self.scratch.rungs.len(), id);
        while let ExprKind::Conditional(condition, yes, no) = self.shader.exprs[rest].kind
            && self.unfolds(rest)
        {
            let before = self.condition(condition);
            let body = self.branch(yes, result);
            self.scratch.rungs.push(Rung { before, arm: Arm { condition, body, pos: self.pos } });
            rest = no;
        }
        let otherwise = self.branch(rest, result);
        self.emit_ladder(start, otherwise);
        self.replace(id, result);
    }

    /// An `if` whose branches are done.
    #[inline(never)]
    pub(super) fn if_statement(&mut self, id: StmtId, arms: List<Arm>, otherwise: Block) {
        if !arms.ids().any(|arm| self.unfolds(self.shader.arms[arm].condition)) {
            return;
        }
        let (start, mark) = (self.scratch.rungs.len(), self.open());
        for arm in arms.ids() {
            let arm = self.shader.arms[arm];
            self.pos = arm.pos;
            let before = self.condition(arm.condition);
            self.scratch.rungs.push(Rung { before, arm });
        }
        self.emit_ladder(start, otherwise);
        self.close_in_place_of(mark, id);
    }

    /// The statements that must run before a condition.
    pub(super) fn condition(&mut self, condition: ExprId) -> Block {
        let mark = self.open();
        self.value(condition);
        self.close(mark)
    }

    /// The statements that evaluate an operand, into `result` if there is one.
    pub(super) fn branch(&mut self, operand: ExprId, result: Option<VariableId>) -> Block {
        let mark = self.open();
        self.value(operand);
        match result {
            Some(variable) => self.emit_set(variable, operand),
            None => self.emit_effects(operand),
        }
        self.close(mark)
    }

    /// Emits the rungs from `start` on.
    ///
    /// A condition that needs statements cannot follow an `else` without nesting. It starts a new
    /// `if` instead, under a flag that says that no arm has been taken.
    #[inline(never)]
    fn emit_ladder(&mut self, start: usize, otherwise: Block) {
        let (mut first, mut untaken) = (start, None);
        while let Some(&Rung { before, arm: Arm { pos, .. } }) = self.scratch.rungs.get(first) {
            let later = &self.scratch.rungs[first + 1..];
            let end = first + 1 + later.iter().take_while(|rung| rung.before.is_empty()).count();
            let is_last = end == self.scratch.rungs.len();
            let guard = untaken;
            if !is_last && untaken.is_none() {
                let (flag, declaration) = self.shader.new_flag(None, true, pos);
                self.emit(declaration);
                untaken = Some(flag);
            }
            let mark = self.open();
            self.emit_block(before);
            let arms = self.add_arms(first..end, untaken.filter(|_| !is_last));
            let otherwise = if is_last { otherwise } else { Block::EMPTY };
            self.emit(Stmt { kind: StmtKind::If { arms, otherwise }, pos });
            if let Some(flag) = guard {
                let (flag, run) = (self.shader.add_mention(flag, pos), self.close(mark));
                self.pos = pos;
                self.emit_when(flag, run);
            }
            first = end;
        }
        self.scratch.rungs.truncate(start);
    }

    /// The arms of some rungs, each of which first clears `untaken`.
    fn add_arms(&mut self, rungs: std::ops::Range<usize>, untaken: Option<VariableId>) -> List<Arm> {
        self.scratch.arms.clear();
        for rung in rungs {
            let mut arm = self.scratch.rungs[rung].arm;
            if let Some(flag) = untaken {
                let (mark, clear) = (self.open(), self.shader.set_flag(flag, false, arm.pos));
                self.emit(clear);
                self.emit_block(arm.body);
                arm.body = self.close(mark);
            }
            self.scratch.arms.push(arm);
        }
        self.shader.add_arms(&self.scratch.arms)
    }

    #[inline(never)]
    pub(super) fn emit_when(&mut self, condition: ExprId, body: Block) {
        let statement = self.shader.when(condition, body, self.pos);
        self.emit(statement);
    }
}
