//! ESSL and GLSL output.
//!
//! The writer prints the IR in one pass. What only the rest of the code can decide comes after: a `const`
//! that nothing names is cut, and the header is put in front.

mod calls;
mod constant;
mod declaration;
mod expression;
mod header;
mod interface;
mod statement;

use std::ops::Range;

use super::Input;
use super::operators::Link;
use super::unsupported::Lack;
use super::writer::Writer;
use crate::api::{Stage, Translation};
use crate::back::names::{Hashing, Namer};
use crate::base::arena::{List, refill};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::{BuiltInVariable, Field, Shader, VariableId};
use crate::plan::{Dialect, InvariantAll};
use crate::transform::{StandInSet, StandIns};
use header::Needs;

#[derive(Default)]
pub(super) struct Scratch {
    /// The operators of the chains that are being written, innermost last.
    chains: Vec<Link>,
    /// By variable, whether the code names it.
    named: Vec<bool>,
    /// Where each `const` is declared in the code.
    constants: Vec<(VariableId, Range<usize>)>,
    /// The names that the code declares, if the hashed ones are listed.
    declared: Vec<Symbol>,
    header: Writer,
}

struct Printer<'a> {
    shader: &'a Shader,
    namer: &'a mut Namer,
    hashing: Option<Hashing<'a>>,
    stand_ins: &'a StandIns,
    scratch: Scratch,
    out: Writer,
    dialect: Dialect,
    /// What stands for the pragma, if it has any effect.
    invariant_all: Option<InvariantAll>,
    /// Those of `gl_DepthRange`, which keep their names.
    built_in_fields: List<Field>,
    needs: Needs,
    called_stand_ins: StandInSet,
    /// The first thing in the code that the dialect cannot say.
    lack: Option<(Pos, Lack)>,
}

pub(super) fn write(
    Input { shader, additions, namer, hasher, .. }: Input<'_>,
    dialect: Dialect,
    scratch: &mut Scratch,
    out: &mut Translation,
    log: &mut Log,
) -> Outcome {
    refill(&mut scratch.named, shader.variables.len(), false);
    scratch.constants.clear();
    scratch.declared.clear();
    let is_all_invariant = shader.summary.invariant_all && shader.language.stage == Stage::Vertex;
    let mut printer = Printer {
        shader,
        namer,
        hashing: Hashing::new(hasher, &shader.names),
        stand_ins: &additions.stand_ins,
        scratch: std::mem::take(scratch),
        out: Writer::reusing(&mut out.code, shader),
        dialect,
        invariant_all: (is_all_invariant && dialect.has_invariant).then_some(dialect.invariant_all),
        built_in_fields: shader.summary.depth_range_struct.map_or(List::EMPTY, |id| shader.types.structs[id].fields),
        needs: Needs::empty(),
        called_stand_ins: StandInSet::default(),
        lack: None,
    };
    printer.whole();
    let Printer { namer, lack, out: writer, .. } = printer;
    *scratch = printer.scratch;
    if let Some((pos, lack)) = lack {
        return Err(lack.report(dialect, pos, log));
    }
    namer.check_hashes(shader, log)?;
    if namer.lists_hashes {
        let named_constants = scratch.constants.iter().filter(|(id, _)| scratch.named[id.index()]);
        scratch.declared.extend(named_constants.filter_map(|&(id, _)| shader.variables[id].name));
        namer.list_hashed_names(&shader.names, &mut scratch.declared, out);
    }
    writer.finish(&mut out.code, shader.summary.end, log)
}

impl Printer<'_> {
    fn whole(&mut self) {
        self.statements(self.shader.summary.globals);
        let Scratch { named, constants, .. } = &self.scratch;
        self.out.cut(constants.iter().filter(|(id, _)| !named[id.index()]).map(|(_, range)| range.clone()));
        if let Some(id) = self.shader.built_in_variable(BuiltInVariable::InstanceId).filter(|id| named[id.index()]) {
            self.require(Lack::InstanceId, self.shader.variables[id].pos);
        }
        std::mem::swap(&mut self.out, &mut self.scratch.header);
        self.header();
        std::mem::swap(&mut self.out, &mut self.scratch.header);
        self.out.prepend(&mut self.scratch.header);
    }

    /// Fails the compile if the dialect is too old for `feature`.
    fn require(&mut self, feature: Lack, pos: Pos) {
        if self.dialect.is_desktop_below(feature.first_version()) {
            self.lack.get_or_insert((pos, feature));
        }
    }

    #[inline(always)]
    fn name(&mut self, name: Symbol) {
        if !self.namer.is_disguised {
            self.out.symbol(&self.shader.names, self.namer.written(name));
        } else {
            self.disguise(name);
        }
    }

    #[inline(never)]
    fn disguise(&mut self, name: Symbol) {
        match self.namer.disguises.padded(name) {
            Some((padded, len)) => self.out.prefix(padded, len),
            None => self.new_or_long_disguise(name),
        }
    }

    #[inline(never)]
    fn new_or_long_disguise(&mut self, name: Symbol) {
        self.out.long_name(self.namer.disguises.spell(name, &self.shader.names, self.hashing.as_ref()));
    }

    /// A variable or a field that is called `main` is a name like any other.
    fn function_name(&mut self, name: Symbol) {
        if name == Symbol::MAIN { self.out.text("main") } else { self.new_name(name) }
    }

    /// A name where it is declared.
    fn new_name(&mut self, name: Symbol) {
        if self.namer.lists_hashes {
            self.scratch.declared.push(name);
        }
        self.name(name);
    }
}
