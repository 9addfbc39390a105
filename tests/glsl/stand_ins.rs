//! Functions that the code defines in place of built-ins.

use shaderlang::{Output, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::{assert_has, assert_lacks, below, flat, flat_300, versions_with};

fn calling(call: &str) -> String {
    format!(
        "in vec4 v; in ivec2 i; in uint u; uniform mat2 a; uniform mat3 b; uniform mat4 c; void main() {{ {call}; }}"
    )
}

/// Its definitions must be right in the language that they are written in, and come before their callers.
#[track_caller]
fn assert_valid(setup: &Setup, call: &str) {
    let code = setup.clone().spec(Spec::Gles3).code(&format!("#version 300 es\n{}", calling(call)));
    let lines: Vec<_> = code.lines().filter(|line| !line.starts_with('#')).collect();
    vertex().spec(Spec::Gles3).accept(&format!("#version 300 es\n{}", lines.join("\n")));
}

#[test]
fn what_a_version_lacks_is_defined() {
    for (function, argument, first) in [
        ("determinant", "a", 150),
        ("determinant", "b", 150),
        ("determinant", "c", 150),
        ("packUnorm2x16", "v.xy", 410),
        ("unpackUnorm2x16", "u", 410),
        ("packSnorm2x16", "v.xy", 420),
        ("unpackSnorm2x16", "u", 420),
        ("packHalf2x16", "v.xy", 420),
        ("unpackHalf2x16", "u", 420),
    ] {
        let call = format!("{function}({argument})");
        let source = format!("#version 300 es\n{}", calling(&call));
        assert_eq!(versions_with(&vertex(), &source, &format!("webgl_{function}_emu({argument});")), below(first));
        assert_valid(&vertex().output(Output::Glsl130), &call);
        assert_lacks(&flat_300(&vertex(), &calling(&call)), "emu");
    }
}

#[test]
fn abs_is_replaced_on_a_scalar_int_in_a_desktop_vertex_shader() {
    let on = |setup: Setup| setup.settings(|it| it.emulate_abs_int_function = true);
    let source = calling("abs(i.x); abs(i); abs(v.x)");
    let code = flat_300(&on(vertex().output(Output::Glsl330)), &source);
    assert_has(&code, "int webgl_abs_emu(int sl_x) { return sl_x * sign(sl_x); }");
    assert_has(&code, "webgl_abs_emu(i.x); abs(i); abs(v.x);");
    assert_lacks(&flat_300(&on(vertex()), &source), "emu");
    assert_lacks(&flat_300(&on(fragment().output(Output::Glsl330)), "flat in int i; void main() { abs(i); }"), "emu");
}

#[test]
fn isnan_tests_the_bits_where_it_can() {
    let setup = vertex().settings(|it| it.emulate_isnan_float_function = true);
    let calls = "isnan(v); isnan(v.xyz); isnan(v.x); isnan(v.xy)";
    let source = format!("#version 300 es\n{}", calling(calls));
    assert_eq!(versions_with(&setup, &source, "? false : sl_x != 0.0"), below(330));
    assert_eq!(versions_with(&setup, &source, "floatBitsToUint"), below(500)[3..]);
    assert_eq!(versions_with(&setup, &source, " isnan("), []);
    for output in [Output::Glsl150, Output::Glsl330] {
        assert_valid(&setup.clone().output(output), calls);
    }
    assert_lacks(&flat_300(&setup, &calling(calls)), "emu");
}

#[test]
fn atan_of_two_has_the_best_precision() {
    let setup = fragment().settings(|it| it.emulate_atan2_float_function = true);
    let source = "varying lowp vec4 v; void main() { atan(v, v); atan(v.xy, v.zw); atan(v.xyz, v.xyz); atan(v.x); }";
    let code = flat(&setup, source);
    assert!(code.starts_with("mediump float webgl_atan_emu(mediump float sl_y, mediump float sl_x)"), "{code}");
    assert_has(&code, "webgl_atan_emu(v.xyz, v.xyz); atan(v.x);");
    assert_has(&flat(&setup.resources(|it| it.fragment_precision_high = true), source), "highp vec4 webgl_atan_emu(");
}

#[test]
fn a_stand_in_makes_way_for_the_shaders_names() {
    let source = "uniform uint webgl_unpackHalf2x16_emu; uniform float sl_whole;
        void main() { unpackHalf2x16(webgl_unpackHalf2x16_emu) * sl_whole; }";
    let code = flat_300(&vertex().output(Output::Glsl330), source);
    assert_lacks(&code, "sl_whole(");
    assert_lacks(&code, "_emu(");
}
