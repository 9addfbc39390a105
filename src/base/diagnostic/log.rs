//! The messages of the compile in progress.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::{Diagnostic, Failed, Fix, Outcome, Place, Related, Replacement, Severity};
use crate::base::limits;
use crate::base::source::{Pos, Source};

/// A change to the tokens of the source.
pub(crate) enum Edit {
    /// Puts a text in the stead of one token.
    Replace(Pos, String),
    /// Puts a text before `first` and one after `last`.
    Wrap { first: Pos, last: Pos, before: String, after: String },
}

impl Edit {
    fn publish(self, source: &Source, describe: &dyn Fn(Pos) -> Spot) -> Option<Replacement> {
        let (first, last) = match self {
            Edit::Replace(pos, _) => (pos, pos),
            Edit::Wrap { first, last, .. } => (first, last),
        };
        // What a macro gives is not in the text at this place.
        let [Spot { macro_name: None, .. }, Spot { macro_name: None, len, .. }] = [first, last].map(describe) else {
            return None;
        };
        let len = (last.offset() + len).checked_sub(first.offset())?;
        let place = source.place(first, len);
        let text = match self {
            _ if place.source_index != source.place(last, 0).source_index => return None,
            _ if !source.is_unbroken(first, last) => return None,
            Edit::Replace(_, text) => text,
            Edit::Wrap { before, after, .. } => {
                before + str::from_utf8(&source.text()[first.offset()..][..len]).ok()? + &after
            }
        };
        Some(Replacement { place, text })
    }
}

impl Source {
    fn place(&self, pos: Pos, len: usize) -> Place {
        let (source_index, range) = self.original_range(pos, len);
        Place { source_index, range }
    }
}

struct Entry {
    severity: Severity,
    pos: Pos,
    message: String,
    notes: Vec<String>,
    related: Vec<(Pos, &'static str)>,
    fix: Option<(String, Option<Edit>)>,
}

/// What stands at a position, which only the preprocessor can tell.
pub(crate) struct Spot {
    pub len: usize,
    /// Whose line the log gives. In a macro's arguments, that is where the macro is used.
    pub logged_at: Pos,
    pub macro_name: Option<String>,
}

#[derive(Default)]
pub(crate) struct Log {
    entries: Vec<Entry>,
    errors: usize,
    warnings: usize,
    /// Where warnings are dropped, in order. Whoever sets it empties it again.
    pub muted: Vec<Range<Pos>>,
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
        if self.muted.get(self.muted.partition_point(|part| part.end <= pos)).is_some_and(|part| part.start <= pos) {
            return;
        }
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
        self.entries.push(Entry { severity, pos, message, notes, related: Vec::new(), fix: None });
    }

    /// Gives the error just logged another place.
    pub fn relate(&mut self, pos: Pos, message: &'static str) {
        self.last_error().into_iter().for_each(|entry| entry.related.push((pos, message)));
    }

    /// Gives the error just logged its fix.
    pub fn suggest(&mut self, description: String, edit: Option<Edit>) {
        if let Some(entry) = self.last_error() {
            entry.fix = Some((description, edit));
        }
    }

    fn last_error(&mut self) -> Option<&mut Entry> {
        let is_kept = !self.is_full();
        self.entries.last_mut().filter(|_| is_kept)
    }

    /// Takes on those errors of `other` that stand at `from` or later.
    pub fn absorb(&mut self, other: &mut Log, from: Pos) {
        for entry in other.entries.drain(..).filter(|entry| entry.pos >= from) {
            if entry.severity == Severity::Error && self.errors < limits::ERRORS.max {
                self.errors += 1;
                self.entries.push(entry);
            }
        }
        other.clear();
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

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.dumps.is_empty()
    }

    /// Moves the messages into `diagnostics`, and writes them and the dumps to `text`.
    pub fn publish(
        &mut self,
        source: &Source,
        describe: &dyn Fn(Pos) -> Spot,
        diagnostics: &mut Vec<Diagnostic>,
        text: &mut String,
    ) {
        for Entry { severity, pos, message, notes, related, fix } in self.entries.drain(..) {
            let Spot { len, logged_at, macro_name } = describe(pos);
            let location = source.locate(logged_at);
            let (source_index, range) = source.original_range(pos, len);
            let (string, line) = (location.string, location.line);
            let relate = |(pos, message): (Pos, &str)| Related {
                message: message.to_owned(),
                place: source.place(pos, describe(pos).len),
            };
            let related = related.into_iter().map(relate).collect();
            let fix = fix.map(|(description, edit)| Fix {
                description,
                replacement: edit.and_then(|edit| edit.publish(source, describe)),
            });
            let diagnostic =
                Diagnostic { severity, message, string, line, source_index, range, notes, macro_name, related, fix };
            // Writing to a `String` cannot fail.
            let _ = writeln!(text, "{diagnostic}");
            diagnostics.push(diagnostic);
        }
        text.push_str(&self.dumps);
    }
}
