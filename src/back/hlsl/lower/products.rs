//! The products of linear algebra. HLSL's rows are GLSL's columns, so the operands change places.

use crate::back::hlsl::helpers::MUL;
use crate::ir::{ExprId, ExprKind, Shader};

/// Whether `left * right` is more than a product by component.
#[inline]
pub(super) fn is_product(shader: &Shader, left: ExprId, right: ExprId) -> bool {
    let (left, right) = (shader.exprs[left].ty, shader.exprs[right].ty);
    (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar()
}

pub(super) fn lower(shader: &mut Shader, id: ExprId, left: ExprId, right: ExprId) {
    shader.exprs[id].kind = ExprKind::Call(MUL, shader.operands.push_list(&[right, left]));
}
