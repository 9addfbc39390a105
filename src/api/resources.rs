//! What the host's GPU offers.

use super::ClampingStrategy;
#[cfg(doc)]
use super::Options;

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
