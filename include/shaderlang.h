// shaderlang: a GLSL ES validator and translator. This is its own C API, for C99 and C++.
//
//     shaderlang_compiler *compiler;
//     shaderlang_new(SHADERLANG_STAGE_FRAGMENT, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL, &compiler);
//     shaderlang_set_option(compiler, SHADERLANG_OPTION_OBJECT_CODE, true);
//     if (shaderlang_compile(compiler, source, length) == SHADERLANG_OK) puts(shaderlang_code(compiler).data);
//     else puts(shaderlang_log(compiler).data);
//     shaderlang_free(compiler);
//
// - A compiler is used by one thread at a time. Compilers share nothing.
// - Results belong to their compiler, and hold until its next compile, `shaderlang_clear` or `shaderlang_free`.
// - Any pointer may be NULL, and any integer may be given for an enum: the status then says what is wrong, and no
//   out-parameter is written unless the function says so. A text or an array of length 0 may be NULL.
// - A struct that starts with `struct_size` may grow. Set that field to the struct's size before you pass it.
// - Constants keep their values. An enum may gain more.
//
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Generated from src/ffi/native and src/api. To regenerate: UPDATE_HEADER=1 cargo test --test ffi header

#ifndef SHADERLANG_H
#define SHADERLANG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A choice that is on or off. With none on, a compile only validates.
typedef enum {
    // Hold loops and indices to Appendix A of GLSL ES 1.00, as the web specs always do.
    SHADERLANG_OPTION_VALIDATE_LOOP_INDEXING = 0,
    // Add the typed tree to the log.
    SHADERLANG_OPTION_INTERMEDIATE_TREE = 1,
    // Write the translated code.
    SHADERLANG_OPTION_OBJECT_CODE = 2,
    // List the attributes and uniforms.
    SHADERLANG_OPTION_ATTRIBUTES_UNIFORMS = 3,
    // Put `#line` before each statement of HLSL output.
    SHADERLANG_OPTION_LINE_DIRECTIVES = 4,
    // Take the first string as the source's path, which `#line` then names.
    SHADERLANG_OPTION_SOURCE_PATH = 5,
    // Shorten names of more than 32 characters.
    SHADERLANG_OPTION_MAP_LONG_VARIABLE_NAMES = 6,
    // Unroll `for` loops that have an `int` index, in ESSL and GLSL.
    SHADERLANG_OPTION_UNROLL_FOR_LOOP_WITH_INTEGER_INDEX = 7,
    // Replace the built-in functions that some drivers get wrong, in ESSL and GLSL.
    SHADERLANG_OPTION_EMULATE_BUILT_IN_FUNCTIONS = 8,
    // Reject a shader whose running time may depend on the contents of a texture.
    SHADERLANG_OPTION_TIMING_RESTRICTIONS = 9,
    // With `TIMING_RESTRICTIONS`, add the flows between variables to the log.
    SHADERLANG_OPTION_DEPENDENCY_GRAPH = 10,
    // With `ATTRIBUTES_UNIFORMS`, reject uniforms that do not fit the host's registers.
    SHADERLANG_OPTION_ENFORCE_PACKING_RESTRICTIONS = 11,
    // Force every index that is not constant into range.
    SHADERLANG_OPTION_CLAMP_INDIRECT_ARRAY_BOUNDS = 12,
    // Enforce `max_expression_complexity`.
    SHADERLANG_OPTION_LIMIT_EXPRESSION_COMPLEXITY = 13,
    // Enforce `max_call_stack_depth`.
    SHADERLANG_OPTION_LIMIT_CALL_STACK_DEPTH = 14,
    // Build the tree of the shader's attributes, uniforms, varyings, outputs and blocks.
    SHADERLANG_OPTION_REFLECT = 32,
    // Under a spec for GLSL ES 1.00, take a shader that starts with `#version 300 es` under GLES3 or WebGL 2.
    SHADERLANG_OPTION_EITHER_VERSION = 33,
    // Reject a shader with more uniform blocks than its stage's resource allows.
    SHADERLANG_OPTION_VALIDATE_PER_STAGE_MAX_UNIFORM_BLOCKS = 34,
    // Zero locals, globals and `out` parameters under any spec, as the web specs always do.
    SHADERLANG_OPTION_INITIALIZE_UNINITIALIZED_LOCALS = 35,
    // Start `main` by zeroing each output varying and each fragment output.
    SHADERLANG_OPTION_INIT_OUTPUT_VARIABLES = 36,
    // Start a fragment shader's `main` by zeroing each output.
    SHADERLANG_OPTION_INIT_FRAGMENT_OUTPUT_VARIABLES = 37,
    // Start a vertex shader's `main` by zeroing `gl_Position`.
    SHADERLANG_OPTION_INIT_GL_POSITION = 38,
    // Start a vertex shader's `main` by zeroing `gl_PointSize`.
    SHADERLANG_OPTION_INIT_GL_POINT_SIZE = 39,
    // Zero arrays without loops.
    SHADERLANG_OPTION_DONT_USE_LOOPS_TO_INITIALIZE_VARIABLES = 40,
    // Write `a && b` as `a ? b : false`, and `a || b` as `a ? true : b`.
    SHADERLANG_OPTION_UNFOLD_SHORT_CIRCUIT = 41,
    // Write the condition `c` of a `for` or `while` as `c && true`.
    SHADERLANG_OPTION_ADD_AND_TRUE_TO_LOOP_CONDITION = 42,
    // Write no `do` loop.
    SHADERLANG_OPTION_REWRITE_DO_WHILE_LOOPS = 43,
    // Give each struct that is declared in a function a name that no other has.
    SHADERLANG_OPTION_REGENERATE_STRUCT_NAMES = 44,
    // Pass a matrix to a vector's constructor, and a vector to a matrix's, as single components.
    SHADERLANG_OPTION_SCALARIZE_VEC_AND_MAT_CONSTRUCTOR_ARGS = 45,
    // Index no swizzle by a value that is not constant.
    SHADERLANG_OPTION_REMOVE_DYNAMIC_INDEXING_OF_SWIZZLED_VECTOR = 46,
    // In desktop GLSL, write `texelFetchOffset` as `texelFetch`.
    SHADERLANG_OPTION_REWRITE_TEXEL_FETCH_OFFSET_TO_TEXEL_FETCH = 47,
    // In desktop GLSL, write `-x` on a scalar `float` as `0.0 - x`.
    SHADERLANG_OPTION_REWRITE_FLOAT_UNARY_MINUS_OPERATOR = 48,
    // In a desktop GLSL vertex shader, write `abs` of a scalar `int` as `x * sign(x)`.
    SHADERLANG_OPTION_EMULATE_ABS_INT_FUNCTION = 49,
    // In desktop GLSL, replace `isnan`.
    SHADERLANG_OPTION_EMULATE_ISNAN_FLOAT_FUNCTION = 50,
    // Replace `atan(y, x)`.
    SHADERLANG_OPTION_EMULATE_ATAN2_FLOAT_FUNCTION = 51,
    // For GLSL ES 3.00, write no `invariant` in a vertex shader, and no `centroid` in GLSL 1.30 to 4.10.
    SHADERLANG_OPTION_REMOVE_INVARIANT_AND_CENTROID_FOR_ESSL3 = 52,
    // Mention each unused `std140` or `shared` block in `main`, so that the driver keeps it.
    SHADERLANG_OPTION_USE_UNUSED_STANDARD_SHARED_BLOCKS = 53,
    // Write `#pragma STDGL invariant(all)` as `invariant` on each output, even in GLSL 1.20.
    SHADERLANG_OPTION_FLATTEN_PRAGMA_STDGL_INVARIANT_ALL = 54,
    // Keep `gl_PointSize` at or below the resource `max_point_size`.
    SHADERLANG_OPTION_CLAMP_POINT_SIZE = 55,
    // Keep the fragment's depth within 0 to 1.
    SHADERLANG_OPTION_CLAMP_FRAG_DEPTH = 56,
    // Offer `GL_ANGLE_multi_draw` if its resource is set, with `gl_DrawID` as the uniform `angle_DrawID`.
    SHADERLANG_OPTION_EMULATE_GL_DRAW_ID = 57,
    // Offer `GL_ANGLE_base_vertex_base_instance_shader_builtin` if its resource is set, with its variables as uniforms.
    SHADERLANG_OPTION_EMULATE_GL_BASE_VERTEX_BASE_INSTANCE = 58,
    // Withhold `GL_ARB_texture_rectangle`, whatever its resource says.
    SHADERLANG_OPTION_DISABLE_ARB_TEXTURE_RECTANGLE = 59,
    // Reject a variable of over 64 KiB, and over 16 MiB of them in all. Fragment shaders then have `highp`.
    SHADERLANG_OPTION_REJECT_WEBGL_SHADERS_WITH_LARGE_VARIABLES = 60,
    // Reject an array of `samplerExternalOES`, and a loop that plainly never ends.
    SHADERLANG_OPTION_REJECT_WEBGL_SHADERS_WITH_UNDEFINED_BEHAVIOR = 61,
    // Reject a vertex shader with more than 1,024 components of varyings.
    SHADERLANG_OPTION_LIMIT_OUTPUT_VARYINGS_TO_256 = 62,
    // Warn of code that is valid but most likely a mistake, such as a variable that is read before it is set.
    SHADERLANG_OPTION_LINT = 63,
} shaderlang_option;

