use shaderlang::{Options, Output};

use crate::common::Random;
use crate::*;

const UNFOLD: &[&str] = &["unfold_short_circuit"];
const SCALARIZE: &[&str] = &["scalarize_vec_and_mat_constructor_args"];
const SWIZZLES: &[&str] = &["remove_dynamic_indexing_of_swizzled_vector"];

#[test]
fn short_circuits_become_conditionals() {
    assert_become(
        &desktop(UNFOLD),
        &[
            ("a && b;", "a ? b : false;"),
            ("a || b;", "a ? true : b;"),
            ("a || b || c;", "a ? true : b ? true : c;"),
            ("a && x < 1.0 && c && d;", "!a ? false : !(x < 1.0) ? false : c ? d : false;"),
            ("a && b || c && d;", "(a ? b : false) ? true : c ? d : false;"),
            ("!(a || b) ^^ c;", "!(a ? true : b) ^^ c;"),
            ("a && (x++, b);", "a ? (x++, b) : false;"),
            ("for (bool k = a && b; k; k = k && c) {}", "for (bool k = a ? b : false; k; k = k ? c : false) { }"),
        ],
    );
    assert_has(&flat(&essl(UNFOLD), "uniform bool a, b; bool g = a || b; void main() {}"), "g = a ? true : b;");
}

/// With constants for its variables, the compiler's own folding is the judge of both forms.
#[test]
fn unfolding_keeps_the_value() {
    fn expression(random: &mut Random, depth: usize) -> String {
        if depth == 0 {
            return random.pick(&["a", "b", "c", "d", "!a", "!c"]).to_owned();
        }
        let mut text = format!("({})", expression(random, depth - 1));
        for _ in 0..=random.below(4) {
            let (op, depth) = (random.pick(&["&&", "&&", "&&", "||", "||", "^^", "=="]), random.below(depth));
            text += &format!(" {op} ({})", expression(random, depth));
        }
        text
    }
    let mut random = Random(1);
    for _ in 0..50 {
        let before = expression(&mut random, 3);
        let after = middle(&desktop(UNFOLD), &in_main(&format!("{before};")));
        assert!(!after.contains("&&") && !after.contains("||"), "{after}");
        let check = |bits: usize| {
            let [a, b, c, d] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
            format!("{{ const bool a = {a}, b = {b}, c = {c}, d = {d}, k = {after} int fits[int(k == ({before}))]; }}")
        };
        essl(&[]).accept(&format!("void main() {{ {} }}", (0..16).map(check).collect::<String>()));
    }
}

#[test]
fn parts_of_variables_are_split_in_place() {
    assert_become(
        &desktop(SCALARIZE),
        &[
            ("vec3(m);", "vec3(m[0].x, m[0].y, m[1].x);"),
            ("bvec4(v.xy, m);", "bvec4(v.xy, m[0].x, m[0].y);"),
            ("mat2(x++, v.wzx);", "mat2(x++, v.w, v.z, v.x);"),
            ("mat2(p, table[n]);", "mat2(p.x, p.y, p.z, table[n].x);"),
            ("mat2(vec2(1.0, 2.0), m[1]);", "mat2(1.0, 2.0, m[1].x, m[1].y);"),
            ("mat3(m); vec4(v.xy, u); float(m);", "mat3(m); vec4(v.xy, u); float(m);"),
        ],
    );
}

#[test]
fn a_computed_argument_is_computed_once_and_where_it_was() {
    let statements = "a && mat2(x++, next()) == m; while (mat2(x, next()) == m) {}";
    let source = in_300(&in_main(statements));
    assert_eq!(middle(&desktop(SCALARIZE), &source), statements.replace("mat2", "sl_construct").replace("{}", "{ }"));
    assert_has(
        &flat(&desktop(SCALARIZE), &source),
        "mat2 sl_construct(float sl_a, vec3 sl_b) { return mat2(sl_a, sl_b.x, sl_b.y, sl_b.z); }",
    );
    assert_has(&flat(&essl(SCALARIZE), "uniform vec4 u; mat2 g = mat2(u + u); void main() {}"), "sl_construct(u + u)");
}

