//! Leaves no `&&` or `||`, for drivers that evaluate both operands.
//!
//! ```text
//! a && b         =>    a ? b : false
//! a || b || c    =>    a ? true : b ? true : c
//! a && b && c    =>    !a ? false : b ? c : false
//! ```
//!
//! A chain becomes a ladder, which has no more depth than the chain had.

use crate::ir::*;

/// Replaces the whole chain that ends in `id`, from its last operand to its first.
pub(super) fn unfold(shader: &mut Shader, id: ExprId) {
    let Expr { kind: ExprKind::Binary(op, left, last), pos, .. } = shader.exprs[id] else { return };
    let (mut earlier, mut ladder) = (Some(left), last);
    while let Some(chain) = earlier {
        let operand;
        (earlier, operand) = match shader.exprs[chain].kind {
            ExprKind::Binary(inner, left, right) if inner == op => (Some(left), right),
            _ => (None, chain),
        };
        let decided = shader.add_bool(op == BinaryOp::Or, pos);
        let rung = match op {
            BinaryOp::Or => ExprKind::Conditional(operand, decided, ladder),
            _ if ladder == last => ExprKind::Conditional(operand, last, decided),
            _ => ExprKind::Conditional(shader.add_not(operand), decided, ladder),
        };
        ladder = shader.add_expr(rung, pos);
    }
    shader.replace_expr(id, ladder);
}
