// Each function of `sh::` with good and bad arguments, and what its results show from one compile to the next.

#include "host.hpp"

static_assert(ANGLE_SH_VERSION == 309 && sh::kUserDefinedNamePrefix[1] == 'u');
static_assert(SH_GLES2_SPEC == 0 && SH_WEBGL2_SPEC == 3 && SH_WEBGL3_SPEC == 5 && SH_GL_COMPATIBILITY_SPEC == 8);
static_assert(SH_ESSL_OUTPUT == 0x8B45 && SH_GLSL_130_OUTPUT == 0x8B47 && SH_MSL_METAL_OUTPUT == 0x8B4D);
static_assert(SH_GLSL_140_OUTPUT == 0x8B80 && SH_GLSL_450_CORE_OUTPUT == 0x8B88);

#ifdef GL_FLOAT
#error "the header defines a macro of OpenGL's"
#endif

namespace {

const char LIGHTS[] = "struct Light { vec3 colour_of_the_light; float weights[2]; };\n"
                      "uniform Light lights_of_the_scene[2]; attribute vec4 position; varying vec3 shade;\n"
                      "void main() { shade = lights_of_the_scene[0].colour_of_the_light; gl_Position = position; }";

ShCompileOptions with_code() {
    ShCompileOptions options = {};
    options.objectCode = true;
    return options;
}

void what_cannot_be_constructed() {
    for (unsigned spec = 0; spec < 10; spec++) {
        CHECK(bool(construct(VERTEX, ShShaderSpec(spec), SH_ESSL_OUTPUT)) == (spec < 4));
        CHECK(sh::IsWebGLBasedSpec(ShShaderSpec(spec)) == (spec == 1 || spec == 3 || spec == 5));
    }
    for (unsigned output = 0x8B40; output < 0x8B90; output++) {
        const Handle handle = construct(FRAGMENT, SH_WEBGL_SPEC, ShShaderOutput(output));
        CHECK(bool(handle) == ((output >= 0x8B45 && output <= 0x8B47) || (output >= 0x8B80 && output <= 0x8B88)));
        CHECK(sh::GetShaderOutputType(handle.get()) == (handle ? output : 0));
    }
    CHECK(!construct(0x91B9, SH_WEBGL_SPEC, SH_ESSL_OUTPUT) && !construct(~0u, SH_WEBGL_SPEC, SH_ESSL_OUTPUT));
    CHECK(!sh::ConstructCompiler(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, nullptr));
    CHECK(!construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, ShBuiltInResources()));
    ShBuiltInResources resources = default_resources();
    resources.EXT_blend_func_extended = 1;
    CHECK(!construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, resources));
    resources.MaxDualSourceDrawBuffers = 1;
    CHECK(construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, resources));
}

void a_null_handle() {
    const char* source = LIGHTS;
    CHECK(!sh::Compile(nullptr, &source, 1, with_code()));
    CHECK(sh::GetInfoLog(nullptr).empty() && sh::GetObjectCode(nullptr).empty());
    CHECK(sh::GetBuiltInResourcesString(nullptr).empty() && sh::GetBuiltInResources(nullptr).MaxDrawBuffers == 0);
    CHECK(sh::GetShaderVersion(nullptr) == 0 && sh::GetVertexShaderNumViews(nullptr) == 0);
    for (auto list : {sh::GetAttributes, sh::GetUniforms, sh::GetVaryings, sh::GetInputVaryings, sh::GetOutputVaryings,
                      sh::GetOutputVariables}) {
        CHECK(!list(nullptr));
    }
    for (auto list : {sh::GetUniformBlocks, sh::GetInterfaceBlocks, sh::GetShaderStorageBlocks}) CHECK(!list(nullptr));
    CHECK(!sh::GetNameHashingMap(nullptr));
    sh::InitBuiltInResources(nullptr);
    sh::ClearResults(nullptr);
    sh::Destruct(nullptr);
}

