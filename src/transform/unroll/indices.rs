//! Keeps the indices of unrolled code in range.
//!
//! Drivers reject an index that they can tell is out of range, even in code that never runs.

use crate::ir::fold::fold_node;
use crate::ir::*;
use crate::plan::{FragData, Rewrites};
use crate::transform::Scratch;
use crate::transform::clamp::{Clamper, last_index};

/// Brings a copied expression up to date with operands that have become constant.
pub(super) fn settle(shader: &mut Shader, plan: &Rewrites, id: ExprId) {
    if let ExprKind::Index(base, index) = shader.exprs[id].kind
        && let Some(&[value]) = shader.constant_value(index)
    {
        let (is_frag_data, has_extension) =
            (shader.is_frag_data(base), shader.language.supports(Extension::DrawBuffers));
        let only_first = is_frag_data && !has_extension && plan.frag_data == FragData::ConstantsNeedExtension;
        let clamped = if only_first { 0 } else { value.int().clamp(0, last_index(shader, plan, base) as i32) };
        if clamped != value.int() {
            shader.replace_by_literal(index, clamped.into());
        }
        if clamped > 0 && has_extension && is_frag_data {
            shader.summary.extensions[Extension::DrawBuffers as usize].used = true;
        }
    }
    fold_node(shader, id);
}

/// Clamps the indices that a driver may fold although we did not, and all others if the plan asks.
pub(in crate::transform) fn clamp_unrolled_indices(shader: &mut Shader, plan: &Rewrites, scratch: &mut Scratch) {
    let Scratch { has_unrolled: true, walk, unroll, index_bounds, additions, .. } = scratch else { return };
    let (open, mut clamper) = (&mut unroll.open_indices, Clamper::new(plan, index_bounds));
    let mut foldable = 0;
    walk.start_block(shader.summary.globals);
    while let Some(visit) = walk.next(shader) {
        let (Visit::Enter(Node::Expr(id)) | Visit::Leave(Node::Expr(id))) = visit else { continue };
        match (visit, shader.exprs[id].kind) {
            (Visit::Enter(_), ExprKind::Index(..)) => open.push(foldable),
            (Visit::Enter(_), _) => foldable += usize::from(driver_may_fold(shader, id)),
            (Visit::Leave(_), ExprKind::Index(..)) => {
                if open.pop() != Some(foldable) || plan.clamps_indices {
                    clamper.clamp(shader, &mut additions.stand_ins, id);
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
