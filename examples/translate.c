/* Translates a WebGL shader to desktop GLSL. It is both C and C++.
 *
 *     cc translate.c $(pkg-config --cflags --libs shaderlang)
 */

#include <GLSLANG/ShaderLang.h>
#include <stdio.h>
#include <stdlib.h>

static void print(ShHandle compiler, ShShaderInfo size_query, void (*copy)(ShHandle, char*), FILE* stream) {
    size_t size = 0;
    ShGetInfo(compiler, size_query, &size);
    char* text = (char*)malloc(size);
    if (text) {
        copy(compiler, text);
        fputs(text, stream);
        free(text);
    }
}

int main(void) {
    const char* source = "precision mediump float;\n"
                         "uniform vec4 tint;\n"
                         "void main() { gl_FragColor = tint; }\n";

    ShBuiltInResources resources;
    ShInitBuiltInResources(&resources);
    ShHandle compiler = ShConstructCompiler(SH_FRAGMENT_SHADER, SH_WEBGL_SPEC, SH_GLSL_OUTPUT, &resources);

    const int accepted = ShCompile(compiler, &source, 1, SH_OBJECT_CODE);
    print(compiler, SH_INFO_LOG_LENGTH, ShGetInfoLog, stderr);
    print(compiler, SH_OBJECT_CODE_LENGTH, ShGetObjectCode, stdout);
    ShDestruct(compiler);
    return accepted ? EXIT_SUCCESS : EXIT_FAILURE;
}
