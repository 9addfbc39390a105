// Each field of the resources, each option bit and each type reaches the library as what its name says.

#include "host.hpp"

namespace {

using Field = int ShBuiltInResources::*;

#define NAMED(field) {&ShBuiltInResources::field, #field}

Compiler vertex(const ShBuiltInResources& resources, ShShaderOutput output = SH_ESSL_OUTPUT) {
    return Compiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, output, resources);
}

void limits_become_constants() {
    const std::pair<Field, std::string> limits[] = {
        NAMED(MaxVertexAttribs),
        NAMED(MaxVertexUniformVectors),
        NAMED(MaxVaryingVectors),
        NAMED(MaxVertexTextureImageUnits),
        NAMED(MaxCombinedTextureImageUnits),
        NAMED(MaxTextureImageUnits),
        NAMED(MaxFragmentUniformVectors),
        NAMED(MaxDrawBuffers),
    };
    for (const auto& [field, name] : limits) {
        ShBuiltInResources resources = default_resources();
        resources.*field = 37;
        const std::string source = "uniform float probe[gl_" + name + "]; void main() {}";
        CHECK_IN(vertex(resources).accept(source, SH_ATTRIBUTES_UNIFORMS).uniforms.at(0).size == 37, name.c_str());
    }
}

void any_non_zero_switch_is_on() {
    const std::pair<Field, std::string> switches[] = {
        NAMED(OES_standard_derivatives), NAMED(OES_EGL_image_external),
        NAMED(ARB_texture_rectangle),    NAMED(EXT_draw_buffers),
        NAMED(EXT_frag_depth),           {&ShBuiltInResources::FragmentPrecisionHigh, "FRAGMENT_PRECISION_HIGH"},
    };
    for (const auto& [field, name] : switches) {
        for (int value : {0, 1, -1, 256}) {
            ShBuiltInResources resources = default_resources();
            resources.*field = value;
            const std::string source = "#ifdef GL_" + name + "\nvoid main() {}\n#endif\n";
            CHECK_IN(vertex(resources).compile({source.c_str()}, 0).accepted == (value != 0), name.c_str());
        }
    }
}

void types_have_their_constants() {
    const std::pair<std::string, ShDataType> types[] = {
        {"float", SH_FLOAT},
        {"vec2", SH_FLOAT_VEC2},
        {"vec3", SH_FLOAT_VEC3},
        {"vec4", SH_FLOAT_VEC4},
        {"int", SH_INT},
        {"ivec2", SH_INT_VEC2},
        {"ivec3", SH_INT_VEC3},
        {"ivec4", SH_INT_VEC4},
        {"bool", SH_BOOL},
        {"bvec2", SH_BOOL_VEC2},
        {"bvec3", SH_BOOL_VEC3},
        {"bvec4", SH_BOOL_VEC4},
        {"mat2", SH_FLOAT_MAT2},
        {"mat3", SH_FLOAT_MAT3},
        {"mat4", SH_FLOAT_MAT4},
        {"sampler2DRect", SH_SAMPLER_2D_RECT_ARB},
        {"sampler2D", SH_SAMPLER_2D},
        {"samplerExternalOES", SH_SAMPLER_EXTERNAL_OES},
        {"samplerCube", SH_SAMPLER_CUBE},
    };
    ShBuiltInResources resources = default_resources();
    resources.OES_EGL_image_external = resources.ARB_texture_rectangle = 1;
    Compiler compiler = vertex(resources);
    for (const auto& [keyword, type] : types) {
        const Result result = compiler.accept("uniform " + keyword + " u; void main() {}", SH_ATTRIBUTES_UNIFORMS);
        CHECK_IN(result.uniforms.at(0).type == type, keyword.c_str());
    }
}

void options_that_reject() {
    ShBuiltInResources resources = default_resources();
    resources.MaxExpressionComplexity = 6;
    resources.MaxCallStackDepth = 3;
    const struct {
        int option;
        const char *within, *beyond;
    } cases[] = {
        {SH_VALIDATE_LOOP_INDEXING, "void main() { for (int i = 0; i < 2; i++) {} }",
         "void main() { while (false) {} }"},
        {SH_TIMING_RESTRICTIONS, nullptr, "void main() {}"},
        {SH_ENFORCE_PACKING_RESTRICTIONS, "uniform vec4 u[128]; void main() {}", "uniform vec4 u[129]; void main() {}"},
        {SH_LIMIT_EXPRESSION_COMPLEXITY, "attribute vec4 a; void main() { gl_Position = a + a + a; }",
         "attribute vec4 a; void main() { gl_Position = a + a + a + a; }"},
        {SH_LIMIT_CALL_STACK_DEPTH, "void f() {} void main() { f(); }",
         "void g() {} void f() { g(); } void main() { f(); }"},
    };
    Compiler compiler = vertex(resources);
    for (const auto& [option, within, beyond] : cases) {
        compiler.accept(beyond, SH_ATTRIBUTES_UNIFORMS);
        compiler.reject(beyond, SH_ATTRIBUTES_UNIFORMS | option);
        if (within) {
            compiler.accept(within, SH_ATTRIBUTES_UNIFORMS | option);
        }
    }
}

void options_that_change_the_text() {
    const std::string source = "uniform float weights[3], " LONG_NAME "; uniform int n;\n"
                               "void main() {\n"
                               "    for (int i = 0; i < 3; i++) gl_Position += dot(weights[i], weights[n]);\n"
                               "}";
    const struct {
        int option;
        ShShaderOutput output;
        const char* sign;
    } cases[] = {
        {SH_INTERMEDIATE_TREE, SH_ESSL_OUTPUT, "\n0:3: "},
        {SH_LINE_DIRECTIVES, SH_HLSL9_OUTPUT, "\n#line 3\n"},
        {SH_MAP_LONG_VARIABLE_NAMES, SH_ESSL_OUTPUT, "webgl_"},
        {SH_UNROLL_FOR_LOOP_WITH_INTEGER_INDEX, SH_GLSL_OUTPUT, "weights[2]"},
        {SH_EMULATE_BUILT_IN_FUNCTIONS, SH_GLSL_OUTPUT, "webgl_dot_emu"},
        {SH_CLAMP_INDIRECT_ARRAY_BOUNDS, SH_ESSL_OUTPUT, "clamp("},
    };
    for (const auto& [option, output, sign] : cases) {
        Compiler compiler = vertex(default_resources(), output);
        const Result off = compiler.accept(source, SH_OBJECT_CODE),
                     on = compiler.accept(source, SH_OBJECT_CODE | option);
        CHECK_LACKS(off.log + off.code, sign);
        CHECK_HAS(on.log + on.code, sign);
    }
}

void the_dependency_graph_joins_the_log() {
    const std::string source = "precision mediump float; uniform sampler2D secret;\n"
                               "void main() { vec4 texel = texture2D(secret, vec2(0.0)); gl_FragColor = texel; }";
    Compiler compiler(SH_FRAGMENT_SHADER, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, default_resources());
    CHECK(compiler.accept(source, SH_TIMING_RESTRICTIONS).log.empty());
    CHECK_HAS(compiler.accept(source, SH_TIMING_RESTRICTIONS | SH_DEPENDENCY_GRAPH).log, "texel");
}

}  // namespace

int main() {
    limits_become_constants();
    any_non_zero_switch_is_on();
    types_have_their_constants();
    options_that_reject();
    options_that_change_the_text();
    the_dependency_graph_joins_the_log();
}
