//! The `shaderlang` command: a thin caller of the library's public API.

#![forbid(unsafe_code)]

mod args;
mod error;
mod input;
mod json;
mod render;
mod report;
mod settings;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use shaderlang::{Compiler, Diagnostic, Options, Severity};

use crate::args::Request;
use crate::error::Error;
use crate::input::Input;
use crate::report::Report;
use crate::settings::Settings;

/// The exit status. The worst of a call's shaders decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Accepted = 0,
    Rejected = 1,
    FailedCall = 2,
}

fn main() -> ExitCode {
    ExitCode::from(run().unwrap_or_else(complain) as u8)
}

fn run() -> Result<Status, Error> {
    let settings = match args::parse()? {
        Request::Print(text) => return print(text).map(|()| Status::Accepted),
        Request::Compile(settings) => settings,
    };
    settings.color.write_global();
    let mut worst = Status::Accepted;
    for input in input::list(&settings)? {
        let status = match input.read() {
            Ok(source) => process(&input, &source, &settings)?,
            Err(error) => complain(error),
        };
        worst = worst.max(status);
    }
    Ok(worst)
}

fn process(input: &Input<'_>, source: &[u8], settings: &Settings) -> Result<Status, Error> {
    if let Some(encoding) = input::wide_encoding(source) {
        return deliver(&Report::wrong_encoding(&input.name, encoding), settings);
    }
    let compiler = compile(input, source, settings);
    if let Some(fault) = compiler.diagnostics().iter().find_map(fault_of_define) {
        return Err(Error::Define(fault.to_owned()));
    }
    deliver(&Report::new(&input.name, source, &compiler), settings)
}

/// The library puts a bad definition at the start of the shader, but the fault is the call's.
fn fault_of_define(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic.message.strip_prefix("in the caller's definition of ").filter(|_| diagnostic.severity == Severity::Error)
}

/// The compiler that is returned holds the results, good or bad.
fn compile(input: &Input<'_>, source: &[u8], settings: &Settings) -> Compiler {
    let mut compiler = Compiler::new(input.stage, settings.spec, settings.output, settings.resources.clone());
    for (name, body) in &settings.defines {
        compiler.define(name, body);
    }
    if settings.hash_names {
        compiler.set_name_hasher(fnv1a);
    }
    let path = settings.source_path.as_ref().unwrap_or(&input.name);
    let path = settings.options.contains(Options::SOURCE_PATH).then_some(path.as_bytes());
    let _ = compiler.compile_strings(path.into_iter().chain([source]), settings.options);
    compiler
}

/// 64-bit FNV-1a: the same in every run, so that shaders translated apart still link.
fn fnv1a(name: &str) -> u64 {
    name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

fn deliver(report: &Report<'_>, settings: &Settings) -> Result<Status, Error> {
    let code = report.translation.map(|translation| translation.code());
    if settings.json {
        print(&json::report(report))?;
    } else {
        report.messages.iter().for_each(|message| eprint(&render::message(message, report)));
        let code = code.filter(|_| settings.out_file.is_none()).unwrap_or_default();
        if settings.files.len() > 1 && !(report.dumps.is_empty() && code.is_empty()) {
            // The closing arrows keep a name that ends in a backslash from continuing the comment.
            print(&format!("// ==> {} <==\n", render::printable(report.file)))?;
        }
        print(report.dumps)?;
        print(code)?;
    }
    let Some(code) = code else { return Ok(Status::Rejected) };
    if let Some(path) = &settings.out_file {
        write_whole(path, code).map_err(|error| Error::Write(path.display().to_string(), error))?;
    }
    Ok(Status::Accepted)
}

/// Removes a file that could be written only in part, but never a device or a link.
fn write_whole(path: &Path, code: &str) -> io::Result<()> {
    let written = File::create(path)?.write_all(code.as_bytes());
    if written.is_err() && fs::symlink_metadata(path)?.is_file() {
        fs::remove_file(path)?;
    }
    written
}

/// A reader that has gone away is no failure: the exit status still gives the verdict.
fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Write("<stdout>".to_owned(), error)),
        _ => Ok(()),
    }
}

fn eprint(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

fn complain(error: Error) -> Status {
    eprint(&render::failed_call(&error));
    Status::FailedCall
}
