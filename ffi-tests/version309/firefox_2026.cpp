// Firefox 153: a handle for each shader, hashed names, every output, and programs that it links from the lists.

#include "host.hpp"

namespace {

// All that Firefox keeps of a compile, which outlives the handle.
struct Shader {
    std::string code;
    int version, views;
    Variables uniforms, varyings, outputs;
    std::vector<sh::InterfaceBlock> blocks;
    std::map<std::string, std::string> names;
};

Shader translate(sh::GLenum type, ShShaderSpec spec, ShShaderOutput output, const std::string& source) {
    ShBuiltInResources resources = default_resources();
    resources.HashFunction = hash_name;
    resources.MaxDrawBuffers = 4;
    resources.FragmentPrecisionHigh = resources.EXT_draw_buffers = resources.EXT_shader_texture_lod = 1;
    resources.OVR_multiview = resources.OVR_multiview2 = 1;
    ShCompileOptions options = {};
    options.objectCode = options.variables = options.enforcePackingRestrictions = true;
    options.initGLPosition = options.initializeUninitializedLocals = options.initOutputVariables = true;
    options.clampIndirectArrayBounds = options.limitExpressionComplexity = options.limitCallStackDepth = true;
    options.unfoldShortCircuit = options.regenerateStructNames = options.validatePerStageMaxUniformBlocks = true;

    const Handle handle = construct(type, spec, output, resources);
    const ShHandle h = handle.get();
    Shader shader{::translate(handle, source, options),
                  sh::GetShaderVersion(h),
                  sh::GetVertexShaderNumViews(h),
                  *sh::GetUniforms(h),
                  *sh::GetVaryings(h),
                  *sh::GetOutputVariables(h),
                  *sh::GetInterfaceBlocks(h),
                  *sh::GetNameHashingMap(h)};
    sh::ClearResults(h);
    return shader;
}

// A driver's name, turned back part by part.
std::string unmap(const Shader& shader, std::string name) {
    for (const auto& [original, mapped] : shader.names) {
        if (const size_t at = name.find(mapped); at != std::string::npos) name.replace(at, mapped.size(), original);
    }
    return name;
}

void a_program(ShShaderOutput output, const std::string& first_line) {
    const std::string shared = "precision highp float; struct Light { vec3 colour; }; uniform Light lights[2];\n";
    const Shader vertex = translate(VERTEX, SH_WEBGL_SPEC, output,
                                    shared + "varying vec2 at; varying float fade; void main() { at = vec2(1); }");
    const Shader fragment =
        translate(FRAGMENT, SH_WEBGL_SPEC, output,
                  shared + "varying vec2 at, fade; void main() { gl_FragColor.rgb = lights[1].colour * at.x; }");

    CHECK_IN(fragment.code.compare(0, first_line.size(), first_line) == 0, fragment.code.c_str());
    CHECK_LACKS(fragment.code.substr(first_line.size()), "#version");
    CHECK_HAS(fragment.code, first_line.empty() ? "(gl_FragColor" : "(webgl_FragColor");
    CHECK(fragment.version == 100 && vertex.views == -1 && named(fragment.outputs, "gl_FragColor").active);

    const sh::ShaderVariable& lights = named(fragment.uniforms, "lights");
    CHECK(lights.isSameUniformAtLinkTime(named(vertex.uniforms, "lights")) && lights.staticUse);
    CHECK(named(fragment.varyings, "at").isSameVaryingAtLinkTime(named(vertex.varyings, "at"), 100));
    CHECK(!named(fragment.varyings, "fade").isSameVaryingAtLinkTime(named(vertex.varyings, "fade"), 100));
    CHECK(sh::CheckVariablesWithinPackingLimits(1, fragment.varyings));

    const std::string in_driver = lights.mappedName + "[1]." + lights.fields.at(0).mappedName;
    CHECK_HAS(fragment.code, in_driver);
    CHECK(in_driver.compare(0, 6, "webgl_") == 0 && unmap(fragment, in_driver) == "lights[1].colour");
}

void the_colours_that_are_written() {
    const std::string body = "void main() { gl_FragData[0] = vec4(1); }";
    CHECK_LACKS(translate(FRAGMENT, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, body).code, "(gl_FragData[1]");
    const std::string several = "#extension GL_EXT_draw_buffers : require\n" + body;
    CHECK_HAS(translate(FRAGMENT, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, several).code, "(gl_FragData[1]");
    CHECK_HAS(translate(FRAGMENT, SH_WEBGL_SPEC, SH_GLSL_330_CORE_OUTPUT, several).code, "(webgl_FragData[1]");
}

void webgl2() {
    const std::string head = "#version 300 es\n#extension GL_OVR_multiview2 : require\nprecision highp float;\n";
    const Shader vertex = translate(VERTEX, SH_WEBGL2_SPEC, SH_GLSL_410_CORE_OUTPUT,
                                    head + "layout(num_views = 2) in; uniform Eyes { mat4 views[2]; };\n"
                                           "void main() { gl_Position = views[gl_ViewID_OVR][gl_VertexID]; }");
    const Shader fragment = translate(FRAGMENT, SH_WEBGL2_SPEC, SH_GLSL_410_CORE_OUTPUT,
                                      head + "uniform Eyes { mat4 views[2]; } eyes; flat in int id;\n"
                                             "layout(location = 2) out vec4 colour; void main() {}");
    CHECK(vertex.version == 300 && vertex.views == 2 && named(fragment.outputs, "colour").location == 2);
    CHECK(named(fragment.varyings, "id").interpolation == sh::INTERPOLATION_FLAT);
    const sh::InterfaceBlock& eyes = fragment.blocks.at(0);
    CHECK(eyes.layout == sh::BLOCKLAYOUT_STD140 && eyes.instanceName == "eyes" && !eyes.active);
    CHECK(eyes.isSameInterfaceBlockAtLinkTime(vertex.blocks.at(0)) && unmap(fragment, eyes.mappedName) == "Eyes");
}

}  // namespace

int main() {
    CHECK(sh::Initialize());
    a_program(SH_ESSL_OUTPUT, "");
    a_program(SH_GLSL_COMPATIBILITY_OUTPUT, "");
    const int versions[] = {130, 140, 150, 330, 400, 410, 420, 430, 440, 450};
    for (unsigned i = 0; i < COUNT(versions); i++) {
        a_program(i == 0 ? SH_GLSL_130_OUTPUT : ShShaderOutput(SH_GLSL_140_OUTPUT + i - 1),
                  "#version " + std::to_string(versions[i]) + "\n");
    }
    the_colours_that_are_written();
    webgl2();
    return 0;
}