// A limit or a feature of the host's GPU.
typedef enum {
    // The value of `gl_MaxVertexAttribs`. Default 8.
    SHADERLANG_RESOURCE_MAX_VERTEX_ATTRIBS = 0,
    // The value of `gl_MaxVertexUniformVectors`, and the rows that a vertex shader packs into. Default 128.
    SHADERLANG_RESOURCE_MAX_VERTEX_UNIFORM_VECTORS = 1,
    // The value of `gl_MaxVaryingVectors`. Default 8.
    SHADERLANG_RESOURCE_MAX_VARYING_VECTORS = 2,
    // The value of `gl_MaxVertexTextureImageUnits`. Default 0.
    SHADERLANG_RESOURCE_MAX_VERTEX_TEXTURE_IMAGE_UNITS = 3,
    // The value of `gl_MaxCombinedTextureImageUnits`. Default 8.
    SHADERLANG_RESOURCE_MAX_COMBINED_TEXTURE_IMAGE_UNITS = 4,
    // The value of `gl_MaxTextureImageUnits`. Default 8.
    SHADERLANG_RESOURCE_MAX_TEXTURE_IMAGE_UNITS = 5,
    // The value of `gl_MaxFragmentUniformVectors`, and the rows that a fragment shader packs into. Default 16.
    SHADERLANG_RESOURCE_MAX_FRAGMENT_UNIFORM_VECTORS = 6,
    // The value of `gl_MaxDrawBuffers`, and the length of `gl_FragData`. Default 1.
    SHADERLANG_RESOURCE_MAX_DRAW_BUFFERS = 7,
    // Whether `GL_OES_standard_derivatives` is supported. Default 0.
    SHADERLANG_RESOURCE_OES_STANDARD_DERIVATIVES = 8,
    // Whether `GL_OES_EGL_image_external` is supported. Default 0.
    SHADERLANG_RESOURCE_OES_EGL_IMAGE_EXTERNAL = 9,
    // Whether `GL_ARB_texture_rectangle` is supported. Default 0.
    SHADERLANG_RESOURCE_ARB_TEXTURE_RECTANGLE = 10,
    // Whether `GL_EXT_draw_buffers` is supported. Default 0.
    SHADERLANG_RESOURCE_EXT_DRAW_BUFFERS = 11,
    // Whether `GL_EXT_frag_depth` is supported. Default 0.
    SHADERLANG_RESOURCE_EXT_FRAG_DEPTH = 12,
    // Whether fragment shaders have `highp`. Default 0.
    SHADERLANG_RESOURCE_FRAGMENT_PRECISION_HIGH = 13,
    // How indices are clamped. 1 is with `clamp`, 2 with a function. Default 1.
    SHADERLANG_RESOURCE_CLAMPING_STRATEGY = 14,
    // The greatest height of a shader's tree, under the option `LIMIT_EXPRESSION_COMPLEXITY`. Default 256.
    SHADERLANG_RESOURCE_MAX_EXPRESSION_COMPLEXITY = 15,
    // The call depth that is too deep, under the option `LIMIT_CALL_STACK_DEPTH`. Default 256.
    SHADERLANG_RESOURCE_MAX_CALL_STACK_DEPTH = 16,
    // The value of `gl_MaxVertexOutputVectors`. Default 16.
    SHADERLANG_RESOURCE_MAX_VERTEX_OUTPUT_VECTORS = 17,
    // The value of `gl_MaxFragmentInputVectors`. Default 15.
    SHADERLANG_RESOURCE_MAX_FRAGMENT_INPUT_VECTORS = 18,
    // The value of `gl_MinProgramTexelOffset`, and the least offset of a lookup. Default -8.
    SHADERLANG_RESOURCE_MIN_PROGRAM_TEXEL_OFFSET = 19,
    // The value of `gl_MaxProgramTexelOffset`, and the greatest offset of a lookup. Default 7.
    SHADERLANG_RESOURCE_MAX_PROGRAM_TEXEL_OFFSET = 20,
    // The most parameters of a function, under the option `LIMIT_EXPRESSION_COMPLEXITY` and version 309's conventions.
    // Default 1024.
    SHADERLANG_RESOURCE_MAX_FUNCTION_PARAMETERS = 21,
    // The most blocks of a vertex shader, under `validate_per_stage_max_uniform_blocks`. Default 12.
    SHADERLANG_RESOURCE_MAX_VERTEX_UNIFORM_BLOCKS = 22,
    // The most blocks of a fragment shader, under `validate_per_stage_max_uniform_blocks`. Default 12.
    SHADERLANG_RESOURCE_MAX_FRAGMENT_UNIFORM_BLOCKS = 23,
    // The greatest `gl_PointSize`, under `clamp_point_size`. Default 0.
    SHADERLANG_RESOURCE_MAX_POINT_SIZE = 24,
    // The greatest `std140` size of a variable, under the WebGL specs and version 309's conventions. 0 is no limit.
    // Default 2147483648.
    SHADERLANG_RESOURCE_MAX_VARIABLE_SIZE_IN_BYTES = 25,
    // The same, for all locals, globals and constant arrays together. Default 1048576.
    SHADERLANG_RESOURCE_MAX_PRIVATE_VARIABLE_SIZE_IN_BYTES = 26,
    // The value of `gl_MaxDualSourceDrawBuffersEXT`, and the length of `gl_SecondaryFragDataEXT`. Default 0.
    SHADERLANG_RESOURCE_MAX_DUAL_SOURCE_DRAW_BUFFERS = 27,
    // The greatest `num_views`. Default 4.
    SHADERLANG_RESOURCE_MAX_VIEWS_OVR = 28,
    // Whether ESSL code calls `GL_EXT_draw_buffers` by the name `GL_NV_draw_buffers`. Default 0.
    SHADERLANG_RESOURCE_NV_DRAW_BUFFERS = 29,
    // Whether `GL_EXT_shader_texture_lod` is supported. Default 0.
    SHADERLANG_RESOURCE_EXT_SHADER_TEXTURE_LOD = 30,
    // Whether `GL_OVR_multiview` is supported. Default 0.
    SHADERLANG_RESOURCE_OVR_MULTIVIEW = 31,
    // Whether `GL_OVR_multiview2` is supported. Default 0.
    SHADERLANG_RESOURCE_OVR_MULTIVIEW2 = 32,
    // Whether `GL_ANGLE_multi_draw` is supported. Default 0.
    SHADERLANG_RESOURCE_ANGLE_MULTI_DRAW = 33,
    // Whether `GL_ANGLE_base_vertex_base_instance_shader_builtin` is supported. Default 0.
    SHADERLANG_RESOURCE_ANGLE_BASE_VERTEX_BASE_INSTANCE_SHADER_BUILTIN = 34,
    // Whether `GL_EXT_blend_func_extended` is supported. Default 0.
    SHADERLANG_RESOURCE_EXT_BLEND_FUNC_EXTENDED = 35,
    // Whether `GL_NV_EGL_stream_consumer_external` is supported. Default 0.
    SHADERLANG_RESOURCE_NV_EGL_STREAM_CONSUMER_EXTERNAL = 36,
    // Whether `GL_OES_EGL_image_external_essl3` is supported. Default 0.
    SHADERLANG_RESOURCE_OES_EGL_IMAGE_EXTERNAL_ESSL3 = 37,
} shaderlang_resource;

