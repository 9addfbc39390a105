//! Constructors. HLSL's take exactly one value for each component, and structs have none.

use crate::back::hlsl::helpers::{ArgumentTypes, CAST, Helper, Helpers};
use crate::ir::*;

pub(super) fn lower(shader: &mut Shader, helpers: &mut Helpers, id: ExprId, arguments: Operands) {
    let ty = shader.exprs[id].ty;
    if let Some(made) = shader.types.as_struct(ty) {
        shader.exprs[id].kind = ExprKind::Call(helpers.request(Helper::Make(made)), arguments);
        return;
    }
    let (mut types, mut given, mut takes_matrix) = (ArgumentTypes::default(), 0, false);
    for &argument in &shader.operands[arguments] {
        let argument = shader.exprs[argument].ty;
        types.push(argument);
        given += argument.components();
        takes_matrix |= argument.is_matrix();
    }
    let is_by_column = || types.iter().all(|argument| argument == TypeId::vector(ScalarKind::Float, ty.rows()));
    let is_by_scalar = || types.iter().all(|argument| argument == TypeId::FLOAT);
    let wanted = ty.components();
    if takes_matrix || ty.is_matrix() && !(given == wanted && (is_by_column() || is_by_scalar())) {
        shader.exprs[id].kind = ExprKind::Call(helpers.request(Helper::Construct(ty, types)), arguments);
    } else if given < wanted {
        shader.exprs[id].kind = ExprKind::Call(CAST, arguments);
    } else if given > wanted {
        shader.exprs[id].kind = ExprKind::Construct(cut_last(shader, arguments, given - wanted));
    }
}

/// The same arguments, with `excess` components swizzled off the last.
fn cut_last(shader: &mut Shader, arguments: Operands, excess: usize) -> Operands {
    let arguments = shader.operands.duplicate(arguments);
    let last = arguments.at(arguments.len() - 1);
    let Expr { ty, pos, .. } = shader.exprs[shader.operands[last]];
    let kept = ty.components() - excess;
    let swizzle = ExprKind::Swizzle(shader.operands[last], Swizzle::new(&[0, 1, 2][..kept]));
    let kept_type = TypeId::vector(ty.scalar_kind().unwrap_or(ScalarKind::Float), kept);
    shader.operands[last] = shader.add_expr(swizzle, kept_type, pos);
    arguments
}
