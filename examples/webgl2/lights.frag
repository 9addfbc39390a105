#version 300 es
// Point lights from a uniform block, on a surface whose layer and style come with each instance.
precision mediump float;

const int MAX_LIGHTS = 8;

struct Light {
    vec4 placeAndRange;
    vec3 colour;
};

layout(std140) uniform Scene {
    Light lights[MAX_LIGHTS];
    int lightCount;
};

uniform mediump sampler2DArray surfaces;

in vec3 place;
in vec3 normal;
in vec2 coordinate;
flat in uint material;

layout(location = 0) out vec4 colour;

float shade(float facing) {
    switch (material >> 8) {
    case 1u:
        return round(facing * 3.0) / 3.0;
    case 2u:
        return 1.0;
    default:
        return facing;
    }
}

void main() {
    vec3 sum = vec3(0.05);
    for (int i = 0; i < min(lightCount, lights.length()); i++) {
        vec3 towards = lights[i].placeAndRange.xyz - place;
        float reach = max(1.0 - length(towards) / lights[i].placeAndRange.w, 0.0);
        sum += lights[i].colour * reach * shade(max(dot(normalize(normal), normalize(towards)), 0.0));
    }
    colour = texture(surfaces, vec3(coordinate, material & 0xFFu)) * vec4(sum, 1.0);
}
