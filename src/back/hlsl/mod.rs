//! HLSL output, for shader models 3 and 4. `docs/hlsl.md` describes the text.
//!
//! [`lower`] rewrites the IR until HLSL means by each node what GLSL did, and [`write`] prints it.

mod error;
mod helpers;
mod lower;
mod names;
mod registers;
mod write;

use crate::api::Output;
use crate::api::Translation;
use crate::back::names::Namer;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Source;
use crate::ir::Shader;
use crate::plan::Config;
use crate::transform;

#[derive(Default)]
pub(crate) struct Scratch {
    transform: transform::Scratch,
    lower: lower::Scratch,
    lowered: lower::Lowered,
    write: write::Scratch,
}

/// A shader model.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Model {
    Three,
    Four,
}

impl Model {
    fn of(config: &Config) -> Model {
        if config.output == Output::Hlsl9 { Model::Three } else { Model::Four }
    }
}

/// Fills the code and the registers of `out`.
pub(crate) fn translate(
    shader: &mut Shader,
    config: &Config,
    source: &Source,
    namer: &Namer,
    scratch: &mut Scratch,
    out: &mut Translation,
    log: &mut Log,
) -> Outcome {
    lower::lower(shader, config, &mut scratch.transform, &mut scratch.lower, &mut scratch.lowered, log)?;
    write::Printer::new(shader, config, source, namer, &scratch.lowered, &mut scratch.write).print(out, log)
}
