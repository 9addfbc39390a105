#extension GL_EXT_draw_buffers : enable
#extension GL_EXT_frag_depth : enable
precision mediump float;
struct Plain { float a; };
struct Holder { Plain many[2]; int i; };
struct Layer { sampler2D image; float gain; };
uniform Layer layers[2];
uniform sampler2D images[2];
uniform int k;
const highp float precise = 1.0;
const Plain one = Plain(1.0);
float early = sin(float(k));
Holder held;
float look(Layer layer) { return texture2D(layer.image, vec2(layer.gain)).x; }
Plain maybe(out int i, inout float f) { if (k > 0) return one; }
bool next() { return ++early < 3.0; }
void main() {
    struct Local { float f[2]; } local;
    mat2 m;
    int i;
    for (int n = 0; n < 2; n++) {
        if (next() && next()) break; else if (next() || k > 1) continue;
        m[n][k] += texture2D(images[n], m[0]).x + look(layers[n]);
    }
    for (int n = 0; n < 300; n++) { if (next()) break; m[k] *= m; }
    do { if (next()) continue; i = i++ / k; } while (next() ? next() : (i++, false));
    while (bool more = next()) if (more) return;
    vec4 v = vec4(mat2(m[0], m[1])) * (precise + precise);
    v.zyx[k] = -length(maybe(i, local.f[i]).a) + atan(v.x, v.y) + gl_DepthRange.far;
    if (k > 9) for (;;) for (int n = 0; n < k; n++) v[n] += texture2D(images[0], v.xy).x / 0.0;
    gl_FragDepthEXT += held.many[k].a;
    gl_FragColor += v;
}
float late;
uniform float sin;
