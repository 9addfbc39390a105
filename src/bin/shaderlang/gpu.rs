//! The GPU that a call describes.

use shaderlang::{PointSize, Resource, ResourceKind, Resources};

#[derive(Default)]
pub struct Gpu {
    /// Whether it starts from the least that OpenGL ES allows, and not from a desktop's.
    pub minimal: bool,
    /// In the order of the call. Each value suits its resource.
    pub changes: Vec<(Resource, f64)>,
}

/// What a page or a program asks the GPU for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// OpenGL ES 2.0 or WebGL 1.0.
    Es2,
    Es3,
    WebGl2,
}

impl Gpu {
    pub fn resources(&self, context: Context) -> Resources {
        let mut gpu = match context {
            _ if !self.minimal => desktop(context),
            Context::Es2 => Resources::default(),
            Context::Es3 | Context::WebGl2 => least_for_es3(),
        };
        for &(resource, value) in &self.changes {
            gpu.set(resource, value).expect("the value was checked as an argument");
        }
        gpu
    }
}

/// Each extension's name without `GL_`, and the resource that offers it.
pub fn extensions() -> impl Iterator<Item = (&'static str, Resource)> {
    let switches = Resource::all().filter(|resource| resource.kind() == ResourceKind::Switch);
    switches.filter_map(|resource| Some((resource.angle_name().filter(|name| name.contains('_'))?, resource)))
}

/// An extension that `message` names, and that `resources` do not offer.
pub fn withheld_extension(message: &str, resources: &Resources) -> Option<&'static str> {
    let mut named = message.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let (name, resource) =
        named.find_map(|word| extensions().find(|&(name, _)| word.strip_prefix("GL_") == Some(name)))?;
    (resources.get(resource) == 0.0 && !message.contains("built into")).then_some(name)
}

/// The library's defaults are the minimums, which would reject many shaders that every browser runs.
fn desktop(context: Context) -> Resources {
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
    let mut gpu = Resources::default();
    gpu.max_vertex_attribs = 16;
    gpu.max_vertex_uniform_vectors = 256;
    gpu.max_fragment_uniform_vectors = 224;
    gpu.max_varying_vectors = 15;
    gpu.max_vertex_texture_image_units = 16;
    gpu.max_texture_image_units = 16;
    gpu.max_combined_texture_image_units = 32;
    gpu.max_draw_buffers = 4;
    gpu.fragment_precision_high = true;
    gpu
}
