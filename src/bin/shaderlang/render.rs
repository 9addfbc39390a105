//! Messages for a person, in rustc's style. They always hold colour, which the stream strips if it must.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};
use shaderlang::{LinkFault, Severity};

use crate::error::Error;
use crate::report::{self, Message, Place, Report};

/// A longer line is quoted in part.
const WHOLE_LINE: usize = 160;
/// The bytes kept before the fault, of the fault and after it.
const EXCERPT: usize = 48;
/// Wide enough that the renderer never cuts a line a second time.
const RENDERER: Renderer = Renderer::styled().term_width(8 * WHOLE_LINE);

pub fn failed_call(error: &Error) -> String {
    let text = error.to_string();
    if let Error::Syntax(_) = error {
        // clap has laid it out.
        return text.lines().map(|line| printable(line) + "\n").collect();
    }
    RENDERER.render(&[Group::with_title(Level::ERROR.primary_title(printable(&text)))]) + "\n"
}

pub fn message(message: &Message, report: &Report<'_>) -> String {
    let level = if message.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(&message.text);
    let Some(place) = &message.place else {
        return RENDERER.render(&[title.element(Origin::path(printable(report.file)))]) + "\n\n";
    };
    let label = message.macro_name.as_ref().map(|name| format!("in this use of the macro '{name}'"));
    let notes = message.notes.iter().map(|note| {
        let is_help = note.starts_with("did you mean") || note.starts_with("pass --");
        if is_help { Level::HELP } else { Level::NOTE }.message(printable(note))
    });
    with_quotes(title, &[(report, place, label)], notes.collect())
}

/// `pair` is the vertex shader and the fragment shader.
pub fn link_fault(fault: &LinkFault, pair: &[Report<'_>; 2]) -> String {
    let places: Vec<(&Report<'_>, Place)> = report::places_of(fault, pair).collect();
    let quotes: Vec<Quote<'_, '_>> = places.iter().map(|(report, place)| (*report, place, None)).collect();
    with_quotes(Level::ERROR.primary_title(&fault.message), &quotes, Vec::new())
}

/// A place in a shader, and what to say beside its underline.
type Quote<'a, 'b> = (&'a Report<'b>, &'a Place, Option<String>);

fn with_quotes(title: Title<'_>, quotes: &[Quote<'_, '_>], notes: Vec<annotate_snippets::Message<'_>>) -> String {
    let (mut group, mut corrections) = (Group::with_title(title), Vec::new());
    for (report, place, label) in quotes {
        let (path, (line, span)) = (printable(report.file), quote(report.source, place));
        // The renderer counts the column in the quote, which may lack the start of the line.
        let location = |column: usize| format!("{path}:{}:{column}\n", place.line);
        corrections.push((location(line[..span.start].chars().count() + 1), location(place.column)));
        let underline = AnnotationKind::Primary.span(span).label(label.clone());
        group =
            group.element(Snippet::source(line).path(path).line_start(place.line).fold(false).annotation(underline));
    }
    let text = RENDERER.render(&[group.elements(notes)]);
    corrections.iter().fold(text, |text, (shown, right)| text.replacen(shown, right, 1)) + "\n\n"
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
