//! Errors and warnings: collected by position during a compile, then published as data and as text.

mod log;

use std::fmt::{self, Display};
use std::ops::Range;

pub(crate) use log::{Edit, Log, Spot};

/// Whether a diagnostic fails the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The shader is accepted all the same.
    Warning,
    /// The shader is rejected.
    Error,
}

/// One error or warning. It displays as its line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it fails the compile.
    pub severity: Severity,
    /// What is wrong, on one line of printable ASCII.
    pub message: String,
    /// The string's number as the log gives it, which `#line` can change.
    pub string: i32,
    /// The line's number as the log gives it, which `#line` can change. Within a macro's arguments it is
    /// the line of the macro's name.
    pub line: i32,
    /// Which of the source strings holds the place, whatever `#line` says. A path is not counted. After
    /// [`Compiler::report`](crate::Compiler::report), it counts the report's files.
    pub source_index: usize,
    /// The bytes of that string that are at fault. Empty at the end of the input.
    pub range: Range<usize>,
    /// Further help, such as a likely spelling or the overloads of a function.
    pub notes: Vec<String>,
    /// The macro whose use gave the text at fault, if one did.
    pub macro_name: Option<String>,
    /// Other places that explain it, such as the first declaration of a name that is declared twice.
    pub related: Vec<Related>,
    /// What most likely mends it.
    pub fix: Option<Fix>,
}

/// A stretch of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Which of the source strings holds it.
    pub source_index: usize,
    /// Its bytes in that string.
    pub range: Range<usize>,
}

/// A place besides that of the diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// What it has to do with the diagnostic.
    pub message: String,
    /// Where it is.
    pub place: Place,
}

/// A way to mend a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to do, such as `write '1.0'`.
    pub description: String,
    /// The change that does it, if one change will.
    pub replacement: Option<Replacement>,
}

/// A change to the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replacement {
    /// What to take out.
    pub place: Place,
    /// What to put there.
    pub text: String,
}

impl Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = match self.severity {
            Severity::Warning => "WARNING",
            Severity::Error => "ERROR",
        };
        write!(formatter, "{severity}: {}:{}: {}", self.string, self.line, self.message)
    }
}

/// A rejected shader. It displays as its diagnostics, one to a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<String>>().join("\n"))]
pub struct CompileError {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl CompileError {
    /// At least one error, and any warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// Says that a step failed. The reason is in the [`Log`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failed;

pub(crate) type Outcome<T = ()> = Result<T, Failed>;

/// A number and its noun, for a message.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
