//! The `shaderlang` command: a thin caller of the library's public API.

#![forbid(unsafe_code)]

mod args;
mod call;
mod error;
mod flags;
mod gpu;
mod input;
mod json;
mod module;
mod render;
mod report;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use shaderlang::{Compiler, Diagnostic, LinkError, Options, Resources, Severity, Translation};

use crate::args::Request;
use crate::call::Call;
use crate::error::Error;
use crate::input::Input;
use crate::report::Report;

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
    let call = match args::parse()? {
        Request::Print(text) => return print(&text).map(|()| Status::Accepted),
        Request::Compile(call) => call,
    };
    call.color.write_global();
    let inputs = input::list(&call)?;
    if call.link {
        return link(input::pair(&inputs)?, &call);
    }
    let mut worst = Status::Accepted;
    for input in &inputs {
        let status = match input.read() {
            Ok(source) => deliver(&report(input, &source, &call, &mut None)?, &call)?,
            Err(error) => complain(error),
        };
        worst = worst.max(status);
    }
    Ok(worst)
}

fn link([vertex, fragment]: [&Input<'_>; 2], call: &Call) -> Result<Status, Error> {
    let (sources, [first, second]) = ([vertex.read()?, fragment.read()?], &mut [None, None]);
    let pair = [report(vertex, &sources[0], call, first)?, report(fragment, &sources[1], call, second)?];
    deliver(&pair[0], call)?;
    deliver(&pair[1], call)?;
    let linked = pair[0].accepted_by().zip(pair[1].accepted_by()).map(|(vertex, fragment)| {
        if module::joins(call) {
            return vertex.link_module(fragment).map(Some);
        }
        let [first, second] = [vertex, fragment].map(|compiler| compiler.translation().interface());
        shaderlang::link(first, second, vertex.resources()).map(|()| None)
    });
    let module = linked.as_ref().and_then(|linked| linked.as_ref().ok()?.as_ref());
    let faults = linked.as_ref().map(|linked| linked.as_ref().err().map_or(&[][..], LinkError::faults));
    if call.json {
        print(&json::link(&pair, faults, module))?;
    } else {
        faults.unwrap_or_default().iter().for_each(|fault| eprint(&render::link_fault(fault, &pair)));
    }
    module.map(|module| deliver_code(module, call)).transpose()?;
    Ok(if matches!(linked, Some(Ok(_))) { Status::Accepted } else { Status::Rejected })
}

/// Compiles a shader. The report borrows from the compiler, which is left in `kept`.
fn report<'a>(
    input: &'a Input<'_>,
    source: &'a [u8],
    call: &Call,
    kept: &'a mut Option<Compiler>,
) -> Result<Report<'a>, Error> {
    if let Some(encoding) = input::wide_encoding(source) {
        return Ok(Report::wrong_encoding(&input.name, encoding));
    }
    let resources = call.resources(source);
    let compiler = kept.insert(compile(input, source, resources.clone(), call));
    match compiler.diagnostics().iter().find_map(fault_of_define) {
        Some(fault) => Err(Error::Define(fault.to_owned())),
        None => Ok(Report::new(&input.name, source, compiler, &resources)),
    }
}

/// The library puts a bad definition at the start of the shader, but the fault is the call's.
fn fault_of_define(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic.message.strip_prefix("in the caller's definition of ").filter(|_| diagnostic.severity == Severity::Error)
}

/// The compiler that is returned holds the results, good or bad.
fn compile(input: &Input<'_>, source: &[u8], resources: Resources, call: &Call) -> Compiler {
    let mut compiler = Compiler::new(input.stage, call.spec, call.output, resources);
    compiler.set_settings(call.settings.clone());
    for (name, body) in &call.defines {
        compiler.define(name, body);
    }
    if call.hash_names {
        compiler.set_name_hasher(fnv1a);
    }
    let path = call.source_path.as_ref().unwrap_or(&input.name);
    let path = call.options.contains(Options::SOURCE_PATH).then_some(path.as_bytes());
    let _ = compiler.compile_strings(path.into_iter().chain([source]), call.options);
    compiler
}

/// 64-bit FNV-1a: the same in every run, so that shaders translated apart still link.
fn fnv1a(name: &str) -> u64 {
    name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

fn deliver(report: &Report<'_>, call: &Call) -> Result<Status, Error> {
    let code = report.translation.filter(|_| !module::joins(call));
    if call.json {
        print(&json::report(report, code))?;
    } else {
        report.messages.iter().for_each(|message| eprint(&render::message(message, report)));
        let prints_code = call.out_file.is_none() && code.is_some_and(|it| !it.code().is_empty());
        if call.files.len() > 1 && (prints_code || !report.dumps.is_empty()) {
            // The closing arrows keep a name that ends in a backslash from continuing the comment.
            print(&format!("// ==> {} <==\n", render::printable(report.file)))?;
        }
        print(report.dumps)?;
    }
    code.map(|code| deliver_code(code, call)).transpose()?;
    Ok(if report.translation.is_some() { Status::Accepted } else { Status::Rejected })
}

fn deliver_code(translation: &Translation, call: &Call) -> Result<(), Error> {
    let code = module::bytes(translation);
    match &call.out_file {
        Some(path) => write_whole(path, &code).map_err(|error| Error::Write(path.display().to_string(), error)),
        None if call.json => Ok(()),
        None => print(&code),
    }
}

/// Removes a file that could be written only in part, but never a device or a link.
fn write_whole(path: &Path, code: &[u8]) -> io::Result<()> {
    let written = File::create(path)?.write_all(code);
    if written.is_err() && fs::symlink_metadata(path)?.is_file() {
        fs::remove_file(path)?;
    }
    written
}

/// A reader that has gone away is no failure: the exit status still gives the verdict.
fn print(text: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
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
