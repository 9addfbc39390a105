//! The language that the code is written in, and how it spells names.

use super::Config;
use crate::api::{Options, Output};

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Glsl(Dialect),
    Hlsl(Profile),
}

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// GLSL ES, which has precisions. Otherwise desktop GLSL.
    pub es: bool,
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
    pub fn new(config: &Config) -> Target {
        let hlsl = |model: Model| {
            let draw_buffers = config.resources.max_draw_buffers.max(1) as u32;
            Target::Hlsl(Profile { model, numbers_lines: config.has(Options::LINE_DIRECTIVES), draw_buffers })
        };
        match config.output {
            Output::Essl => Target::Glsl(Dialect { es: true }),
            Output::Glsl
            | Output::Glsl130
            | Output::Glsl140
            | Output::Glsl150
            | Output::Glsl330
            | Output::Glsl400
            | Output::Glsl410
            | Output::Glsl420
            | Output::Glsl430
            | Output::Glsl440
            | Output::Glsl450 => Target::Glsl(Dialect { es: false }),
            Output::Hlsl9 => hlsl(Model::Three),
            Output::Hlsl11 => hlsl(Model::Four),
        }
    }
}

/// The longest name that `MAP_LONG_VARIABLE_NAMES` leaves.
pub(crate) const LONGEST_MAPPED_NAME: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Naming {
    pub style: NameStyle,
    /// A longer name is replaced.
    pub longest: usize,
    pub reserved: Reserved,
}

/// How the code spells a name of the shader's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameStyle {
    /// As the source does, so it can hide a built-in.
    Kept,
    /// As the host's function hashes it.
    Hashed,
    /// The writer decorates it, keeps scopes apart, and names whatever has no name.
    Decorated,
}

/// Whose words a name must stay clear of.
#[derive(Clone, Copy)]
pub(crate) enum Reserved {
    Essl,
    Glsl,
    Hlsl,
}

impl Naming {
    pub fn new(config: &Config, target: Target) -> Naming {
        let plain = if config.name_hasher.is_some() { NameStyle::Hashed } else { NameStyle::Kept };
        let (style, reserved) = match target {
            Target::Glsl(Dialect { es: true }) => (plain, Reserved::Essl),
            Target::Glsl(Dialect { es: false }) => (plain, Reserved::Glsl),
            Target::Hlsl(_) => (NameStyle::Decorated, Reserved::Hlsl),
        };
        let longest = if config.has(Options::MAP_LONG_VARIABLE_NAMES) { LONGEST_MAPPED_NAME } else { usize::MAX };
        Naming { style, longest, reserved }
    }
}
