//! Operators and constructors on constants. Sema has checked the types.

use super::value::{Value, kind_of};
use crate::ir::{BinaryOp, Scalar, ScalarKind, TypeId, UnaryOp, is_linear_product};

pub(crate) fn unary(op: UnaryOp, operand: &Value) -> Value {
    Value::from_fn(operand.ty, &|index| {
        let value = operand.at(index);
        match (op, operand.kind()) {
            (UnaryOp::Plus, _) => value,
            (UnaryOp::Not, _) => (!value.bool()).into(),
            (UnaryOp::Negate, ScalarKind::Float) => (-value.float()).into(),
            (UnaryOp::Complement, _) => (!value.uint()).into(),
            (UnaryOp::Negate, ScalarKind::Int | ScalarKind::Uint | ScalarKind::Bool) => {
                value.int().wrapping_neg().into()
            }
            (UnaryOp::PreIncrement | UnaryOp::PreDecrement | UnaryOp::PostIncrement | UnaryOp::PostDecrement, _) => {
                unreachable!("what is written is not constant")
            }
        }
    })
}

pub(crate) fn binary(op: BinaryOp, left: &Value, right: &Value, ty: TypeId) -> Value {
    let is_unsigned = left.kind() == ScalarKind::Uint;
    Value::from_fn(ty, &|index| {
        let (x, y) = (left.at(index), right.at(index));
        let arithmetic = |float: fn(f32, f32) -> f32, int: fn(i32, i32) -> i32| match left.kind() {
            ScalarKind::Float => Scalar::from(float(x.float(), y.float())),
            ScalarKind::Int | ScalarKind::Uint | ScalarKind::Bool => int(x.int(), y.int()).into(),
        };
        match op {
            BinaryOp::Add => arithmetic(|x, y| x + y, i32::wrapping_add),
            BinaryOp::Subtract => arithmetic(|x, y| x - y, i32::wrapping_sub),
            BinaryOp::Multiply if is_linear_product(left.ty, right.ty) => product_component(left, right, index).into(),
            BinaryOp::Multiply => arithmetic(|x, y| x * y, i32::wrapping_mul),
            // The language leaves these undefined. Any value will do, if it is the same everywhere.
            BinaryOp::Divide | BinaryOp::Remainder if left.ty.is_integer() && y == Scalar::ZERO => Scalar::ZERO,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if y.uint() >= u32::BITS => Scalar::ZERO,
            BinaryOp::Divide if is_unsigned => (x.uint() / y.uint()).into(),
            BinaryOp::Divide => arithmetic(|x, y| x / y, i32::wrapping_div),
            BinaryOp::Remainder if is_unsigned => (x.uint() % y.uint()).into(),
            BinaryOp::Remainder => x.int().wrapping_rem(y.int()).into(),
            BinaryOp::ShiftLeft => (x.uint() << y.uint()).into(),
            BinaryOp::ShiftRight if is_unsigned => (x.uint() >> y.uint()).into(),
            BinaryOp::ShiftRight => (x.int() >> y.uint()).into(),
            BinaryOp::BitAnd => (x.uint() & y.uint()).into(),
            BinaryOp::BitXor => (x.uint() ^ y.uint()).into(),
            BinaryOp::BitOr => (x.uint() | y.uint()).into(),
            BinaryOp::Less => (left.number(0) < right.number(0)).into(),
            BinaryOp::LessEqual => (left.number(0) <= right.number(0)).into(),
            BinaryOp::Greater => (left.number(0) > right.number(0)).into(),
            BinaryOp::GreaterEqual => (left.number(0) >= right.number(0)).into(),
            BinaryOp::Equal => left.equals(right).into(),
            BinaryOp::NotEqual | BinaryOp::Xor => (!left.equals(right)).into(),
            BinaryOp::And => (x.bool() && y.bool()).into(),
            BinaryOp::Or => (x.bool() || y.bool()).into(),
            BinaryOp::Comma => y,
        }
    })
}

/// A vector is one row on the left of a product, and one column on the right.
fn product_component(left: &Value, right: &Value, index: usize) -> f32 {
    let (terms, rows) = (right.ty.rows(), if left.ty.is_matrix() { left.ty.rows() } else { 1 });
    let (column, row) = (index / rows, index % rows);
    (0..terms).map(|term| left.float(term * rows + row) * right.float(column * terms + term)).sum()
}

#[inline]
pub(crate) fn construct<'a>(ty: TypeId, arguments: impl Iterator<Item = (TypeId, &'a [Scalar])>) -> Value {
    let (mut value, mut given, size) = (Value::new(ty, &[]), 0, ty.rows());
    for (from, components) in arguments {
        if ty.is_matrix() && from.is_matrix() {
            return Value::from_fn(ty, &|index| match (index / size, index % size) {
                (column, row) if column < from.columns() && row < from.rows() => components[column * from.rows() + row],
                (column, row) => f32::from(column == row).into(),
            });
        }
        for (slot, &component) in value.scalars[given..ty.components()].iter_mut().zip(components) {
            *slot = convert(component, kind_of(from), kind_of(ty));
            given += 1;
        }
    }
    if given < ty.components() {
        let (only, stride) = (value.scalars[0], if ty.is_matrix() { size + 1 } else { 1 });
        let filled = if ty.is_matrix() { size.min(ty.columns()) } else { size };
        value.scalars.iter_mut().step_by(stride).take(filled).for_each(|slot| *slot = only);
    }
    value
}

#[inline]
fn convert(value: Scalar, from: ScalarKind, to: ScalarKind) -> Scalar {
    use ScalarKind::{Bool, Float, Int, Uint};
    match (from, to) {
        (Float, Float) | (Int | Uint | Bool, Int | Uint) => value,
        // As most GPUs do, a negative value wraps.
        (Float, Uint) => ((value.float() as i64).min(u32::MAX.into()) as u32).into(),
        (Uint, Float) => (value.uint() as f32).into(),
        (Float, Int) => (value.float() as i32).into(),
        (Float, Bool) => (value.float() != 0.0).into(),
        (Int | Bool, Float) => (value.int() as f32).into(),
        (Int | Uint | Bool, Bool) => value.bool().into(),
    }
}
