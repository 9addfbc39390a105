// Click each fix below, or press Ctrl and . in here.
precision mediump float;

uniform float time, rings;
varying vec2 place;

void main() {
    float radius = lenght(place - 0.5);
    float wave = 0.5 + 0.5 * sin(6.28 * rings * radius - time);
    float fade = 1 - radius;
    gl_FragColor = vec4(fade * vec3(wave, 0.4, 1.0 - wvae), 1.0);
}
