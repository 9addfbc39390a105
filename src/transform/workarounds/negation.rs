//! Negates no scalar `float`.
//!
//! ```text
//! -x    =>    0.0 - x
//! ```

use crate::ir::*;

pub(super) fn subtract_from_zero(shader: &mut Shader, id: ExprId) {
    let Expr { kind: ExprKind::Unary(_, operand), ty, pos, .. } = shader.exprs[id] else { return };
    shader.exprs[id].kind = ExprKind::Binary(BinaryOp::Subtract, shader.add_zero(ty, pos), operand);
}
