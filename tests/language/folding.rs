use crate::common::{Random, vertex};

const CONSTANTS: &str = "struct P { vec2 v; int i; }; struct Q { P p, q; };
    const P p = P(vec2(1, 2), 3); const Q q = Q(p, P(vec2(4, 5), 6)); const Q r = q; const mat2 m = mat2(1, 2, 3, 4);";

/// The text of a constant expression's value.
#[track_caller]
fn folded(expression: &str) -> String {
    let code = vertex().code(&format!("{CONSTANTS} void main() {{ {expression}; }}"));
    code.lines().rev().nth(1).unwrap().trim().trim_end_matches(';').to_owned()
}

#[track_caller]
fn all_fold(cases: &[(&str, &str)]) {
    for (expression, value) in cases {
        assert_eq!(folded(expression), *value, "{expression}");
    }
}

#[test]
fn operators() {
    all_fold(&[
        ("7 / 2 - -7 / 2 * 2 + +1", "10"),
        ("2147483647 + 2", "-2147483647"),
        ("16777216.0 + 1.0", "16777216.0"),
        ("1.0 - vec2(3, 5) / 2.0", "vec2(-0.5, -1.5)"),
        ("m * vec2(1, 10)", "vec2(31.0, 42.0)"),
        ("vec2(1, 10) * m", "vec2(21.0, 43.0)"),
        ("m * mat2(0, 1, 10, 0)", "mat2(3.0, 4.0, 10.0, 20.0)"),
        ("2.0 * m + m", "mat2(3.0, 6.0, 9.0, 12.0)"),
        ("bvec4(1 < 2, 2.0 <= 1.0, 16777217 > 16777216, -1 >= 0)", "bvec4(true, false, true, false)"),
        ("bvec4(true && false, true || false, true ^^ true, !false)", "bvec4(false, true, false, true)"),
        ("bvec2(0.0 == -0.0, m != m)", "bvec2(true, false)"),
        ("1 > 2 ? 3 : (4, 5)", "5"),
        ("m[1].yx[0]", "4.0"),
    ]);
}

#[test]
fn constructors() {
    all_fold(&[
        ("ivec4(1.9, -1.9, true, 7)", "ivec4(1, -1, 1, 7)"),
        ("bvec4(0.5, -0.0, 2, 0)", "bvec4(true, false, true, false)"),
        ("vec3(false, m)", "vec3(0.0, 1.0, 2.0)"),
        ("vec3(2).z", "2.0"),
        ("mat3(2)[1]", "vec3(0.0, 2.0, 0.0)"),
        ("mat3(m)", "mat3(1.0, 2.0, 0.0, 3.0, 4.0, 0.0, 0.0, 0.0, 1.0)"),
        ("mat2(mat3(1, 2, 3, 4, 5, 6, 7, 8, 9))", "mat2(1.0, 2.0, 4.0, 5.0)"),
    ]);
}

#[test]
fn structs() {
    all_fold(&[
        ("r.q.v.y", "5.0"),
        ("(false ? p : r.q).i", "6"),
        ("(p, Q(r.q, p)).p.i", "6"),
        ("bvec3(r.p == p, r.q == p, q != Q(p, p))", "bvec3(true, false, true)"),
    ]);
}

