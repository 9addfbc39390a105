// No program: it is compiled as browsers compile, and must then run nothing at start-up or at exit.

#include <cxx/GLSLANG/ShaderLang.h>

size_t uses_the_header(ShHandle handle, const char* source, const ShCompileOptions& options) {
    ShBuiltInResources resources;
    sh::InitBuiltInResources(&resources);
    sh::Destruct(sh::ConstructCompiler(0x8B31, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, &resources));
    sh::Compile(handle, &source, 1, options);
    return sh::GetInfoLog(handle).size() + sh::GetBuiltInResourcesString(handle).size();
}
