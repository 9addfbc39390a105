// What an `ShHandle` points to: a compiler of the C API, and its results as C++ values.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHADERLANG_CXX_COMPILER_H
#define SHADERLANG_CXX_COMPILER_H

#include <cstring>
#include <new>
#include <string>

#include "../../../shaderlang.h"
#include "Results.h"
#include "Types.h"

namespace sh::detail {

inline void SetDefaults(ShBuiltInResources& resources) {
    resources = ShBuiltInResources();
#define SHADERLANG_CXX_SET(Type, name, initial, resource) resources.name = initial;
    SHADERLANG_CXX_RESOURCES(SHADERLANG_CXX_SET)
#undef SHADERLANG_CXX_SET
#define SHADERLANG_CXX_SET(name, initial) resources.name = initial;
    SHADERLANG_CXX_IDLE_RESOURCES(SHADERLANG_CXX_SET)
#undef SHADERLANG_CXX_SET
    resources.MaxComputeWorkGroupCount = {{65535, 65535, 65535}};
    resources.MaxComputeWorkGroupSize = {{128, 128, 64}};
}

// For what is refused, these give a value that the C API does not know.
inline shaderlang_spec SpecOf(ShShaderSpec spec) {
    constexpr shaderlang_spec specs[] = {SHADERLANG_SPEC_GLES2, SHADERLANG_SPEC_WEBGL, SHADERLANG_SPEC_GLES3,
                                         SHADERLANG_SPEC_WEBGL2};
    return spec <= SH_WEBGL2_SPEC ? specs[spec] : shaderlang_spec();
}

inline shaderlang_output OutputOf(ShShaderOutput output) {
    constexpr shaderlang_output older[] = {SHADERLANG_OUTPUT_ESSL, SHADERLANG_OUTPUT_GLSL, SHADERLANG_OUTPUT_GLSL_130};
    constexpr shaderlang_output newer[] = {
        SHADERLANG_OUTPUT_GLSL_140, SHADERLANG_OUTPUT_GLSL_150, SHADERLANG_OUTPUT_GLSL_330,
        SHADERLANG_OUTPUT_GLSL_400, SHADERLANG_OUTPUT_GLSL_410, SHADERLANG_OUTPUT_GLSL_420,
        SHADERLANG_OUTPUT_GLSL_430, SHADERLANG_OUTPUT_GLSL_440, SHADERLANG_OUTPUT_GLSL_450};
    if (output >= SH_ESSL_OUTPUT && output <= SH_GLSL_130_OUTPUT) return older[output - SH_ESSL_OUTPUT];
    if (output >= SH_GLSL_140_OUTPUT && output <= SH_GLSL_450_CORE_OUTPUT) return newer[output - SH_GLSL_140_OUTPUT];
    return shaderlang_output();
}

// A float is written as its bits, which no locale changes and no rounding merges.
inline std::string Spell(float value) {
    uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return std::to_string(bits);
}

template <class Integer>
std::string Spell(Integer value) {
    return std::to_string(value);
}

class Compiler {
public:
    static Compiler* Make(GLenum type, ShShaderSpec spec, ShShaderOutput output, const ShBuiltInResources& resources) {
        const bool isVertex = type == SHADERLANG_STAGE_VERTEX;
        if (!isVertex && type != SHADERLANG_STAGE_FRAGMENT) return nullptr;
        if (resources.MaxDrawBuffers < 1) return nullptr;
        if (resources.EXT_blend_func_extended && resources.MaxDualSourceDrawBuffers < 1) return nullptr;
        shaderlang_compiler* inner = nullptr;
        shaderlang_new(static_cast<shaderlang_stage>(type), SpecOf(spec), OutputOf(output), &inner);
        return inner ? new Compiler(inner, isVertex, output, resources) : nullptr;
    }

    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    ~Compiler() { shaderlang_free(mInner); }

    bool compile(const char* const strings[], size_t count, const ShCompileOptions& options) {
        results.clear();
        version = 100;
        if (!setOptions(options)) return false;
        if (count == 0) return true;
        const bool accepted = shaderlang_compile_strings(mInner, strings, nullptr, count) == SHADERLANG_OK;
        auto reflection = Sized<shaderlang_reflection>();
        shaderlang_get_reflection(mInner, &reflection);
        results.read(mInner, reflection);
        if (reflection.version != 0) version = static_cast<int>(reflection.version);
        shaderlang_clear(mInner);
        return accepted;
    }

    // Made when it is first asked for, since most hosts never ask.
    const std::string& describeResources() {
        if (mResourcesText.empty()) {
            mResourcesText.append("shaderlang ").append(shaderlang_version());
            mResourcesText.append(resources.HashFunction ? " HashFunction=1" : " HashFunction=0");
#define SHADERLANG_CXX_DESCRIBE(Type, name, initial, resource) \
    mResourcesText.append(" " #name "=").append(Spell(resources.name));
            SHADERLANG_CXX_RESOURCES(SHADERLANG_CXX_DESCRIBE)
#undef SHADERLANG_CXX_DESCRIBE
        }
        return mResourcesText;
    }

    const bool isVertex;
    const ShShaderOutput output;
    const ShBuiltInResources resources;
    int version = 100;
    Results results;

private:
    Compiler(shaderlang_compiler* inner, bool isVertexIn, ShShaderOutput outputIn, const ShBuiltInResources& host)
        : isVertex(isVertexIn), output(outputIn), resources(host), mInner(inner) {
        shaderlang_set_conventions(inner, SHADERLANG_CONVENTIONS_VERSION_309);
        shaderlang_set_option(inner, SHADERLANG_OPTION_REFLECT, true);
        if (host.HashFunction) shaderlang_set_hash_function(inner, Hash, this);
#define SHADERLANG_CXX_SET(Type, name, initial, resource) \
    if (host.name != initial) shaderlang_set_resource(inner, resource, static_cast<double>(host.name));
        SHADERLANG_CXX_RESOURCES(SHADERLANG_CXX_SET)
#undef SHADERLANG_CXX_SET
    }

    static uint64_t Hash(void* self, const char* name, size_t length) {
        return static_cast<Compiler*>(self)->resources.HashFunction(name, length);
    }

    // Passes on the options that have changed, or else logs each that is not supported.
    bool setOptions(const ShCompileOptions& options) {
        if (std::memcmp(&options, &mOptions, sizeof options) == 0) return true;
#define SHADERLANG_CXX_REFUSE(name) \
    if (options.name) results.log += "ERROR: 0:1: '" #name "' : this option is not supported\n";
        SHADERLANG_CXX_UNSUPPORTED_OPTIONS(SHADERLANG_CXX_REFUSE)
#undef SHADERLANG_CXX_REFUSE
        if (!results.log.empty()) return false;
#define SHADERLANG_CXX_SET(name, option) \
    if (options.name != mOptions.name) shaderlang_set_option(mInner, option, options.name != 0);
        SHADERLANG_CXX_OPTIONS(SHADERLANG_CXX_SET)
#undef SHADERLANG_CXX_SET
        mOptions = options;
        return true;
    }

    shaderlang_compiler* const mInner;
    ShCompileOptions mOptions;
    std::string mResourcesText;
};

inline Compiler* Of(ShHandle handle) { return static_cast<Compiler*>(handle); }

// It is never destroyed, so that nothing runs at exit.
inline const std::string& NoText() {
    alignas(std::string) static unsigned char storage[sizeof(std::string)];
    static const std::string* const text = new (storage) std::string();
    return *text;
}

}  // namespace sh::detail

#endif
