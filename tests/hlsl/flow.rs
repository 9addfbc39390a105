//! Branches, loops, gradients and what starts at zero.

use shaderlang::Options;

use super::*;

#[test]
fn harmless_operands_stay_in_their_expression() {
    assert_becomes(
        "x = b && x > 0.0 || k > 1 ? x / u.y : b ? texture2D(t, u.xy).x : 0.0;",
        "_x = _b && _x > 0.0 || _k > 1 ? _x / _u.y : _b ? lookup1(texture__t, sampler__t, _u.xy).x : 0.0;",
    );
    let top = "float twice(float a) { a *= 2.0; return a + x; }";
    assert_eq!(body(&model_4(), top, "x += x + twice(x) * twice(x);"), "_x += _x + _twice(_x) * _twice(_x);");
}

#[test]
fn an_operand_that_may_be_undefined_is_guarded() {
    assert_becomes(
        "bool e = k < 4 && u[k] > x;",
        "bool tmp1 = _k < 4; if (tmp1) { tmp1 = _u[_k] > _x; } bool _e = tmp1;",
    );
    assert_becomes("bool e = b || 6 / k > 1;", "bool tmp1 = _b; if (!tmp1) { tmp1 = 6 / _k > 1; } bool _e = tmp1;");
}

#[test]
fn a_choice_of_structs_or_of_nothing_is_an_if() {
    assert_eq!(
        body(&model_4(), "struct S { int a; } p, q; void f() {}", "p = b ? p : q; b ? f() : f();"),
        "_1S tmp1 = (_1S)0; if (_b) { tmp1 = _p; } else { tmp1 = _q; } _p = tmp1; if (_b) { _f(); } else { _f(); }"
    );
}

#[test]
fn loops_keep_their_clauses_where_they_can() {
    assert_becomes(
        "for (int i = 0, j = 3; i < j; i++, j--) x++; while (next() < 3.0); do x++; while (b); for (x = 0.0;;) return;",
        "int _i = 0; int _j = 3; for (; _i < _j; _i++, _j--) { _x++; } while (_next() < 3.0) { }
         do { _x++; } while (_b); for (_x = 0.0;;) { return; }",
    );
    assert_becomes("while (bool go = b) x++;", "for (;;) { bool _go = _b; if (!_go) { break; } _x++; }");
}

/// The bounds of the loops that a loop with these clauses becomes.
fn nest(setup: &Setup, clauses: &str) -> Vec<u64> {
    let code = body(setup, "", &format!("for ({clauses}) x++;"));
    assert_eq!(code.matches("_x++").count(), 1);
    let bound = |header: &str| header.split(';').nth(1)?.split_once(" < ")?.1.parse().ok();
    code.split("for (int tmp").skip(1).map(|header| bound(header).unwrap()).collect()
}

#[test]
fn model_3_nests_the_fewest_loops() {
    for (trips, levels) in [(255, 2), (254 * 254, 2), (254 * 254 + 1, 3), (254 * 254 * 254 + 1, 4), (i32::MAX, 4)] {
        let bounds = nest(&model_3(), &format!("int i = 0; i < {} * 32768 + {}; i++", trips >> 15, trips & 32767));
        assert_eq!(bounds.len(), levels);
        assert!(bounds.iter().all(|&bound| bound <= 254) && bounds.iter().product::<u64>() >= trips as u64);
    }
    assert_eq!(nest(&model_3(), "float f = 100.0; f >= 0.25; f -= 0.25"), [2, 200]);
    for single in ["int i = 0; i < 254; i++", "int i = 0; i != 301; i += 2", "int i = 0; i < k; i++"] {
        assert_eq!(nest(&model_3(), single), []);
    }
    assert_eq!(nest(&model_4(), "int i = 0; i < 1000; i++"), []);
}

#[test]
fn a_nest_with_no_jump_keeps_its_gradients() {
    assert_has(&body(&model_3(), "", "for (int i = 0; i < 300; i++) x += dFdx(x);"), "ddx(_x)");
}

