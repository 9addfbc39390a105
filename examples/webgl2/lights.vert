#version 300 es
// Skinned instances for lights.frag. The bones of every instance are rows of one texture.
#define BONES_PER_VERTEX 4

layout(std140) uniform Camera {
    mat4 view;
    mat4 projection;
};

uniform highp sampler2D bones;

layout(location = 0) in vec3 restPlace;
layout(location = 1) in vec3 restNormal;
layout(location = 2) in vec2 restCoordinate;
layout(location = 3) in uvec4 joints;
layout(location = 4) in vec4 weights;
layout(location = 5) in uint instanceMaterial;

out vec3 place;
out vec3 normal;
out vec2 coordinate;
flat out uint material;

mat4x3 bone(uint joint) {
    ivec2 first = ivec2(joint * 3u, gl_InstanceID);
    return transpose(mat3x4(
        texelFetch(bones, first, 0),
        texelFetchOffset(bones, first, 0, ivec2(1, 0)),
        texelFetchOffset(bones, first, 0, ivec2(2, 0))));
}

void main() {
    mat4x3 pose = mat4x3(0.0);
    for (int i = 0; i < BONES_PER_VERTEX; i++) {
        pose += weights[i] * bone(joints[i]);
    }
    place = pose * vec4(restPlace, 1.0);
    normal = transpose(inverse(mat3(pose))) * restNormal;
    coordinate = restCoordinate;
    material = instanceMaterial;
    gl_Position = projection * view * vec4(place, 1.0);
}
