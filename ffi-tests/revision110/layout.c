/* The numbers and types that are compiled into existing hosts. None may ever change. */

#include "check.h"

#define IS(constant, value) _Static_assert((constant) == (value), #constant)
#define FIELD(type, field, offset)                   \
    IS(offsetof(ShBuiltInResources, field), offset); \
    IS(_Generic(((ShBuiltInResources*)0)->field, type : 1, default : 0), 1)

IS(sizeof(ShShaderType), 4);
IS(SH_FRAGMENT_SHADER, 0x8B30);
IS(SH_VERTEX_SHADER, 0x8B31);

IS(sizeof(ShShaderSpec), 4);
IS(SH_GLES2_SPEC, 0x8B40);
IS(SH_WEBGL_SPEC, 0x8B41);
IS(SH_CSS_SHADERS_SPEC, 0x8B42);

IS(sizeof(ShShaderOutput), 4);
IS(SH_ESSL_OUTPUT, 0x8B45);
IS(SH_GLSL_OUTPUT, 0x8B46);
IS(SH_HLSL_OUTPUT, 0x8B47);
IS(SH_HLSL9_OUTPUT, 0x8B47);
IS(SH_HLSL11_OUTPUT, 0x8B48);

IS(sizeof(ShDataType), 4);
IS(SH_NONE, 0);
IS(SH_INT, 0x1404);
IS(SH_FLOAT, 0x1406);
IS(SH_FLOAT_VEC2, 0x8B50);
IS(SH_FLOAT_VEC3, 0x8B51);
IS(SH_FLOAT_VEC4, 0x8B52);
IS(SH_INT_VEC2, 0x8B53);
IS(SH_INT_VEC3, 0x8B54);
IS(SH_INT_VEC4, 0x8B55);
IS(SH_BOOL, 0x8B56);
IS(SH_BOOL_VEC2, 0x8B57);
IS(SH_BOOL_VEC3, 0x8B58);
IS(SH_BOOL_VEC4, 0x8B59);
IS(SH_FLOAT_MAT2, 0x8B5A);
IS(SH_FLOAT_MAT3, 0x8B5B);
IS(SH_FLOAT_MAT4, 0x8B5C);
IS(SH_SAMPLER_2D, 0x8B5E);
IS(SH_SAMPLER_CUBE, 0x8B60);
IS(SH_SAMPLER_2D_RECT_ARB, 0x8B63);
IS(SH_SAMPLER_EXTERNAL_OES, 0x8D66);

IS(sizeof(ShShaderInfo), 4);
IS(SH_INFO_LOG_LENGTH, 0x8B84);
IS(SH_ACTIVE_UNIFORMS, 0x8B86);
IS(SH_ACTIVE_UNIFORM_MAX_LENGTH, 0x8B87);
IS(SH_OBJECT_CODE_LENGTH, 0x8B88);
IS(SH_ACTIVE_ATTRIBUTES, 0x8B89);
IS(SH_ACTIVE_ATTRIBUTE_MAX_LENGTH, 0x8B8A);
IS(SH_MAPPED_NAME_MAX_LENGTH, 0x6000);
IS(SH_NAME_MAX_LENGTH, 0x6001);
IS(SH_HASHED_NAME_MAX_LENGTH, 0x6002);
IS(SH_HASHED_NAMES_COUNT, 0x6003);
IS(SH_ACTIVE_UNIFORMS_ARRAY, 0x6004);

IS(sizeof(ShCompileOptions), 4);
IS(SH_VALIDATE, 0);
IS(SH_VALIDATE_LOOP_INDEXING, 1 << 0);
IS(SH_INTERMEDIATE_TREE, 1 << 1);
IS(SH_OBJECT_CODE, 1 << 2);
IS(SH_ATTRIBUTES_UNIFORMS, 1 << 3);
IS(SH_LINE_DIRECTIVES, 1 << 4);
IS(SH_SOURCE_PATH, 1 << 5);
IS(SH_MAP_LONG_VARIABLE_NAMES, 1 << 6);
IS(SH_UNROLL_FOR_LOOP_WITH_INTEGER_INDEX, 1 << 7);
IS(SH_EMULATE_BUILT_IN_FUNCTIONS, 1 << 8);
IS(SH_TIMING_RESTRICTIONS, 1 << 9);
IS(SH_DEPENDENCY_GRAPH, 1 << 10);
IS(SH_ENFORCE_PACKING_RESTRICTIONS, 1 << 11);
IS(SH_CLAMP_INDIRECT_ARRAY_BOUNDS, 1 << 12);
IS(SH_LIMIT_EXPRESSION_COMPLEXITY, 1 << 13);
IS(SH_LIMIT_CALL_STACK_DEPTH, 1 << 14);

IS(sizeof(ShArrayIndexClampingStrategy), 4);
IS(SH_CLAMP_WITH_CLAMP_INTRINSIC, 1);
IS(SH_CLAMP_WITH_USER_DEFINED_INT_CLAMP_FUNCTION, 2);

IS(sizeof(ShBuiltInResources), sizeof(void*) == 8 ? 80 : 72);
FIELD(int, MaxVertexAttribs, 0);
FIELD(int, MaxVertexUniformVectors, 4);
FIELD(int, MaxVaryingVectors, 8);
FIELD(int, MaxVertexTextureImageUnits, 12);
FIELD(int, MaxCombinedTextureImageUnits, 16);
FIELD(int, MaxTextureImageUnits, 20);
FIELD(int, MaxFragmentUniformVectors, 24);
FIELD(int, MaxDrawBuffers, 28);
FIELD(int, OES_standard_derivatives, 32);
FIELD(int, OES_EGL_image_external, 36);
FIELD(int, ARB_texture_rectangle, 40);
FIELD(int, EXT_draw_buffers, 44);
FIELD(int, EXT_frag_depth, 48);
FIELD(int, FragmentPrecisionHigh, 52);
FIELD(ShHashFunction64, HashFunction, 56);
FIELD(ShArrayIndexClampingStrategy, ArrayIndexClampingStrategy, 56 + sizeof(void*));
FIELD(int, MaxExpressionComplexity, 60 + sizeof(void*));
FIELD(int, MaxCallStackDepth, 64 + sizeof(void*));

int main(void) {
    const int leading_defaults[14] = {8, 128, 8, 0, 8, 8, 16, 1, 0, 0, 0, 0, 0, 0};
    ShBuiltInResources resources[2];
    memset(resources, 0x55, sizeof resources);
    ShInitBuiltInResources(&resources[0]);
    CHECK(memcmp(&resources[0], leading_defaults, sizeof leading_defaults) == 0);
    CHECK(resources[0].HashFunction == NULL);
    CHECK(resources[0].ArrayIndexClampingStrategy == SH_CLAMP_WITH_CLAMP_INTRINSIC);
    CHECK(resources[0].MaxExpressionComplexity == 256 && resources[0].MaxCallStackDepth == 256);
    CHECK(resources[1].MaxVertexAttribs == 0x55555555);
    return 0;
}
