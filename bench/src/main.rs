//! Times shaderlang beside today's ANGLE on folders of shaders. `bench/run` builds and runs it.

mod chart;
mod cxx_host;
mod engine;
mod error;
mod heap;
mod measure;
mod modules;
mod rust_host;
mod shader;
mod table;
mod times;
mod workload;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::{Arg, ValueExt};

use crate::error::Fallible;
use crate::shader::Shader;

const HELP: &str = "\
Usage: bench/run [--no-peer] [--rounds N] [--modules] [--chart FILE] [FOLDER]...

Times shaderlang and ANGLE, used as Firefox uses them, on the .vert and .frag
files under each FOLDER [default: examples/webgl2 and examples/shaders].

  --no-peer     Leave out ANGLE, which needs libclang and about 12 CPU minutes
                to build. It must come first.
  --rounds N    Keep each shader's best time of N rounds [default: 7]
  --modules     Also time SPIR-V, WGSL, MSL and modern HLSL, and
                glslangValidator if it is installed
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
    let (mut folders, mut rounds, mut times_modules, mut chart_file) = (Vec::new(), 7, false, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Arg::Long("modules") => times_modules = true,
            Arg::Long("chart") => chart_file = Some(PathBuf::from(parser.value()?)),
            Arg::Short('h') | Arg::Long("help") => return Ok(io::stdout().write_all(HELP.as_bytes())?),
            Arg::Value(value) => folders.push(PathBuf::from(value)),
            _ => return Err(format!("{}\n\n{HELP}", argument.unexpected()).into()),
        }
    }
    if folders.is_empty() {
        let examples = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples"));
        folders = vec![examples.join("webgl2"), examples.join("shaders")];
    }
    if cfg!(feature = "peer") && !option_env!("CXXFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")) {
        return Err("ANGLE was built with its assertions, which slow it down; build with bench/run".into());
    }

    let (interfaces, mut workloads) = ([&cxx_host::INTERFACE, &rust_host::INTERFACE], Vec::new());
    for folder in folders {
        let results = measure::everything(&interfaces, workload::load(&folder, &interfaces)?, rounds);
        writeln!(io::stdout(), "## {}\n", folder.display())?;
        table::write(&mut io::stdout(), &results)?;
        if times_modules {
            write_modules(&mut io::stdout(), &results.shaders, rounds)?;
        }
        workloads.push(results);
    }
    if let Some(path) = chart_file {
        fs::write(&path, chart::draw(&workloads)).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

fn write_modules(out: &mut dyn Write, shaders: &[Shader], rounds: usize) -> Fallible {
    let mut rows = modules::ours(shaders, rounds);
    let Some((glslang, start_up)) = modules::glslang(shaders, rounds)? else {
        return Ok(table::write_modules(out, &rows)?);
    };
    rows.push(glslang);
    table::write_modules(out, &rows)?;
    Ok(writeln!(out, "- glslangValidator is a process, and takes {:.0} µs for an empty shader\n", start_up * 1e6)?)
}
