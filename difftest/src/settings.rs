//! The host's choices for one program: the spec, the options and the resources.

use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use shaderlang::{ClampingStrategy, Compiler, Options, Output, Resources, Spec, Stage, Translation};

use crate::report::Failure;

/// What softpipe reports, so that `gl_MaxVertexAttribs` means the same in an original and its translation.
pub const MAX_VERTEX_ATTRIBS: i32 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub spec: Spec,
    pub options: Options,
    pub clamping: ClampingStrategy,
    pub hashing: bool,
}

impl Settings {
    pub const PLAIN: Settings = Settings {
        spec: Spec::Gles2,
        options: Options::empty(),
        clamping: ClampingStrategy::Intrinsic,
        hashing: false,
    };

    pub fn random(rng: &mut Rng, specs: &[Spec]) -> Settings {
        let mut options = Options::empty();
        for (option, percent) in [
            (Options::VALIDATE_LOOP_INDEXING, 10),
            (Options::INTERMEDIATE_TREE, 5),
            (Options::LINE_DIRECTIVES, 20),
            (Options::MAP_LONG_VARIABLE_NAMES, 50),
            (Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX, 40),
            (Options::EMULATE_BUILT_IN_FUNCTIONS, 50),
            (Options::ENFORCE_PACKING_RESTRICTIONS, 20),
            (Options::CLAMP_INDIRECT_ARRAY_BOUNDS, 50),
            (Options::LIMIT_EXPRESSION_COMPLEXITY, 20),
            (Options::LIMIT_CALL_STACK_DEPTH, 20),
        ] {
            options.set(option, rng.u32(..100) < percent);
        }
        let clamping = if rng.bool() { ClampingStrategy::Intrinsic } else { ClampingStrategy::Function };
        Settings { spec: specs[rng.usize(..specs.len())], options, clamping, hashing: rng.u32(..4) == 0 }
    }

    pub fn is_web(&self) -> bool {
        self.spec != Spec::Gles2
    }

    pub fn checks_appendix_a(&self) -> bool {
        self.is_web() || self.options.contains(Options::VALIDATE_LOOP_INDEXING)
    }

    pub fn clamps(&self) -> bool {
        self.options.contains(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
    }

    /// Runs the library: gives the translation, unless the shader is rejected, and the log. A panic is a failure.
    pub fn compile(
        &self,
        source: &str,
        stage: Stage,
        output: Output,
    ) -> Result<(Option<Translation>, String), Failure> {
        let mut resources = Resources::default();
        resources.max_vertex_attribs = MAX_VERTEX_ATTRIBS;
        resources.max_fragment_uniform_vectors = 1024;
        resources.max_vertex_uniform_vectors = 1024;
        resources.fragment_precision_high = true;
        resources.oes_standard_derivatives = true;
        resources.ext_frag_depth = true;
        resources.clamping_strategy = self.clamping;
        let mut compiler = Compiler::new(stage, self.spec, output, resources);
        if self.hashing {
            compiler.set_name_hasher(hash);
        }
        let options = self.options | Options::OBJECT_CODE | Options::ATTRIBUTES_UNIFORMS;
        let compile = || (compiler.compile(source, options).ok().cloned(), compiler.log().to_owned());
        panic::catch_unwind(AssertUnwindSafe(compile))
            .map_err(|_| Failure::new(format!("{output:?}: the library panicked"), String::new()))
    }

    /// Translates a shader that is known to be valid.
    pub fn translate(&self, source: &str, stage: Stage, output: Output) -> Result<Translation, Failure> {
        let (translation, log) = self.compile(source, stage, output)?;
        translation.ok_or_else(|| Failure::from_log("the library rejects it", &log, ""))
    }
}

/// FNV-1a.
pub fn hash(name: &str) -> u64 {
    name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
