//! The checks, and what they have in common.

mod drawing;
mod folding;
mod hlsl;
mod known;
mod mutants;
mod poison;
mod reflection;
mod shrink;
mod vulkan;

use std::ops::Range;

use shaderlang::Output;

use crate::generate::{Purpose, generate};
use crate::model::{self, Expected};
use crate::program::{Dialect, Program};
use crate::report::{Failure, Reporter, wind_watchdog};
use crate::settings::Edition;
use crate::tools::glslang::Glslang;
use crate::tools::mesa::{Api, Mesa};
use crate::tools::server::Server;

pub struct Tools {
    pub mesa: Mesa,
    pub glslang: Glslang,
    pub server: Server,
}

/// A program that does not fail gives a few words on how it was judged.
type Outcome = Result<&'static str, Failure>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Glsl,
    Hlsl(Output),
    Vulkan,
    Folding,
    Mutants,
}

#[derive(Clone, Copy)]
pub struct Check {
    pub name: &'static str,
    pub method: Method,
    pub edition: Edition,
    /// Its cases in a run that names no check.
    pub usual_count: u64,
    pub about: &'static str,
    /// Whether to hold Mesa to the model and leave the library out, which finds faults in those two.
    pub draws_originals: bool,
    /// Whether to leave the translations unlinked and undrawn, since they crash Mesa.
    pub compiles_only: bool,
}

const fn check(name: &'static str, method: Method, edition: Edition, usual_count: u64, about: &'static str) -> Check {
    Check { name, method, edition, usual_count, about, draws_originals: false, compiles_only: false }
}

#[rustfmt::skip]
pub const CHECKS: [Check; 11] = [
    check("glsl", Method::Glsl, Edition::Revision110, 700, "draw the ESSL and GLSL of 1.00 programs on Mesa"),
    check("today", Method::Glsl, Edition::Today, 500, "the same under today's options, with GLSL up to 450"),
    check("glsl300", Method::Glsl, Edition::Es300, 1500, "the same for 3.00 programs"),
    check("hlsl9", Method::Hlsl(Output::Hlsl9), Edition::Revision110, 100, "draw HLSL for shader model 3"),
    check("hlsl11", Method::Hlsl(Output::Hlsl11), Edition::Revision110, 100, "the same for shader model 4"),
    check("vulkan", Method::Vulkan, Edition::Today, 0, "draw SPIR-V and WGSL through wgpu; only if named"),
    check("vulkan300", Method::Vulkan, Edition::Es300, 0, "the same for 3.00"),
    check("folding", Method::Folding, Edition::Revision110, 200, "compare folded constants with what Mesa computes"),
    check("folding300", Method::Folding, Edition::Es300, 400, "the same for 3.00"),
    check("mutants", Method::Mutants, Edition::Revision110, 3000, "compare verdicts on changed shaders with glslang's"),
    check("mutants300", Method::Mutants, Edition::Es300, 3000, "the same for 3.00"),
];

impl Check {
    /// Judges the case of each seed, and prints the first failure of each kind.
    pub fn run(self, tools: &Tools, seeds: Range<u64>, report: &mut Reporter) {
        if self.method == Method::Mutants {
            return mutants::run(tools, self, seeds, report);
        }
        for seed in seeds {
            report.begin(seed);
            let program = self.program(seed);
            match self.judge(tools, &program) {
                Ok(note) => report.pass(note),
                Err(failure) => self.investigate(tools, seed, program, failure, report),
            }
        }
    }

    /// A seed's case, as a failure prints it.
    pub fn listing(self, seed: u64) -> String {
        if self.method == Method::Mutants {
            mutants::shader(self.edition, seed).1
        } else {
            listing(&self.program(seed))
        }
    }

    /// The shaders of a seed's case, each with its place in [`STAGES`](crate::program::STAGES).
    pub fn shaders(self, seed: u64) -> Vec<(usize, String)> {
        match self.method {
            Method::Mutants => vec![mutants::shader(self.edition, seed)],
            _ => self.program(seed).sources(Dialect::Library).into_iter().enumerate().collect(),
        }
    }

