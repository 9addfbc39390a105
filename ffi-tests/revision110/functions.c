/* Every function, with good, NULL and out-of-range arguments. */

#include <limits.h>

#include "check.h"

#define RESULTS (SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS)

static const char GOOD[] = "attribute vec3 point; uniform mat4 bones[3];\n"
                           "void main() { gl_Position = bones[1] * vec4(point, 1.0); }";
static const char BAD[] = "uniform vec4 tint;\nvoid main() { gl_Position = missing; }";
static const int NOT_CONSTANTS[] = {0,      1,      -1,     0x6005,  0x8B2F,  0x8B32,
                                    0x8B43, 0x8B49, 0x8B85, 0x18B31, INT_MIN, INT_MAX};

typedef void (*Describe)(ShHandle, int, size_t*, int*, ShDataType*, char*, char*);

static ShHandle construct(ShShaderOutput output) {
    ShBuiltInResources resources = default_resources();
    resources.HashFunction = hash_name;
    ShHandle handle = ShConstructCompiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, output, &resources);
    CHECK(handle != NULL);
    /* The handle has its own copy. */
    memset(&resources, 0xFF, sizeof resources);
    return handle;
}

static void check_only_a_log(ShHandle handle, const char* start) {
    char text[512];
    CHECK(info(handle, SH_INFO_LOG_LENGTH) <= sizeof text);
    ShGetInfoLog(handle, text);
    CHECK_IN(*start ? strncmp(text, start, strlen(start)) == 0 && text[strlen(text) - 1] == '\n' : !*text, text);
    CHECK(info(handle, SH_INFO_LOG_LENGTH) == strlen(text) + 1);
    text[0] = 'x';
    ShGetObjectCode(handle, text);
    CHECK(text[0] == '\0' && info(handle, SH_OBJECT_CODE_LENGTH) == 1);
    CHECK(info(handle, SH_ACTIVE_ATTRIBUTES) == 0 && info(handle, SH_ACTIVE_UNIFORMS) == 0);
    CHECK(info(handle, SH_HASHED_NAMES_COUNT) == 0);
}

static void initialising_is_optional(void) {
    ShHandle handle = construct(SH_ESSL_OUTPUT);
    CHECK(compile(handle, GOOD, RESULTS) == 1);
    CHECK(ShFinalize() == 1 && ShInitialize() == 1 && ShInitialize() == 1 && ShFinalize() == 1 && ShFinalize() == 1);
    CHECK(info(handle, SH_ACTIVE_UNIFORMS) == 1);
    CHECK(compile(handle, GOOD, RESULTS) == 1);
    ShDestruct(handle);
}

static void constructing_checks_every_argument(void) {
    const ShBuiltInResources resources = default_resources();
    ShInitBuiltInResources(NULL);
    CHECK(ShConstructCompiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, SH_ESSL_OUTPUT, NULL) == NULL);
    for (size_t i = 0; i < COUNT(NOT_CONSTANTS); i++) {
        const int value = NOT_CONSTANTS[i];
        CHECK(ShConstructCompiler((ShShaderType)value, SH_GLES2_SPEC, SH_ESSL_OUTPUT, &resources) == NULL);
        CHECK(ShConstructCompiler(SH_VERTEX_SHADER, (ShShaderSpec)value, SH_ESSL_OUTPUT, &resources) == NULL);
        CHECK(ShConstructCompiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, (ShShaderOutput)value, &resources) == NULL);
    }
    for (ShShaderType type = SH_FRAGMENT_SHADER; type <= SH_VERTEX_SHADER; type++) {
        for (ShShaderSpec spec = SH_GLES2_SPEC; spec <= SH_CSS_SHADERS_SPEC; spec++) {
            for (ShShaderOutput output = SH_ESSL_OUTPUT; output <= SH_HLSL11_OUTPUT; output++) {
                ShHandle handle = ShConstructCompiler(type, spec, output, &resources);
                CHECK(compile(handle, "void main() {}", RESULTS) == 1 && info(handle, SH_OBJECT_CODE_LENGTH) > 1);
                ShDestruct(handle);
            }
        }
    }
}

static void a_null_handle_does_nothing(void) {
    char text[] = "kept";
    void* pointer = text;
    CHECK(compile(NULL, GOOD, RESULTS) == 0 && ShCompile(NULL, NULL, 0, 0) == 0);
    CHECK(info(NULL, SH_INFO_LOG_LENGTH) == UNANSWERED);
    ShGetInfoLog(NULL, text);
    ShGetObjectCode(NULL, text);
    ShGetNameHashingEntry(NULL, 0, text, text);
    ShGetInfoPointer(NULL, SH_ACTIVE_UNIFORMS_ARRAY, &pointer);
    ShDestruct(NULL);
    CHECK(strcmp(text, "kept") == 0 && pointer == text);
}

