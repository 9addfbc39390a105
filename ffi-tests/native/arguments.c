/* Each function of shaderlang.h with nulls, unknown values, and structs of an older or a newer header. */

#include <math.h>

#include "host.h"

static const char EMPTY_MAIN[] = "void main() {}";

static shaderlang_compiler* make_vertex(void) {
    return make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL, SHADERLANG_OUTPUT_ESSL);
}

static void constructing(void) {
    static const unsigned BAD[][3] = {{0, 2, 1}, {0x8B32, 2, 1}, {0x8B31, 0, 1}, {0x8B31, ~0u, 1}, {0x8B31, 2, 120}};
    for (size_t i = 0; i < COUNT(BAD); i++) {
        shaderlang_compiler* compiler = (shaderlang_compiler*)&compiler;
        CHECK(shaderlang_new(BAD[i][0], BAD[i][1], BAD[i][2], &compiler) == SHADERLANG_UNKNOWN_CONSTANT);
        CHECK(compiler == NULL);
    }
    CHECK(shaderlang_new(0x8B31, 2, 1, NULL) == SHADERLANG_NULL_ARGUMENT);
    CHECK(strchr(shaderlang_version(), '.'));
    for (int status = SHADERLANG_OK; status <= SHADERLANG_INTERNAL_ERROR; status++) {
        CHECK(strcmp(shaderlang_status_text(status), shaderlang_status_text(status + 1)) != 0);
    }
    CHECK(strstr(shaderlang_status_text(-1), "unknown"));
}

static void a_null_compiler(void) {
    const shaderlang_variables none = {0, 0};
    shaderlang_text text;
    shaderlang_name name;
    shaderlang_diagnostic diagnostic = {.struct_size = sizeof diagnostic};
    shaderlang_related related = {.struct_size = sizeof related};
    shaderlang_reflection reflection = {.struct_size = sizeof reflection};
    shaderlang_variable variable = {.struct_size = sizeof variable};
    shaderlang_uniform_block block = {.struct_size = sizeof block};
    shaderlang_flat_variable flat = {.struct_size = sizeof flat};
    shaderlang_register place = {.struct_size = sizeof place};
    shaderlang_link_fault fault = {.struct_size = sizeof fault};
    const shaderlang_status statuses[] = {
        shaderlang_set_option(NULL, SHADERLANG_OPTION_REFLECT, true),
        shaderlang_set_resource(NULL, SHADERLANG_RESOURCE_MAX_DRAW_BUFFERS, 1),
        shaderlang_set_conventions(NULL, SHADERLANG_CONVENTIONS_VERSION_309),
        shaderlang_set_hash_function(NULL, NULL, NULL),
        shaderlang_define(NULL, "A", 1, "1", 1),
        shaderlang_compile(NULL, "", 0),
        shaderlang_compile_strings(NULL, NULL, NULL, 0),
        shaderlang_get_diagnostic(NULL, 0, &diagnostic),
        shaderlang_get_note(NULL, 0, 0, &text),
        shaderlang_get_related(NULL, 0, 0, &related),
        shaderlang_get_reflection(NULL, &reflection),
        shaderlang_get_variable(NULL, none, 0, &variable),
        shaderlang_get_uniform_block(NULL, 0, &block),
        shaderlang_get_name(NULL, 0, &name),
        shaderlang_get_flat_attribute(NULL, 0, &flat),
        shaderlang_get_flat_uniform(NULL, 0, &flat),
        shaderlang_get_hashed_name(NULL, 0, &name),
        shaderlang_get_register(NULL, 0, &place),
        shaderlang_link(NULL, NULL, NULL),
        shaderlang_get_link_fault(NULL, 0, &fault),
    };
    for (size_t i = 0; i < COUNT(statuses); i++) CHECK(statuses[i] == SHADERLANG_NULL_ARGUMENT);
    CHECK(is(shaderlang_code(NULL), "") && is(shaderlang_log(NULL), ""));
    CHECK(shaderlang_diagnostic_count(NULL) == 0 && shaderlang_link_fault_count(NULL) == 0);
    shaderlang_clear(NULL);
    shaderlang_free(NULL);
    shaderlang_free_link_error(NULL);
}

static void bad_settings_change_nothing(void) {
    static const unsigned OPTIONS[] = {15, 31, 32 + 255, 32 + 256, ~0u};
    static const double NOT_INTEGERS[] = {0.5, 2147483648.0, -2147483649.0, NAN, INFINITY};
    shaderlang_compiler* compiler = make_vertex();
    for (size_t i = 0; i < COUNT(OPTIONS); i++) {
        CHECK(shaderlang_set_option(compiler, OPTIONS[i], true) == SHADERLANG_UNKNOWN_CONSTANT);
    }
    for (size_t i = 0; i < COUNT(NOT_INTEGERS); i++) {
        CHECK(shaderlang_set_resource(compiler, SHADERLANG_RESOURCE_MAX_VERTEX_ATTRIBS, NOT_INTEGERS[i]) ==
              SHADERLANG_INVALID_VALUE);
    }
    CHECK(shaderlang_set_resource(compiler, 256, 1) == SHADERLANG_UNKNOWN_CONSTANT);
    CHECK(shaderlang_set_resource(compiler, SHADERLANG_RESOURCE_CLAMPING_STRATEGY, 0) == SHADERLANG_INVALID_VALUE);
    const shaderlang_resource size = SHADERLANG_RESOURCE_MAX_VARIABLE_SIZE_IN_BYTES;
    CHECK(shaderlang_set_resource(compiler, size, -1) == SHADERLANG_INVALID_VALUE);
    CHECK(shaderlang_set_resource(compiler, size, NAN) == SHADERLANG_INVALID_VALUE);
    OK(shaderlang_set_resource(compiler, size, (double)SIZE_MAX));
    CHECK(shaderlang_set_conventions(compiler, 0) == SHADERLANG_UNKNOWN_CONSTANT);
    CHECK(shaderlang_define(compiler, NULL, 1, "1", 1) == SHADERLANG_NULL_ARGUMENT);
    CHECK(shaderlang_define(compiler, "A", 1, "\xFF", 1) == SHADERLANG_INVALID_VALUE);
    ACCEPT(compiler, "#ifndef A\nuniform float a[gl_MaxVertexAttribs];\n#endif\nvoid main() {}");
    CHECK(has(shaderlang_code(compiler), " a[8];"));
    shaderlang_free(compiler);
}

