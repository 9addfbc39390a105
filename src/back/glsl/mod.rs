//! ESSL and GLSL output.
//!
//! The writer prints the IR in one pass. What only the rest
//! of the code can decide, `#version` and each `const` declaration, is written and later cut if unneeded.

mod declaration;
mod expression;
mod statement;

use std::ops::Range;

use super::Input;
use super::operators::Link;
use super::writer::Writer;
use crate::api::{Stage, Translation};
use crate::back::names::Namer;
use crate::base::arena::{List, refill};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::Symbol;
use crate::ir::{Behaviour, BuiltInVariable, Extension, Field, Shader, VariableId};
use crate::plan::Dialect;
use crate::transform::StandIns;

const VERSION_120: &str = "#version 120\n";

#[derive(Default)]
pub(super) struct Scratch {
    /// The operators of the chains that are being written, innermost last.
    chains: Vec<Link>,
    /// By variable, whether the code names it.
    named: Vec<bool>,
    /// Where each `const` is declared in the code.
    constants: Vec<(VariableId, Range<usize>)>,
    /// The names that the code declares, if they are hashed.
    declared: Vec<Symbol>,
}

struct Printer<'a> {
    shader: &'a Shader,
    namer: &'a Namer,
    stand_ins: &'a StandIns,
    scratch: Scratch,
    out: Writer,
    is_essl: bool,
    is_hashed: bool,
    /// Those of `gl_DepthRange`, which keep their names.
    built_in_fields: List<Field>,
    /// Whether anything written so far is not in GLSL 1.10.
    needs_120: bool,
}

pub(super) fn write(
    Input { shader, additions, namer, .. }: Input<'_>,
    dialect: Dialect,
    scratch: &mut Scratch,
    out: &mut Translation,
    log: &mut Log,
) -> Outcome {
    refill(&mut scratch.named, shader.variables.len(), false);
    scratch.constants.clear();
    scratch.declared.clear();
    let mut printer = Printer {
        shader,
        namer,
        stand_ins: &additions.stand_ins,
        scratch: std::mem::take(scratch),
        out: Writer::reusing(&mut out.code),
        is_essl: dialect.es,
        is_hashed: namer.is_hashed,
        built_in_fields: shader.summary.depth_range_struct.map_or(List::EMPTY, |id| shader.types.structs[id].fields),
        needs_120: false,
    };
    printer.directives();
    printer.define_stand_ins();
    printer.statements(shader.summary.globals);
    printer.cut_unneeded();
    *scratch = printer.scratch;
    if printer.is_hashed {
        let named_constants = scratch.constants.iter().filter(|(id, _)| scratch.named[id.index()]);
        scratch.declared.extend(named_constants.filter_map(|&(id, _)| shader.variables[id].name));
        namer.list_hashed_names(&shader.names, &mut scratch.declared, out);
    }
    printer.out.finish(&mut out.code, shader.summary.end, log)
}

impl Printer<'_> {
    fn directives(&mut self) {
        if !self.is_essl {
            self.out.text(VERSION_120);
        }
        for &extension in Extension::ALL {
            if let Some(behaviour) = self.behaviour(extension) {
                for text in ["#extension ", extension.name(), " : ", behaviour.keyword(), "\n"] {
                    self.out.text(text);
                }
            }
        }
        if self.shader.summary.invariant_all && self.shader.language.stage == Stage::Vertex {
            self.out.text("#pragma STDGL invariant(all)\n");
            self.needs_120 = true;
        }
    }

    /// What the code's directive for `extension` says, if it has one.
    fn behaviour(&self, extension: Extension) -> Option<Behaviour> {
        let in_source = self.shader.extension(extension);
        if !self.is_essl {
            return (in_source.used && extension == Extension::TextureRectangle).then_some(Behaviour::Enable);
        }
        match in_source.last_behaviour {
            None | Some(Behaviour::Disable) if in_source.used => Some(Behaviour::Enable),
            behaviour => behaviour,
        }
    }

    fn cut_unneeded(&mut self) {
        let Scratch { named, constants, .. } = &self.scratch;
        let has_point_coord =
            self.shader.built_in_variable(BuiltInVariable::PointCoord).is_some_and(|id| named[id.index()]);
        let version = (!self.is_essl && !self.needs_120 && !has_point_coord).then_some(0..VERSION_120.len());
        let unnamed = constants.iter().filter(|(id, _)| !named[id.index()]).map(|(_, range)| range.clone());
        self.out.cut(version.into_iter().chain(unnamed));
    }

    #[inline]
    fn name(&mut self, name: Symbol) {
        self.out.symbol(&self.shader.names, self.namer.written(name));
    }

    /// A name where it is declared.
    fn new_name(&mut self, name: Symbol) {
        if self.is_hashed {
            self.scratch.declared.push(name);
        }
        self.name(name);
    }
}