// How a call went.
typedef enum {
    // It did what it says.
    SHADERLANG_OK = 0,
    // The shader, or the pair of them, breaks a rule or passes a limit.
    SHADERLANG_REJECTED = 1,
    // A pointer is NULL where that is not allowed.
    SHADERLANG_NULL_ARGUMENT = 2,
    // An argument is not one of its type's constants. A later version of the library may know it.
    SHADERLANG_UNKNOWN_CONSTANT = 3,
    // A resource cannot have that value, a text is not UTF-8, or a `struct_size` is not set.
    SHADERLANG_INVALID_VALUE = 4,
    // The list has no entry at that index.
    SHADERLANG_OUT_OF_RANGE = 5,
    // The call met a bug in the library. The compiler stays usable.
    SHADERLANG_INTERNAL_ERROR = 6,
} shaderlang_status;

// The stage that a compiler's shaders are written for.
typedef enum {
    // Equal to `GL_FRAGMENT_SHADER`.
    SHADERLANG_STAGE_FRAGMENT = 0x8B30,
    // Equal to `GL_VERTEX_SHADER`.
    SHADERLANG_STAGE_VERTEX = 0x8B31,
} shaderlang_stage;

// The rules that a shader must follow.
typedef enum {
    // GLSL ES 1.00, as OpenGL ES 2.0 takes it.
    SHADERLANG_SPEC_GLES2 = 1,
    // GLSL ES 1.00 with the restrictions of WebGL 1.0.
    SHADERLANG_SPEC_WEBGL = 2,
    // GLSL ES 3.00 and 1.00, as OpenGL ES 3.0 takes them.
    SHADERLANG_SPEC_GLES3 = 3,
    // GLSL ES 3.00 and 1.00 with the restrictions of WebGL 2.0.
    SHADERLANG_SPEC_WEBGL2 = 4,
    // WebGL's rules, for CSS custom filters.
    SHADERLANG_SPEC_CSS_SHADERS = 5,
} shaderlang_spec;

