//! Makes `gl_DepthRange` the vector that a host fills.
//!
//! ```text
//! gl_DepthRange.far    =>    gl_DepthRange.y
//! f(gl_DepthRange)     =>    f(gl_DepthRangeParameters(gl_DepthRange.x, gl_DepthRange.y, gl_DepthRange.z))
//! ```

use super::Scratch;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn pack_depth_range(shader: &mut Shader, _: &Rewrites, _: &mut Scratch) {
    let Some(range) = shader.built_in_variable(BuiltInVariable::DepthRange) else { return };
    let struct_type = std::mem::replace(&mut shader.variables[range].ty, TypeId::VEC3);
    let Some(fields) = shader.types.as_struct(struct_type).map(|id| shader.types.structs[id].fields) else { return };
    shader.variables[range].precision = shader.types.fields[fields.at(0)].precision;
    let is_range = |expr: &Expr| matches!(expr.kind, ExprKind::Variable(variable) if variable == range);
    let component = |shader: &mut Shader, index: usize, pos: Pos| {
        let whole = shader.add_mention(range, pos);
        shader.add_expr(ExprKind::Swizzle(whole, Swizzle::new(&[index as u8])), pos)
    };
    // Fields go first, while their operands are still the variable.
    let old_exprs = shader.exprs.all();
    for id in old_exprs.ids() {
        if let Expr { kind: ExprKind::Field(base, field), pos, .. } = shader.exprs[id]
            && is_range(&shader.exprs[base])
        {
            let picked = component(shader, field.index() - fields.at(0).index(), pos);
            shader.replace_expr(id, picked);
        }
    }
    for id in old_exprs.ids() {
        if is_range(&shader.exprs[id]) {
            let pos = shader.exprs[id].pos;
            let components = [0, 1, 2].map(|index| component(shader, index, pos));
            let whole = shader.add_construct(struct_type, &components, pos);
            shader.replace_expr(id, whole);
        }
    }
}
