//! Constant expressions.
//!
//! A constant scalar, vector or matrix is folded to its [`Value`]. A constant struct or array stays
//! the constructor that made it, and its parts are found by following that.

use super::Sema;
use super::error::SemaError;
use super::expression::Inherited;
use crate::base::arena::Id;
use crate::base::limits;
use crate::base::source::Pos;
use crate::ir::fold::{self, Value};
use crate::ir::*;

impl Sema<'_> {
    #[inline]
    pub(super) fn value_of(&self, id: ExprId) -> Option<Value> {
        Some(Value::new(self.shader.exprs[id].ty, self.shader.constant_value(id)?))
    }

    pub(super) fn add_folded(&mut self, value: &Value, pos: Pos, inherited: Inherited) -> ExprId {
        self.add_constant(value.ty, value.within(&self.shader.language).components(), pos, inherited.precision)
    }

    /// A constant expression whose value is that of one of its operands.
    pub(super) fn fold_to_operand(&mut self, id: ExprId, pos: Pos, inherited: Inherited) -> ExprId {
        self.value_of(id).map_or(id, |value| self.add_folded(&value, pos, inherited))
    }

    #[inline(never)]
    pub(super) fn fold_binary(
        &mut self,
        op: BinaryOp,
        [left, right]: [ExprId; 2],
        ty: TypeId,
        pos: Pos,
        inherited: Inherited,
    ) -> ExprId {
        let result = match (self.value_of(left), self.value_of(right)) {
            (Some(left), Some(right)) => {
                let any_right =
                    |holds: fn(u32) -> bool| right.components().iter().any(|component| holds(component.uint()));
                match op {
                    BinaryOp::Divide | BinaryOp::Remainder if ty.is_integer() && any_right(|divisor| divisor == 0) => {
                        self.log.warning(pos, &SemaError::DivisionByZero(op.text()));
                    }
                    BinaryOp::ShiftLeft | BinaryOp::ShiftRight if any_right(|bits| bits >= u32::BITS) => {
                        self.log.warning(pos, &SemaError::ShiftOutOfRange(op.text()));
                    }
                    _ => {}
                }
                fold::binary(op, &left, &right, ty)
            }
            _ => match self.constants_equal(left, right) {
                Some(equal) => Value::new(ty, &[(equal == (op == BinaryOp::Equal)).into()]),
                None => return self.reject(pos, SemaError::Limit(limits::CONSTANT_WORK)),
            },
        };
        self.add_folded(&result, pos, inherited)
    }

    #[inline(never)]
    pub(super) fn fold_swizzle(&mut self, base: ExprId, swizzle: Swizzle, ty: TypeId, pos: Pos) -> ExprId {
        let components = self.shader.constant_value(base).unwrap_or_default();
        let value = Value::from_fn(ty, &|index| components[usize::from(swizzle.components()[index])]);
        self.add_folded(&value, pos, Inherited::of(&self.shader.exprs[base]))
    }

    #[inline(never)]
    pub(super) fn fold_constructor(
        &mut self,
        ty: TypeId,
        operands: Operands,
        pos: Pos,
        inherited: Inherited,
    ) -> ExprId {
        let argument = |&id: &ExprId| (self.shader.exprs[id].ty, self.shader.constant_value(id).unwrap_or_default());
        let value = fold::construct(ty, self.shader.operands[operands].iter().map(argument));
        self.add_folded(&value, pos, inherited)
    }

    #[inline(never)]
    pub(super) fn fold_built_in(
        &mut self,
        function: BuiltIn,
        operands: Operands,
        ty: TypeId,
        pos: Pos,
        inherited: Inherited,
    ) -> ExprId {
        self.shader.folded_calls.push((function, operands, pos));
        let mut arguments = [Value::new(TypeId::FLOAT, &[]); 3];
        for (argument, &id) in arguments.iter_mut().zip(&self.shader.operands[operands]) {
            *argument = self.value_of(id).unwrap_or(*argument);
        }
        self.add_folded(&fold::call(function, &arguments, operands.len(), ty), pos, inherited)
    }

    pub(super) fn fold_field(&mut self, base: ExprId, field: Id<Field>, pos: Pos, inherited: Inherited) -> ExprId {
        let types = &self.shader.types;
        let first = types.as_struct(self.shader.exprs[base].ty).map_or(field, |id| types.structs[id].fields.start());
        self.fold_part(ExprKind::Field(base, field), base, field.index() - first.index(), pos, inherited)
    }

    /// The element number `place`, of type `ty`.
    #[inline(never)]
    pub(super) fn fold_element(
        &mut self,
        base: ExprId,
        index: ExprId,
        place: usize,
        ty: TypeId,
        pos: Pos,
        inherited: Inherited,
    ) -> ExprId {
        match self.value_of(base) {
            Some(whole) => self.add_constant(
                ty,
                &whole.components()[place * ty.components()..][..ty.components()],
                pos,
                inherited.precision,
            ),
            None => self.fold_part(ExprKind::Index(base, index), base, place, pos, inherited),
        }
    }

    /// The argument number `place` of the constructor that made `base`. A struct or an array keeps the node
    /// `kind`, and notes its value so that no chain is followed twice.
    fn fold_part(&mut self, kind: ExprKind, base: ExprId, place: usize, pos: Pos, inherited: Inherited) -> ExprId {
        let ExprKind::Construct(operands) = self.shader.exprs[self.resolve_constant(base)].kind else {
            unreachable!("a constant struct or array comes from its constructor");
        };
        let value = self.resolve_constant(self.shader.operands[operands.at(place)]);
        let ty = self.shader.exprs[value].ty;
        if ty.is_primitive() {
            return self.fold_to_operand(value, pos, inherited);
        }
        let id = self.add(kind, ty, pos, inherited);
        self.scratch.constant_parts.push((id, value));
        id
    }

    /// The `Constant` or the constructor that a constant expression comes to.
    pub(super) fn resolve_constant(&self, id: ExprId) -> ExprId {
        match self.shader.exprs[id].kind {
            ExprKind::Variable(variable) => self.shader.variables[variable].value.unwrap_or(id),
            ExprKind::Field(..) | ExprKind::Index(..) => {
                let parts = &self.scratch.constant_parts;
                parts[parts.partition_point(|&(part, _)| part.index() < id.index())].1
            }
            _ => id,
        }
    }

    /// `None` past the limit on this work.
    fn constants_equal(&mut self, left: ExprId, right: ExprId) -> Option<bool> {
        self.constant_work += 1;
        if self.constant_work > limits::CONSTANT_WORK.max {
            return None;
        }
        let [left, right] = [left, right].map(|id| self.resolve_constant(id));
        let (ExprKind::Construct(left), ExprKind::Construct(right)) =
            (self.shader.exprs[left].kind, self.shader.exprs[right].kind)
        else {
            return Some(self.value_of(left)?.equals(&self.value_of(right)?));
        };
        for (left, right) in left.ids().zip(right.ids()) {
            if !self.constants_equal(self.shader.operands[left], self.shader.operands[right])? {
                return Some(false);
            }
        }
        Some(true)
    }
}