    fn program(self, seed: u64) -> Program {
        let purpose = match self.method {
            Method::Glsl => Purpose::Glsl,
            Method::Vulkan => return vulkan::program(seed, self.edition),
            Method::Hlsl(_) => Purpose::Hlsl,
            Method::Folding => Purpose::Folding,
            Method::Mutants => Purpose::Mutation,
        };
        generate(seed, purpose, self.edition)
    }

    fn judge(self, tools: &Tools, program: &Program) -> Outcome {
        wind_watchdog();
        // Only the shrinker makes such a program.
        let Ok(expected) = model::run(program) else { return Ok("left open") };
        match self.method {
            _ if self.compiles_only => drawing::compile_only(tools, program),
            _ if self.draws_originals && !is_drawable(program, &expected) => Ok("the original needs translating"),
            _ if self.draws_originals => {
                drawing::original(tools, program, &expected).map(|()| "the original agrees with the model")
            }
            Method::Hlsl(output) => hlsl::judge(tools, program, output, &expected),
            Method::Vulkan => vulkan::judge(tools, program, &expected),
            Method::Folding => folding::judge(tools, program, &expected),
            Method::Glsl | Method::Mutants => drawing::judge(tools, program, &expected),
        }
    }

    fn investigate(self, tools: &Tools, seed: u64, program: Program, failure: Failure, report: &mut Reporter) {
        let is_excused = |program: &Program| {
            !self.draws_originals
                && !self.compiles_only
                && !matches!(self.method, Method::Folding | Method::Vulkan)
                && is_mesas_fault(tools, program, &failure.kind)
        };
        // A refusal names its cause. Two wrong colours may have two causes, until the program is small.
        let is_refusal = failure.kind.starts_with("Mesa rejects");
        if is_refusal && is_excused(&program) {
            return report.pass("not judged: Mesa refuses the original and a translation alike");
        }
        if report.has_seen(&failure.kind) && (is_refusal || !is_excused(&program)) {
            return report.fail(&failure.kind);
        }
        let fails_alike = |program: &Program| self.judge(tools, program).is_err_and(|other| other.kind == failure.kind);
        let small = shrink::shrink(program, &fails_alike);
        if is_excused(&small) {
            return report.pass("not judged: once shrunk, the original fails alike on Mesa");
        }
        let Failure { kind, details } = self.judge(tools, &small).err().unwrap_or(failure);
        println!("FAILED {} --seed {seed}: {kind}\n{}--- details\n{details}", self.name, listing(&small));
        report.fail(&kind);
    }
}

/// Whether the source has its meaning on Mesa without being translated.
fn is_drawable(program: &Program, expected: &Expected) -> bool {
    !program.has_late_initialisers() && !expected.needs.rewriting
}

/// Whether Mesa makes the same mistake on the source, which the library has not touched.
fn is_mesas_fault(tools: &Tools, program: &Program, kind: &str) -> bool {
    let symptom = |kind: &str| kind.split_once(": ").map(|(_, symptom)| symptom.to_owned());
    let program = &program.with_zeroing();
    model::run(program).is_ok_and(|expected| {
        (is_drawable(program, &expected) || kind.starts_with("Mesa rejects"))
            && drawing::original(tools, program, &expected).is_err_and(|own| symptom(&own.kind) == symptom(kind))
    })
}

fn listing(program: &Program) -> String {
    let [vertex, fragment] = program.sources(Dialect::Library);
    let mut text =
        format!("{}\n--- vertex shader\n{vertex}--- fragment shader\n{fragment}--- inputs\n", program.settings);
    let scene = drawing::scene(program, Api::Es, Default::default());
    for leaf in scene
        .attributes
        .iter()
        .skip(1)
        .chain(&scene.uniforms)
        .chain(scene.buffers.iter().flat_map(|buffer| &buffer.leaves))
    {
        text += &format!("{} = {:?}\n", leaf.name, leaf.values);
    }
    text
}
