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
    /// Whether no global can start with a struct. A `const` becomes a function, and any other is set in `main`.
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
    /// Whether an index or an integer divisor that a driver may work out is kept valid.
    pub defines_undefined: bool,
    /// Whether the same holds for what would give an infinity or a NaN.
    pub needs_finite_constants: bool,
    pub trips_of_endless_loops: Option<i32>,
    pub splits_long_loops: bool,
    pub unfolding: Option<Unfolding>,
    /// Needs `unfolding`, whose analysis finds the indices that vary.
    pub loads_by_tests: bool,
    /// Needs `unfolding`, which leaves samplers only as arguments.
    pub takes_samplers_out_of_structs: bool,
    /// Needs `unfolding`, whose analysis finds the gradients.
    pub avoids_gradients_in_loops: bool,
    /// Whether even a loop that a uniform counts can take no gradient.
    pub gradients_need_constant_trips: bool,
    pub hides_loop_counts: bool,
    pub simplifies_exits: bool,
    pub keeps_branches: bool,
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
    /// Whether a division of integers is one too, unless it is by a power of two.
    pub quotients: bool,
    /// Whether a write by an index that varies needs a helper, unless it is into a variable that is an array.
    pub varying_stores: bool,
    /// Whether even that does.
    pub array_stores: bool,
    /// Whether `?:` blends its operands, so that one that can blow up needs an `if`.
    pub blends: bool,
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
            defines_undefined: false,
            needs_finite_constants: false,
            trips_of_endless_loops: None,
            splits_long_loops: false,
            unfolding: None,
            loads_by_tests: false,
            takes_samplers_out_of_structs: false,
            avoids_gradients_in_loops: false,
            gradients_need_constant_trips: false,
            hides_loop_counts: false,
            simplifies_exits: false,
            keeps_branches: false,
            workarounds: Workarounds::new(&config.settings, language, target),
        };
        match target {
            Target::Glsl(dialect) => common.for_glsl(config, language, checks, dialect),
            Target::Hlsl(profile) => common.for_hlsl(language, profile),
            #[cfg(feature = "naga")]
            Target::Module(_) => common.for_module(),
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

    #[cfg(feature = "naga")]
    fn for_module(self) -> Rewrites {
        Rewrites {
            orders_functions: true,
            moves_constant_structs: true,
            // Vulkan and Metal promise nothing of an index that is out of range.
            clamps_indices: true,
            clamping: ClampingStrategy::Function,
            frag_data: FragData::NeedsDirective,
            ..self
        }
    }

    fn for_hlsl(self, language: &Language, profile: Profile) -> Rewrites {
        let is_model_3 = profile.model == Model::Three;
        let blends = is_model_3 && language.stage == Stage::Vertex;
        Rewrites {
            orders_functions: true,
            // A struct's constructor is a function, and those come after the globals.
            moves_constant_structs: true,
            frag_data: FragData::NeedsDirective,
            packs_depth_range: true,
            defines_undefined: true,
            needs_finite_constants: is_model_3,
            trips_of_endless_loops: Some(if is_model_3 { 254 } else { i32::MAX }),
            splits_long_loops: is_model_3,
            unfolding: Some(Unfolding {
                products: true,
                quotients: is_model_3,
                varying_stores: true,
                array_stores: is_model_3,
                blends,
            }),
            loads_by_tests: blends,
            takes_samplers_out_of_structs: true,
            avoids_gradients_in_loops: language.stage == Stage::Fragment,
            gradients_need_constant_trips: is_model_3,
            hides_loop_counts: is_model_3,
            simplifies_exits: is_model_3,
            keeps_branches: blends,
            ..self
        }
    }
}
