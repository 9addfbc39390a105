/*
 * shaderlang: a GLSL ES 1.00 validator and translator with the C ABI of ANGLE's shader compiler.
 *
 * Fill a ShBuiltInResources, make a compiler with ShConstructCompiler, and call ShCompile for each
 * shader. ShGetInfo then gives the sizes of the buffers that the other ShGet functions fill.
 * A function that does nothing leaves every out-parameter as it was.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Generated from src/ffi/revision110. To regenerate: UPDATE_HEADER=1 cargo test --test ffi header
 */

#ifndef _COMPILER_INTERFACE_INCLUDED_
#define _COMPILER_INTERFACE_INCLUDED_

#include <stddef.h>

/* khronos_uint64_t comes from the host's Khronos header if there is one. */
#if !defined(__khrplatform_h_) && defined(__has_include)
#if __has_include("KHR/khrplatform.h")
#include "KHR/khrplatform.h"
#endif
#endif
#ifndef __khrplatform_h_
#include <stdint.h>
typedef uint64_t khronos_uint64_t;
#endif

/* The revision of the interface. */
#define ANGLE_SH_VERSION 110

/* A host may define COMPONENT_BUILD when it links the shared library. None has to. */
#if !defined(COMPONENT_BUILD)
#define COMPILER_EXPORT
#elif !defined(_WIN32) && !defined(_WIN64)
#define COMPILER_EXPORT __attribute__((visibility("default")))
#elif defined(COMPILER_IMPLEMENTATION)
#define COMPILER_EXPORT __declspec(dllexport)
#else
#define COMPILER_EXPORT __declspec(dllimport)
#endif

/**
 * How `SH_CLAMP_INDIRECT_ARRAY_BOUNDS` writes a clamp. Any other value acts as the first.
 */
typedef enum {
    /**
     * With the built-in `clamp`, on the index as a `float`.
     */
    SH_CLAMP_WITH_CLAMP_INTRINSIC = 0x0001,
    /**
     * With `webgl_int_clamp`, which the code defines.
     */
    SH_CLAMP_WITH_USER_DEFINED_INT_CLAMP_FUNCTION = 0x0002
} ShArrayIndexClampingStrategy;

/**
 * The stage that a compiler's shaders are written for.
 */
typedef enum {
    /**
     * Equal to `GL_FRAGMENT_SHADER`.
     */
    SH_FRAGMENT_SHADER = 0x8B30,
    /**
     * Equal to `GL_VERTEX_SHADER`.
     */
    SH_VERTEX_SHADER = 0x8B31
} ShShaderType;

/**
 * The rules that a shader must follow.
 */
typedef enum {
    /**
     * GLSL ES 1.00, as OpenGL ES 2.0 takes it.
     */
    SH_GLES2_SPEC = 0x8B40,
    /**
     * Adds the restrictions of WebGL 1.0, among them Appendix A's on loops and indices.
     * Variables that may be read before they are written start at zero.
     */
    SH_WEBGL_SPEC = 0x8B41,
    /**
     * WebGL's rules, for CSS custom filters. `main` becomes `css_main`, and a fragment shader
     * writes `css_MixColor` and `css_ColorMatrix`, which the host must declare ahead of the code.
     */
    SH_CSS_SHADERS_SPEC = 0x8B42
} ShShaderSpec;

/**
 * The language of the object code.
 */
typedef enum {
    /**
     * GLSL ES 1.00, with no `#version` line.
     */
    SH_ESSL_OUTPUT = 0x8B45,
    /**
     * Desktop GLSL 1.10, or 1.20 where the shader needs it.
     */
    SH_GLSL_OUTPUT = 0x8B46,
    /**
     * Another name for `SH_HLSL9_OUTPUT`.
     */
    SH_HLSL_OUTPUT = 0x8B47,
    /**
     * HLSL for Direct3D 9.
     */
    SH_HLSL9_OUTPUT = 0x8B47,
    /**
     * HLSL for Direct3D 11.
     */
    SH_HLSL11_OUTPUT = 0x8B48
} ShShaderOutput;

