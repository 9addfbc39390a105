// Chromium in 2013: one handle for unrelated shaders, with hashing, packing, clamping and both limits.

#include "host.hpp"

namespace {

const int OPTIONS = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS | SH_MAP_LONG_VARIABLE_NAMES |
                    SH_ENFORCE_PACKING_RESTRICTIONS | SH_CLAMP_INDIRECT_ARRAY_BOUNDS | SH_EMULATE_BUILT_IN_FUNCTIONS |
                    SH_LIMIT_EXPRESSION_COMPLEXITY | SH_LIMIT_CALL_STACK_DEPTH;

Compiler translator(ShShaderSpec spec) {
    ShBuiltInResources resources = default_resources();
    resources.OES_standard_derivatives = 1;
    resources.HashFunction = hash_name;
    resources.MaxExpressionComplexity = resources.MaxCallStackDepth = 256;
    return Compiler(SH_FRAGMENT_SHADER, spec, SH_GLSL_OUTPUT, resources);
}

void tables_are_keyed_by_mapped_name(Compiler& compiler) {
    const Result result = compiler.accept(LIT_FRAGMENT, OPTIONS);
    CHECK_IN(result.log.empty(), result.log.c_str());
    std::string names;
    for (const auto& [name, hashed] : result.hashed_names) {
        char expected[23];
        const unsigned long long hash = hash_name(name.c_str(), name.size());
        snprintf(expected, sizeof expected, "webgl_%llx", hash);
        CHECK_IN(hashed == expected, hashed.c_str());
        CHECK_HAS(result.code, hashed);
        names += name + " ";
    }
    CHECK_IN(names == "Light direction falloff i light lights ramp shade " LONG_NAME " total ", names.c_str());

    std::map<std::string, Variable> uniforms;
    for (const Variable& uniform : result.uniforms) {
        CHECK(uniforms.emplace(uniform.mapped_name, uniform).second);
    }
    const auto& hashed = result.hashed_names;
    const Variable& falloff = uniforms.at(hashed.at("lights") + "[1]." + hashed.at("falloff") + "[0]");
    CHECK(falloff.name == "lights[1].falloff[0]" && falloff.size == 2 && falloff.type == SH_FLOAT);
}

void no_shader_sees_another(Compiler& compiler) {
    const std::string derivative = "void main() { gl_FragColor = dFdx(gl_FragCoord); }";
    compiler.accept("#extension GL_OES_standard_derivatives : enable\n#define LEAK\nprecision lowp float;" + derivative,
                    OPTIONS);
    compiler.reject(derivative, OPTIONS);
    compiler.reject("float needs_a_precision; void main() {}", OPTIONS);
    CHECK(compiler.accept("#ifndef LEAK\nvoid main() {}\n#endif", OPTIONS).hashed_names.empty());
}

std::string calls(int depth) {
    std::string source = "void f1() {}\n";
    for (int level = 2; level < depth; level++) {
        source += "void f" + std::to_string(level) + "() { f" + std::to_string(level - 1) + "(); }\n";
    }
    return source + "void main() { f" + std::to_string(depth - 1) + "(); }";
}

// The shader, the function, its block and the assignment make four levels.
std::string sum(int height) {
    std::string source = "uniform lowp vec4 u; void main() { gl_FragColor = u";
    for (int level = 4; level < height; level++) {
        source += " + u";
    }
    return source + "; }";
}

void its_tests_find_their_phrases(Compiler& compiler) {
    compiler.accept(sum(256), OPTIONS);
    CHECK_HAS(compiler.reject(sum(257), OPTIONS), "Expression too complex");
    compiler.accept(calls(255), OPTIONS);
    CHECK_HAS(compiler.reject(calls(256), OPTIONS), "call stack too deep");
    CHECK_HAS(compiler.reject("void f() { f(); } void main() {}", OPTIONS), "Function recursion detected");
    CHECK_HAS(compiler.accept("void main() { gl_FragColor = vec4(dot(1.0, 1.0)); }", OPTIONS).code, "webgl_dot_emu");
}

}  // namespace

int main() {
    CHECK(ShInitialize() == 1);
    for (ShShaderSpec spec : {SH_GLES2_SPEC, SH_WEBGL_SPEC}) {
        Compiler compiler = translator(spec);
        its_tests_find_their_phrases(compiler);
        no_shader_sees_another(compiler);
        tables_are_keyed_by_mapped_name(compiler);
    }
    CHECK(ShFinalize() == 1);
}
