use shaderlang::{ClampingStrategy, Options, Output, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::{assert_has, assert_lacks, desktop, flat, in_main, translated};

fn clamping() -> Setup {
    desktop().spec(Spec::Gles2).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
}

#[test]
fn every_index_that_is_not_constant_is_clamped() {
    assert_eq!(
        translated(&clamping(), "mat2 m = mat2(x); m[n][(x++, n)] = u[1 + 2].x;"),
        "mat2 m = mat2(x); m[int(clamp(float(n), 0.0, 1.0))][int(clamp(float((x++, n)), 0.0, 1.0))] = u[3].x;"
    );
}

#[test]
fn the_clamping_function_is_defined_once_if_it_is_used() {
    let setup = clamping().output(Output::Essl).resources(|host| host.clamping_strategy = ClampingStrategy::Function);
    let code = flat(&setup, &in_main("x = u[n][n];"));
    assert!(code.starts_with(
        "highp int webgl_int_clamp(highp int sl_value, highp int sl_low, highp int sl_high) { \
         return sl_value < sl_low ? sl_low : sl_value > sl_high ? sl_high : sl_value; } attribute"
    ));
    assert_has(&code, "x = u[webgl_int_clamp(n, 0, 3)][webgl_int_clamp(n, 0, 3)];");
    assert_lacks(&flat(&setup, &in_main("x = u[1].x;")), "clamp");
    assert_lacks(&flat(&setup, &in_main("int webgl_int_clamp = n; x = u[n].x;")), "webgl_int_clamp(");
}

#[test]
fn the_loop_that_zeroes_a_long_array_is_not_clamped() {
    let code = flat(&fragment().with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS), "void main() { mediump float a[70000]; }");
    assert_has(&code, "a[sl_i] = 0.0;");
}

#[test]
fn a_stand_in_takes_no_name_of_the_shader_and_keeps_what_it_calls_in_sight() {
    let setup = desktop().spec(Spec::Gles2).with(Options::EMULATE_BUILT_IN_FUNCTIONS);
    let source = "attribute float sl_x; int abs(int i) { return i; } void main() { gl_Position = vec4(length(sl_x)); }";
    let code = flat(&setup, source);
    let parameter = code.strip_prefix("float webgl_length_emu(float ").unwrap().split(')').next().unwrap();
    assert_ne!(parameter, "sl_x");
    assert_has(&code, &format!("{{ return abs({parameter}); }} attribute float sl_x; int sl_abs(int i)"));
}

#[test]
fn a_loop_index_is_clamped_unless_it_stays_in_range() {
    for (head, body, is_clamped) in [
        ("int i = 0; i < 4; i++", "", false),
        ("int i = 3; i >= 0; i--", "", false),
        ("int i = 0; i <= 4; i++", "", true),
        ("int i = 3; i >= -1; i--", "", true),
        ("int i = 0; i != 3; i += 2", "", true),
        ("int i = 0; i < 4; i++", "i += n;", true),
        ("int i = 0; i < 4; i += 300", "", false),
        ("lowp int i = 0; i < 4; i += 300", "", true),
        ("mediump int i = 0; i < 4; i += 2000", "", true),
    ] {
        let code = translated(&clamping(), &format!("for ({head}) {{ {body} x += u[i].x; }}"));
        assert_eq!(code.contains("clamp"), is_clamped, "{code}");
    }
}

#[test]
fn a_name_does_not_hide_the_clamp() {
    assert_eq!(
        translated(&clamping(), "int clamp = n; x = p[clamp];"),
        "int sl_clamp = n; x = p[int(clamp(float(sl_clamp), 0.0, 3.0))];"
    );
    let code = flat(&clamping(), "uniform int clamp; void main() { gl_Position[clamp] = 1.0; }");
    assert_has(&code, "gl_Position[webgl_int_clamp(clamp, 0, 3)]");
    let code = flat(&clamping(), "int clamp(int a) { return a; } void main() { gl_Position[clamp(1)] = 1.0; }");
    assert_has(&code, "gl_Position[int(clamp(float(sl_clamp(1)), 0.0, 3.0))]");
}

