use shaderlang::Spec;

use crate::common::{Setup, fragment, vertex};
use crate::{assert_has, assert_lacks, desktop, flat, translated};

#[test]
fn locals_start_at_zero_where_they_are_declared() {
    assert_eq!(
        translated(&desktop(), "float a, b[2], c = a + b[1]; bvec2 d; x = float(d.x) + c;"),
        "float a = 0.0; float b[2]; for (int sl_i = 0; sl_i < 2; sl_i++) { b[sl_i] = 0.0; } float c = a + b[1]; \
         bvec2 d = bvec2(false); x = float(d.x) + c;"
    );
}

#[test]
fn nothing_is_zeroed_needlessly() {
    assert_eq!(translated(&desktop(), "float a; a = x; x = a;"), "float a; a = x; x = a;");
    assert_eq!(translated(&desktop().spec(Spec::Gles2), "float a; x = a;"), "float a; x = a;");
}

#[test]
fn outputs_and_globals_start_at_zero() {
    let source = "varying vec2 v; mat2 g; void f(out int a, inout int b) { b = a; } void main() { v += g[0]; }";
    assert_eq!(
        flat(&desktop(), source),
        "varying vec2 v; mat2 g = mat2(0.0); void f(out int a, inout int b) { a = 0; b = a; } \
         void main() { gl_Position = vec4(0.0); v = vec2(0.0); v += g[0]; }"
    );
    assert_lacks(&flat(&fragment(), "varying lowp vec4 v; void main() { gl_FragColor = v; }"), "0.0");
}

#[test]
fn desktop_vertex_shaders_write_every_output_so_that_they_link() {
    for source in [
        "varying float v; invariant gl_Position; void main() {}",
        "varying float v; void main() { float read = gl_Position.x + v; }",
        "varying float v; void uncalled() { gl_Position.x = v = 1.0; } void main() {}",
    ] {
        assert_has(&flat(&desktop().spec(Spec::Gles2), source), "main() { gl_Position = vec4(0.0); v = 0.0;");
    }
    let written_early = "float f(); float g = f(); varying float v; float f() { return v = 1.0; } void main() {}";
    assert_has(&flat(&desktop().spec(Spec::Gles2), written_early), "v = 0.0; g = f(); }");
    assert_eq!(flat(&desktop().spec(Spec::Gles2), "void main() {}"), "void main() { gl_Position = vec4(0.0); }");
    assert_eq!(flat(&vertex().spec(Spec::Gles2), "void main() {}"), "void main() { }");
}

#[test]
fn structs_of_every_kind_are_zeroed() {
    let source = "
        struct Plain { float a; ivec2 b; };
        struct Holder { Plain one; Plain many[2000]; };
        Holder global;
        void main() {
            struct Inner { bool c; };
            struct Local { Inner inner; Holder held[2]; } local;
            struct Unzeroed { float d; } given = Unzeroed(1.0);
            gl_DepthRangeParameters range;
            float Plain = range.far;
            Holder Holder, other;
            gl_Position = vec4(global.one.a, local.held[1].one.a, Holder.one == other.one, Plain + given.d);
        }";
    assert_has(&flat(&vertex(), source), "sl_zero_Holder(global);");
    insta::assert_snapshot!(vertex().code(source));
}

#[test]
fn the_code_for_zeroing_is_linear() {
    let structs: String = (0..3).map(|level| format!("struct S{} {{ S{level} a, b, c, d; }};", level + 1)).collect();
    let source =
        format!("struct S0 {{ float a; }}; {structs} void main() {{ S3 s[30000]; gl_Position.x = s[1].a.a.a.a; }}");
    assert!(flat(&vertex(), &source).len() < 800);
}

#[test]
fn initialisers_that_are_not_constant_run_first_in_main() {
    let source =
        "uniform float u; float a = u, k = 2.0, b = a * k; void main() { float a = b; gl_Position = vec4(a); }";
    assert_eq!(
        flat(&desktop(), source),
        "uniform float u; float a; float k = 2.0; float b; \
         void main() { a = u; b = a * k; float a = b; gl_Position = vec4(a); }"
    );
}

#[test]
fn globals_after_main_are_initialised_by_a_function() {
    let source = "uniform float u; float a = u; void main() { gl_Position = vec4(a); } float b = a; varying float v;";
    assert_eq!(
        flat(&desktop(), source),
        "uniform float u; float a; void sl_initialise(); void main() { sl_initialise(); gl_Position = vec4(a); } \
         float b; varying float v; void sl_initialise() { v = 0.0; a = u; b = a; }"
    );
}

#[test]
fn zeroing_never_comes_before_invariant() {
    let code = flat(&vertex(), "varying float v; void main() {} invariant gl_Position, v;");
    assert!(code.ends_with("invariant v; void sl_initialise() { gl_Position = vec4(0.0); v = 0.0; }"), "{code}");
}

#[test]
fn an_initialiser_keeps_the_built_ins_that_it_saw() {
    for hider in ["uniform float sin;", "struct sin { float a; };"] {
        let source = format!("uniform float u; float a = sin(u); {hider} void main() {{ gl_Position = vec4(a); }}");
        let code = flat(&vertex(), &source);
        assert_has(&code, "highp float sl_initial() { return sin(u); } highp float a;");
        assert_has(&code, "void main() { a = sl_initial();");
    }
}

