//! `layout(...)`: its words, and which of them each place takes.

use super::Sema;
use super::error::SemaError;
use super::qualifier::{Qualifiers, Rank};
use crate::api::{BlockLayout, Stage};
use crate::base::source::Pos;
use crate::front::preprocess::{Token, TokenFlags};
use crate::ir::{StmtKind, Storage};
use crate::lang::{Extension, ExtensionSet, Language};

bitflags::bitflags! {
    /// The kinds of word.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Words: u8 {
        const LOCATION = 1;
        const INDEX = 2;
        const NUM_VIEWS = 4;
        const PACKING = 8;
        const ORDER = 16;
    }
}

/// The last word of each kind.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub location: Option<u32>,
    pub index: Option<u32>,
    num_views: Option<u32>,
    packing: Option<BlockLayout>,
    pub row_major: Option<bool>,
    /// Its keyword.
    pub pos: Pos,
}

impl Layout {
    pub const NONE: Layout =
        Layout { location: None, index: None, num_views: None, packing: None, row_major: None, pos: Pos::new(0) };

    /// Its first word that is not of an `allowed` kind.
    fn misplaced_word(&self, allowed: Words) -> Option<&'static str> {
        let words = [
            (Words::LOCATION, self.location.map(|_| "location")),
            (Words::INDEX, self.index.map(|_| "index")),
            (Words::NUM_VIEWS, self.num_views.map(|_| "num_views")),
            (Words::PACKING, self.packing.map(BlockLayout::keyword)),
            (Words::ORDER, self.row_major.map(|row_major| if row_major { "row_major" } else { "column_major" })),
        ];
        words.into_iter().find_map(|(kind, word)| word.filter(|_| !allowed.contains(kind)))
    }
}

/// The layout of a block, or of each one that does not say.
#[derive(Clone, Copy)]
pub(super) struct BlockDefaults {
    pub packing: BlockLayout,
    pub row_major: bool,
}

impl BlockDefaults {
    pub fn new(language: &Language) -> BlockDefaults {
        BlockDefaults {
            packing: if language.web { BlockLayout::Std140 } else { BlockLayout::Shared },
            row_major: false,
        }
    }

    pub fn under(self, layout: &Layout) -> BlockDefaults {
        BlockDefaults {
            packing: layout.packing.unwrap_or(self.packing),
            row_major: layout.row_major.unwrap_or(self.row_major),
        }
    }
}

impl Sema<'_> {
    pub fn begin_layout(&mut self, keyword: &Token) {
        if self.qualifiers.last != Rank::None {
            self.name_error(keyword, SemaError::QualifierOrder);
        }
        (self.qualifiers.has_layout, self.qualifiers.last) = (true, Rank::Layout);
        self.layout = Layout { pos: keyword.pos, ..Layout::NONE };
    }

    pub fn layout_word(&mut self, word: &Token, value: Option<&Token>) {
        let number = value.filter(|value| value.is_integer() && !value.flags.contains(TokenFlags::OVERFLOWED));
        let (layout, is_web) = (&mut self.layout, self.shader.language.web);
        match (self.shader.names.text(word.symbol()), value, number.map(|number| number.value)) {
            ("location", _, number @ Some(_)) => layout.location = number,
            ("index", _, number @ Some(_)) => layout.index = number,
            ("num_views", _, number @ Some(_)) => layout.num_views = number,
            ("location" | "index" | "num_views", ..) => self.name_error(word, SemaError::LayoutNeedsNumber),
            ("shared" | "packed", None, _) if is_web => self.name_error(word, SemaError::WebLayout),
            ("shared", None, _) => layout.packing = Some(BlockLayout::Shared),
            ("packed", None, _) => layout.packing = Some(BlockLayout::Packed),
            ("std140", None, _) => layout.packing = Some(BlockLayout::Std140),
            ("row_major", None, _) => layout.row_major = Some(true),
            ("column_major", None, _) => layout.row_major = Some(false),
            ("shared" | "packed" | "std140" | "row_major" | "column_major", Some(_), _) => {
                self.name_error(word, SemaError::LayoutTakesNoValue)
            }
            _ => {
                self.qualifiers.has_layout = false;
                self.name_error(word, SemaError::UnknownLayoutWord);
            }
        }
    }

    /// The layout among `qualifiers`, which stand on `what`.
    pub(super) fn layout_on(&mut self, qualifiers: Qualifiers, allowed: Words, what: &'static str) -> Layout {
        let layout = if qualifiers.has_layout { self.layout } else { Layout::NONE };
        if let Some(word) = layout.misplaced_word(allowed) {
            self.error(layout.pos, SemaError::MisplacedQualifier(word, what));
            return Layout::NONE;
        }
        if layout.index.is_some() {
            self.use_extension(ExtensionSet::of(Extension::BlendFuncExtended), "index", layout.pos);
        }
        layout
    }

    /// Qualifiers with nothing after them.
    pub fn default_layout(&mut self, end: &Token) {
        let qualifiers = std::mem::replace(&mut self.qualifiers, Qualifiers::NONE);
        let is_bare = qualifiers.has_layout && qualifiers.precision.is_none();
        match (qualifiers.storage, qualifiers.direction) {
            (Some(Storage::Uniform), None) if is_bare => {
                let layout = self.layout_on(qualifiers, Words::PACKING | Words::ORDER, "the default for blocks");
                self.default_layout = self.default_layout.under(&layout);
            }
            (None, Some(Storage::In)) if is_bare => {
                let layout = self.layout_on(qualifiers, Words::NUM_VIEWS, "the inputs as a whole");
                layout.num_views.into_iter().for_each(|views| self.declare_views(views, layout.pos));
            }
            _ => _ = self.error(end.pos, SemaError::OnlyQualifiers),
        }
        self.add_statement(StmtKind::DefaultPrecision, end.pos);
    }

    fn declare_views(&mut self, views: u32, pos: Pos) {
        let most = self.resources.max_views_ovr;
        let error = match self.shader.summary.num_views.replace(views) {
            _ if !self.use_extension(ExtensionSet::MULTIVIEW, "num_views", pos) => return,
            _ if self.shader.language.stage != Stage::Vertex => SemaError::WrongStage("num_views".to_owned(), "vertex"),
            _ if views == 0 || i64::from(views) > most.into() => SemaError::ViewCount(most),
            Some(earlier) if earlier != views => SemaError::ViewCountDiffers(earlier),
            _ => return,
        };
        self.error(pos, error);
    }
}
