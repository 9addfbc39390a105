//! What no shader and no host may do to the library.

#[path = "../common/mod.rs"]
mod common;

mod files;
mod handles;
mod limits;
mod stack;

use common::numbered;
use shaderlang::{Options, Output};

const OUTPUTS: [Output; 4] = [Output::Essl, Output::Glsl, Output::Hlsl9, Output::Hlsl11];

/// Every option that rewrites the code.
const REWRITES: Options = Options::MAP_LONG_VARIABLE_NAMES
    .union(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX)
    .union(Options::EMULATE_BUILT_IN_FUNCTIONS)
    .union(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
    .union(Options::LINE_DIRECTIVES);

fn nested(depth: usize, before: &str, core: &str, after: &str) -> String {
    before.repeat(depth) + core + &after.repeat(depth)
}
