use super::vertex;
use crate::common::Random;

/// Each condition must be a constant expression that holds, or the array has no valid size.
#[track_caller]
fn all_hold<T: AsRef<str>>(conditions: impl IntoIterator<Item = T>) {
    let mut compiler = vertex().compiler();
    for condition in conditions {
        let source = format!(
            "#version 300 es\nstruct S {{ int a[2]; }}; const S s[] = S[](S(int[](1, 2)), S(int[](3, 4)));
            const mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6); float holds[({}) ? 1 : 0]; void main() {{}}",
            condition.as_ref()
        );
        assert!(compiler.compile(&source, Default::default()).is_ok(), "{}\n{}", condition.as_ref(), compiler.log());
    }
}

#[test]
fn integer_operators_agree_with_rust() {
    let mut random = Random(300);
    all_hold((0..300).flat_map(|_| {
        let (x, y, bits) = (random.next() as u32, (random.next() as u32 >> random.below(31)).max(1), random.below(32));
        [
            format!("{x}u + {y}u * {x}u - {y}u == {}u", x.wrapping_add(y.wrapping_mul(x)).wrapping_sub(y)),
            format!("uvec2({x}u / {y}u, {x}u % {y}u) == uvec2({}u, {}u) && {x}u < {y}u == {}", x / y, x % y, x < y),
            format!("(~{x}u | {x}u ^ {y}u & {x}u << {bits}) == {}u", !x | x ^ y & x << bits),
            format!("{x}u >> {bits} == {}u && {x} >> {bits}u == {}", x >> bits, (x as i32 >> bits) as u32),
            format!("min({x}u, {y}u) == {}u && max({x}, {y}) == {}", x.min(y), (x as i32).max(y as i32) as u32),
        ]
    }));
}

#[test]
fn matrices_of_every_shape() {
    all_hold([
        "m * vec3(1, 10, 100) == vec2(531, 642) && vec2(1, 10) * m == vec3(21, 43, 65)",
        "transpose(m) == mat2x3(1, 3, 5, 2, 4, 6) && m * transpose(m) == mat2(35, 44, 44, 56)",
        "mat3(m) == mat3(1, 2, 0, 3, 4, 0, 5, 6, 1) && mat2x3(m) == mat2x3(1, 2, 0, 3, 4, 0)",
        "mat4x2(7) == mat4x2(7, 0, 0, 7, 0, 0, 0, 0) && mat2x4(7) == mat2x4(7, 0, 0, 0, 0, 7, 0, 0)",
        "outerProduct(vec2(1, 2), vec3(1, 10, 100)) == mat3x2(1, 2, 10, 20, 100, 200)",
        "determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 2)) == 6.0 && inverse(mat2(1, 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5)",
    ]);
}

#[test]
fn built_in_functions_and_conversions() {
    all_hold([
        "roundEven(vec4(0.5, 1.5, -2.5, 2.6)) == vec4(0, 2, -2, 3) && trunc(-1.9) == -1.0",
        "floatBitsToUint(vec2(1.0, -2.0)) == uvec2(0x3F800000u, 0xC0000000u)",
        "floatBitsToInt(intBitsToFloat(0x7FC00123)) == 0x7FC00123 && isnan(0.0 / 0.0) && isinf(1e99)",
        "packUnorm2x16(vec2(2.0, 0.0)) == 0xFFFFu && packSnorm2x16(vec2(1.0, -1.0)) == 0x80017FFFu",
        "packHalf2x16(vec2(1.0, -2.0)) == 0xC0003C00u && unpackHalf2x16(0x3C000001u) == vec2(exp2(-24.0), 1.0)",
        "unpackSnorm2x16(0x8000u) == vec2(-1, 0) && unpackUnorm2x16(0xFFFF0000u) == vec2(0, 1)",
        "mix(vec2(1, 2), vec2(3, 4), bvec2(true, false)) == vec2(3, 2) && abs(ivec2(-3, 4)) == ivec2(3, 4) && sign(-7) == -1",
        "int(0xFFFFFFFFu) == -1 && float(0xFFFFFFFFu) == 4294967296.0 && uint(3.9) == 3u && bool(2u)",
    ]);
}

#[test]
fn constant_arrays() {
    all_hold([
        "s[1].a[0] == 3 && s.length() == 2",
        "s[0] != s[1] && s[1].a == int[](3, 4)",
        "S[](s[1], s[0])[1].a[1u] == 2",
    ]);
}
