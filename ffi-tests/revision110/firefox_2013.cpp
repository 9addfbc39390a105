// Firefox in 2013: zeroed resources, and a handle of its own for every shader.

#include "host.hpp"

namespace {

const int OPTIONS = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS | SH_ENFORCE_PACKING_RESTRICTIONS |
                    SH_MAP_LONG_VARIABLE_NAMES | SH_CLAMP_INDIRECT_ARRAY_BOUNDS | SH_EMULATE_BUILT_IN_FUNCTIONS;

Compiler fresh(ShShaderType type, ShShaderOutput output) {
    ShBuiltInResources resources;
    memset(&resources, 0, sizeof resources);
    resources.MaxVertexAttribs = 16;
    resources.MaxVertexUniformVectors = 256;
    resources.MaxFragmentUniformVectors = 32;
    resources.MaxDrawBuffers = 1;
    return Compiler(type, SH_WEBGL_SPEC, output, resources);
}

// The name that the code gives to its only varying.
std::string varying_name(const std::string& code) {
    CHECK_HAS(code, "varying ");
    const size_t end = code.find(';', code.find("varying ")), start = code.rfind(' ', end) + 1;
    return code.substr(start, end - start);
}

void stages_link_although_no_handle_sees_both(ShShaderOutput output) {
    // Another long name comes first in only one of them.
    const Result vertex = fresh(SH_VERTEX_SHADER, output).accept("uniform float a_" LONG_NAME ";" LIT_VERTEX, OPTIONS);
    const Result fragment = fresh(SH_FRAGMENT_SHADER, output).accept(LIT_FRAGMENT, OPTIONS);
    const std::string name = varying_name(vertex.code);
    CHECK_IN(name == varying_name(fragment.code) && name.size() <= 32, name.c_str());

    // A zeroed clamping strategy acts as the default.
    CHECK_HAS(vertex.code, "bones[int(clamp(");
    CHECK_LACKS(vertex.code, "webgl_int_clamp");
}

void packing_uses_the_stage_s_vectors() {
    fresh(SH_FRAGMENT_SHADER, SH_GLSL_OUTPUT).accept("uniform lowp vec4 rows[32]; void main() {}", OPTIONS);
    const char* too_many = "uniform lowp vec4 rows[32];\nuniform lowp float straw; void main() {}";
    fresh(SH_VERTEX_SHADER, SH_GLSL_OUTPUT).accept(too_many, OPTIONS);
    CHECK_HAS(fresh(SH_FRAGMENT_SHADER, SH_GLSL_OUTPUT).reject(too_many, OPTIONS), "ERROR: 0:2: 'straw'");
}

void the_log_is_ascii() {
    for (const char* source : {"void main() { float caf\xC3\xA9; }", "#error \xFF\x01\x1B[31m\nvoid main() {}"}) {
        const std::string log = fresh(SH_VERTEX_SHADER, SH_ESSL_OUTPUT).reject(source, OPTIONS);
        for (char byte : log) {
            CHECK_IN(byte == '\n' || (byte >= ' ' && byte <= '~'), log.c_str());
        }
    }
}

}  // namespace

int main() {
    CHECK(ShInitialize() == 1);
    stages_link_although_no_handle_sees_both(SH_ESSL_OUTPUT);
    stages_link_although_no_handle_sees_both(SH_GLSL_OUTPUT);
    packing_uses_the_stage_s_vectors();
    the_log_is_ascii();
}