#[test]
fn built_in_functions() {
    all_fold(&[
        ("vec2(radians(180.0), degrees(acos(-1.0)))", "vec2(3.1415927, 180.0)"),
        ("vec4(sin(1.0), cos(1.0), tan(1.0), asin(1.0))", "vec4(0.84147096, 0.5403023, 1.5574077, 1.5707964)"),
        ("vec2(atan(1.0), atan(1.0, -1.0))", "vec2(0.7853982, 2.3561945)"),
        ("vec4(pow(2.0, 3.0), exp(1.0), log(2.0), exp2(4.0))", "vec4(8.0, 2.7182817, 0.6931472, 16.0)"),
        ("vec4(log2(8.0), sqrt(4.0), inversesqrt(4.0), abs(-5.0))", "vec4(3.0, 2.0, 0.5, 5.0)"),
        ("sign(vec3(-2, 0, 2))", "vec3(-1.0, 0.0, 1.0)"),
        ("vec4(floor(-1.25), ceil(-1.25), fract(-1.25), mod(-1.0, 4.0))", "vec4(-2.0, -1.0, 0.75, 3.0)"),
        ("vec4(min(vec2(1, 3), 2.0), max(vec2(1, 3), 2.0))", "vec4(1.0, 2.0, 2.0, 3.0)"),
        ("clamp(vec3(-1, 1, 3), 0.0, 2.0)", "vec3(0.0, 1.0, 2.0)"),
        ("mix(vec2(0, 4), vec2(8), 0.25)", "vec2(2.0, 5.0)"),
        ("step(1.0, vec3(0, 1, 2))", "vec3(0.0, 1.0, 1.0)"),
        ("smoothstep(0.0, 4.0, vec3(-1, 1, 5))", "vec3(0.0, 0.15625, 1.0)"),
        ("vec3(length(vec2(3, 4)), distance(1.0, -2.0), dot(m[0], m[1]))", "vec3(5.0, 3.0, 11.0)"),
        ("cross(vec3(1, 2, 3), vec3(4, 5, 7))", "vec3(-1.0, 5.0, -3.0)"),
        ("normalize(vec2(3e30, 4e30)).y > 0.79", "true"),
        ("vec2(faceforward(2.0, 1.0, -1.0), faceforward(2.0, 1.0, 0.0))", "vec2(2.0, -2.0)"),
        ("reflect(vec2(1, -1), vec2(0, 1))", "vec2(1.0)"),
        (
            "vec4(refract(vec2(0, -1), vec2(0, 1), 0.5), refract(vec2(1, 0), vec2(0, 1), 2.0))",
            "vec4(0.0, -1.0, 0.0, 0.0)",
        ),
        ("matrixCompMult(m, m)", "mat2(1.0, 4.0, 9.0, 16.0)"),
        ("bvec4(lessThan(m[0], vec2(2)), lessThanEqual(ivec2(2, 3), ivec2(2)))", "bvec4(true, false, true, false)"),
        ("bvec4(greaterThan(m[0], vec2(1)), greaterThanEqual(m[0], vec2(2)))", "bvec4(false, true, false, true)"),
        ("bvec4(equal(m[0], vec2(1)), not(notEqual(m[0], vec2(2))))", "bvec4(true, false, false, true)"),
        ("bvec2(any(bvec2(0, 1)), all(bvec2(0, 1)))", "bvec2(true, false)"),
    ]);
}

#[test]
fn undefined_results_are_still_numbers() {
    assert_eq!(folded("1.0 / 0.0").parse(), Ok(f32::MAX));
    assert_eq!(folded("-1e100").parse(), Ok(f32::MIN));
    all_fold(&[("sqrt(-1.0)", "0.0"), ("1 / 0", "0"), ("4294967296", "2147483647")]);
    for (expression, phrase) in [("1 / 0", "divided by zero"), ("4294967296", "32 bits")] {
        let log = vertex().log(&format!("void main() {{ {expression}; }}"));
        assert!(log.starts_with("WARNING") && log.contains(phrase), "{log}");
    }
}

#[test]
fn a_transposed_product_is_the_product_in_the_other_order() {
    let mut random = Random(2);
    for size in (2..=4).cycle().take(30) {
        let mut numbers = |count: usize| (0..count).map(|_| random.below(19).to_string()).collect::<Vec<_>>();
        let (cells, vector) = (numbers(size * size), format!("vec{size}({})", numbers(size).join(", ")));
        let transposed: Vec<_> =
            (0..size * size).map(|index| cells[index % size * size + index / size].clone()).collect();
        let [matrix, transposed] = [cells, transposed].map(|cells| format!("mat{size}({})", cells.join(", ")));
        assert_eq!(folded(&format!("{matrix} * {vector}")), folded(&format!("{vector} * {transposed}")));
        assert_eq!(
            folded(&format!("({matrix} * {transposed}) * {vector}")),
            folded(&format!("{matrix} * ({transposed} * {vector})"))
        );
    }
}
