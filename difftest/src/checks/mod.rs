//! The checks, and what they have in common.

mod drawing;
mod folding;
mod hlsl;
mod known;
mod mutants;
mod shrink;

use std::ops::Range;

use shaderlang::Output;

use crate::generate::{Purpose, generate};
use crate::model::{self, Expected};
use crate::program::{Dialect, Program};
use crate::report::{Failure, Reporter};
use crate::tools::glslang::Glslang;
use crate::tools::mesa::{Api, Mesa};

pub struct Tools {
    pub mesa: Mesa,
    pub glslang: Glslang,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// Mesa against the model, with the library left out. It finds faults in those two.
    Originals,
    Glsl,
    Hlsl9,
    Hlsl11,
    Folding,
    Mutants,
}

/// A program that does not fail gives a few words on how it was judged.
type Outcome = Result<&'static str, Failure>;

impl Check {
    pub const ALL: [Check; 6] =
        [Check::Originals, Check::Glsl, Check::Hlsl9, Check::Hlsl11, Check::Folding, Check::Mutants];

    pub fn name(self) -> &'static str {
        ["originals", "glsl", "hlsl9", "hlsl11", "folding", "mutants"][self as usize]
    }

    /// Judges the case of each seed, and prints the first failure of each kind.
    pub fn run(self, tools: &Tools, seeds: Range<u64>, report: &mut Reporter) {
        if self == Check::Mutants {
            return mutants::run(tools, seeds, report);
        }
        for seed in seeds {
            report.begin(seed);
            let program = generate(seed, self.purpose());
            match self.judge(tools, &program) {
                Ok(note) => report.pass(note),
                Err(failure) if report.has_seen(&failure.kind) => report.fail(&failure.kind),
                Err(failure) => self.investigate(tools, seed, program, failure, report),
            }
        }
    }

    /// The source of a seed's case.
    pub fn source(self, seed: u64) -> String {
        if self == Check::Mutants { mutants::source(seed) } else { listing(&generate(seed, self.purpose())) }
    }

    fn purpose(self) -> Purpose {
        match self {
            Check::Originals | Check::Glsl => Purpose::Glsl,
            Check::Hlsl9 | Check::Hlsl11 => Purpose::Hlsl,
            Check::Folding => Purpose::Folding,
            Check::Mutants => Purpose::Mutation,
        }
    }

    fn judge(self, tools: &Tools, program: &Program) -> Outcome {
        // Only the shrinker makes such a program.
        let Ok(expected) = model::run(program) else { return Ok("left open") };
        match self {
            Check::Originals => match drawing::original(tools, program, &expected) {
                _ if !is_drawable(program, &expected) => Ok("the original needs translating"),
                outcome => outcome.map(|()| "the original agrees with the model"),
            },
            Check::Hlsl9 => hlsl::judge(tools, program, Output::Hlsl9, &expected),
            Check::Hlsl11 => hlsl::judge(tools, program, Output::Hlsl11, &expected),
            Check::Folding => folding::judge(tools, program, &expected),
            _ => drawing::judge(tools, program, &expected),
        }
    }

    fn investigate(self, tools: &Tools, seed: u64, program: Program, failure: Failure, report: &mut Reporter) {
        let is_excused = |program: &Program| {
            matches!(self, Check::Glsl | Check::Hlsl9 | Check::Hlsl11) && is_mesas_fault(tools, program, &failure.kind)
        };
        // A refusal names its cause. Two wrong colours may have two causes, until the program is small.
        if failure.kind.starts_with("Mesa rejects") && is_excused(&program) {
            return report.pass("not judged: Mesa refuses the original and a translation alike");
        }
        let fails_alike = |program: &Program| self.judge(tools, program).is_err_and(|other| other.kind == failure.kind);
        let small = shrink::shrink(program, &fails_alike);
        if is_excused(&small) {
            return report.pass("not judged: once shrunk, the original fails alike on Mesa");
        }
        let Failure { kind, details } = self.judge(tools, &small).err().unwrap_or(failure);
        report.fail(&kind);
        println!("FAILED {} --seed {seed}: {kind}\n{}--- details\n{details}", self.name(), listing(&small));
    }
}

/// Whether the source has its meaning on Mesa without being translated.
fn is_drawable(program: &Program, expected: &Expected) -> bool {
    !program.has_late_initialisers() && !expected.needs.zeroing
}

/// Whether Mesa makes the same mistake on the source, which the library has not touched.
fn is_mesas_fault(tools: &Tools, program: &Program, kind: &str) -> bool {
    let symptom = |kind: &str| kind.split_once(": ").map(|(_, symptom)| symptom.to_owned());
    model::run(program).is_ok_and(|expected| {
        (is_drawable(program, &expected) || kind.starts_with("Mesa rejects"))
            && drawing::original(tools, program, &expected).is_err_and(|own| symptom(&own.kind) == symptom(kind))
    })
}

fn listing(program: &Program) -> String {
    let [vertex, fragment] = program.sources(Dialect::Library);
    let mut text =
        format!("{:?}\n--- vertex shader\n{vertex}--- fragment shader\n{fragment}--- inputs\n", program.settings);
    let scene = drawing::scene(program, Api::Es, Default::default());
    for leaf in scene.attributes.iter().skip(1).chain(&scene.uniforms) {
        text += &format!("{} = {:?}\n", leaf.name, leaf.values);
    }
    text
}
