//! The outputs that naga writes.

use super::Config;
use crate::api::{Coordinates, Output};

#[derive(Clone, Copy)]
pub(crate) struct ModuleTarget {
    pub format: Format,
    pub coordinates: Coordinates,
    /// How many of them `gl_FragColor` may reach.
    pub draw_buffers: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    SpirV,
    Wgsl,
    Msl,
    Hlsl,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Format::SpirV => "SPIR-V",
            Format::Wgsl => "WGSL",
            Format::Msl => "MSL",
            Format::Hlsl => "HLSL",
        }
    }
}

impl ModuleTarget {
    pub fn new(config: &Config) -> Option<ModuleTarget> {
        let format = match config.output {
            Output::SpirV => Format::SpirV,
            Output::Wgsl => Format::Wgsl,
            Output::Msl => Format::Msl,
            Output::Hlsl => Format::Hlsl,
            _ => return None,
        };
        Some(ModuleTarget {
            format,
            coordinates: config.settings.coordinates,
            draw_buffers: config.resources.max_draw_buffers,
        })
    }
}
