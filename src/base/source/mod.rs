//! The caller's strings as one text, and the way back from a place in it to a string and a line.

mod composed;
mod file;

use std::ops::Range;
use std::sync::OnceLock;

use memchr::{memchr, memchr2_iter};

use crate::base::limits::{self, Limit};
pub(crate) use composed::{Composed, Inclusion, Role};
pub use file::SourceFile;

/// An offset into the joined text: where a token starts, or where its macro was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pos(u32);

impl Pos {
    pub const fn new(offset: usize) -> Pos {
        Pos(offset as u32)
    }

    pub const fn offset(self) -> usize {
        self.0 as usize
    }
}

/// A place as the log and `__FILE__` and `__LINE__` number it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub string: i32,
    pub line: i32,
}

struct StringStart {
    pos: Pos,
    /// How many splices the earlier strings hold.
    splices: u32,
    /// The offset before lines were spliced.
    raw: u32,
}

/// A backslash and line break that were taken out.
struct Splice {
    pos: Pos,
    /// The bytes removed so far, these included.
    removed: u32,
}

/// What a `#line` directive said.
struct Renumbering {
    /// The directive's line break.
    end: Pos,
    next: Location,
}

/// Lets the scanner read 64 bytes from any place, and then the head of a word at the last of them.
pub(crate) const PADDING: usize = 64 + super::intern::HEAD_BYTES;

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Default)]
pub(crate) struct Source {
    /// The text, then [`PADDING`] zeros for the scanner to read into.
    padded: Vec<u8>,
    strings: Vec<StringStart>,
    splices: Vec<Splice>,
    renumberings: Vec<Renumbering>,
    /// The offset of every line break. Most compiles never ask for a line.
    breaks: OnceLock<Vec<Pos>>,
    /// The path that `#line` names in HLSL, as the caller gave it. Empty if there is none.
    pub path: Vec<u8>,
    /// There only if the text is put together from files.
    pub composed: Option<Box<Composed>>,
}

impl Source {
    /// Joins the strings and splices continued lines. On failure the text is empty.
    pub fn load(&mut self, path: &[u8], strings: &mut dyn Iterator<Item = &[u8]>) -> Result<(), Limit> {
        self.padded.clear();
        self.strings.clear();
        self.splices.clear();
        self.renumberings.clear();
        self.breaks.take();
        self.path.clear();
        self.composed = None;
        let joined = self.join(path, strings);
        if joined.is_err() {
            self.padded.clear();
            self.strings.clear();
        }
        if self.padded.starts_with(BYTE_ORDER_MARK) {
            self.padded[..BYTE_ORDER_MARK.len()].fill(b' ');
        }
        if memchr(b'\\', &self.padded).is_some() {
            self.splice_lines();
        }
        self.padded.extend_from_slice(&[0; PADDING]);
        joined
    }

    fn join(&mut self, path: &[u8], strings: &mut dyn Iterator<Item = &[u8]>) -> Result<(), Limit> {
        let mut room = limits::SOURCE_BYTES.max.checked_sub(path.len()).ok_or(limits::SOURCE_BYTES)?;
        self.path.extend_from_slice(path);
        for string in strings {
            // An empty string costs a byte, which bounds their number too.
            room = room.checked_sub(string.len().max(1)).ok_or(limits::SOURCE_BYTES)?;
            let start = self.padded.len();
            self.strings.push(StringStart { pos: Pos::new(start), splices: 0, raw: start as u32 });
            self.padded.reserve(string.len() + PADDING);
            self.padded.extend_from_slice(string);
        }
        Ok(())
    }

