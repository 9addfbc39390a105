use shaderlang::{Diagnostic, Options};

use crate::check;
use crate::common::{fragment, vertex};

fn diagnostics(strings: &[&str]) -> Vec<Diagnostic> {
    let mut compiler = vertex().compiler();
    let error = compiler.compile_strings(strings.iter().map(|string| string.as_bytes()), Options::empty()).unwrap_err();
    assert_eq!(error.to_string() + "\n", compiler.log());
    error.diagnostics().to_vec()
}

#[test]
fn the_log_gives_the_string_and_the_line() {
    let wrong = "void main() { oops; }";
    for (strings, expected) in [
        (&["\n\r\n\r", "", "\n", wrong][..], (3, 1)),
        (&["/*\n\r*/ // \\\n\nvoid main() { oo", "ps; }"], (0, 5)),
        (&["\\\n\\\r\n", "\\\rvoid main() { oops; }"], (1, 2)),
        (&["#line 7 3\r\n\\\n\nvoid main() { oops; }"], (3, 9)),
        (&["#line 7 3\n#line 20\nvoid main() { oops; }"], (3, 20)),
        (&["#line 7 3\n", "\n", "\nvoid main() { oops; }"], (5, 2)),
        (&["#define A B\n#define B oops\nvoid main() {\nA; }"], (0, 4)),
        (&["#define F(x) x\nvoid main() { F(1);\nF(\nF(\noops)); F(\n2); }"], (0, 3)),
        (&["#define F(x) x\nvoid main() { F(\n1);\noops; F(\n2); }"], (0, 4)),
        (&["#line 2147483647\n\nvoid main() { oops; }"], (0, i32::MIN)),
    ] {
        let found = &diagnostics(strings)[0];
        assert_eq!(((found.string, found.line), &found.message[..6]), (expected, "'oops'"), "{strings:?}");
    }
}

#[test]
fn the_range_is_in_the_callers_own_bytes() {
    for (strings, expected) in [
        (&["#line 9 9\n", "void main() { 1.0 += 1.0; }"][..], "+="),
        (&["\u{FEFF}void \\\r\n main() { oo\\\nps; }"], "oo\\\nps"),
        (&["void main() { 1.5f; }"], "1.5f"),
        (&["void main() { 1 <<= 2; }"], "<<="),
        (&["void main() { 1 && 2; }"], "&&"),
        (&["void main() { é }"], "é"),
        (&["void main() {} /* open"], "/*"),
        (&["void main() {"], ""),
    ] {
        let found = &diagnostics(strings)[0];
        assert_eq!(&strings[found.source_index][found.range.clone()], expected);
    }
}

#[test]
fn checking_goes_on_after_an_error_and_keeps_the_order_of_the_text() {
    let source = "void main() {\nvec2 a = oops * 2.0 + oops;\na.z;\nint b = 1.0;\nb = b + 1;\n#error stop\n}";
    assert_eq!(diagnostics(&[source]).iter().map(|found| found.line).collect::<Vec<_>>(), [2, 3, 4, 6]);
}

#[test]
fn a_mistake_that_shows_in_many_places_is_reported_once() {
    check(
        &fragment().resources(|resources| resources.oes_standard_derivatives = true),
        "@ void main() {}",
        &[
            ("void f(float x) {} void g() { { vec2 y; } vec3 z; }", "no precision is set"),
            ("highp float x; void f(highp int i) {}", "'highp' : this precision is not supported"),
            ("void f() { dFdx(1.0); dFdy(1.0); }", "needs '#extension"),
            ("void f() { gl_FragDepthEXT = 0.0; } void g() { gl_FragDepthEXT = 1.0; }", "not supported"),
            ("uniform sampler2DRect a; uniform sampler2DRect b;", "not supported"),
            ("void f() { gl_Position.x = 0.0; gl_Position.y = 1.0; }", "only a vertex shader"),
            ("void f() { gl_FragColor.r = 0.0; gl_FragData[0].g = 0.0; gl_FragData[0].b = 0.0; }", "write both"),
            ("Nothing f(); int f() { return 1; }", "no such type"),
            ("struct A { void a; }; void f(A a, int i) {} void f(A a[2], int i) {}", "cannot have the type"),
            ("void f() { int a[2], i; for (i = 0; i < 2; i++) a[i] = a[1 - i]; }", "must declare one loop index"),
            ("void f() { int a[2]; for (int i = 0, j; i < 2; i++) a[i]++; }", "must declare one loop index"),
        ],
    );
}

#[test]
fn a_call_is_not_blamed_for_a_faulty_header() {
    let overloads: String = (1..50).map(|size| format!("void f(int a[{size}]) {{}}")).collect();
    check(&vertex(), &format!("{overloads} @ void main() {{ f(1); }}"), &[("void f(integer i) {}", "no such type")]);
}

#[test]
fn notes_offer_a_spelling() {
    let frame = "struct Light { float power; }; uniform vec4 colour; void shade() {} void main() { Light light; @; }";
    for (mistake, meant) in [
        ("color", Some("colour")),
        ("gl_position", Some("gl_Position")),
        ("normalise(1.0)", Some("normalize")),
        ("shaed()", Some("shade")),
        ("Lihgt other", Some("Light")),
        ("flaot other", Some("float")),
        ("light.pwoer", Some("power")),
        ("unrelated", None),
    ] {
        let expected: Vec<_> = meant.iter().map(|name| format!("did you mean '{name}'?")).collect();
        assert_eq!(diagnostics(&[&frame.replace('@', mistake)])[0].notes, expected);
    }
}

#[test]
fn notes_list_the_overloads() {
    let found = &diagnostics(&["int cross(int a[2]) { return 1; } void main() { cross(1.0); }"])[0];
    assert_eq!(found.notes, ["candidate: int cross(int[2])", "candidate: vec3 cross(vec3, vec3)"]);
}

#[test]
fn an_error_names_the_macro_that_it_came_from() {
    let found = diagnostics(&["#define INNER oops\n#define OUTER(x) INNER + x\nvoid main() { OUTER(wrong); }"]);
    assert_eq!(found.iter().map(|found| found.macro_name.as_deref()).collect::<Vec<_>>(), [Some("OUTER"), None]);
}
