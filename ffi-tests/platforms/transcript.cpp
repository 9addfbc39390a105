// Prints all that the library makes of the shaders that are named, which must be the same on every platform.

#include <fstream>
#include <iostream>
#include <iterator>

#include "../revision110/host.hpp"

namespace {

const int PLAIN = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS;
const int REWRITTEN = PLAIN | SH_MAP_LONG_VARIABLE_NAMES | SH_UNROLL_FOR_LOOP_WITH_INTEGER_INDEX |
                      SH_EMULATE_BUILT_IN_FUNCTIONS | SH_CLAMP_INDIRECT_ARRAY_BOUNDS | SH_INTERMEDIATE_TREE;

void print(const Result& result) {
    std::cout << result.log << result.code;
    for (const std::vector<Variable>& list : {result.attributes, result.uniforms}) {
        for (const Variable& entry : list) {
            std::cout << entry.name << ' ' << entry.mapped_name << ' ' << entry.type << ' ' << entry.size << '\n';
        }
    }
    for (const auto& [name, hashed] : result.hashed_names) {
        std::cout << name << ' ' << hashed << '\n';
    }
}

}  // namespace

int main(int count, char** paths) {
    CHECK(count > 1);
    ShBuiltInResources resources = default_resources();
    resources.FragmentPrecisionHigh = resources.OES_standard_derivatives = 1;
    for (const std::string& path : std::vector<std::string>(paths + 1, paths + count)) {
        std::ifstream file(path, std::ios::binary);
        const std::string source(std::istreambuf_iterator<char>(file), {});
        const ShShaderType type = contains(path, ".vert") ? SH_VERTEX_SHADER : SH_FRAGMENT_SHADER;
        for (ShShaderOutput output : {SH_ESSL_OUTPUT, SH_GLSL_OUTPUT, SH_HLSL9_OUTPUT, SH_HLSL11_OUTPUT}) {
            for (int options : {PLAIN, REWRITTEN}) {
                resources.HashFunction = options == PLAIN ? nullptr : hash_name;
                std::cout << "== " << path << ' ' << output << ' ' << options << '\n';
                print(Compiler(type, SH_WEBGL_SPEC, output, resources).accept(source, options));
            }
        }
    }
}
