//! `==` and `!=` on more than scalars. HLSL's work by component, and not on structs.

use crate::back::hlsl::helpers::Helpers;
use crate::ir::*;

pub(super) fn lower(shader: &mut Shader, helpers: &mut Helpers, id: ExprId, op: BinaryOp, operands: [ExprId; 2]) {
    let is_equal = op == BinaryOp::Equal;
    shader.exprs[id].kind = match shader.types.as_struct(shader.exprs[operands[0]].ty) {
        Some(compared) => {
            let helper = helpers.request_equality(compared, &shader.types);
            let call = ExprKind::Call(helper, shader.operands.push_list(&operands));
            if is_equal {
                call
            } else {
                ExprKind::Unary(UnaryOp::Not, shader.add_expr(call, TypeId::BOOL, shader.exprs[id].pos))
            }
        }
        None => {
            let by_component = shader.relocate(id);
            let reduce = if is_equal { BuiltIn::All } else { BuiltIn::Any };
            ExprKind::BuiltIn(reduce, shader.operands.push_list(&[by_component]))
        }
    };
}
