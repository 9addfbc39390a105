/* What every program here shares. A program passes if it exits with 0 and writes nothing to stderr. */

#ifndef CHECK_H
#define CHECK_H

#include <GLSLANG/ShaderLang.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the program unless `condition` holds, and then shows `context`, a string. */
#define CHECK_IN(condition, context)                                                             \
    do {                                                                                         \
        if (!(condition)) {                                                                      \
            fprintf(stderr, "%s:%d: failed: %s\n%s\n", __FILE__, __LINE__, #condition, context); \
            _Exit(1);                                                                            \
        }                                                                                        \
    } while (0)

#define CHECK(condition) CHECK_IN(condition, "")

/* What `info` returns when ShGetInfo wrote nothing. */
#define UNANSWERED ((size_t)0xDEAD)

static inline size_t info(ShHandle handle, ShShaderInfo pname) {
    size_t answer = UNANSWERED;
    ShGetInfo(handle, pname, &answer);
    return answer;
}

static inline int compile(ShHandle handle, const char* source, int options) {
    return ShCompile(handle, &source, 1, options);
}

static inline ShBuiltInResources default_resources(void) {
    ShBuiltInResources resources;
    ShInitBuiltInResources(&resources);
    return resources;
}

/* FNV-1a, which also checks what a hash function is promised. */
static inline khronos_uint64_t hash_name(const char* name, size_t length) {
    khronos_uint64_t hash = 0xCBF29CE484222325u;
    CHECK(strlen(name) == length);
    while (*name) {
        hash = (hash ^ (unsigned char)*name++) * 0x100000001B3u;
    }
    return hash;
}

#endif
