// The vertex stage of a material system. An engine writes the first block for each material.
#define HAS_NORMAL_MAP
#define HAS_SHADOWS
#define HAS_FOG
#define JOINT_COUNT 24
#define MORPH_COUNT 2

precision highp float;

attribute vec3 position;
attribute vec3 normal;
attribute vec2 texCoord;

uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;
uniform mat3 texCoordTransform;

varying vec3 vWorldPosition;
varying vec3 vNormal;
varying vec2 vTexCoord;

#ifdef HAS_VERTEX_COLORS
    attribute vec4 color;
    varying lowp vec4 vColor;
#endif

#ifdef IS_INSTANCED
    attribute mat4 instance;
#endif

#ifdef HAS_SHADOWS
    uniform mat4 worldToShadow;
    uniform float shadowNormalOffset;
    varying vec4 vShadowCoord;
#endif

#ifdef HAS_FOG
    varying float vViewDepth;
#endif

#if MORPH_COUNT > 0
    attribute vec3 morphOffset0;
    #if MORPH_COUNT > 1
        attribute vec3 morphOffset1;
    #endif
    #if MORPH_COUNT > 2
        attribute vec3 morphOffset2;
    #endif
    uniform float morphWeights[MORPH_COUNT];
#endif

#if JOINT_COUNT > 0
    attribute vec4 joints;
    attribute vec4 jointWeights;

    #if defined(JOINTS_IN_TEXTURE) && JOINT_COUNT > 32
        /* One matrix to a row, one column to a texel. */
        uniform sampler2D jointTexture;

        mat4 jointMatrix(float joint) {
            float row = (joint + 0.5) / float(JOINT_COUNT);
            return mat4(
                texture2D(jointTexture, vec2(0.125, row)),
                texture2D(jointTexture, vec2(0.375, row)),
                texture2D(jointTexture, vec2(0.625, row)),
                texture2D(jointTexture, vec2(0.875, row)));
        }
    #else
        uniform mat4 jointMatrices[JOINT_COUNT];

        mat4 jointMatrix(float joint) {
            return jointMatrices[int(joint)];
        }
    #endif

    #define INFLUENCE(lane) (jointMatrix(joints.lane) * jointWeights.lane)
#endif

/**
 * The matrix of cofactors. It turns normals as the inverse transpose does,
 * up to a scale, and needs no division.
 */
mat3 cofactors(const in mat4 m) {
    return mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
}

void main() {
    vec3 local = position;
    #if MORPH_COUNT > 0
        local += morphOffset0 * morphWeights[0];
    #endif
    #if MORPH_COUNT > 1
        local += morphOffset1 * morphWeights[1];
    #endif
    #if MORPH_COUNT > 2
        local += morphOffset2 * morphWeights[2];
    #endif

    mat4 toWorld = model;
    #ifdef IS_INSTANCED
        toWorld *= instance;
    #endif
    #if JOINT_COUNT > 0
        toWorld *= INFLUENCE(x) + INFLUENCE(y) + INFLUENCE(z) + INFLUENCE(w);
    #endif

    vec4 world = toWorld * vec4(local, 1.0);
    vec4 eye = view * world;
    vWorldPosition = world.xyz;
    vNormal = normalize(cofactors(toWorld) * normal);
    vTexCoord = (texCoordTransform * vec3(texCoord, 1.0)).xy;

    #ifdef HAS_VERTEX_COLORS
        vColor = color;
    #endif
    #ifdef HAS_SHADOWS
        // Moving along the normal keeps a surface from shadowing itself.
        vShadowCoord = worldToShadow * vec4(world.xyz + vNormal * shadowNormalOffset, 1.0);
    #endif
    #ifdef HAS_FOG
        vViewDepth = -eye.z;
    #endif

    gl_Position = projection * eye;
}
