#version 300 es
// Rolls a flat sheet into a tube, and ties the tube in a knot.
in vec2 uv;
out vec3 normal;
out float along;

uniform float time, thickness;
uniform vec2 resolution;

vec3 knot(float t) {
    float radius = 1.0 + 0.45 * cos(3.0 * t);
    return vec3(radius * vec2(cos(2.0 * t), sin(2.0 * t)), 0.55 * sin(3.0 * t));
}

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    vec2 angle = radians(360.0) * uv;
    vec3 centre = knot(angle.x);
    vec3 ahead = normalize(knot(angle.x + 0.01) - centre);
    vec3 side = normalize(cross(ahead, vec3(0, 0, 1)));
    normal = side * cos(angle.y) + cross(ahead, side) * sin(angle.y);
    along = uv.x;

    vec3 point = centre + thickness * normal;
    mat2 spin = turn(0.3 * time), sway = turn(0.6 * sin(0.5 * time));
    point.xy *= spin, normal.xy *= spin;
    point.xz *= sway, normal.xz *= sway;

    vec2 fit = min(resolution.x, resolution.y) / resolution;
    gl_Position = vec4(2.8 * fit * point.xy, -point.z, 6.0 - point.z);
}
