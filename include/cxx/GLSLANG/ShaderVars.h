// shaderlang: the reflection types of ANGLE's `sh::` interface, version 309.
// They are plain values, which outlive their compiler and which a host may fill itself.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHADERLANG_CXX_SHADERVARS_H
#define SHADERLANG_CXX_SHADERVARS_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace sh {

using GLenum = unsigned int;

enum InterpolationType {
    INTERPOLATION_SMOOTH,
    INTERPOLATION_CENTROID,
    INTERPOLATION_SAMPLE,
    INTERPOLATION_FLAT,
    INTERPOLATION_NOPERSPECTIVE,
};

enum BlockLayoutType {
    BLOCKLAYOUT_STANDARD,
    BLOCKLAYOUT_STD140 = BLOCKLAYOUT_STANDARD,
    BLOCKLAYOUT_STD430,
    BLOCKLAYOUT_PACKED,
    BLOCKLAYOUT_SHARED,
};

enum class BlockType { BLOCK_UNIFORM, BLOCK_BUFFER };

// Whether two stages agree on a varying's interpolation. Centroid counts as smooth.
inline bool InterpolationTypesMatch(InterpolationType a, InterpolationType b) {
    auto plain = [](InterpolationType type) { return type == INTERPOLATION_CENTROID ? INTERPOLATION_SMOOTH : type; };
    return plain(a) == plain(b);
}

// An attribute, uniform, varying or output, a field of a struct, or a member of a block.
struct ShaderVariable {
    // Not `= default`, under which a vector would zero each new element before constructing it.
    ShaderVariable() {}
    ShaderVariable(GLenum typeIn) : type(typeIn) {}
    ShaderVariable(GLenum typeIn, unsigned int arraySize) : type(typeIn) { setArraySize(arraySize); }

    bool operator==(const ShaderVariable& other) const;
    bool operator!=(const ShaderVariable& other) const { return !(*this == other); }

    bool isArray() const { return !arraySizes.empty(); }
    bool isArrayOfArrays() const { return arraySizes.size() > 1; }
    bool isStruct() const { return !fields.empty(); }
    bool isBuiltIn() const { return name.compare(0, 3, "gl_") == 0; }
    bool isEmulatedBuiltIn() const { return isBuiltIn() && name != mappedName; }

    unsigned int getOutermostArraySize() const { return isArray() ? arraySizes.back() : 0; }
    unsigned int getArraySizeProduct() const {
        unsigned int product = 1;
        for (unsigned int size : arraySizes) product *= size;
        return product;
    }
    unsigned int getBasicTypeElementCount() const { return getArraySizeProduct(); }
    // 0 makes it no array.
    void setArraySize(unsigned int size) {
        arraySizes.clear();
        if (size != 0) arraySizes.push_back(size);
    }

    const std::string& getStructName() const { return structOrBlockName; }
    void setStructName(const std::string& structName) { structOrBlockName = structName; }

    // Follows a path of mapped names, such as `_ua[1]._ub`, from this variable through its fields.
    // Gives the last part's variable and `a[1].b`, or false with nothing written.
    bool findInfoByMappedName(const std::string& path, const ShaderVariable** leaf, std::string* original) const;

    // Each takes the other stage's variable of the same name.
    bool isSameInterfaceBlockFieldAtLinkTime(const ShaderVariable& other) const { return isAlike(other, true); }
    bool isSameUniformAtLinkTime(const ShaderVariable& other) const {
        auto agree = [](int a, int b) { return a == b || a == -1 || b == -1; };
        return isAlike(other, true) && agree(location, other.location) && agree(binding, other.binding);
    }
    bool isSameVaryingAtLinkTime(const ShaderVariable& other, int shaderVersion = 100) const {
        return isAlike(other, false) && location == other.location &&
               InterpolationTypesMatch(interpolation, other.interpolation) &&
               (shaderVersion >= 300 || isInvariant == other.isInvariant);
    }

    std::string name;
    // As the code spells it.
    std::string mappedName;
    std::string structOrBlockName;
    std::vector<unsigned int> arraySizes;
    std::vector<ShaderVariable> fields;
    // OpenGL's constants, such as GL_FLOAT_VEC4 and GL_HIGH_FLOAT. Both are 0 for a struct.
    GLenum type = 0;
    GLenum precision = 0;
    // What `layout` says.
    int location = -1;
    int index = -1;
    InterpolationType interpolation = INTERPOLATION_SMOOTH;
    // Whether any expression names it, and whether one that `main` reaches does.
    bool staticUse = false;
    bool active = false;
    bool isInvariant = false;
    bool isRowMajorLayout = false;

