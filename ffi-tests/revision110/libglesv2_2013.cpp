// libGLESv2 in 2013: HLSL, whose uniforms it reads through a real std::vector. Needs 64-bit libstdc++.

#include "host.hpp"

namespace sh {

struct Uniform {
    unsigned int type, precision;
    std::string name;
    unsigned int arraySize;
    int registerIndex;
};

}  // namespace sh

namespace {

using Uniforms = std::vector<sh::Uniform>;

// Names of 15 and 16 characters lie on the two sides of what a std::string holds in itself.
const char SOURCE[] = "struct Fog { lowp vec3 colour; mediump float range[2]; };\n"
                      "uniform Fog fog;\n"
                      "uniform highp mat3 name_of_fifteen;\n"
                      "uniform lowp ivec2 name_of_sixteen_;\n"
                      "uniform highp int one_element_in_a_long_name[1];\n"
                      "uniform bool enabled; uniform sampler2D maps[2]; uniform vec4 unused;\n"
                      "attribute vec3 point; varying vec4 shade;\n"
                      "void main() {\n"
                      "    shade = texture2D(maps[1], vec2(name_of_sixteen_)) * float(one_element_in_a_long_name[0]);\n"
                      "    if (enabled) gl_Position = vec4(name_of_fifteen * point + fog.colour, gl_DepthRange.far);\n"
                      "}";

const Uniforms& uniforms_of(const Compiler& compiler) {
    void* pointer = nullptr;
    ShGetInfoPointer(compiler.handle(), SH_ACTIVE_UNIFORMS_ARRAY, &pointer);
    CHECK(pointer != nullptr);
    return *static_cast<const Uniforms*>(pointer);
}

void check_table(const Uniforms& table, int first) {
    const Uniforms expected = {
        {SH_BOOL, 0, "enabled", 0, first},
        {SH_FLOAT_VEC3, 0x8DF0, "fog.colour", 0, first + 1},
        {SH_FLOAT, 0x8DF1, "fog.range", 2, first + 2},
        {SH_SAMPLER_2D, 0, "maps", 2, 0},
        {SH_FLOAT_MAT3, 0x8DF2, "name_of_fifteen", 0, first + 4},
        {SH_INT_VEC2, 0x8DF3, "name_of_sixteen_", 0, first + 7},
        {SH_INT, 0x8DF5, "one_element_in_a_long_name", 1, first + 8},
    };
    CHECK(table.size() == expected.size() && table.capacity() == table.size());
    for (size_t i = 0; i < table.size(); i++) {
        const sh::Uniform &got = table[i], &want = expected[i];
        CHECK_IN(got.name == want.name && want.name == got.name.c_str(), got.name.c_str());
        CHECK_IN(got.name.capacity() == want.name.capacity(), got.name.c_str());
        CHECK_IN(got.type == want.type && got.precision == want.precision, got.name.c_str());
        CHECK_IN(got.arraySize == want.arraySize && got.registerIndex == want.registerIndex, got.name.c_str());
    }
}

void the_table_follows_every_compile(ShShaderOutput output, int first_register) {
    Uniforms copy;
    {
        Compiler compiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, output, default_resources());
        const Uniforms& table = uniforms_of(compiler);
        CHECK(table.empty() && table.data() == nullptr);

        const std::string code = compiler.accept(SOURCE, SH_OBJECT_CODE).code;
        CHECK(&uniforms_of(compiler) == &table);
        check_table(table, first_register);
        copy = table;
        CHECK_HAS(code, "uniform float3x3 _name_of_fifteen : register(c" + std::to_string(first_register + 4) + ");\n");
        CHECK_HAS(code, "// Attributes\nstatic float3 _point = ");
        CHECK_HAS(code, "// Varyings\nstatic float4 _shade = ");
        CHECK_HAS(code, "#define GL_USES_DEPTH_RANGE\n");
        CHECK(contains(code, "cbuffer DriverConstants") == (output == SH_HLSL11_OUTPUT));

        compiler.reject("uniform vec4 u; void main() { gl_Position = u.q.q.q; }", SH_OBJECT_CODE);
        CHECK(table.empty() && table.data() == nullptr);
        compiler.accept(SOURCE, SH_OBJECT_CODE);
        check_table(table, first_register);
        compiler.accept(SOURCE, SH_ATTRIBUTES_UNIFORMS);
        CHECK(table.empty());
    }
    check_table(copy, first_register);
}

void profiling_names_the_source(ShShaderOutput output) {
    const int options = SH_OBJECT_CODE | SH_SOURCE_PATH | SH_LINE_DIRECTIVES;
    Compiler compiler(SH_VERTEX_SHADER, SH_GLES2_SPEC, output, default_resources());
    CHECK_HAS(compiler.compile({"C:\\Temp\\sh1.tmp", SOURCE}, options).code, "\n#line 9 \"C:\\Temp\\sh1.tmp\"\n");
    CHECK_HAS(compiler.compile({nullptr, SOURCE}, options).code, "\n#line 9\n");
}

}  // namespace

int main() {
    // glReleaseShaderCompiler finalises the library, and the next compile initialises it again.
    for (const auto& [output, first_register] : {std::pair(SH_HLSL9_OUTPUT, 2), std::pair(SH_HLSL11_OUTPUT, 0)}) {
        CHECK(ShInitialize() == 1);
        the_table_follows_every_compile(output, first_register);
        profiling_names_the_source(output);
        CHECK(ShFinalize() == 1);
    }
}
