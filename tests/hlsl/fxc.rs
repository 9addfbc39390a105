//! The forms that Microsoft's compiler needs, and that they appear only where it does.

use super::*;

#[track_caller]
fn assert_in_model_3(top: &str, statements: &str, expected: &str) {
    assert_eq!(body(&model_3(), top, statements), flat(expected));
}

fn vertex_code(output: Output, top: &str, statements: &str) -> String {
    flat(&vertex(output).code(&format!("uniform vec4 u; uniform int k; float x; {top} void main() {{ {statements} }}")))
}

#[test]
fn a_lone_break_is_flattened() {
    let statements = "for (int i = 0; i < 9; i++) { if (b) break; x++; }";
    assert_in_model_3("", statements, "for (int _i = 0; _i < 9; _i++) { [flatten] if (_b) break; _x++; }");
    assert_becomes(statements, "for (int _i = 0; _i < 9; _i++) { if (_b) { break; } _x++; }");
}

#[test]
fn any_other_break_sets_a_flag() {
    assert_in_model_3(
        "",
        "while (b) { if (x > 1.0) continue; float a = x; if (a > 0.0) { x--; break; } x += a; }",
        "int tmp1 = 0; while (_b) { if (_x > 1.0) { tmp1 = -1; } float _a = 0.0;
         if (tmp1 == 0) { _a = _x; if (_a > 0.0) { _x--; tmp1 = 1; } } if (tmp1 == 0) { _x += _a; }
         [flatten] if (tmp1 > 0) break; if (tmp1 < 0) { tmp1 = 0; } }",
    );
    assert_in_model_3("", "while (b) { if (b) continue; x++; }", "while (_b) { if (_b) { continue; } _x++; }");
}

#[test]
fn a_return_leaves_one_loop_at_a_time() {
    assert_in_model_3(
        "",
        "while (b) while (b) return;",
        "int tmp1 = 0; while (_b) { while (_b) { tmp1 = 1; break; } [flatten] if (tmp1 > 0) break; }
         if (tmp1 > 0) { return; }",
    );
}

#[test]
fn a_do_loop_with_a_jump_is_tested_at_its_top() {
    assert_becomes(
        "do { if (b) break; } while (x > 0.0);",
        "for (bool tmp1 = false;; tmp1 = true) { if (tmp1) { if (!(_x > 0.0)) { break; } } if (_b) { break; } }",
    );
}

#[test]
fn many_jumps_stay_flat() {
    let code = body(&model_3(), "", &format!("while (b) {{ {} }}", "if (b) { x++; break; } ".repeat(5000)));
    assert_eq!(code.matches("} } if (tmp1 == 0) {").count(), 4998);
}

#[test]
fn model_3_rounds_a_quotient_of_integers() {
    let statements = "ivec2 a = ivec2(k / 41, k / 8); a /= k; x /= u.x;";
    assert_in_model_3("", statements, "int2 _a = int2(quotient1(_k, 41), _k / 8); _a = quotient2(_a, _k); _x /= _u.x;");
    assert_has(&model_3().code(&shader("", statements)), "return (int2)((x0 + 0.5 * sign(x0)) / x1);");
    assert_becomes(statements, "int2 _a = int2(_k / 41, _k / 8); _a /= _k; _x /= _u.x;");
}

#[test]
fn no_uniform_is_left_as_the_count_of_a_loop() {
    for (test, expected) in [
        ("i < k", "float(_i) < float(_k) - 0.5"),
        ("i <= k", "float(_i) <= float(_k) + 0.5"),
        ("k > i && true", "float(_k) > float(_i) + 0.5 && true"),
        ("k >= i", "float(_k) >= float(_i) - 0.5"),
        ("float(i) < x", "float(_i) - _x < 0.0"),
        ("i < 9", "_i < 9"),
    ] {
        let expected = format!("for (int _i = 0; {expected}; _i++) {{ }}");
        assert_in_model_3("", &format!("for (int i = 0; {test}; i++);"), &expected);
    }
    assert_has(&model_3().code("void main() { for (int i = 0, n = 3; i < n; i++); }"), "_i < _n;");
}