// The language of the translated code.
typedef enum {
    // GLSL ES, in the version of the source.
    SHADERLANG_OUTPUT_ESSL = 1,
    // Desktop GLSL 1.10, or 1.20 where the shader needs it.
    SHADERLANG_OUTPUT_GLSL = 2,
    // HLSL for Direct3D 9 (shader model 3).
    SHADERLANG_OUTPUT_HLSL9 = 3,
    // HLSL for Direct3D 11 (shader model 4).
    SHADERLANG_OUTPUT_HLSL11 = 4,
    // Desktop GLSL, valid in a core profile. From here each value is the number after `#version`.
    SHADERLANG_OUTPUT_GLSL_130 = 130,
    SHADERLANG_OUTPUT_GLSL_140 = 140,
    SHADERLANG_OUTPUT_GLSL_150 = 150,
    SHADERLANG_OUTPUT_GLSL_330 = 330,
    SHADERLANG_OUTPUT_GLSL_400 = 400,
    SHADERLANG_OUTPUT_GLSL_410 = 410,
    SHADERLANG_OUTPUT_GLSL_420 = 420,
    SHADERLANG_OUTPUT_GLSL_430 = 430,
    SHADERLANG_OUTPUT_GLSL_440 = 440,
    SHADERLANG_OUTPUT_GLSL_450 = 450,
} shaderlang_output;

