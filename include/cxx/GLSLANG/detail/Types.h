// The types that `ShaderLang.h` declares at global scope.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHADERLANG_CXX_TYPES_H
#define SHADERLANG_CXX_TYPES_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "Fields.h"

// khronos_uint64_t comes from the host's Khronos header if there is one.
#if !defined(__khrplatform_h_) && __has_include("KHR/khrplatform.h")
#include "KHR/khrplatform.h"
#endif
#ifndef __khrplatform_h_
typedef uint64_t khronos_uint64_t;
#endif

using ShHandle = void*;

// A host's hash of a name, which has `length` characters, at most 1,024, and then a NUL.
using ShHashFunction64 = khronos_uint64_t (*)(const char* name, size_t length);

enum ShShaderSpec : unsigned int {
    SH_GLES2_SPEC,
    SH_WEBGL_SPEC,
    SH_GLES3_SPEC,
    SH_WEBGL2_SPEC,

    // Refused.
    SH_GLES3_1_SPEC,
    SH_WEBGL3_SPEC,
    SH_GLES3_2_SPEC,
    SH_GL_CORE_SPEC,
    SH_GL_COMPATIBILITY_SPEC,
};

enum ShShaderOutput : unsigned int {
    SH_ESSL_OUTPUT = 0x8B45,
    SH_GLSL_COMPATIBILITY_OUTPUT,
    SH_GLSL_130_OUTPUT,

    // Refused.
    SH_HLSL_3_0_OUTPUT,
    SH_HLSL_4_1_OUTPUT,
    SH_HLSL_4_0_FL9_3_OUTPUT,
    SH_SPIRV_VULKAN_OUTPUT,
    SH_SPIRV_METAL_OUTPUT,
    SH_MSL_METAL_OUTPUT,

    SH_GLSL_140_OUTPUT = 0x8B80,
    SH_GLSL_150_CORE_OUTPUT,
    SH_GLSL_330_CORE_OUTPUT,
    SH_GLSL_400_CORE_OUTPUT,
    SH_GLSL_410_CORE_OUTPUT,
    SH_GLSL_420_CORE_OUTPUT,
    SH_GLSL_430_CORE_OUTPUT,
    SH_GLSL_440_CORE_OUTPUT,
    SH_GLSL_450_CORE_OUTPUT,
};

// Hosts compare these structs with memcmp, so even their padding is zeroed and copied.
#define SHADERLANG_CXX_BYTEWISE(Type)                                                        \
    Type() { std::memset(static_cast<void*>(this), 0, sizeof *this); }                       \
    Type(const Type& other) { std::memcpy(static_cast<void*>(this), &other, sizeof *this); } \
    Type& operator=(const Type& other) {                                                     \
        std::memmove(static_cast<void*>(this), &other, sizeof *this);                        \
        return *this;                                                                        \
    }

// `Fields.h` lists the options, and `shaderlang.h` says what each does.
struct ShCompileOptions {
    SHADERLANG_CXX_BYTEWISE(ShCompileOptions)

#define SHADERLANG_CXX_FIELD(name, option) uint64_t name : 1;
    SHADERLANG_CXX_OPTIONS(SHADERLANG_CXX_FIELD)
#undef SHADERLANG_CXX_FIELD
#define SHADERLANG_CXX_FIELD(name) uint64_t name : 1;
    SHADERLANG_CXX_IDLE_OPTIONS(SHADERLANG_CXX_FIELD)
    SHADERLANG_CXX_UNSUPPORTED_OPTIONS(SHADERLANG_CXX_FIELD)
#undef SHADERLANG_CXX_FIELD
};

// `Fields.h` lists the resources with their defaults, and `shaderlang.h` says what each does.
struct ShBuiltInResources {
    SHADERLANG_CXX_BYTEWISE(ShBuiltInResources)

    // If it is set, the code spells each of the shader's names as `webgl_` and its hash.
    ShHashFunction64 HashFunction;
#define SHADERLANG_CXX_FIELD(Type, name, initial, resource) Type name;
    SHADERLANG_CXX_RESOURCES(SHADERLANG_CXX_FIELD)
#undef SHADERLANG_CXX_FIELD
#define SHADERLANG_CXX_FIELD(name, initial) int name;
    SHADERLANG_CXX_IDLE_RESOURCES(SHADERLANG_CXX_FIELD)
#undef SHADERLANG_CXX_FIELD
    std::array<int, 3> MaxComputeWorkGroupCount;
    std::array<int, 3> MaxComputeWorkGroupSize;
};

#undef SHADERLANG_CXX_BYTEWISE

#endif
