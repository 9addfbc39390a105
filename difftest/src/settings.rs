//! The host's choices for one program: the language, the spec, the options and the resources.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use shaderlang::{
    ClampingStrategy, Compiler, Conventions, Options, Output, Resources, Setting, Spec, Stage, Translation,
};

use crate::report::Failure;

/// What softpipe reports, so that `gl_MaxVertexAttribs` means the same in an original and its translation.
pub const MAX_VERTEX_ATTRIBS: i32 = 16;
pub const MAX_DRAW_BUFFERS: u32 = 4;

/// A language, and the options and outputs that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// GLSL ES 1.00, with the options of revision 110.
    Revision110,
    /// GLSL ES 1.00, with today's options and outputs.
    Today,
    /// GLSL ES 3.00, likewise.
    Es300,
}

/// Each desktop output, and the highest version that it writes.
pub const DESKTOP: [(Output, u32); 11] = [
    (Output::Glsl, 120),
    (Output::Glsl130, 130),
    (Output::Glsl140, 140),
    (Output::Glsl150, 150),
    (Output::Glsl330, 330),
    (Output::Glsl400, 400),
    (Output::Glsl410, 410),
    (Output::Glsl420, 420),
    (Output::Glsl430, 430),
    (Output::Glsl440, 440),
    (Output::Glsl450, 450),
];

/// How often each is set, in percent: under revision 110, and otherwise.
const OPTIONS: [(Options, [u32; 2]); 10] = [
    (Options::VALIDATE_LOOP_INDEXING, [10, 4]),
    (Options::INTERMEDIATE_TREE, [5, 3]),
    (Options::LINE_DIRECTIVES, [20, 5]),
    (Options::MAP_LONG_VARIABLE_NAMES, [50, 10]),
    (Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX, [40, 10]),
    (Options::EMULATE_BUILT_IN_FUNCTIONS, [50, 10]),
    (Options::ENFORCE_PACKING_RESTRICTIONS, [20, 20]),
    (Options::CLAMP_INDIRECT_ARRAY_BOUNDS, [50, 50]),
    (Options::LIMIT_EXPRESSION_COMPLEXITY, [20, 20]),
    (Options::LIMIT_CALL_STACK_DEPTH, [20, 20]),
];

#[derive(Clone)]
pub struct Settings {
    pub edition: Edition,
    pub spec: Spec,
    /// The output that is drawn beside ESSL, and its version. The program uses only what that can express.
    pub desktop: (Output, u32),
    pub options: Options,
    pub today: shaderlang::Settings,
    pub clamping: ClampingStrategy,
    pub hashing: bool,
    pub draw_buffers: u32,
}

impl Settings {
    pub fn plain(edition: Edition) -> Settings {
        let is_300 = edition == Edition::Es300;
        let mut today = shaderlang::Settings::default();
        today.reflect = edition != Edition::Revision110;
        Settings {
            edition,
            spec: if is_300 { Spec::Gles3 } else { Spec::Gles2 },
            desktop: DESKTOP[if is_300 { DESKTOP.len() - 1 } else { 0 }],
            options: Options::empty(),
            today,
            clamping: ClampingStrategy::Intrinsic,
            hashing: false,
            draw_buffers: if is_300 { MAX_DRAW_BUFFERS } else { 1 },
        }
    }

