//! The one walk that is shared by the rewrites that look at a single expression.
//!
//! It goes through the arena, so it meets nodes in no useful order, some that the code no longer has,
//! and none that it adds.

use super::Scratch;
use super::clamp::Clamper;
use super::emulate::Emulator;
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn rewrite_nodes(shader: &mut Shader, plan: &Rewrites, scratch: &mut Scratch) {
    let Scratch { additions, index_bounds, has_unrolled, .. } = scratch;
    let stand_ins = &mut additions.stand_ins;
    let emulator = Emulator::new(shader, plan, stand_ins);
    // Unrolling clamps for itself, and only what it has left in the code.
    let clamps = plan.clamps_indices && !*has_unrolled;
    // Only the source has indices to clamp: one that an earlier rewrite adds is constant or `IN_RANGE`.
    if emulator.is_idle() && (!clamps || shader.dynamic_indices.is_empty()) {
        debug_assert!(!clamps || !shader.exprs.items().iter().any(|expr| may_leave_range(shader, expr)));
        return;
    }
    let mut clamper = Clamper::new(plan, index_bounds);
    let is_candidate = |expr: &Expr| matches!(expr.kind, ExprKind::BuiltIn(..) | ExprKind::Index(..));
    let (mut next, end) = (0, shader.exprs.len());
    while let Some(skipped) = shader.exprs.items()[next..end].iter().position(is_candidate) {
        let id = ExprId::new(next + skipped);
        next = id.index() + 1;
        match shader.exprs[id] {
            Expr { kind: ExprKind::BuiltIn(function, _), .. } if emulator.replaces(function) => {
                emulator.emulate(shader, stand_ins, id);
            }
            expr if clamps && may_leave_range(shader, &expr) => clamper.clamp(shader, stand_ins, id),
            _ => {}
        }
    }
    emulator.finish(shader, stand_ins);
}

fn may_leave_range(shader: &Shader, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Index(_, index) if shader.constant_value(index).is_none())
        && !expr.flags.contains(ExprFlags::IN_RANGE)
}