static void a_new_handle_answers(void) {
    ShHandle handle = construct(SH_ESSL_OUTPUT);
    check_only_a_log(handle, "");
    CHECK(info(handle, SH_ACTIVE_UNIFORM_MAX_LENGTH) == 257 && info(handle, SH_ACTIVE_ATTRIBUTE_MAX_LENGTH) == 257);
    CHECK(info(handle, SH_MAPPED_NAME_MAX_LENGTH) == 257 && info(handle, SH_NAME_MAX_LENGTH) == 257);
    CHECK(info(handle, SH_HASHED_NAME_MAX_LENGTH) == 23);
    CHECK(info(handle, SH_ACTIVE_UNIFORMS_ARRAY) == UNANSWERED);
    for (size_t i = 0; i < COUNT(NOT_CONSTANTS); i++) {
        CHECK(info(handle, (ShShaderInfo)NOT_CONSTANTS[i]) == UNANSWERED);
    }
    ShGetInfo(handle, SH_INFO_LOG_LENGTH, NULL);
    ShGetInfoLog(handle, NULL);
    ShGetObjectCode(handle, NULL);
    ShDestruct(handle);

    const ShBuiltInResources resources = default_resources();
    handle = ShConstructCompiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, SH_ESSL_OUTPUT, &resources);
    CHECK(info(handle, SH_HASHED_NAME_MAX_LENGTH) == 0);
    ShDestruct(handle);
}

static void each_compile_replaces_the_results(void) {
    const char* const bad[] = {"\n\n", "", BAD};
    const char* const holed[] = {GOOD, NULL, ""};
    const struct {
        const char* const* strings;
        size_t count;
        int options, result;
        const char* log;
    } cases[] = {
        {bad, 3, RESULTS, 0, "ERROR: 2:2: 'missing'"},
        {bad, 3, RESULTS | SH_SOURCE_PATH, 0, "ERROR: 1:2: 'missing'"},
        {holed, 1, SH_VALIDATE, 1, ""},
        {holed, 1, ~0x7FFF, 1, ""},
        {holed, 0, RESULTS, 1, ""},
        {NULL, 0, RESULTS | SH_SOURCE_PATH, 1, ""},
        {NULL, 1, RESULTS, 0, "ERROR: 0:1: the array of source strings is NULL"},
        {holed, 3, RESULTS, 0, "ERROR: 1:1: this source string is NULL"},
        {holed, 3, RESULTS | SH_SOURCE_PATH, 0, "ERROR: 0:1: this source string is NULL"},
        {holed, 1, RESULTS | SH_SOURCE_PATH, 0, "ERROR: 0:1: "},
        {holed + 1, 1, RESULTS | SH_SOURCE_PATH, 0, "ERROR: 0:1: "},
        {holed + 2, 1, RESULTS, 0, "ERROR: 0:1: "},
    };
    const char* const pathless[] = {NULL, "void ma", "in() {}"};
    ShHandle handle = construct(SH_GLSL_OUTPUT);
    for (size_t i = 0; i < COUNT(cases); i++) {
        CHECK(compile(handle, GOOD, RESULTS | SH_INTERMEDIATE_TREE) == 1);
        CHECK(info(handle, SH_HASHED_NAMES_COUNT) == 2 && info(handle, SH_INFO_LOG_LENGTH) > 1);
        CHECK_IN(ShCompile(handle, cases[i].strings, cases[i].count, cases[i].options) == cases[i].result,
                 cases[i].log);
        check_only_a_log(handle, cases[i].log);
    }
    CHECK(ShCompile(handle, pathless, 3, SH_SOURCE_PATH) == 1);
    ShDestruct(handle);
}

static void describing_checks_every_argument(Describe describe, const char* expected, int count, ShDataType of_type) {
    const int out_of_range[] = {1, -1, INT_MIN, INT_MAX};
    char name[257] = "kept", mapped[257] = "kept";
    size_t length = UNANSWERED;
    int size = -1;
    ShDataType type = SH_NONE;
    ShHandle handle = construct(SH_ESSL_OUTPUT);
    describe(handle, 0, &length, &size, &type, name, mapped);
    CHECK(compile(handle, GOOD, RESULTS) == 1);
    for (size_t i = 0; i < COUNT(out_of_range); i++) {
        describe(handle, out_of_range[i], &length, &size, &type, name, mapped);
    }
    describe(NULL, 0, &length, &size, &type, name, mapped);
    describe(handle, 0, &length, NULL, &type, name, mapped);
    describe(handle, 0, &length, &size, NULL, name, mapped);
    describe(handle, 0, &length, &size, &type, NULL, mapped);
    CHECK(length == UNANSWERED && size == -1 && type == SH_NONE && !strcmp(name, "kept") && !strcmp(mapped, "kept"));

    describe(handle, 0, NULL, &size, &type, name, NULL);
    CHECK_IN(strcmp(name, expected) == 0 && size == count && type == of_type, name);
    describe(handle, 0, &length, &size, &type, name, mapped);
    CHECK_IN(length == strlen(expected) && strncmp(mapped, "webgl_", 6) == 0, mapped);
    ShDestruct(handle);
}

