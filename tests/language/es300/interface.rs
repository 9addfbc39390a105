use shaderlang::Spec;

use super::{TOP, fragment, vertex};
use crate::check;

#[test]
fn vertex_inputs_and_outputs() {
    check(
        &vertex(),
        TOP,
        &[
            (
                "layout(location = 4) in mat4 m; in uvec2 u; invariant flat centroid out highp int i[2]; out S s; smooth out vec2 v; invariant v, gl_Position;",
                "",
            ),
            ("layout(location = 5) in mat4 m;", "needs the location 8"),
            ("layout(location = 0) in vec4 a, b;", "only one variable"),
            ("layout(location = 1.0) in vec4 a;", "an integer literal"),
            ("layout(binding = 0) uniform sampler2D s;", "no such word"),
            ("layout(location = 0) out vec4 a;", "cannot be used on a vertex shader's output"),
            ("layout(location = 0) uniform vec4 a;", "'layout' : this qualifier cannot"),
            ("in vec4 a[2];", "cannot have the type"),
            ("in bool b;", "cannot have the type"),
            ("flat in int i;", "cannot be used on a vertex shader's input"),
            ("out int i;", "must be declared 'flat'"),
            ("out int;", "must be declared 'flat'"),
            ("layout(location = 99) in float;", "needs the location 99"),
            ("out S s[2];", "cannot have the type"),
            ("out flat int i;", "out of order"),
            ("invariant in vec4 a;", "'invariant' : this qualifier cannot"),
            ("in vec4 a = vec4(0);", "cannot have an initialiser"),
            ("in vec4 a; void f() { a.x = 1.0; }", "cannot write to an input"),
            ("void f() { gl_VertexID = 1; }", "cannot write"),
        ],
    );
}

#[test]
fn fragment_inputs_and_outputs() {
    check(
        &fragment(),
        TOP,
        &[
            (
                "layout(location = 2) out uvec4 a[2]; layout(location = 0) out float b[2]; flat in ivec2 i; void f() { gl_FragDepth = b[1]; }",
                "",
            ),
            ("out vec4 a; layout(location = 1) out vec4 b;", "must give each"),
            ("layout(location = 0) out vec4 a[2]; layout(location = 1) out vec4 b;", "the output 'a' already has"),
            ("layout(location = 3) out vec4 a[2];", "the number of draw buffers is 4"),
            ("out mat2 m;", "cannot have the type"),
            ("out vec4 a[2]; void f(int i) { a[i]; }", "an array of fragment outputs"),
            ("in vec4 v; invariant v;", "only an output"),
            ("invariant gl_FragCoord;", "only an output"),
            ("#pragma STDGL invariant(all)", "does not allow this pragma"),
        ],
    );
}

#[test]
fn blocks() {
    check(
        &vertex().spec(Spec::Gles3),
        TOP,
        &[
            (
                "layout(packed, row_major) uniform; layout(shared) uniform B { layout(column_major) uniform mat2 m; S s[2]; }; uniform C { int m; } c[2]; float f() { int B; return m[c[1].m].x; }",
                "",
            ),
            ("uniform B { int i; }; int i;", "already declares"),
            ("uniform B { int i; } B;", "already declares"),
            ("uniform B { int i; }; B b;", "a block's name"),
            ("uniform B { int i; } a, b;", "only one instance"),
            ("uniform B { int i; } a[];", "needs a size"),
            ("uniform B { int i; }[2];", "needs an instance name"),
            ("uniform B { sampler2D s; };", "cannot have the type"),
            ("uniform B { layout(std140) int i; };", "cannot be used on a block's member"),
            ("uniform B { const int i; };", "cannot be used on a block's member"),
            ("uniform B { struct T { int i; } t; };", "inside a block"),
            ("out B { vec4 v; };", "only 'uniform' variables"),
            ("void f() { uniform B { int i; }; }", "only at the top level"),
            ("uniform B { int i; }; void f() { i++; }", "cannot write to a uniform"),
            ("uniform B { int i; } b[2]; int f(int i) { return b[i].i; }", "an array of blocks"),
            ("uniform;", "expected a type"),
        ],
    );
}

#[test]
fn webgl_2_has_only_std140() {
    check(&vertex(), TOP, &[("layout(shared) uniform;", "only the layout 'std140'")]);
}

#[test]
fn a_100_shader_under_webgl_2_has_one_colour() {
    let frame = "void main() { for (int i = 0; i < 1; i++) @ = vec4(0); }";
    let cases = [("gl_FragData[0]", ""), ("gl_FragData[1]", "out of range"), ("gl_FragData[i]", "constant expression")];
    check(&fragment(), frame, &cases);
}
