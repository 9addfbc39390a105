//! What the benchmark asks of a translator, and shaderlang's answer.

use shaderlang::{Compiler, Options, Output, Resources, Spec, Stage};

use crate::shader::Shader;

pub const OUTPUTS: [(Output, &str); 4] =
    [(Output::Essl, "ESSL"), (Output::Glsl, "GLSL"), (Output::Hlsl9, "HLSL9"), (Output::Hlsl11, "HLSL11")];

#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    /// Code and reflection.
    Plain,
    /// Also clamping, long names, packing and both limits.
    Browser,
}

pub trait Engine: Sync {
    fn name(&self) -> &'static str;

    /// A handle for WebGL shaders on [`gpu`].
    fn construct(&self, stage: Stage, output: Output) -> Box<dyn Handle>;
}

pub trait Handle {
    /// Compiles, and copies the code out as a host would.
    fn compile(&mut self, shader: &Shader, steps: Steps, code: &mut Vec<u8>) -> bool;

    fn log(&self) -> String;
}

/// A desktop GPU with WebGL's extensions. Every engine gets the same.
pub fn gpu() -> Resources {
    let mut gpu = Resources::default();
    gpu.max_vertex_attribs = 16;
    gpu.max_vertex_uniform_vectors = 1024;
    gpu.max_varying_vectors = 30;
    gpu.max_vertex_texture_image_units = 16;
    gpu.max_combined_texture_image_units = 32;
    gpu.max_texture_image_units = 16;
    gpu.max_fragment_uniform_vectors = 1024;
    gpu.max_draw_buffers = 8;
    gpu.oes_standard_derivatives = true;
    gpu.ext_draw_buffers = true;
    gpu.ext_frag_depth = true;
    gpu.fragment_precision_high = true;
    gpu
}

pub struct Shaderlang(Resources);

impl Shaderlang {
    pub fn new() -> Shaderlang {
        Shaderlang(gpu())
    }
}

impl Engine for Shaderlang {
    fn name(&self) -> &'static str {
        "shaderlang"
    }

    fn construct(&self, stage: Stage, output: Output) -> Box<dyn Handle> {
        Box::new(Compiler::new(stage, Spec::WebGl, output, self.0.clone()))
    }
}

impl Handle for Compiler {
    fn compile(&mut self, shader: &Shader, steps: Steps, code: &mut Vec<u8>) -> bool {
        let mut options = Options::OBJECT_CODE | Options::ATTRIBUTES_UNIFORMS;
        if steps == Steps::Browser {
            options |= Options::CLAMP_INDIRECT_ARRAY_BOUNDS
                | Options::MAP_LONG_VARIABLE_NAMES
                | Options::ENFORCE_PACKING_RESTRICTIONS
                | Options::LIMIT_EXPRESSION_COMPLEXITY
                | Options::LIMIT_CALL_STACK_DEPTH;
        }
        let accepted = Compiler::compile(self, shader.source.as_bytes(), options).is_ok();
        self.translation().code().as_bytes().clone_into(code);
        accepted
    }

    fn log(&self) -> String {
        Compiler::log(self).to_owned()
    }
}