/**
 * A question about the last compile. Every length is a buffer's size in bytes, the NUL included.
 */
typedef enum {
    /**
     * The exact size for `ShGetInfoLog`: 1 if the log is empty.
     */
    SH_INFO_LOG_LENGTH = 0x8B84,
    /**
     * The exact size for `ShGetObjectCode`: 1 if there is no code.
     */
    SH_OBJECT_CODE_LENGTH = 0x8B88,
    /**
     * The number of entries that `ShGetActiveUniform` has.
     */
    SH_ACTIVE_UNIFORMS = 0x8B86,
    /**
     * The size for `name` in `ShGetActiveUniform`: 257, or more if a path into a struct needs it.
     */
    SH_ACTIVE_UNIFORM_MAX_LENGTH = 0x8B87,
    /**
     * The number of entries that `ShGetActiveAttrib` has.
     */
    SH_ACTIVE_ATTRIBUTES = 0x8B89,
    /**
     * The size for `name` in `ShGetActiveAttrib`: 257.
     */
    SH_ACTIVE_ATTRIBUTE_MAX_LENGTH = 0x8B8A,
    /**
     * The size for `mappedName` in both of those: 257, or more if a path into a struct needs it.
     */
    SH_MAPPED_NAME_MAX_LENGTH = 0x6000,
    /**
     * The size for `name` in `ShGetNameHashingEntry`: 257.
     */
    SH_NAME_MAX_LENGTH = 0x6001,
    /**
     * The size for `hashedName` in `ShGetNameHashingEntry`: 23, or 0 with no hash function.
     */
    SH_HASHED_NAME_MAX_LENGTH = 0x6002,
    /**
     * The number of entries that `ShGetNameHashingEntry` has.
     */
    SH_HASHED_NAMES_COUNT = 0x6003,
    /**
     * The registers of HLSL uniforms. Only `ShGetInfoPointer` answers it.
     */
    SH_ACTIVE_UNIFORMS_ARRAY = 0x6004
} ShShaderInfo;

/**
 * The type of an attribute or uniform. Each has the value of its OpenGL constant.
 */
typedef enum {
    /**
     * No type. It is never reported.
     */
    SH_NONE = 0x0000,
    /**
     * `int`
     */
    SH_INT = 0x1404,
    /**
     * `float`
     */
    SH_FLOAT = 0x1406,
    /**
     * `vec2`
     */
    SH_FLOAT_VEC2 = 0x8B50,
    /**
     * `vec3`
     */
    SH_FLOAT_VEC3 = 0x8B51,
    /**
     * `vec4`
     */
    SH_FLOAT_VEC4 = 0x8B52,
    /**
     * `ivec2`
     */
    SH_INT_VEC2 = 0x8B53,
    /**
     * `ivec3`
     */
    SH_INT_VEC3 = 0x8B54,
    /**
     * `ivec4`
     */
    SH_INT_VEC4 = 0x8B55,
    /**
     * `bool`
     */
    SH_BOOL = 0x8B56,
    /**
     * `bvec2`
     */
    SH_BOOL_VEC2 = 0x8B57,
    /**
     * `bvec3`
     */
    SH_BOOL_VEC3 = 0x8B58,
    /**
     * `bvec4`
     */
    SH_BOOL_VEC4 = 0x8B59,
    /**
     * `mat2`
     */
    SH_FLOAT_MAT2 = 0x8B5A,
    /**
     * `mat3`
     */
    SH_FLOAT_MAT3 = 0x8B5B,
    /**
     * `mat4`
     */
    SH_FLOAT_MAT4 = 0x8B5C,
    /**
     * `sampler2D`
     */
    SH_SAMPLER_2D = 0x8B5E,
    /**
     * `samplerCube`
     */
    SH_SAMPLER_CUBE = 0x8B60,
    /**
     * `sampler2DRect`
     */
    SH_SAMPLER_2D_RECT_ARB = 0x8B63,
    /**
     * `samplerExternalOES`
     */
    SH_SAMPLER_EXTERNAL_OES = 0x8D66
} ShDataType;

