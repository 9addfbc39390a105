//! Operators and constructors on constants. Sema has checked the types.

use super::Value;
use crate::ir::{BinaryOp, Scalar, ScalarKind, TypeId, UnaryOp};

pub(crate) fn unary(op: UnaryOp, operand: &Value) -> Value {
    Value::from_fn(operand.ty, &|index| match (op, operand.at(index)) {
        (UnaryOp::Not, value) => (!value.bool()).into(),
        (UnaryOp::Negate, value) if operand.ty.scalar_kind() == Some(ScalarKind::Int) => {
            value.int().wrapping_neg().into()
        }
        (UnaryOp::Negate, value) => (-value.float()).into(),
        (_, value) => value,
    })
}

pub(crate) fn binary(op: BinaryOp, left: &Value, right: &Value, ty: TypeId) -> Value {
    let is_product = op == BinaryOp::Multiply
        && (left.ty.is_matrix() || right.ty.is_matrix())
        && !(left.ty.is_scalar() || right.ty.is_scalar());
    Value::from_fn(ty, &|index| match op {
        _ if is_product => product_component(left, right, index).into(),
        BinaryOp::Less => (left.number(0) < right.number(0)).into(),
        BinaryOp::LessEqual => (left.number(0) <= right.number(0)).into(),
        BinaryOp::Greater => (left.number(0) > right.number(0)).into(),
        BinaryOp::GreaterEqual => (left.number(0) >= right.number(0)).into(),
        BinaryOp::Equal => left.equals(right).into(),
        BinaryOp::NotEqual | BinaryOp::Xor => (!left.equals(right)).into(),
        BinaryOp::And => (left.at(0).bool() && right.at(0).bool()).into(),
        BinaryOp::Or => (left.at(0).bool() || right.at(0).bool()).into(),
        _ if ty.scalar_kind() == Some(ScalarKind::Int) => {
            int_arithmetic(op, left.at(index).int(), right.at(index).int()).into()
        }
        BinaryOp::Add => (left.float(index) + right.float(index)).into(),
        BinaryOp::Subtract => (left.float(index) - right.float(index)).into(),
        BinaryOp::Multiply => (left.float(index) * right.float(index)).into(),
        _ => (left.float(index) / right.float(index)).into(),
    })
}

fn int_arithmetic(op: BinaryOp, left: i32, right: i32) -> i32 {
    match op {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Subtract => left.wrapping_sub(right),
        BinaryOp::Multiply => left.wrapping_mul(right),
        _ if right == 0 => 0,
        _ => left.wrapping_div(right),
    }
}

/// A vector is one row on the left of a product, and one column on the right.
fn product_component(left: &Value, right: &Value, index: usize) -> f32 {
    let (size, rows) = (left.ty.rows(), left.ty.columns());
    let (column, row) = (index / rows, index % rows);
    (0..size).map(|step| left.float(step * rows + row) * right.float(column * size + step)).sum()
}

#[inline]
pub(crate) fn construct<'a>(ty: TypeId, arguments: impl Iterator<Item = (TypeId, &'a [Scalar])>) -> Value {
    let (mut value, mut given, size) = (Value::new(ty, &[]), 0, ty.rows());
    for (from, components) in arguments {
        if ty.is_matrix() && from.is_matrix() {
            return Value::from_fn(ty, &|index| match (index / size, index % size) {
                (column, row) if column < from.rows() && row < from.rows() => components[column * from.rows() + row],
                (column, row) => f32::from(column == row).into(),
            });
        }
        for (slot, &component) in value.scalars[given..ty.components()].iter_mut().zip(components) {
            *slot = convert(component, from.scalar_kind(), ty.scalar_kind());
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
fn convert(value: Scalar, from: Option<ScalarKind>, to: Option<ScalarKind>) -> Scalar {
    use ScalarKind::{Bool, Float, Int};
    match (from, to) {
        _ if from == to => value,
        (Some(Float), Some(Int)) => (value.float() as i32).into(),
        (Some(Float), _) => (value.float() != 0.0).into(),
        (_, Some(Float)) => (value.int() as f32).into(),
        (_, Some(Bool)) => value.bool().into(),
        _ => value,
    }
}
