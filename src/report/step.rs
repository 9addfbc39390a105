//! The optional steps of a compile, as a tool offers them.

use crate::api::Options;

/// A switch for a tool's user. A step that does nothing without another brings that one along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The name of the command's flag.
    pub name: &'static str,
    /// What it turns on.
    pub options: Options,
    /// What it does, in a few words.
    pub description: &'static str,
}

const PACKING: Options = Options::ENFORCE_PACKING_RESTRICTIONS.union(Options::ATTRIBUTES_UNIFORMS);
const BROWSER: Options = PACKING
    .union(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
    .union(Options::MAP_LONG_VARIABLE_NAMES)
    .union(Options::LIMIT_EXPRESSION_COMPLEXITY)
    .union(Options::LIMIT_CALL_STACK_DEPTH);

impl Step {
    /// Every step.
    #[rustfmt::skip]
    pub const ALL: &[Step] = &[
        step("browser", BROWSER, "All of the next five"),
        step("clamp-indirect-array-bounds", Options::CLAMP_INDIRECT_ARRAY_BOUNDS, "Force indices into range"),
        step("map-long-variable-names", Options::MAP_LONG_VARIABLE_NAMES, "Shorten names of over 32 characters"),
        step("enforce-packing-restrictions", PACKING, "Reject uniforms that do not fit"),
        step("limit-expression-complexity", Options::LIMIT_EXPRESSION_COMPLEXITY, "Enforce --max-expression-complexity"),
        step("limit-call-stack-depth", Options::LIMIT_CALL_STACK_DEPTH, "Enforce --max-call-stack-depth"),
        step("validate-loop-indexing", Options::VALIDATE_LOOP_INDEXING, "Hold gles2 to WebGL's rules for loops"),
        step("timing-restrictions", Options::TIMING_RESTRICTIONS, "Reject timing that depends on a texture"),
        step("unroll-for-loop-with-integer-index", Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX, "Unroll those loops, in ESSL and GLSL"),
        step("emulate-built-in-functions", Options::EMULATE_BUILT_IN_FUNCTIONS, "Replace built-ins that drivers get wrong"),
        step("line-directives", Options::LINE_DIRECTIVES.union(Options::SOURCE_PATH), "Write #line, in HLSL"),
        step("intermediate-tree", Options::INTERMEDIATE_TREE, "Print the typed tree"),
        step("dependency-graph", Options::DEPENDENCY_GRAPH.union(Options::TIMING_RESTRICTIONS), "Print what --timing-restrictions follows"),
    ];
}

const fn step(name: &'static str, options: Options, description: &'static str) -> Step {
    Step { name, options, description }
}
