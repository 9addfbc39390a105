/* The program whose instructions `.ci/instructions` counts: callgrind collects inside measured().
 *
 * Usage: instructions warm|cold|construct essl|glsl|hlsl9|hlsl11 plain|browser|sh1|sh2 SHADER...
 *
 * `plain` and `browser` are options of revision 110. `sh1` and `sh2` go through `host.cpp`, for WebGL 1 and 2.
 */
#include <GLSLANG/ShaderLang.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

enum { MAX_SHADERS = 64, MAX_BYTES = 1 << 18 };
enum Mode { WARM, COLD, CONSTRUCT };
enum Way { PLAIN, BROWSER, SH_WEBGL1, SH_WEBGL2 };

static struct Shader {
    const char *path;
    int is_fragment;
    char source[MAX_BYTES];
} shaders[MAX_SHADERS];
static int shader_count, mode, way, options;
static ShShaderOutput output;
static ShBuiltInResources resources;
static ShHandle warm_handles[2];

static void require(int condition, const char *fault, const char *subject) {
    if (condition) return;
    fprintf(stderr, "instructions: %s: %s\n", fault, subject);
    exit(EXIT_FAILURE);
}

static int choose(const char *word, const char *const *choices) {
    int index = 0;
    while (choices[index] && strcmp(choices[index], word) != 0) index++;
    require(choices[index] != NULL, "unknown argument", word);
    return index;
}

static void load(const char *path) {
    require(shader_count < MAX_SHADERS, "too many shaders", path);
    struct Shader *shader = &shaders[shader_count++];
    const char *extension = strrchr(path, '.');
    shader->path = path;
    shader->is_fragment = choose(extension ? extension : path, (const char *[]){".vert", ".frag", NULL});
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot open", path);
    require(fread(shader->source, 1, MAX_BYTES, file) < MAX_BYTES && !ferror(file), "cannot read whole", path);
    fclose(file);
}

static ShHandle construct(int is_fragment) {
    if (way >= SH_WEBGL1) return HOST.construct(is_fragment, way == SH_WEBGL2, output == SH_ESSL_OUTPUT);
    ShShaderType stage = is_fragment ? SH_FRAGMENT_SHADER : SH_VERTEX_SHADER;
    ShHandle handle = ShConstructCompiler(stage, SH_WEBGL_SPEC, output, &resources);
    require(handle != NULL, "no handle", "ShConstructCompiler");
    return handle;
}

static void compile(ShHandle handle, const struct Shader *shader) {
    static char code[MAX_BYTES];
    const char *source = shader->source;
    size_t length = 0;
    if (way >= SH_WEBGL1) {
        require(HOST.compile(handle, source) > 0, "rejected", shader->path);
        return;
    }
    require(ShCompile(handle, &source, 1, options), "rejected", shader->path);
    ShGetInfo(handle, SH_OBJECT_CODE_LENGTH, &length);
    require(length > 1 && length <= sizeof code, "no code, or too much", shader->path);
    ShGetObjectCode(handle, code);
}

static void destruct(ShHandle handle) { (way >= SH_WEBGL1 ? HOST.destruct : ShDestruct)(handle); }

static void run_all(void) {
    for (const struct Shader *shader = shaders; shader < shaders + shader_count; shader++) {
        ShHandle handle = mode == WARM ? warm_handles[shader->is_fragment] : construct(shader->is_fragment);
        if (mode != CONSTRUCT) compile(handle, shader);
        if (mode != WARM) destruct(handle);
    }
}

__attribute__((noinline)) void measured(void) { run_all(); }

int main(int argc, char **argv) {
    static const ShShaderOutput outputs[] = {SH_ESSL_OUTPUT, SH_GLSL_OUTPUT, SH_HLSL9_OUTPUT, SH_HLSL11_OUTPUT};
    require(argc > 4, "usage", "instructions MODE OUTPUT OPTIONS SHADER...");
    mode = choose(argv[1], (const char *[]){"warm", "cold", "construct", NULL});
    output = outputs[choose(argv[2], (const char *[]){"essl", "glsl", "hlsl9", "hlsl11", NULL})];
    options = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS;
    way = choose(argv[3], (const char *[]){"plain", "browser", "sh1", "sh2", NULL});
    if (way == BROWSER) {
        options |= SH_CLAMP_INDIRECT_ARRAY_BOUNDS | SH_MAP_LONG_VARIABLE_NAMES | SH_ENFORCE_PACKING_RESTRICTIONS |
                   SH_LIMIT_EXPRESSION_COMPLEXITY | SH_LIMIT_CALL_STACK_DEPTH;
    }
    for (int index = 4; index < argc; index++) load(argv[index]);

    require(ShInitialize(), "failed", "ShInitialize");
    ShInitBuiltInResources(&resources);
    resources.MaxVertexUniformVectors = resources.MaxFragmentUniformVectors = 1024;
    resources.OES_standard_derivatives = resources.FragmentPrecisionHigh = 1;
    warm_handles[0] = construct(0);
    warm_handles[1] = construct(1);
    run_all();
    measured();
    destruct(warm_handles[0]);
    destruct(warm_handles[1]);
    return EXIT_SUCCESS;
}
