//! Which validators run, and the limit that each enforces.

use super::Config;
use crate::api::{Options, Spec, Stage};
use crate::lang::Language;

/// A limit that is `None` is not enforced.
pub(crate) struct Checks {
    pub call_depth: Option<i32>,
    pub appendix_a: bool,
    pub timing: Option<Timing>,
    pub complexity: Option<i32>,
    /// The rows that the uniforms must pack into.
    pub uniform_vectors: Option<i32>,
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
        let resources = &config.resources;
        let limit = |option: Options, value: i32| config.has(option).then_some(value);
        let uniform_vectors = match language.stage {
            Stage::Vertex => resources.max_vertex_uniform_vectors,
            Stage::Fragment => resources.max_fragment_uniform_vectors,
        };
        Checks {
            call_depth: limit(Options::LIMIT_CALL_STACK_DEPTH, resources.max_call_stack_depth),
            appendix_a: language.web || config.has(Options::VALIDATE_LOOP_INDEXING),
            timing: config.has(Options::TIMING_RESTRICTIONS).then(|| match config.spec {
                Spec::WebGl => Timing::Enforced { dumps_graph: config.has(Options::DEPENDENCY_GRAPH) },
                _ => Timing::Unavailable,
            }),
            complexity: limit(Options::LIMIT_EXPRESSION_COMPLEXITY, resources.max_expression_complexity),
            uniform_vectors: limit(
                Options::ENFORCE_PACKING_RESTRICTIONS | Options::ATTRIBUTES_UNIFORMS,
                uniform_vectors,
            ),
        }
    }
}
