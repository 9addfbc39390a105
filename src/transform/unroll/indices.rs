//! Keeps the indices of unrolled code in range.
//!
//! Drivers reject an index that they can tell is out of range, even in code that never runs.

use crate::api::{Options, Output};
use crate::ir::fold::fold_node;
use crate::ir::*;
use crate::plan::Config;
use crate::transform::clamp;

/// Brings a copied expression up to date with operands that have become constant.
pub(super) fn settle(shader: &mut Shader, config: &Config, id: ExprId) {
    if let ExprKind::Index(base, index) = shader.exprs[id].kind
        && let Some(&[value]) = shader.constant_value(index)
    {
        // In ESSL only the extension allows a constant above 0 on `gl_FragData`.
        let (is_frag_data, has_extension) = (shader.is_frag_data(base), config.resources.ext_draw_buffers);
        let only_first = is_frag_data && !has_extension && config.output == Output::Essl;
        let clamped = if only_first { 0 } else { value.int().clamp(0, clamp::last_index(shader, config, base) as i32) };
        if clamped != value.int() {
            shader.exprs[index].kind = ExprKind::Constant { value: shader.scalars.push(clamped.into()), name: None };
        }
        if clamped > 0 && has_extension && is_frag_data {
            shader.summary.extensions[Extension::DrawBuffers as usize].used = true;
        }
    }
    fold_node(shader, id);
}

/// Refills `dynamic_indices` with the indices that a driver may fold although we did not, and with
/// all that are still dynamic if the option asks. `open` is an empty stack.
pub(super) fn list_those_to_clamp(shader: &mut Shader, config: &Config, walk: &mut Walk, open: &mut Vec<usize>) {
    shader.dynamic_indices.clear();
    let mut foldable = 0;
    walk.start_block(shader.summary.globals);
    while let Some(visit) = walk.next(shader) {
        let (Visit::Enter(Node::Expr(id)) | Visit::Leave(Node::Expr(id))) = visit else { continue };
        match (visit, shader.exprs[id].kind) {
            (Visit::Enter(_), ExprKind::Index(..)) => open.push(foldable),
            (Visit::Enter(_), _) => foldable += usize::from(driver_may_fold(shader, id)),
            (Visit::Leave(_), ExprKind::Index(_, index)) => {
                let is_wanted = open.pop() != Some(foldable) || config.has(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
                if is_wanted && shader.constant_value(index).is_none() {
                    shader.dynamic_indices.push(id);
                }
            }
            (Visit::Leave(_), _) => {}
        }
    }
}

/// Whether `id` is a constant struct, or an operator whose result may follow from one constant operand.
fn driver_may_fold(shader: &Shader, id: ExprId) -> bool {
    match shader.exprs[id].kind {
        ExprKind::Conditional(decisive, ..)
        | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, decisive, _)
        | ExprKind::Binary(BinaryOp::Comma, _, decisive) => shader.exprs[decisive].is_constant(),
        _ => shader.exprs[id].is_constant() && shader.exprs[id].ty.is_aggregate(),
    }
}
