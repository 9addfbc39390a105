//! webgl hlsl9 hash attributes_uniforms emulate_built_in_functions clamp_indirect_array_bounds
precision mediump float;
struct Layer { sampler2D image; vec2 offset; bool shown; };
uniform Layer layers[2];
uniform samplerCube sky;
varying vec2 at;
vec4 fetch(Layer layer, vec2 where) { return texture2D(layer.image, where + layer.offset, 0.5); }
void main() {
    vec4 colours[2];
    for (int i = 1; i >= 0; i--) {
        if (!layers[i].shown) continue;
        colours[i] = fetch(layers[i], cos(at));
    }
    for (float t = 0.0; t < 300.0; t += 1.0) {
        if (colours[0].a > t && all(lessThan(at, gl_PointCoord))) break;
        colours[1].rgb += textureCube(sky, vec3(at, t)).bgr;
    }
    if (colours[0] == colours[1]) discard;
    gl_FragColor = gl_FrontFacing ? mix(colours[0], colours[1], mod(gl_FragCoord.x, 2.0)) : colours[1];
}
