#version 300 es
precision mediump float;
struct Holder { vec2 many[2]; uint u; };
layout(std140) uniform Used { mat3x2 m[2]; };
layout(std140) uniform Unused { float f; } unused[2];
uniform sampler2D image;
uniform uint k;
const float table[2] = float[](1.0, 2.0);
out vec4 colours[2];
Holder held;
Holder[2] maybe(out float a[2]) { if (k > 0u) return Holder[](held, held); }
void main() {
    float whole, a[2];
    switch (k) {
    case 0u:
        struct Local { int i; };
        const Local one = Local(1);
        Local local = one;
        float b[2] = a;
    default:
        whole = modf(b[k] + float(local.i + one.i), whole);
    }
    for (int i = 0; i < 2; i++) whole += table[i];
    do { if (whole > 1.0 && isnan(whole)) continue; } while (whole++ < 3.0 || k > 1u);
    vec4 v = vec4(mat2(m[k][k], maybe(a)[k].many[k])) + texelFetchOffset(image, ivec2(k), 0, ivec2(1));
    if (v.zyx[k] > 0.0) return;
    gl_FragDepth = -atan(v.x, v.y);
    colours[1].xy = unpackHalf2x16(held.u);
}
