//! HLSL output, for shader models 3 and 4. `docs/hlsl.md` describes the text.
//!
//! The code holds only what `main` needs, and a thing is defined above its uses. So the sections
//! are printed from the last to the first, each noting what it names, and are then put in order.

mod declarations;
mod error;
mod expressions;
mod interface;
mod lines;
mod lookups;
mod names;
mod rectangles;
mod registers;
mod routine_bodies;
mod routines;
mod spelling;
mod statements;

pub(super) use rectangles::reject_rectangles;

use super::Input;
use super::names::Namer;
use super::operators::Link;
use super::writer::Writer;
use crate::analysis::list_definitions;
use crate::api::{Stage, Translation};
use crate::base::arena::refill;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::Symbol;
use crate::base::source::Source;
use crate::ir::{FunctionId, Shader, StmtId, VariableId};
use crate::plan::Profile;
use crate::transform::Samplers;
use names::Names;
use registers::Registers;
use routines::Routines;

/// Why the writer cannot meet what GLSL ES 3.00 and some extensions add.
const REFUSED: &str = "`reject_unsupported` has refused it";

#[derive(Default)]
pub(super) struct Scratch {
    /// The sections, last first, and where each starts.
    text: String,
    sections: Vec<usize>,
    definitions: Vec<(FunctionId, StmtId)>,
    routines: Routines,
    names: Names,
    registers: Registers,
    links: Vec<Link>,
    /// One list of the interface, with the names that it is sorted by.
    sorted: Vec<(Symbol, VariableId)>,
    /// What follows the number of a `#line`.
    line_end: String,
    // What the code names, by id.
    used_variables: Vec<bool>,
    used_functions: Vec<bool>,
    used_structs: Vec<bool>,
    /// By struct: whether a uniform holds it.
    uniform_structs: Vec<bool>,
    /// By struct: whether it holds a `sampler2DRect`.
    rectangle_structs: Vec<bool>,
}

struct Printer<'a> {
    shader: &'a Shader,
    stage: Stage,
    profile: Profile,
    source: &'a Source,
    namer: &'a Namer,
    samplers: &'a Samplers,
    out: Writer,
    scratch: &'a mut Scratch,
}

/// Fills the code and the registers of `translation`.
pub(super) fn write(
    Input { shader, additions, namer, source, .. }: Input<'_>,
    profile: Profile,
    scratch: &mut Scratch,
    translation: &mut Translation,
    log: &mut Log,
) -> Outcome {
    scratch.sections.clear();
    scratch.routines.clear();
    list_definitions(shader, &mut scratch.definitions);
    scratch.names.start(shader, scratch.definitions.iter().map(|&(function, _)| function));
    refill(&mut scratch.used_variables, shader.variables.len(), false);
    refill(&mut scratch.used_functions, shader.functions.len(), false);
    refill(&mut scratch.used_structs, shader.types.structs.len(), false);
    refill(&mut scratch.uniform_structs, shader.types.structs.len(), false);
    if profile.numbers_lines {
        lines::end_of_directive(&source.path, &mut scratch.line_end);
    }
    let (stage, samplers, out) =
        (shader.language.stage, &additions.samplers, Writer::reusing(&mut scratch.text, shader));
    Printer { shader, stage, profile, source, namer, samplers, out, scratch }.print(translation, log)
}

impl Printer<'_> {
    fn print(mut self, translation: &mut Translation, log: &mut Log) -> Outcome {
        self.functions();
        self.routines();
        self.global_variables();
        self.flags();
        self.uniforms(&mut translation.registers, log)?;
        self.interface();
        self.structs();

        let Scratch { text, sections, .. } = self.scratch;
        self.out.finish(text, self.shader.summary.end, log)?;
        let mut end = text.len();
        translation.code.reserve(end);
        for &start in sections.iter().rev() {
            translation.code.push_str(&text[start..end]);
            end = start;
        }
        Ok(())
    }

    /// What is printed from here on stands above all that has been.
    fn start_section(&mut self) {
        self.scratch.sections.push(self.out.len());
    }

    /// Puts a blank line after a section that is not empty.
    fn end_section(&mut self) {
        if self.scratch.sections.last() != Some(&self.out.len()) {
            self.out.byte(b'\n');
        }
    }
}
