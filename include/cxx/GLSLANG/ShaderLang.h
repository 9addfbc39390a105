// shaderlang: ANGLE's `sh::` interface, version 309, as inline functions over the C API of `shaderlang.h`.
//
// A handle is used by one thread at a time, and handles share nothing. With a null handle a function gives false,
// 0, null or an empty text. Pointers and references hold until `Destruct`; what they show changes at `Compile`
// and `ClearResults`.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHADERLANG_CXX_SHADERLANG_H
#define SHADERLANG_CXX_SHADERLANG_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ShaderVars.h"
#include "detail/Compiler.h"
#include "detail/Packing.h"
#include "detail/Types.h"

#define ANGLE_SH_VERSION 309

namespace sh {

// What the code puts before each of the shader's names, unless they are hashed.
inline constexpr char kUserDefinedNamePrefix[] = "_u";

// The library has no global state, so neither call is needed.
inline bool Initialize() { return true; }
inline bool Finalize() { return true; }

inline bool IsWebGLBasedSpec(ShShaderSpec spec) {
    return spec == SH_WEBGL_SPEC || spec == SH_WEBGL2_SPEC || spec == SH_WEBGL3_SPEC;
}

// Zeroes every byte, and then writes the defaults: the minimums of OpenGL ES, and no extension.
inline void InitBuiltInResources(ShBuiltInResources* resources) {
    if (resources) detail::SetDefaults(*resources);
}

// `type` is GL_VERTEX_SHADER or GL_FRAGMENT_SHADER. Gives null for any other, for a spec or output that is refused
// or unknown, and for resources that are null or have no draw buffer.
inline ShHandle ConstructCompiler(GLenum type, ShShaderSpec spec, ShShaderOutput output,
                                  const ShBuiltInResources* resources) {
    return resources ? detail::Compiler::Make(type, spec, output, *resources) : nullptr;
}

inline void Destruct(ShHandle handle) { delete detail::Of(handle); }

// Compiles one shader, whose text is the strings joined. After a failure the log is the only result.
inline bool Compile(const ShHandle handle, const char* const shaderStrings[], size_t numStrings,
                    const ShCompileOptions& compileOptions) {
    return handle && detail::Of(handle)->compile(shaderStrings, numStrings, compileOptions);
}

// Empties the log, the code, the lists and the map.
inline void ClearResults(const ShHandle handle) {
    if (handle) detail::Of(handle)->results.clear();
}

// Each message is a line of printable ASCII: `ERROR: ` or `WARNING: `, then `string:line: `, then the text.
inline const std::string& GetInfoLog(const ShHandle handle) {
    return handle ? detail::Of(handle)->results.log : detail::NoText();
}

inline const std::string& GetObjectCode(const ShHandle handle) {
    return handle ? detail::Of(handle)->results.code : detail::NoText();
}

// 100 or 300.
inline int GetShaderVersion(const ShHandle handle) { return handle ? detail::Of(handle)->version : 0; }

// What `layout(num_views = n) in;` says, or -1.
inline int GetVertexShaderNumViews(const ShHandle handle) { return handle ? detail::Of(handle)->results.numViews : 0; }

inline ShShaderOutput GetShaderOutputType(const ShHandle handle) {
    return handle ? detail::Of(handle)->output : ShShaderOutput();
}

inline ShBuiltInResources GetBuiltInResources(const ShHandle handle) {
    return handle ? detail::Of(handle)->resources : ShBuiltInResources();
}

// A key for a cache. It changes with the library's version and with any resource that has an effect.
inline const std::string& GetBuiltInResourcesString(const ShHandle handle) {
    return handle ? detail::Of(handle)->describeResources() : detail::NoText();
}

// Each list has every declared variable of its kind, used or not, and each built-in variable that is active.
inline const std::vector<ShaderVariable>* GetAttributes(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.attributes.shown : nullptr;
}

inline const std::vector<ShaderVariable>* GetUniforms(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.uniforms.shown : nullptr;
}

inline const std::vector<ShaderVariable>* GetInputVaryings(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.inputVaryings.shown : nullptr;
}

inline const std::vector<ShaderVariable>* GetOutputVaryings(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.outputVaryings.shown : nullptr;
}

// A vertex shader's outputs, or a fragment shader's inputs.
inline const std::vector<ShaderVariable>* GetVaryings(const ShHandle handle) {
    return handle && detail::Of(handle)->isVertex ? GetOutputVaryings(handle) : GetInputVaryings(handle);
}

inline const std::vector<ShaderVariable>* GetOutputVariables(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.outputs.shown : nullptr;
}

inline const std::vector<InterfaceBlock>* GetUniformBlocks(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.uniformBlocks.shown : nullptr;
}

inline const std::vector<InterfaceBlock>* GetInterfaceBlocks(const ShHandle handle) { return GetUniformBlocks(handle); }

// Always empty.
inline const std::vector<InterfaceBlock>* GetShaderStorageBlocks(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.storageBlocks : nullptr;
}

// From each name of the lists to its spelling in the code, hashed or not. It is empty without `objectCode`.
inline const std::map<std::string, std::string>* GetNameHashingMap(const ShHandle handle) {
    return handle ? &detail::Of(handle)->results.names.shown : nullptr;
}

// Whether all of `variables`, used or not, pack into so many vectors. One of an unknown type does not.
inline bool CheckVariablesWithinPackingLimits(int maxVectors, const std::vector<ShaderVariable>& variables) {
    std::vector<shaderlang_packing_entry> entries;
    detail::Flatten(variables, 1, entries);
    bool fits = false;
    return shaderlang_fits_in_vectors(maxVectors, entries.data(), entries.size(), &fits) == SHADERLANG_OK && fits;
}

}  // namespace sh

#endif
