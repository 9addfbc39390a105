precision highp float;

uniform float sunHeight;
varying vec2 place;

vec3 sky(vec2 at) {
    float glow = smoothstep(0.3, 0.28, distance(at, vec2(0.0, sunHeight)));
    return mix(mix(vec3(1.0, 0.5, 0.2), vec3(0.1, 0.1, 0.4), at.y), vec3(1.0, 0.9, 0.6), glow);
}

void main() {
    vec2 ripple = vec2(0.05 * sin(gl_FragCoord.y * 0.8), 0.0);
    gl_FragColor = vec4(place.y > 0.0 ? sky(place) : 0.6 * sky(ripple - place), 1.0);
}
