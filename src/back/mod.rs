//! The writers. They print the IR as the rewrites leave it, and change nothing.

// So that rustc asks each writer about a new built-in, operator or statement.
#![deny(clippy::wildcard_enum_match_arm)]
#![allow(unreachable_patterns, reason = "`simple_statement!` repeats the arms above it")]

mod glsl;
mod hlsl;
#[cfg(feature = "naga")]
pub(crate) mod naga;
pub(crate) mod names;
mod operators;
mod unsupported;
mod writer;

use crate::api::Translation;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Source;
use crate::ir::Shader;
use crate::plan::{NameHasher, Target};
use crate::transform::Additions;
use names::Namer;

#[derive(Default)]
pub(crate) struct Scratch {
    glsl: glsl::Scratch,
    hlsl: hlsl::Scratch,
    #[cfg(feature = "naga")]
    pub module_writer: Option<naga::Writer>,
}

/// All that a writer reads.
pub(crate) struct Input<'a> {
    pub shader: &'a Shader,
    pub additions: &'a Additions,
    /// It spells some names only when the code first has them.
    pub namer: &'a mut Namer,
    pub hasher: Option<&'a NameHasher>,
    pub source: &'a Source,
}

/// Rejects what is valid but the target cannot say. It comes before the rewrites.
pub(crate) fn reject_unsupported(shader: &Shader, target: Target, scratch: &mut Scratch, log: &mut Log) -> Outcome {
    unsupported::reject(shader, target, log)?;
    match target {
        Target::Glsl(_) => Ok(()),
        Target::Hlsl(_) => hlsl::reject_rectangles(shader, &mut scratch.hlsl, log),
        #[cfg(feature = "naga")]
        Target::Module(_) => Ok(()),
    }
}

/// Fills the code of `out`, and the tables that go with it.
pub(crate) fn write(
    input: Input<'_>,
    target: Target,
    scratch: &mut Scratch,
    out: &mut Translation,
    log: &mut Log,
) -> Outcome {
    match target {
        Target::Glsl(dialect) => glsl::write(input, dialect, &mut scratch.glsl, out, log),
        Target::Hlsl(profile) => hlsl::write(input, profile, &mut scratch.hlsl, out, log),
        #[cfg(feature = "naga")]
        Target::Module(module) => {
            scratch.module_writer.expect("C cannot ask for a module")(input.shader, module, out, log)
        }
    }
}
