// A host of `sh::` that is built once on shaderlang and once on ANGLE. It compiles as a browser does.
//
// In:  a line `STAGE SPEC LENGTH`, such as `frag webgl2 120`, and then so many bytes of source.
// Out: lines `KEY<tab>VALUE`, and then an empty one.

#include <GLSLANG/ShaderLang.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr unsigned kVertexShader = 0x8B31, kFragmentShader = 0x8B30, kSecondsPerShader = 20;
constexpr rlim_t kMemory = rlim_t{2} << 30;

const std::map<std::string, ShShaderSpec> kSpecs = {
    {"webgl", SH_WEBGL_SPEC}, {"webgl2", SH_WEBGL2_SPEC}, {"gles2", SH_GLES2_SPEC}, {"gles3", SH_GLES3_SPEC}};

ShBuiltInResources Resources() {
    ShBuiltInResources it;
    sh::InitBuiltInResources(&it);
    it.MaxVertexUniformVectors = it.MaxFragmentUniformVectors = 1024;
    it.MaxVaryingVectors = it.MaxVertexOutputVectors = it.MaxFragmentInputVectors = 32;
    it.MaxVertexAttribs = it.MaxVertexTextureImageUnits = it.MaxTextureImageUnits = 16;
    it.MaxCombinedTextureImageUnits = 32;
    it.MaxDrawBuffers = 8;
    it.MaxDualSourceDrawBuffers = it.FragmentPrecisionHigh = 1;
    it.OES_standard_derivatives = it.EXT_draw_buffers = it.EXT_frag_depth = it.EXT_shader_texture_lod = 1;
    it.EXT_blend_func_extended = it.OVR_multiview = it.OVR_multiview2 = it.ANGLE_multi_draw = 1;
    return it;
}

ShCompileOptions Options() {
    ShCompileOptions it = {};
    it.objectCode = it.variables = it.enforcePackingRestrictions = it.validatePerStageMaxUniformBlocks = true;
    it.limitExpressionComplexity = it.limitCallStackDepth = it.clampIndirectArrayBounds = true;
    it.initializeUninitializedLocals = it.initOutputVariables = it.initGLPosition = it.emulateGLDrawID = true;
    return it;
}

template <class T>
void Print(const std::string &key, const T &value) {
    std::cout << key << '\t' << value << '\n';
}

#define FIELD(name) Print(path + ":" #name, it.name)

void PrintList(const std::string &list, const std::vector<sh::ShaderVariable> &variables) {
    std::string names;
    for (const sh::ShaderVariable &it : variables) {
        std::string path = list + "." + it.name;
        FIELD(mappedName), FIELD(type), FIELD(precision), FIELD(getOutermostArraySize()), FIELD(structOrBlockName);
        FIELD(staticUse), FIELD(active), FIELD(location), FIELD(index), FIELD(interpolation);
        FIELD(isInvariant), FIELD(isRowMajorLayout);
        PrintList(path, it.fields);
        if (!it.isBuiltIn()) names += it.name + " ";
    }
    if (!names.empty()) Print(list + ":order", names);
}

void PrintReflection(ShHandle compiler) {
    Print("shader:version", sh::GetShaderVersion(compiler));
    Print("shader:views", sh::GetVertexShaderNumViews(compiler));
    PrintList("attributes", *sh::GetAttributes(compiler));
    PrintList("uniforms", *sh::GetUniforms(compiler));
    PrintList("inputVaryings", *sh::GetInputVaryings(compiler));
    PrintList("outputVaryings", *sh::GetOutputVaryings(compiler));
    PrintList("outputs", *sh::GetOutputVariables(compiler));
    for (const sh::InterfaceBlock &it : *sh::GetUniformBlocks(compiler)) {
        std::string path = "blocks." + it.name;
        FIELD(mappedName), FIELD(instanceName), FIELD(arraySize), FIELD(layout), FIELD(isRowMajorLayout);
        FIELD(staticUse), FIELD(active);
        PrintList(path, it.fields);
    }
}

// On one line, though ANGLE may quote a line break.
std::string FirstError(const std::string &log) {
    size_t start = log.find("ERROR: ");
    if (start == std::string::npos) return "ERROR: the log has none";
    std::string error = log.substr(start, std::min(log.find("\nERROR: ", start), log.find("\nWARNING: ", start)) - start);
    std::replace(error.begin(), error.end(), '\n', ' ');
    return error;
}

}  // namespace

int main() {
    const rlimit memory = {kMemory, kMemory};
    setrlimit(RLIMIT_AS, &memory);
    std::ios::sync_with_stdio(false);
    sh::Initialize();
    const ShBuiltInResources resources = Resources();
    std::string stage, spec;
    for (size_t length; std::cin >> stage >> spec >> length;) {
        std::string source(length, '\0');
        std::cin.ignore().read(source.data(), static_cast<std::streamsize>(length));
        const char *text = source.c_str();
        alarm(kSecondsPerShader);
        unsigned type = stage == "vert" ? kVertexShader : kFragmentShader;
        ShHandle compiler = sh::ConstructCompiler(type, kSpecs.at(spec), SH_ESSL_OUTPUT, &resources);
        if (sh::Compile(compiler, &text, 1, Options())) PrintReflection(compiler);
        else Print("error", FirstError(sh::GetInfoLog(compiler)));
        sh::Destruct(compiler);
        alarm(0);
        std::cout << std::endl;
    }
}
