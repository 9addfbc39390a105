use shaderlang::Spec;

use crate::common::fragment;

/// Each case is a shader's top level, with `^` at each place that gets a warning, which holds `phrase`.
#[track_caller]
fn check(phrase: &str, cases: &[&str]) {
    let quiet = fragment().spec(Spec::WebGl2);
    let setup = quiet.clone().settings(|settings| settings.lint = true);
    for case in cases {
        let main = if case.contains("main") { "" } else { "void main() {}" };
        let marked = format!(
            "#version 300 es\nprecision mediump float; uniform bool u; in float v; uniform sampler2D s; {case} {main}"
        );
        let source = marked.replace('^', "");
        let mut compiler = setup.compiler();
        compiler.compile(&source, setup.options).unwrap();
        let found =
            compiler.diagnostics().iter().filter(|found| found.message.contains(phrase) && found.range.start > 89);
        let wanted: Vec<usize> = marked.match_indices('^').enumerate().map(|(earlier, (at, _))| at - earlier).collect();
        assert_eq!(found.map(|found| found.range.start).collect::<Vec<_>>(), wanted, "{case}\n{}", compiler.log());
        assert_eq!(quiet.log(&source), "");
    }
}

#[test]
fn a_read_before_any_write() {
    check(
        "read before it is set",
        &[
            "float f() { float sum; for (int i = 0; i < 2; i++) ^sum += v; return sum; }",
            "void f() { float sum; for (;;) if (u) ^sum++; }",
            "void f(out vec2 o) { o.x = ^o.y; int i; float a[2]; a[^i] = 1.0; }",
            "float never, later; float f() { return ^never + later; } void g() { later = 1.0; }",
            "float f() { float x; if (u) x = 1.0; return x; }",
            "void f() { float last, by; for (float i = 0.0; i < 2.0; i += by) { if (i > 0.0) i += last; last = by = v; } }",
            "void set(inout float x, out float y) { x = y = 1.0; } float f() { float a, b, c; set(a, b); modf(v, c); return a + b + c; }",
        ],
    );
}

#[test]
fn a_path_with_no_return() {
    check(
        "without a 'return'",
        &[
            "int ^f() { if (u) return 1; } int ^g() { for (;;) { if (u) break; return 1; } }",
            "int ^f(int i) { switch (i) { case 0: return 1; } }",
            "int f() { if (u) return 1; else if (v > 0.0) discard; else { return 2; } }",
            "int f() { while (true) if (u) return 1; } int g() { do { return 1; } while (u); }",
            "int f(int i) { switch (i) { case 0: i++; default: return 1; case 2: return 2; } }",
        ],
    );
}

#[test]
fn what_is_never_used() {
    check(
        "never used",
        &["uniform int ^a, b; in float ^c; uniform ^B { int m; }; const int k = 1; void f(int p) { int ^x = b; }"],
    );
}

#[test]
fn a_constant_beyond_its_precision() {
    check(
        "too large for",
        &[
            "float a = ^1e5; lowp float b = ^3.0; int i = ^40000; float f() { return v * ^70000.0 + min(v, ^1e9); }",
            "highp float a = 1e5; float f() { return a * 1e9 + sin(v) * 43758.5453 + texture(s, vec2(0)).x * 255.0; }",
        ],
    );
}

#[test]
fn constant_arguments_with_no_defined_result() {
    check(
        "the result is undefined",
        &[
            "float f() { return ^pow(-1.0, v) + ^pow(0.0, 0.0) + ^smoothstep(1.0, 0.5, v) + ^smoothstep(vec2(0, 1), vec2(1), vec2(0)).x; }",
            "float f() { return pow(v, -1.0) + pow(0.0, v) + smoothstep(0.0, 1.0, v) + smoothstep(v, 0.0, v); }",
        ],
    );
}

#[test]
fn a_gradient_under_a_branch_that_varies_by_pixel() {
    check(
        "varies by pixel",
        &[
            "void main() { float near = v * 2.0; if (near > 1.0) ^texture(s, vec2(v)); else ^dFdx(v); fwidth(v); }",
            "vec4 f() { return ^texture(s, vec2(v)); } void main() { for (int i = 0; i < int(v); i++) f(); }",
            "void main() { v > 0.0 ? ^dFdx(v) : 0.0; dFdx(v) > 0.0 && ^dFdy(v) > 0.0; switch (int(v)) { case 1: ^fwidth(v); } }",
            "uniform lowp sampler2DShadow d; void main() { if (v > 0.0) texture(d, vec3(v)); }",
            "flat in int k; void main() { if (k > 0 && gl_FrontFacing && texture(s, vec2(0)).x > 0.0) dFdx(v); }",
            "void main() { if (u) texture(s, vec2(v)); if (v > 0.0) textureLod(s, vec2(v), 0.0); if (v > 1.0) discard; dFdx(v); }",
        ],
    );
}
