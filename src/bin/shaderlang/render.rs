//! Messages for a person, in rustc's style. They always hold colour, which the stream strips if it must.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use shaderlang::Severity;

use crate::error::Error;
use crate::report::{Message, Place, Report};

/// A longer line is quoted in part.
const WHOLE_LINE: usize = 160;
/// The bytes kept before the fault, of the fault and after it.
const EXCERPT: usize = 48;
/// Wide enough that the renderer never cuts a line a second time.
const RENDERER: Renderer = Renderer::styled().term_width(8 * WHOLE_LINE);

pub fn failed_call(error: &Error) -> String {
    RENDERER.render(&[Group::with_title(Level::ERROR.primary_title(printable(&error.to_string())))]) + "\n"
}

pub fn message(message: &Message, report: &Report<'_>) -> String {
    let level = if message.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(&message.text);
    let path = printable(report.file);
    let Some(place) = &message.place else { return RENDERER.render(&[title.element(Origin::path(path))]) + "\n\n" };

    let (line, span) = quote(report.source, place);
    let quoted_column = line[..span.start].chars().count() + 1;
    let label = message.macro_name.as_ref().map(|name| format!("in this use of the macro '{name}'"));
    let underline = AnnotationKind::Primary.span(span).label(label);
    let snippet = Snippet::source(line).path(path).line_start(place.line).fold(false).annotation(underline);
    let notes = message.notes.iter().map(|note| {
        let level = if note.starts_with("did you mean") { Level::HELP } else { Level::NOTE };
        level.message(printable(note))
    });
    let text = RENDERER.render(&[title.element(snippet).elements(notes)]);
    // The renderer counts the column in the quote, which may lack the start of the line.
    let location = |column: usize| format!(":{}:{column}\n", place.line);
    text.replacen(&location(quoted_column), &location(place.column), 1) + "\n\n"
}

/// The line at fault as text that is safe to show, and the part of that text to underline.
fn quote(source: &[u8], place: &Place) -> (String, Range<usize>) {
    let line = &place.line_range;
    let mut fault = place.range.start..place.range.end.min(line.end);
    let mut shown = line.clone();
    if line.len() > WHOLE_LINE {
        // A cut moves on past the rest of a character, which is three bytes at most.
        let rest = |cut: usize, end: usize| source[cut..end].iter().take(3).take_while(|&byte| byte >> 6 == 2).count();
        let cut = |at: usize, end: usize| at.min(end) + rest(at.min(end), end);
        fault.end = cut(fault.start + EXCERPT, fault.end);
        shown.start = cut(fault.start.saturating_sub(EXCERPT).max(line.start), fault.start);
        shown.end = cut(fault.end + EXCERPT, line.end);
    }
    let text = |range: Range<usize>| printable(&String::from_utf8_lossy(&source[range]));
    let ellipsis = |is_cut: bool| if is_cut { "..." } else { "" };
    let before = ellipsis(shown.start > line.start).to_owned() + &text(shown.start..fault.start);
    let after = text(fault.end..shown.end) + ellipsis(shown.end < line.end);
    let fault = text(fault);
    (format!("{before}{fault}{after}"), before.len()..before.len() + fault.len())
}

/// Replaces whatever could end a line, command a terminal or reorder the text around it.
pub fn printable(text: &str) -> String {
    let is_unsafe = |character: char| match character {
        '\t' => false,
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    };
    text.replace(is_unsafe, "\u{FFFD}")
}
