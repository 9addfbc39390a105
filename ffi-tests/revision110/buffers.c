/* No function writes more than the size that the host was told, or less than the whole text when it fits. */

#include "check.h"

#define FILL '\x7F'

/* Larger than any size here, so that a write past the end lands on the filling. */
static char first[2048], second[2048];

static void refill(void) {
    memset(first, FILL, sizeof first);
    memset(second, FILL, sizeof second);
}

/* The bytes written since `refill`, which must be one string and its NUL. */
static size_t written(const char* buffer) {
    size_t end = sizeof first;
    while (end > 0 && buffer[end - 1] == FILL) {
        end--;
    }
    CHECK(end > 0 && memchr(buffer, '\0', end) == buffer + end - 1);
    return end;
}

static void check_first_uniform(ShHandle handle, size_t name_bytes, size_t mapped_bytes) {
    size_t length;
    int size;
    ShDataType type;
    refill();
    ShGetActiveUniform(handle, 0, &length, &size, &type, first, second);
    CHECK(written(first) == name_bytes && length == name_bytes - 1);
    CHECK(written(second) == mapped_bytes);
}

static khronos_uint64_t longest_hash(const char* name, size_t length) {
    return hash_name(name, length) | (khronos_uint64_t)1 << 63;
}

static ShHandle construct(ShHashFunction64 hash) {
    ShBuiltInResources resources = default_resources();
    resources.HashFunction = hash;
    return ShConstructCompiler(SH_VERTEX_SHADER, SH_WEBGL_SPEC, SH_ESSL_OUTPUT, &resources);
}

/* Compiles declarations in which each %s is a name of the greatest length. */
static void compile_long(ShHandle handle, const char* declarations) {
    char name[257] = {0}, source[1024];
    memset(name, 'n', 256);
    snprintf(source, sizeof source, declarations, name, name);
    strcat(source, " void main() {}");
    CHECK(compile(handle, source, SH_OBJECT_CODE | SH_ATTRIBUTES_UNIFORMS) == 1);
}

static void log_and_code_have_exact_lengths(void) {
    ShHandle handle = construct(NULL);
    CHECK(compile(handle, "#pragma unknown\nvoid main() { gl_Position = vec4(1.0); }", SH_OBJECT_CODE) == 1);
    refill();
    ShGetInfoLog(handle, first);
    ShGetObjectCode(handle, second);
    CHECK(written(first) == info(handle, SH_INFO_LOG_LENGTH) && strstr(first, "WARNING: 0:1: ") == first);
    CHECK(written(second) == info(handle, SH_OBJECT_CODE_LENGTH) && strstr(second, "gl_Position"));
    ShDestruct(handle);
}

static void the_longest_identifier_fits_the_fixed_sizes(void) {
    size_t length;
    int size;
    ShDataType type;
    ShHandle handle = construct(longest_hash);
    compile_long(handle, "attribute float %s;");
    CHECK(info(handle, SH_ACTIVE_ATTRIBUTE_MAX_LENGTH) == 257 && info(handle, SH_MAPPED_NAME_MAX_LENGTH) == 257);
    refill();
    ShGetActiveAttrib(handle, 0, &length, &size, &type, first, second);
    CHECK(written(first) == 257 && length == 256 && written(second) == 23);
    refill();
    ShGetNameHashingEntry(handle, 0, first, second);
    CHECK(written(first) == 257 && written(second) == 23);
    ShDestruct(handle);
}

static void a_longer_path_is_cut_to_the_size_last_given(void) {
    const char* in_struct = "struct S { float %s[2]; }; uniform S %s;";
    const size_t path_bytes = 256 + strlen(".") + 256 + sizeof "[0]";
    ShHandle handle = construct(NULL);
    compile_long(handle, in_struct);
    check_first_uniform(handle, 257, 257);

    /* Neither another buffer's size nor an answer that went nowhere counts. */
    ShGetInfo(handle, SH_ACTIVE_UNIFORM_MAX_LENGTH, NULL);
    CHECK(info(handle, SH_ACTIVE_ATTRIBUTE_MAX_LENGTH) == 257 && info(handle, SH_NAME_MAX_LENGTH) == 257);
    check_first_uniform(handle, 257, 257);

    CHECK(info(handle, SH_ACTIVE_UNIFORM_MAX_LENGTH) == path_bytes);
    check_first_uniform(handle, path_bytes, 257);
    CHECK(info(handle, SH_MAPPED_NAME_MAX_LENGTH) == path_bytes);
    check_first_uniform(handle, path_bytes, path_bytes);
    CHECK(strcmp(first + path_bytes - sizeof "n[0]", "n[0]") == 0 && strcmp(first, second) == 0);

    /* A host that sized its buffers for one shader may use them for the next. */
    compile_long(handle, "uniform float %s[2];");
    check_first_uniform(handle, 260, 260);
    CHECK(info(handle, SH_ACTIVE_UNIFORM_MAX_LENGTH) == 260);
    compile_long(handle, in_struct);
    check_first_uniform(handle, 260, path_bytes);
    ShDestruct(handle);
}

int main(void) {
    log_and_code_have_exact_lengths();
    the_longest_identifier_fits_the_fixed_sizes();
    a_longer_path_is_cut_to_the_size_last_given();
    return 0;
}