#[test]
fn splitting_keeps_precisions() {
    let code = flat(
        &essl(SCALARIZE),
        "uniform lowp vec2 low; uniform mediump mat2 m; const highp vec2 c = vec2(1.0, 2.0);
         void main() { mat2(low + low, low); mat2(low + low, m[0]); bvec4(m * m); mat2(low, c); }",
    );
    assert_has(&code, "lowp mat2 sl_construct(lowp vec2 sl_a, lowp vec2 sl_b)");
    assert_has(&code, "(mediump vec2 sl_a, mediump vec2 sl_b)");
    assert_has(&code, "(mediump mat2 sl_a) { return bvec4(");
    assert_has(&code, "mat2(low.x, low.y, c.x, c.y)");
}

#[test]
fn a_swizzle_is_indexed_through_a_table() {
    assert_become(
        &desktop(SWIZZLES),
        &[
            ("x = v.zyx[n];", "x = v[ivec3(2, 1, 0)[n]];"),
            ("v.wzy.zx[int(x++)] += x;", "v[ivec2(1, 3)[int(x++)]] += x;"),
            ("set(v.wx[uint(n)]);", "set(v[ivec2(3, 0)[uint(n)]]);"),
            ("next().zzxy[p.yx[n]];", "next()[ivec4(2, 2, 0, 1)[p[ivec2(1, 0)[n]]]];"),
            ("v.zyx[1];", "v.zyx[1];"),
        ],
    );
    let clamped = desktop(SWIZZLES).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    assert_become(&clamped, &[("v.wz[n];", "v[ivec2(3, 2)[int(clamp(float(n), 0.0, 1.0))]];")]);
}

#[test]
fn indices_stay_within_appendix_a() {
    let strict = essl(&ALL).with(Options::VALIDATE_LOOP_INDEXING);
    let body = "x = u.zyx[n] + v.wz[i] + v[int(i > 0 && i < 2)] + v[int(mat2(vec4(i))[0].x)] + mat2(v + v)[i].x;";
    let code = flat(&strict, &in_main(&format!("for (int i = 0; i < 2; i++) {body}")));
    assert_has(&code, "u[sl_pick(ivec4(2, 1, 0, 0), n)] + v[ivec2(3, 2)[i]] + v[int(i > 0 ? i < 2 : false)]");
    assert_has(&code, "v[int(mat2(vec4(i))[0].x)] + sl_construct(v + v)[i].x");
    assert_has(
        &code,
        "sl_index <= 0 ? sl_table.x : sl_index <= 1 ? sl_table.y : sl_index <= 2 ? sl_table.z : sl_table.w",
    );
}

#[test]
fn a_fetch_adds_its_offset_in_glsl() {
    let names = &["rewrite_texel_fetch_offset_to_texel_fetch"];
    let source = in_300(
        "uniform sampler2D s; uniform lowp sampler3D t; uniform lowp sampler2DArray layers; uniform ivec3 p;
         void main() {
             const ivec2 o = ivec2(1, -2); int texelFetch = 0;
             texelFetchOffset(s, p.xy >> 1, texelFetch++, o);
             texelFetchOffset(t, p, 1, ivec3(1, 2, 3));
             texelFetchOffset(layers, p, 2, o);
         }",
    );
    let code = flat(&desktop(names), &source);
    assert_has(&code, "texelFetch(s, (p.xy >> 1) + ivec2(1, -2), sl_texelFetch++);");
    assert_has(&code, "texelFetch(t, p + ivec3(1, 2, 3), 1); texelFetch(layers, p + ivec3(1, -2, 0), 2);");
    assert_eq!(flat(&essl(names), &source), flat(&essl(&[]), &source));
}

#[test]
fn a_scalar_float_is_subtracted_from_zero_in_glsl() {
    let names = &["rewrite_float_unary_minus_operator"];
    assert_become(
        &desktop(names),
        &[
            ("x - -x * -(x + 1.0);", "x - (0.0 - x) * (0.0 - (x + 1.0));"),
            ("- -x;", "0.0 - (0.0 - x);"),
            ("-v; -n; -m; x = -1.0;", "-v; -n; -m; x = -1.0;"),
        ],
    );
    assert_eq!(middle(&desktop(names).output(Output::Glsl), &in_main("-x;")), "0.0 - x;");
    assert_eq!(middle(&essl(names), &in_main("-x;")), "-x;");
}