/**
 * The optional steps of `ShCompile`, to be joined with `|`.
 */
typedef enum {
    /**
     * No optional step. Every compile validates.
     */
    SH_VALIDATE = 0x0000,
    /**
     * Hold loops and indices to Appendix A of GLSL ES 1.00, as the WebGL and CSS specs always do.
     */
    SH_VALIDATE_LOOP_INDEXING = 0x0001,
    /**
     * Add the typed tree of an accepted shader to the log.
     */
    SH_INTERMEDIATE_TREE = 0x0002,
    /**
     * Write the code that `ShGetObjectCode` returns.
     */
    SH_OBJECT_CODE = 0x0004,
    /**
     * Fill the lists of `ShGetActiveAttrib` and `ShGetActiveUniform`.
     */
    SH_ATTRIBUTES_UNIFORMS = 0x0008,
    /**
     * Put `#line` before each statement of HLSL code.
     */
    SH_LINE_DIRECTIVES = 0x0010,
    /**
     * Take the first string as the source's path, which `#line` then names. It may be NULL.
     */
    SH_SOURCE_PATH = 0x0020,
    /**
     * Shorten names of more than 32 characters. A name gets the same short form in every shader.
     */
    SH_MAP_LONG_VARIABLE_NAMES = 0x0040,
    /**
     * Unroll `for` loops that have an `int` index, in ESSL and GLSL.
     */
    SH_UNROLL_FOR_LOOP_WITH_INTEGER_INDEX = 0x0080,
    /**
     * In ESSL and GLSL, replace calls that some drivers get wrong: `cos` in a fragment shader,
     * and `distance`, `dot`, `length`, `normalize` and `reflect` on scalars.
     */
    SH_EMULATE_BUILT_IN_FUNCTIONS = 0x0100,
    /**
     * Reject a shader whose running time may depend on the contents of a texture.
     * Under any spec but `SH_WEBGL_SPEC` it rejects every shader.
     */
    SH_TIMING_RESTRICTIONS = 0x0200,
    /**
     * With `SH_TIMING_RESTRICTIONS`, add a fragment shader's flows between variables to the log.
     */
    SH_DEPENDENCY_GRAPH = 0x0400,
    /**
     * With `SH_ATTRIBUTES_UNIFORMS`, reject uniforms that do not pack into the stage's vectors.
     */
    SH_ENFORCE_PACKING_RESTRICTIONS = 0x0800,
    /**
     * Force every index that is not constant into range, as `ArrayIndexClampingStrategy` says.
     */
    SH_CLAMP_INDIRECT_ARRAY_BOUNDS = 0x1000,
    /**
     * Enforce `MaxExpressionComplexity`.
     */
    SH_LIMIT_EXPRESSION_COMPLEXITY = 0x2000,
    /**
     * Enforce `MaxCallStackDepth`, and reject recursion even where `main` cannot reach it.
     */
    SH_LIMIT_CALL_STACK_DEPTH = 0x4000
} ShCompileOptions;

/**
 * Hashes a NUL-terminated name of the given length. `ShCompile` calls it on its own thread.
 * It must return normally, and must not use the handle that is compiling.
 */
typedef khronos_uint64_t (*ShHashFunction64)(const char*, size_t);

/**
 * What the host's GPU offers. Fill it with `ShInitBuiltInResources`, then change what differs.
 */
