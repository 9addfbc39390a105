// What the hosts of `sh::` share.

#ifndef HOST_HPP
#define HOST_HPP

// By a long path, as Chromium does, with its folder not among those that are searched.
#include <cxx/GLSLANG/ShaderLang.h>

#include <memory>

#include "../expect.h"

using Variables = std::vector<sh::ShaderVariable>;

constexpr sh::GLenum FRAGMENT = 0x8B30, VERTEX = 0x8B31;
constexpr sh::GLenum FLOAT = 0x1406, VEC2 = 0x8B50, VEC3 = 0x8B51, VEC4 = 0x8B52, MAT4 = 0x8B5C, MAT2X3 = 0x8B65;

using Handle = std::unique_ptr<void, decltype(&sh::Destruct)>;

inline ShBuiltInResources default_resources() {
    ShBuiltInResources resources;
    sh::InitBuiltInResources(&resources);
    return resources;
}

inline Handle construct(sh::GLenum type, ShShaderSpec spec, ShShaderOutput output,
                        const ShBuiltInResources& resources = default_resources()) {
    return Handle(sh::ConstructCompiler(type, spec, output, &resources), sh::Destruct);
}

inline bool compile(const Handle& handle, const std::string& source, const ShCompileOptions& options) {
    const char* strings[] = {source.c_str()};
    return sh::Compile(handle.get(), strings, 1, options);
}

// The code of a shader that must compile with an empty log.
inline std::string translate(const Handle& handle, const std::string& source, const ShCompileOptions& options) {
    const std::string& log = sh::GetInfoLog(handle.get());
    CHECK_IN(compile(handle, source, options) && log.empty(), (log + source).c_str());
    return sh::GetObjectCode(handle.get());
}

inline const sh::ShaderVariable& named(const Variables& list, const std::string& name) {
    auto found = std::find_if(list.begin(), list.end(), [&](const auto& variable) { return variable.name == name; });
    CHECK_IN(found != list.end(), name.c_str());
    return *found;
}

#endif
