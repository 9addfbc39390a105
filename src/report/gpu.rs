//! The GPU that a tool assumes.

use crate::api::{PointSize, Resource, ResourceKind, Resources};

/// What a page or a program asks the GPU for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// OpenGL ES 2.0 or WebGL 1.0.
    Es2,
    Es3,
    WebGl2,
}

impl Resource {
    /// The name of the extension that it offers, without `GL_`.
    pub fn extension(self) -> Option<&'static str> {
        self.angle_name().filter(|name| self.kind() == ResourceKind::Switch && name.contains('_'))
    }

    /// The resource that offers an extension. The name may be in any case, and start with `GL_`.
    pub fn of_extension(name: &str) -> Option<Resource> {
        let name = name.strip_prefix("GL_").unwrap_or(name);
        Resource::all().find(|resource| resource.extension().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    }
}

/// An extension that `message` names, and that `resources` do not offer.
pub(super) fn withheld_extension(message: &str, resources: &Resources) -> Option<&'static str> {
    let mut named = message.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let resource = named.find_map(|word| {
        let name = word.strip_prefix("GL_")?;
        Resource::all().find(|resource| resource.extension() == Some(name))
    })?;
    resource.extension().filter(|_| resources.get(resource) == 0.0 && !message.contains("built into"))
}

pub(super) fn least(context: Context) -> Resources {
    if context == Context::Es2 { Resources::default() } else { least_for_es3() }
}

/// The library's defaults are the minimums, which would reject many shaders that every browser runs.
pub(super) fn desktop(context: Context) -> Resources {
    let mut gpu = least_for_es3();
    gpu.max_vertex_uniform_vectors = 1024;
    gpu.max_fragment_uniform_vectors = 1024;
    gpu.max_varying_vectors = 30;
    gpu.max_vertex_output_vectors = 30;
    gpu.max_fragment_input_vectors = 30;
    gpu.max_draw_buffers = 8;
    gpu.max_dual_source_draw_buffers = 1;
    gpu.max_point_size = PointSize(1024.0);
    // WebGL 2 has them in GLSL ES 3.00, and offers them to neither version.
    let offered = context != Context::WebGl2;
    (gpu.oes_standard_derivatives, gpu.ext_draw_buffers, gpu.ext_frag_depth) = (offered, offered, offered);
    gpu
}

fn least_for_es3() -> Resources {
    Resources {
        max_vertex_attribs: 16,
        max_vertex_uniform_vectors: 256,
        max_fragment_uniform_vectors: 224,
        max_varying_vectors: 15,
        max_vertex_texture_image_units: 16,
        max_texture_image_units: 16,
        max_combined_texture_image_units: 32,
        max_draw_buffers: 4,
        fragment_precision_high: true,
        ..Resources::default()
    }
}
