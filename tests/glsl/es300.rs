//! What GLSL ES 3.00 adds, as ESSL and as GLSL.

use shaderlang::{Output, Spec};

use crate::common::{Random, fragment, vertex};
use crate::{assert_has, assert_lacks, flat_300};

#[test]
fn inputs_and_outputs_keep_their_qualifiers_but_smooth() {
    let source = "layout(location = 2) in vec4 p; in uvec2 q; flat centroid out uint a; smooth out vec2 b;
        smooth centroid out lowp mat2x3 c[2]; void main() {}";
    let code = flat_300(&vertex(), source);
    assert_has(&code, "#version 300 es layout(location = 2) in highp vec4 p; in highp uvec2 q;");
    assert_has(&code, "flat centroid out highp uint a; out highp vec2 b; centroid out lowp mat2x3 c[2];");
    assert_has(&flat_300(&vertex().output(Output::Glsl330), source), "flat centroid out uint a; out vec2 b;");

    let source = "flat in int a; layout(location = 0) out lowp vec4 o[1]; void main() { gl_FragDepth = 0.5; }";
    let code = flat_300(&fragment().output(Output::Glsl450), source);
    assert_has(&code, "#version 450 flat in int a; layout(location = 0) out vec4 o[1];");
}

#[test]
fn a_nameless_struct_between_the_stages_stays_nameless() {
    let code = flat_300(&vertex(), "out struct { float f; } a, b; void main() { a = b; }");
    assert_has(&code, "out struct { highp float f; } a, b;");
}

#[test]
fn blocks_state_their_layout_and_each_order() {
    let source = "struct S { mat2 m; }; layout(row_major) uniform;
        uniform A { mat3 a; layout(column_major) mat3 b; S s[2]; float f; };
        layout(std140, column_major) uniform B { layout(row_major) lowp mat4x2 m; } i[2];
        void main() { gl_Position = vec4(a[0] * f, i[1].m[3].x); }";
    let code = flat_300(&vertex(), source);
    assert_has(&code, "layout(shared) uniform A { layout(row_major) highp mat3 a; highp mat3 b;");
    assert_has(&code, "layout(row_major) S s[2]; highp float f; };");
    assert_has(&code, "layout(std140) uniform B { layout(row_major) lowp mat4x2 m; } i[2];");
    assert_has(&code, "vec4(a[0] * f, i[1].m[3].x)");
    let code = vertex().spec(Spec::WebGl2).code("#version 300 es\nuniform A { float f; }; void main() {}");
    assert_has(&code, "layout(std140) uniform A");
}

#[test]
fn arrays_are_values() {
    let source = "uniform int n; const lowp float k[] = float[](1.0, 2.0);
        mediump float[2] f(float[2] a) { return a == k ? k : float[](a[1], k[n]); }
        void main() { gl_PointSize = f(k)[n] + k[1]; }";
    let code = flat_300(&vertex(), source);
    assert_has(&code, "const lowp float k[2] = float[2](1.0, 2.0);");
    assert_has(&code, "mediump float[2] f(highp float a[2]) { return a == k ? k : float[2](a[1], k[n]); }");
    assert_has(&code, "f(k)[n] + 2.0");
}

#[test]
fn unsigned_constants_have_no_sign() {
    let code = flat_300(&vertex(), "in uvec2 u; flat out uvec2 v; void main() { v = -(u & ~0u) >> 1 ^ uvec2(7); }");
    assert_has(&code, "v = -(u & 4294967295u) >> 1 ^ uvec2(7u);");
}

#[test]
fn a_constant_matrix_of_any_shape_reads_back_the_same() {
    let mut random = Random(1);
    for _ in 0..200 {
        let (columns, rows) = (2 + random.below(3), 2 + random.below(3));
        let stride = random.pick(&[rows, rows + 1, columns + 1]);
        let values: Vec<_> = (0..columns * rows).map(|at| if at % stride == 0 { "2.0" } else { "0.0" }).collect();
        let (ty, values) = (format!("mat{columns}x{rows}"), values.join(", "));
        let code = flat_300(&vertex(), &format!("void main() {{ {ty} m = {ty}({values}); }}"));
        let written = code.split_once("m = ").unwrap().1.split_once(';').unwrap().0;
        let compared = flat_300(&vertex(), &format!("void main() {{ bool same = {written} == {ty}({values}); }}"));
        assert_has(&compared, "same = true");
    }
    let code = flat_300(&vertex(), "void main() { mat2x4 a = mat2x4(3.0); mat4x2 b = mat4x2(3.0); }");
    assert_has(&code, "mat2x4(3.0);");
    assert_has(&code, "mat4x2(3.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0);");
}

#[test]
fn infinity_and_nan_keep_their_bits() {
    let source = "void main() { gl_Position = vec4(1e40, -1e40, uintBitsToFloat(0x7FC00000u), 1.0); }";
    let [infinity, negative, nan] =
        [0x7F80_0000_u32, 0xFF80_0000, 0x7FC0_0000].map(|it| format!("uintBitsToFloat({it}u)"));
    assert_has(&flat_300(&vertex(), source), &format!("vec4({infinity}, {negative}, {nan}, 1.0)"));
}

#[test]
fn folding_lowers_no_precision_in_new_constructs() {
    let declarations =
        "uniform lowp float x; uniform lowp int n; const highp float k[] = float[](1.0, 2.0); const highp int c = 1;";
    for (expression, constant) in [
        ("x * k[1]", "const highp float sl_constant = 2.0;"),
        ("float[](x, k[1])[n]", "const highp float sl_constant = 2.0;"),
        ("float((c + c) << n)", "const highp int sl_constant = 2;"),
        ("float(n & floatBitsToInt(0.0))", "const highp int sl_constant = 0;"),
    ] {
        assert_has(
            &flat_300(&vertex(), &format!("{declarations} void main() {{ gl_PointSize = {expression}; }}")),
            constant,
        );
    }
    let code = flat_300(&vertex(), &format!("{declarations} void main() {{ gl_PointSize = float(n << (c + c)); }}"));
    assert_lacks(&code, "sl_constant");
}

#[test]
fn highp_becomes_mediump_where_fragment_shaders_lack_it() {
    let source = "uniform highp float u; void main() { gl_FragColor = vec4(u); }";
    assert_has(&fragment().today().code(source), "uniform mediump float _uu;");
    let capable = fragment().today().resources(|it| it.fragment_precision_high = true);
    assert_has(&capable.code(source), "uniform highp float _uu;");
    assert_has(&fragment().spec(Spec::Gles2).code(source), "uniform highp float u;");
}

#[test]
fn an_operation_with_no_precision_of_its_own_gets_a_default() {
    let with = |value: &str| {
        flat_300(&fragment(), &format!("uniform bool b; uniform int i; out int o; void main() {{ o = {value}; }}"))
    };
    assert_has(&with("int((int(b) << 20) > 70000)"), "precision highp float; precision highp int;");
    assert_lacks(&with("i << 20"), "precision");
}
