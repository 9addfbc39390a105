//! The language that the code is written in, and how it spells names.

use super::Config;
use crate::api::{Conventions, Options, Output, Stage};
use crate::lang::Language;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Glsl(Dialect),
    Hlsl(Profile),
    /// What naga writes.
    #[cfg(feature = "naga")]
    Module(super::ModuleTarget),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Dialect {
    /// GLSL ES, which has precisions. Otherwise desktop GLSL.
    pub es: bool,
    /// As `#version` gives it. The compatibility output is 120, and says so only if it must.
    pub version: u16,
    /// Whether `highp` is written as it is, and not as `mediump`.
    pub has_high: bool,
    pub has_centroid: bool,
    pub has_invariant: bool,
    pub invariant_all: InvariantAll,
    /// Whether the driver knows draw buffers by NVIDIA's name.
    pub nv_draw_buffers: bool,
    /// Whether functions that `main` does not reach are left out.
    pub omits_unreached: bool,
}

/// What `#pragma STDGL invariant(all)` becomes in a vertex shader.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum InvariantAll {
    #[default]
    Pragma,
    /// `invariant` on each output.
    Qualifiers,
}

impl Dialect {
    fn new(config: &Config, language: &Language, es: bool, version: u16) -> Dialect {
        let Config { settings, resources, .. } = config;
        let (is_309, is_vertex) = (settings.conventions == Conventions::Version309, language.stage == Stage::Vertex);
        let strips = settings.remove_invariant_and_centroid_for_essl3 && language.is_300();
        let keeps_pragma = version == 120 || version == 100 && !is_309;
        Dialect {
            es,
            version,
            has_high: is_vertex || language.fragment_has_high || !is_309,
            has_centroid: !strips || es || version >= 420,
            has_invariant: if is_vertex { !strips } else { version < 420 },
            invariant_all: match keeps_pragma && !settings.flatten_pragma_stdgl_invariant_all {
                true => InvariantAll::Pragma,
                false => InvariantAll::Qualifiers,
            },
            nv_draw_buffers: resources.nv_draw_buffers,
            omits_unreached: is_309,
        }
    }

    /// Whether it is GLSL 1.30 or later, with nothing that the core profile removed.
    pub fn is_core(self) -> bool {
        !self.es && self.version >= 130
    }

    pub fn is_desktop_below(self, version: u16) -> bool {
        !self.es && self.version < version
    }

    pub fn has_in_and_out(self) -> bool {
        self.version >= 130
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub model: Model,
    /// Whether `#line` comes before each statement.
    pub numbers_lines: bool,
    /// How many colours a shader that enables draw buffers gives.
    pub draw_buffers: u32,
}

/// A shader model of Direct3D.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    Three,
    Four,
}

impl Target {
    pub fn new(config: &Config, language: &Language) -> Target {
        let desktop = |version: u16| Target::Glsl(Dialect::new(config, language, false, version));
        let hlsl = |model: Model| {
            let draw_buffers = config.resources.max_draw_buffers.max(1) as u32;
            Target::Hlsl(Profile { model, numbers_lines: config.has(Options::LINE_DIRECTIVES), draw_buffers })
        };
        match config.output {
            Output::Essl => Target::Glsl(Dialect::new(config, language, true, language.version.number() as u16)),
            Output::Glsl => desktop(120),
            Output::Glsl130 => desktop(130),
            Output::Glsl140 => desktop(140),
            Output::Glsl150 => desktop(150),
            Output::Glsl330 => desktop(330),
            Output::Glsl400 => desktop(400),
            Output::Glsl410 => desktop(410),
            Output::Glsl420 => desktop(420),
            Output::Glsl430 => desktop(430),
            Output::Glsl440 => desktop(440),
            Output::Glsl450 => desktop(450),
            Output::Hlsl9 => hlsl(Model::Three),
            Output::Hlsl11 => hlsl(Model::Four),
            #[cfg(feature = "naga")]
            Output::SpirV | Output::Wgsl | Output::Msl | Output::Hlsl => {
                Target::Module(super::ModuleTarget::new(config).expect("naga writes these"))
            }
        }
    }

    pub fn is_module(self) -> bool {
        !matches!(self, Target::Glsl(_) | Target::Hlsl(_))
    }
}

/// The longest name that `MAP_LONG_VARIABLE_NAMES` leaves.
pub(crate) const LONGEST_MAPPED_NAME: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Naming {
    pub style: NameStyle,
    /// A longer name is replaced.
    pub longest: usize,
    /// Whose words a name must stay clear of.
    pub target: Target,
    /// Whether no name is written as it is, and the hashed ones are known only from reflection.
    pub is_disguised: bool,
}

/// How the code spells a name of the shader's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameStyle {
    /// As the source does, so it can hide a built-in.
    Kept,
    /// With `_u` before it.
    Prefixed,
    /// As the host's function hashes it.
    Hashed,
    /// The writer decorates it, keeps scopes apart, and names whatever has no name.
    Decorated,
}

impl Naming {
    pub fn new(config: &Config, target: Target) -> Naming {
        let is_disguised = config.settings.conventions == Conventions::Version309 && matches!(target, Target::Glsl(_));
        let style = match target {
            Target::Glsl(_) if config.name_hasher.is_some() => NameStyle::Hashed,
            Target::Glsl(_) if is_disguised => NameStyle::Prefixed,
            Target::Glsl(_) => NameStyle::Kept,
            Target::Hlsl(_) => NameStyle::Decorated,
            #[cfg(feature = "naga")]
            Target::Module(_) => NameStyle::Decorated,
        };
        let longest = if config.has(Options::MAP_LONG_VARIABLE_NAMES) { LONGEST_MAPPED_NAME } else { usize::MAX };
        Naming { style, longest, target, is_disguised }
    }
}