#[test]
fn scalar_built_ins_and_fragment_cosines_are_emulated() {
    let source = "precision mediump float; varying vec2 v;
        void main() {
            float t = distance(v.x, v.y) + dot(v.x, v.y) + length(v.x) + normalize(v.x) + reflect(v.x, v.y);
            gl_FragColor = vec4(cos(v) + cos(v.yx), cos(t), length(v));
        }";
    insta::assert_snapshot!(fragment().with(Options::EMULATE_BUILT_IN_FUNCTIONS).code(source));
}

#[test]
fn stand_ins_follow_the_calls_of_the_source() {
    let setup = vertex().with(Options::EMULATE_BUILT_IN_FUNCTIONS);
    assert_lacks(&flat(&setup, &in_main("x = cos(x) + dot(p, p);")), "_emu");
    let folded = flat(&setup, &in_main("x = dot(2.0, 3.0);"));
    assert!(folded.starts_with("highp float webgl_dot_emu("), "{folded}");
    assert_has(&folded, "x = 6.0;");
}

#[test]
fn a_stand_in_is_as_precise_as_its_arguments() {
    let setup = fragment().spec(Spec::Gles2).with(Options::EMULATE_BUILT_IN_FUNCTIONS);
    let code = flat(&setup, "varying highp vec4 v; void main() { gl_FragColor = cos(v); }");
    assert_has(&code, "highp vec4 webgl_cos_emu(highp vec4 sl_x)");
}

#[test]
fn every_index_of_300_is_clamped_but_those_that_must_be_constant() {
    let source = "#version 300 es
        uniform int i; uniform uint u; uniform sampler2D s[2]; const int c[] = int[](1, 2, 3);
        uniform B { mat4x2 m; vec2 a[5]; } b[2]; uniform N { mat2x3 n; };
        int[6] f() { return int[](i, i, i, i, i, i); }
        void main() { b[1].m[u][i]; b[0].a[u]; n[i][u]; c[u]; f()[i]; int[](i, i)[i]; textureSize(s[c[0]], 0); }";
    let setup = vertex().spec(Spec::Gles3).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    let to = |index: &str, last: u32| format!("[int(clamp(float({index}), 0.0, {last}.0))]");
    let code = flat(&setup, source);
    for part in [
        format!("b[1].m{}{};", to("u", 3), to("i", 1)),
        format!("b[0].a{};", to("u", 4)),
        format!(" n{}{};", to("i", 1), to("u", 2)),
        format!(" c{};", to("u", 2)),
        format!("f(){};", to("i", 5)),
        format!("(i, i){};", to("i", 1)),
        "s[1]".to_owned(),
    ] {
        assert_has(&code, &part);
    }
    let code = flat(&setup.resources(|host| host.clamping_strategy = ClampingStrategy::Function), source);
    assert_has(&code, "b[1].m[webgl_int_clamp(u, 0u, 3u)][webgl_int_clamp(i, 0, 1)];");
}

#[test]
fn a_bound_that_the_precision_may_round_is_clamped_on_integers() {
    let setup = vertex().spec(Spec::Gles3).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    for (head, index, exact) in [
        ("", "lowp int", 1),
        ("", "mediump int", 1024),
        ("", "highp int", 65536),
        ("#version 300 es\n", "mediump uint", 1024),
    ] {
        let code = |last: u32| {
            flat(&setup, &format!("{head}uniform {index} i; uniform float a[{last} + 1]; void main() {{ a[i]; }}"))
        };
        assert_has(&code(exact), "a[int(clamp(float(i)");
        assert_has(&code(exact + 1), "a[webgl_int_clamp(i, 0");
    }
}
