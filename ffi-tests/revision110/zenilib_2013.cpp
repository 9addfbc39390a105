// zenilib in 2013: two long-lived handles, code and no reflection, and HLSL that is cut up by searching for fixed strings.

#include <sstream>

#include "host.hpp"

namespace {

const char VERTEX[] = "attribute vec4 position; attribute vec4 color;\n"
                      "uniform mat4 transform; varying vec4 tint;\n"
                      "const float GAIN = 0.75;\n"
                      "vec4 dim(vec4 shade) { vec4 dimmed = shade * GAIN; return mod(dimmed, 1.0); }\n"
                      "void main() { tint = dim(color); gl_Position = transform * position; }";

// zenilib never sets FragmentPrecisionHigh, yet its shaders use highp.
const char FRAGMENT[] =
    "precision mediump float; varying highp vec4 tint; uniform sampler2D image;\n"
    "void main() { vec4 texel = texture2D(image, tint.xy); gl_FragColor = vec4(texel.rgb, 1) * tint; }";

// They are destructed after ShFinalize, which `main` registers later.
std::unique_ptr<Compiler> vertex, fragment;

void start(ShShaderOutput output) {
    vertex = std::make_unique<Compiler>(SH_VERTEX_SHADER, SH_GLES2_SPEC, output, default_resources());
    fragment = std::make_unique<Compiler>(SH_FRAGMENT_SHADER, SH_GLES2_SPEC, output, default_resources());
}

size_t must_find(const std::string& text, const std::string& part, size_t from = 0) {
    const size_t at = text.find(part, from);
    CHECK_IN(at != std::string::npos, (part + " in:\n" + text).c_str());
    return at;
}

// Even inside a longer word.
void replace_all(std::string& text, const std::string& from, const std::string& to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

// HLSL in the pieces from which zenilib makes its structs and its entry point.
struct Pieces {
    std::string members, functions, body;
};

// `prefixes` gives the struct variable that each name of the interface moves into.
Pieces cut(std::string code, const std::string& boundary, const std::map<std::string, std::string>& prefixes) {
    for (size_t at; (at = code.find(" = ")) < must_find(code, boundary);) {
        CHECK_IN(code.compare(code.rfind('\n', at) + 1, 7, "static ") == 0, code.c_str());
        code.erase(at, must_find(code, ";", at) - at);
    }
    const size_t members_end = must_find(code, "\n", code.rfind("static"));
    Pieces pieces;
    std::istringstream lines(code.substr(0, members_end));
    for (std::string line; std::getline(lines, line);) {
        CHECK_IN(line.empty() || line.find("static ") == 0 || line.find("// ") == 0, code.c_str());
        pieces.members += line.find("static ") == 0 ? line.substr(7) : line;
    }

    const size_t entry = must_find(code, "void gl_main()"), open = must_find(code, "{", entry);
    size_t close = open;
    for (int depth = 1; depth > 0; depth += code[close] == '{' ? 1 : -1) {
        close = code.find_first_of("{}", close + 1);
        CHECK_IN(close != std::string::npos, code.c_str());
    }
    CHECK_IN(code.substr(close) == "}\n", code.c_str());
    pieces.functions = code.substr(members_end, entry - members_end);
    pieces.body = code.substr(open, close + 1 - open);
    CHECK_LACKS(pieces.body, "return");
    for (const auto& [name, prefix] : prefixes) {
        CHECK_LACKS(pieces.functions, name);
        replace_all(pieces.body, name, prefix + name);
        // A prefix in the middle of a word would have broken another name.
        for (size_t at = 0; (at = pieces.body.find(prefix + name, at)) != std::string::npos; at++) {
            CHECK_IN(!isalnum(pieces.body[at - 1]) && pieces.body[at - 1] != '_', pieces.body.c_str());
        }
    }
    return pieces;
}

void glsl_keeps_the_names() {
    start(SH_GLSL_OUTPUT);
    CHECK_HAS(vertex->reject("void main() { gl_Position = 1; }", SH_OBJECT_CODE), "ERROR: 0:1: ");
    const std::string code =
        vertex->accept(VERTEX, SH_OBJECT_CODE).code + fragment->accept(FRAGMENT, SH_OBJECT_CODE).code;
    for (const char* declaration : {"attribute vec4 position;", "attribute vec4 color;", "uniform mat4 transform;",
                                    "varying vec4 tint;", "uniform sampler2D image;"}) {
        CHECK_HAS(code, declaration);
    }
    CHECK_LACKS(code, "highp");
    CHECK_LACKS(code, "precision");
}

void hlsl_survives_the_cutting() {
    start(SH_HLSL_OUTPUT);
    const Pieces vs = cut(vertex->accept(VERTEX, SH_OBJECT_CODE).code, "uniform ",
                          {{"_color", "v."}, {"_position", "v."}, {"_tint", "o."}, {"gl_Position", "o."}});
    CHECK_IN(vs.members == "// Attributesfloat4 _color;float4 _position;float4 gl_Position;// Varyingsfloat4 _tint;",
             vs.members.c_str());
    CHECK_HAS(vs.functions, "uniform float4 dx_ViewAdjust : register(c1);\n");
    CHECK_HAS(vs.functions, "uniform float4x4 _transform : register(c2);\n");
    CHECK_HAS(vs.functions, "0.75");
    CHECK_HAS(vs.body, "o.gl_Position = mul(v._position, _transform)");
    CHECK_HAS(vs.body, "o._tint = ");

    const Pieces ps =
        cut(fragment->accept(FRAGMENT, SH_OBJECT_CODE).code, "#define GL_USES_FRAG_COLOR", {{"_tint", "p."}});
    CHECK_IN(ps.members == "// Varyingsfloat4 _tint;float4 gl_Color[1];", ps.members.c_str());
    CHECK_HAS(ps.functions, "uniform sampler2D _image : register(s0);\n");
    CHECK_LACKS(ps.functions, "gl_Color");
    CHECK_HAS(ps.body, "gl_Color[0] = ");
    CHECK_HAS(ps.body, "p._tint");
}

}  // namespace

int main() {
    CHECK(ShInitialize() == 1);
    atexit([] { CHECK(ShFinalize() == 1); });
    glsl_keeps_the_names();
    hlsl_survives_the_cutting();
}