    // A compile leaves the rest as they are here.
    std::string mappedStructOrBlockName;
    GLenum imageUnitFormat = 0;
    int binding = -1;
    int offset = -1;
    bool hasImplicitLocation = false;
    bool rasterOrdered = false;
    bool readonly = false;
    bool writeonly = false;
    bool isFragmentInOut = false;
    bool yuv = false;
    bool isShaderIOBlock = false;
    bool isPatch = false;
    bool texelFetchStaticUse = false;

private:
    bool isAlike(const ShaderVariable& other, bool inPrecision) const;
};

using Uniform = ShaderVariable;
using Attribute = ShaderVariable;
using Varying = ShaderVariable;
using OutputVariable = ShaderVariable;
using InterfaceBlockField = ShaderVariable;

// A uniform block.
struct InterfaceBlock {
    bool isArray() const { return arraySize != 0; }
    bool isBuiltIn() const { return name.compare(0, 3, "gl_") == 0; }
    unsigned int elementCount() const { return isArray() ? arraySize : 1; }

    // What OpenGL puts before the name of a member.
    std::string fieldPrefix() const { return instanceName.empty() ? std::string() : name; }
    std::string fieldMappedPrefix() const { return instanceName.empty() ? std::string() : mappedName; }

    bool isSameInterfaceBlockAtLinkTime(const InterfaceBlock& other) const {
        auto key = [](const InterfaceBlock& b) {
            return std::tie(b.name, b.mappedName, b.arraySize, b.layout, b.binding, b.blockType, b.isRowMajorLayout);
        };
        auto same = [](const auto& a, const auto& b) { return a.isSameInterfaceBlockFieldAtLinkTime(b); };
        return key(*this) == key(other) &&
               std::equal(fields.begin(), fields.end(), other.fields.begin(), other.fields.end(), same);
    }

    std::string name;
    std::string mappedName;
    std::string instanceName;
    std::vector<ShaderVariable> fields;
    unsigned int arraySize = 0;
    BlockLayoutType layout = BLOCKLAYOUT_PACKED;
    int binding = -1;
    BlockType blockType = BlockType::BLOCK_UNIFORM;
    // A compile leaves it false: each member has its own.
    bool isRowMajorLayout = false;
    bool staticUse = false;
    bool active = false;
};

inline bool ShaderVariable::operator==(const ShaderVariable& other) const {
    auto all = [](const ShaderVariable& v) {
        return std::tie(v.name, v.mappedName, v.structOrBlockName, v.arraySizes, v.fields, v.type, v.precision,
                        v.location, v.index, v.interpolation, v.staticUse, v.active, v.isInvariant, v.isRowMajorLayout,
                        v.mappedStructOrBlockName, v.imageUnitFormat, v.binding, v.offset, v.hasImplicitLocation,
                        v.rasterOrdered, v.readonly, v.writeonly, v.isFragmentInOut, v.yuv, v.isShaderIOBlock,
                        v.isPatch, v.texelFetchStaticUse);
    };
    return all(*this) == all(other);
}

inline bool ShaderVariable::isAlike(const ShaderVariable& other, bool inPrecision) const {
    auto key = [](const ShaderVariable& v) {
        return std::tie(v.name, v.type, v.arraySizes, v.isRowMajorLayout, v.structOrBlockName);
    };
    auto alike = [=](const ShaderVariable& a, const ShaderVariable& b) { return a.isAlike(b, inPrecision); };
    return key(*this) == key(other) && (!inPrecision || precision == other.precision) &&
           std::equal(fields.begin(), fields.end(), other.fields.begin(), other.fields.end(), alike);
}

inline bool ShaderVariable::findInfoByMappedName(const std::string& path, const ShaderVariable** leaf,
                                                 std::string* original) const {
    size_t end = mappedName.size();
    if (!leaf || !original || path.compare(0, path.find_first_of(".["), mappedName) != 0) return false;
    if (end < path.size() && path[end] == '[') {
        end = path.find(']', end);
        if (end++ == std::string::npos) return false;
    }
    std::string found = name + path.substr(mappedName.size(), end - mappedName.size());
    if (end == path.size()) {
        *leaf = this;
    } else {
        std::string rest = path.substr(end + 1), inner;
        auto leads = [&](const ShaderVariable& field) { return field.findInfoByMappedName(rest, leaf, &inner); };
        if (path[end] != '.' || std::none_of(fields.begin(), fields.end(), leads)) return false;
        found += '.' + inner;
    }
    *original = std::move(found);
    return true;
}

}  // namespace sh

#endif
