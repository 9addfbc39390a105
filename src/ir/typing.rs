//! The types and precisions that operations give. Sema and the builder share these rules.

use super::{BinaryOp, BuiltIn, TypeId, UnaryOp};
use crate::api::Precision;
use crate::lang::{OperatorClass, ScalarKind};

/// The type of `left op right`, if the operator takes those.
#[inline(always)]
pub(crate) fn binary_type(op: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    let takes = match op.class() {
        OperatorClass::Arithmetic => return arithmetic_type(op, left, right),
        OperatorClass::Integer => return arithmetic_type(op, left, right).filter(|ty| ty.is_integer()),
        OperatorClass::Shift => {
            let fits = right.is_scalar() || right.rows() == left.rows();
            return (left.is_integer() && right.is_integer() && fits).then_some(left);
        }
        OperatorClass::Sequence => return Some(right),
        OperatorClass::Ordering => left.is_scalar() && left.is_numeric(),
        OperatorClass::Equality => left != TypeId::VOID && left != TypeId::ERROR,
        OperatorClass::Logical => left == TypeId::BOOL,
    };
    (takes && left == right).then_some(TypeId::BOOL)
}

#[inline(always)]
fn arithmetic_type(op: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    if left == right && !left.is_matrix() { left.is_numeric().then_some(left) } else { mixed_type(op, left, right) }
}

fn mixed_type(op: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    if !left.is_numeric() || left.scalar_kind() != right.scalar_kind() {
        return None;
    }
    match (left.is_scalar(), right.is_scalar()) {
        (true, _) => Some(right),
        (_, true) => Some(left),
        _ if op == BinaryOp::Multiply => product_type(left, right),
        _ => (left == right).then_some(left),
    }
}

/// A vector is one row on the left of a product, and one column on the right.
fn product_type(left: TypeId, right: TypeId) -> Option<TypeId> {
    let vector = |size: usize| TypeId::vector(ScalarKind::Float, size);
    match (left.is_matrix(), right.is_matrix()) {
        (true, true) => (left.columns() == right.rows()).then(|| TypeId::matrix(right.columns(), left.rows())),
        (true, false) => (left.columns() == right.rows()).then(|| vector(left.rows())),
        (false, true) => (left.rows() == right.rows()).then(|| vector(right.columns())),
        (false, false) => None,
    }
}

/// Whether `left * right` is more than a product by component.
#[inline]
pub(crate) fn is_linear_product(left: TypeId, right: TypeId) -> bool {
    (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar()
}

impl UnaryOp {
    /// The result has the operand's type.
    pub fn takes(self, operand: TypeId) -> bool {
        match self {
            UnaryOp::Not => operand == TypeId::BOOL,
            UnaryOp::Complement => operand.is_integer(),
            UnaryOp::Plus
            | UnaryOp::Negate
            | UnaryOp::PreIncrement
            | UnaryOp::PreDecrement
            | UnaryOp::PostIncrement
            | UnaryOp::PostDecrement => operand.is_numeric(),
        }
    }
}

/// The precision of a call that gives a `result`, from that of its `first` argument and the `highest` of them all.
#[inline]
pub(crate) fn built_in_precision(
    function: BuiltIn,
    result: TypeId,
    first: Option<Precision>,
    highest: Option<Precision>,
) -> Option<Precision> {
    match function.fixed_precision() {
        None if function.is_texture_lookup() => first,
        None => highest.filter(|_| result.is_numeric()),
        fixed => fixed,
    }
}

/// The same, for an operator and the precisions of its operands.
#[inline]
pub(crate) fn binary_precision(op: BinaryOp, [left, right]: [Option<Precision>; 2]) -> Option<Precision> {
    match op.class() {
        OperatorClass::Arithmetic | OperatorClass::Integer => left.max(right),
        OperatorClass::Shift => left,
        OperatorClass::Sequence => right,
        OperatorClass::Ordering | OperatorClass::Equality | OperatorClass::Logical => None,
    }
}