// Which of ANGLE's interfaces a compile behaves like, where the two differ.
typedef enum {
    // The default. The code keeps the source's names.
    SHADERLANG_CONVENTIONS_REVISION_110 = 110,
    // That of today's browsers. Each name gets the prefix `_u`, functions that `main` does not reach are
    // left out, and the WebGL specs limit a variable's size.
    SHADERLANG_CONVENTIONS_VERSION_309 = 309,
} shaderlang_conventions;

// Whether a diagnostic fails the compile.
typedef enum {
    // The shader is accepted all the same.
    SHADERLANG_SEVERITY_WARNING = 1,
    // The shader is rejected.
    SHADERLANG_SEVERITY_ERROR = 2,
} shaderlang_severity;

// A precision qualifier.
typedef enum {
    // The type has none.
    SHADERLANG_PRECISION_NONE = 0,
    // `lowp`
    SHADERLANG_PRECISION_LOW = 1,
    // `mediump`
    SHADERLANG_PRECISION_MEDIUM = 2,
    // `highp`
    SHADERLANG_PRECISION_HIGH = 3,
} shaderlang_precision;

// How a varying is spread over a primitive.
typedef enum {
    // `smooth`, or no qualifier.
    SHADERLANG_INTERPOLATION_SMOOTH = 0,
    // `centroid`, without `flat`.
    SHADERLANG_INTERPOLATION_CENTROID = 1,
    // `flat`, with or without `centroid`.
    SHADERLANG_INTERPOLATION_FLAT = 2,
} shaderlang_interpolation;

// Who decides where a block's members lie.
typedef enum {
    // The language.
    SHADERLANG_BLOCK_LAYOUT_STD140 = 0,
    // The driver, alike in every program.
    SHADERLANG_BLOCK_LAYOUT_SHARED = 1,
    // The driver, which may leave out what is not used.
    SHADERLANG_BLOCK_LAYOUT_PACKED = 2,
} shaderlang_block_layout;

// Validates and translates shaders of one stage, one after another, and holds the results of the last.
typedef struct shaderlang_compiler shaderlang_compiler;

// Why two shaders do not link.
typedef struct shaderlang_link_error shaderlang_link_error;

// A host's hash of a name, which has `length` characters, at most 1,024, and then a NUL.
typedef uint64_t (*shaderlang_hash_function)(void *user_data, const char *name, size_t length);

// A text that the library owns. `data` is never NULL, and a NUL follows its `length` bytes.
typedef struct {
    const char *data;
    size_t length;
} shaderlang_text;

// A point in the source.
typedef struct {
    // Which of the source strings holds it, whatever `#line` says. A path is not counted.
    size_t source_index;
    // The bytes of that string before it.
    size_t offset;
} shaderlang_position;

// One reason why two shaders do not link.
typedef struct {
    size_t struct_size;
    // What is wrong, on one line of printable ASCII.
    shaderlang_text message;
    // The declaration at fault in the vertex shader, if `has_vertex`.
    shaderlang_position vertex;
    // The same in the fragment shader, if `has_fragment`.
    shaderlang_position fragment;
    bool has_vertex;
    bool has_fragment;
} shaderlang_link_fault;

