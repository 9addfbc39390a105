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
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use checks::{CHECKS, Check, Tools};
use lexopt::{Arg, ValueExt};
use report::Reporter;
use tools::glslang::{EXTENSIONS, Glslang};
use tools::mesa::Mesa;

fn usage() -> String {
    let checks: String = CHECKS.iter().map(|check| format!("  {:12} {}\n", check.name, check.about)).collect();
    format!(
        "\
Usage: difftest [CHECK[=COUNT]]... [OPTIONS]

Checks:
{checks}
With no check, all run for about a minute. COUNT is 1 unless given.

Options:
  --seed N     start at this seed [default: 0]
  --originals  draw the programs as they are, which tests Mesa and the model and not the library
  --show       print the cases and do not run them
  --write DIR  write their shaders there, as CHECK-SEED.vert and CHECK-SEED.frag, and do not run them
"
    )
}

#[derive(Default)]
struct Request {
    checks: Vec<(Check, u64)>,
    seed: u64,
    draws_originals: bool,
    compiles_only: bool,
    shows: bool,
    folder: Option<PathBuf>,
    is_worker: bool,
    wants_help: bool,
}

fn parse_arguments() -> Result<Request, lexopt::Error> {
    let (mut parser, mut request) = (lexopt::Parser::from_env(), Request::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("seed") => request.seed = parser.value()?.parse::<u32>()?.into(),
            Arg::Long("show") => request.shows = true,
            Arg::Long("originals") => request.draws_originals = true,
            Arg::Long("write") => request.folder = Some(parser.value()?.into()),
            Arg::Long("worker") => request.is_worker = true,
            Arg::Long("compile-only") => request.compiles_only = true,
            Arg::Long("patient") => report::be_patient(),
            Arg::Long("help") | Arg::Short('h') => request.wants_help = true,
            Arg::Value(value) => {
                let value = value.string()?;
                let (name, count) = value.split_once('=').unwrap_or((&value, "1"));
                let check = CHECKS.into_iter().find(|check| check.name == name);
                let count = count.parse::<u32>().ok().filter(|&count| count > 0);
                let count = count.ok_or(format!("the count in '{value}' is not a positive number"))?;
                request.checks.push((check.ok_or(format!("no check is called '{name}'"))?, count.into()));
            }
            _ => return Err(argument.unexpected()),
        }
    }
    if request.checks.is_empty() {
        request.checks = CHECKS.map(|check| (check, check.usual_count)).into();
        request.checks.retain(|&(_, count)| count > 0);
    }
    Ok(request)
}

fn write_shaders(check: Check, seeds: Range<u64>, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    for seed in seeds {
        for (shader, source) in check.shaders(seed) {
            fs::write(folder.join(format!("{}-{seed}.{}", check.name, EXTENSIONS[shader])), source)?;
        }
    }
    Ok(())
}

/// Whether every case passed.
fn run(request: Request) -> Result<bool, Box<dyn Error>> {
    if request.wants_help {
        print!("{}", usage());
        return Ok(true);
    }
    let mut checks = request.checks.iter().map(|&(check, count)| {
        (
            Check { draws_originals: request.draws_originals, compiles_only: request.compiles_only, ..check },
            request.seed..request.seed + count,
        )
    });
    if let Some(folder) = &request.folder {
        let written = checks.try_for_each(|(check, seeds)| write_shaders(check, seeds, folder));
        return written.map(|()| true).map_err(|error| format!("cannot write to {}: {error}", folder.display()).into());
    }
    if request.shows {
        checks.for_each(|(check, seeds)| seeds.for_each(|seed| print!("{}", check.listing(seed))));
        return Ok(true);
    }
    // The supervisor starts them too, to say at once what is missing.
    let tools = Tools { mesa: Mesa::start()?, glslang: Glslang::start()?, server: Default::default() };
    if request.is_worker {
        checks.for_each(|(check, seeds)| check.run(&tools, seeds, &mut Reporter::default()));
        return Ok(true);
    }
    let mut has_passed = true;
    for (check, seeds) in checks {
        let start = Instant::now();
        let report = supervisor::run(check, seeds.clone())?;
        println!("{}: seeds {} to {} in {:.1?}", check.name, seeds.start, seeds.end - 1, start.elapsed());
        for (mark, tally) in [("", &report.passes), ("FAILED: ", &report.failures)] {
            for (outcome, seeds) in tally {
                let first = if mark.is_empty() && !outcome.starts_with("not judged") { 1 } else { 8 };
                println!("{:8}  {mark}{outcome} (first at {:?})", seeds.len(), &seeds[..seeds.len().min(first)]);
            }
        }
        has_passed &= report.failures.is_empty();
    }
    Ok(has_passed)
}

fn main() -> ExitCode {
    let request = parse_arguments().map_err(|error| format!("{error}\n\n{}", usage()).into());
    match request.and_then(run) {
        Ok(has_passed) => ExitCode::from(u8::from(!has_passed)),
        Err(error) => {
            eprintln!("difftest: {error}");
            ExitCode::from(2)
        }
    }
}
