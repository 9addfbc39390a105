//! What a caller chooses: the stage, the rules, the output and the host's resources.

/// The pipeline stage that a shader is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// A vertex shader.
    Vertex,
    /// A fragment shader.
    Fragment,
}

/// The rules that a shader must follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spec {
    /// GLSL ES 1.00, as OpenGL ES 2.0 takes it.
    Gles2,
    /// GLSL ES 1.00 with the restrictions of WebGL 1.0.
    WebGl,
    /// WebGL's rules, for CSS custom filters.
    CssShaders,
}

impl Spec {
    /// Whether WebGL's restrictions hold.
    pub(crate) fn is_web(self) -> bool {
        self != Spec::Gles2
    }
}

/// The language of the translated code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Output {
    /// GLSL ES 1.00.
    Essl,
    /// Desktop GLSL 1.10, or 1.20 where the shader needs it.
    Glsl,
    /// HLSL for Direct3D 9 (shader model 3).
    Hlsl9,
    /// HLSL for Direct3D 11 (shader model 4).
    Hlsl11,
}

impl Output {
    pub(crate) fn is_hlsl(self) -> bool {
        matches!(self, Output::Hlsl9 | Output::Hlsl11)
    }
}

/// A precision qualifier, ordered from least to most precise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    /// `lowp`
    Low = 1,
    /// `mediump`
    Medium,
    /// `highp`
    High,
}

impl Precision {
    /// The qualifier as a shader spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            Precision::Low => "lowp",
            Precision::Medium => "mediump",
            Precision::High => "highp",
        }
    }
}

/// How [`Options::CLAMP_INDIRECT_ARRAY_BOUNDS`] writes a clamp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClampingStrategy {
    /// With the built-in `clamp`, on the index as a `float`.
    #[default]
    Intrinsic,
    /// With an integer function that the code defines.
    Function,
}

bitflags::bitflags! {
    /// The optional steps of a compile. With none, a compile only validates.
    ///
    /// The bits are those of `ShCompileOptions`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Options: u32 {
        /// Hold loops and indices to Appendix A of GLSL ES 1.00, as the web specs always do.
        const VALIDATE_LOOP_INDEXING = 0x0001;
        /// Add the typed tree to the log.
        const INTERMEDIATE_TREE = 0x0002;
        /// Write the translated code.
        const OBJECT_CODE = 0x0004;
        /// List the attributes and uniforms.
        const ATTRIBUTES_UNIFORMS = 0x0008;
        /// Put `#line` before each statement of HLSL output.
        const LINE_DIRECTIVES = 0x0010;
        /// Take the first string as the source's path, which `#line` then names.
        const SOURCE_PATH = 0x0020;
        /// Shorten names of more than 32 characters.
        const MAP_LONG_VARIABLE_NAMES = 0x0040;
        /// Unroll `for` loops that have an `int` index, in ESSL and GLSL.
        const UNROLL_FOR_LOOP_WITH_INTEGER_INDEX = 0x0080;
        /// Replace the built-in functions that some drivers get wrong, in ESSL and GLSL.
        const EMULATE_BUILT_IN_FUNCTIONS = 0x0100;
        /// Reject a shader whose running time may depend on the contents of a texture.
        const TIMING_RESTRICTIONS = 0x0200;
        /// With `TIMING_RESTRICTIONS`, add the flows between variables to the log.
        const DEPENDENCY_GRAPH = 0x0400;
        /// With `ATTRIBUTES_UNIFORMS`, reject uniforms that do not fit the host's registers.
        const ENFORCE_PACKING_RESTRICTIONS = 0x0800;
        /// Force every index that is not constant into range.
        const CLAMP_INDIRECT_ARRAY_BOUNDS = 0x1000;
        /// Enforce [`Resources::max_expression_complexity`].
        const LIMIT_EXPRESSION_COMPLEXITY = 0x2000;
        /// Enforce [`Resources::max_call_stack_depth`].
        const LIMIT_CALL_STACK_DEPTH = 0x4000;
    }
}

