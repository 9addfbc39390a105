//! Operators. naga has fewer forms of each than GLSL ES, and refuses some constant operands.

use naga::{BinaryOperator, UnaryOperator};

use super::types::{kind_of, with_kind};
use super::{Lowering, Value};
use crate::ir::*;

/// A value and its type.
pub(super) type Operand = (Value, TypeId);

impl Lowering<'_> {
    pub(super) fn unary_operation(&mut self, op: UnaryOp, operand: ExprId) -> Value {
        let (data, ty) = (self.place(operand).data, self.type_of(operand));
        let value = self.read_value(data, ty);
        let step = match op {
            UnaryOp::Plus => return value,
            UnaryOp::Negate => return self.negate(value, ty),
            UnaryOp::Not => return self.unary(UnaryOperator::LogicalNot, value),
            UnaryOp::Complement => return self.unary(UnaryOperator::BitwiseNot, value),
            UnaryOp::PreIncrement | UnaryOp::PostIncrement => BinaryOp::Add,
            UnaryOp::PreDecrement | UnaryOp::PostDecrement => BinaryOp::Subtract,
        };
        let scalar_type = TypeId::vector(kind_of(ty), 1);
        let one = self.literal(scalar_type, &[if ty.is_integer() { 1.into() } else { 1.0.into() }]);
        let changed = self.operate(step, (value, ty), (one, scalar_type));
        self.write(data, changed);
        if op.is_postfix() { value } else { changed }
    }

    fn negate(&mut self, value: Value, ty: TypeId) -> Value {
        if ty.is_matrix() {
            let factor = self.float(-1.0);
            self.binary(BinaryOperator::Multiply, value, factor)
        } else if kind_of(ty) == ScalarKind::Uint {
            let zero = self.zero(ty);
            self.binary(BinaryOperator::Subtract, zero, value)
        } else {
            self.unary(UnaryOperator::Negate, value)
        }
    }

    /// Dividing by zero and shifting too far are undefined in GLSL ES, but errors where naga can see them.
    pub(super) fn right_operand(&mut self, op: BinaryOp, id: ExprId) -> Operand {
        let (ty, known) = (self.type_of(id), self.shader.constant_value(id));
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            let unsigned = with_kind(ty, ScalarKind::Uint);
            if let Some(known) = known {
                let amounts: Vec<Scalar> = known.iter().map(|amount| (amount.uint() % u32::BITS).into()).collect();
                return (self.literal(unsigned, &amounts), unsigned);
            }
            let value = self.value(id);
            let amount =
                if ty == unsigned { self.at_run_time(value, ty) } else { self.convert(value, ScalarKind::Uint) };
            return (amount, unsigned);
        }
        let value = self.value(id);
        let divides = ty.is_integer() && matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
        let may_be_zero = known.is_none_or(|known| known.contains(&Scalar::ZERO));
        (if divides && may_be_zero { self.at_run_time(value, ty) } else { value }, ty)
    }

    /// Any operator that evaluates both of its operands.
    pub(super) fn operate(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Value {
        let operator = match op {
            BinaryOp::Comma => return right.0,
            BinaryOp::Equal => return self.equal(left.1, left.0, right.0),
            BinaryOp::NotEqual if !left.1.is_scalar() => {
                let is_equal = self.equal(left.1, left.0, right.0);
                return self.unary(UnaryOperator::LogicalNot, is_equal);
            }
            BinaryOp::Multiply => return self.multiply(left, right.0),
            BinaryOp::NotEqual | BinaryOp::Xor => BinaryOperator::NotEqual,
            BinaryOp::Add => BinaryOperator::Add,
            BinaryOp::Subtract => BinaryOperator::Subtract,
            BinaryOp::Divide => BinaryOperator::Divide,
            BinaryOp::Remainder => BinaryOperator::Modulo,
            BinaryOp::BitAnd => BinaryOperator::And,
            BinaryOp::BitXor => BinaryOperator::ExclusiveOr,
            BinaryOp::BitOr => BinaryOperator::InclusiveOr,
            BinaryOp::ShiftLeft => BinaryOperator::ShiftLeft,
            BinaryOp::ShiftRight => BinaryOperator::ShiftRight,
            BinaryOp::Less => BinaryOperator::Less,
            BinaryOp::LessEqual => BinaryOperator::LessEqual,
            BinaryOp::Greater => BinaryOperator::Greater,
            BinaryOp::GreaterEqual => BinaryOperator::GreaterEqual,
            BinaryOp::And => BinaryOperator::LogicalAnd,
            BinaryOp::Or => BinaryOperator::LogicalOr,
        };
        self.by_component(operator, left, right)
    }

    /// Applies an operator to each component, where either operand may be a scalar.
    pub(super) fn by_component(&mut self, op: BinaryOperator, left: Operand, right: Operand) -> Value {
        let ty = if left.1.is_scalar() { right.1 } else { left.1 };
        let [left, right] = [left, right].map(|operand| (self.widen(operand, ty.rows()), operand.1.is_matrix()));
        if !ty.is_matrix() || left.1 && right.1 && matches!(op, BinaryOperator::Add | BinaryOperator::Subtract) {
            return self.binary(op, left.0, right.0);
        }
        self.matrix_by_column(ty, |this, column| {
            let [left, right] = [left, right].map(|(it, is_matrix)| if is_matrix { this.part(it, column) } else { it });
            this.binary(op, left, right)
        })
    }

    /// Makes a scalar a vector of `size`, and leaves anything else as it is.
    pub(super) fn widen(&mut self, (value, ty): Operand, size: usize) -> Value {
        if ty.is_scalar() { self.splat(value, size) } else { value }
    }
}
