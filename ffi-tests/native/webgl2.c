/* What shaderlang.h gives for GLSL ES 3.00, and under the conventions of version 309. */

#include "host.h"

static void blocks(void) {
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_FRAGMENT, SHADERLANG_SPEC_WEBGL2, SHADERLANG_OUTPUT_GLSL_330);
    shaderlang_uniform_block block = {.struct_size = sizeof block};
    ACCEPT(compiler, "#version 300 es\nprecision mediump float;\n"
                     "uniform Camera { float near; layout(row_major) mat2x3 views[2]; } cameras[4];\n"
                     "flat in uint id; centroid in float fade; layout(location = 0) out vec4 colour;\n"
                     "void main() { colour = vec4(cameras[0].near); }");
    const shaderlang_reflection tree = reflect(compiler);
    CHECK(tree.version == 300 && tree.uniform_block_count == 1 && has(shaderlang_code(compiler), "#version 330\n"));
    OK(shaderlang_get_uniform_block(compiler, 0, &block));
    CHECK(is(block.name, "Camera") && is(block.instance_name, "cameras") && block.array_size == 4 && block.active);
    CHECK(block.layout == SHADERLANG_BLOCK_LAYOUT_STD140 && block.size == 112);

    const shaderlang_variable views = at(compiler, block.fields, 1);
    CHECK(views.row_major && views.offset == 16 && views.size == 96);
    CHECK(views.array_stride == 48 && views.matrix_stride == 16);
    CHECK(at(compiler, tree.input_varyings, 0).interpolation == SHADERLANG_INTERPOLATION_FLAT);
    CHECK(at(compiler, tree.input_varyings, 1).interpolation == SHADERLANG_INTERPOLATION_CENTROID);
    CHECK(at(compiler, tree.outputs, 0).location == 0);
    shaderlang_free(compiler);
}

static uint64_t length_of(void* user_data, const char* name, size_t length) {
    CHECK(user_data == NULL && strlen(name) == length);
    return length;
}

static void names(void) {
    static char longest[1025];
    const char* pieces[] = {"uniform float b, ", memset(longest, 'a', 1024), "; void main() {}"};
    shaderlang_compiler* compiler = make(SHADERLANG_STAGE_VERTEX, SHADERLANG_SPEC_WEBGL2, SHADERLANG_OUTPUT_ESSL);
    shaderlang_name entry;
    OK(shaderlang_set_conventions(compiler, SHADERLANG_CONVENTIONS_VERSION_309));
    OK(shaderlang_compile_strings(compiler, pieces, NULL, 3));
    CHECK(reflect(compiler).name_count == 2);
    OK(shaderlang_get_name(compiler, 1, &entry));
    CHECK(is(entry.name, "b") && is(entry.mapped_name, "_ub"));

    OK(shaderlang_set_hash_function(compiler, length_of, NULL));
    OK(shaderlang_compile_strings(compiler, pieces, NULL, 3));
    OK(shaderlang_get_name(compiler, 0, &entry));
    CHECK(is(entry.name, longest) && is(entry.mapped_name, "webgl_400"));
    shaderlang_free(compiler);
}

int main(void) {
    names();
    blocks();
    return 0;
}