// A stretch of the source.
typedef struct {
    shaderlang_position start;
    // In bytes.
    size_t length;
} shaderlang_place;

// One error or warning.
typedef struct {
    size_t struct_size;
    shaderlang_severity severity;
    // The string's number as the log gives it, which `#line` can change.
    int32_t string;
    // The line's number as the log gives it, which `#line` can change.
    int32_t line;
    // What is wrong, on one line of printable ASCII.
    shaderlang_text message;
    // The text at fault. It is empty at the end of the input.
    shaderlang_place place;
    // The macro whose use gave the text at fault, or empty.
    shaderlang_text macro_name;
    // For `shaderlang_get_note`.
    size_t note_count;
    // For `shaderlang_get_related`.
    size_t related_count;
    // What most likely mends it, such as `write '1.0'`, or empty.
    shaderlang_text fix;
    // Whether the fix is one change: to put `replacement` where `replaced` is.
    bool has_replacement;
    shaderlang_place replaced;
    shaderlang_text replacement;
} shaderlang_diagnostic;

// Another place that explains a diagnostic, such as the first declaration of a name that is declared twice.
typedef struct {
    size_t struct_size;
    // What it has to do with the diagnostic.
    shaderlang_text message;
    shaderlang_place place;
} shaderlang_related;

// The variables of one list, or the fields of one variable, for `shaderlang_get_variable`.
typedef struct {
    // Of meaning only to the library.
    size_t first;
    size_t count;
} shaderlang_variables;

// What a shader shares with its host and with the other stage.
//
// The tree, from `version` to `name_count`, needs `SHADERLANG_OPTION_REFLECT`. Each of its lists has every declared
// variable of its kind, used or not, in the order of the source, and each built-in variable that is active.
typedef struct {
    size_t struct_size;
    // The source's version of GLSL ES: 100 or 300. It is 0 if there is no tree.
    uint32_t version;
    // What `layout(num_views = n) in;` says, or 0.
    uint32_t num_views;
    // A vertex shader's inputs.
    shaderlang_variables attributes;
    // The uniforms that are in no block.
    shaderlang_variables uniforms;
    // A fragment shader's inputs.
    shaderlang_variables input_varyings;
    // A vertex shader's outputs.
    shaderlang_variables output_varyings;
    // A fragment shader's outputs.
    shaderlang_variables outputs;
    // For `shaderlang_get_uniform_block`.
    size_t uniform_block_count;
    // For `shaderlang_get_name`.
    size_t name_count;
    // For `shaderlang_get_flat_attribute`.
    size_t flat_attribute_count;
    // For `shaderlang_get_flat_uniform`.
    size_t flat_uniform_count;
    // For `shaderlang_get_hashed_name`.
    size_t hashed_name_count;
    // For `shaderlang_get_register`.
    size_t register_count;
} shaderlang_reflection;

// A variable of the tree, a field of a struct, or a member of a block.
typedef struct {
    size_t struct_size;
    // Its name in the source.
    shaderlang_text name;
    // Its name in the code.
    shaderlang_text mapped_name;
    // The name of its struct in the source, or empty.
    shaderlang_text struct_name;
    // The same in the code.
    shaderlang_text mapped_struct_name;
    // The fields of its struct.
    shaderlang_variables fields;
    // Its name in its declaration; for a built-in, its first active use.
    shaderlang_position declared_at;
    // OpenGL's constant for its type or its elements' type, such as `GL_FLOAT_VEC4`. It is 0 for a struct.
    uint32_t gl_type;
    // As declared, or the default that held there.
    shaderlang_precision precision;
    // The same as OpenGL's constant, such as `GL_HIGH_INT`. It is 0 for booleans, samplers and structs.
    uint32_t gl_precision;
    // Its length, or 0 if it is no array.
    uint32_t array_size;
    // What `layout(location = n)` says, or -1.
    int32_t location;
    // What `layout(index = n)` says, or -1.
    int32_t index;
    shaderlang_interpolation interpolation;
    // In a `std140` block, the bytes from its start; within an array of structs, to the first element.
    uint32_t offset;
    // In a `std140` block, the bytes that it takes. Elsewhere it is 0, like the offset and the strides.
    uint32_t size;
    // The bytes from one element to the next, or 0 if it is no array.
    uint32_t array_stride;
    // The bytes from one column to the next, or one row if `row_major`; or 0 if it is no matrix.
    uint32_t matrix_stride;
    // Whether an expression names it, even in a function that nothing calls. A field has its variable's.
    bool static_use;
    // Whether `main`, a function that it reaches or a global initialiser names it. A field has its variable's.
    bool active;
    // Whether it is an invariant varying.
    bool invariant;
    // Whether it is a block's member whose matrices, at any depth, are stored row by row.
    bool row_major;
} shaderlang_variable;

