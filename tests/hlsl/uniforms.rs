//! Registers, padding and samplers.

use shaderlang::{DataType, Options, Output, Precision};

use super::*;

/// Each entry as `name[length]@register`.
fn table(setup: &Setup, source: &str) -> String {
    let describe = |entry: &shaderlang::Register| {
        let length = entry.array_length.map_or(String::new(), |length| format!("[{length}]"));
        format!("{}{length}@{}", entry.name, entry.index)
    };
    setup.accept(source).registers().iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn registers_follow_the_declared_names_with_no_gaps() {
    let source = "precision lowp float; uniform mat3 c[2]; uniform bool a; uniform vec2 unused, d;
        uniform sampler2D z, e[3]; struct S { int i; mat2 m[2]; }; uniform S b[2];
        void main() { vec4 v = texture2D(z, d) + texture2D(e[0], c[0][0].xy) + vec4(a, b[0].i, 0, 0); }";
    let with_first = |c: u32| {
        let [a, i0, m0, i1, m1, matrices, d] = [0, 1, 2, 6, 7, 11, 17].map(|offset| c + offset);
        format!("a@{a} b[0].i@{i0} b[0].m[2]@{m0} b[1].i@{i1} b[1].m[2]@{m1} c[2]@{matrices} d@{d} e[3]@0 z@3")
    };
    assert_eq!(table(&model_4(), source), with_first(0));
    assert_eq!(table(&vertex(Output::Hlsl9), source), with_first(2));
    assert_eq!(table(&model_3(), source), with_first(3));
    assert_has(&model_3().code(source), "uniform _1S _b[2] : register(c4);\nuniform float3x3 _c[2] : register(c14);\n");
}

#[test]
fn entries_have_types_precisions_and_mapped_names() {
    let setup = model_4().resources(|resources| resources.oes_egl_image_external = true);
    let source = "struct S { lowp int a__b; }; uniform S s; uniform bool b; uniform samplerExternalOES e;
        void main() { gl_FragColor = texture2D(e, vec2(b, s.a__b)); }";
    let translation = setup.accept(source);
    let found = translation.registers().iter().map(|entry| (entry.data_type, entry.precision));
    let wanted = [(DataType::Bool, None), (DataType::SamplerExternalOes, None), (DataType::Int, Some(Precision::Low))];
    assert_eq!(found.collect::<Vec<_>>(), wanted);
    assert_eq!(translation.registers()[2].name, translation.uniforms()[0].mapped_name);
    assert_has(translation.code(), "uniform Texture2D texture__e : register(t0);");
}

#[test]
fn only_model_4_pads_and_only_what_a_uniform_holds() {
    let top =
        "struct A { float f; }; struct B { A a; vec2 p[2]; mat3 m; vec4 q; }; struct C { float f; }; uniform B s;";
    let source = shader(top, "C c = C(s.a.f); A a = A(x);");
    let padded = flat(&model_4().code(&source));
    assert_has(&padded, "struct _1A { float _f; float3 pad0; };");
    assert_has(&padded, "{ _1A _a; float2 _p[2]; float2 pad1; float3x3 _m; float pad2; float4 _q; };");
    assert_has(&padded, "struct _3C { float _f; };");
    assert_has(&padded, "(float x0) { _1A made = (_1A)0; made._f = x0; return made; }");
    assert_lacks(&model_3().code(&source), "pad");
}

#[test]
fn samplers_leave_structs_as_arrays_that_a_loop_can_index() {
    let top = "struct A { sampler2D s; }; struct B { A a[2]; float w; samplerCube c; }; uniform B z[3]; uniform A y;
        vec4 f(A a) { return texture2D(a.s, u.xy); }";
    let statements =
        "y; for (int i = 0; i < 2; i++) v += f(z[i].a[1 - i]) * z[2].w + textureCube(z[2].c, u.xyz) + f(y);";
    let source = shader(top, statements);
    let code = flat(&model_3().code(&source));
    assert_has(&code, "struct _2B { float _w; }; // Varyings");
    assert_has(
        &code,
        "uniform sampler2D map1 : register(s0); uniform _2B _z[3] : register(c4); \
         uniform sampler2D map2[6] : register(s1); uniform samplerCUBE map3[3] : register(s7);",
    );
    assert_has(&code, "float4 _f(sampler2D arg1) { return lookup2(arg1, _u.xy); }");
    assert_has(
        &code,
        "int tmp1 = 1 - _i; _v += _f(map2[_i * 2 + tmp1]) * _z[2]._w + lookup1(map3[2], _u.xyz) + _f(map1);",
    );
    assert_has(&table(&model_3(), &source), "z[1].a[0].s@3 z[1].a[1].s@4 z[1].w@5 z[1].c@8 z[2].a[0].s@5");
}

#[test]
fn a_whole_array_of_samplers_is_passed_as_one() {
    let top = "struct L { sampler2D s[2]; float w; }; uniform L l;
        vec4 g(sampler2D s[2]) { return texture2D(s[1], u.xy); } vec4 f(L p) { return g(p.s) * p.w; }";
    let code = flat(&model_4().code(&shader(top, "v = f(l);")));
    assert_has(&code, "float4 _f(_1L _p, Texture2D texture_arg1[2], SamplerState sampler_arg1[2])");
    assert_has(&code, "return _g(texture_arg1, sampler_arg1) * _p._w;");
    assert_has(&code, "_v = _f(_l, texture_map1, sampler_map1);");
}

#[test]
fn a_part_of_an_array_of_samplers_is_passed_as_its_start() {
    let top = "struct L { sampler2D s[2]; }; uniform L layers[2], base; uniform sampler2D plain[2];
        vec4 g(sampler2D s[2]) { return texture2D(s[1], u.xy); } vec4 f(L p) { return g(p.s); }";
    let source = shader(top, "v = f(base) + g(plain) + texture2D(plain[1], u.xy) + texture2D(t, u.xy) + f(layers[k]);");
    let code = flat(&model_3().code(&source));
    assert_has(&code, "uniform sampler2D map1[8] : register(s0);");
    assert_has(
        &code,
        "float4 _g(int arg1) { return lookup1(map1[arg1 + 1], _u.xy); } float4 _f(int arg2) { return _g(arg2); }",
    );
    assert_has(&code, "_v = _f(4) + _g(6) + lookup1(map1[7], _u.xy) + lookup1(_t, _u.xy) + _f(_k * 2);");
    assert_eq!(table(&model_3(), &source), "base.s[2]@4 k@3 layers[0].s[2]@0 layers[1].s[2]@2 plain[2]@6 t@8 u@4");
}

#[test]
fn external_samplers_share_the_merged_array_of_flat_ones() {
    let setup = model_4().resources(|resources| resources.oes_egl_image_external = true);
    let top = "struct L { samplerExternalOES e[2]; sampler2D s[2]; }; uniform L layers[2];
        vec4 g(samplerExternalOES e) { return texture2D(e, u.xy); } vec4 f(L p) { return g(p.e[1]); }";
    let code = flat(&setup.code(&shader(top, "v = f(layers[1]);")));
    assert_has(&code, "uniform Texture2D texture_map1[8] : register(t0);");
    assert_has(&code, "float4 _f(int arg1, int arg2) { return _g(texture_map1[arg1 + 1], sampler_map1[arg1 + 1]); }");
    assert_has(&code, "_v = _f(2, 6);");
}

#[test]
fn a_parameter_of_samplers_alone_leaves_no_trace() {
    let top = "struct A { sampler2D s; }; uniform A y;
        void f(A a) { a; for (a.s; b; a) v = texture2D(a.s, u.xy); } void unreached() { f(y); }";
    let code = flat(&model_3().code(&shader(top, "f(y);")));
    assert_has(&code, "void _f(sampler2D arg1) { for (; _b;) { _v = lookup1(arg1, _u.xy); } }");
    assert_lacks(&code, "unreached");
}

#[test]
fn the_index_of_a_pair_runs_once() {
    assert_eq!(
        body(&model_4(), "uniform sampler2D s[2];", "s[int(next())]; v = texture2D(s[int(next())], vec2(next()));"),
        "int tmp1 = int(_next()); int tmp2 = int(_next()); \
         _v = lookup1(texture__s[tmp2], sampler__s[tmp2], (float2)_next());"
    );
}

#[test]
fn a_rectangle_sampler_fails_only_if_it_is_used() {
    let setup = model_4().resources(|resources| resources.arb_texture_rectangle = true);
    let top = "uniform sampler2DRect r; struct S { float a; sampler2DRect r[2]; }; uniform S s;";
    assert_lacks(&setup.code(&shader(top, "x = 1.0;")), "Rect");
    setup.reject(&shader(top, "v = texture2DRect(r, u.xy);"), "'r' : HLSL has no sampler2DRect");
    setup.reject(&shader(top, "x = s.a;"), "'s' : HLSL has no sampler2DRect");
}

#[test]
fn a_table_has_limits() {
    let setup = Setup { options: Options::OBJECT_CODE, ..model_4() };
    setup.reject(&shader("struct S { float a; }; uniform S s[70000];", "x = s[0].a;"), "entries in a list");
    let arrays: String = (0..65).map(|n| format!("uniform float a{n}[4096 * 4096];")).collect();
    let uses: String = (0..65).map(|n| format!("x += a{n}[0];")).collect();
    setup.reject(&shader(&arrays, &uses), "registers of uniforms");
    let doubling: String = (0..17).map(|n| format!("struct S{} {{ S{n} a, b; }};", n + 1)).collect();
    setup.reject(&shader(&format!("struct S0 {{ sampler2D s; }}; {doubling}"), ""), "samplers taken out of structs");
    let name = "n".repeat(250);
    let top = format!("struct A {{ float {name}; }}; struct B {{ A {name}[60000]; }}; uniform B {name};");
    setup.reject(&shader(&top, &format!("B copy; x = {name}.{name}[0].{name};")), "bytes of output");
}
