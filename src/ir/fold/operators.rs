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
            (UnaryOp::Negate, ScalarKind::Int | ScalarKind::Bool) => value.int().wrapping_neg().into(),
            (UnaryOp::PreIncrement | UnaryOp::PreDecrement | UnaryOp::PostIncrement | UnaryOp::PostDecrement, _) => {
                unreachable!("what is written is not constant")
            }
        }
    })
}

pub(crate) fn binary(op: BinaryOp, left: &Value, right: &Value, ty: TypeId) -> Value {
    Value::from_fn(ty, &|index| {
        let (x, y) = (left.at(index), right.at(index));
        let arithmetic = |float: fn(f32, f32) -> f32, int: fn(i32, i32) -> i32| match left.kind() {
            ScalarKind::Float => Scalar::from(float(x.float(), y.float())),
            ScalarKind::Int | ScalarKind::Bool => int(x.int(), y.int()).into(),
        };
        match op {
            BinaryOp::Add => arithmetic(|x, y| x + y, i32::wrapping_add),
            BinaryOp::Subtract => arithmetic(|x, y| x - y, i32::wrapping_sub),
            BinaryOp::Multiply if is_linear_product(left.ty, right.ty) => product_component(left, right, index).into(),
            BinaryOp::Multiply => arithmetic(|x, y| x * y, i32::wrapping_mul),
            BinaryOp::Divide => arithmetic(|x, y| x / y, |x, y| if y == 0 { 0 } else { x.wrapping_div(y) }),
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
        value.scalars[..ty.components()].iter_mut().step_by(stride).for_each(|slot| *slot = only);
    }
    value
}

#[inline]
fn convert(value: Scalar, from: ScalarKind, to: ScalarKind) -> Scalar {
    use ScalarKind::{Bool, Float, Int};
    match (from, to) {
        (Float, Float) | (Int | Bool, Int) => value,
        (Float, Int) => (value.float() as i32).into(),
        (Float, Bool) => (value.float() != 0.0).into(),
        (Int | Bool, Float) => (value.int() as f32).into(),
        (Int | Bool, Bool) => value.bool().into(),
    }
}
