use shaderlang::{Options, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::only;

const TOP: &str = "precision mediump float; uniform int n; uniform float x; uniform vec4 u[4]; uniform mat4 m; \
    struct Light { vec4 colours[2]; }; uniform Light lights[2]; uniform sampler2D images[2]; \
    struct Layer { sampler2D image; float weights[2]; }; uniform Layer layers[2]; \
    const int K = 2; const ivec2 ORDER = ivec2(1, 0); struct Pair { int a, b; }; const Pair PAIR = Pair(0, 1); \
    void sets(out int a) { a = 0; } void changes(int a, inout int b) {} int reads(int a) { return a; }";

fn shader(statements: &str) -> String {
    format!("{TOP}\nvoid main() {{ vec4 local[4]; {statements} }}")
}

fn checked(setup: Setup) -> Setup {
    only(setup, Options::empty())
}

#[test]
fn counted_loops_are_accepted() {
    for header in [
        "int i = 0; i < 4; i++",
        "lowp int i = K * 2; i >= -K; --i",
        "float i = 0.0; i <= sin(1.0); i += 0.25",
        "float i = 1.0; i > 0.0; i -= 0.5",
        "float i = 1.0; i == 1.0; i--",
        "int i = 0; i != 3; i += 0",
        "int i = PAIR.a; (i) < ORDER.x; ++i",
    ] {
        checked(fragment()).accept(&shader(&format!("for ({header}) {{}}")));
    }
}

#[test]
fn each_other_loop_is_told_what_is_wrong() {
    for (statement, phrase) in [
        ("while (n > 0) {}", "'while' : this kind of loop"),
        ("do {} while (false);", "'do' : this kind of loop"),
        ("for (;;) {}", "must declare one loop index"),
        ("int i; for (i = 0; i < 4; i++) {}", "must declare one loop index"),
        ("for (int i = 0, j = 0; i < 4; i++) {}", "must declare one loop index"),
        ("for (vec2 i = vec2(0); i != vec2(2); i++) {}", "'i' : a loop index must be an 'int' or a 'float'"),
        ("for (int i; i < 4; i++) {}", "initialised with a constant"),
        ("for (int i = n; i < 4; i++) {}", "initialised with a constant"),
        ("for (int j = 0; j < 4; j++) for (int i = j; i < 4; i++) {}", "'i' : a loop index must be initialised"),
        ("for (int i = 0; ; i++) {}", "condition must compare"),
        ("for (int i = 0; 4 > i; i++) {}", "condition must compare"),
        ("for (int i = 0; i < 4 && true; i++) {}", "condition must compare"),
        ("for (int i = 0; bool b = i < 4; i++) {}", "condition must compare"),
        ("for (int i = 0; i < n; i++) {}", "compared only with a constant"),
        ("for (int i = 0; i < 4; ) {}", "last clause"),
        ("for (int i = 0; i < 4; -i) {}", "last clause"),
        ("for (int i = 1; i < 4; i *= 2) {}", "last clause"),
        ("for (int i = 0; i < 4; i = i + 1) {}", "last clause"),
        ("int j; for (int i = 0; i < 4; j++) {}", "last clause"),
        ("for (int i = 0; i < 4; i += n) {}", "stepped only by a constant"),
    ] {
        assert_eq!(checked(vertex()).reject(&shader(statement), phrase).line, 2);
    }
}

#[test]
fn the_body_cannot_write_the_index() {
    let looped = |body: &str| shader(&format!("for (int i = 0; i < 4; i++) {{\n{body} }}"));
    for body in [
        "i = 0;",
        "i += 1;",
        "if (false) --i;",
        "sets(i);",
        "changes(0, i);",
        "for (int j = 0; j < 2; j++) { reads(i++); }",
    ] {
        assert_eq!(checked(fragment()).reject(&looped(body), "'i' : a loop index cannot be changed").line, 3);
    }
    for body in ["reads(-i);", "int j = i; changes(i, j);", "{ int i = 0; i++; }", "for (int j = 0; j < 2; j++) {}"] {
        checked(fragment()).accept(&looped(body));
    }
}

#[test]
fn an_index_is_made_of_constants_and_loop_indices() {
    let looped = |access: &str| shader(&format!("for (int i = 0; i < 2; i++) {{ int j = i; {access}; }}"));
    for access in ["local[i]", "m[i][1 - i]", "u[i > 0 ? K : PAIR.b]", "u[int(abs(float(i)))]", "u[ORDER[ORDER[i]]]"] {
        checked(fragment()).accept(&looped(access));
    }
    for (access, culprit) in [
        ("local[j]", "'j'"),
        ("u[i + n + j]", "'n'"),
        ("m[0][int(x)]", "'x'"),
        ("u[ORDER[j]]", "'j'"),
        ("u[int(u[i].x)]", "'u'"),
        ("u[reads(0)]", "'reads'"),
    ] {
        checked(fragment()).reject(&looped(access), &format!("{culprit} : an index can be made only"));
    }
    checked(fragment()).reject("int f(const int k) { return ivec2(0)[k]; } void main() {}", "'k' : an index");
}

#[test]
fn a_vertex_uniform_takes_any_index_unless_it_chooses_a_sampler() {
    for access in ["u[n]", "u[reads(n)]", "m[n][n]", "lights[n].colours[n].xy[n]", "layers[n].weights[n]"] {
        checked(vertex()).accept(&shader(&format!("{access};")));
        checked(fragment()).reject(&shader(&format!("{access};")), "an index can be made only");
    }
    for access in [
        "local[n]",
        "(m * m)[n]",
        "u[int(local[n].x)]",
        "texture2D(images[n], vec2(0))",
        "texture2D(layers[n].image, vec2(0))",
    ] {
        checked(vertex()).reject(&shader(&format!("{access};")), "'n' : an index can be made only");
    }
}

#[test]
fn it_holds_in_uncalled_functions_and_under_gles2_only_on_request() {
    let source = "void idle() { while (true) {} } void main() {}";
    checked(vertex()).reject(source, "'while'");
    checked(vertex()).spec(Spec::CssShaders).reject(source, "'while'");
    checked(vertex()).spec(Spec::Gles2).accept(source);
    only(vertex(), Options::VALIDATE_LOOP_INDEXING).spec(Spec::Gles2).reject(source, "'while'");
}

#[test]
fn errors_come_in_source_order_and_do_not_cascade() {
    let mut compiler = fragment().compiler();
    let source = shader("u[n];\nfor (int i = 0; i < n; i++) { u[i];\nwhile (true) {} }");
    let error = compiler.compile(source, Options::empty()).unwrap_err();
    assert_eq!(error.diagnostics().iter().map(|found| found.line).collect::<Vec<_>>(), [2, 3, 4]);
    assert_eq!(checked(vertex()).log(&shader(&"while (true) {}".repeat(500))).lines().count(), 101);
}