typedef struct {
    /**
     * The value of `gl_MaxVertexAttribs`. Default 8.
     */
    int MaxVertexAttribs;
    /**
     * The value of `gl_MaxVertexUniformVectors`, and the rows that a vertex shader packs into. Default 128.
     */
    int MaxVertexUniformVectors;
    /**
     * The value of `gl_MaxVaryingVectors`. Default 8.
     */
    int MaxVaryingVectors;
    /**
     * The value of `gl_MaxVertexTextureImageUnits`. Default 0.
     */
    int MaxVertexTextureImageUnits;
    /**
     * The value of `gl_MaxCombinedTextureImageUnits`. Default 8.
     */
    int MaxCombinedTextureImageUnits;
    /**
     * The value of `gl_MaxTextureImageUnits`. Default 8.
     */
    int MaxTextureImageUnits;
    /**
     * The value of `gl_MaxFragmentUniformVectors`, and the rows that a fragment shader packs into. Default 16.
     */
    int MaxFragmentUniformVectors;
    /**
     * The value of `gl_MaxDrawBuffers`, and the length of `gl_FragData`. Default 1.
     */
    int MaxDrawBuffers;
    /**
     * Non-zero if `GL_OES_standard_derivatives` is supported. Default 0.
     */
    int OES_standard_derivatives;
    /**
     * Non-zero if `GL_OES_EGL_image_external` is supported. Default 0.
     */
    int OES_EGL_image_external;
    /**
     * Non-zero if `GL_ARB_texture_rectangle` is supported. Default 0.
     */
    int ARB_texture_rectangle;
    /**
     * Non-zero if `GL_EXT_draw_buffers` is supported. Default 0.
     */
    int EXT_draw_buffers;
    /**
     * Non-zero if `GL_EXT_frag_depth` is supported. Default 0.
     */
    int EXT_frag_depth;
    /**
     * Non-zero if fragment shaders have `highp`. Default 0.
     */
    int FragmentPrecisionHigh;
    /**
     * If set, ESSL and GLSL code spells each of the shader's names as `webgl_` and its hash
     * in hexadecimal. Default NULL.
     */
    ShHashFunction64 HashFunction;
    /**
     * How indices are clamped. Default `SH_CLAMP_WITH_CLAMP_INTRINSIC`.
     */
    ShArrayIndexClampingStrategy ArrayIndexClampingStrategy;
    /**
     * The greatest height of a shader's tree, under `SH_LIMIT_EXPRESSION_COMPLEXITY`. Default 256.
     */
    int MaxExpressionComplexity;
    /**
     * The call depth that is too deep, under `SH_LIMIT_CALL_STACK_DEPTH`. A function that
     * calls nothing has depth 1. Default 256.
     */
    int MaxCallStackDepth;
} ShBuiltInResources;

/**
 * A compiler and the results of its last compile. One thread at a time may use a handle;
 * handles share nothing, so different ones work in parallel.
 */
typedef void *ShHandle;

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Returns 1. The library has no global state, so the call is optional and may be repeated.
 */
COMPILER_EXPORT int ShInitialize(void);

/**
 * Returns 1. The call is optional, may be repeated, and leaves every handle usable.
 */
COMPILER_EXPORT int ShFinalize(void);

/**
 * Sets every field to its default: the minimums of OpenGL ES 2.0, and no extensions.
 * Does nothing if `resources` is NULL.
 */
COMPILER_EXPORT void ShInitBuiltInResources(ShBuiltInResources *resources);

/**
 * Makes a compiler for any number of shaders of one stage, with its own copy of `resources`.
 * Returns NULL if `resources` is NULL or `type`, `spec` or `output` is not one of its constants.
 */
COMPILER_EXPORT
ShHandle ShConstructCompiler(ShShaderType type,
                             ShShaderSpec spec,
                             ShShaderOutput output,
                             const ShBuiltInResources *resources);

/**
 * Frees a compiler and its results. Does nothing if `handle` is NULL.
 */
COMPILER_EXPORT void ShDestruct(ShHandle handle);

/**
 * Compiles one shader, whose text is the NUL-terminated strings joined. They are not kept.
 * `compileOptions` joins `ShCompileOptions`; other bits are ignored.
 *
 * Returns 1 if the shader is accepted, and the log then holds only warnings and the dumps that were
 * asked for. Returns 0 if not, and the log is then the only result. No compile depends on an earlier one.
 *
 * With `numStrings` 0 it only clears the results, and returns 1. Otherwise a NULL array or string
 * is an error in the log. Returns 0 if `handle` is NULL.
 */
