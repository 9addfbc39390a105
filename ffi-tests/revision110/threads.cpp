// Handles work in parallel and move between threads, and give the same bytes as on one.

#include <thread>

#include "host.hpp"

namespace {

const ShShaderOutput OUTPUTS[] = {SH_ESSL_OUTPUT, SH_GLSL_OUTPUT, SH_HLSL9_OUTPUT, SH_HLSL11_OUTPUT};
const size_t THREADS = 2 * COUNT(OUTPUTS);

thread_local int names_hashed_here = 0;

khronos_uint64_t counting_hash(const char* name, size_t length) {
    names_hashed_here++;
    return hash_name(name, length);
}

Compiler construct(size_t number) {
    ShBuiltInResources resources = default_resources();
    resources.HashFunction = number < COUNT(OUTPUTS) ? counting_hash : nullptr;
    return Compiler(SH_FRAGMENT_SHADER, SH_WEBGL_SPEC, OUTPUTS[number % COUNT(OUTPUTS)], resources);
}

std::string transcript(Compiler& compiler) {
    const int options = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS | SH_MAP_LONG_VARIABLE_NAMES | SH_INTERMEDIATE_TREE;
    names_hashed_here = 0;
    const Result result = compiler.accept(LIT_FRAGMENT, options);
    CHECK(result.hashed_names.empty() || names_hashed_here > 0);
    return result.log + result.code + result.uniforms.at(0).mapped_name + compiler.reject(LIT_VERTEX, options);
}

}  // namespace

int main() {
    std::vector<Compiler> compilers;
    std::vector<std::string> expected;
    for (size_t number = 0; number < THREADS; number++) {
        compilers.push_back(construct(number));
        expected.push_back(transcript(compilers.back()));
    }
    // Each round puts every long-lived handle on a new thread.
    for (int round = 0; round < 3; round++) {
        std::vector<std::thread> threads;
        for (size_t number = 0; number < THREADS; number++) {
            threads.emplace_back([&, number] {
                for (int repeat = 0; repeat < 3; repeat++) {
                    Compiler short_lived = construct(number);
                    CHECK(ShInitialize() == 1 && transcript(short_lived) == expected[number]);
                    CHECK(ShFinalize() == 1 && transcript(compilers[number]) == expected[number]);
                }
            });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }
}
