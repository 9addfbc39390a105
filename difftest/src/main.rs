//! Checks shaderlang against Mesa and glslang, on generated programs. See `docs/differential-testing.md`.

mod checks;
mod generate;
mod model;
mod program;
mod report;
mod settings;
mod supervisor;
mod tools;

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use checks::{Check, Tools};
use lexopt::{Arg, ValueExt};
use report::Reporter;
use tools::glslang::Glslang;
use tools::mesa::Mesa;

const USAGE: &str = "\
Usage: difftest [CHECK[=COUNT]]... [--seed N] [--show]

Checks:
  glsl       draw programs and their ESSL and GLSL translations on Mesa
  hlsl9      draw their HLSL for shader model 3, through glslang and SPIRV-Cross
  hlsl11     the same for shader model 4
  folding    compare folded constants with what Mesa computes from uniforms
  mutants    compare verdicts on changed shaders with glslang's
  originals  compare Mesa with the model, leaving the library out

With no check, the first five run for about a minute in all. COUNT is 1 unless given.

Options:
  --seed N   start at this seed [default: 0]
  --show     print the cases and do not run them
";

const ONE_MINUTE: [(Check, u64); 5] =
    [(Check::Glsl, 1500), (Check::Hlsl9, 200), (Check::Hlsl11, 200), (Check::Folding, 500), (Check::Mutants, 5000)];

#[derive(Default)]
struct Request {
    checks: Vec<(Check, u64)>,
    seed: u64,
    shows: bool,
    is_worker: bool,
    wants_help: bool,
}

fn parse_arguments() -> Result<Request, lexopt::Error> {
    let (mut parser, mut request) = (lexopt::Parser::from_env(), Request::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("seed") => request.seed = parser.value()?.parse::<u32>()?.into(),
            Arg::Long("show") => request.shows = true,
            Arg::Long("worker") => request.is_worker = true,
            Arg::Long("help") | Arg::Short('h') => request.wants_help = true,
            Arg::Value(value) => {
                let value = value.string()?;
                let (name, count) = value.split_once('=').unwrap_or((&value, "1"));
                let check = Check::ALL.into_iter().find(|check| check.name() == name);
                let count = count.parse::<u32>().ok().filter(|&count| count > 0);
                let count = count.ok_or(format!("the count in '{value}' is not a positive number"))?;
                request.checks.push((check.ok_or(format!("no check is called '{name}'"))?, count.into()));
            }
            _ => return Err(argument.unexpected()),
        }
    }
    if request.checks.is_empty() {
        request.checks = ONE_MINUTE.into();
    }
    Ok(request)
}

/// Whether every case passed.
fn run(request: Request) -> Result<bool, Box<dyn Error>> {
    if request.wants_help {
        print!("{USAGE}");
        return Ok(true);
    }
    let checks = request.checks.iter().map(|&(check, count)| (check, request.seed..request.seed + count));
    if request.shows {
        checks.for_each(|(check, seeds)| seeds.for_each(|seed| print!("{}", check.source(seed))));
        return Ok(true);
    }
    // The supervisor starts them too, to say at once what is missing.
    let tools = Tools { mesa: Mesa::start()?, glslang: Glslang::start()? };
    if request.is_worker {
        checks.for_each(|(check, seeds)| check.run(&tools, seeds, &mut Reporter::default()));
        return Ok(true);
    }
    let mut has_passed = true;
    for (check, seeds) in checks {
        let start = Instant::now();
        let report = supervisor::run(check, seeds.clone())?;
        println!("{}: seeds {} to {} in {:.1?}", check.name(), seeds.start, seeds.end - 1, start.elapsed());
        for (mark, tally) in [("", &report.passes), ("FAILED: ", &report.failures)] {
            for (outcome, (count, seed)) in tally {
                println!("{count:8}  {mark}{outcome} (first at seed {seed})");
            }
        }
        has_passed &= report.failures.is_empty();
    }
    Ok(has_passed)
}

fn main() -> ExitCode {
    let request = parse_arguments().map_err(|error| format!("{error}\n\n{USAGE}").into());
    match request.and_then(run) {
        Ok(has_passed) => ExitCode::from(u8::from(!has_passed)),
        Err(error) => {
            eprintln!("difftest: {error}");
            ExitCode::from(2)
        }
    }
}
