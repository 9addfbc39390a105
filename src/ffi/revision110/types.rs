//! The types of `GLSLANG/ShaderLang.h`, under their C names. Their comments become the header's.

#![allow(non_camel_case_types, non_snake_case)]
#![allow(dead_code, reason = "the host constructs these values")]

use std::mem::MaybeUninit;

use libc::{c_char, c_int, c_void, size_t};

/// The stage that a compiler's shaders are written for.
#[repr(C)]
pub enum ShShaderType {
    /// Equal to `GL_FRAGMENT_SHADER`.
    SH_FRAGMENT_SHADER = 0x8B30,
    /// Equal to `GL_VERTEX_SHADER`.
    SH_VERTEX_SHADER = 0x8B31,
}

/// The rules that a shader must follow.
#[repr(C)]
pub enum ShShaderSpec {
    /// GLSL ES 1.00, as OpenGL ES 2.0 takes it.
    SH_GLES2_SPEC = 0x8B40,
    /// Adds the restrictions of WebGL 1.0, among them Appendix A's on loops and indices.
    /// Variables that may be read before they are written start at zero.
    SH_WEBGL_SPEC = 0x8B41,
    /// WebGL's rules, for CSS custom filters. `main` becomes `css_main`, and a fragment shader
    /// writes `css_MixColor` and `css_ColorMatrix`, which the host must declare ahead of the code.
    SH_CSS_SHADERS_SPEC = 0x8B42,
}

/// The language of the object code.
#[repr(C)]
pub enum ShShaderOutput {
    /// GLSL ES 1.00, with no `#version` line.
    SH_ESSL_OUTPUT = 0x8B45,
    /// Desktop GLSL 1.10, or 1.20 where the shader needs it.
    SH_GLSL_OUTPUT = 0x8B46,
    /// Another name for `SH_HLSL9_OUTPUT`.
    #[cfg(any())]
    SH_HLSL_OUTPUT = 0x8B47,
    /// HLSL for Direct3D 9.
    SH_HLSL9_OUTPUT = 0x8B47,
    /// HLSL for Direct3D 11.
    SH_HLSL11_OUTPUT = 0x8B48,
}

/// The type of an attribute or uniform. Each has the value of its OpenGL constant.
#[repr(C)]
pub enum ShDataType {
    /// No type. It is never reported.
    SH_NONE = 0,
    /// `int`
    SH_INT = 0x1404,
    /// `float`
    SH_FLOAT = 0x1406,
    /// `vec2`
    SH_FLOAT_VEC2 = 0x8B50,
    /// `vec3`
    SH_FLOAT_VEC3 = 0x8B51,
    /// `vec4`
    SH_FLOAT_VEC4 = 0x8B52,
    /// `ivec2`
    SH_INT_VEC2 = 0x8B53,
    /// `ivec3`
    SH_INT_VEC3 = 0x8B54,
    /// `ivec4`
    SH_INT_VEC4 = 0x8B55,
    /// `bool`
    SH_BOOL = 0x8B56,
    /// `bvec2`
    SH_BOOL_VEC2 = 0x8B57,
    /// `bvec3`
    SH_BOOL_VEC3 = 0x8B58,
    /// `bvec4`
    SH_BOOL_VEC4 = 0x8B59,
    /// `mat2`
    SH_FLOAT_MAT2 = 0x8B5A,
    /// `mat3`
    SH_FLOAT_MAT3 = 0x8B5B,
    /// `mat4`
    SH_FLOAT_MAT4 = 0x8B5C,
    /// `sampler2D`
    SH_SAMPLER_2D = 0x8B5E,
    /// `samplerCube`
    SH_SAMPLER_CUBE = 0x8B60,
    /// `sampler2DRect`
    SH_SAMPLER_2D_RECT_ARB = 0x8B63,
    /// `samplerExternalOES`
    SH_SAMPLER_EXTERNAL_OES = 0x8D66,
}

