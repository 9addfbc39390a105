//! Reflection as a tree. It is stored flat, so that a warm compile allocates nothing for it.

mod block;
mod variable;

use std::fmt;
use std::ops::Range;

pub(crate) use block::BlockEntry;
pub use block::{BlockLayout, MemberLayout, UniformBlock};
pub(crate) use variable::Entry;
pub use variable::{Interpolation, ShaderVariable, ShaderVariables};

use super::{DataType, Stage};

/// What a shader shares with its host and with the other stage.
///
/// Each list has every declared variable of its kind, used or not, in the order of the source. A built-in
/// variable is there only if it is active, at the place of its first active use.
#[derive(Clone, Default)]
pub struct Interface {
    pub(crate) whole: Whole,
    /// Each name once, and a NUL after it for C.
    pub(crate) text: String,
    /// The variables of a list are consecutive, and so are the fields of a variable.
    pub(crate) entries: Vec<Entry>,
    pub(crate) blocks: Vec<BlockEntry>,
    pub(crate) name_map: Vec<Name>,
}

/// The part of an [`Interface`] that has a fixed size.
#[derive(Clone, Copy, Default)]
pub(crate) struct Whole {
    pub stage: Option<Stage>,
    pub version: u32,
    pub num_views: Option<u32>,
    pub attributes: Span,
    pub uniforms: Span,
    pub input_varyings: Span,
    pub output_varyings: Span,
    pub outputs: Span,
    pub invariance: Invariance,
}

/// Where each built-in varying was made invariant. Linking needs that even of one that is in no list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Invariance {
    /// By the pragma, in a vertex shader.
    pub all: bool,
    pub position: Option<SourcePosition>,
    pub point_size: Option<SourcePosition>,
    pub frag_coord: Option<SourcePosition>,
    pub point_coord: Option<SourcePosition>,
}

/// Consecutive bytes of the text, or consecutive entries.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A name as the source and as the code spell it. Both are empty where there is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Name {
    pub source: Span,
    pub mapped: Span,
}

/// A place in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourcePosition {
    /// Which of the source strings holds it, as in [`Diagnostic`](crate::Diagnostic).
    pub source_index: u32,
    /// The bytes of that string before it.
    pub offset: u32,
}

impl Interface {
    /// The shader's stage. There is none if the compile failed, or was not asked to reflect.
    pub fn stage(&self) -> Option<Stage> {
        self.whole.stage
    }

    /// The source's version of GLSL ES: 100 or 300. It is 0 where there is no [`stage`](Self::stage).
    pub fn version(&self) -> u32 {
        self.whole.version
    }

    /// What `layout(num_views = n) in;` says.
    pub fn num_views(&self) -> Option<u32> {
        self.whole.num_views
    }

    /// A vertex shader's inputs.
    pub fn attributes(&self) -> ShaderVariables<'_> {
        self.variables(self.whole.attributes)
    }

    /// The uniforms that are in no block.
    pub fn uniforms(&self) -> ShaderVariables<'_> {
        self.variables(self.whole.uniforms)
    }

    /// A fragment shader's inputs.
    pub fn input_varyings(&self) -> ShaderVariables<'_> {
        self.variables(self.whole.input_varyings)
    }

    /// A vertex shader's outputs.
    pub fn output_varyings(&self) -> ShaderVariables<'_> {
        self.variables(self.whole.output_varyings)
    }

    /// A fragment shader's outputs.
    pub fn outputs(&self) -> ShaderVariables<'_> {
        self.variables(self.whole.outputs)
    }

    /// The uniform blocks.
    pub fn uniform_blocks(&self) -> impl ExactSizeIterator<Item = UniformBlock<'_>> + Clone {
        self.blocks.iter().map(|block| block.view(self))
    }

    /// Each name of the lists, at any depth, and how the code spells it; sorted, and without built-ins.
    /// It is empty if no code was asked for.
    pub fn name_map(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + Clone {
        self.name_map.iter().map(|name| (self.text(name.source), self.text(name.mapped)))
    }

    /// Visits each variable or field of `entry` that is no struct, with the number of times that it is there.
    pub(crate) fn for_each_leaf(&self, entry: &Entry, copies: u64, visit: &mut impl FnMut(DataType, &Entry, u64)) {
        if let Some(data_type) = entry.data_type {
            return visit(data_type, entry, copies);
        }
        for field in self.entries(entry.fields) {
            self.for_each_leaf(field, copies.saturating_mul(entry.length().into()), visit);
        }
    }

    pub(crate) fn entries(&self, span: Span) -> &[Entry] {
        &self.entries[span.range()]
    }

    pub(crate) fn variables(&self, entries: Span) -> ShaderVariables<'_> {
        ShaderVariables { interface: self, indices: entries.range() }
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    #[inline]
    fn optional_text(&self, span: Span) -> Option<&str> {
        (span.start < span.end).then(|| self.text(span))
    }

    pub(crate) fn clear(&mut self) {
        self.whole = Whole::default();
        self.text.clear();
        self.entries.clear();
        self.blocks.clear();
        self.name_map.clear();
    }
}

impl fmt::Debug for Interface {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Interface")
            .field("stage", &self.stage())
            .field("version", &self.version())
            .field("num_views", &self.num_views())
            .field("attributes", &self.attributes())
            .field("uniforms", &self.uniforms())
            .field("input_varyings", &self.input_varyings())
            .field("output_varyings", &self.output_varyings())
            .field("outputs", &self.outputs())
            .field("uniform_blocks", &self.uniform_blocks().collect::<Vec<UniformBlock<'_>>>())
            .finish_non_exhaustive()
    }
}
