//! The `shaderlang` command: a thin caller of the library's public API.

#![forbid(unsafe_code)]

mod args;
mod call;
mod depfile;
mod error;
mod flags;
mod folder;
mod includes;
mod input;
mod module;
mod output;
mod session;

use std::process::ExitCode;

use shaderlang::report::Program;

use crate::args::Request;
use crate::error::Error;
use crate::input::Input;
use crate::session::Session;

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
        Request::Print(text) => return output::print(&text).map(|()| Status::Accepted),
        Request::Compile(call) => call,
    };
    call.color.write_global();
    let inputs = input::list(&call)?;
    let mut session = Session::new(&call)?;
    let status = if call.link { link(input::pair(&inputs)?, &mut session)? } else { each(&inputs, &mut session)? };
    if let Some(path) = call.depfile.as_ref().filter(|_| status != Status::FailedCall) {
        depfile::write(path, call.out_file.as_deref(), &session.files_read)?;
    }
    Ok(status)
}

fn each(inputs: &[Input], session: &mut Session<'_>) -> Result<Status, Error> {
    let mut worst = Status::Accepted;
    for input in inputs {
        let status = match input.read() {
            Ok(shader) => {
                let mut compiler = session.compiler(input.stage, &shader);
                let report = session.report(&mut compiler, input, shader)?;
                output::report(&report, session.call, inputs.len() > 1)?;
                verdict(report.is_accepted())
            }
            Err(error) => complain(error),
        };
        worst = worst.max(status);
    }
    Ok(worst)
}

fn link([vertex, fragment]: [&Input; 2], session: &mut Session<'_>) -> Result<Status, Error> {
    let (first, second) = (vertex.read()?, fragment.read()?);
    let [one, other] = &mut [session.compiler(vertex.stage, &first), session.compiler(fragment.stage, &second)];
    let program = Program::link(session.report(one, vertex, first)?, session.report(other, fragment, second)?);
    output::program(&program, session.call)?;
    Ok(verdict(program.is_linked()))
}

fn verdict(is_accepted: bool) -> Status {
    if is_accepted { Status::Accepted } else { Status::Rejected }
}

fn complain(error: Error) -> Status {
    output::failed_call(&error);
    Status::FailedCall
}
