//! Places as an editor counts them.

use std::cell::OnceCell;
use std::iter;
use std::ops::Range;

use crate::api::SourcePosition;
use crate::base::source::{BYTE_ORDER_MARK, SourceFile};

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The file.
    pub file: SourceFile,
    /// The line on which it starts, from 1, whatever `#line` says.
    pub line: usize,
    /// The column at which it starts, from 1, in characters.
    pub column: usize,
    /// Its bytes in the file.
    pub range: Range<usize>,
    /// The bytes of its first line, without the line's end.
    pub line_range: Range<usize>,
}

/// The files of a compile, by `source_index`, and where their lines start.
pub(super) struct Atlas {
    pub files: Vec<SourceFile>,
    line_starts: Vec<OnceCell<Vec<usize>>>,
}

impl Atlas {
    pub fn new(files: Vec<SourceFile>) -> Atlas {
        Atlas { line_starts: vec![OnceCell::new(); files.len()], files }
    }

    pub fn span(&self, index: usize, range: Range<usize>) -> Span {
        let (file, line_starts) = (self.files[index].clone(), self.line_starts(index));
        let text = file.text();
        let start = range.start.clamp(line_starts[0], text.len());
        let (range, line) = (start..range.end.clamp(start, text.len()), self.line(index, start));
        let line_start = line_starts[line - 1];
        let line_end = memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length);
        let column = String::from_utf8_lossy(&text[line_start..start]).chars().count() + 1;
        Span { file, line, column, range, line_range: line_start..line_end }
    }

    /// Just after the last text, which says more than the empty line after it.
    pub fn end_of(&self, index: usize) -> Span {
        let end = self.files[index].text().trim_ascii_end().len();
        self.span(index, end..end)
    }

    /// The word that starts at `position`.
    pub fn word_at(&self, position: SourcePosition) -> Span {
        let (index, start) = (position.source_index as usize, position.offset as usize);
        let rest = self.files[index].text().iter().skip(start);
        self.span(index, start..start + rest.take_while(|&&byte| is_word_byte(byte)).count())
    }

    pub fn line(&self, index: usize, offset: usize) -> usize {
        self.line_starts(index).partition_point(|&start| start <= offset)
    }

    /// A line ends in LF, CR or both. The first starts after any byte-order mark.
    fn line_starts(&self, index: usize) -> &[usize] {
        self.line_starts[index].get_or_init(|| {
            let text = self.files[index].text();
            let first = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&end| !text[end..].starts_with(b"\r\n"));
            iter::once(first).chain(ends.map(|end| end + 1)).collect()
        })
    }
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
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
