/* Every kind of result that shaderlang.h gives. */

#include "host.h"

static const char LIGHTS[] =
    "struct Light { lowp vec3 colour; int flags[2]; };\n"
    "attribute vec4 position; uniform Light lights[3]; uniform bool idle; invariant varying vec3 shade;\n"
    "void main() { shade = lights[1].colour; gl_Position = position; }";

static void diagnostics(void) {
    const char* pieces[] = {"#extension GL_none : warn\n#define USE positon\n",
                            "attribute vec4 position;\nvoid main() { gl_Position = USE; }"};
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
    shaderlang_diagnostic it = {.struct_size = sizeof it};
    shaderlang_text note;
    CHECK(shaderlang_compile_strings(compiler, pieces, NULL, 2) == SHADERLANG_REJECTED);
    CHECK(shaderlang_diagnostic_count(compiler) == 2);
    OK(shaderlang_get_diagnostic(compiler, 0, &it));
    CHECK(it.severity == SHADERLANG_SEVERITY_WARNING && is(it.macro_name, ""));
    OK(shaderlang_get_diagnostic(compiler, 1, &it));
    CHECK(it.severity == SHADERLANG_SEVERITY_ERROR && it.string == 1 && it.line == 2);
    CHECK(has(it.message, "'positon'") && has(shaderlang_log(compiler), it.message.data) && is(it.macro_name, "USE"));
    CHECK(it.place.length == 3 && it.place.start.source_index == 1);
    CHECK(strncmp(pieces[1] + it.place.start.offset, "USE", 3) == 0);
    OK(shaderlang_get_note(compiler, 1, 0, &note));
    CHECK(has(note, "'position'"));
    CHECK(shaderlang_get_note(compiler, 1, it.note_count, &note) == SHADERLANG_OUT_OF_RANGE);
    CHECK(shaderlang_get_diagnostic(compiler, 2, &it) == SHADERLANG_OUT_OF_RANGE);
    CHECK(reflect(compiler).version == 0 && reflect(compiler).attributes.count == 0);
    shaderlang_free(compiler);
}

static void fixes_and_other_places(void) {
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
    shaderlang_diagnostic it = {.struct_size = sizeof it};
    shaderlang_related first = {.struct_size = sizeof first};
    CHECK(compile(compiler, "float x = 1; int twice; int twice; void main() {}") == SHADERLANG_REJECTED);
    OK(shaderlang_get_diagnostic(compiler, 0, &it));
    CHECK(has(it.fix, "1.0") && it.has_replacement && is(it.replacement, "1.0"));
    CHECK(it.replaced.start.offset == 10 && it.replaced.length == 1);
    OK(shaderlang_get_diagnostic(compiler, 1, &it));
    CHECK(is(it.fix, "") && !it.has_replacement && it.related_count == 1);
    OK(shaderlang_get_related(compiler, 1, 0, &first));
    CHECK(has(first.message, "declared") && first.place.start.offset == 17 && first.place.length == 5);
    CHECK(shaderlang_get_related(compiler, 1, 1, &first) == SHADERLANG_OUT_OF_RANGE);
    shaderlang_free(compiler);
}

static void macros_options_and_resources(void) {
    static const char SOURCE[] = "uniform float a[TWICE(gl_MaxDrawBuffers)] EMPTY; void main() {}";
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_GLSL);
    OK(shaderlang_define(compiler, "TWICE(x) and more", 8, "2 * x and more", 5));
    OK(shaderlang_define(compiler, "EMPTY", 5, NULL, 0));
    ACCEPT(compiler, SOURCE);
    CHECK(has(shaderlang_code(compiler), "a[2]"));
    OK(shaderlang_set_resource(compiler, SHADERLANG_RESOURCE_MAX_DRAW_BUFFERS, 4));
    ACCEPT(compiler, SOURCE);
    CHECK(has(shaderlang_code(compiler), "a[8]") && reflect(compiler).version == 100);
    OK(shaderlang_set_option(compiler, SHADERLANG_OPTION_OBJECT_CODE, false));
    OK(shaderlang_set_option(compiler, SHADERLANG_OPTION_REFLECT, false));
    ACCEPT(compiler, SOURCE);
    CHECK(is(shaderlang_code(compiler), "") && reflect(compiler).version == 0);
    shaderlang_free(compiler);
}

