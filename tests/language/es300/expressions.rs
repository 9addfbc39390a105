use shaderlang::Spec;

use super::{BODY, TOP, fragment, vertex};
use crate::check;

#[test]
fn operators() {
    check(
        &vertex(),
        BODY,
        &[
            ("i2 = i2 % 2 & i | ~i2 ^ i2; u2 <<= i2; u2 >>= 1; i = i << u; i2 %= i", ""),
            ("i & u", "cannot take an 'int' and"),
            ("f % f", "cannot take"),
            ("i << i2", "cannot take"),
            ("i &= i2", "cannot take"),
            ("~f", "cannot take"),
            ("i & i == i", "cannot take an 'int' and a 'bool'"),
            ("v2 = m32 * v3; v3 = v2 * m32; m32 *= m3; m3 = mat2x3(1) * m32", ""),
            ("m32 * m32", "cannot take"),
            ("m32 * v2", "cannot take"),
            ("fa[u] + m32[u][i]", ""),
            ("fa[2u]", "out of range"),
        ],
    );
}

#[test]
fn arrays_are_values() {
    check(
        &vertex(),
        BODY,
        &[
            (
                "float x[] = fa, y[] = float[](1.0); float[2] z = pair(); x = z; x == pair(); a = A(int[2](1, 2)); float[x.length()] w",
                "",
            ),
            ("S[2] p = S[](S(1.0), S(2.0)), q; S[] r = S[2](p[0], q[1]); S[](p[0])[0].f; S[2]; for (S[1] t;;) {}", ""),
            ("const int c[] = int[](1, 2); float sized[c[1]]; sized[2]", "out of range"),
            ("float x[]", "an array needs a size"),
            ("float x[] = 1.0", "cannot initialise a 'float[]'"),
            ("float[2] x[2]", "no arrays of arrays"),
            ("float[3](1.0, 2.0)", "cannot be made of 2 elements"),
            ("float[]()", "cannot be made of 0 elements"),
            ("float[](1)", "cannot take an 'int'"),
            ("sampler2D[](s)", "has no constructor"),
            ("v2.length()", "only an array"),
            ("fa.size()", "the only method"),
            ("fa.length(1)", "takes no arguments"),
            ("const int n = pair().length()", "constant expression"),
        ],
    );
}

#[test]
fn what_is_not_a_value() {
    check(
        &vertex().spec(Spec::Gles3),
        BODY,
        &[
            ("true ? fa : fa; (fa, none()); (b).m; ts[i].f; ss[1]; ts[1].s", ""),
            ("b", "a block is not a value"),
            ("b == b", "a block is not a value"),
            ("(1, b).m", "a block is not a value"),
            ("(1, s)", "a sampler"),
            ("true ? s : s", "a sampler"),
            ("ss[i]", "an array of samplers"),
            ("ts[i].s", "leads to a sampler"),
            ("const int c = (1, 2)", "constant expression"),
        ],
    );
}

#[test]
fn webgl_2_keeps_arrays_and_void_from_two_operators() {
    check(
        &vertex(),
        BODY,
        &[
            ("true ? fa : fa", "WebGL 2 does not allow"),
            ("true ? none() : none()", "WebGL 2 does not allow"),
            ("(a, 1)", "WebGL 2 does not allow"),
            ("(1, none())", "WebGL 2 does not allow"),
            ("while (f < 1.0) fa[i++]", ""),
        ],
    );
}

#[test]
fn built_in_functions() {
    check(
        &fragment().resources(|resources| resources.max_program_texel_offset = 3),
        "#version 300 es\nprecision lowp float; precision lowp usampler2DArray; uniform sampler2D s; uniform usampler2DArray layers; uniform lowp samplerCubeShadow cube; void main() { vec2 v; @; }",
        &[
            (
                "uvec4 t = textureGradOffset(layers, vec3(0), v, v, ivec2(-8, 3)) + texelFetch(layers, ivec3(0), 0); ivec3 n = textureSize(layers, 0)",
                "",
            ),
            (
                "float d = texture(cube, vec4(0), 1.0); textureProjOffset(s, vec3(0), ivec2(0), 1.0); textureProjLod(s, vec4(0), 1.0)",
                "",
            ),
            (
                "mat2x3 m = outerProduct(vec3(0), v); mat3x2 t = transpose(m); modf(v, v); mix(v, v, bvec2(true)); clamp(uvec2(0), 1u, 2u)",
                "",
            ),
            ("textureLod(cube, vec4(0), 1.0)", "no overload"),
            ("textureProj(layers, vec4(0))", "no overload"),
            ("textureOffset(s, v, ivec2(4))", "from -8 to 3"),
            ("textureOffset(s, v, ivec2(v))", "must be a constant expression"),
            ("modf(v, v + v)", "cannot write"),
            ("inverse(mat2x3(1))", "no overload"),
        ],
    );
}

#[test]
fn functions_and_globals() {
    check(
        &vertex(),
        TOP,
        &[
            ("S[2] f(S[2]); S[2] f(S a[2]) { return a; } S[2] f(S[2] b); S, s; float sin;", ""),
            ("float round(float x, float y) { return x; }", "a built-in function of this name"),
            ("float[] f();", "an array needs a size"),
            ("uniform float u; float g = u;", "must be a constant expression"),
            ("uniform sampler3D s;", "'precision mediump sampler3D;'"),
            ("precision lowp uint;", "only 'float', 'int'"),
            ("void f(flat in int i) {}", "cannot be used on a parameter"),
        ],
    );
}
