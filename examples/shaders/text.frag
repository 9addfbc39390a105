// Text from a signed distance field, with an outline and a drop shadow.
#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : enable
#define EDGE_WIDTH(value) (0.7 * fwidth(value))
#else
#define EDGE_WIDTH(value) fallbackEdgeWidth
#endif

precision mediump float;

#define OVER(top, bottom) ((top) + (bottom) * (1.0 - (top).a))

struct Style {
    lowp vec4 fill;
    lowp vec4 outline;
    lowp vec4 shadow;
    vec2 shadowOffset;
    float outlineWidth;
};

uniform sampler2D glyphs;
uniform Style style;
uniform float fallbackEdgeWidth;

varying vec2 vTexCoord;
varying vec4 vTint;

// Three channels keep corners sharp: the middle one is the distance.
float distanceAt(vec2 uv) {
    vec3 field = texture2D(glyphs, uv).rgb;
    return max(min(field.r, field.g), min(max(field.r, field.g), field.b)) - 0.5;
}

float coverage(float inside, float width) {
    return smoothstep(-width, width, inside);
}

void main() {
    float inside = distanceAt(vTexCoord);
    float width = EDGE_WIDTH(inside);

    vec4 fill = style.fill * coverage(inside, width);
    vec4 outline = style.outline * coverage(inside + style.outlineWidth, width);
    vec4 shadow = style.shadow * coverage(distanceAt(vTexCoord - style.shadowOffset), 4.0 * width);

    vec4 color = OVER(fill, OVER(outline, shadow)) * vTint;
    if (color.a < 1.0 / 255.0) discard;
    gl_FragColor = color;
}