    pub fn random(rng: &mut Rng, edition: Edition, specs: &[Spec]) -> Settings {
        let mut settings = Settings::plain(edition);
        let is_new = edition != Edition::Revision110;
        for (option, percents) in OPTIONS {
            settings.options.set(option, rng.u32(..100) < percents[usize::from(is_new)]);
        }
        if is_new {
            let percent = [10, 35, 35, 80][rng.usize(..4)];
            for setting in Setting::all().filter(|setting| setting.angle_name().is_some()) {
                settings.today.set(setting, rng.u32(..100) < percent);
            }
            if rng.u32(..5) > 0 {
                settings.today.conventions = Conventions::Version309;
            }
            // The old versions lack the most, so they come up more often.
            let first = usize::from(settings.is_300());
            settings.desktop = DESKTOP[if rng.bool() { rng.usize(first..5) } else { rng.usize(first..DESKTOP.len()) }];
        }
        let clamping = if rng.bool() { ClampingStrategy::Intrinsic } else { ClampingStrategy::Function };
        Settings { spec: specs[rng.usize(..specs.len())], clamping, hashing: rng.u32(..4) == 0, ..settings }
    }

    pub fn is_300(&self) -> bool {
        self.edition == Edition::Es300
    }

    pub fn is_web(&self) -> bool {
        !matches!(self.spec, Spec::Gles2 | Spec::Gles3)
    }

    pub fn checks_appendix_a(&self) -> bool {
        self.is_web() && !self.is_300() || self.options.contains(Options::VALIDATE_LOOP_INDEXING)
    }

    pub fn clamps(&self) -> bool {
        self.options.contains(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
    }

    pub fn resources(&self) -> Resources {
        let mut resources = Resources::default();
        resources.max_vertex_attribs = MAX_VERTEX_ATTRIBS;
        resources.max_fragment_uniform_vectors = 1024;
        resources.max_vertex_uniform_vectors = 1024;
        resources.max_varying_vectors = 32;
        resources.max_vertex_output_vectors = 32;
        resources.max_fragment_input_vectors = 32;
        resources.max_vertex_texture_image_units = 32;
        resources.max_texture_image_units = 32;
        resources.max_combined_texture_image_units = 64;
        resources.max_draw_buffers = self.draw_buffers as i32;
        resources.max_point_size.0 = 1.0;
        resources.fragment_precision_high = true;
        resources.oes_standard_derivatives = true;
        resources.ext_frag_depth = true;
        resources.ext_draw_buffers = self.draw_buffers > 1;
        resources.clamping_strategy = self.clamping;
        resources
    }

    /// Runs the library: gives the translation, unless the shader is rejected, and the log. A panic is a failure.
    pub fn compile(
        &self,
        source: &str,
        stage: Stage,
        output: Output,
    ) -> Result<(Option<Translation>, String), Failure> {
        let mut compiler = Compiler::new(stage, self.spec, output, self.resources());
        compiler.set_settings(self.today.clone());
        if self.hashing {
            compiler.set_name_hasher(hash);
        }
        let mut options = self.options | Options::OBJECT_CODE;
        options.set(Options::ATTRIBUTES_UNIFORMS, !self.today.reflect);
        let compile = || (compiler.compile(source, options).ok().cloned(), compiler.log().to_owned());
        // The failure has the message. The hook would print it at each step of shrinking.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let outcome = panic::catch_unwind(AssertUnwindSafe(compile));
        panic::set_hook(hook);
        outcome.map_err(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            Failure::from_log("the library panicked", message.or(payload.downcast_ref().copied()).unwrap_or(""), "")
        })
    }

    /// Translates a shader that is known to be valid.
    pub fn translate(&self, source: &str, stage: Stage, output: Output) -> Result<Translation, Failure> {
        let (translation, log) = self.compile(source, stage, output)?;
        translation.ok_or_else(|| Failure::from_log("the library rejects it", &log, ""))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { spec, desktop: (desktop, _), options, today, clamping, hashing, draw_buffers, .. } = self;
        write!(formatter, "{spec:?}, {desktop:?}, {:?}, {options:?}, {clamping:?}", today.conventions)?;
        write!(formatter, ", hashing: {hashing}, draw buffers: {draw_buffers}")?;
        Setting::all().filter(|&each| today.get(each)).try_for_each(|each| write!(formatter, ", {}", each.name()))
    }
}

/// FNV-1a.
pub fn hash(name: &str) -> u64 {
    name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
