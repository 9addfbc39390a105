// What Firefox asks of `sh::`. It builds on our headers and on ANGLE's. `src/rust_host.rs` asks the same.
#include "host.h"

#include <GLSLANG/ShaderLang.h>

namespace {

// What a browser keeps of a compile.
struct Results {
    std::string log, code;
    std::map<std::string, std::string> names;
    std::vector<sh::ShaderVariable> attributes, uniforms, varyings, outputs;
    std::vector<sh::InterfaceBlock> blocks;
};

struct Handle {
    ShHandle compiler;
    Results results;
};

// FNV-1a.
khronos_uint64_t hash(const char *name, size_t length) {
    khronos_uint64_t state = 14695981039346656037u;
    for (const char *end = name + length; name != end; name++) {
        state = (state ^ static_cast<unsigned char>(*name)) * 1099511628211u;
    }
    return state;
}

ShBuiltInResources desktopGpu() {
    ShBuiltInResources gpu;
    sh::InitBuiltInResources(&gpu);
    gpu.HashFunction = hash;
    gpu.MaxVertexUniformVectors = gpu.MaxFragmentUniformVectors = 4096;
    gpu.MaxVaryingVectors = gpu.MaxVertexOutputVectors = gpu.MaxFragmentInputVectors = 30;
    gpu.MaxVertexAttribs = gpu.MaxVertexTextureImageUnits = gpu.MaxTextureImageUnits = 16;
    gpu.MaxVertexUniformBlocks = gpu.MaxFragmentUniformBlocks = 24;
    gpu.MaxCombinedTextureImageUnits = 32;
    gpu.MaxDrawBuffers = 8;
    gpu.FragmentPrecisionHigh = gpu.OES_standard_derivatives = gpu.EXT_draw_buffers = gpu.EXT_frag_depth = 1;
    return gpu;
}

ShCompileOptions firefoxOptions() {
    ShCompileOptions options = {};
    options.objectCode = options.variables = true;
    options.initGLPosition = options.initOutputVariables = options.initializeUninitializedLocals = true;
    options.clampIndirectArrayBounds = options.enforcePackingRestrictions = true;
    options.limitExpressionComplexity = options.limitCallStackDepth = true;
    options.validatePerStageMaxUniformBlocks = true;
    return options;
}

void *construct(bool isFragment, bool isWebGl2, bool toEssl) {
    constexpr unsigned fragmentShader = 0x8B30, vertexShader = 0x8B31;
    static const ShBuiltInResources gpu = (sh::Initialize(), desktopGpu());
    const ShShaderSpec spec = isWebGl2 ? SH_WEBGL2_SPEC : SH_WEBGL_SPEC;
    const ShShaderOutput output = toEssl ? SH_ESSL_OUTPUT : SH_GLSL_330_CORE_OUTPUT;
    return new Handle{sh::ConstructCompiler(isFragment ? fragmentShader : vertexShader, spec, output, &gpu), {}};
}

size_t compile(void *handle, const char *source) {
    static const ShCompileOptions options = firefoxOptions();
    auto &[compiler, results] = *static_cast<Handle *>(handle);
    // Each shader's results are new ones, as they are in a browser.
    results = {};
    const bool accepted = sh::Compile(compiler, &source, 1, options);
    results.log = sh::GetInfoLog(compiler);
    if (accepted) {
        results.code = sh::GetObjectCode(compiler);
        results.names = *sh::GetNameHashingMap(compiler);
        results.attributes = *sh::GetAttributes(compiler);
        results.uniforms = *sh::GetUniforms(compiler);
        results.varyings = *sh::GetVaryings(compiler);
        results.outputs = *sh::GetOutputVariables(compiler);
        results.blocks = *sh::GetInterfaceBlocks(compiler);
    }
    sh::ClearResults(compiler);
    return results.code.size();
}

const char *lastLog(void *handle) { return static_cast<Handle *>(handle)->results.log.c_str(); }

void destruct(void *handle) {
    sh::Destruct(static_cast<Handle *>(handle)->compiler);
    delete static_cast<Handle *>(handle);
}

}  // namespace

const Host HOST = {construct, compile, lastLog, destruct};
