// Sequences of the calls of shaderlang.h, with any integers, any `struct_size` and NULL anywhere.
//
// Whatever the library reads or writes is a heap block of just its size, so that valgrind sees a byte too many.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shaderlang.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

enum { UNWRITTEN = 0xAA, GUARD = 32 };

typedef struct {
    shaderlang_compiler *compiler;
    shaderlang_text source;
} Slot;

// The bytes that are left. After the last come zeros, which always make the ordinary choice.
static const uint8_t *next, *end;

static void fail(const char *condition, int line) {
    fprintf(stderr, "native.c:%d: it does not hold that %s\n", line, condition);
    abort();
}

static uint8_t byte(void) { return next < end ? *next++ : 0; }

static bool seldom(void) { return byte() >= 0xE0; }

static size_t number(size_t usual) {
    static const size_t odd[] = {64, 255, INT32_MAX, UINT32_MAX, SIZE_MAX / 2, SIZE_MAX - 1, SIZE_MAX};
    return seldom() ? odd[byte() % COUNT(odd)] : usual;
}

static void *copy(const void *data, size_t size) {
    void *block = malloc(size ? size : 1);
    CHECK(block);
    return memcpy(block, data, size);
}

static void read_text(shaderlang_text text) { CHECK(text.data && strlen(text.data) == text.length); }

// Every result

// Reads entry `index` of a list of `count` into a new `entry`, or leaves the loop at the first that is not there.
#define NEXT(type, entry, call, count)                                     \
    type entry = {.struct_size = sizeof entry};                            \
    CHECK((call) == (index < (count) ? SHADERLANG_OK : SHADERLANG_OUT_OF_RANGE)); \
    if (index == (count)) break

static void read_variables(const shaderlang_compiler *compiler, shaderlang_variables list) {
    for (size_t index = 0;; index++) {
        NEXT(shaderlang_variable, it, shaderlang_get_variable(compiler, list, index, &it), list.count);
        read_text(it.name), read_text(it.mapped_name), read_text(it.struct_name), read_text(it.mapped_struct_name);
        CHECK(it.name.length > 0 && (it.gl_type == 0) == (it.fields.count > 0));
        read_variables(compiler, it.fields);
    }
}

static void read_flat(const shaderlang_compiler *compiler, size_t count,
                      shaderlang_status get(const shaderlang_compiler *, size_t, shaderlang_flat_variable *)) {
    for (size_t index = 0;; index++) {
        NEXT(shaderlang_flat_variable, it, get(compiler, index, &it), count);
        read_text(it.name), read_text(it.mapped_name);
    }
}

static void read_names(const shaderlang_compiler *compiler, size_t count,
                       shaderlang_status get(const shaderlang_compiler *, size_t, shaderlang_name *)) {
    shaderlang_name it;
    for (size_t index = 0; index < count; index++) {
        CHECK(get(compiler, index, &it) == SHADERLANG_OK);
        read_text(it.name), read_text(it.mapped_name);
    }
    CHECK(get(compiler, count, &it) == SHADERLANG_OUT_OF_RANGE);
}

static void read_diagnostic(const shaderlang_compiler *compiler, size_t which, shaderlang_diagnostic found) {
    read_text(found.message), read_text(found.macro_name), read_text(found.fix), read_text(found.replacement);
    for (size_t index = 0; index < found.note_count; index++) {
        shaderlang_text note;
        CHECK(shaderlang_get_note(compiler, which, index, &note) == SHADERLANG_OK);
        read_text(note);
    }
    for (size_t index = 0;; index++) {
        NEXT(shaderlang_related, it, shaderlang_get_related(compiler, which, index, &it), found.related_count);
        read_text(it.message);
    }
}