// A uniform block.
typedef struct {
    size_t struct_size;
    // The block's name in the source.
    shaderlang_text name;
    // The same in the code.
    shaderlang_text mapped_name;
    // The instance's name in the source, or empty.
    shaderlang_text instance_name;
    // Its members.
    shaderlang_variables fields;
    // The block's name in its declaration.
    shaderlang_position declared_at;
    // Its length, or 0 if it is no array.
    uint32_t array_size;
    // As declared, or the default that held there.
    shaderlang_block_layout layout;
    // The bytes that the buffer of one block needs, or 0 if its layout is not `std140`.
    uint32_t size;
    // Whether any member has a static use.
    bool static_use;
    // Whether any member is active.
    bool active;
} shaderlang_uniform_block;

// A name of the shader's, and what stands for it in the code.
typedef struct {
    shaderlang_text name;
    shaderlang_text mapped_name;
} shaderlang_name;

// An attribute, a uniform, or one field of a uniform struct, as `glGetActiveUniform` would give it.
typedef struct {
    size_t struct_size;
    // Its path in the source, such as `lights[1].colour`. An array's ends in `[0]`.
    shaderlang_text name;
    // The same path as the code spells it.
    shaderlang_text mapped_name;
    // OpenGL's constant for its type, or its elements' type.
    uint32_t gl_type;
    shaderlang_precision precision;
    // The array's length, or 1.
    uint32_t size;
} shaderlang_flat_variable;

// Where HLSL code expects a uniform, or one field of a uniform struct.
typedef struct {
    size_t struct_size;
    // Its path as the code spells it, without a final `[0]`.
    shaderlang_text name;
    // OpenGL's constant for its type, or its elements' type.
    uint32_t gl_type;
    shaderlang_precision precision;
    // Its length, or 0 if it is no array.
    uint32_t array_size;
    // Its first register: an `s` register for a sampler, and otherwise a `c` register.
    uint32_t index;
} shaderlang_register;

// A variable or a field that is no struct, for `shaderlang_fits_in_vectors`.
typedef struct {
    // OpenGL's constant for its type, or its elements' type.
    uint32_t gl_type;
    // Its own length as an array, or 1.
    uint32_t length;
    // The product of the lengths of the arrays of structs that it lies in, or 1.
    uint64_t copies;
} shaderlang_packing_entry;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as `"0.1.0"`.
const char *shaderlang_version(void);

// A few words for any status. The text is never freed.
const char *shaderlang_status_text(shaderlang_status status);

// Stores a new compiler in `*compiler`, or NULL on failure. It has the default resources and no option on,
// so that it only validates. Making one is cheap, but one that is kept reuses its memory.
shaderlang_status shaderlang_new(shaderlang_stage stage,
                                 shaderlang_spec spec,
                                 shaderlang_output output,
                                 shaderlang_compiler **compiler);

// Frees a compiler and its results. Does nothing if it is NULL.
void shaderlang_free(shaderlang_compiler *compiler);

// Turns an option on or off, for every later compile.
shaderlang_status shaderlang_set_option(shaderlang_compiler *compiler, shaderlang_option option, bool on);

// Says what the GPU offers, for every later compile. A switch is off at 0 and on at any other value.
shaderlang_status shaderlang_set_resource(shaderlang_compiler *compiler, shaderlang_resource resource, double value);

// Chooses the conventions of every later compile.
shaderlang_status shaderlang_set_conventions(shaderlang_compiler *compiler, shaderlang_conventions conventions);

// Makes ESSL and GLSL code spell each of the shader's names as `webgl_` and its hash; NULL undoes that.
// The function is called during a compile, on that thread. It must not throw, or use this compiler.
shaderlang_status shaderlang_set_hash_function(shaderlang_compiler *compiler,
                                               shaderlang_hash_function function,
                                               void *user_data);

// Defines a macro for every later compile, as `#define name body` ahead of the source would.
// `name` may have a parameter list. A definition that is not valid fails those compiles.
shaderlang_status shaderlang_define(shaderlang_compiler *compiler,
                                    const char *name,
                                    size_t name_length,
                                    const char *body,
                                    size_t body_length);

// Compiles one shader, whose source is not kept. No compile depends on an earlier one.
// On failure the log has an error, and there is no code or reflection.
shaderlang_status shaderlang_compile(shaderlang_compiler *compiler, const char *source, size_t length);

// Compiles one shader that is given in `count` pieces. If `lengths` is NULL, each piece ends in a NUL.
shaderlang_status shaderlang_compile_strings(shaderlang_compiler *compiler,
                                             const char *const *strings,
                                             const size_t *lengths,
                                             size_t count);

