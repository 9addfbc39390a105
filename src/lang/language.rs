//! The language that one shader is written in, and which shaders have a built-in.

use super::{Extension, ExtensionSet};
use crate::api::{Precision, Stage};

/// A version of GLSL ES.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Es100,
    Es300,
}

impl Version {
    /// As `#version` gives it.
    pub fn number(self) -> u32 {
        match self {
            Version::Es100 => 100,
            Version::Es300 => 300,
        }
    }
}

/// What a shader may say. Passes ask this, and never which spec or options it came from.
#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub version: Version,
    /// Whether `#version 300 es` would be taken.
    pub offers_300: bool,
    pub stage: Stage,
    /// Whether the rules hold that both versions of WebGL have.
    pub web: bool,
    /// Whether those hold too that WebGL 2 adds, for a shader of either version.
    pub webgl2: bool,
    /// Whether it is a CSS custom filter.
    pub css: bool,
    /// Whether fragment shaders have `highp`.
    pub fragment_has_high: bool,
    /// Whether a declaration may say `highp` even where the stage lacks it.
    pub tolerates_high: bool,
    /// Whether a token may have 1,024 characters, and not just 256.
    pub long_tokens: bool,
    /// Whether `#extension` governs the samplers that extensions add, as it does all else.
    pub samplers_need_directive: bool,
    /// Those that the host supports.
    pub extensions: ExtensionSet,
}

impl Default for Language {
    fn default() -> Self {
        Language {
            version: Version::Es100,
            offers_300: false,
            stage: Stage::Vertex,
            web: false,
            webgl2: false,
            css: false,
            fragment_has_high: false,
            tolerates_high: false,
            long_tokens: false,
            samplers_need_directive: false,
            extensions: ExtensionSet::EMPTY,
        }
    }
}

impl Language {
    pub fn is_300(&self) -> bool {
        self.version == Version::Es300
    }

    /// The highest precision that the stage is known to have.
    pub fn best_precision(&self) -> Precision {
        if self.stage == Stage::Vertex || self.fragment_has_high { Precision::High } else { Precision::Medium }
    }

    pub fn supports(&self, extension: Extension) -> bool {
        self.extensions.contains(extension)
    }

    #[inline]
    pub fn has(&self, Availability { version, stage, extensions, css }: Availability) -> bool {
        version.is_none_or(|version| version == self.version)
            && stage.is_none_or(|stage| stage == self.stage)
            && (extensions.is_empty() || extensions.meets(self.extensions))
            && css.is_none_or(|css| css == self.css)
    }
}

/// Which shaders have a built-in. Each `None` means all.
#[derive(Clone, Copy)]
pub(crate) struct Availability {
    pub version: Option<Version>,
    pub stage: Option<Stage>,
    pub css: Option<bool>,
    /// If there are any, one of them must be supported.
    pub extensions: ExtensionSet,
}

pub(super) const ALL: Availability =
    Availability { version: None, stage: None, css: None, extensions: ExtensionSet::EMPTY };
pub(super) const V100: Availability = Availability { version: Some(Version::Es100), ..ALL };
pub(super) const V300: Availability = Availability { version: Some(Version::Es300), ..ALL };

impl Availability {
    pub(super) const fn vertex(self) -> Availability {
        Availability { stage: Some(Stage::Vertex), ..self }
    }

    pub(super) const fn fragment(self) -> Availability {
        Availability { stage: Some(Stage::Fragment), ..self }
    }

    pub(super) const fn with(self, extension: Extension) -> Availability {
        Availability { extensions: self.extensions.with(extension), ..self }
    }

    pub(super) const fn css(self, css: bool) -> Availability {
        Availability { css: Some(css), ..self }
    }
}
