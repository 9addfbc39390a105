/* What the hosts of shaderlang.h share. */

#ifndef HOST_H
#define HOST_H

#include <shaderlang.h>

#include "../expect.h"

#define OK(call) CHECK((call) == SHADERLANG_OK)

/* A compiler that writes code and builds the tree. */
static inline shaderlang_compiler* make(shaderlang_stage stage, shaderlang_spec spec, shaderlang_output output) {
    shaderlang_compiler* compiler = NULL;
    OK(shaderlang_new(stage, spec, output, &compiler));
    OK(shaderlang_set_option(compiler, SHADERLANG_OPTION_OBJECT_CODE, true));
    OK(shaderlang_set_option(compiler, SHADERLANG_OPTION_REFLECT, true));
    return compiler;
}

/* The source is a copy with no NUL that is freed at once, for valgrind to guard. */
static inline shaderlang_status compile(shaderlang_compiler* compiler, const char* source) {
    const size_t length = strlen(source);
    char* copy = (char*)memcpy(malloc(length), source, length);
    const shaderlang_status status = shaderlang_compile(compiler, copy, length);
    free(copy);
    return status;
}

#define ACCEPT(compiler, source) CHECK_IN(compile(compiler, source) == SHADERLANG_OK, shaderlang_log(compiler).data)

/* Both also hold a text to its promise of a NUL. */
static inline bool is(shaderlang_text text, const char* expected) {
    return strlen(text.data) == text.length && strcmp(text.data, expected) == 0;
}

static inline bool has(shaderlang_text text, const char* part) {
    return strlen(text.data) == text.length && strstr(text.data, part) != NULL;
}

static inline shaderlang_reflection reflect(const shaderlang_compiler* compiler) {
    shaderlang_reflection reflection = {.struct_size = sizeof reflection};
    OK(shaderlang_get_reflection(compiler, &reflection));
    return reflection;
}

static inline shaderlang_variable at(const shaderlang_compiler* compiler, shaderlang_variables list, size_t index) {
    shaderlang_variable variable = {.struct_size = sizeof variable};
    OK(shaderlang_get_variable(compiler, list, index, &variable));
    return variable;
}

#endif
