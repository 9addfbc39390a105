//! Operators, constructors and built-ins.

use shaderlang::{ClampingStrategy, Options, Output};

use super::*;

/// What the one helper that `statement` needs returns.
#[track_caller]
fn helper(setup: &Setup, statement: &str) -> String {
    let code = setup.code(&shader("uniform samplerCube c;", statement));
    let (_, rest) = code.split_once("    return ").unwrap();
    rest.split_once(";\n").unwrap().0.to_owned()
}

#[test]
fn products_swap_their_operands() {
    assert_becomes(
        "v.xy = m * v.xy * m; mat2 n = 2.0 * m * mat2(u.xy, u.zw); n = matrixCompMult(n + m, m) / m; n *= 2.0; n *= m;",
        "_v.xy = mul(_m, mul(_v.xy, _m)); float2x2 _n = mul(float2x2(_u.xy, _u.zw), 2.0 * _m);
         _n = (_n + _m) * _m / _m; _n *= 2.0; _n = mul(_m, _n);",
    );
}

#[test]
fn a_product_keeps_its_order_and_evaluates_an_index_once() {
    assert_becomes(
        "vec2 a[2]; a[int(next())] *= mat2(x, x, x, next()); v.xy = vec2(x) * mat2(next(), 0.0, 0.0, 0.0);",
        "float2 _a[2] = (float2[2])0; int tmp1 = int(_next()); float tmp2 = _x; float tmp3 = _x; float tmp4 = _x;
         float2x2 tmp5 = float2x2(tmp2, tmp3, tmp4, _next()); _a[tmp1] = mul(tmp5, _a[tmp1]);
         float2 tmp6 = (float2)_x; _v.xy = mul(float2x2(_next(), 0.0, 0.0, 0.0), tmp6);",
    );
}

#[test]
fn equality_gives_one_answer() {
    assert_becomes(
        "bool e = u == v ^^ m != m; bvec4 c = not(equal(u, v)); c = notEqual(lessThan(u, v), greaterThan(u, v));
         c = equal(lessThanEqual(u, v), greaterThanEqual(u, v));",
        "bool _e = all(_u == _v) != any(_m != _m); bool4 _c = !(_u == _v); _c = _u < _v != _u > _v;
         _c = _u <= _v == _u >= _v;",
    );
    let top = "struct A { vec2 p; int i; }; struct B { A a, c; }; uniform B y, z;";
    let code = flat(&model_4().code(&shader(top, "bool e = y == z || y.a != z.c;")));
    assert_has(&code, "bool equal1(_1A x0, _1A x1) { return all(x0._p == x1._p) && (x0._i == x1._i); }");
    assert_has(&code, "bool equal2(_2B x0, _2B x1) { return equal1(x0._a, x1._a) && equal1(x0._c, x1._c); }");
    assert_has(&code, "bool _e = equal2(_y, _z) || !equal1(_y._a, _z._c);");
}

#[test]
fn constructors_get_one_value_for_each_component() {
    assert_becomes(
        "v = vec4(-x) + vec4(k, b, u) + vec4(1.0); x = float(u) + vec2(x + 1.0).y; ivec2 i = ivec2(u + v); vec2(x++, x);",
        "_v = (float4)(-_x) + float4(_k, _b, _u.xy) + float4(1.0, 1.0, 1.0, 1.0);
         _x = float(_u.x) + ((float2)(_x + 1.0)).y; int2 _i = int2((_u + _v).xy);
         float tmp1 = _x++; (float2(tmp1, _x));",
    );
    for (made, components) in [
        ("mat2(k)", "float2x2((float)x0, 0.0, 0.0, (float)x0)"),
        ("mat2(u)", "float2x2(x0[0], x0[1], x0[2], x0[3])"),
        ("mat2(x, u)", "float2x2(x0, x1[0], x1[1], x1[2])"),
        ("mat3(m)", "float3x3(x0[0][0], x0[0][1], 0.0, x0[1][0], x0[1][1], 0.0, 0.0, 0.0, 1.0)"),
        ("ivec3(m)", "int3((int)x0[0][0], (int)x0[0][1], (int)x0[1][0])"),
    ] {
        assert_eq!(helper(&model_4(), &format!("bool e = {made} == {made};")), components);
    }
}

#[test]
fn built_ins_keep_their_meaning() {
    assert_becomes(
        "x = mix(fract(x), inversesqrt(x), dFdx(x) + dFdy(x)) + fwidth(x) + atan(x); v = sign(u);",
        "_x = lerp(frac(_x), rsqrt(_x), ddx(_x) + ddy(_x)) + fwidth(_x) + atan(_x); _v = float4(sign(_u));",
    );
    assert_eq!(helper(&model_4(), "v = mod(u, x);"), "x0 - x1 * floor(x0 / x1)");
    assert_eq!(helper(&model_4(), "v = atan(u, v);"), "atan2(x0, x1 + step(abs(x0) + abs(x1), 0.0))");
    assert_eq!(helper(&model_4(), "v = faceforward(u, v, v);"), "dot(x2, x1) < 0.0 ? x0 : -x0");
}

