//! The choices of a compile, as the bits of a number in a comment on the shader's first line.
//!
//! An input is thus a plain shader file, and one without that line has the settings 0.

use std::hash::{DefaultHasher, Hash, Hasher};

use shaderlang::{ClampingStrategy, Compiler, Options, Output, Resources, Spec, Stage};

pub const OUTPUTS: [Output; 4] = [Output::Essl, Output::Glsl, Output::Hlsl9, Output::Hlsl11];

/// The low 16 bits toggle [`Options`]. The methods say what the others do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings(pub u64);

impl Settings {
    /// How many bits have a meaning.
    pub const BITS: u32 = 43;

    pub fn of(input: &[u8]) -> Settings {
        let digits = input.strip_prefix(b"// ").and_then(|rest| str::from_utf8(rest.get(..12)?).ok());
        Settings(digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(0))
    }

    pub fn line(self) -> String {
        format!("// {:012x}\n", self.0)
    }

    fn bit(self, bit: u32) -> bool {
        self.0 >> bit & 1 != 0
    }

    fn choose<T: Copy, const N: usize>(self, first_bit: u32, choices: [T; N]) -> T {
        choices[(self.0 >> first_bit) as usize % N]
    }

    pub fn options(self) -> Options {
        Options::from_bits_truncate(self.0 as u32) ^ (Options::OBJECT_CODE | Options::ATTRIBUTES_UNIFORMS)
    }

    pub fn stage(self) -> Stage {
        self.choose(16, [Stage::Fragment, Stage::Vertex])
    }

    pub fn spec(self) -> Spec {
        self.choose(17, [Spec::WebGl, Spec::Gles2, Spec::CssShaders, Spec::Gles2])
    }

    pub fn resources(self) -> Resources {
        let limit = |first_bit, usual| self.choose(first_bit, [usual, 2, 7, 4096, 0, -1, i32::MAX, i32::MIN]);
        let mut resources = Resources::default();
        resources.oes_standard_derivatives = !self.bit(20);
        resources.oes_egl_image_external = !self.bit(21);
        resources.arb_texture_rectangle = !self.bit(22);
        resources.ext_draw_buffers = !self.bit(23);
        resources.ext_frag_depth = !self.bit(24);
        resources.fragment_precision_high = !self.bit(25);
        resources.clamping_strategy = self.choose(26, [ClampingStrategy::Intrinsic, ClampingStrategy::Function]);
        resources.max_draw_buffers = limit(28, 4);
        resources.max_vertex_uniform_vectors = limit(31, 128);
        resources.max_fragment_uniform_vectors = limit(31, 16);
        resources.max_expression_complexity = limit(34, 256);
        resources.max_call_stack_depth = limit(37, 256);
        resources.max_vertex_attribs = limit(40, 8);
        resources.max_varying_vectors = limit(40, 8);
        resources.max_texture_image_units = limit(40, 8);
        resources.max_vertex_texture_image_units = limit(40, 0);
        resources.max_combined_texture_image_units = limit(40, 8);
        resources
    }

    pub fn compiler(self, output: Output) -> Compiler {
        let mut compiler = Compiler::new(self.stage(), self.spec(), output, self.resources());
        if self.bit(19) {
            // A short hash makes names collide.
            let mask = if self.bit(27) { 0xFF } else { u64::MAX };
            compiler.set_name_hasher(move |name| {
                let mut hasher = DefaultHasher::new();
                name.hash(&mut hasher);
                hasher.finish() & mask
            });
        }
        compiler
    }
}
