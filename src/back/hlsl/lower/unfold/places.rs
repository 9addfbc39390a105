//! Writes that HLSL cannot make directly: `*=` by a matrix, and through an index that varies.
//!
//! A *place* is a variable, or an element, field or swizzle of a place.

use super::*;
use crate::back::hlsl::helpers::Helper;
use crate::back::hlsl::lower::products::is_product;

impl Unfolder<'_> {
    #[inline(never)]
    pub(super) fn assign(&mut self, id: ExprId, op: Option<BinaryOp>, target: ExprId, value: ExprId) {
        self.value(target);
        let is_indirect = self.varying_step(target).is_some();
        let multiplies = op == Some(BinaryOp::Multiply) && is_product(self.shader, target, value);
        if is_indirect || multiplies || self.conflict(target, value) {
            self.pin(target);
        }
        self.value(value);
        if is_indirect && op.is_none() {
            self.assign_indirectly(id, target, value);
        } else if is_indirect || multiplies {
            self.update(id, target, value, is_indirect, multiplies);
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
    fn update(&mut self, id: ExprId, target: ExprId, value: ExprId, is_indirect: bool, multiplies: bool) {
        if self.traits(value).contains(Traits::WRITES) {
            self.hoist(value);
        }
        let detached = is_indirect.then(|| self.detach(target));
        if multiplies {
            let product = ExprKind::Binary(BinaryOp::Multiply, self.copy_place(target), value);
            let product = self.shader.add_expr(product, self.shader.exprs[id].ty, self.pos);
            self.shader.exprs[id].kind = ExprKind::Assign(None, target, product);
        }
        if let Some((place, stand_in)) = detached {
            self.write_back(id, place, stand_in);
        }
    }

    #[inline(never)]
    pub(super) fn increment(&mut self, id: ExprId, op: UnaryOp, target: ExprId) {
        self.value(target);
        if self.varying_step(target).is_none() {
            return;
        }
        self.pin(target);
        let (place, stand_in) = self.detach(target);
        if op.is_postfix() {
            self.hoist(id);
            self.store_variable(place, stand_in);
        } else {
            self.write_back(id, place, stand_in);
        }
    }

    /// Runs an expression that writes `stand_in` and has its value, then stores that in `place`.
    fn write_back(&mut self, id: ExprId, place: ExprId, stand_in: VariableId) {
        self.emit_effects(id);
        self.store_variable(place, stand_in);
        self.replace(id, Some(stand_in));
    }

    pub(super) fn varying_step(&mut self, place: ExprId) -> Option<ExprId> {
        self.analysis.varying_step(self.shader, place)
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
        self.shader.add_expr(kind, self.shader.exprs[place].ty, self.pos)
    }

    fn store_variable(&mut self, place: ExprId, variable: VariableId) {
        let value = self.shader.add_mention(variable, self.pos);
        self.store(place, value);
    }

    /// Emits `place = value;` for a pinned place. It has at most two varying steps, as in `m[i][j]`.
    pub(super) fn store(&mut self, place: ExprId, value: ExprId) {
        let step = self.varying_step(place);
        let (statement, detached) = match self.shader.exprs[place].kind {
            ExprKind::Index(whole, index) if step == Some(place) => {
                let detached = self.varying_step(whole).map(|_| self.detach(whole));
                let helper = self.helpers.request(Helper::Store(self.shader.exprs[whole].ty));
                let call = ExprKind::Call(helper, self.shader.operands.push_list(&[whole, index, value]));
                (StmtKind::Expr(self.shader.add_expr(call, TypeId::VOID, self.pos)), detached)
            }
            _ => {
                let detached = step.map(|step| self.detach(step));
                (self.shader.assignment(place, value).kind, detached)
            }
        };
        self.emit(Stmt { kind: statement, pos: self.pos });
        if let Some((outer, stand_in)) = detached {
            self.store_variable(outer, stand_in);
        }
    }
}