#[test]
fn numbers_read_back() {
    assert_becomes("x = - -x - -1.0 + -(1e38 * 1e38) * 16777216.0;", "_x = -(-_x) - -1.0 + -3.4028235e+38;");
}

#[test]
fn each_lookup_in_each_model() {
    for (lookup, three, four) in [
        ("texture2D(t, u.xy)", "tex2D(x0, x1)", "x0.Sample(state, x1)"),
        ("texture2DProj(t, u.xyz)", "tex2D(x0, x1.xy / x1.z)", "x0.Sample(state, x1.xy / x1.z)"),
        (
            "texture2DProj(t, u, x)",
            "tex2Dbias(x0, float4(x1.xy / x1.w, 0.0, x2))",
            "x0.SampleBias(state, x1.xy / x1.w, x2)",
        ),
        ("textureCube(c, u.xyz, x)", "texCUBEbias(x0, float4(x1, x2))", "x0.SampleBias(state, x1, x2)"),
    ] {
        assert_eq!([model_3(), model_4()].map(|setup| helper(&setup, &format!("v = {lookup};"))), [three, four]);
    }
    for (lookup, three, four) in [
        ("texture2D(t, u.xy)", "tex2Dlod(x0, float4(x1, 0.0, 0.0))", "x0.SampleLevel(state, x1, 0.0)"),
        ("textureCubeLod(c, u.xyz, x)", "texCUBElod(x0, float4(x1, x2))", "x0.SampleLevel(state, x1, x2)"),
    ] {
        let setups = [Output::Hlsl9, Output::Hlsl11].map(vertex);
        assert_eq!(setups.map(|setup| helper(&setup, &format!("v = {lookup};"))), [three, four]);
    }
}

#[test]
fn the_depth_range_is_a_vector() {
    assert_becomes(
        "x = gl_DepthRange.diff; gl_DepthRangeParameters all = gl_DepthRange; x = all.far;",
        "_x = dx_DepthRange.z; _1gl_DepthRangeParameters _all = make1(dx_DepthRange.x, dx_DepthRange.y, dx_DepthRange.z);
         _x = _all._far;",
    );
}

#[test]
fn a_write_through_an_index_that_varies_tests_each_element() {
    assert_has(
        &flat(&model_4().code(&shader("", "v.zw[k] = x;"))),
        "void store1(inout float2 whole, int index, float part) \
         { if (index == 0) whole[0] = part; if (index == 1) whole[1] = part; }",
    );
    assert_becomes(
        "for (int i = 0; i < 2; i++) v[i + 1] = u[k];",
        "for (int _i = 0; _i < 2; _i++) { _v[_i + 1] = _u[_k]; }",
    );
    assert_becomes(
        "mat2 n = m; n[k][k - 1] += x; x = n[k].y++; --v[k];",
        "float2x2 _n = _m; int tmp1 = _k - 1; float tmp2 = _n[_k][tmp1]; tmp2 += _x;
         float2 tmp3 = _n[_k]; store1(tmp3, tmp1, tmp2); store2(_n, _k, tmp3);
         float tmp4 = _n[_k].y; float tmp5 = tmp4++; float2 tmp6 = _n[_k]; tmp6.y = tmp4; store2(_n, _k, tmp6); _x = tmp5;
         float tmp7 = _v[_k]; --tmp7; store3(_v, _k, tmp7);",
    );
    assert_eq!(
        body(&model_4(), "void f(out float o) {} struct S { vec2 p; } s;", "f(s.p[k]);"),
        "float tmp1 = _s._p[_k]; _f(tmp1); store1(_s._p, _k, tmp1);"
    );
}

#[test]
fn a_value_is_made_before_its_index() {
    assert_becomes("x = (v + v)[int(next())];", "float4 tmp1 = _v + _v; _x = tmp1[int(_next())];");
}

#[test]
fn both_strategies_clamp() {
    let setup = model_4().with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    assert_eq!(body(&setup, "", "x = u[k];"), "_x = _u[int(clamp(float(_k), 0.0, 3.0))];");
    let setup = setup.resources(|resources| resources.clamping_strategy = ClampingStrategy::Function);
    let top = "uniform float clamp;";
    assert_eq!(body(&setup, top, "x = u[k];"), "_x = _u[bound0(_k, 0, 3)];");
    assert_eq!(body(&setup, "", "x = u[x++, k];"), "_x++; _x = _u[webgl_int_clamp(_k, 0, 3)];");
    assert_eq!(helper(&setup, "x = u[k];"), "x0 < x1 ? x1 : x0 > x2 ? x2 : x0");
}
