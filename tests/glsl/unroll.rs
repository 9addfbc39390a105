use shaderlang::{Options, Output, Spec};

use crate::common::{Random, Setup, fragment};
use crate::{assert_has, assert_lacks, desktop, flat, in_main, translated};

fn unrolling() -> Setup {
    desktop().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX)
}

#[test]
fn the_copies_are_the_trips_of_the_loop() {
    let mut random = Random(3);
    for _ in 0..200 {
        let [start, bound, step] = [21, 21, 7].map(|range| random.below(range) as i32 - range as i32 / 2);
        let (op, holds) = random.pick::<(&str, fn(&i32, &i32) -> bool)>(&[
            ("<", i32::lt),
            ("<=", i32::le),
            (">", i32::gt),
            (">=", i32::ge),
            ("==", i32::eq),
            ("!=", i32::ne),
        ]);
        let values: Vec<i32> = (0..100).map(|trip| start + trip * step).take_while(|i| holds(i, &bound)).collect();
        let code = translated(&unrolling(), &format!("for (int i = {start}; i {op} {bound}; i += {step}) n - i;"));
        if values.len() == 100 {
            assert!(code.starts_with("for ("), "{code}");
        } else {
            assert_eq!(code, values.iter().map(|i| format!("n - {i};")).collect::<Vec<_>>().join(" "));
        }
    }
}

#[test]
fn each_copy_has_a_scope_of_its_own() {
    assert_eq!(
        translated(&unrolling(), "if (n > 0) for (int i = 0; i < 2; i++) float y = u[i].x;"),
        "if (n > 0) { { float y = u[0].x; } { float y = u[1].x; } }"
    );
    assert_has(&translated(&unrolling(), "for (int i = 0; i < 2; i++) struct S { int a[1]; } t;"), "} { sl_S t;");
    assert_eq!(
        translated(&unrolling(), "for (int i = 0; i < 2; i++) { const float k = 2.0; float a[1]; x += k * a[0]; }"),
        ["{ const float k = 2.0; float a[1]; a[0] = 0.0; x += k * a[0]; }"; 2].join(" ")
    );
}

#[test]
fn a_copy_keeps_every_kind_of_statement() {
    let body = "{ struct S { float a; }; S t = S(-x); if (n > 0) { return; } else if (x > t.a) { x++; } else { x = n < 1 ? x : abs(x); } \
        for (float f = 0.0; f < 1.0; f += 0.5) { break; } while (bool b = x > 9.0) { x--; } do { continue; } while (x < 0.0); }";
    let code = translated(&unrolling().spec(Spec::Gles2), &format!("for (int i = 0; i < 2; i++) {body}"));
    assert_eq!(code, [body; 2].join(" "));
}

#[test]
fn calls_and_returned_values_are_copied() {
    let source = "int g(int a) { return a; } int f() { for (int i = 1; i < 3; i++) return g(i); } void main() {}";
    assert_has(&flat(&unrolling(), source), "int f() { return g(1); return g(2); }");
}

#[test]
fn indices_that_become_constant_are_brought_into_range() {
    let source =
        "for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) x += u[i * 4 + j - 1][int(sqrt(float(25 * i)))];";
    assert_eq!(translated(&unrolling(), source), "x += u[0][0]; x += u[0][0]; x += u[3][3]; x += u[3][3];");
}

#[test]
fn an_index_that_a_constant_struct_gives_is_brought_into_range() {
    let source = "struct S { int k; }; const S a = S(1), b = S(9);
        for (int i = 0; i < 2; i++) x += u[(i == 0 ? a : b).k].x + u[S(i * 7).k].y;";
    assert_has(
        &flat(&unrolling().output(Output::Essl), &in_main(source)),
        "x += u[int(clamp(float((false ? a : b).k), 0.0, 3.0))].x + u[int(clamp(float(S(7).k), 0.0, 3.0))].y;",
    );
}

#[test]
fn an_index_that_a_driver_may_fold_is_clamped() {
    for (index, is_clamped) in
        [("i > 2 ? i : n", true), ("(n, i) + 1", true), ("int(i > 2 || n > 0) * 9", true), ("n > 0 ? i : 1", false)]
    {
        let code = translated(&unrolling(), &format!("for (int i = 7; i < 8; i++) x += u[{index}].x;"));
        assert_eq!(code.contains("clamp"), is_clamped, "{code}");
    }
}

#[test]
fn an_index_folds_as_a_constant_expression_does() {
    let value = "(-i, mat2(1, 2, 3, i)[i - 1].yx.x) * (i > 1 ? max(0.5, float(i)) : 0.0)";
    assert_eq!(translated(&unrolling(), &format!("for (int i = 2; i < 3; i++) x = {value};")), "x = 4.0;");
}

