//! The language that one shader is written in, and which shaders have a built-in.

use super::{Extension, ExtensionSet};
use crate::api::{Precision, Stage};

/// What a shader may say. Passes ask this, and never which spec or options it came from.
#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub stage: Stage,
    /// Whether WebGL's rules hold.
    pub web: bool,
    /// Whether it is a CSS custom filter.
    pub css: bool,
    /// Whether the host says that fragment shaders have `highp`.
    pub fragment_has_high: bool,
    /// Those that the host supports.
    pub extensions: ExtensionSet,
}

impl Default for Language {
    fn default() -> Self {
        let extensions = ExtensionSet::default();
        Language { stage: Stage::Vertex, web: false, css: false, fragment_has_high: false, extensions }
    }
}

impl Language {
    /// The highest precision that the stage is known to have.
    pub fn best_precision(&self) -> Precision {
        if self.stage == Stage::Vertex || self.fragment_has_high { Precision::High } else { Precision::Medium }
    }

    pub fn supports(&self, extension: Extension) -> bool {
        self.extensions.contains(extension)
    }

    #[inline]
    pub fn has(&self, Availability { stage, extension, css }: Availability) -> bool {
        stage.is_none_or(|stage| stage == self.stage)
            && extension.is_none_or(|extension| self.supports(extension))
            && css.is_none_or(|css| css == self.css)
    }
}

/// Which shaders have a built-in. Each `None` means all.
#[derive(Clone, Copy)]
pub(crate) struct Availability {
    pub stage: Option<Stage>,
    pub extension: Option<Extension>,
    pub css: Option<bool>,
}

pub(super) const ALL: Availability = Availability { stage: None, extension: None, css: None };
pub(super) const VERTEX: Availability = Availability { stage: Some(Stage::Vertex), ..ALL };
pub(super) const FRAGMENT: Availability = Availability { stage: Some(Stage::Fragment), ..ALL };

impl Availability {
    pub(super) const fn with(self, extension: Extension) -> Availability {
        Availability { extension: Some(extension), ..self }
    }

    pub(super) const fn css(self, css: bool) -> Availability {
        Availability { css: Some(css), ..self }
    }
}
