//! What a call can choose, the names of the choices, and the defaults.

use std::path::PathBuf;

use anstream::ColorChoice;
use shaderlang::{ClampingStrategy, Options, Output, Resources, Spec, Stage};

/// Each value of a choice, under its name on the command line.
pub type Names<T> = &'static [(&'static str, T)];
pub type Field<T> = fn(&mut Resources) -> &mut T;

pub const STAGES: Names<Stage> =
    &[("vertex", Stage::Vertex), ("fragment", Stage::Fragment), ("vert", Stage::Vertex), ("frag", Stage::Fragment)];
pub const SPECS: Names<Spec> = &[("webgl", Spec::WebGl), ("gles2", Spec::Gles2), ("css", Spec::CssShaders)];
pub const OUTPUTS: Names<Output> =
    &[("essl", Output::Essl), ("glsl", Output::Glsl), ("hlsl9", Output::Hlsl9), ("hlsl11", Output::Hlsl11)];
pub const STRATEGIES: Names<ClampingStrategy> =
    &[("intrinsic", ClampingStrategy::Intrinsic), ("function", ClampingStrategy::Function)];
pub const COLORS: Names<ColorChoice> =
    &[("auto", ColorChoice::Auto), ("always", ColorChoice::Always), ("never", ColorChoice::Never)];

const PACKING: Options = Options::ENFORCE_PACKING_RESTRICTIONS.union(Options::ATTRIBUTES_UNIFORMS);
const BROWSER: Options = PACKING
    .union(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
    .union(Options::MAP_LONG_VARIABLE_NAMES)
    .union(Options::LIMIT_EXPRESSION_COMPLEXITY)
    .union(Options::LIMIT_CALL_STACK_DEPTH);

/// A step that does nothing without another brings that one along.
pub const STEPS: Names<Options> = &[
    ("browser", BROWSER),
    ("clamp-indirect-array-bounds", Options::CLAMP_INDIRECT_ARRAY_BOUNDS),
    ("map-long-variable-names", Options::MAP_LONG_VARIABLE_NAMES),
    ("enforce-packing-restrictions", PACKING),
    ("limit-expression-complexity", Options::LIMIT_EXPRESSION_COMPLEXITY),
    ("limit-call-stack-depth", Options::LIMIT_CALL_STACK_DEPTH),
    ("validate-loop-indexing", Options::VALIDATE_LOOP_INDEXING),
    ("timing-restrictions", Options::TIMING_RESTRICTIONS),
    ("unroll-for-loop-with-integer-index", Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX),
    ("emulate-built-in-functions", Options::EMULATE_BUILT_IN_FUNCTIONS),
    ("line-directives", Options::LINE_DIRECTIVES.union(Options::SOURCE_PATH)),
    ("intermediate-tree", Options::INTERMEDIATE_TREE),
    ("dependency-graph", Options::DEPENDENCY_GRAPH.union(Options::TIMING_RESTRICTIONS)),
];

pub const EXTENSIONS: Names<Field<bool>> = &[
    ("OES_standard_derivatives", |gpu| &mut gpu.oes_standard_derivatives),
    ("EXT_draw_buffers", |gpu| &mut gpu.ext_draw_buffers),
    ("EXT_frag_depth", |gpu| &mut gpu.ext_frag_depth),
    ("OES_EGL_image_external", |gpu| &mut gpu.oes_egl_image_external),
    ("ARB_texture_rectangle", |gpu| &mut gpu.arb_texture_rectangle),
];

pub const MAXIMUMS: Names<Field<i32>> = &[
    ("max-vertex-attribs", |gpu| &mut gpu.max_vertex_attribs),
    ("max-vertex-uniform-vectors", |gpu| &mut gpu.max_vertex_uniform_vectors),
    ("max-varying-vectors", |gpu| &mut gpu.max_varying_vectors),
    ("max-vertex-texture-image-units", |gpu| &mut gpu.max_vertex_texture_image_units),
    ("max-combined-texture-image-units", |gpu| &mut gpu.max_combined_texture_image_units),
    ("max-texture-image-units", |gpu| &mut gpu.max_texture_image_units),
    ("max-fragment-uniform-vectors", |gpu| &mut gpu.max_fragment_uniform_vectors),
    ("max-draw-buffers", |gpu| &mut gpu.max_draw_buffers),
    ("max-expression-complexity", |gpu| &mut gpu.max_expression_complexity),
    ("max-call-stack-depth", |gpu| &mut gpu.max_call_stack_depth),
];

/// Case does not matter.
pub fn find<T: Copy>(names: Names<T>, wanted: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
}

pub struct Settings {
    /// As they were named: `-` is standard input.
    pub files: Vec<PathBuf>,
    pub stage: Option<Stage>,
    pub spec: Spec,
    pub output: Output,
    pub options: Options,
    pub resources: Resources,
    pub defines: Vec<(String, String)>,
    pub hash_names: bool,
    pub source_path: Option<String>,
    pub out_file: Option<PathBuf>,
    pub json: bool,
    pub color: ColorChoice,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            files: Vec::new(),
            stage: None,
            spec: Spec::WebGl,
            output: Output::Essl,
            options: Options::OBJECT_CODE,
            resources: desktop_gpu(),
            defines: Vec::new(),
            hash_names: false,
            source_path: None,
            out_file: None,
            json: false,
            color: ColorChoice::Auto,
        }
    }
}

/// The library's defaults are the minimums, which would reject many shaders that every browser runs.
fn desktop_gpu() -> Resources {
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
