//! Rewrites of the IR. They run after every validator, and each keeps what the shader computes.
//!
//! A name that they make up is fresh, so nothing hides it. Unless hosts know it, it starts with `sl_`.

mod build;
mod clamp;
mod css;
mod emulate;
mod globals;
mod precision;
mod rename;
mod unroll;
mod zero;

pub(crate) use clamp::clamp_indirect_array_bounds;
pub(crate) use css::rewrite_css_shader;

use crate::api::{Options, Output};
use crate::ir::{ExprId, Shader, Stmt, Walk};
use crate::plan::Config;

#[derive(Default)]
pub(crate) struct Scratch {
    walk: Walk,
    /// Lists in the making, innermost last.
    stmts: Vec<Stmt>,
    operands: Vec<ExprId>,
    /// By struct, what makes its zero.
    zeros: Vec<Option<zero::StructZero>>,
    /// By variable, the greatest value of a loop index that is never negative.
    index_bounds: Vec<Option<u32>>,
    unroll: unroll::Scratch,
}

/// Leaves the IR so that printing it gives the ESSL or GLSL that `config` asks for.
pub(crate) fn prepare_for_glsl(shader: &mut Shader, config: &Config, scratch: &mut Scratch) {
    rename::name_declarations(shader, config);
    let mut zeroer = zero::Zeroer::new(config, scratch);
    globals::initialise_globals(shader, config, &mut zeroer);
    if config.spec.is_web() {
        zeroer.initialise_locals(shader);
    }
    zeroer.define_struct_zeros(shader);
    shader.check();
    let has_unrolled = unroll::unroll_loops(shader, config, scratch);
    if has_unrolled {
        shader.check();
    }
    if config.output == Output::Essl && shader.summary.has_precise_constant {
        precision::keep_precision_of_constants(shader, has_unrolled, scratch);
        shader.check();
    }
    if config.has(Options::EMULATE_BUILT_IN_FUNCTIONS) {
        emulate::emulate_built_in_functions(shader, config);
        shader.check();
    }
    if config.has(Options::CLAMP_INDIRECT_ARRAY_BOUNDS) || has_unrolled {
        clamp_indirect_array_bounds(shader, config, scratch);
        shader.check();
    }
    rename::uncover_built_in_functions(shader, config);
}
