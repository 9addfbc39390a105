//! Which rewrites run, and the policy of each. This is the one place that says what an output needs.

use super::{Checks, Config, Dialect, Model, NameStyle, Naming, Outputs, Profile, Target, Workarounds, Zeroing};
use crate::api::{ClampingStrategy, Options, Stage};
use crate::ir::{ExprId, Extension, Shader};
use crate::lang::Language;

#[derive(Clone, Copy)]
pub(crate) struct Rewrites {
    pub names: NameStyle,
    pub renames_css_main: bool,
    /// Whether `gl_FragDepthEXT` loses its suffix.
    pub renames_frag_depth: bool,
    /// Whether the functions that `main` does not reach are dropped.
    pub drops_unreached: bool,
    /// Whether a function named like a built-in may be one of its overloads in the output.
    pub renames_overloads: bool,
    /// Whether only the functions that `main` reaches stay, each after its callees.
    pub orders_functions: bool,
    /// Whether the initialiser of a constant struct moves to `main`, as those that are not constant do.
    pub moves_constant_structs: bool,
    pub zeroing: Zeroing,
    pub outputs: Outputs,
    pub unrolling: Option<Unrolling>,
    pub keeps_precision_of_constants: bool,
    pub emulation: Emulation,
    /// Whether every index that is not constant is clamped. Unrolling clamps some regardless.
    pub clamps_indices: bool,
    pub clamping: ClampingStrategy,
    pub frag_data: FragData,
    /// Whether `gl_DepthRange` becomes a vector.
    pub packs_depth_range: bool,
    pub splits_long_loops: bool,
    pub unfolding: Option<Unfolding>,
    /// Needs `unfolding`, which leaves samplers only as arguments.
    pub takes_samplers_out_of_structs: bool,
    /// Needs `unfolding`, whose analysis finds the gradients.
    pub avoids_gradients_in_loops: bool,
    pub workarounds: Workarounds,
}

/// Which built-in functions get a stand-in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Emulation {
    /// Those of revision 110's option.
    pub scalar_functions: bool,
    pub abs_int: bool,
    pub isnan: bool,
    pub atan2: bool,
    /// The version of desktop GLSL, if the source has functions that it may lack.
    pub glsl: Option<u16>,
}

impl Emulation {
    pub fn is_any(self) -> bool {
        self.scalar_functions || self.abs_int || self.isnan || self.atan2 || self.glsl.is_some()
    }

    pub fn is_below(self, version: u16) -> bool {
        self.glsl.is_some_and(|own| own < version)
    }
}

/// Which loops with an `int` index are unrolled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unrolling {
    All,
    /// Those whose index selects a sampler, which GLSL below 4.00 and Apple's drivers need as a constant.
    SamplerIndices,
}

/// What is unfolded besides commas, operands that may be skipped, and operands whose order matters.
#[derive(Clone, Copy, Default)]
pub(crate) struct Unfolding {
    /// Whether a product with a matrix is a call, which has no `*=` and whose chains nest.
    pub products: bool,
    /// Whether a write to a vector or matrix by an index that varies needs a helper.
    pub varying_stores: bool,
}

/// What the code has of `gl_FragData` past its first element.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FragData {
    #[default]
    Whole,
    /// All of it, but only a host with draw buffers takes a constant index above 0.
    ConstantsNeedExtension,
    /// Nothing, unless the shader enables draw buffers.
    NeedsDirective,
}

impl FragData {
    /// Whether an expression is all of `gl_FragData`, of which the code has only the first element.
    pub fn is_cut_short(self, shader: &Shader, id: ExprId) -> bool {
        self == FragData::NeedsDirective
            && shader.is_frag_data(id)
            && !shader.extension(Extension::DrawBuffers).ever_allowed
    }
}

impl Rewrites {
    pub fn new(config: &Config, language: &Language, checks: &Checks, target: Target, naming: Naming) -> Rewrites {
        let common = Rewrites {
            names: naming.style,
            renames_css_main: language.css,
            renames_frag_depth: false,
            drops_unreached: false,
            renames_overloads: false,
            orders_functions: false,
            moves_constant_structs: false,
            zeroing: Zeroing::new(config, language, target),
            outputs: Outputs::new(config, target),
            unrolling: None,
            keeps_precision_of_constants: false,
            emulation: Emulation::default(),
            clamps_indices: config.has(Options::CLAMP_INDIRECT_ARRAY_BOUNDS),
            clamping: config.resources.clamping_strategy,
            frag_data: FragData::Whole,
            packs_depth_range: false,
            splits_long_loops: false,
            unfolding: None,
            takes_samplers_out_of_structs: false,
            avoids_gradients_in_loops: false,
            workarounds: Workarounds::new(&config.settings, language, target),
        };
        match target {
            Target::Glsl(dialect) => common.for_glsl(config, language, checks, dialect),
            Target::Hlsl(profile) => common.for_hlsl(language, profile),
        }
    }

    fn for_glsl(self, config: &Config, language: &Language, checks: &Checks, dialect: Dialect) -> Rewrites {
        let (es, settings) = (dialect.es, &config.settings);
        let unrolling = if config.has(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX) {
            Some(Unrolling::All)
        } else {
            let needs_constants = dialect.is_core() && dialect.version < 400 && !language.is_300();
            (needs_constants || cfg!(target_vendor = "apple") && checks.appendix_a).then_some(Unrolling::SamplerIndices)
        };
        Rewrites {
            renames_frag_depth: !es,
            drops_unreached: dialect.omits_unreached,
            renames_overloads: dialect.is_core(),
            unrolling,
            keeps_precision_of_constants: es,
            emulation: Emulation {
                scalar_functions: config.has(Options::EMULATE_BUILT_IN_FUNCTIONS),
                abs_int: settings.emulate_abs_int_function && !es && language.stage == Stage::Vertex,
                isnan: settings.emulate_isnan_float_function && !es,
                atan2: settings.emulate_atan2_float_function,
                glsl: (!es && language.is_300()).then_some(dialect.version),
            },
            frag_data: if es { FragData::ConstantsNeedExtension } else { FragData::Whole },
            ..self
        }
    }

    fn for_hlsl(self, language: &Language, profile: Profile) -> Rewrites {
        Rewrites {
            orders_functions: true,
            // A struct's constructor is a function, and those come after the globals.
            moves_constant_structs: true,
            frag_data: FragData::NeedsDirective,
            packs_depth_range: true,
            splits_long_loops: profile.model == Model::Three,
            unfolding: Some(Unfolding { products: true, varying_stores: true }),
            takes_samplers_out_of_structs: true,
            avoids_gradients_in_loops: language.stage == Stage::Fragment,
            ..self
        }
    }
}
