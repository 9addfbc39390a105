// One pass of a separable Gaussian blur. Run it twice, once along each axis.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

#ifndef RADIUS
#define RADIUS 6
#endif

uniform sampler2D image;
uniform vec2 texelStep;  // One texel along the axis of this pass.
uniform vec4 frame;      // The corners of the part of the image that may be read.
uniform float sigma;

varying vec2 vTexCoord;

float weightAt(float offset) {
    return exp(-0.5 * offset * offset / (sigma * sigma));
}

vec4 tap(float offset) {
    return texture2D(image, clamp(vTexCoord + offset * texelStep, frame.xy, frame.zw));
}

void main() {
    vec4 sum = tap(0.0);
    float total = 1.0;
    for (int i = 1; i <= RADIUS; i++) {
        float weight = weightAt(float(i));
        sum += (tap(float(i)) + tap(-float(i))) * weight;
        total += 2.0 * weight;
    }
    gl_FragColor = sum / total;
}