#[test]
fn an_array_is_written_by_tests_where_it_has_no_address() {
    let (top, statements) = ("float a[3]; struct S { float a[3]; } s;", "a[k] = 1.0; s.a[k] = 2.0;");
    let end = "float tmp2 = 2.0; store1(_s._a, _k, tmp2);";
    assert_in_model_3(top, statements, &format!("float tmp1 = 1.0; store1(_a, _k, tmp1); {end}"));
    assert_eq!(body(&model_4(), top, statements), flat(&format!("_a[_k] = 1.0; {end}")));
    let routine = "[unroll] for (int i = 0; i < 3; i++) if (index == i) whole[i] = part;";
    assert_has(&model_3().code(&shader(top, statements)), routine);
    assert_lacks(&body(&model_3(), top, "for (int i = 0; i < 3; i++) a[i] = x;"), "store");
}

#[test]
fn a_vertex_shader_of_model_3_reads_its_own_arrays_by_tests() {
    let (top, statements) = ("float a[3]; uniform float c[3];", "x = a[k] + c[k] + a[1];");
    assert_has(&vertex_code(Output::Hlsl9, top, statements), "_x = load1(_a, _k) + _c[_k] + _a[1];");
    assert_has(&vertex_code(Output::Hlsl11, top, statements), "_x = _a[_k] + _c[_k] + _a[1];");
}

#[test]
fn a_call_cannot_move_the_place_of_an_argument() {
    let top = "float a[3]; int i; void both(inout int n, out float r) { n++; } void global(out float r) { i++; }
        void plain(out float r) {}";
    assert_eq!(
        body(&model_4(), top, "both(i, a[i]); global(a[i]); plain(a[i]);"),
        "int tmp1 = _i; _both(_i, _a[tmp1]); int tmp2 = _i; _global(_a[tmp2]); _plain(_a[_i]);"
    );
}

#[test]
fn a_loop_whose_trips_vary_takes_no_gradient() {
    let top = "varying float p; void times(int n) { for (int i = 0; i < n; i++) x += dFdx(p); }";
    for (statements, in_model_3, in_model_4) in [
        ("times(3);", true, true),
        ("if (p > 0.0) { int n = 2; n++; times(n); }", true, true),
        ("times(k);", false, true),
        ("if (p > 0.0) discard; times(k);", false, true),
        ("times(int(p));", false, false),
        ("if (p > 0.0) times(k);", false, false),
        ("if (p > 0.0) return; times(k);", false, false),
        ("int n = 1; if (p > 0.0) n = 2; times(n);", false, false),
        ("float a = 0.0, c = 0.0; while (a < 1.0) { a = c; c += dFdx(p); }", false, false),
    ] {
        let keeps = |setup: Setup| setup.code(&shader(top, statements)).contains("ddx(");
        assert_eq!([keeps(model_3()), keeps(model_4())], [in_model_3, in_model_4], "{statements}");
    }
}

#[test]
fn a_discard_is_a_clip() {
    assert_becomes("if (x < 0.5) discard;", "clip((_x < 0.5) ? -1.0 : 1.0);");
    assert_becomes("if (b) x++; else discard;", "if (_b) { _x++; } else { clip(-1.0); }");
}

#[test]
fn a_vertex_shader_of_model_3_blends_nothing_that_can_blow_up() {
    let statements = "if (u.x > 0.0) x = 1.0; if (u.x > 0.0) x = 1.0 / u.x; x = u.y > 0.0 ? log(u.y) : x;";
    assert_has(
        &vertex_code(Output::Hlsl9, "", statements),
        "{ if (_u.x > 0.0) { _x = 1.0; } [branch] if (_u.x > 0.0) { _x = 1.0 / _u.x; } \
         float tmp1 = 0.0; [branch] if (_u.y > 0.0) { tmp1 = log(_u.y); }",
    );
    assert_lacks(&vertex_code(Output::Hlsl11, "", statements), "[branch]");
}

