//! Prints lowered IR.
//!
//! The code holds only what `main` needs, and a thing is defined above its uses. So the sections
//! are printed from the last to the first, each noting what it names, and are then put in order.

mod declarations;
mod expressions;
mod helpers;
mod interface;
mod lines;
mod statements;

use super::Model;
use super::lower::Lowered;
use super::names::Names;
use super::registers::Registers;
use crate::api::Options;
use crate::api::Translation;
use crate::back::names::Namer;
use crate::back::operators::Link;
use crate::back::writer::Writer;
use crate::base::arena::refill;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::Symbol;
use crate::base::source::Source;
use crate::ir::{Shader, VariableId};
use crate::plan::Config;

#[derive(Default)]
pub(super) struct Scratch {
    /// The sections, last first, and where each starts.
    text: String,
    sections: Vec<usize>,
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
    used_helpers: Vec<bool>,
    used_structs: Vec<bool>,
    /// By struct: whether a uniform holds it.
    uniform_structs: Vec<bool>,
}

pub(super) struct Printer<'a> {
    shader: &'a Shader,
    config: &'a Config,
    model: Model,
    source: &'a Source,
    namer: &'a Namer,
    lowered: &'a Lowered,
    numbers_lines: bool,
    out: Writer,
    scratch: &'a mut Scratch,
}

impl<'a> Printer<'a> {
    pub fn new(
        shader: &'a Shader,
        config: &'a Config,
        source: &'a Source,
        namer: &'a Namer,
        lowered: &'a Lowered,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.sections.clear();
        scratch.names.start(shader, &lowered.functions);
        refill(&mut scratch.used_variables, shader.variables.len(), false);
        refill(&mut scratch.used_functions, shader.functions.len(), false);
        refill(&mut scratch.used_helpers, lowered.helpers.all().len(), false);
        refill(&mut scratch.used_structs, shader.types.structs.len(), false);
        refill(&mut scratch.uniform_structs, shader.types.structs.len(), false);
        let numbers_lines = config.has(Options::LINE_DIRECTIVES);
        if numbers_lines {
            lines::end_of_directive(&source.path, &mut scratch.line_end);
        }
        let out = Writer::reusing(&mut scratch.text);
        Printer { shader, config, model: Model::of(config), source, namer, lowered, numbers_lines, out, scratch }
    }

    pub fn print(mut self, translation: &mut Translation, log: &mut Log) -> Outcome {
        self.functions();
        self.helpers();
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