// Empties the results, and frees them if they were large. Does nothing if `compiler` is NULL.
void shaderlang_clear(shaderlang_compiler *compiler);

// Judges the last results of two compilers as one program, within the resources of the first. Both compiles
// need `SHADERLANG_OPTION_REFLECT`. If `error` is not NULL, it gets NULL, or with `SHADERLANG_REJECTED` the
// reasons, which the caller frees with `shaderlang_free_link_error`.
shaderlang_status shaderlang_link(const shaderlang_compiler *vertex,
                                  const shaderlang_compiler *fragment,
                                  shaderlang_link_error **error);

// How many reasons there are. It is 0 only if `error` is NULL.
size_t shaderlang_link_fault_count(const shaderlang_link_error *error);

// One of the reasons. Its message holds until `error` is freed.
shaderlang_status shaderlang_get_link_fault(const shaderlang_link_error *error,
                                            size_t index,
                                            shaderlang_link_fault *fault);

// Does nothing if `error` is NULL.
void shaderlang_free_link_error(shaderlang_link_error *error);

// The translated code, under `SHADERLANG_OPTION_OBJECT_CODE`. It is empty if `compiler` is NULL.
shaderlang_text shaderlang_code(const shaderlang_compiler *compiler);

// The errors and warnings, and then the dumps that were asked for. It is empty if `compiler` is NULL.
// Each message is a line of printable ASCII: `ERROR: ` or `WARNING: `, then `string:line: `, then the text.
shaderlang_text shaderlang_log(const shaderlang_compiler *compiler);

// How many errors and warnings the shader has. It is 0 if `compiler` is NULL.
size_t shaderlang_diagnostic_count(const shaderlang_compiler *compiler);

// One error or warning, in the order of the log.
shaderlang_status shaderlang_get_diagnostic(const shaderlang_compiler *compiler,
                                            size_t index,
                                            shaderlang_diagnostic *diagnostic);

// One line of further help for a diagnostic, such as a likely spelling.
shaderlang_status shaderlang_get_note(const shaderlang_compiler *compiler,
                                      size_t diagnostic,
                                      size_t index,
                                      shaderlang_text *note);

// One of the other places of a diagnostic.
shaderlang_status shaderlang_get_related(const shaderlang_compiler *compiler,
                                         size_t diagnostic,
                                         size_t index,
                                         shaderlang_related *related);

// The lists of the last compile. All are empty if it failed.
shaderlang_status shaderlang_get_reflection(const shaderlang_compiler *compiler, shaderlang_reflection *reflection);

// One variable of `list`, which is a list of the reflection or the `fields` of a variable or block.
shaderlang_status shaderlang_get_variable(const shaderlang_compiler *compiler,
                                          shaderlang_variables list,
                                          size_t index,
                                          shaderlang_variable *variable);

// One uniform block, in the order of the source.
shaderlang_status shaderlang_get_uniform_block(const shaderlang_compiler *compiler,
                                               size_t index,
                                               shaderlang_uniform_block *block);

// One entry of the name map, which has each name of the tree but for built-ins, sorted by its bytes.
// The map needs `SHADERLANG_OPTION_OBJECT_CODE` too.
shaderlang_status shaderlang_get_name(const shaderlang_compiler *compiler, size_t index, shaderlang_name *name);

// One declared attribute, under `SHADERLANG_OPTION_ATTRIBUTES_UNIFORMS`.
shaderlang_status shaderlang_get_flat_attribute(const shaderlang_compiler *compiler,
                                                size_t index,
                                                shaderlang_flat_variable *attribute);

// One declared uniform, with structs flattened, under `SHADERLANG_OPTION_ATTRIBUTES_UNIFORMS`.
shaderlang_status shaderlang_get_flat_uniform(const shaderlang_compiler *compiler,
                                              size_t index,
                                              shaderlang_flat_variable *uniform);

// One of the names that the hash function replaced in the code, sorted by the original.
// Version 309's conventions have the name map instead.
shaderlang_status shaderlang_get_hashed_name(const shaderlang_compiler *compiler, size_t index, shaderlang_name *name);

// Where HLSL code expects one of the uniforms that it uses. They are sorted by the declared name.
shaderlang_status shaderlang_get_register(const shaderlang_compiler *compiler,
                                          size_t index,
                                          shaderlang_register *place);

// Stores in `*fits` whether the entries pack into `max_vectors` vectors of four components,
// as WebGL asks of a program's uniforms and of its varyings.
shaderlang_status shaderlang_fits_in_vectors(int32_t max_vectors,
                                             const shaderlang_packing_entry *entries,
                                             size_t count,
                                             bool *fits);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SHADERLANG_H */
