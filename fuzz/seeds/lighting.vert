//! vertex webgl attributes_uniforms enforce_packing_restrictions limit_expression_complexity limit_call_stack_depth
#pragma STDGL invariant(all)
struct Light { vec3 direction; float weights[2]; };
attribute vec4 position;
attribute float bone;
uniform mat4 bones[4];
uniform Light lights[2];
invariant varying vec3 shade;
varying mat2 turns[2];
invariant gl_Position;
const highp float SCALE = sqrt(2.0);
float ambient = lights[0].weights[1] * SCALE;
float facing(const Light light, vec3 normal, out float rest);
void main() {
    mat4 skin = bones[int(bone)];
    vec3 normal = mat3(skin) * position.xyz;
    float total, rest;
    for (int i = 0; i < 2; i++) {
        total += facing(lights[i], normal, rest) * lights[i].weights[1 - i];
        turns[i][i] = vec2(rest, normalize(total));
    }
    skin *= bones[0];
    shade = vec3(total + ambient);
    gl_PointSize = gl_DepthRange.diff;
    gl_Position = skin * position;
}
float facing(const Light light, vec3 normal, out float rest) {
    rest = length(light.weights[0]);
    return max(dot(light.direction, normal), 0.0);
}
