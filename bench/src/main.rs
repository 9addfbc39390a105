//! Times shaderlang beside today's ANGLE on a folder of shaders. `bench/run` builds and runs it.

mod chart;
mod engine;
mod error;
mod heap;
mod measure;
#[cfg(feature = "peer")]
mod peer;
mod shader;
mod table;
mod workload;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::{Arg, ValueExt};

use crate::engine::{Engine, Shaderlang};
use crate::error::Fallible;

const HELP: &str = "\
Usage: bench/run [--no-peer] [--rounds N] [--chart FILE] [FOLDER]

Times shaderlang and ANGLE on the .vert and .frag files under FOLDER
[default: examples/shaders], as WebGL shaders for a desktop GPU.

  --no-peer     Leave out ANGLE, which needs a C++ compiler, libclang and
                about 12 CPU minutes to build. It must come first.
  --rounds N    Keep each shader's best time of N rounds [default: 7]
  --chart FILE  Also draw the times as SVG
";

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Fallible {
    let mut folder = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/shaders"));
    let (mut rounds, mut chart_file) = (7, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Arg::Long("chart") => chart_file = Some(PathBuf::from(parser.value()?)),
            Arg::Short('h') | Arg::Long("help") => return Ok(io::stdout().write_all(HELP.as_bytes())?),
            Arg::Value(value) => folder = value.into(),
            _ => return Err(format!("{}\n\n{HELP}", argument.unexpected()).into()),
        }
    }

    let engines: &[&dyn Engine] = &[
        &Shaderlang::new(),
        #[cfg(feature = "peer")]
        &peer::Angle::new()?,
    ];
    let shaders = workload::load(&folder, engines)?;
    let results = measure::everything(engines, &shaders, rounds);
    table::write(&mut io::stdout(), &results, &shaders)?;
    if let Some(path) = chart_file {
        fs::write(&path, chart::draw(&results, &shaders)).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}