static void the_tree(void) {
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
    ACCEPT(compiler, LIGHTS);
    const shaderlang_reflection tree = reflect(compiler);
    CHECK(tree.attributes.count == 1 && tree.uniforms.count == 2 && tree.output_varyings.count == 2);
    CHECK(tree.input_varyings.count == 0 && tree.outputs.count == 0 && tree.num_views == 0);

    const shaderlang_variable lights = at(compiler, tree.uniforms, 0), flags = at(compiler, lights.fields, 1);
    CHECK(is(lights.name, "lights") && is(lights.struct_name, "Light") && lights.gl_type == 0);
    CHECK(lights.array_size == 3 && lights.static_use && lights.active && lights.location == -1 && lights.index == -1);
    CHECK(strncmp(LIGHTS + lights.declared_at.offset, "lights[3]", 9) == 0);
    CHECK(is(flags.name, "flags") && flags.gl_type == 0x1404 && flags.array_size == 2 && flags.fields.count == 0);
    CHECK(flags.precision == SHADERLANG_PRECISION_HIGH && flags.gl_precision == 0x8DF5 && flags.size == 0);
    CHECK(at(compiler, lights.fields, 0).precision == SHADERLANG_PRECISION_LOW);

    const shaderlang_variable idle = at(compiler, tree.uniforms, 1);
    CHECK(!idle.static_use && !idle.active && idle.precision == SHADERLANG_PRECISION_NONE && is(idle.struct_name, ""));
    CHECK(at(compiler, tree.output_varyings, 0).invariant);
    CHECK(is(at(compiler, tree.output_varyings, 1).mapped_name, "gl_Position"));
    shaderlang_free(compiler);
}

static void flat_lists_and_registers(void) {
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_GLES2, SHADERLANG_OUTPUT_HLSL11);
    shaderlang_flat_variable flat = {.struct_size = sizeof flat};
    shaderlang_register place = {.struct_size = sizeof place};
    OK(shaderlang_set_option(compiler, SHADERLANG_OPTION_ATTRIBUTES_UNIFORMS, true));
    /* Longer names first, whose bytes the next compile's then lie over. */
    ACCEPT(compiler, "attribute vec4 a_longer_name; uniform vec4 another_long_name, the_longest_name_of_all;\n"
                     "void main() { gl_Position = another_long_name + the_longest_name_of_all; }");
    ACCEPT(compiler, LIGHTS);
    const shaderlang_reflection lists = reflect(compiler);
    CHECK(lists.flat_attribute_count == 1 && lists.flat_uniform_count == 7 && lists.register_count == 6);
    OK(shaderlang_get_flat_attribute(compiler, 0, &flat));
    CHECK(is(flat.name, "position") && flat.gl_type == 0x8B52 && flat.size == 1);
    OK(shaderlang_get_flat_uniform(compiler, 1, &flat));
    CHECK(is(flat.name, "lights[0].flags[0]") && is(flat.mapped_name, "lights[0].flags[0]") && flat.size == 2);
    OK(shaderlang_get_register(compiler, 1, &place));
    CHECK(is(place.name, "lights[0].flags") && place.array_size == 2 && place.index == 1);
    CHECK(shaderlang_get_register(compiler, 6, &place) == SHADERLANG_OUT_OF_RANGE);
    shaderlang_free(compiler);
}

static uint64_t counted_hash(void* calls, const char* name, size_t length) {
    ++*(int*)calls;
    return hash_name(name, length);
}

static void hashing(void) {
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
    shaderlang_name entry;
    int calls = 0;
    OK(shaderlang_set_hash_function(compiler, counted_hash, &calls));
    ACCEPT(compiler, "uniform float a; void main() {}");
    CHECK(calls == 1 && reflect(compiler).hashed_name_count == 1);
    OK(shaderlang_get_hashed_name(compiler, 0, &entry));
    CHECK(is(entry.name, "a") && is(entry.mapped_name, "webgl_af63dc4c8601ec8c"));
    OK(shaderlang_set_hash_function(compiler, NULL, NULL));
    ACCEPT(compiler, "uniform float a; void main() {}");
    CHECK(calls == 1 && has(shaderlang_code(compiler), " a;"));
    shaderlang_free(compiler);
}

static void linking(void) {
    static const char MISMATCHED[] = "varying lowp vec2 shade; void main() { gl_FragColor = shade.xyxy; }";
    shaderlang_compiler* vertex = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
    shaderlang_compiler* fragment = make(SHADERLANG_STAGE_FRAGMENT, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
    shaderlang_link_error* error = NULL;
    shaderlang_link_fault fault = {.struct_size = sizeof fault};
    ACCEPT(vertex, LIGHTS);
    ACCEPT(fragment, "invariant varying lowp vec3 shade; void main() { gl_FragColor = shade.xyzz; }");
    OK(shaderlang_link(vertex, fragment, &error));
    CHECK(error == NULL);
    CHECK(shaderlang_link(vertex, vertex, NULL) == SHADERLANG_REJECTED);

    ACCEPT(fragment, MISMATCHED);
    CHECK(shaderlang_link(vertex, fragment, &error) == SHADERLANG_REJECTED);
    shaderlang_free(vertex);
    shaderlang_free(fragment);
    OK(shaderlang_get_link_fault(error, 0, &fault));
    CHECK(has(fault.message, "'shade'") && fault.has_vertex && fault.has_fragment);
    CHECK(strncmp(LIGHTS + fault.vertex.offset, "shade;", 6) == 0 && fault.fragment.offset == 18);
    CHECK(shaderlang_get_link_fault(error, shaderlang_link_fault_count(error), &fault) == SHADERLANG_OUT_OF_RANGE);
    shaderlang_free_link_error(error);
}

int main(void) {
    diagnostics();
    fixes_and_other_places();
    macros_options_and_resources();
    the_tree();
    flat_lists_and_registers();
    hashing();
    linking();
    return 0;
}
