//! Tests the header and the shared library as C and C++ programs meet them. The programs are in `ffi-tests/`.
//!
//! `CC` and `CXX` choose the compilers. `VALGRIND=1` runs the programs under valgrind. `LIBRARY_FOLDER` is the
//! absolute path of a folder with a built library, to be tested in place of the current profile's.

#![cfg(unix)]

mod generate;
mod header;
mod hosts;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// A compiler for `standard`, such as `c11` or `c++98`, that finds the header and allows no warning.
fn compiler(standard: &str) -> Command {
    let (variable, default, language) = if standard.contains("++") { ("CXX", "c++", "c++") } else { ("CC", "cc", "c") };
    let program = env::var(variable).unwrap_or(default.to_owned());
    let mut words = program.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["-x", language, &format!("-std={standard}")]);
    command.args(["-Wall", "-Wextra", "-Werror", "-pedantic-errors", "-I"]).arg(repository("include"));
    command
}

/// What a command that must succeed wrote to its standard output and error.
#[track_caller]
fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    (stdout, stderr)
}