static void read_results(const shaderlang_compiler *compiler) {
    read_text(shaderlang_code(compiler)), read_text(shaderlang_log(compiler));
    shaderlang_reflection all = {.struct_size = sizeof all};
    CHECK(shaderlang_get_reflection(compiler, &all) == (compiler ? SHADERLANG_OK : SHADERLANG_NULL_ARGUMENT));
    if (!compiler) return;
    size_t diagnostics = shaderlang_diagnostic_count(compiler);
    for (size_t index = 0;; index++) {
        NEXT(shaderlang_diagnostic, it, shaderlang_get_diagnostic(compiler, index, &it), diagnostics);
        read_diagnostic(compiler, index, it);
    }
    shaderlang_variables lists[] = {all.attributes, all.uniforms, all.input_varyings, all.output_varyings, all.outputs};
    for (size_t index = 0; index < COUNT(lists); index++) read_variables(compiler, lists[index]);
    for (size_t index = 0;; index++) {
        NEXT(shaderlang_uniform_block, it, shaderlang_get_uniform_block(compiler, index, &it), all.uniform_block_count);
        read_text(it.name), read_text(it.mapped_name), read_text(it.instance_name);
        read_variables(compiler, it.fields);
    }
    for (size_t index = 0;; index++) {
        NEXT(shaderlang_register, it, shaderlang_get_register(compiler, index, &it), all.register_count);
        read_text(it.name);
    }
    read_flat(compiler, all.flat_attribute_count, shaderlang_get_flat_attribute);
    read_flat(compiler, all.flat_uniform_count, shaderlang_get_flat_uniform);
    read_names(compiler, all.name_count, shaderlang_get_name);
    read_names(compiler, all.hashed_name_count, shaderlang_get_hashed_name);
}

// The calls

static void get_one(const shaderlang_compiler *compiler, const shaderlang_link_error *error) {
    size_t size = byte(), index = number(byte() % 4), other = number(byte() % 4), count = number(byte() % 8);
    size_t room = (size < sizeof size ? sizeof size : size) + GUARD;
    uint8_t *block = memset(malloc(room), UNWRITTEN, room);
    memcpy(block, &size, sizeof size);
    void *out = seldom() ? NULL : block;
    shaderlang_status status;
    switch (error ? 8 : byte() % 8) {
    case 0: status = shaderlang_get_diagnostic(compiler, index, out); break;
    case 1: status = shaderlang_get_related(compiler, other, index, out); break;
    case 2: status = shaderlang_get_reflection(compiler, out); break;
    case 3: status = shaderlang_get_variable(compiler, (shaderlang_variables){other, count}, index, out); break;
    case 4: status = shaderlang_get_uniform_block(compiler, index, out); break;
    case 5: status = shaderlang_get_flat_attribute(compiler, index, out); break;
    case 6: status = shaderlang_get_flat_uniform(compiler, index, out); break;
    case 7: status = shaderlang_get_register(compiler, index, out); break;
    default: status = shaderlang_get_link_fault(error, index, out); break;
    }
    CHECK((status == SHADERLANG_NULL_ARGUMENT) == (!out || (!compiler && !error)));
    CHECK(status != SHADERLANG_INTERNAL_ERROR && memcmp(block, &size, sizeof size) == 0);
    for (size_t at = status == SHADERLANG_OK ? size : sizeof size; at < room; at++) CHECK(block[at] == UNWRITTEN);
    free(block);
}

static void link_pair(const shaderlang_compiler *vertex, const shaderlang_compiler *fragment) {
    shaderlang_link_error *error;
    shaderlang_status status = shaderlang_link(vertex, fragment, &error);
    size_t count = shaderlang_link_fault_count(error);
    CHECK(status == (!vertex || !fragment ? SHADERLANG_NULL_ARGUMENT : count ? SHADERLANG_REJECTED : SHADERLANG_OK));
    CHECK(shaderlang_link(vertex, fragment, NULL) == status);
    for (size_t index = 0; error; index++) {
        NEXT(shaderlang_link_fault, it, shaderlang_get_link_fault(error, index, &it), count);
        read_text(it.message);
    }
    get_one(NULL, error);
    shaderlang_free_link_error(error);
}

static void construct(Slot *slot) {
    static const unsigned outputs[] = {1, 2, 3, 4, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450};
    unsigned stage = number(0x8B30 + byte() % 2), spec = number(1 + byte() % 5);
    unsigned output = number(outputs[byte() % COUNT(outputs)]);
    CHECK(shaderlang_new(stage, spec, output, NULL) == SHADERLANG_NULL_ARGUMENT);
    shaderlang_free(slot->compiler);
    shaderlang_status status = shaderlang_new(stage, spec, output, &slot->compiler);
    CHECK(status == (slot->compiler ? SHADERLANG_OK : SHADERLANG_UNKNOWN_CONSTANT));
}

// A few of the input's bytes, or NULL.
static char *take_text(size_t *length) {
    char text[16];
    *length = byte() % sizeof text;
    for (size_t at = 0; at < *length; at++) text[at] = (char)byte();
    return seldom() ? NULL : copy(text, *length);
}

static uint64_t hash(void *user_data, const char *name, size_t length) {
    CHECK(user_data == &next && strlen(name) == length && length <= 1024);
    return length;
}

