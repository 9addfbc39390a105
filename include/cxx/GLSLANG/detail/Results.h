// The results of a compile as C++ values. Each is built once, in the memory of the compile before.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHADERLANG_CXX_RESULTS_H
#define SHADERLANG_CXX_RESULTS_H

#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../../shaderlang.h"
#include "../ShaderVars.h"

namespace sh::detail {

// A container that looks empty once it is cleared, but keeps its elements and their strings aside.
template <class Container>
struct Recycled {
    void clear() {
        if (!shown.empty()) shown.swap(spare);
        shown.clear();
    }

    Container shown;
    Container spare;
};

template <class Struct>
Struct Sized() {
    Struct value;
    value.struct_size = sizeof value;
    return value;
}

// Reads the results of a C compiler, and weighs the memory that holds them.
class Reader {
public:
    explicit Reader(const shaderlang_compiler* compiler) : mCompiler(compiler) {}

    size_t bytes() const { return mBytes; }

    void read(shaderlang_text text, std::string& into) {
        // It is what `assign` does, without asking whether the two overlap.
        into.clear();
        if (text.length != 0) into.append(text.data, text.length);
        mBytes += into.capacity();
    }

    void read(shaderlang_variables list, std::vector<ShaderVariable>& into) {
        into.resize(list.count);
        mBytes += into.capacity() * sizeof(ShaderVariable);
        auto from = Sized<shaderlang_variable>();
        for (size_t i = 0; i < list.count && shaderlang_get_variable(mCompiler, list, i, &from) == SHADERLANG_OK; i++) {
            read(from, into[i]);
        }
    }

    void read(shaderlang_variables list, Recycled<std::vector<ShaderVariable>>& into) {
        if (list.count == 0) return;
        into.shown.swap(into.spare);
        read(list, into.shown);
    }

    void read(size_t count, Recycled<std::vector<InterfaceBlock>>& into) {
        if (count == 0) return;
        into.shown.swap(into.spare);
        into.shown.resize(count);
        auto from = Sized<shaderlang_uniform_block>();
        for (size_t i = 0; i < count && shaderlang_get_uniform_block(mCompiler, i, &from) == SHADERLANG_OK; i++) {
            read(from, into.shown[i]);
        }
    }

    void read(size_t count, Recycled<std::map<std::string, std::string>>& into) {
        shaderlang_name from;
        // The names come sorted, so each goes at the end.
        for (size_t i = 0; i < count && shaderlang_get_name(mCompiler, i, &from) == SHADERLANG_OK; i++) {
            if (into.spare.empty()) {
                into.shown.emplace_hint(into.shown.end(), std::piecewise_construct,
                                        std::forward_as_tuple(from.name.data, from.name.length),
                                        std::forward_as_tuple(from.mapped_name.data, from.mapped_name.length));
            } else {
                auto node = into.spare.extract(into.spare.begin());
                read(from.name, node.key());
                read(from.mapped_name, node.mapped());
                into.shown.insert(into.shown.end(), std::move(node));
            }
        }
    }

private:
    void read(const shaderlang_variable& from, ShaderVariable& into) {
        read(from.name, into.name);
        read(from.mapped_name, into.mappedName);
        read(from.struct_name, into.structOrBlockName);
        into.setArraySize(from.array_size);
        if (from.fields.count != 0 || into.fields.capacity() != 0) read(from.fields, into.fields);
        into.type = from.gl_type;
        into.precision = from.gl_precision;
        into.location = from.location;
        into.index = from.index;
        into.interpolation = from.interpolation == SHADERLANG_INTERPOLATION_FLAT       ? INTERPOLATION_FLAT
                             : from.interpolation == SHADERLANG_INTERPOLATION_CENTROID ? INTERPOLATION_CENTROID
                                                                                       : INTERPOLATION_SMOOTH;
        into.staticUse = from.static_use;
        into.active = from.active;
        into.isInvariant = from.invariant;
        into.isRowMajorLayout = from.row_major;
    }

    void read(const shaderlang_uniform_block& from, InterfaceBlock& into) {
        read(from.name, into.name);
        read(from.mapped_name, into.mappedName);
        read(from.instance_name, into.instanceName);
        read(from.fields, into.fields);
        into.arraySize = from.array_size;
        into.layout = from.layout == SHADERLANG_BLOCK_LAYOUT_STD140   ? BLOCKLAYOUT_STD140
                      : from.layout == SHADERLANG_BLOCK_LAYOUT_SHARED ? BLOCKLAYOUT_SHARED
                                                                      : BLOCKLAYOUT_PACKED;
        into.staticUse = from.static_use;
        into.active = from.active;
    }

    const shaderlang_compiler* mCompiler;
    size_t mBytes = 0;
};

struct Results {
    // Results that weigh more than this give their memory back when they are cleared.
    static constexpr size_t kLargeBytes = 256 << 10;

    // The results must be clear.
    void read(const shaderlang_compiler* compiler, const shaderlang_reflection& reflection) {
        Reader reader(compiler);
        reader.read(shaderlang_log(compiler), log);
        reader.read(shaderlang_code(compiler), code);
        reader.read(reflection.attributes, attributes);
        reader.read(reflection.uniforms, uniforms);
        reader.read(reflection.input_varyings, inputVaryings);
        reader.read(reflection.output_varyings, outputVaryings);
        reader.read(reflection.outputs, outputs);
        reader.read(reflection.uniform_block_count, uniformBlocks);
        reader.read(reflection.name_count, names);
        if (reflection.num_views != 0) numViews = static_cast<int>(reflection.num_views);
        isLarge = reader.bytes() > kLargeBytes;
    }

    void clear() {
        if (isLarge) {
            // Moved out, since a string that is assigned to may keep its buffer.
            Results large(std::move(*this));
            *this = Results();
        }
        log.clear();
        code.clear();
        for (auto* list : {&attributes, &uniforms, &inputVaryings, &outputVaryings, &outputs}) list->clear();
        uniformBlocks.clear();
        names.clear();
        numViews = -1;
    }

    std::string log, code;
    Recycled<std::vector<ShaderVariable>> attributes, uniforms, inputVaryings, outputVaryings, outputs;
    Recycled<std::vector<InterfaceBlock>> uniformBlocks;
    std::vector<InterfaceBlock> storageBlocks;
    Recycled<std::map<std::string, std::string>> names;
    int numViews = -1;
    bool isLarge = false;
};

}  // namespace sh::detail

#endif
