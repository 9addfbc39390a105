// Translates a WebGL shader to desktop GLSL through shaderlang's own C API, and lists its uniforms.
//
//     cc translate_native.c $(pkg-config --cflags --libs shaderlang)

#include <shaderlang.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    const char* source = "uniform mediump vec4 tint; void main() { gl_FragColor = tint; }";

    shaderlang_compiler* compiler;
    shaderlang_new(SHADERLANG_STAGE_FRAGMENT, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_GLSL, &compiler);
    shaderlang_set_option(compiler, SHADERLANG_OPTION_OBJECT_CODE, true);
    shaderlang_set_option(compiler, SHADERLANG_OPTION_REFLECT, true);

    const shaderlang_status status = shaderlang_compile(compiler, source, strlen(source));
    fputs(shaderlang_log(compiler).data, stderr);
    fputs(shaderlang_code(compiler).data, stdout);

    shaderlang_reflection reflection = {.struct_size = sizeof reflection};
    shaderlang_variable uniform = {.struct_size = sizeof uniform};
    shaderlang_get_reflection(compiler, &reflection);
    for (size_t i = 0; shaderlang_get_variable(compiler, reflection.uniforms, i, &uniform) == SHADERLANG_OK; i++) {
        printf("// %s has the type 0x%X\n", uniform.name.data, uniform.gl_type);
    }

    shaderlang_free(compiler);
    return status == SHADERLANG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
