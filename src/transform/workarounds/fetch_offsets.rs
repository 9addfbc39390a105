//! Adds the offset of a fetch to its coordinate. The layer of an array gets none.
//!
//! ```text
//! texelFetchOffset(s, p, lod, ivec2(1, 2))         =>    texelFetch(s, p + ivec2(1, 2), lod)
//! texelFetchOffset(layers, p, lod, ivec2(1, 2))    =>    texelFetch(layers, p + ivec3(1, 2, 0), lod)
//! ```

use crate::ir::*;
use crate::plan::Rewrites;
use crate::transform::rename;

/// `has_fetch` remembers whether the code can call `texelFetch`, which a uniform of that name would hide.
pub(super) fn add_offset(shader: &mut Shader, plan: &Rewrites, id: ExprId, has_fetch: &mut Option<bool>) {
    let Expr { kind: ExprKind::BuiltIn(_, arguments), pos, .. } = shader.exprs[id] else { return };
    let [sampler, coordinate, level, offset] = shader.operands[arguments] else { return };
    if !*has_fetch.get_or_insert_with(|| rename::uncover(shader, plan, BuiltIn::TexelFetch)) {
        return;
    }
    let (ty, mut components) = (shader.exprs[coordinate].ty, [Scalar::ZERO; 3]);
    let given = shader.constant_value(offset).unwrap_or_default();
    components[..given.len()].copy_from_slice(given);
    let offset = shader.add_constant(ty, &components[..ty.components()], pos);
    let moved = shader.add_binary(BinaryOp::Add, coordinate, offset);
    let fetch = shader.add_built_in(BuiltIn::TexelFetch, &[sampler, moved, level], pos);
    shader.replace_expr(id, fetch);
}
