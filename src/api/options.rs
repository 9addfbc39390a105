//! What a caller chooses: the stage, the rules, the output and the optional steps.

#[cfg(doc)]
use super::{Resources, Settings};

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
    /// GLSL ES 3.00 and 1.00, as OpenGL ES 3.0 takes them.
    Gles3,
    /// GLSL ES 3.00 and 1.00 with the restrictions of WebGL 2.0.
    WebGl2,
}

/// The language of the translated code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Output {
    /// GLSL ES, in the version of the source.
    Essl,
    /// Desktop GLSL 1.10, or 1.20 where the shader needs it.
    Glsl,
    /// HLSL for Direct3D 9 (shader model 3).
    Hlsl9,
    /// HLSL for Direct3D 11 (shader model 4).
    Hlsl11,
    /// Desktop GLSL 1.30, valid in a core profile.
    Glsl130,
    /// Desktop GLSL 1.40, valid in a core profile.
    Glsl140,
    /// Desktop GLSL 1.50, valid in a core profile.
    Glsl150,
    /// Desktop GLSL 3.30, valid in a core profile.
    Glsl330,
    /// Desktop GLSL 4.00, valid in a core profile.
    Glsl400,
    /// Desktop GLSL 4.10, valid in a core profile.
    Glsl410,
    /// Desktop GLSL 4.20, valid in a core profile.
    Glsl420,
    /// Desktop GLSL 4.30, valid in a core profile.
    Glsl430,
    /// Desktop GLSL 4.40, valid in a core profile.
    Glsl440,
    /// Desktop GLSL 4.50, valid in a core profile.
    Glsl450,
    /// SPIR-V 1.3, for Vulkan 1.1. It is in [`Translation::spirv`](crate::Translation::spirv).
    #[cfg(feature = "naga")]
    SpirV,
    /// WGSL, for WebGPU.
    #[cfg(feature = "naga")]
    Wgsl,
    /// The Metal Shading Language 2.2.
    #[cfg(feature = "naga")]
    Msl,
    /// HLSL for Direct3D 12 (shader model 5.1 and later).
    #[cfg(feature = "naga")]
    Hlsl,
}

impl Output {
    #[cfg(feature = "capi")]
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
    /// The bits are those of revision 110's `ShCompileOptions`. All other choices are [`Settings`].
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