#[test]
fn what_can_be_worked_out_has_a_value() {
    for (source, expected) in [
        ("x / z", "_x / nonZero1(_z)"),
        ("x / 0.0", "_x / nonZero1(0.0)"),
        ("log(z - 1.0)", "log(nonZero1(abs(_z - 1.0)))"),
        ("inversesqrt(z)", "rsqrt(nonZero1(_z))"),
        ("asin(z + 2.0)", "asin(clamp(_z + 2.0, -1.0, 1.0))"),
        ("smoothstep(1.0, 1.0, x)", "step(1.0, _x)"),
        ("x / (z + 1.0) + x / u.x + sqrt(z)", "_x / (_z + 1.0) + _x / _u.x + sqrt(_z)"),
    ] {
        let statements = format!("float z = 0.0; x = {source};");
        assert_in_model_3("", &statements, &format!("float _z = 0.0; _x = {expected};"));
        assert_lacks(&body(&model_4(), "", &statements), "nonZero");
    }
    assert_has(&body(&model_4(), "", "for (int i = 0; i < 3; i++) x += float(k / i);"), "_k / nonZero1(_i)");
    assert_has(&flat(&model_3().code(&shader("float f(float a) { return x / a; }", "f(0.0);"))), "nonZero1(_a)");
}

#[test]
fn an_index_that_is_known_to_stray_is_clamped() {
    assert_becomes(
        "for (int i = 0; i < 4; i++) x += u[i + 1] + u[3 - i] + u[k];",
        "for (int _i = 0; _i < 4; _i++) { _x += _u[webgl_int_clamp(_i + 1, 0, 3)] + _u[3 - _i] + _u[_k]; }",
    );
}

#[test]
fn a_loop_that_never_ends_gets_a_limit() {
    assert_in_model_3("", "for (;;) x++;", "int tmp1 = 0; for (;;) { [flatten] if (tmp1++ >= 254) break; _x++; }");
    assert_has(&body(&model_4(), "", "for (int i = 0; i < 3; i += 0) for (;;) break;"), "tmp1++ >= 2147483647");
    assert_becomes("while (true) for (;;) return;", "while (true) { for (;;) { return; } }");
}

#[test]
fn a_constant_condition_needs_no_variable() {
    assert_lacks(&body(&model_4(), "", "for (int n = 0; const bool c = true; n++) break;"), "_c");
}

#[test]
fn a_constructor_gets_all_of_the_frag_data_that_it_takes() {
    let setup = model_4().resources(|resources| resources.max_draw_buffers = 2);
    assert_eq!(
        body(&setup, "struct Q { vec4 a[2]; };", "v = Q(gl_FragData).a[1];"),
        "float4 tmp1[2] = (float4[2])0; tmp1[0] = gl_Color[0]; _v = make1(tmp1)._a[1];"
    );
}

#[test]
fn a_lookup_can_give_its_level_or_its_gradients() {
    let code = |setup: Setup, call: &str| {
        let source = format!(
            "#extension GL_EXT_shader_texture_lod : enable
             uniform sampler2D t; uniform samplerCube c; uniform mediump vec3 p; void main() {{ lowp vec4 v = {call}; }}"
        );
        setup.resources(|resources| resources.ext_shader_texture_lod = true).code(&source)
    };
    for (call, in_model_3, in_model_4) in [
        ("texture2DLodEXT(t, p.xy, p.z)", "tex2Dlod(x0, float4(x1, 0.0, x2))", "x0.SampleLevel(state, x1, x2)"),
        ("textureCubeGradEXT(c, p, p, p)", "texCUBEgrad(x0, x1, x2, x3)", "x0.SampleGrad(state, x1, x2, x3)"),
        ("texture2DProjGradEXT(t, p, p.xy, p.yz)", "tex2Dgrad(x0, x1.xy / x1.z, x2, x3)", "float2 x2, float2 x3)"),
    ] {
        assert_has(&code(model_3(), call), in_model_3);
        assert_has(&code(model_4(), call), in_model_4);
    }
    assert_has(&code(vertex(Output::Hlsl9), "textureCubeGradEXT(c, p, p, p)"), "texCUBElod(x0, float4(x1, 0.0))");
}

#[test]
fn today_s_conventions_change_no_name() {
    let source = shader("", "gl_FragColor = u * x;");
    assert_eq!(model_4().today().code(&source), model_4().code(&source));
}
