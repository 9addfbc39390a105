// Paste an Image tab from Shadertoy here.
// Drag on the picture to move a blob.
vec2 centred(vec2 pixel) {
    return (2.0 * pixel - iResolution.xy) / iResolution.y;
}

float field(vec2 p) {
    vec2 held = iMouse.x > 0.0 ? centred(iMouse.xy) : vec2(0);
    float sum = 0.05 / (0.004 + dot(p - held, p - held));
    for (int i = 1; i <= 6; i++) {
        float k = float(i);
        vec2 phase = vec2(0.13 * k, 0.2) * iTime + vec2(2.0, 1.3 * k) * k;
        vec2 away = p - 0.7 * vec2(sin(phase.x), cos(phase.y));
        sum += 0.035 / (0.004 + dot(away, away));
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float level = log2(field(centred(fragCoord)));
    vec3 hue = mix(vec3(0.03, 0.04, 0.15), vec3(0.3, 0.25, 0.9),
                   smoothstep(-3.0, 0.0, level));
    hue = mix(hue, vec3(1.0, 0.4, 0.45), smoothstep(-0.3, 1.6, level));
    hue = mix(hue, vec3(1.0, 0.95, 0.7), smoothstep(1.5, 3.2, level));

    float line = abs(fract(2.0 * level) - 0.5) / fwidth(2.0 * level);
    fragColor = vec4(hue + 0.18 * max(1.0 - line, 0.0), 1.0);
}
