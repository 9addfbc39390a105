//! The extensions.

use super::Version::{self, Es100, Es300};
use super::words::word_enum;
use crate::api::Resources;

/// A row has the extension's name, the resource that offers it, and the versions that it adds anything to.
macro_rules! extensions {
    ($($variant:ident $word:literal $resource:ident $versions:expr;)*) => {
        word_enum!(Extension: $($variant $word)*);

        impl Extension {
            pub fn extends(self, version: Version) -> bool {
                match self {
                    $(Extension::$variant => $versions.contains(&version)),*
                }
            }
        }

        impl ExtensionSet {
            pub fn offered_by(resources: &Resources) -> ExtensionSet {
                ExtensionSet($(u16::from(resources.$resource) << Extension::$variant as u16)|*)
            }
        }
    };
}

extensions! {
    TextureRectangle "GL_ARB_texture_rectangle" arb_texture_rectangle [Es100, Es300];
    DrawBuffers "GL_EXT_draw_buffers" ext_draw_buffers [Es100];
    FragDepth "GL_EXT_frag_depth" ext_frag_depth [Es100];
    ImageExternal "GL_OES_EGL_image_external" oes_egl_image_external [Es100, Es300];
    StandardDerivatives "GL_OES_standard_derivatives" oes_standard_derivatives [Es100];
    ShaderTextureLod "GL_EXT_shader_texture_lod" ext_shader_texture_lod [Es100];
    Multiview2 "GL_OVR_multiview2" ovr_multiview2 [Es300];
    Multiview "GL_OVR_multiview" ovr_multiview [Es300];
    MultiDraw "GL_ANGLE_multi_draw" angle_multi_draw [Es100, Es300];
    BaseVertexBaseInstance "GL_ANGLE_base_vertex_base_instance_shader_builtin" angle_base_vertex_base_instance_shader_builtin [Es300];
    BlendFuncExtended "GL_EXT_blend_func_extended" ext_blend_func_extended [Es100, Es300];
    StreamConsumerExternal "GL_NV_EGL_stream_consumer_external" nv_egl_stream_consumer_external [Es100, Es300];
    ImageExternalEssl3 "GL_OES_EGL_image_external_essl3" oes_egl_image_external_essl3 [Es300];
}

impl Extension {
    /// What holds until a directive names it.
    pub fn initial_behaviour(self) -> Behaviour {
        if self == Extension::TextureRectangle { Behaviour::Enable } else { Behaviour::Disable }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ExtensionSet(u16);

const _: () = assert!(Extension::ALL.len() <= u16::BITS as usize);

impl ExtensionSet {
    pub const EMPTY: ExtensionSet = ExtensionSet(0);
    /// Either gives all that the other does.
    pub const MULTIVIEW: ExtensionSet = ExtensionSet::of(Extension::Multiview2).with(Extension::Multiview);

    pub const fn of(extension: Extension) -> ExtensionSet {
        ExtensionSet(1 << extension as u16)
    }

    pub const fn with(self, extension: Extension) -> ExtensionSet {
        ExtensionSet(self.0 | ExtensionSet::of(extension).0)
    }

    pub fn remove(&mut self, extension: Extension) {
        self.0 &= !ExtensionSet::of(extension).0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: ExtensionSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, extension: Extension) -> bool {
        self.meets(ExtensionSet::of(extension))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Extension> + Clone {
        std::iter::from_fn(move || {
            let first = *Extension::ALL.get(self.0.trailing_zeros() as usize)?;
            self.remove(first);
            Some(first)
        })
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
