//! Messages for a person, in rustc's style.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Message, Span, printable};
use crate::base::diagnostic::Severity;

/// A longer line is quoted in part.
const WHOLE_LINE: usize = 160;
/// The bytes kept before the fault, of the fault and after it.
const EXCERPT: usize = 48;
/// Wide enough that the renderer never cuts a line a second time.
const WIDTH: usize = 8 * WHOLE_LINE;

impl Message {
    /// The message as the command shows it, with the source quoted. `colour` adds a terminal's escape codes.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let (mut group, mut corrections) = (Group::with_title(level.primary_title(&self.text)), Vec::new());
        if self.spans.is_empty() {
            group = group.element(Origin::path(printable(&self.file)));
        }
        let label = self.macro_name.as_ref().map(|name| format!("in this use of the macro '{name}'"));
        let at_fault = self.spans.iter().map(|place| (place, AnnotationKind::Primary, label.clone()));
        let related = self.related.iter().map(|(place, label)| (place, AnnotationKind::Context, Some(label.clone())));
        for (place, kind, label) in at_fault.chain(related) {
            let (path, (line, span)) = (printable(place.file.name()), quote(place));
            // The renderer counts the column in the quote, which may lack the start of the line.
            let location = |column: usize| format!("{path}:{}:{column}\n", place.line);
            corrections.push((location(line[..span.start].chars().count() + 1), location(place.column)));
            let snippet = Snippet::source(line).path(path).line_start(place.line).fold(false);
            group = group.element(snippet.annotation(kind.span(span).label(label)));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let text = renderer.term_width(WIDTH).render(&[group.elements(self.footer())]);
        corrections.iter().fold(text, |text, (shown, right)| text.replacen(shown, right, 1)) + "\n"
    }

    fn footer(&self) -> impl Iterator<Item = annotate_snippets::Message<'_>> {
        let is_spelling = |note: &String| note.starts_with("did you mean");
        let notes =
            self.notes.iter().map(move |note| (if is_spelling(note) { Level::HELP } else { Level::NOTE }, note));
        // The fix for a misspelling says the same as its note.
        let fix = self.fix.as_ref().filter(|_| !self.notes.iter().any(is_spelling)).map(|fix| &fix.description);
        let help = fix.into_iter().chain(&self.help).map(|help| (Level::HELP, help));
        notes.chain(help).map(|(level, text)| level.message(printable(text)))
    }
}

/// The line at fault as text that is safe to show, and the part of that text to underline.
fn quote(place: &Span) -> (String, Range<usize>) {
    let (source, line) = (place.file.text(), &place.line_range);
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
