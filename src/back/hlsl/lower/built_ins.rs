//! Built-in functions and variables that HLSL lacks, or has with another meaning.

use crate::api::Stage;
use crate::back::hlsl::helpers::{Helper, Helpers, Level, Lookup};
use crate::ir::*;
use crate::plan::Config;

/// A function that differs only in its name is left to the writer.
pub(super) fn lower(shader: &mut Shader, helpers: &mut Helpers, stage: Stage, id: ExprId) {
    let Expr { kind: ExprKind::BuiltIn(function, arguments), ty, .. } = shader.exprs[id] else { return };
    let argument = |position: usize| shader.operands[arguments.at(position)];
    let operator = |op: BinaryOp| ExprKind::Binary(op, argument(0), argument(1));
    let mut call = |helper: Helper| ExprKind::Call(helpers.request(helper), arguments);
    shader.exprs[id].kind = match function {
        BuiltIn::LessThan => operator(BinaryOp::Less),
        BuiltIn::LessThanEqual => operator(BinaryOp::LessEqual),
        BuiltIn::GreaterThan => operator(BinaryOp::Greater),
        BuiltIn::GreaterThanEqual => operator(BinaryOp::GreaterEqual),
        BuiltIn::Equal => operator(BinaryOp::Equal),
        BuiltIn::NotEqual => operator(BinaryOp::NotEqual),
        BuiltIn::MatrixCompMult => operator(BinaryOp::Multiply),
        BuiltIn::Not => ExprKind::Unary(UnaryOp::Not, argument(0)),
        BuiltIn::Mod => call(Helper::Mod(ty, shader.exprs[argument(1)].ty)),
        BuiltIn::Atan if arguments.len() == 2 => call(Helper::Angle(ty)),
        BuiltIn::FaceForward => call(Helper::FaceForward(ty)),
        BuiltIn::Sign => {
            // HLSL's gives integers.
            let sign = shader.relocate(id);
            ExprKind::Construct(shader.operands.push_list(&[sign]))
        }
        _ if function.is_texture_lookup() => call(lookup(shader, function, arguments, stage == Stage::Fragment)),
        _ => return,
    };
}

/// The helper for a texture lookup. One that would need a gradient and has none reads level 0.
pub(super) fn lookup(shader: &Shader, function: BuiltIn, arguments: Operands, has_gradient: bool) -> Helper {
    let has_third_argument = arguments.len() == 3;
    let level = match function {
        BuiltIn::Texture2DLod | BuiltIn::Texture2DProjLod | BuiltIn::TextureCubeLod => Level::Given,
        _ if !has_gradient => Level::Zero,
        _ if has_third_argument => Level::Biased,
        _ => Level::Gradient,
    };
    let is_cube = matches!(function, BuiltIn::TextureCube | BuiltIn::TextureCubeLod);
    let coordinate = shader.exprs[shader.operands[arguments.at(1)]].ty;
    Helper::Lookup(Lookup { is_cube, coordinate, has_third_argument, level })
}

/// Makes `gl_DepthRange` the vector that the host fills. A mention of all of it builds the struct.
pub(super) fn lower_depth_range(shader: &mut Shader) {
    let Some(range) = shader.built_in_variable(BuiltInVariable::DepthRange) else { return };
    let struct_type = std::mem::replace(&mut shader.variables[range].ty, TypeId::VEC3);
    let Some(fields) = shader.types.as_struct(struct_type).map(|id| shader.types.structs[id].fields) else { return };
    let is_range = |expr: &Expr| matches!(expr.kind, ExprKind::Variable(variable) if variable == range);
    let component = |shader: &mut Shader, index: usize, user: ExprId| {
        ExprKind::Swizzle(shader.add_mention(range, shader.exprs[user].pos), Swizzle::new(&[index as u8]))
    };
    // Backwards, so that a field is met while its operand is still the variable.
    for id in shader.exprs.all().ids().rev() {
        let expr = shader.exprs[id];
        if let ExprKind::Field(base, field) = expr.kind
            && is_range(&shader.exprs[base])
        {
            shader.exprs[id].kind = component(shader, field.index() - fields.at(0).index(), id);
        } else if is_range(&expr) {
            let components = [0, 1, 2].map(|index| {
                let kind = component(shader, index, id);
                shader.add_expr(kind, TypeId::FLOAT, expr.pos)
            });
            shader.exprs[id].kind = ExprKind::Construct(shader.operands.push_list(&components));
        }
    }
}

/// Whether an expression is all of `gl_FragData`, of which the code has only the first element.
pub(super) fn is_cut_short(shader: &Shader, id: ExprId) -> bool {
    shader.is_frag_data(id) && !shader.extension(Extension::DrawBuffers).ever_allowed
}

/// How many elements `gl_Color` has.
pub(in crate::back::hlsl) fn colour_targets(shader: &Shader, config: &Config) -> u32 {
    let has_many = shader.extension(Extension::DrawBuffers).ever_allowed;
    if has_many { config.resources.max_draw_buffers.max(1) as u32 } else { 1 }
}
