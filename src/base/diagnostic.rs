//! Errors and warnings: collected by position during a compile, then published as data and as text.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use crate::base::limits;
use crate::base::source::{Pos, Source};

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
    /// Which of the source strings holds the place, whatever `#line` says. A path is not counted.
    pub source_index: usize,
    /// The bytes of that string that are at fault. Empty at the end of the input.
    pub range: Range<usize>,
    /// Further help, such as a likely spelling or the overloads of a function.
    pub notes: Vec<String>,
    /// The macro whose use gave the text at fault, if one did.
    pub macro_name: Option<String>,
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

struct Entry {
    severity: Severity,
    pos: Pos,
    message: String,
    notes: Vec<String>,
}

/// What stands at a position, which only the preprocessor can tell.
pub(crate) struct Place {
    pub len: usize,
    /// Whose line the log gives. In a macro's arguments, that is where the macro is used.
    pub logged_at: Pos,
    pub macro_name: Option<String>,
}

/// The messages of the compile in progress.
#[derive(Default)]
pub(crate) struct Log {
    entries: Vec<Entry>,
    errors: usize,
    warnings: usize,
    /// The dumps that were asked for, in whole lines of printable ASCII. They follow the messages.
    pub dumps: String,
}

impl Log {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.dumps.clear();
        (self.errors, self.warnings) = (0, 0);
    }

    /// A message about one name or token starts `'it' : `.
    #[cold]
    pub fn error(&mut self, pos: Pos, message: &dyn Display) -> Failed {
        self.error_with_notes(pos, message, Vec::new())
    }

    #[cold]
    pub fn error_with_notes(&mut self, pos: Pos, message: &dyn Display, notes: Vec<String>) -> Failed {
        self.errors += 1;
        if self.errors <= limits::ERRORS.max {
            self.add(Severity::Error, pos, message, notes);
        } else if self.errors == limits::ERRORS.max + 1 {
            self.add(Severity::Error, pos, &limits::ERRORS, Vec::new());
        }
        Failed
    }

    #[cold]
    pub fn warning(&mut self, pos: Pos, message: &dyn Display) {
        self.warnings += 1;
        if self.warnings <= limits::WARNINGS.max {
            self.add(Severity::Warning, pos, message, Vec::new());
        } else if self.warnings == limits::WARNINGS.max + 1 {
            self.add(Severity::Warning, pos, &limits::WARNINGS, Vec::new());
        }
    }

    fn add(&mut self, severity: Severity, pos: Pos, message: &dyn Display, notes: Vec<String>) {
        // Only printable ASCII, so that no text of the caller's can start a line of the log.
        let printable = |character: char| if matches!(character, ' '..='~') { character } else { '?' };
        let message = message.to_string().chars().map(printable).collect();
        self.entries.push(Entry { severity, pos, message, notes });
    }

    /// Whether further errors are dropped, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.errors > limits::ERRORS.max
    }

    /// Fails if any error was logged.
    pub fn status(&self) -> Outcome {
        if self.errors == 0 { Ok(()) } else { Err(Failed) }
    }

    /// Puts the messages in the order of the text, as if preprocessing and parsing had been one pass.
    pub fn sort(&mut self) {
        self.entries.sort_by_key(|entry| entry.pos);
    }

    /// Moves the messages into `diagnostics`, and writes them and the dumps to `text`.
    pub fn publish(
        &mut self,
        source: &Source,
        describe: &dyn Fn(Pos) -> Place,
        diagnostics: &mut Vec<Diagnostic>,
        text: &mut String,
    ) {
        for Entry { severity, pos, message, notes } in self.entries.drain(..) {
            let Place { len, logged_at, macro_name } = describe(pos);
            let location = source.locate(logged_at);
            let (source_index, range) = source.original_range(pos, len);
            let (string, line) = (location.string, location.line);
            let diagnostic = Diagnostic { severity, message, string, line, source_index, range, notes, macro_name };
            // Writing to a `String` cannot fail.
            let _ = writeln!(text, "{diagnostic}");
            diagnostics.push(diagnostic);
        }
        text.push_str(&self.dumps);
    }
}
