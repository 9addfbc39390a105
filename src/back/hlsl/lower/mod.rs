//! Rewrites the IR so that the writer only prints.
//!
//! The result is HLSL's tree and no longer GLSL's: operators work by component, and calls may name
//! [helpers](super::helpers). Only the functions in [`Lowered::functions`] are rewritten in full.

mod build;
mod built_ins;
mod constructors;
mod equality;
mod globals;
mod gradients;
mod long_loops;
mod order;
mod products;
mod rectangles;
mod samplers;
mod traits;
mod unfold;
mod zero;

pub(super) use built_ins::colour_targets;
pub(super) use samplers::Samplers;

use super::Model;
use super::helpers::{Helper, Helpers};
use crate::api::{Options, Stage};
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::*;
use crate::plan::Config;
use crate::transform;

/// What the writer needs besides the IR.
#[derive(Default)]
pub(super) struct Lowered {
    /// Those that the code may call, each after its callees, and `main` last.
    pub functions: Vec<FunctionId>,
    pub helpers: Helpers,
    pub samplers: Samplers,
    pub writes_frag_data: bool,
}

#[derive(Default)]
pub(super) struct Scratch {
    walk: Walk,
    rectangle_structs: Vec<bool>,
    order: order::Scratch,
    long_loops: long_loops::Scratch,
    analysis: traits::Analysis,
    unfold: unfold::Scratch,
    gradients: gradients::Scratch,
}

pub(super) fn lower(
    shader: &mut Shader,
    config: &Config,
    transform: &mut transform::Scratch,
    scratch: &mut Scratch,
    Lowered { functions, helpers, samplers, writes_frag_data }: &mut Lowered,
    log: &mut Log,
) -> Outcome {
    if config.resources.arb_texture_rectangle {
        rectangles::reject(shader, &mut scratch.rectangle_structs, log)?;
    }
    helpers.clear();
    order::callees_first(shader, &mut scratch.order, functions);
    let has_initialisers = globals::move_initialisers(shader);
    if config.has(Options::CLAMP_INDIRECT_ARRAY_BOUNDS) {
        clamp_indices(shader, config, transform, helpers);
    }
    built_ins::lower_depth_range(shader);
    if Model::of(config) == Model::Three {
        long_loops::split_long_loops(shader, &mut scratch.long_loops);
    }
    scratch.analysis.run(shader, functions);
    if has_initialisers {
        scratch.analysis.learn_the_rest(shader);
    }
    *writes_frag_data = scratch.analysis.writes_frag_data;
    if scratch.analysis.unfolds {
        unfold::unfold(shader, functions, &mut scratch.analysis, helpers, &mut scratch.unfold);
    }
    samplers.extract(shader, functions, &mut scratch.walk, log)?;
    zero::zero_variables(shader);
    functions.iter().for_each(|&function| zero::zero_results(shader, function));
    if config.stage == Stage::Fragment && shader.loops.len() > 0 {
        gradients::avoid(shader, functions, &scratch.analysis, helpers, &mut scratch.walk, &mut scratch.gradients);
    }
    lower_operations(shader, config.stage, helpers);
    Ok(())
}

/// Clamps as every output does. A helper stands for the function that one strategy defines.
fn clamp_indices(shader: &mut Shader, config: &Config, scratch: &mut transform::Scratch, helpers: &mut Helpers) {
    let first_new = shader.exprs.next_id();
    if transform::clamp_indirect_array_bounds(shader, config, scratch).is_none() {
        return;
    }
    shader.stmts[shader.summary.globals.start()].kind = StmtKind::EmptyDeclaration;
    let helper = helpers.request(Helper::IntClamp);
    for id in shader.exprs.since(first_new).ids() {
        if let ExprKind::Call(callee, _) = &mut shader.exprs[id].kind {
            *callee = helper;
        }
    }
}

/// The rewrites that look at one node alone. Each leaves the node's operands as they are, and what
/// it adds to the arena is already HLSL, so one loop does them all.
fn lower_operations(shader: &mut Shader, stage: Stage, helpers: &mut Helpers) {
    for id in shader.exprs.all().ids() {
        match shader.exprs[id].kind {
            ExprKind::Binary(BinaryOp::Multiply, left, right) if products::is_product(shader, left, right) => {
                products::lower(shader, id, left, right);
            }
            ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right)
                if !shader.exprs[left].ty.is_scalar() =>
            {
                equality::lower(shader, helpers, id, op, [left, right]);
            }
            ExprKind::Binary(BinaryOp::Xor, left, right) => {
                shader.exprs[id].kind = ExprKind::Binary(BinaryOp::NotEqual, left, right);
            }
            ExprKind::Construct(arguments) => constructors::lower(shader, helpers, id, arguments),
            ExprKind::BuiltIn(..) => built_ins::lower(shader, helpers, stage, id),
            _ => {}
        }
    }
}
