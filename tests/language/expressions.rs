use crate::common::{fragment, vertex};
use crate::{check, gles2};

const FRAME: &str = "
    struct S { float f; vec2 v; }; struct A { float a[2]; }; struct T { sampler2D t; };
    uniform float u; uniform sampler2D image; uniform T held; attribute vec4 place; varying vec4 shade;
    const vec2 c = vec2(1.0); const S cs = S(1.0, c);
    void nothing() {}
    void set(out float x) { x = 1.0; }
    void test(const float fixed_) {
        float f, fa[2]; int i; bool b; vec2 v2; vec3 v3; ivec2 i2; bvec2 b2; mat2 m2; mat3 m3; S s; A a;
        @;
    }
    void main() {}";

#[test]
fn arithmetic_takes_the_shapes_that_the_specification_lists() {
    let types = ["float", "vec2", "vec3", "mat2", "mat3", "int", "ivec2", "bool", "bvec2"];
    let result = |op: &str, left: &'static str, right: &'static str| match (left, right) {
        ("bool" | "bvec2", _) => None,
        _ if left == right => Some(left),
        ("float", "vec2" | "vec3" | "mat2" | "mat3") | ("int", "ivec2") => Some(right),
        ("vec2" | "vec3" | "mat2" | "mat3", "float") | ("ivec2", "int") => Some(left),
        ("vec2", "mat2") | ("mat2", "vec2") if op == "*" => Some("vec2"),
        ("vec3", "mat3") | ("mat3", "vec3") if op == "*" => Some("vec3"),
        _ => None,
    };
    for op in ["+", "-", "*", "/"] {
        for (left, right) in types.into_iter().flat_map(|left| types.map(|right| (left, right))) {
            let expected = result(op, left, right);
            let phrase = |allowed: bool| if allowed { "" } else { "this operator cannot take" };
            check(
                &vertex(),
                &format!("void main() {{ {left} l; {right} r; @; }}"),
                &[
                    (&format!("{} x = l {op} r", expected.unwrap_or("float")), phrase(expected.is_some())),
                    (&format!("l {op}= r"), phrase(expected == Some(left))),
                ],
            );
        }
    }
}

#[test]
fn other_operators() {
    check(
        &gles2(),
        FRAME,
        &[
            ("-m2; +i2; !b; ++v2; m2--; --i", ""),
            ("b = f < u && i >= 1 || v2 == c ^^ s != cs", ""),
            ("s = b ? s : cs; b ? nothing() : nothing(); f = (fa, nothing(), f)", ""),
            ("-b", "'-' : this operator cannot take a 'bool'"),
            ("+s", "cannot take a 'S'"),
            ("!b2", "cannot take a 'bvec2'"),
            ("image++", "cannot take a 'sampler2D'"),
            ("v2 < v2", "cannot take a 'vec2' and a 'vec2'"),
            ("f == i", "cannot take a 'float' and an 'int'"),
            ("i && i", "cannot take"),
            ("nothing() == nothing()", "cannot take a 'void'"),
            ("v3 = v2", "cannot assign a 'vec2' to a 'vec3'"),
            ("fa = fa", "is or holds an array"),
            ("a == a", "is or holds an array"),
            ("b ? a : a", "is or holds an array"),
            ("held == held", "is or holds a sampler"),
            ("b ? f : i", "a 'float' and an 'int', but must have one type"),
            ("i ? f : f", "'?:' : the condition"),
            ("(missing, f) + 1", "no such variable"),
        ],
    );
}

#[test]
fn only_variables_and_their_parts_are_written() {
    check(
        &gles2(),
        FRAME,
        &[
            ("(f) = 1.0; s.v.yx.x++; m2[i][0] = 1.0; set(a.a[1]); shade.rg = v2; gl_Position.x = 1.0", ""),
            ("u = 1.0", "'u' : cannot write to a uniform"),
            ("place.x++", "an attribute"),
            ("c = v2", "a 'const' variable"),
            ("cs = s", "a 'const' variable"),
            ("fixed_ *= 2.0", "a 'const' parameter"),
            ("gl_DepthRange.near = 1.0", "a built-in input"),
            ("set(u)", "a uniform"),
            ("set(1.0)", "'out' : cannot write to this expression"),
            ("set(missing)", "no such variable"),
            ("v2.xx = v2", "names a component twice"),
            ("v2.xx.x /= 1.0", "'/=' : cannot write to a swizzle"),
            ("f + f = f", "not a variable"),
            ("+f -= f", "not a variable"),
            ("(b ? f : f) = f", "not a variable"),
            ("(f, f) = f", "not a variable"),
            ("f++ ++", "not a variable"),
            ("(f = f) += f", "not a variable"),
        ],
    );
    check(
        &fragment(),
        "varying lowp vec4 v; void main() { @; }",
        &[
            ("v.x = 1.0", "a varying in a fragment shader"),
            ("gl_FragCoord = v", "a built-in input"),
            ("gl_FragColor = v; gl_FragData[0].x = 1.0", "cannot write both"),
        ],
    );
}

#[test]
fn indices_fields_and_swizzles() {
    check(
        &gles2(),
        FRAME,
        &[
            ("f = fa[1] + v3[2] + m2[1][i] + c[i] + s.v.t + cs.v.g; v3 = v2.xyx", ""),
            ("f[0]", "a 'float' cannot be indexed"),
            ("fa[f]", "must be an integer, not a 'float'"),
            ("fa[2]", "the index 2 is out of range for a 'float[2]'"),
            ("m3[-1]", "out of range"),
            ("c[1 + 1]", "out of range"),
            ("s.g", "a 'S' has no such field"),
            ("f.x", "a 'float' has no such field"),
            ("m2.x", "no such field"),
            ("v2.z", "a 'vec2' has no such component"),
            ("v2.xg", "all from one of"),
            ("v2.xxxxx", "up to four letters"),
            ("v2.length", "up to four letters"),
        ],
    );
}

#[test]
fn constructors() {
    check(
        &gles2(),
        FRAME,
        &[
            (
                "vec4(f); vec4(v2, i, b); vec2(v3); vec3(f, v3); float(m2); vec4(m2); mat2(f); mat2(m3); mat2(v2, i2)",
                "",
            ),
            ("S(f, v2); A(fa).a[0]", ""),
            ("vec3(v2)", "needs 3 components, but is given 2"),
            ("float()", "is given 0"),
            ("vec2(v2, f)", "more arguments than it uses"),
            ("mat3(m2, v2, v3)", "takes no other argument"),
            ("vec2(fa)", "cannot take a 'float[2]'"),
            ("float(s)", "cannot take a 'S'"),
            ("int(image)", "cannot take a 'sampler2D'"),
            ("T(image)", "cannot take a 'sampler2D'"),
            ("float(nothing())", "cannot take a 'void'"),
            ("sampler2D(1)", "no constructor"),
            ("S(f)", "has 2 fields, but is given 1"),
            ("S(f, i2)", "'v' : this field is a 'vec2', but is given an 'ivec2'"),
            ("vec2(missing)", "no such variable"),
        ],
    );
}