#[test]
fn indices_that_stay_dynamic_are_clamped_in_every_copy() {
    let setup = unrolling().with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    assert_eq!(
        translated(&setup, "for (int i = 1; i < 3; i++) x += u[n + i][i];"),
        "x += u[int(clamp(float(n + 1), 0.0, 3.0))][1]; x += u[int(clamp(float(n + 2), 0.0, 3.0))][2];"
    );
}

#[test]
fn the_index_keeps_its_precision() {
    let source = "lowp float y = x; for (int i = 300; i < 301; i++) y = y / float(i);";
    let code = flat(&unrolling().output(Output::Essl), &in_main(source));
    assert_has(&code, "const highp float sl_constant = 300.0;");
    assert_has(&code, "y = y / sl_constant;");
}

#[test]
fn jumps_keep_a_loop_unless_its_index_selects_a_sampler() {
    let unrolled = |body: &str| translated(&unrolling(), &format!("for (int i = 0; i < 2; i++) {{ {body} }}"));
    assert!(unrolled("if (x > u[i].x) break; texture2D(s[0], u[i].xy);").starts_with("for (int i = 0;"));

    let once = |body: String| format!("for (int sl_once = 0; sl_once < 1; sl_once++) {{ {body} }}");
    let copy = |jump: &str, i: &str| format!("if (x > 1.0) {{ {jump} }} texture2D(s[{i}], p.xy);");
    let [first, second] = ["0", "1"].map(|i| once(copy("continue;", i)));
    assert_eq!(unrolled(&copy("continue;", "i")), format!("{first} {second}"));
    let [first, second] = ["0", "1"].map(|i| once(copy("sl_running = false; break;", i)));
    assert_eq!(
        unrolled(&copy("break;", "i")),
        format!("{{ bool sl_running = true; {first} if (sl_running) {{ {second} }} }}")
    );
}

#[test]
fn the_budget_admits_a_thousand_trips_and_bounds_the_rest() {
    let nest = |depth: usize, trips: u32| {
        let heads: String =
            (0..depth).map(|level| format!("for (int i{level} = 0; i{level} < {trips}; i{level}++)")).collect();
        translated(&unrolling(), &format!("{heads} x += u[1].x * p.y + sin(x);"))
    };
    assert_lacks(&nest(1, 1024), "for");
    assert_lacks(&nest(10, 2), "for");
    assert_eq!(nest(1, 60_000).matches("x +=").count(), 1);
    assert!(nest(40, 3).matches("x +=").count() < 10_000);
}

#[test]
fn unrolling_never_takes_the_code_past_its_limit() {
    let name = "n".repeat(256);
    let fields: String = (0..2000).map(|index| format!("float field{index};")).collect();
    for body in
        [format!("{name} = {name}.{name} > x ? {name} : {name};").repeat(4), format!("struct T {{ {fields} }};")]
    {
        let loops = format!("for (int i = 0; i < 2500; i++) {{ {body} }}").repeat(4);
        let source = in_main(&format!("struct S {{ float {name}; }} {name}; {loops}"));
        assert!(unrolling().code(&source).len() < 1 << 20);
    }
}

#[test]
fn a_constant_index_enables_draw_buffers() {
    let setup = fragment()
        .with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX)
        .resources(|host| (host.ext_draw_buffers, host.max_draw_buffers) = (true, 2));
    let code = flat(&setup, "void main() { for (int i = 0; i < gl_MaxDrawBuffers; i++) gl_FragData[i] = vec4(i); }");
    assert!(code.starts_with("#extension GL_EXT_draw_buffers : enable"), "{code}");
}

#[test]
fn essl_has_one_draw_buffer_without_the_extension() {
    let setup =
        fragment().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX).resources(|host| host.max_draw_buffers = 2);
    let source = "void main() { for (int i = 0; i < 2; i++) gl_FragData[i] = vec4(i); }";
    assert_lacks(&flat(&setup, source), "gl_FragData[1]");
    assert_has(&flat(&setup.output(Output::Glsl), source), "gl_FragData[1]");
}

#[test]
fn a_free_index_keeps_draw_buffers_enabled() {
    let setup =
        fragment().spec(Spec::Gles2).resources(|host| (host.ext_draw_buffers, host.max_draw_buffers) = (true, 2));
    let source = "#extension GL_EXT_draw_buffers : enable
        uniform int i; void main() { gl_FragData[i] = vec4(1); }
        #extension all : disable";
    assert_has(&setup.code(source), "#extension GL_EXT_draw_buffers : enable");
}

#[test]
fn only_apple_targets_unroll_for_samplers_unasked() {
    let code =
        translated(&desktop(), "for (int i = 0; i < 2; i++) texture2D(s[i], p.xy); for (int j = 0; j < 2; j++) x++;");
    assert_eq!(code.contains("s[1]"), cfg!(target_vendor = "apple"));
    assert_has(&code, "for (int j");
}
