// WebKit in 2013: WebGL and CSS shaders with reflection, long names and clamping. It never calls ShFinalize.

#include "host.hpp"

namespace {

const int OPTIONS = SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS | SH_MAP_LONG_VARIABLE_NAMES |
                    SH_CLAMP_INDIRECT_ARRAY_BOUNDS | SH_EMULATE_BUILT_IN_FUNCTIONS;

Compiler new_context(ShShaderType type, ShShaderSpec spec, ShShaderOutput output) {
    CHECK(ShInitialize() == 1);
    ShBuiltInResources resources = default_resources();
    resources.ArrayIndexClampingStrategy = SH_CLAMP_WITH_USER_DEFINED_INT_CLAMP_FUNCTION;
    return Compiler(type, spec, output, resources);
}

bool ends_as_array(const std::string& name) { return name.size() > 3 && name.compare(name.size() - 3, 3, "[0]") == 0; }

// The uniforms as WebKit hands them to a page: an array is known by its name, and gives one for each element.
std::string locations(const std::vector<Variable>& uniforms) {
    std::string names;
    for (const Variable& uniform : uniforms) {
        CHECK(!uniform.name.empty() && !uniform.mapped_name.empty());
        const bool is_array = ends_as_array(uniform.name) && ends_as_array(uniform.mapped_name);
        CHECK(is_array || uniform.size == 1);
        for (int element = 0; element < uniform.size; element++) {
            const std::string stem = uniform.name.substr(0, uniform.name.size() - (is_array ? 3 : 0));
            names += stem + (is_array ? "<" + std::to_string(element) + "> " : " ");
        }
    }
    return names;
}

void webgl() {
    Compiler vertex = new_context(SH_VERTEX_SHADER, SH_WEBGL_SPEC, SH_GLSL_OUTPUT);
    Compiler fragment = new_context(SH_FRAGMENT_SHADER, SH_WEBGL_SPEC, SH_GLSL_OUTPUT);

    // A size of 1 or less, or a nameless entry, would fail the compile.
    CHECK(vertex.accept("uniform float; void main() {}", OPTIONS).uniforms.empty());
    for (ShShaderInfo size :
         {SH_ACTIVE_ATTRIBUTE_MAX_LENGTH, SH_ACTIVE_UNIFORM_MAX_LENGTH, SH_MAPPED_NAME_MAX_LENGTH}) {
        CHECK(info(vertex.handle(), size) == 257);
    }

    const Result skinned = vertex.accept(LIT_VERTEX, OPTIONS), lit = fragment.accept(LIT_FRAGMENT, OPTIONS);
    CHECK(skinned.attributes.size() == 3 && skinned.attributes[2].name == "bone");
    CHECK(locations(skinned.uniforms) == "projection bones<0> bones<1> bones<2> bones<3> ");
    CHECK(locations(lit.uniforms) == "lights[0].direction lights[0].falloff<0> lights[0].falloff<1> "
                                     "lights[1].direction lights[1].falloff<0> lights[1].falloff<1> ramp ");
    CHECK_HAS(skinned.code, "bones[webgl_int_clamp(");
    CHECK_HAS(lit.code, "webgl_cos_emu(");
    CHECK_LACKS(skinned.code + lit.code, LONG_NAME);

    const Result single = vertex.accept("uniform vec4 " LONG_NAME "[1]; void main() {}", OPTIONS);
    CHECK(locations(single.uniforms) == LONG_NAME "<0> ");
    const std::string mapped = single.uniforms[0].mapped_name;
    CHECK_IN(mapped.size() <= 32 + strlen("[0]") && mapped.find("webgl_") == 0, mapped.c_str());
    CHECK_HAS(single.code, mapped.substr(0, mapped.size() - 3) + "[1];");
}

// A filter is translated, wrapped in WebKit's own declarations and `main`, and translated again.
void css_filter() {
    const char* filter = "precision mediump float; uniform float amount; void main();\n"
                         "void main() { css_MixColor = vec4(amount); css_ColorMatrix = mat4(amount); }";
    Compiler validator = new_context(SH_FRAGMENT_SHADER, SH_CSS_SHADERS_SPEC, SH_ESSL_OUTPUT);
    CHECK_HAS(validator.reject("void main() { gl_FragColor = vec4(0.0); }", OPTIONS), "gl_FragColor");
    const std::string wrapped = "mediump vec4 css_MixColor = vec4(0.0); mediump mat4 css_ColorMatrix = mat4(1.0);\n" +
                                validator.accept(filter, OPTIONS).code +
                                "void main() { css_main(); gl_FragColor = css_ColorMatrix * css_MixColor; }";
    const Result result = new_context(SH_FRAGMENT_SHADER, SH_WEBGL_SPEC, SH_GLSL_OUTPUT).accept(wrapped, OPTIONS);
    CHECK(result.log.empty() && locations(result.uniforms) == "amount ");
}

}  // namespace

int main() {
    webgl();
    css_filter();
}
