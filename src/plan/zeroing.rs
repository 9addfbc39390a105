//! What starts at zero, and what is done to the outputs however `main` ends.

use super::{Config, Target};
use crate::api::{Conventions, Stage};
use crate::lang::Language;

/// When a kind of thing is zeroed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum When {
    Never,
    /// Unless the shader plainly sets it before anything can read it.
    IfUnset,
    Always,
}

#[derive(Clone, Copy)]
pub(crate) struct Zeroing {
    /// Locals, globals and `out` parameters.
    pub variables: bool,
    /// What rewrites declare and then set: temporaries, and globals whose initialisers moved.
    pub placeholders: bool,
    /// The value of a function that reaches its end. `Always` trusts only a last statement that returns.
    pub results: When,
    /// Varyings, or colours.
    pub outputs: When,
    pub position: When,
    pub point_size: When,
    /// `IfUnset` starts it at the fragment's own depth.
    pub depth: When,
    /// Whether `gl_Position` and `gl_PointSize` are zeroed even if the shader does not name them.
    pub adds_position: bool,
    pub adds_point_size: bool,
    /// Whether the output can cast zero to any type. Otherwise arrays and structs are zeroed by part.
    pub casts: bool,
    pub loops: bool,
}

impl Zeroing {
    pub fn new(config: &Config, language: &Language, target: Target) -> Zeroing {
        let (settings, is_vertex) = (&config.settings, language.stage == Stage::Vertex);
        let when = |always: bool, if_unset: bool| match (always, if_unset) {
            (true, _) => When::Always,
            (false, true) => When::IfUnset,
            (false, false) => When::Never,
        };
        let asked = settings.init_output_variables || settings.init_fragment_output_variables && !is_vertex;
        let variables = language.web || settings.initialize_uninitialized_locals;
        let (adds_position, adds_point_size) = (settings.init_gl_position, settings.init_gl_point_size);
        let depth = when(asked, language.web);
        match target {
            Target::Glsl(dialect) => {
                // Desktop GLSL links only if `main` writes `gl_Position` and each varying that the next stage reads.
                let is_needed = language.web || is_vertex && !dialect.es;
                Zeroing {
                    variables,
                    placeholders: false,
                    results: when(false, variables),
                    outputs: when(asked, is_needed),
                    position: when(asked || adds_position, is_needed),
                    point_size: when(asked || adds_point_size, language.web),
                    depth,
                    adds_position: adds_position || is_needed,
                    adds_point_size,
                    casts: false,
                    loops: !settings.dont_use_loops_to_initialize_variables,
                }
            }
            // fxc can reject a read of what it does not see written. The writer gives the outputs their start.
            Target::Hlsl(_) => Zeroing {
                variables: true,
                placeholders: true,
                results: When::Always,
                outputs: When::Never,
                position: When::Never,
                point_size: when(asked || adds_point_size, false),
                depth,
                adds_position: false,
                adds_point_size,
                casts: true,
                loops: false,
            },
            // naga starts every global at zero, outputs included, and each function ends in a `return`.
            #[cfg(feature = "naga")]
            Target::Module(_) => Zeroing {
                variables: true,
                placeholders: false,
                results: When::Never,
                outputs: When::Never,
                position: When::Never,
                point_size: when(adds_point_size, false),
                depth: depth.max(When::IfUnset),
                adds_position: false,
                adds_point_size,
                casts: true,
                loops: false,
            },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Outputs {
    /// Whether a mention in a function that nothing reaches is in the code.
    pub counts_unreached: bool,
    /// Whether the code, and not the driver, takes `gl_FragColor` to every draw buffer.
    pub broadcasts: bool,
    pub draw_buffers: i32,
    pub greatest_point_size: Option<f32>,
    pub clamps_depth: bool,
}

impl Outputs {
    pub fn new(Config { settings, resources, .. }: &Config, target: Target) -> Outputs {
        let is_309 = settings.conventions == Conventions::Version309;
        Outputs {
            counts_unreached: matches!(target, Target::Glsl(dialect) if !dialect.omits_unreached),
            // A core profile has no `gl_FragColor` for the driver to copy.
            broadcasts: matches!(target, Target::Glsl(dialect) if is_309 || dialect.is_core()),
            draw_buffers: resources.max_draw_buffers,
            greatest_point_size: settings.clamp_point_size.then_some(resources.max_point_size.0),
            clamps_depth: settings.clamp_frag_depth,
        }
    }
}
