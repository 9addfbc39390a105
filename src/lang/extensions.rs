//! The extensions.

use super::words::word_enum;
use crate::api::Resources;

/// A row has the extension's name, the resource that offers it, and whether a use needs `#extension`.
macro_rules! extensions {
    ($($variant:ident $word:literal $resource:ident $needs_directive:literal;)*) => {
        word_enum!(Extension: $($variant $word)*);

        impl Extension {
            pub fn needs_directive(self) -> bool {
                [$($needs_directive),*][self as usize]
            }
        }

        impl ExtensionSet {
            pub fn offered_by(resources: &Resources) -> ExtensionSet {
                ExtensionSet($(u32::from(resources.$resource) << Extension::$variant as u32)|*)
            }
        }
    };
}

extensions! {
    TextureRectangle "GL_ARB_texture_rectangle" arb_texture_rectangle false;
    DrawBuffers "GL_EXT_draw_buffers" ext_draw_buffers true;
    FragDepth "GL_EXT_frag_depth" ext_frag_depth true;
    ImageExternal "GL_OES_EGL_image_external" oes_egl_image_external false;
    StandardDerivatives "GL_OES_standard_derivatives" oes_standard_derivatives true;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ExtensionSet(u32);

const _: () = assert!(Extension::ALL.len() <= u32::BITS as usize);

impl ExtensionSet {
    pub fn contains(self, extension: Extension) -> bool {
        self.0 & 1 << extension as u32 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behaviour {
    Require,
    Enable,
    Warn,
    Disable,
}

impl Behaviour {
    pub fn keyword(self) -> &'static str {
        match self {
            Behaviour::Require => "require",
            Behaviour::Enable => "enable",
            Behaviour::Warn => "warn",
            Behaviour::Disable => "disable",
        }
    }
}