// Pointers that are taken before the first compile.
struct View {
    explicit View(ShHandle h)
        : log(sh::GetInfoLog(h)),
          code(sh::GetObjectCode(h)),
          attributes(*sh::GetAttributes(h)),
          uniforms(*sh::GetUniforms(h)),
          varyings(*sh::GetVaryings(h)),
          names(*sh::GetNameHashingMap(h)) {}

    bool is_empty() const {
        return code.empty() && attributes.empty() && uniforms.empty() && varyings.empty() && names.empty();
    }
    bool operator==(const View& other) const {
        return log == other.log && code == other.code && attributes == other.attributes && uniforms == other.uniforms &&
               varyings == other.varyings && names == other.names;
    }

    const std::string &log, &code;
    const Variables &attributes, &uniforms, &varyings;
    const std::map<std::string, std::string>& names;
};

void after_a_failure_only_the_log_is_left() {
    const Handle handle = construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT);
    const View view(handle.get());
    CHECK(view.is_empty() && view.log.empty());
    ShCompileOptions unsupported = with_code(), packed = with_code();
    unsupported.rewriteRowMajorMatrices = unsupported.addBaseVertexToVertexID = true;
    packed.enforcePackingRestrictions = true;

    auto fails = [&](const char* const* strings, const ShCompileOptions& options, const char* log) {
        translate(handle, LIGHTS, with_code());
        CHECK(view.uniforms.size() == 1 && view.names.count("position"));
        CHECK(!sh::Compile(handle.get(), strings, 1, options) && view.is_empty());
        CHECK_HAS(view.log, log);
    };
    const char* sources[] = {LIGHTS, nullptr, "\nuniform vec4 many[129]; void main() {}"};
    fails(nullptr, with_code(), "ERROR: 0:1: the array of source strings is NULL\n");
    fails(sources + 1, with_code(), "ERROR: 0:1: this source string is NULL\n");
    fails(sources + 2, packed, "ERROR: 0:2: ");
    fails(sources, unsupported, "ERROR: 0:1: 'rewriteRowMajorMatrices'");
    fails(sources, unsupported, "\nERROR: 0:1: 'addBaseVertexToVertexID'");

    CHECK(sh::Compile(handle.get(), nullptr, 0, with_code()) && view.is_empty() && view.log.empty());
    translate(handle, LIGHTS, with_code());
    sh::ClearResults(handle.get());
    sh::ClearResults(handle.get());
    CHECK(view.is_empty());
    CHECK(compile(handle, LIGHTS, ShCompileOptions()) && view.code.empty() && view.names.empty());
    CHECK(view.uniforms.size() == 1 && sh::GetShaderStorageBlocks(handle.get())->empty());
    CHECK(sh::GetShaderVersion(handle.get()) == 100 && sh::GetVertexShaderNumViews(handle.get()) == -1);
}

// The results live in the memory of earlier ones, and none of that may show.
void a_used_handle_is_like_a_new_one() {
    std::string large = "uniform float first";
    for (int i = 0; i < 1500; i++) large += ", u" + std::to_string(i);
    const std::string sources[] = {
        LIGHTS,
        "uniform bool z; invariant varying lowp vec2 y[3]; attribute mat2 a, b; void main() {}",
        "struct S { int i; }; struct T { S s[2]; }; uniform T t; uniform S a; void main() { gl_PointSize = 1.0; }",
        "void main() {}",
        "void main() { wrong; }",
        large + "; void main() {}",
    };
    const Handle used = construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT);
    const View view(used.get());
    for (const std::string& second : sources) {
        const Handle fresh = construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT);
        const bool accepted = compile(fresh, second, with_code());
        for (const std::string& first : sources) {
            compile(used, first, with_code());
            CHECK(compile(used, second, with_code()) == accepted);
            CHECK_IN(view == View(fresh.get()), (first + "\n" + second).c_str());
        }
    }
}

}  // namespace

int main() {
    what_cannot_be_constructed();
    a_null_handle();
    after_a_failure_only_the_log_is_left();
    a_used_handle_is_like_a_new_one();
    return 0;
}
