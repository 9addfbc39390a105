//! Rewrites of the IR. They run after every validator, and each keeps what the shader computes.
//!
//! A name that they make up is fresh, so nothing hides it. Unless hosts know it, it starts with `sl_`.

#![allow(unreachable_patterns, reason = "`simple_statement!` repeats the arms above it")]

mod branches;
mod clamp;
mod constant_structs;
mod css;
mod depth_range;
mod emulate;
mod exits;
mod globals;
mod gradients;
mod loads;
mod long_loops;
mod loop_tests;
mod nodes;
mod order;
mod outputs;
mod precision;
mod rename;
mod samplers;
mod stand_ins;
mod switches;
mod undefined;
mod unfold;
mod unroll;
mod workarounds;
mod zero;

pub(crate) use samplers::Samplers;
pub(crate) use stand_ins::{Overload, StandInSet, StandIns};

use crate::analysis::{CallOrder, EffectTable, KnownValues, Usage};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::limits::{self, Limit};
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::{NameStyle, Rewrites, When};

/// A rewrite's name, whether the plan asks for it, and the rewrite.
type Pass = (&'static str, fn(&Rewrites) -> bool, fn(&mut Shader, &Rewrites, &mut Scratch));

/// In the order in which they run.
const PASSES: &[Pass] = &[
    ("css", |plan| plan.renames_css_main, css::rename_main),
    ("unreached", |plan| plan.drops_unreached, order::drop_unreached),
    ("order", |plan| plan.orders_functions, order::order_functions),
    ("unused blocks", |plan| plan.workarounds.mentions_unused_blocks, workarounds::mention_unused_blocks),
    ("declarations", |plan| plan.names != NameStyle::Decorated, rename::name_declarations),
    ("switches", |_| true, switches::hoist_declarations),
    ("colours", |_| true, outputs::merge_colours),
    ("constant structs", |plan| plan.moves_constant_structs, constant_structs::define_constant_structs),
    ("initialise", |_| true, initialise_variables),
    ("outputs", |_| true, outputs::finish_outputs),
    ("unroll", |plan| plan.unrolling.is_some(), unroll::unroll_loops),
    ("precision", |plan| plan.keeps_precision_of_constants, precision::keep_precision_of_constants),
    ("nodes", |plan| plan.emulation.is_any() || plan.clamps_indices, nodes::rewrite_nodes),
    ("unrolled indices", |plan| plan.unrolling.is_some(), unroll::clamp_unrolled_indices),
    ("depth range", |plan| plan.packs_depth_range, depth_range::pack_depth_range),
    ("undefined", |plan| plan.defines_undefined, undefined::define_undefined),
    ("endless loops", |plan| plan.trips_of_endless_loops.is_some(), loop_tests::limit_endless_loops),
    ("long loops", |plan| plan.splits_long_loops, long_loops::split_long_loops),
    ("unfold", |plan| plan.unfolding.is_some(), unfold::unfold),
    ("loads", |plan| plan.loads_by_tests, loads::load_by_tests),
    ("samplers", |plan| plan.takes_samplers_out_of_structs, samplers::take_samplers_out_of_structs),
    ("gradients", |plan| plan.avoids_gradients_in_loops, gradients::avoid_gradients_in_loops),
    ("loop counts", |plan| plan.hides_loop_counts, loop_tests::hide_loop_counts),
    ("exits", |plan| plan.simplifies_exits, exits::simplify_exits),
    ("branches", |plan| plan.keeps_branches, branches::keep_branches),
    ("struct names", |plan| plan.workarounds.renames_local_structs, workarounds::rename_local_structs),
    ("do loops", |plan| plan.workarounds.removes_do_loops, workarounds::remove_do_loops),
    ("and true", |plan| plan.workarounds.adds_and_true, workarounds::add_and_true),
    ("expressions", |plan| plan.workarounds.rewrites_expressions(), workarounds::rewrite_expressions),
    ("overloads", |plan| plan.names == NameStyle::Kept, rename::uncover_built_in_functions),
];

/// What a writer needs besides the IR.
#[derive(Default)]
pub(crate) struct Additions {
    pub stand_ins: StandIns,
    pub samplers: Samplers,
}

#[derive(Default)]
pub(crate) struct Scratch {
    additions: Additions,
    /// Set by a rewrite that stopped at a limit of its own, and left the IR in no fit state.
    exceeded: Option<(Pos, Limit)>,
    has_unrolled: bool,
    /// How many draw buffers get a copy of the first.
    broadcast: Option<u32>,
    usage: Usage,
    walk: Walk,
    copier: Copier,
    call_order: CallOrder,
    effects: EffectTable,
    known: KnownValues,
    definitions: Vec<(FunctionId, StmtId)>,
    /// By function, whether it can blow up.
    explosive: Vec<bool>,
    /// By variable, the function that gives a constant struct.
    getters: Vec<Option<FunctionId>>,
    /// Lists in the making, innermost last.
    stmts: Vec<Stmt>,
    operands: Vec<ExprId>,
    initialisers: Vec<Stmt>,
    /// By struct, what makes its zero.
    zeros: Vec<Option<zero::StructZero>>,
    /// By variable, the greatest value of a loop index that is never negative.
    index_bounds: Vec<Option<u32>>,
    unroll: unroll::Scratch,
    unfold: unfold::Scratch,
    samplers: samplers::Scratch,
    gradients: gradients::Scratch,
    workarounds: workarounds::Scratch,
}

/// Leaves the IR so that printing it gives the code. A debug build checks it after each rewrite.
pub(crate) fn rewrite<'a>(
    shader: &mut Shader,
    plan: &Rewrites,
    scratch: &'a mut Scratch,
    log: &mut Log,
) -> Outcome<&'a Additions> {
    scratch.additions.stand_ins.clear();
    scratch.additions.samplers.clear();
    scratch.has_unrolled = false;
    scratch.broadcast = None;
    for (name, _, run) in PASSES.iter().filter(|(_, is_on, _)| is_on(plan)) {
        run(shader, plan, scratch);
        let over_budget = shader.budget_spent_at().map(|pos| (pos, limits::NODE_BYTES));
        if let Some((pos, limit)) = over_budget.or(scratch.exceeded) {
            // The rewrite may have left its lists half made.
            *scratch = Scratch::default();
            return Err(log.error(pos, &limit));
        }
        shader.check_after(name);
    }
    if shader.is_huge() {
        *scratch = Scratch { additions: std::mem::take(&mut scratch.additions), ..Scratch::default() };
    }
    Ok(&scratch.additions)
}

/// Moving initialisers and zeroing are one pass, since both need the zeros of structs defined.
fn initialise_variables(shader: &mut Shader, plan: &Rewrites, scratch: &mut Scratch) {
    let mut zeroer = zero::Zeroer::new(plan, scratch);
    globals::initialise_globals(shader, plan, &mut zeroer);
    if plan.zeroing.variables {
        zeroer.zero_locals(shader);
    }
    if plan.zeroing.results != When::Never {
        zeroer.zero_results(shader, shader.summary.globals);
    }
    zeroer.define_struct_zeros(shader);
}

/// A loop as an index that nothing but its step writes. One that only zeroing gave a start is not.
fn counted_loop(shader: &Shader, id: LoopId) -> Option<IndexedLoop> {
    shader.indexed_loop(id).ok().filter(|view| matches!(shader.variables[view.index].loop_role, LoopRole::Index(_)))
}