/// A vertex shader of GLSL ES 3.00, as code without precisions, from its first function on.
#[track_caller]
fn modern(setup: Setup, source: &str) -> String {
    let source = format!("#version 300 es\nuniform int k; {source} void main() {{ gl_Position = vec4(f(k)); }}");
    let code = flat(&setup, &source).replace("highp ", "").replace("mediump ", "");
    code.split_once("uniform int k; ").unwrap().1.split_once(" void main()").unwrap().0.to_owned()
}

fn webgl2() -> Setup {
    vertex().spec(Spec::WebGl2)
}

#[test]
fn a_function_that_may_reach_its_end_gives_zero() {
    let ends = |body: &str| modern(webgl2(), &format!("int f(int n) {{ {body} }}")).ends_with(" return 0; }");
    assert!(ends("if (n > 0) return 1;"));
    assert!(ends("if (n > 0) return 1; else if (n < 0) return 2;"));
    assert!(ends("if (n > 0) n++; else return 2;"));
    assert!(ends("while (n > 0) return 1;"));
    assert!(ends("switch (n) { case 0: return 1; }"));
    assert!(!ends("if (n > 0) return 1; else if (n < 0) { { return 2; } } else return 3;"));
    assert_lacks(&modern(vertex().spec(Spec::Gles3), "int f(int n) { if (n > 0) return 1; }"), "return 0");
}

#[test]
fn a_result_is_zero_even_where_its_type_is_hidden() {
    let source = "struct S { int i; }; S g(S s, int S) { if (S > 0) return s; }
        S[2] h(S a[2], int S) { if (S > 0) return a; } int f(int n) { S a[2]; return g(h(a, n)[1], n).i; }";
    let code = modern(webgl2(), source);
    assert_has(&code, "{ return s; } return sl_zero_S; }");
    assert_has(
        &code,
        "S[2] sl_no_result() { S sl_result[2]; for (int sl_i = 0; sl_i < 2; sl_i++) { sl_result[sl_i] = sl_zero_S; } \
         return sl_result; } S[2] h(",
    );
    assert_has(&code, "{ return a; } return sl_no_result(); }");
}

#[test]
fn what_a_label_jumps_past_is_declared_ahead_of_the_switch() {
    let source = "int f(int n) { switch (n) {
        case 0: int n = n + 1, a[1]; struct S { int i; }; const S c = S(2); S s;
        default: int last = n + a[0] + c.i + s.i; return last; } return n; }";
    assert_eq!(
        modern(webgl2(), source),
        "int f(int n) { { int sl_n = 0; int sl_a[1]; for (int sl_i = 0; sl_i < 1; sl_i++) { sl_a[sl_i] = 0; } \
         struct sl_S { int i; }; const sl_S sl_zero_slS = sl_S(0); sl_S sl_s = sl_zero_slS; \
         switch (n) { case 0: sl_n = n + 1; default: int last = sl_n + sl_a[0] + 2 + sl_s.i; return last; } } return n; }"
    );
    let table = "int f(int n) { switch (n) { case 0: const int t[] = int[](1, 2); case 1: return t[n]; } return 0; }";
    assert_has(&modern(vertex().spec(Spec::Gles3), table), "{ const int sl_t[2] = int[2](1, 2); switch (n) {");
    let assigned = "int f(int n) { switch (n) { case 0: int t; t = 1; case 1: return t; } return 0; }";
    assert_has(&modern(webgl2(), assigned), "{ int sl_t = 0; switch (n) {");
}

#[test]
fn what_a_call_may_write_is_zeroed_first() {
    let code = modern(webgl2(), "float f(int n) { float whole; return modf(float(n), whole) + whole; }");
    assert_has(&code, "float whole = 0.0;");
}

#[test]
fn a_host_can_ask_for_zeros_under_any_spec_and_without_loops() {
    let setup = vertex().spec(Spec::Gles3).settings(|it| {
        (it.initialize_uninitialized_locals, it.dont_use_loops_to_initialize_variables) = (true, true);
    });
    assert_eq!(
        modern(setup, "struct S { int a[2]; }; int f(int n) { S s[2]; return s[n].a[n]; }"),
        "struct S { int a[2]; }; void sl_zero_S(out S sl_target) { sl_target.a[0] = 0; sl_target.a[1] = 0; } \
         int f(int n) { S s[2]; sl_zero_S(s[0]); sl_zero_S(s[1]); return s[n].a[n]; }"
    );
}

#[test]
fn a_function_that_an_initialiser_calls_finds_every_global_set() {
    let setup = desktop().spec(Spec::Gles2).settings(|it| it.initialize_uninitialized_locals = true);
    let source = "uniform float u; float g; void main() { g = 1.0; }
        float f(); float a = f(), b = u, c[1]; float f() { return g + b + c[0]; }";
    let code = flat(&setup, source);
    assert_has(&code, "float g = 0.0;");
    assert_has(&code, "float b = 0.0;");
    assert_has(&code, "c[sl_i] = 0.0; } a = f(); b = u; }");
}