static void hashing_entries_check_every_argument(void) {
    char name[257] = "kept", hashed[23] = "kept", expected[23];
    ShHandle handle = construct(SH_ESSL_OUTPUT);
    CHECK(compile(handle, GOOD, SH_OBJECT_CODE) == 1);
    ShGetNameHashingEntry(handle, 2, name, hashed);
    ShGetNameHashingEntry(handle, -1, name, hashed);
    ShGetNameHashingEntry(handle, 0, NULL, hashed);
    ShGetNameHashingEntry(handle, 0, name, NULL);
    CHECK(strcmp(name, "kept") == 0 && strcmp(hashed, "kept") == 0);
    ShGetNameHashingEntry(handle, 1, name, hashed);
    snprintf(expected, sizeof expected, "webgl_%llx", (unsigned long long)hash_name("point", 5));
    CHECK_IN(strcmp(name, "point") == 0 && strcmp(hashed, expected) == 0, hashed);
    ShDestruct(handle);
}

static void only_hlsl_has_a_pointer(void) {
#ifdef __linux__
    const int offered = sizeof(void*) == 8;
#else
    const int offered = 0;
#endif
    for (ShShaderOutput output = SH_ESSL_OUTPUT; output <= SH_HLSL11_OUTPUT; output++) {
        ShHandle handle = construct(output);
        void* pointer = NULL;
        CHECK(compile(handle, GOOD, SH_OBJECT_CODE) == 1);
        ShGetInfoPointer(handle, SH_ACTIVE_UNIFORMS_ARRAY, NULL);
        ShGetInfoPointer(handle, SH_ACTIVE_UNIFORMS, &pointer);
        ShGetInfoPointer(handle, (ShShaderInfo)-1, &pointer);
        CHECK(pointer == NULL);
        ShGetInfoPointer(handle, SH_ACTIVE_UNIFORMS_ARRAY, &pointer);
        CHECK((pointer != NULL) == (offered && output >= SH_HLSL9_OUTPUT));
        ShDestruct(handle);
    }
}

/* Whether such a compile passes is not the point: it must return, and say why if it fails. */
static void no_resource_value_is_fatal(void) {
    const int extremes[] = {INT_MIN, -1, 0, INT_MAX};
    const char* source = "#extension GL_EXT_draw_buffers : enable\n"
                         "precision mediump float; uniform vec4 u[2]; uniform int n; uniform float f;\n"
                         "void main() { gl_FragData[n] = u[n] * f * float(gl_MaxDrawBuffers + gl_MaxVertexAttribs); }";
    for (size_t offset = 0; offset < sizeof(ShBuiltInResources); offset += sizeof(int)) {
        if (offset - offsetof(ShBuiltInResources, HashFunction) < sizeof(ShHashFunction64)) {
            continue;
        }
        for (size_t i = 0; i < COUNT(extremes); i++) {
            ShBuiltInResources resources = default_resources();
            resources.EXT_draw_buffers = 1;
            memcpy((char*)&resources + offset, &extremes[i], sizeof(int));
            for (ShShaderOutput output = SH_ESSL_OUTPUT; output <= SH_HLSL11_OUTPUT; output++) {
                ShHandle handle = ShConstructCompiler(SH_FRAGMENT_SHADER, SH_GLES2_SPEC, output, &resources);
                const int options = ~(SH_SOURCE_PATH | SH_TIMING_RESTRICTIONS | SH_VALIDATE_LOOP_INDEXING);
                const int accepted = compile(handle, source, options);
                CHECK(info(handle, accepted ? SH_OBJECT_CODE_LENGTH : SH_INFO_LOG_LENGTH) > 1);
                ShDestruct(handle);
            }
        }
    }
}

int main(void) {
    initialising_is_optional();
    constructing_checks_every_argument();
    a_null_handle_does_nothing();
    a_new_handle_answers();
    each_compile_replaces_the_results();
    describing_checks_every_argument(ShGetActiveAttrib, "point", 1, SH_FLOAT_VEC3);
    describing_checks_every_argument(ShGetActiveUniform, "bones[0]", 3, SH_FLOAT_MAT4);
    hashing_entries_check_every_argument();
    only_hlsl_has_a_pointer();
    no_resource_value_is_fatal();
    return 0;
}
