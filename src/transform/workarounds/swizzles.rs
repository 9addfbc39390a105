//! Indexes the vector in place of its swizzle. The result can still be written.
//!
//! ```text
//! v.zyx[i]    =>    v[ivec3(2, 1, 0)[i]]
//! ```
//!
//! Appendix A lets a vertex shader pick from a uniform, but not from a constant, by any index. So there:
//!
//! ```text
//! u.zyx[n]    =>    u[sl_pick(ivec4(2, 1, 0, 0), n)]
//! ```

use super::{add_component, define};
use crate::api::{Precision, Stage};
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Workarounds;

#[inline]
pub(super) fn is_indexed_swizzle(shader: &Shader, base: ExprId, index: ExprId) -> bool {
    matches!(shader.exprs[base].kind, ExprKind::Swizzle(..)) && shader.constant_value(index).is_none()
}

/// `picker` remembers `sl_pick`, which joins `definitions` at its first use.
pub(super) fn index_vector(
    shader: &mut Shader,
    id: ExprId,
    plan: &Workarounds,
    picker: &mut Option<FunctionId>,
    definitions: &mut Vec<Stmt>,
) {
    let Expr { kind: ExprKind::Index(mut vector, index), pos, .. } = shader.exprs[id] else { return };
    let length = shader.exprs[vector].ty.rows();
    let mut components = [0, 1, 2, 3].map(|place: usize| place.min(length - 1) as u8);
    while let ExprKind::Swizzle(inner, swizzle) = shader.exprs[vector].kind {
        (vector, components) = (inner, components.map(|place| swizzle.components()[usize::from(place)]));
    }
    let components = components.map(|component| Scalar::from(i32::from(component)));
    let component = if plan.keeps_appendix_a && takes_any_index(shader, vector) {
        let picker = *picker.get_or_insert_with(|| define_picker(shader, pos, definitions));
        let table = shader.add_constant(TypeId::vector(ScalarKind::Int, 4), &components, pos);
        shader.add_call(picker, &[table, index], pos)
    } else {
        let table = shader.add_constant(TypeId::vector(ScalarKind::Int, length), &components[..length], pos);
        shader.add_expr(ExprKind::Index(table, index), pos)
    };
    shader.exprs[id].kind = ExprKind::Index(vector, component);
}

fn takes_any_index(shader: &Shader, vector: ExprId) -> bool {
    shader.language.stage == Stage::Vertex
        && shader.root_variable(vector).is_some_and(|root| shader.variables[root].storage == Storage::Uniform)
}

/// `int sl_pick(ivec4 sl_table, int sl_index)`, which gives `sl_table[sl_index]` without indexing.
fn define_picker(shader: &mut Shader, pos: Pos, definitions: &mut Vec<Stmt>) -> FunctionId {
    let parameters @ [table, index] = [("sl_table", 4), ("sl_index", 1)].map(|(stem, size)| {
        let name = shader.names.fresh(stem);
        shader.new_variable(Some(name), TypeId::vector(ScalarKind::Int, size), None, Storage::In, pos)
    });
    let entry = |shader: &mut Shader, place: u8| {
        let table = shader.add_mention(table, pos);
        add_component(shader, table, place)
    };
    let mut ladder = entry(shader, 3);
    for place in (0..3).rev() {
        let (index, bound) = (shader.add_mention(index, pos), shader.add_int(place.into(), pos));
        let (is_here, here) = (shader.add_binary(BinaryOp::LessEqual, index, bound), entry(shader, place));
        ladder = shader.add_expr(ExprKind::Conditional(is_here, here, ladder), pos);
    }
    define(shader, "sl_pick", &parameters, (ladder, Precision::High), definitions)
}
