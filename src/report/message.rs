//! An error or a warning, placed in its files.

use std::fmt;

use super::span::Atlas;
use super::{Lack, Span, printable};
use crate::base::diagnostic::{Diagnostic, Place, Severity};
use crate::front::preprocess::shadertoy;

/// An error or a warning. It displays on one line, as `file:line:column: error: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// Whether it rejects the shader.
    pub severity: Severity,
    /// What is wrong, on one line of printable ASCII.
    pub text: String,
    /// The name of the file at fault.
    pub file: String,
    /// What is at fault. A fault of a whole file has none, and one of linking may have one in each shader.
    pub spans: Vec<Span>,
    /// The macro whose use gave the text at fault, if one did.
    pub macro_name: Option<String>,
    /// Other places, and what each has to do with it.
    pub related: Vec<(Span, String)>,
    /// Such as a likely spelling, or the overloads of a function.
    pub notes: Vec<String>,
    /// What most likely mends the shader.
    pub fix: Option<Suggestion>,
    /// What the shader seems to expect of its [`Input`](crate::Input), and did not get.
    pub lack: Option<Lack>,
    /// An extension that the message names and the resources do not offer, without `GL_`.
    pub withheld_extension: Option<&'static str>,
    /// Empty, for the caller: what to do in its own terms, such as the flag that supplies the `lack`.
    pub help: Vec<String>,
}

/// A way to mend a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What to do, such as `write '1.0'`.
    pub description: String,
    /// What to take out and what to put there, if one change will do.
    pub replacement: Option<(Span, String)>,
}

impl Message {
    pub(super) fn error(file: &str, text: &str) -> Message {
        Message {
            severity: Severity::Error,
            text: text.to_owned(),
            file: file.to_owned(),
            spans: Vec::new(),
            macro_name: None,
            related: Vec::new(),
            notes: Vec::new(),
            fix: None,
            lack: None,
            withheld_extension: None,
            help: Vec::new(),
        }
    }

    pub(super) fn new(diagnostic: &Diagnostic, atlas: &Atlas) -> Message {
        let Diagnostic { severity, message, string, line, source_index, range, notes, macro_name, related, fix } =
            diagnostic.clone();
        let (mut span, mut notes, file) = (atlas.span(source_index, range), notes, &atlas.files[source_index]);
        let is_as_in_file = (usize::try_from(string), usize::try_from(line)) == (Ok(source_index), Ok(span.line));
        // Within a macro's arguments the log has another line too.
        if !is_as_in_file && has_line_directive(&file.text()[..span.range.start]) {
            notes.push(format!("by #line, this is line {line} of string {string}"));
        }
        let span_of = |place: Place| atlas.span(place.source_index, place.range);
        let mut related: Vec<(Span, String)> = related.into_iter().map(|it| (span_of(it.place), it.message)).collect();
        if file.name() == shadertoy::TAIL_NAME {
            // The fault is the shader's, though it shows only afterwards.
            related.push((span, "Shadertoy adds this after the shader".to_owned()));
            span = atlas.end_of(0);
        } else if span.range.start == file.text().len() {
            span = atlas.end_of(source_index);
        }
        let blank = Message::error(span.file.name(), &message);
        Message {
            severity,
            spans: vec![span],
            macro_name,
            related,
            notes,
            fix: fix.map(|fix| Suggestion {
                description: fix.description,
                replacement: fix.replacement.map(|replacement| (span_of(replacement.place), replacement.text)),
            }),
            ..blank
        }
    }

    pub(super) fn severity_word(&self) -> &'static str {
        match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

fn has_line_directive(text: &[u8]) -> bool {
    memchr::memchr_iter(b'#', text).any(|hash| text[hash + 1..].trim_ascii_start().starts_with(b"line"))
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.file))?;
        if let Some(Span { line, column, .. }) = self.spans.first() {
            write!(formatter, ":{line}:{column}")?;
        }
        write!(formatter, ": {}: {}", self.severity_word(), self.text)?;
        self.help.iter().try_for_each(|help| write!(formatter, " ({})", printable(help)))
    }
}
