#version 300 es
precision highp float;

layout(std140) uniform Material {
    vec3 baseColour;
    float gloss;
    vec3 rimColour;
    int stripes;
};

in vec3 normal;
in float along;
out vec4 colour;

void main() {
    vec3 n = normalize(normal), light = normalize(vec3(-0.5, 0.7, 0.6));
    float wave = sin(radians(360.0) * along * float(stripes));
    float diffuse = 0.12 + max(dot(n, light), 0.0);
    float shine = pow(max(reflect(-light, n).z, 0.0), 4.0 + 60.0 * gloss);
    float rim = pow(1.0 - abs(n.z), 2.5);

    vec3 paint = baseColour * baseColour * clamp(0.7 + wave, 0.45, 1.0);
    vec3 lit = paint * diffuse + rimColour * rimColour * rim + gloss * shine;
    colour = vec4(sqrt(lit), 1);
}
