use shaderlang::{Options, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::{numbered, only};

fn today() -> Setup {
    only(vertex(), Options::empty()).today()
}

fn shader(declarations: &str) -> String {
    format!("{declarations}\nvoid main() {{}}")
}

#[test]
fn parameters_are_limited_with_complexity_under_todays_conventions() {
    let source = shader("void f(int a, int b, int c);");
    let limited = |setup: Setup, limit| setup.resources(|it| it.max_function_parameters = limit);
    let checked = today().with(Options::LIMIT_EXPRESSION_COMPLEXITY);
    limited(checked.clone(), 3).accept(&source);
    limited(checked, 2).reject(&source, "'f' : this function has 3 parameters, and the limit is 2");
    limited(today(), 2).accept(&source);
    limited(vertex().with(Options::LIMIT_EXPRESSION_COMPLEXITY), 2).accept(&source);
}

#[test]
fn a_variable_is_measured_as_std140_lays_it_out() {
    for (declaration, size) in [
        ("uniform vec3 v;", 12),
        ("attribute mat2 v;", 32),
        ("varying float v[3];", 48),
        ("uniform struct { vec3 a; float b; } v;", 16),
        ("uniform struct { float a; vec3 b; } v[2];", 64),
        ("struct I { bool a; }; struct O { float a; vec2 b; I c; int d; }; void f(O v) {}", 48),
    ] {
        let limited = |limit| today().resources(|it| it.max_variable_size_in_bytes = limit);
        limited(size).accept(&shader(declaration));
        limited(size - 1)
            .reject(&shader(declaration), &format!("'v' : this variable is too large: it takes {size} bytes"));
        limited(0).accept(&shader(declaration));
        limited(1).spec(Spec::Gles2).accept(&shader(declaration));
        vertex().resources(|it| it.max_variable_size_in_bytes = 1).accept(&shader(declaration));
    }
}

#[test]
fn private_variables_are_limited_alone_and_together() {
    let source = shader("uniform vec4 u[99]; const mat4 k = mat4(1); float g[2];\nvoid f() { vec2 a; }");
    let limited = |limit| today().resources(|it| it.max_private_variable_size_in_bytes = limit);
    limited(40).accept(&source);
    assert_eq!(limited(39).reject(&source, "'a' : with this one the shader has 40 bytes of local and global").line, 2);
    limited(31).reject(&source, "'g' : this variable is too large");
    limited(0).accept(&source);
}

#[test]
fn large_variables_are_counted_by_their_components() {
    let setup = today().spec(Spec::Gles2).settings(|it| it.reject_webgl_shaders_with_large_variables = true);
    for declaration in ["vec2 v[N];", "varying vec2 v[N];", "void f(vec2 v[N]) {}", "void f() { vec2 v[N]; }"] {
        setup.accept(&shader(&declaration.replace('N', "8192")));
        setup.reject(&shader(&declaration.replace('N', "8193")), "it takes 65544 bytes, and the limit is 65536");
    }
    setup.accept(&shader("uniform vec2 v[8193];"));
    let full = numbered(255, "mat4 v$[1024];") + "void f(mat4 p[1024]); void f(mat4 p[1024]) {}";
    setup.accept(&shader(&full));
    setup.reject(&shader(&format!("bool b; {full}")), "16777220 bytes of variables");
}

#[test]
fn a_vertex_shader_has_at_most_1024_components_of_varyings() {
    let limited = |setup: Setup| setup.settings(|it| it.limit_output_varyings_to_256 = true);
    let full = "varying lowp vec3 a[341]; varying lowp float b;";
    let over = shader(&format!("{full} varying lowp float c;"));
    limited(vertex()).accept(&shader(full));
    limited(vertex()).reject(&over, "'c' : with this one the shader has 1025 components of varyings");
    limited(fragment()).accept(&over);
    vertex().accept(&over);
}

#[test]
fn each_element_of_each_block_counts_against_its_stages_limit() {
    let source = shader("#version 300 es\nuniform A { bool a; } two[2]; uniform B { bool b; };");
    let limited = |setup: Setup, limits| {
        let setup = setup.spec(Spec::WebGl2).settings(|it| it.validate_per_stage_max_uniform_blocks = true);
        setup.resources(|it| (it.max_vertex_uniform_blocks, it.max_fragment_uniform_blocks) = limits)
    };
    limited(vertex(), (3, 2)).accept(&source);
    limited(fragment(), (3, 2))
        .reject(&source, "'B' : with this one the shader has 3 uniform blocks, and the limit is 2");
    limited(vertex(), (-1, 3)).reject(&source, "'two'");
    limited(vertex(), (0, 0)).settings(|it| it.validate_per_stage_max_uniform_blocks = false).accept(&source);
}

#[test]
fn a_constant_array_is_private_and_a_block_is_measured_in_its_own_order() {
    let source = shader("#version 300 es\nconst int k[] = int[](1, 2); uniform B { layout(row_major) mat2x4 m; };");
    let limited = |limits| {
        today()
            .spec(Spec::WebGl2)
            .resources(|it| (it.max_variable_size_in_bytes, it.max_private_variable_size_in_bytes) = limits)
    };
    limited((64, 32)).accept(&source);
    limited((63, 32)).reject(&source, "'B' : this variable is too large");
    limited((64, 31)).reject(&source, "'k' : this variable is too large");
}