/// What the host's GPU offers. The defaults are the minimums of OpenGL ES 2.0.
///
/// ```
/// let mut resources = shaderlang::Resources::default();
/// resources.oes_standard_derivatives = true;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// The value of `gl_MaxVertexAttribs`.
    pub max_vertex_attribs: i32,
    /// The value of `gl_MaxVertexUniformVectors`, and the rows that a vertex shader packs into.
    pub max_vertex_uniform_vectors: i32,
    /// The value of `gl_MaxVaryingVectors`.
    pub max_varying_vectors: i32,
    /// The value of `gl_MaxVertexTextureImageUnits`.
    pub max_vertex_texture_image_units: i32,
    /// The value of `gl_MaxCombinedTextureImageUnits`.
    pub max_combined_texture_image_units: i32,
    /// The value of `gl_MaxTextureImageUnits`.
    pub max_texture_image_units: i32,
    /// The value of `gl_MaxFragmentUniformVectors`, and the rows that a fragment shader packs into.
    pub max_fragment_uniform_vectors: i32,
    /// The value of `gl_MaxDrawBuffers`, and the length of `gl_FragData`.
    pub max_draw_buffers: i32,
    /// Whether `GL_OES_standard_derivatives` is supported.
    pub oes_standard_derivatives: bool,
    /// Whether `GL_OES_EGL_image_external` is supported.
    pub oes_egl_image_external: bool,
    /// Whether `GL_ARB_texture_rectangle` is supported.
    pub arb_texture_rectangle: bool,
    /// Whether `GL_EXT_draw_buffers` is supported.
    pub ext_draw_buffers: bool,
    /// Whether `GL_EXT_frag_depth` is supported.
    pub ext_frag_depth: bool,
    /// Whether fragment shaders have `highp`.
    pub fragment_precision_high: bool,
    /// How indices are clamped.
    pub clamping_strategy: ClampingStrategy,
    /// The greatest height of a shader's tree, under [`Options::LIMIT_EXPRESSION_COMPLEXITY`].
    pub max_expression_complexity: i32,
    /// The call depth that is too deep, under [`Options::LIMIT_CALL_STACK_DEPTH`].
    pub max_call_stack_depth: i32,
}

impl Default for Resources {
    fn default() -> Self {
        Resources {
            max_vertex_attribs: 8,
            max_vertex_uniform_vectors: 128,
            max_varying_vectors: 8,
            max_vertex_texture_image_units: 0,
            max_combined_texture_image_units: 8,
            max_texture_image_units: 8,
            max_fragment_uniform_vectors: 16,
            max_draw_buffers: 1,
            oes_standard_derivatives: false,
            oes_egl_image_external: false,
            arb_texture_rectangle: false,
            ext_draw_buffers: false,
            ext_frag_depth: false,
            fragment_precision_high: false,
            clamping_strategy: ClampingStrategy::Intrinsic,
            max_expression_complexity: 256,
            max_call_stack_depth: 256,
        }
    }
}

/// A host's hash of a name.
pub(crate) type NameHasher = Box<dyn Fn(&str) -> u64 + Send + Sync>;

/// Every choice that a compile depends on, apart from its source.
pub(crate) struct Config {
    pub stage: Stage,
    pub spec: Spec,
    pub output: Output,
    pub resources: Resources,
    /// The options of the compile in progress.
    pub options: Options,
    pub name_hasher: Option<NameHasher>,
    /// The caller's macros, as names and bodies.
    pub defines: Vec<(String, String)>,
}

impl Config {
    pub fn has(&self, options: Options) -> bool {
        self.options.contains(options)
    }

    pub fn checks_appendix_a(&self) -> bool {
        self.spec.is_web() || self.has(Options::VALIDATE_LOOP_INDEXING)
    }
}
