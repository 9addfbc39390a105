//! Static tables of the built-in functions, variables and extensions.

mod functions;
mod variables;
pub(crate) mod words;

pub(crate) use functions::{candidates, function_exists, resolve};
pub(crate) use variables::{DEPTH_RANGE_FIELDS, DEPTH_RANGE_TYPE, VariableType, constant, variable};

use crate::api::{Resources, Stage};
use crate::ir::{Extension, TypeId};
use crate::plan::Config;

pub(crate) fn is_supported(extension: Extension, resources: &Resources) -> bool {
    match extension {
        Extension::TextureRectangle => resources.arb_texture_rectangle,
        Extension::DrawBuffers => resources.ext_draw_buffers,
        Extension::FragDepth => resources.ext_frag_depth,
        Extension::ImageExternal => resources.oes_egl_image_external,
        Extension::StandardDerivatives => resources.oes_standard_derivatives,
    }
}

/// The extension that adds a type. Such a type needs no directive.
pub(crate) fn extension_of_type(ty: TypeId) -> Option<Extension> {
    match ty {
        TypeId::SAMPLER_EXTERNAL => Some(Extension::ImageExternal),
        TypeId::SAMPLER_2D_RECT => Some(Extension::TextureRectangle),
        _ => None,
    }
}

/// Which shaders have a built-in.
#[derive(Clone, Copy)]
pub(crate) struct Availability {
    pub stage: Option<Stage>,
    pub extension: Option<Extension>,
}

impl Availability {
    const ALWAYS: Availability = Availability { stage: None, extension: None };
    const VERTEX: Availability = Availability { stage: Some(Stage::Vertex), extension: None };
    const FRAGMENT: Availability = Availability { stage: Some(Stage::Fragment), extension: None };

    const fn with(self, extension: Extension) -> Availability {
        Availability { extension: Some(extension), ..self }
    }

    pub fn holds(self, config: &Config) -> bool {
        self.stage.is_none_or(|stage| stage == config.stage)
            && self.extension.is_none_or(|extension| is_supported(extension, &config.resources))
    }
}
