// Translates a WebGL shader to desktop GLSL through `sh::`, as today's browsers do.
//
//     c++ -std=c++17 translate_sh.cpp $(pkg-config --cflags --libs shaderlang-cxx)

#include <GLSLANG/ShaderLang.h>

#include <cstdio>
#include <cstdlib>

int main() {
    const sh::GLenum fragment_shader = 0x8B30;
    const char* source = "uniform mediump vec4 tint; void main() { gl_FragColor = tint; }";

    ShBuiltInResources resources;
    sh::InitBuiltInResources(&resources);
    ShHandle compiler = sh::ConstructCompiler(fragment_shader, SH_WEBGL_SPEC, SH_GLSL_COMPATIBILITY_OUTPUT, &resources);

    ShCompileOptions options;
    options.objectCode = true;
    const bool accepted = sh::Compile(compiler, &source, 1, options);
    std::fputs(sh::GetInfoLog(compiler).c_str(), stderr);
    std::fputs(sh::GetObjectCode(compiler).c_str(), stdout);
    sh::Destruct(compiler);
    return accepted ? EXIT_SUCCESS : EXIT_FAILURE;
}
