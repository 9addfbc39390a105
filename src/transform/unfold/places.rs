//! Writes that the output cannot make directly: with an operator that is a call, and through an index that varies.
//!
//! A *place* is a variable, or an element, field or swizzle of a place.

use super::*;

impl Unfolder<'_> {
    #[inline(never)]
    pub(super) fn assign(&mut self, id: ExprId, op: Option<BinaryOp>, target: ExprId, value: ExprId) {
        self.value(target);
        let is_indirect = self.varying_step(target).is_some();
        let call = op.filter(|&op| self.table.is_call(self.shader, op, target, value));
        if is_indirect || call.is_some() || self.conflict(target, value) {
            self.pin(target);
        }
        self.value(value);
        if is_indirect && op.is_none() {
            self.assign_indirectly(id, target, value);
        } else if is_indirect || call.is_some() {
            self.update(id, target, value, is_indirect, call);
        }
    }

    #[inline(never)]
    fn assign_indirectly(&mut self, id: ExprId, target: ExprId, value: ExprId) {
        let result = self.hoist(value);
        self.store(target, value);
        self.replace(id, Some(result));
    }

    /// A compound assignment, which reads its target after its value has run.
    #[inline(never)]
    fn update(&mut self, id: ExprId, target: ExprId, value: ExprId, is_indirect: bool, call: Option<BinaryOp>) {
        if self.effects(value).contains(Effects::WRITES) {
            self.hoist(value);
        }
        let detached = is_indirect.then(|| self.detach(target));
        if let Some(op) = call {
            let result = ExprKind::Binary(op, self.copy_place(target), value);
            let result = self.shader.add_expr(result, self.pos);
            self.shader.exprs[id].kind = ExprKind::Assign(None, target, result);
        }
        if let Some((place, proxy)) = detached {
            self.write_back(id, place, proxy);
        }
    }

    #[inline(never)]
    pub(super) fn increment(&mut self, id: ExprId, op: UnaryOp, target: ExprId) {
        self.value(target);
        if self.varying_step(target).is_none() {
            return;
        }
        self.pin(target);
        let (place, proxy) = self.detach(target);
        if op.is_postfix() {
            self.hoist(id);
            self.store_variable(place, proxy);
        } else {
            self.write_back(id, place, proxy);
        }
    }

    /// Runs an expression that writes `proxy` and has its value, then stores that in `place`.
    fn write_back(&mut self, id: ExprId, place: ExprId, proxy: VariableId) {
        self.emit_effects(id);
        self.store_variable(place, proxy);
        self.replace(id, Some(proxy));
    }

    pub(super) fn varying_step(&mut self, place: ExprId) -> Option<ExprId> {
        self.table.varying_step(self.shader, place)
    }

    /// Evaluates the indices of a place now, so that it stays the same place and can be repeated.
    /// If it is a part of a value and not of a variable, evaluates that value too.
    pub(super) fn pin(&mut self, place: ExprId) {
        match self.shader.exprs[place].kind {
            ExprKind::Variable(_) => {}
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => self.pin(base),
            ExprKind::Index(base, index) => {
                self.pin(base);
                self.settle(index);
            }
            _ => self.settle(place),
        }
    }

    /// Puts a temporary with its value in the stead of a pinned place. Gives both.
    pub(super) fn detach(&mut self, id: ExprId) -> (ExprId, VariableId) {
        (self.copy_place(id), self.hoist(id))
    }

    /// A second mention of a pinned place.
    fn copy_place(&mut self, place: ExprId) -> ExprId {
        let kind = match self.shader.exprs[place].kind {
            ExprKind::Index(base, index) => ExprKind::Index(self.copy_place(base), self.shader.relocate(index)),
            ExprKind::Field(base, field) => ExprKind::Field(self.copy_place(base), field),
            ExprKind::Swizzle(base, swizzle) => ExprKind::Swizzle(self.copy_place(base), swizzle),
            variable => variable,
        };
        self.shader.add_expr(kind, self.pos)
    }

    fn store_variable(&mut self, place: ExprId, variable: VariableId) {
        let value = self.shader.add_mention(variable, self.pos);
        self.store(place, value);
    }

    /// Emits `place = value;` for a pinned place. Each varying step, as in `m[i][j]`, is a store of its own.
    pub(super) fn store(&mut self, place: ExprId, value: ExprId) {
        let step = self.varying_step(place);
        let (statement, detached) = match self.shader.exprs[place].kind {
            ExprKind::Index(whole, index) if step == Some(place) => {
                let detached = self.varying_step(whole).map(|_| self.detach(whole));
                (StmtKind::Expr(self.shader.add_helper(Helper::Store, &[whole, index, value], self.pos)), detached)
            }
            _ => {
                let detached = step.map(|step| self.detach(step));
                (self.shader.assignment(place, value).kind, detached)
            }
        };
        self.emit(Stmt { kind: statement, pos: self.pos });
        if let Some((outer, proxy)) = detached {
            self.store_variable(outer, proxy);
        }
    }
}