static shaderlang_status configure(shaderlang_compiler *compiler) {
    static const double values[] = {0, 1, 2, 4, -1, 0.5, 2147483647, -2147483648.0, 1e300, INFINITY, NAN};
    unsigned which = byte() % 8, id = number(byte() % 66), value = byte();
    if (which < 3) return shaderlang_set_option(compiler, id, value % 4);
    if (which < 5) return shaderlang_set_resource(compiler, id, values[value % COUNT(values)]);
    if (which == 5) return shaderlang_set_conventions(compiler, number(value % 2 ? 309 : 110));
    if (which == 6) return shaderlang_set_hash_function(compiler, value % 2 ? hash : NULL, &next);
    size_t name_length, body_length;
    char *name = take_text(&name_length), *body = take_text(&body_length);
    shaderlang_status status = shaderlang_define(compiler, name, name_length, body, body_length);
    free(name), free(body);
    return status;
}

// The slot's shader, in up to three pieces.
static void compile(const Slot *slot) {
    char *strings[3];
    size_t lengths[3], count = (byte() + 1u) % 4, start = 0;
    bool ends_in_nul = byte() % 2;
    for (size_t index = 0; index < count; index++) {
        size_t rest = slot->source.length - start, length = index + 1 < count ? rest * byte() / 256 : rest;
        char *text = memcpy(calloc(length + ends_in_nul + !length, 1), slot->source.data + start, length);
        if (seldom()) free(text), text = NULL;
        strings[index] = text, lengths[index] = length, start += length;
    }
    const char **array = seldom() ? NULL : copy(strings, count * sizeof *strings);
    size_t *sizes = ends_in_nul ? NULL : copy(lengths, count * sizeof *lengths);
    shaderlang_status status = shaderlang_compile_strings(slot->compiler, array, sizes, count);
    for (size_t index = 0; index < count; index++) free(strings[index]);
    free(array), free(sizes);
    CHECK(status == SHADERLANG_OK || status == SHADERLANG_REJECTED || status == SHADERLANG_NULL_ARGUMENT);
    CHECK(status == SHADERLANG_OK || shaderlang_code(slot->compiler).length == 0);
    CHECK(status == SHADERLANG_OK || !slot->compiler || strstr(shaderlang_log(slot->compiler).data, "ERROR: "));
    read_results(slot->compiler);
}

static void pack(void) {
    shaderlang_packing_entry entries[6];
    size_t count = byte() % COUNT(entries);
    for (size_t index = 0; index < count; index++) {
        // The constants from GL_FLOAT_VEC2 on are the vectors, matrices and samplers, with a few gaps.
        entries[index].gl_type = byte() % 4 ? 0x8B50 + byte() % 27 : 0x1406;
        entries[index].length = number(byte() % 8);
        entries[index].copies = number(byte() % 4);
    }
    shaderlang_packing_entry *array = seldom() ? NULL : copy(entries, count * sizeof *entries);
    bool fits, *out = seldom() ? NULL : &fits;
    shaderlang_status status = shaderlang_fits_in_vectors(number(byte() % 32), array, count, out);
    CHECK(status != SHADERLANG_INTERNAL_ERROR && (status == SHADERLANG_NULL_ARGUMENT) == (!out || (!array && count)));
    free(array);
}

static void call(Slot *slot, const Slot *other) {
    switch (byte() % 12) {
    case 0: construct(slot); break;
    case 1: shaderlang_free(slot->compiler), slot->compiler = NULL; break;
    case 2: shaderlang_clear(slot->compiler), read_results(slot->compiler); break;
    case 3: compile(slot); break;
    case 4: link_pair(slot->compiler, seldom() ? slot->compiler : other->compiler); break;
    case 5: pack(); break;
    case 6: CHECK(*shaderlang_status_text(number(byte() % 8)) && *shaderlang_version()); break;
    case 7:
    case 8: get_one(slot->compiler, NULL); break;
    default: CHECK(configure(slot->compiler) != SHADERLANG_INTERNAL_ERROR); break;
    }
}

void play_native_calls(Slot slots[2], const uint8_t *calls, size_t size) {
    next = end = calls;
    read_results(slots[0].compiler), read_results(slots[1].compiler);
    link_pair(slots[0].compiler, slots[1].compiler);
    for (end = calls + size; next < end;) {
        unsigned which = byte() % 2;
        call(&slots[which], &slots[!which]);
    }
    shaderlang_free(slots[0].compiler), shaderlang_free(slots[1].compiler);
}
