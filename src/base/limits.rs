//! The sizes past which a compile fails. Below them, time and memory are linear.
//!
//! `docs/limits.md` lists the same values.

/// A bound on one measure of a shader. As an error, it says that the bound was passed.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("limit exceeded: more than {max} {measure}")]
pub(crate) struct Limit {
    pub max: usize,
    measure: &'static str,
}

const fn limit(max: usize, measure: &'static str) -> Limit {
    Limit { max, measure }
}

/// Also keeps every offset within a `u32`.
pub(crate) const SOURCE_BYTES: Limit = limit(4 << 20, "bytes of source");
pub(crate) const TOKEN_LENGTH: Limit = limit(256, "characters in a token");
/// Where the spec allows more.
pub(crate) const LONG_TOKEN_LENGTH: Limit = limit(1024, "characters in a token");
pub(crate) const TOKENS: Limit = limit(1 << 20, "tokens after macro expansion");
/// Counts tokens that macros produce and then consume, which [`TOKENS`] never sees.
pub(crate) const MACRO_WORK: Limit = limit(4 << 20, "tokens copied while expanding macros");
/// Macros that expand to macros, and calls within the arguments of calls.
pub(crate) const MACRO_NESTING: Limit = limit(256, "levels of nested macros");
pub(crate) const CONDITIONAL_NESTING: Limit = limit(4096, "levels of nested #if");
pub(crate) const INCLUDES: Limit = limit(1 << 14, "files included");
pub(crate) const INCLUDE_NESTING: Limit = limit(64, "levels of nested #include");
/// Brackets, statements and operators around one place. Passes may recurse this deep.
pub(crate) const NESTING: Limit = limit(256, "levels of nested statements and expressions");
pub(crate) const STRUCT_NESTING: Limit = limit(64, "levels of nested structs");
pub(crate) const TYPE_SIZE: Limit = limit(1 << 24, "scalars in one type");
/// A constant struct is never copied, so only comparing costs in proportion to its size.
pub(crate) const CONSTANT_WORK: Limit = limit(4 << 20, "fields of constant structs compared");
pub(crate) const LOCATIONS: Limit = limit(1 << 16, "locations of inputs or outputs");
pub(crate) const REFLECTION_ENTRIES: Limit = limit(1 << 16, "entries in a list of variables");
/// In the `c` bank or the `s` bank. Keeps every register's number within an `int`.
pub(crate) const HLSL_REGISTERS: Limit = limit(1 << 30, "registers of uniforms");
/// Counts a sampler field once for each struct, uniform, parameter and argument that holds it.
pub(crate) const HLSL_SAMPLERS: Limit = limit(1 << 16, "samplers taken out of structs");
/// The budget of the rewrites. The source's nodes, the names and the results so far count too.
pub(crate) const NODE_BYTES: Limit = limit(144 << 20, "bytes of nodes after rewriting");
pub(crate) const OUTPUT_BYTES: Limit = limit(32 << 20, "bytes of output");
/// The limits on a module in SPIR-V, WGSL, MSL or modern HLSL. Most are those of the strictest target.
#[cfg(feature = "naga")]
pub(crate) mod module {
    use super::{Limit, limit};

    pub const NODES: Limit = limit(1 << 20, "nodes in a module");
    /// Chromium takes 127 levels of WGSL, and counts two for an `if` or a loop.
    pub const NESTING: Limit = limit(60, "levels of nested branches and loops in a module");
    pub const BINDINGS: Limit = limit(256, "buffers, textures or locations in a module");
    pub const PARAMETERS: Limit = limit(255, "parameters of a function in a module, where a sampler is two");
    pub const MEMBERS: Limit = limit(16383, "members of a struct, or cases of a switch, in a module");
    /// SPIR-V takes 65,535, with those of the entry points' inputs and outputs.
    pub const GLOBALS: Limit = limit(60000, "global variables in a module");
    pub const ARGUMENTS: Limit = limit(32767, "arguments of a constructor in a module");
    /// naga goes through every global for each function and each call.
    pub const GLOBAL_VISITS: Limit = limit(1 << 26, "for the globals of a module times its functions and calls");
    /// Its writer of MSL goes through the whole function for each loop.
    pub const LOOP_VISITS: Limit = limit(1 << 26, "for the loops of each function times its nodes, in MSL");
    pub const BUFFER_BYTES: Limit = limit(1 << 30, "bytes in a uniform buffer");
    pub const WGSL_ELEMENTS: Limit = limit(32767, "elements of an array in WGSL");
}
pub(crate) const ERRORS: Limit = limit(100, "errors");
/// The one limit that fails nothing: later warnings are left out.
pub(crate) const WARNINGS: Limit = limit(100, "warnings");
