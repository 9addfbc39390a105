precision highp float;

uniform float time, sunHeight;
uniform vec2 resolution;
uniform vec3 skyColour;
varying vec2 place;

float ridge(float x, float layer) {
    x = x * (4.0 - 0.4 * layer) + 7.0 * layer + 0.08 * time * (1.0 + layer);
    return 0.52 - 0.09 * layer + 0.04 * sin(x) + 0.018 * sin(2.3 * x + layer);
}

void main() {
    vec2 p = vec2((place.x - 0.5) * resolution.x / resolution.y, place.y);
    float pixel = 1.5 / resolution.y;
    float fromSun = distance(p, vec2(0.15, sunHeight));

    vec3 night = vec3(0.16, 0.12, 0.38), sun = vec3(1.0, 0.96, 0.85);
    vec3 colour = mix(skyColour, night, smoothstep(0.4, 1.1, p.y));
    colour += vec3(1.0, 0.7, 0.4) * 0.45 * exp(-6.0 * fromSun);
    colour = mix(sun, colour, smoothstep(0.0, pixel, fromSun - 0.08));

    for (int i = 0; i < 5; i++) {
        float layer = float(i), below = ridge(p.x, layer) - p.y;
        vec3 sand = mix(0.8 * skyColour, 0.5 * night, 0.2 + 0.17 * layer + below);
        colour = mix(colour, sand, smoothstep(0.0, pixel, below));
    }
    gl_FragColor = vec4(colour, 1.0);
}