/// A question about the last compile. Every length is a buffer's size in bytes, the NUL included.
#[repr(C)]
pub enum ShShaderInfo {
    /// The exact size for `ShGetInfoLog`: 1 if the log is empty.
    SH_INFO_LOG_LENGTH = 0x8B84,
    /// The exact size for `ShGetObjectCode`: 1 if there is no code.
    SH_OBJECT_CODE_LENGTH = 0x8B88,
    /// The number of entries that `ShGetActiveUniform` has.
    SH_ACTIVE_UNIFORMS = 0x8B86,
    /// The size for `name` in `ShGetActiveUniform`: 257, or more if a path into a struct needs it.
    SH_ACTIVE_UNIFORM_MAX_LENGTH = 0x8B87,
    /// The number of entries that `ShGetActiveAttrib` has.
    SH_ACTIVE_ATTRIBUTES = 0x8B89,
    /// The size for `name` in `ShGetActiveAttrib`: 257.
    SH_ACTIVE_ATTRIBUTE_MAX_LENGTH = 0x8B8A,
    /// The size for `mappedName` in both of those: 257, or more if a path into a struct needs it.
    SH_MAPPED_NAME_MAX_LENGTH = 0x6000,
    /// The size for `name` in `ShGetNameHashingEntry`: 257.
    SH_NAME_MAX_LENGTH = 0x6001,
    /// The size for `hashedName` in `ShGetNameHashingEntry`: 23, or 0 with no hash function.
    SH_HASHED_NAME_MAX_LENGTH = 0x6002,
    /// The number of entries that `ShGetNameHashingEntry` has.
    SH_HASHED_NAMES_COUNT = 0x6003,
    /// The registers of HLSL uniforms. Only `ShGetInfoPointer` answers it.
    SH_ACTIVE_UNIFORMS_ARRAY = 0x6004,
}

/// The optional steps of `ShCompile`, to be joined with `|`.
#[repr(C)]
pub enum ShCompileOptions {
    /// No optional step. Every compile validates.
    SH_VALIDATE = 0,
    /// Hold loops and indices to Appendix A of GLSL ES 1.00, as the WebGL and CSS specs always do.
    SH_VALIDATE_LOOP_INDEXING = 0x0001,
    /// Add the typed tree of an accepted shader to the log.
    SH_INTERMEDIATE_TREE = 0x0002,
    /// Write the code that `ShGetObjectCode` returns.
    SH_OBJECT_CODE = 0x0004,
    /// Fill the lists of `ShGetActiveAttrib` and `ShGetActiveUniform`.
    SH_ATTRIBUTES_UNIFORMS = 0x0008,
    /// Put `#line` before each statement of HLSL code.
    SH_LINE_DIRECTIVES = 0x0010,
    /// Take the first string as the source's path, which `#line` then names. It may be NULL.
    SH_SOURCE_PATH = 0x0020,
    /// Shorten names of more than 32 characters. A name gets the same short form in every shader.
    SH_MAP_LONG_VARIABLE_NAMES = 0x0040,
    /// Unroll `for` loops that have an `int` index, in ESSL and GLSL.
    SH_UNROLL_FOR_LOOP_WITH_INTEGER_INDEX = 0x0080,
    /// In ESSL and GLSL, replace calls that some drivers get wrong: `cos` in a fragment shader,
    /// and `distance`, `dot`, `length`, `normalize` and `reflect` on scalars.
    SH_EMULATE_BUILT_IN_FUNCTIONS = 0x0100,
    /// Reject a shader whose running time may depend on the contents of a texture.
    /// Under any spec but `SH_WEBGL_SPEC` it rejects every shader.
    SH_TIMING_RESTRICTIONS = 0x0200,
    /// With `SH_TIMING_RESTRICTIONS`, add a fragment shader's flows between variables to the log.
    SH_DEPENDENCY_GRAPH = 0x0400,
    /// With `SH_ATTRIBUTES_UNIFORMS`, reject uniforms that do not pack into the stage's vectors.
    SH_ENFORCE_PACKING_RESTRICTIONS = 0x0800,
    /// Force every index that is not constant into range, as `ArrayIndexClampingStrategy` says.
    SH_CLAMP_INDIRECT_ARRAY_BOUNDS = 0x1000,
    /// Enforce `MaxExpressionComplexity`.
    SH_LIMIT_EXPRESSION_COMPLEXITY = 0x2000,
    /// Enforce `MaxCallStackDepth`, and reject recursion even where `main` cannot reach it.
    SH_LIMIT_CALL_STACK_DEPTH = 0x4000,
}

