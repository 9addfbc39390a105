use shaderlang::Spec;

use crate::common::{fragment, vertex};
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
