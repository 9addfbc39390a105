//! Forces indices into range, so that a shader cannot reach memory that is not its own.
//!
//! ```text
//! a[i]    =>    a[int(clamp(float(i), 0.0, 3.0))]    or    a[webgl_int_clamp(i, 0, 3)]
//! ```

use super::stand_ins::{StandIns, row_of};
use super::{counted_loop, rename};
use crate::api::{ClampingStrategy, Precision};
use crate::base::arena::refill;
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) struct Clamper<'a> {
    plan: &'a Rewrites,
    /// Empty until an index needs them.
    index_bounds: &'a mut Vec<Option<u32>>,
    uses_intrinsic: Option<bool>,
}

impl<'a> Clamper<'a> {
    pub fn new(plan: &'a Rewrites, index_bounds: &'a mut Vec<Option<u32>>) -> Self {
        index_bounds.clear();
        Clamper { plan, index_bounds, uses_intrinsic: None }
    }

    /// Clamps the index of `id`, unless it is a constant, or a loop's index that provably stays in range.
    pub fn clamp(&mut self, shader: &mut Shader, stand_ins: &mut StandIns, id: ExprId) {
        let ExprKind::Index(base, index) = shader.exprs[id].kind else { return };
        let Expr { kind, ty, precision, pos, .. } = shader.exprs[index];
        if matches!(kind, ExprKind::Constant { .. }) {
            return;
        }
        let last = last_index(shader, self.plan, base);
        if let ExprKind::Variable(variable) = kind {
            if self.index_bounds.is_empty() {
                find_index_bounds(shader, self.index_bounds);
            }
            if self.index_bounds[variable.index()].is_some_and(|bound| bound <= last) {
                return;
            }
        }
        let clamped = if last <= greatest_exact_float(shader, precision) && self.uses_intrinsic(shader) {
            clamp_as_float(shader, index, last)
        } else {
            stand_ins.require(shader, row_of(Helper::IntClamp), ty, precision);
            let [low, high] = [0, last].map(|bound| shader.add_constant(ty, &[bound.into()], pos));
            shader.add_helper(Helper::IntClamp, &[index, low, high], pos)
        };
        shader.exprs[id].kind = ExprKind::Index(base, clamped);
    }

    fn uses_intrinsic(&mut self, shader: &mut Shader) -> bool {
        *self.uses_intrinsic.get_or_insert_with(|| {
            self.plan.clamping == ClampingStrategy::Intrinsic && rename::uncover(shader, self.plan, BuiltIn::Clamp)
        })
    }
}

/// Up to where every driver's `float` of this precision holds each whole number. Past it, a bound may round up.
fn greatest_exact_float(shader: &Shader, precision: Option<Precision>) -> u32 {
    match precision {
        Some(Precision::High) if shader.language.is_300() => 1 << 24,
        Some(Precision::High) => 1 << 16,
        Some(Precision::Medium) | None => 1 << 10,
        Some(Precision::Low) => 1,
    }
}

/// The greatest index that the array, vector or matrix `base` has in the code.
pub(super) fn last_index(shader: &Shader, plan: &Rewrites, base: ExprId) -> u32 {
    if plan.frag_data.is_cut_short(shader, base) {
        return 0;
    }
    shader.types.indexed(shader.exprs[base].ty).map_or(0, |(_, length)| length.saturating_sub(1))
}

fn find_index_bounds(shader: &Shader, bounds: &mut Vec<Option<u32>>) {
    refill(bounds, shader.variables.len(), None);
    for view in shader.loops.all().ids().filter_map(|id| counted_loop(shader, id)).filter(|view| view.is_int) {
        let Some(trips @ 1..) = view.trips() else { continue };
        // Past the range that its precision promises, an index may wrap.
        let range = match shader.variables[view.index].precision {
            Some(Precision::High) => 1 << 16,
            Some(Precision::Medium) => 1 << 10,
            _ => 1 << 8,
        };
        let [first, last, exit] = [0, trips - 1, trips].map(|trip| view.int_value(trip));
        if first.min(last) >= 0 && [first, exit, view.bound.int()].iter().all(|value| value.unsigned_abs() < range) {
            bounds[view.index.index()] = Some(first.max(last) as u32);
        }
    }
}

fn clamp_as_float(shader: &mut Shader, index: ExprId, last: u32) -> ExprId {
    let pos = shader.exprs[index].pos;
    let value = shader.add_construct(TypeId::FLOAT, &[index], pos);
    let [low, high] = [0.0, last as f32].map(|bound| shader.add_constant(TypeId::FLOAT, &[bound.into()], pos));
    let clamped = shader.add_built_in(BuiltIn::Clamp, &[value, low, high], pos);
    shader.add_construct(TypeId::INT, &[clamped], pos)
}