COMPILER_EXPORT int ShCompile(ShHandle handle, const char *const *shaderStrings, size_t numStrings, int compileOptions);

/**
 * Stores the answer to `pname` in `*params`. Before the first compile, every result is empty.
 * Does nothing if `handle` or `params` is NULL, or if it has no answer to `pname`.
 */
COMPILER_EXPORT void ShGetInfo(ShHandle handle, ShShaderInfo pname, size_t *params);

/**
 * Copies the log, which takes `SH_INFO_LOG_LENGTH` bytes. Each message is a line of printable ASCII:
 * `ERROR: ` or `WARNING: `, then `string:line: `, then the text. Does nothing if an argument is NULL.
 */
COMPILER_EXPORT void ShGetInfoLog(ShHandle handle, char *infoLog);

/**
 * Copies the translated code, which takes `SH_OBJECT_CODE_LENGTH` bytes. It is empty unless the last
 * compile had `SH_OBJECT_CODE` and succeeded. Does nothing if an argument is NULL.
 */
COMPILER_EXPORT void ShGetObjectCode(ShHandle handle, char *objCode);

/**
 * Describes one attribute, as `ShGetActiveUniform` describes a uniform.
 * `name` takes `SH_ACTIVE_ATTRIBUTE_MAX_LENGTH` bytes.
 */
COMPILER_EXPORT
void ShGetActiveAttrib(ShHandle handle,
                       int index,
                       size_t *length,
                       int *size,
                       ShDataType *type,
                       char *name,
                       char *mappedName);

/**
 * Describes one uniform. Under `SH_ATTRIBUTES_UNIFORMS` the list has every declared uniform, used
 * or not, in the order of the source. A struct has an entry for each field, such as `lights[1].colour`.
 *
 * - `length`: the characters written to `name`, without the NUL. May be NULL.
 * - `size`: an array's length, or else 1.
 * - `type`: the variable's type, or its elements'.
 * - `name`: its name, ending in `[0]` for an array. Takes `SH_ACTIVE_UNIFORM_MAX_LENGTH` bytes.
 * - `mappedName`: the same as the code spells it. Takes `SH_MAPPED_NAME_MAX_LENGTH` bytes. May be NULL.
 *
 * Ask for both sizes after each compile: a name is cut to the size that `ShGetInfo` last gave for its
 * buffer on this handle, or to 257 bytes if it gave none.
 * Does nothing if `index` is out of range, or if `handle`, `size`, `type` or `name` is NULL.
 */
COMPILER_EXPORT
void ShGetActiveUniform(ShHandle handle,
                        int index,
                        size_t *length,
                        int *size,
                        ShDataType *type,
                        char *name,
                        char *mappedName);

/**
 * Copies one name that `HashFunction` replaced in the code, and its replacement. Entries are sorted by
 * `name`. The buffers take `SH_NAME_MAX_LENGTH` and `SH_HASHED_NAME_MAX_LENGTH` bytes.
 * Does nothing if `index` is out of range or a pointer is NULL.
 */
COMPILER_EXPORT void ShGetNameHashingEntry(ShHandle handle, int index, char *name, char *hashedName);

/**
 * For `SH_ACTIVE_UNIFORMS_ARRAY` on an HLSL compiler, stores the address of a `std::vector` that has
 * an element for each uniform that the code uses:
 * `struct Uniform { unsigned type, precision; std::string name; unsigned arraySize; int registerIndex; }`.
 *
 * The vector is read-only. Its address holds until `ShDestruct`, and its contents until the next compile.
 * It has the layout of libstdc++'s C++11 ABI, and is offered only on 64-bit Linux.
 * In every other case, or if a pointer is NULL, the function does nothing.
 */
COMPILER_EXPORT void ShGetInfoPointer(ShHandle handle, ShShaderInfo pname, void **params);

#ifdef __cplusplus
}
#endif

#endif  /* _COMPILER_INTERFACE_INCLUDED_ */