/// How `SH_CLAMP_INDIRECT_ARRAY_BOUNDS` writes a clamp. Any other value acts as the first.
#[repr(C)]
pub enum ShArrayIndexClampingStrategy {
    /// With the built-in `clamp`, on the index as a `float`.
    SH_CLAMP_WITH_CLAMP_INTRINSIC = 1,
    /// With `webgl_int_clamp`, which the code defines.
    SH_CLAMP_WITH_USER_DEFINED_INT_CLAMP_FUNCTION = 2,
}

/// A compiler and the results of its last compile. One thread at a time may use a handle;
/// handles share nothing, so different ones work in parallel.
pub type ShHandle = *mut c_void;

/// The header takes this type from `KHR/khrplatform.h`.
type khronos_uint64_t = u64;

/// Hashes a NUL-terminated name of the given length. `ShCompile` calls it on its own thread.
/// It must return normally, and must not use the handle that is compiling.
pub type ShHashFunction64 = Option<unsafe extern "C" fn(*const c_char, size_t) -> khronos_uint64_t>;

/// What the host's GPU offers. Fill it with `ShInitBuiltInResources`, then change what differs.
#[repr(C)]
pub struct ShBuiltInResources {
    /// The value of `gl_MaxVertexAttribs`. Default 8.
    pub MaxVertexAttribs: c_int,
    /// The value of `gl_MaxVertexUniformVectors`, and the rows that a vertex shader packs into. Default 128.
    pub MaxVertexUniformVectors: c_int,
    /// The value of `gl_MaxVaryingVectors`. Default 8.
    pub MaxVaryingVectors: c_int,
    /// The value of `gl_MaxVertexTextureImageUnits`. Default 0.
    pub MaxVertexTextureImageUnits: c_int,
    /// The value of `gl_MaxCombinedTextureImageUnits`. Default 8.
    pub MaxCombinedTextureImageUnits: c_int,
    /// The value of `gl_MaxTextureImageUnits`. Default 8.
    pub MaxTextureImageUnits: c_int,
    /// The value of `gl_MaxFragmentUniformVectors`, and the rows that a fragment shader packs into. Default 16.
    pub MaxFragmentUniformVectors: c_int,
    /// The value of `gl_MaxDrawBuffers`, and the length of `gl_FragData`. Default 1.
    pub MaxDrawBuffers: c_int,
    /// Non-zero if `GL_OES_standard_derivatives` is supported. Default 0.
    pub OES_standard_derivatives: c_int,
    /// Non-zero if `GL_OES_EGL_image_external` is supported. Default 0.
    pub OES_EGL_image_external: c_int,
    /// Non-zero if `GL_ARB_texture_rectangle` is supported. Default 0.
    pub ARB_texture_rectangle: c_int,
    /// Non-zero if `GL_EXT_draw_buffers` is supported. Default 0.
    pub EXT_draw_buffers: c_int,
    /// Non-zero if `GL_EXT_frag_depth` is supported. Default 0.
    pub EXT_frag_depth: c_int,
    /// Non-zero if fragment shaders have `highp`. Default 0.
    pub FragmentPrecisionHigh: c_int,
    /// If set, ESSL and GLSL code spells each of the shader's names as `webgl_` and its hash
    /// in hexadecimal. Default NULL.
    pub HashFunction: ShHashFunction64,
    /// How indices are clamped. Default `SH_CLAMP_WITH_CLAMP_INTRINSIC`.
    pub ArrayIndexClampingStrategy: MaybeUninit<ShArrayIndexClampingStrategy>,
    /// The greatest height of a shader's tree, under `SH_LIMIT_EXPRESSION_COMPLEXITY`. Default 256.
    pub MaxExpressionComplexity: c_int,
    /// The call depth that is too deep, under `SH_LIMIT_CALL_STACK_DEPTH`. A function that
    /// calls nothing has depth 1. Default 256.
    pub MaxCallStackDepth: c_int,
}
