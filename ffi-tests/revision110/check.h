/* What the hosts of revision 110 share. */

#ifndef CHECK_H
#define CHECK_H

#include <GLSLANG/ShaderLang.h>

#include "../expect.h"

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

#endif
