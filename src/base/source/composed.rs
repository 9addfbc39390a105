//! A text that is put together from stretches of files, and the way back from a place in it to one of them.
//!
//! Stretches are only ever appended, in the order of reading, so positions keep their order and none moves.

use std::ops::Range;

use super::{Location, PADDING, Pos, Source};

/// Whose text a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Shader,
    Included,
    /// A prelude, what that includes, or Shadertoy's text.
    Supplied,
}

/// One reading of a file. Each has its own `#line` directives.
pub(crate) struct Inclusion {
    /// The file's number, which is its `source_index`.
    pub file: usize,
    pub role: Role,
    pub source: Source,
}

struct Stretch {
    start: Pos,
    inclusion: usize,
    /// Where it starts in the inclusion's text.
    offset: usize,
}

/// It has a stretch before any place is looked up.
#[derive(Default)]
pub(crate) struct Composed {
    pub inclusions: Vec<Inclusion>,
    stretches: Vec<Stretch>,
}

impl Composed {
    fn find(&self, pos: Pos) -> (usize, Pos) {
        let stretch = &self.stretches[self.stretches.partition_point(|stretch| stretch.start <= pos) - 1];
        (stretch.inclusion, Pos::new(stretch.offset + pos.offset() - stretch.start.offset()))
    }

    #[cold]
    pub(super) fn renumber(&mut self, end: Pos, next: Location) {
        let (inclusion, end) = self.find(end);
        self.inclusions[inclusion].source.renumber(end, next);
    }

    #[cold]
    pub(super) fn locate(&self, pos: Pos) -> Location {
        let (inclusion, pos) = self.find(pos);
        let Inclusion { file, source, .. } = &self.inclusions[inclusion];
        let location = source.locate(pos);
        if source.renumbering_before(pos).is_some() { location } else { Location { string: *file as i32, ..location } }
    }

    #[cold]
    pub(super) fn original_range(&self, pos: Pos, len: usize) -> (usize, Range<usize>) {
        let (inclusion, pos) = self.find(pos);
        let Inclusion { file, source, .. } = &self.inclusions[inclusion];
        (*file, source.original_range(pos, len).1)
    }
}

impl Source {
    /// Appends a stretch of an inclusion, on a line of its own.
    pub fn append(&mut self, inclusion: usize, range: Range<usize>) {
        let composed = self.composed.get_or_insert_default();
        self.padded.truncate(self.padded.len() - PADDING);
        if !composed.stretches.is_empty() {
            self.padded.push(b'\n');
        }
        composed.stretches.push(Stretch { start: Pos::new(self.padded.len()), inclusion, offset: range.start });
        self.padded.extend_from_slice(&composed.inclusions[inclusion].source.text()[range]);
        self.padded.extend_from_slice(&[0; PADDING]);
    }

    pub fn role_at(&self, pos: Pos) -> Role {
        self.composed.as_ref().map_or(Role::Shader, |composed| composed.inclusions[composed.find(pos).0].role)
    }

    /// Whether the text from `first` to `last` is all from one stretch.
    pub fn is_unbroken(&self, first: Pos, last: Pos) -> bool {
        let stretch = |composed: &Composed, pos: Pos| composed.stretches.partition_point(|it| it.start <= pos);
        self.composed.as_ref().is_none_or(|composed| stretch(composed, first) == stretch(composed, last))
    }

    /// The parts of the text that come from files in one of `roles`, in order.
    pub fn parts_of(&self, roles: &[Role]) -> Vec<Range<Pos>> {
        let Some(composed) = &self.composed else { return Vec::new() };
        let ends = composed.stretches.iter().skip(1).map(|next| next.start).chain([self.end()]);
        let wanted = |(stretch, _): &(&Stretch, Pos)| roles.contains(&composed.inclusions[stretch.inclusion].role);
        composed.stretches.iter().zip(ends).filter(wanted).map(|(stretch, end)| stretch.start..end).collect()
    }
}