#[test]
fn a_loop_that_can_be_left_early_takes_no_gradient() {
    let statements = "for (x = dFdx(x); dFdy(x) > 0.0; x += fwidth(x++)) { for (;;) { if (b) {} else break; }
        v = texture2D(t, u.xy, next()); } while (b) v = dFdx(u);";
    let code = flat(&model_4().code(&shader("", statements)));
    assert_has(&code, "for (_x = ddx(_x); noDerivative1(_x) > 0.0; _x += noDerivative1(_x++))");
    assert_has(&code, "float noDerivative1(float x0) { return (float)0; }");
    assert_has(&code, "float2 x1, float x2) { return x0.SampleLevel(state, x1, 0.0); }");
    assert_has(&code, "_u.xy, _next()); } while (_b) { _v = ddx(_u); }");
}

#[test]
fn a_function_has_at_most_one_copy_without_gradients() {
    let top = "float f() { float a = dFdx(x); return a; } float g() { return f() + next(); }
        float h() { do { if (b) return g(); } while (g() > 0.0); return 0.0; }";
    let code = flat(&model_4().code(&shader(top, "x = f(); while (b) { x += g(); x += h(); continue; }")));
    let definitions: Vec<&str> = code.split("() { ").filter_map(|before| before.rsplit(' ').next()).collect();
    assert_eq!(definitions, ["_next", "_f", "_1f", "_2g", "_3h", "gl_main", "}"]);
    assert_has(&code, "float _f() { float _a = ddx(_x); return _a; } float _1f() { float _a = noDerivative1(_x);");
}

#[test]
fn nothing_is_left_unset() {
    let top = "struct S { mat2 m[2]; }; void f(out vec2 a, out S s, out int c, inout int d) { if (b) return; c = 1; }
        vec2 g() { if (b) { return u.xy; } }";
    let code = flat(&model_4().code(&shader(top, "float a, c[3]; S s; int i; f(v.xy, s, i, i); v.xy = g();")));
    assert_has(&code, "inout int _d) { _a = (float2)0; _s = (_1S)0; _c = 0; if (_b)");
    assert_has(&code, "if (_b) { return _u.xy; } return (float2)0; }");
    assert_has(&code, "float _a = 0.0; float _c[3] = (float[3])0; _1S _s = (_1S)0; int _i = 0;");
}

#[test]
fn globals_that_need_code_are_set_first_in_main() {
    let top = "struct S { float a; }; const S c = S(1.0); float p = 2.0, q = u.x, r = next(); const float n = 3.0;";
    let code = flat(&model_4().code(&shader(top, "const S d = c; const float e = n; S s = d; x = p + e;")));
    assert_has(&code, "_1S _c() { return make1(1.0); }");
    assert_has(&code, "static float _p = 2.0; static float _q = 0.0;");
    assert_has(&code, "{ _q = _u.x; _r = _next(); _1S _d = _c(); _1S _s = _d; _x = _p + 3.0; }");
}

#[test]
fn the_options_for_glsl_drivers_change_nothing() {
    let source = shader("", "for (int i = 0; i < 2; i++) x += cos(x) + length(x);");
    let setup = model_3().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX | Options::EMULATE_BUILT_IN_FUNCTIONS);
    let mut compiler = setup.compiler();
    compiler.set_name_hasher(|name| name.len() as u64);
    assert_eq!(compiler.compile(&source, setup.options).unwrap().code(), model_3().code(&source));
}

#[test]
fn an_index_that_only_zeroing_starts_is_not_taken_to_count() {
    let setup = model_3().with(shaderlang::Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    assert_eq!(
        body(&setup, "", "float a[300]; for (int i; i < 300; i++) { i += k; x = a[i]; }"),
        "float _a[300] = (float[300])0; \
         for (int _i = 0; _i < 300; _i++) { _i += _k; _x = _a[int(clamp(float(_i), 0.0, 299.0))]; }"
    );
}
