//! What the command prints and writes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use serde::Serialize;
use shaderlang::Translation;
use shaderlang::report::{Message, Program, Report, printable};

use crate::call::{Call, MessageFormat};
use crate::error::Error;
use crate::module;

pub fn report(report: &Report<'_>, call: &Call, is_one_of_many: bool) -> Result<(), Error> {
    if call.json {
        print_json(report)?;
    } else {
        messages(&report.messages, call);
        let prints_code = call.out_file.is_none() && report.translation().is_some_and(|it| !it.code().is_empty());
        if is_one_of_many && (prints_code || !report.dumps().is_empty()) {
            // The closing arrows keep a name that ends in a backslash from continuing the comment.
            print(&format!("// ==> {} <==\n", printable(report.files()[0].name())))?;
        }
        print(report.dumps())?;
    }
    report.translation().map_or(Ok(()), |translation| code(translation, call))
}

pub fn program(program: &Program<'_>, call: &Call) -> Result<(), Error> {
    report(&program.vertex, call, true)?;
    report(&program.fragment, call, true)?;
    if call.json {
        print_json(&BTreeMap::from([("link", program)]))?;
    } else {
        messages(&program.messages, call);
    }
    program.module.as_ref().map_or(Ok(()), |module| code(module, call))
}

pub fn failed_call(error: &Error) {
    let text = error.to_string();
    eprint(&match error {
        // clap has laid it out.
        Error::Syntax(_) => text.lines().map(|line| printable(line) + "\n").collect(),
        _ => Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(printable(&text)))]) + "\n",
    });
}

fn messages(messages: &[Message], call: &Call) {
    for message in messages {
        eprint(&match call.message_format {
            // The stream strips the colour if it must.
            MessageFormat::Full => message.render(true) + "\n",
            MessageFormat::Short => format!("{message}\n"),
        });
    }
}

fn code(translation: &Translation, call: &Call) -> Result<(), Error> {
    let code = module::bytes(translation);
    match &call.out_file {
        Some(path) => {
            let file = create(path)?;
            module::check_file(translation, &file)?;
            fill(path, file, &code)
        }
        None if call.json => Ok(()),
        None => print(&code),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    fill(path, create(path)?, bytes)
}

fn create(path: &Path) -> Result<File, Error> {
    File::create(path).map_err(|error| Error::Write(path.display().to_string(), error))
}

fn fill(path: &Path, file: File, bytes: &[u8]) -> Result<(), Error> {
    write_whole(path, file, bytes).map_err(|error| Error::Write(path.display().to_string(), error))
}

fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print(&(serde_json::to_string(value).expect("a report has only keys that are strings") + "\n"))
}

/// Removes a file that could be written only in part, but never a device or a link.
fn write_whole(path: &Path, mut file: File, code: &[u8]) -> io::Result<()> {
    let written = file.write_all(code);
    drop(file);
    if written.is_err() && fs::symlink_metadata(path)?.is_file() {
        fs::remove_file(path)?;
    }
    written
}

/// A reader that has gone away is no failure: the exit status still gives the verdict.
pub fn print(text: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Error> {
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
