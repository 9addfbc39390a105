//! Finds directives, and the ends of lines and comments, without making tokens.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};

use super::error::{Fault, PreprocessError};
use super::window::{head_word_len, space_len};
use crate::base::intern::HEAD_BYTES;
use crate::base::source::Pos;
use crate::lang::Version;

/// A place that has only blanks and comments before it on its line.
pub(super) struct LineStart(pub usize);

impl LineStart {
    /// Whether `offset` is such a place too.
    pub fn is_at(&self, text: &[u8], offset: usize) -> bool {
        let before = text[..offset].iter().rposition(|&byte| !is_blank(byte));
        before.is_none_or(|before| matches!(text[before], b'\r' | b'\n') || before + 1 == self.0)
    }

    /// The end of the comment that opens at `start`.
    pub fn pass_comment(&mut self, text: &[u8], start: usize) -> Result<usize, Fault> {
        let end =
            end_of_comment(text, start).ok_or_else(|| PreprocessError::UnterminatedComment.at(Pos::new(start)))?;
        if self.is_at(text, start) {
            self.0 = end;
        }
        Ok(end)
    }
}

pub(super) fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

pub(super) fn end_of_line(text: &[u8], offset: usize) -> usize {
    memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |found| offset + found)
}

/// Just past the `*/` of the comment that opens at `start`.
pub(super) fn end_of_comment(text: &[u8], start: usize) -> Option<usize> {
    let body = text.get(start + 3..)?;
    memchr_iter(b'/', body).map(|slash| start + 3 + slash).find(|&slash| text[slash - 1] == b'*').map(|slash| slash + 1)
}

/// The version that the first line declares. The directive is checked when its turn comes.
pub(super) fn declared_version(text: &[u8]) -> Version {
    let hash = text.iter().take_while(|&&byte| is_blank(byte)).count();
    if text.get(hash) != Some(&b'#') {
        return Version::Es100;
    }
    let (start, end) = directive_name(text, hash);
    let (number, number_end) = next_word(text, end);
    if (&text[start..end], &text[number..number_end]) == (b"version", b"300") { Version::Es300 } else { Version::Es100 }
}

/// The `#` of a directive that comes within a few blanks and line breaks of `offset`, which ends a line or starts one.
#[inline]
pub(super) fn adjacent_directive(padded: &[u8], offset: usize) -> Option<usize> {
    let hash = offset + space_len(padded[offset..].first_chunk()?);
    (padded[hash] == b'#').then_some(hash)
}

/// The usual operand of `#ifdef`, as a range of the text: after one space, a name that is all the rest of the line.
#[inline]
pub(super) fn lone_name(padded: &[u8], offset: usize) -> Option<Range<usize>> {
    let start = offset + 1;
    let mut end = start + head_word_len(padded[start..].first_chunk()?);
    if end - start == HEAD_BYTES {
        end += head_word_len(padded[end..].first_chunk()?);
    }
    let is_name = start < end && !padded[start].is_ascii_digit();
    (padded[offset] == b' ' && is_name && padded[end] == b'\n').then_some(start..end)
}

/// The word after the `#` at `hash`, as a range of the text. Empty if something else is there.
#[inline]
pub(super) fn directive_name(text: &[u8], hash: usize) -> (usize, usize) {
    match text[hash + 1..].first_chunk().map(head_word_len) {
        Some(len @ 1..HEAD_BYTES) => (hash + 1, hash + 1 + len),
        _ => next_word(text, hash + 1),
    }
}

fn next_word(text: &[u8], mut start: usize) -> (usize, usize) {
    loop {
        match text[start..] {
            [byte, ..] if is_blank(byte) => start += 1,
            [b'/', b'*', ..] if let Some(end) = end_of_comment(text, start) => start = end,
            _ => return (start, start + text[start..].iter().take_while(|byte| is_word_byte(byte)).count()),
        }
    }
}

/// Finds the next `#` that starts a line, or else the end, without making tokens of what it skips.
pub(super) fn skip_to_directive(text: &[u8], mut offset: usize) -> Result<usize, Fault> {
    let mut line = LineStart(0);
    while let Some(found) = memchr2(b'#', b'/', &text[offset..]).map(|found| offset + found) {
        offset = match text[found..] {
            [b'#', ..] if line.is_at(text, found) => return Ok(found),
            [b'/', b'/', ..] => end_of_line(text, found),
            [b'/', b'*', ..] => line.pass_comment(text, found)?,
            _ => found + 1,
        };
    }
    Ok(text.len())
}