    fn splice_lines(&mut self) {
        let text = &mut self.padded;
        let mut strings = self.strings.iter_mut().peekable();
        let (mut read, mut removed) = (0, 0);
        loop {
            let backslash = memchr(b'\\', &text[read..]).map_or(text.len(), |offset| read + offset);
            while let Some(string) = strings.next_if(|string| string.raw as usize <= backslash) {
                string.pos = Pos::new((string.raw as usize).max(read) - removed);
                string.splices = self.splices.len() as u32;
            }
            let (kept, dropped) = match text[backslash..] {
                [] => (0, 0),
                [_, b'\r', b'\n', ..] => (0, 3),
                [_, b'\r' | b'\n', ..] => (0, 2),
                _ => (1, 0),
            };
            text.copy_within(read..backslash + kept, read - removed);
            if dropped > 0 {
                self.splices.push(Splice { pos: Pos::new(backslash - removed), removed: (removed + dropped) as u32 });
            } else if kept == 0 {
                return text.truncate(backslash - removed);
            }
            removed += dropped;
            read = backslash + kept + dropped;
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.padded[..self.padded.len() - PADDING]
    }

    pub fn padded_text(&self) -> &[u8] {
        &self.padded
    }

    pub fn end(&self) -> Pos {
        Pos::new(self.text().len())
    }

    /// Gives the line after the break at `end` the location `next`.
    pub fn renumber(&mut self, end: Pos, next: Location) {
        match &mut self.composed {
            Some(composed) => composed.renumber(end, next),
            None => self.renumberings.push(Renumbering { end, next }),
        }
    }

    pub fn locate(&self, pos: Pos) -> Location {
        if let Some(composed) = &self.composed {
            return composed.locate(pos);
        }
        let index = self.string_index(pos);
        let line = match self.renumbering_before(pos).filter(|earlier| self.string_index(earlier.end) == index) {
            Some(Renumbering { end, next }) => {
                next.line.wrapping_add((self.lines_before(pos) - self.lines_before(*end)) as i32).wrapping_sub(1)
            }
            None => {
                let first =
                    self.strings.get(index).map_or(0, |start| self.breaks_before(start.pos) + start.splices as usize);
                (self.lines_before(pos) - first + 1) as i32
            }
        };
        Location { string: self.string_number(pos), line }
    }

    pub fn string_number(&self, pos: Pos) -> i32 {
        if let Some(composed) = &self.composed {
            return composed.locate(pos).string;
        }
        let index = self.string_index(pos);
        let renumber =
            |earlier: &Renumbering| earlier.next.string.wrapping_add((index - self.string_index(earlier.end)) as i32);
        self.renumbering_before(pos).map_or(index as i32, renumber)
    }

    fn renumbering_before(&self, pos: Pos) -> Option<&Renumbering> {
        self.renumberings[..self.renumberings.partition_point(|renumbering| renumbering.end < pos)].last()
    }

    /// Which of the caller's strings holds `pos`, and which of its bytes the next `len` came from.
    pub fn original_range(&self, pos: Pos, len: usize) -> (usize, Range<usize>) {
        if let Some(composed) = &self.composed {
            return composed.original_range(pos, len);
        }
        let index = self.string_index(pos);
        let string_start = self.strings.get(index).map_or(0, |start| start.raw as usize);
        let string_end = self.strings.get(index + 1).map_or(usize::MAX, |next| next.raw as usize);
        let original = |offset: usize| {
            let earlier = &self.splices[..self.splices_before(Pos::new(offset))];
            offset + earlier.last().map_or(0, |splice| splice.removed as usize)
        };
        let start = original(pos.offset());
        let end = if len == 0 { start } else { original(pos.offset() + len - 1) + 1 };
        (index, start.min(string_end) - string_start..end.min(string_end) - string_start)
    }

    fn string_index(&self, pos: Pos) -> usize {
        self.strings.partition_point(|start| start.pos <= pos).saturating_sub(1)
    }

    fn lines_before(&self, pos: Pos) -> usize {
        self.breaks_before(pos) + self.splices_before(pos)
    }

    fn splices_before(&self, pos: Pos) -> usize {
        self.splices.partition_point(|splice| splice.pos <= pos)
    }

    fn breaks_before(&self, pos: Pos) -> usize {
        let text = self.text();
        let is_spliced =
            |offset: usize| self.splices.binary_search_by_key(&Pos::new(offset), |splice| splice.pos).is_ok();
        let ends_pair = |offset: usize| text[offset] == b'\n' && text[..offset].ends_with(b"\r") && !is_spliced(offset);
        let find_breaks = || memchr2_iter(b'\n', b'\r', text).filter(|&at| !ends_pair(at)).map(Pos::new).collect();
        self.breaks.get_or_init(find_breaks).partition_point(|&line_break| line_break < pos)
    }
}
