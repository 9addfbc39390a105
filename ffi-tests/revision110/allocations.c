/* A handle costs one allocation, and a warm compile and its getters none. Needs glibc. */

#include "check.h"
#include "shaders.h"

void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);

static size_t allocations;

void* malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}

static size_t allocations_of_a_compile(ShHandle handle, const char* source, int options) {
    static char text[1 << 16], mapped[257];
    int size;
    ShDataType type;
    void* registers;
    allocations = 0;
    CHECK(compile(handle, source, options) == 1);
    for (ShShaderInfo pname = SH_MAPPED_NAME_MAX_LENGTH; pname <= SH_ACTIVE_ATTRIBUTE_MAX_LENGTH; pname++) {
        CHECK(info(handle, pname) <= sizeof text);
    }
    ShGetInfoLog(handle, text);
    ShGetObjectCode(handle, text);
    ShGetActiveAttrib(handle, 0, NULL, &size, &type, text, mapped);
    ShGetActiveUniform(handle, 0, NULL, &size, &type, text, mapped);
    ShGetNameHashingEntry(handle, 0, text, mapped);
    ShGetInfoPointer(handle, SH_ACTIVE_UNIFORMS_ARRAY, &registers);
    return allocations;
}

static void check(ShShaderType type, ShShaderOutput output, ShHashFunction64 hash, int options) {
    const char* source = type == SH_VERTEX_SHADER ? LIT_VERTEX : LIT_FRAGMENT;
    char context[64];
    ShBuiltInResources resources = default_resources();
    resources.HashFunction = hash;
    allocations = 0;
    ShHandle handle = ShConstructCompiler(type, SH_WEBGL_SPEC, output, &resources);
    CHECK(allocations == (hash ? 2 : 1));
    CHECK(allocations_of_a_compile(handle, source, options) > 0);
    const size_t warm = allocations_of_a_compile(handle, source, options);
    snprintf(context, sizeof context, "%zu for type %X, output %X, options %X", warm, type, output, options);
    CHECK_IN(warm == 0, context);
    ShDestruct(handle);
}

int main(void) {
    const int results = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS;
    const int browser = results | SH_MAP_LONG_VARIABLE_NAMES | SH_ENFORCE_PACKING_RESTRICTIONS |
                        SH_CLAMP_INDIRECT_ARRAY_BOUNDS | SH_LIMIT_EXPRESSION_COMPLEXITY | SH_LIMIT_CALL_STACK_DEPTH;
    for (ShShaderType type = SH_FRAGMENT_SHADER; type <= SH_VERTEX_SHADER; type++) {
        for (ShShaderOutput output = SH_ESSL_OUTPUT; output <= SH_HLSL11_OUTPUT; output++) {
            check(type, output, NULL, results);
            check(type, output, NULL, browser);
            check(type, output, hash_name, browser);
        }
    }
    return 0;
}
