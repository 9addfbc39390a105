//! Which validators run, and the limit that each enforces.

use super::Config;
use crate::api::{Conventions, Options, Spec, Stage};
use crate::lang::Language;

/// A limit that is `None` is not enforced.
pub(crate) struct Checks {
    pub call_depth: Option<i32>,
    pub appendix_a: bool,
    pub timing: Option<Timing>,
    pub complexity: Option<i32>,
    pub sizes: Sizes,
    pub rejects_undefined_behaviour: bool,
    pub packing: Option<Packing>,
    pub lints: bool,
}

pub(crate) struct Sizes {
    pub parameters: Option<i32>,
    pub blocks: Option<i32>,
    pub variables: Option<SizeLimits>,
    pub rejects_large_variables: bool,
    pub limits_output_varyings: bool,
}

/// In bytes of the `std140` layout.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimits {
    pub any: u64,
    pub private: u64,
}

/// The list of uniforms that must pack, and into how many vectors.
#[derive(Clone, Copy)]
pub(crate) enum Packing {
    Flat(i32),
    Tree(i32),
}

#[derive(Clone, Copy)]
pub(crate) enum Timing {
    /// The spec has no such rules, so the compile fails.
    Unavailable,
    Enforced {
        dumps_graph: bool,
    },
}

impl Checks {
    pub(super) fn new(config: &Config, language: &Language) -> Checks {
        let Config { resources, settings, .. } = config;
        let is_309 = settings.conventions == Conventions::Version309;
        let bytes = |limit: usize| if limit == 0 { u64::MAX } else { limit as u64 };
        let limit = |option: Options, value: i32| config.has(option).then_some(value);
        let (uniform_vectors, blocks) = match language.stage {
            Stage::Vertex => (resources.max_vertex_uniform_vectors, resources.max_vertex_uniform_blocks),
            Stage::Fragment => (resources.max_fragment_uniform_vectors, resources.max_fragment_uniform_blocks),
        };
        Checks {
            call_depth: limit(Options::LIMIT_CALL_STACK_DEPTH, resources.max_call_stack_depth),
            appendix_a: language.web && !language.is_300() || config.has(Options::VALIDATE_LOOP_INDEXING),
            timing: config.has(Options::TIMING_RESTRICTIONS).then(|| match config.spec {
                Spec::WebGl => Timing::Enforced { dumps_graph: config.has(Options::DEPENDENCY_GRAPH) },
                _ => Timing::Unavailable,
            }),
            complexity: limit(Options::LIMIT_EXPRESSION_COMPLEXITY, resources.max_expression_complexity),
            sizes: Sizes {
                parameters: limit(Options::LIMIT_EXPRESSION_COMPLEXITY, resources.max_function_parameters)
                    .filter(|_| is_309),
                blocks: settings.validate_per_stage_max_uniform_blocks.then_some(blocks),
                variables: (is_309 && language.web).then(|| SizeLimits {
                    any: bytes(resources.max_variable_size_in_bytes),
                    private: bytes(resources.max_private_variable_size_in_bytes),
                }),
                rejects_large_variables: settings.reject_webgl_shaders_with_large_variables,
                limits_output_varyings: settings.limit_output_varyings_to_256 && language.stage == Stage::Vertex,
            },
            lints: settings.lint,
            rejects_undefined_behaviour: settings.reject_webgl_shaders_with_undefined_behavior,
            packing: limit(Options::ENFORCE_PACKING_RESTRICTIONS, uniform_vectors).and_then(|vectors| {
                if config.has(Options::ATTRIBUTES_UNIFORMS) && !is_309 {
                    return Some(Packing::Flat(vectors));
                }
                (is_309 || settings.reflect).then_some(Packing::Tree(vectors))
            }),
        }
    }
}
