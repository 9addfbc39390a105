// Chromium 156: long-lived handles in a cache that compares bytes, three newer options, and tables by mapped name.

#include <new>

#include "host.hpp"

namespace {

// It sets neither `variables` nor FragmentPrecisionHigh.
ShCompileOptions options() {
    ShCompileOptions o = {};
    o.objectCode = o.limitExpressionComplexity = o.limitCallStackDepth = o.clampIndirectArrayBounds = true;
    o.initializeUninitializedLocals = o.initOutputVariables = o.initGLPosition = o.emulateGLDrawID = true;
    o.rejectWebglShadersWithLargeVariables = o.rejectWebglShadersWithUndefinedBehavior = true;
    o.limitOutputVaryingsTo256 = true;
    return o;
}

// Whatever lay in the memory before, equal values are equal bytes.
template <class Struct>
void compares_as_bytes(const Struct& value) {
    alignas(Struct) unsigned char blank[sizeof(Struct)], copied[sizeof(Struct)];
    memset(blank, 0xAB, sizeof blank);
    memset(copied, 0xCD, sizeof copied);
    Struct* assigned = new (blank) Struct;
    CHECK(std::all_of(blank, blank + sizeof blank, [](unsigned char byte) { return byte == 0; }));
    memset(blank, 0xAB, sizeof blank);
    *assigned = value;
    CHECK(memcmp(assigned, &value, sizeof value) == 0 && memcmp(new (copied) Struct(value), &value, sizeof value) == 0);
}

std::string key(void (*change)(ShBuiltInResources&)) {
    ShBuiltInResources resources = default_resources();
    change(resources);
    const Handle handle = construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, resources);
    const ShBuiltInResources kept = sh::GetBuiltInResources(handle.get());
    CHECK(memcmp(&kept, &resources, sizeof kept) == 0);
    return sh::GetBuiltInResourcesString(handle.get());
}

void the_caches() {
    const ShBuiltInResources defaults = default_resources();
    compares_as_bytes(options());
    compares_as_bytes(defaults);
    CHECK(defaults.MaxFragmentInputVectors == 15 && defaults.MinProgramTexelOffset == -8);
    CHECK(defaults.MaxVariableSizeInBytes == 1u << 31 && defaults.MaxComputeWorkGroupSize[2] == 64);
    CHECK(defaults.MaxTessControlTotalOutputComponents == 2048 && !defaults.HashFunction);

    const std::set<std::string> keys = {
        key([](auto&) {}),
        key([](auto& r) { r.HashFunction = hash_name; }),
        key([](auto& r) { r.MaxDrawBuffers = 2; }),
        key([](auto& r) { r.MaxPointSize = 1e-9f; }),
        key([](auto& r) { r.MaxPrivateVariableSizeInBytes++; }),
        key([](auto& r) { r.OES_EGL_image_external_essl3 = 1; }),
    };
    CHECK(keys.size() == 6);
    CHECK(keys.count(key([](auto& r) { r.HashFunction = [](const char*, size_t) { return khronos_uint64_t(); }; })));
}

void unrelated_shaders_on_one_handle(ShHashFunction64 hash) {
    ShBuiltInResources resources = default_resources();
    resources.HashFunction = hash;
    resources.ANGLE_multi_draw = resources.EXT_YUV_target = 1;
    const Handle vertex = construct(VERTEX, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, resources);
    const Variables& uniforms = *sh::GetUniforms(vertex.get());

    const std::string draws = "struct Part { vec4 at[2]; }; uniform Part parts[3];\n"
                              "void main() { gl_Position = parts[gl_DrawID].at[1]; }";
    const std::string code = translate(vertex, "#extension GL_ANGLE_multi_draw : require\n" + draws, options());
    CHECK(uniforms.at(0).name == "gl_DrawID" && uniforms[0].mappedName == "angle_DrawID");
    CHECK_HAS(code, "angle_DrawID;");

    std::map<std::string, sh::Uniform> by_mapped_name;
    for (const sh::Uniform& uniform : uniforms) by_mapped_name[uniform.mappedName] = uniform;
    const std::map<std::string, std::string> names = *sh::GetNameHashingMap(vertex.get());
    CHECK((names.at("parts") == "_uparts") == !hash);

    CHECK(!compile(vertex, draws, options()) && uniforms.empty());
    CHECK(!compile(vertex, "#extension GL_EXT_YUV_target : require\nvoid main() {}", options()));
    CHECK(!compile(vertex, "void main() { vec4 large[4097]; }", options()));
    CHECK(!compile(vertex, "varying vec4 many[257]; void main() {}", options()));

    const sh::ShaderVariable* leaf;
    std::string original;
    const std::string in_driver = names.at("parts") + "[2]." + names.at("at") + "[0]";
    CHECK(by_mapped_name.at(names.at("parts")).findInfoByMappedName(in_driver, &leaf, &original));
    CHECK(original == "parts[2].at[0]" && leaf->type == VEC4 && leaf->getOutermostArraySize() == 2);
}

void highp_without_its_resource() {
    const Handle fragment = construct(FRAGMENT, SH_WEBGL_SPEC, SH_ESSL_OUTPUT);
    const char* source = "#if GL_FRAGMENT_PRECISION_HIGH\nuniform highp vec4 tint;\n#endif\nvoid main() {}";
    CHECK_HAS(translate(fragment, source, options()), "uniform highp vec4 _utint;");
}

}  // namespace

int main() {
    CHECK(sh::Initialize());
    the_caches();
    unrelated_shaders_on_one_handle(nullptr);
    unrelated_shaders_on_one_handle(hash_name);
    highp_without_its_resource();
    CHECK(sh::Finalize());
    return 0;
}