static void sources(void) {
    const char* pieces[] = {"void ma", NULL, "in() {} and more"};
    const size_t lengths[] = {7, 0, 7};
    shaderlang_compiler* compiler = make_vertex();
    OK(shaderlang_compile_strings(compiler, pieces, lengths, 3));

    CHECK(shaderlang_compile_strings(compiler, pieces, NULL, 3) == SHADERLANG_NULL_ARGUMENT);
    CHECK(is(shaderlang_log(compiler), "ERROR: 1:1: this source string is NULL\n"));
    CHECK(shaderlang_diagnostic_count(compiler) == 1 && is(shaderlang_code(compiler), ""));
    CHECK(shaderlang_compile_strings(compiler, NULL, NULL, 1) == SHADERLANG_NULL_ARGUMENT);
    CHECK(shaderlang_compile(compiler, NULL, 1) == SHADERLANG_NULL_ARGUMENT);

    /* No text is a shader with no `main`, and a NUL is a character like any other. */
    CHECK(shaderlang_compile_strings(compiler, NULL, NULL, 0) == SHADERLANG_REJECTED);
    CHECK(shaderlang_compile(compiler, NULL, 0) == SHADERLANG_REJECTED);
    CHECK(shaderlang_compile(compiler, EMPTY_MAIN, sizeof EMPTY_MAIN) == SHADERLANG_REJECTED);
    CHECK(has(shaderlang_log(compiler), "ERROR: 0:1: "));
    shaderlang_clear(compiler);
    CHECK(is(shaderlang_log(compiler), "") && shaderlang_diagnostic_count(compiler) == 0);
    shaderlang_free(compiler);
}

static void indices_and_sizes(void) {
    shaderlang_compiler* compiler = make_vertex();
    ACCEPT(compiler, "attribute vec2 a; uniform vec4 u; void main() {}");
    const shaderlang_variables list = reflect(compiler).attributes, forged = {SIZE_MAX, SIZE_MAX};
    shaderlang_variable variable = {.struct_size = sizeof variable, .gl_type = 7};
    CHECK(shaderlang_get_variable(compiler, list, 1, &variable) == SHADERLANG_OUT_OF_RANGE);
    CHECK(shaderlang_get_variable(compiler, list, SIZE_MAX, &variable) == SHADERLANG_OUT_OF_RANGE);
    CHECK(shaderlang_get_variable(compiler, forged, 1, &variable) == SHADERLANG_OUT_OF_RANGE);
    CHECK(shaderlang_get_variable(compiler, list, 0, NULL) == SHADERLANG_NULL_ARGUMENT);
    variable.struct_size = 0;
    CHECK(shaderlang_get_variable(compiler, list, 0, &variable) == SHADERLANG_INVALID_VALUE);
    CHECK(variable.gl_type == 7);

    variable.struct_size = offsetof(shaderlang_variable, gl_type);
    OK(shaderlang_get_variable(compiler, list, 0, &variable));
    CHECK(is(variable.name, "a") && variable.gl_type == 7);
    CHECK(variable.struct_size == offsetof(shaderlang_variable, gl_type));

    struct {
        shaderlang_variable known;
        uint64_t later;
    } newer = {{.struct_size = sizeof newer}, 7};
    OK(shaderlang_get_variable(compiler, list, 0, (shaderlang_variable*)&newer));
    CHECK(newer.known.gl_type == 0x8B50 && newer.later == 0);
    shaderlang_free(compiler);
}

static void packing(void) {
    const shaderlang_packing_entry entries[] = {{0x8B51, 2, 8}, {0x1406, 16, 1}, {0x8B5C, ~0u, UINT64_MAX}, {0, 1, 1}};
    bool fits = false;
    OK(shaderlang_fits_in_vectors(16, entries, 2, &fits));
    CHECK(fits);
    OK(shaderlang_fits_in_vectors(15, entries, 2, &fits));
    CHECK(!fits);
    OK(shaderlang_fits_in_vectors(INT32_MAX, entries, 3, &fits));
    CHECK(!fits);
    OK(shaderlang_fits_in_vectors(0, NULL, 0, &fits));
    CHECK(shaderlang_fits_in_vectors(16, entries, 4, &fits) == SHADERLANG_UNKNOWN_CONSTANT);
    CHECK(shaderlang_fits_in_vectors(16, NULL, 1, &fits) == SHADERLANG_NULL_ARGUMENT);
    CHECK(shaderlang_fits_in_vectors(16, entries, 1, NULL) == SHADERLANG_NULL_ARGUMENT);
    CHECK(fits);
}

int main(void) {
    constructing();
    a_null_compiler();
    bad_settings_change_nothing();
    sources();
    indices_and_sizes();
    packing();
    return 0;
}
