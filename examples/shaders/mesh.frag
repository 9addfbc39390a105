// The fragment stage of a material system: metals and dielectrics under several kinds of light.
// An engine writes the first block for each material.
#define HAS_BASE_COLOR_MAP
#define HAS_NORMAL_MAP
#define HAS_ENVIRONMENT
#define HAS_SHADOWS
#define HAS_FOG
#define POINT_LIGHT_COUNT 3
#define SPOT_LIGHT_COUNT 1
#define SHADOW_KERNEL 1
#define TONE_CURVE TONE_CURVE_FILMIC

#if defined(HAS_NORMAL_MAP) || defined(IS_FLAT_SHADED)
    #extension GL_OES_standard_derivatives : require
#endif

precision highp float;

// ---------------------------------------------------------------- common

#define PI 3.14159265
#define TINY 1e-5
#define TONE_CURVE_NONE 0
#define TONE_CURVE_REINHARD 1
#define TONE_CURVE_FILMIC 2

#define saturate(x) clamp(x, 0.0, 1.0)
#define facing(a, b) saturate(dot(a, b))

float square(float x) { return x * x; }
vec3 square(vec3 x) { return x * x; }

vec3 toLinear(vec3 encoded) {
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(encoded / 12.92, curve, step(0.04045, encoded));
}

vec3 toDisplay(vec3 linear) {
    vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(linear * 12.92, curve, step(0.0031308, linear));
}

// ---------------------------------------------------------------- material

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 reflectance;  // Seen head on.
    float roughness;
};

struct Radiance {
    vec3 diffuse;
    vec3 specular;
};

uniform vec3 eyePosition;
uniform vec4 baseColor;
uniform vec3 emission;
uniform float metalness;
uniform float roughness;
uniform float exposure;

varying vec3 vWorldPosition;
varying vec3 vNormal;
varying vec2 vTexCoord;

#ifdef HAS_VERTEX_COLORS
    varying lowp vec4 vColor;
#endif
#ifdef HAS_BASE_COLOR_MAP
    uniform sampler2D baseColorMap;
#endif
#ifdef HAS_METAL_ROUGHNESS_MAP
    uniform sampler2D metalRoughnessMap;
#endif
#ifdef HAS_OCCLUSION_MAP
    uniform sampler2D occlusionMap;
    uniform float occlusionStrength;
#endif
#ifdef ALPHA_CUTOFF
    uniform float alphaCutoff;
#endif

#ifdef HAS_NORMAL_MAP
    uniform sampler2D normalMap;
    uniform float normalStrength;

    /* The mesh has no tangents, so they come from how the position and the
     * texture coordinate change between neighbouring pixels. */
    vec3 bendNormal(vec3 normal) {
        vec3 alongX = dFdx(vWorldPosition), alongY = dFdy(vWorldPosition);
        vec2 uvX = dFdx(vTexCoord), uvY = dFdy(vTexCoord);
        vec3 tangent = (alongX * uvY.t - alongY * uvX.t) * sign(uvX.s * uvY.t - uvY.s * uvX.t);
        tangent = normalize(tangent - normal * dot(normal, tangent));

        vec3 bent = texture2D(normalMap, vTexCoord).xyz * 2.0 - 1.0;
        bent.xy *= normalStrength;
        return normalize(mat3(tangent, cross(normal, tangent), normal) * bent);
    }
#endif

Surface describeSurface(vec3 color) {
    Surface surface;
    surface.position = vWorldPosition;
    surface.toEye = normalize(eyePosition - vWorldPosition);

    #ifdef IS_FLAT_SHADED
        surface.normal = normalize(cross(dFdx(vWorldPosition), dFdy(vWorldPosition)));
    #else
        surface.normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
    #endif
    #ifdef HAS_NORMAL_MAP
        surface.normal = bendNormal(surface.normal);
    #endif

    vec2 finish = vec2(metalness, roughness);
    #ifdef HAS_METAL_ROUGHNESS_MAP
        finish *= texture2D(metalRoughnessMap, vTexCoord).bg;
    #endif
    surface.diffuse = color * (1.0 - finish.x);
    surface.reflectance = mix(vec3(0.04), color, finish.x);
    surface.roughness = clamp(finish.y, 0.05, 1.0);
    return surface;
}

// ---------------------------------------------------------------- reflection

// Schlick's approximation.
vec3 fresnel(vec3 reflectance, float cosine) {
    return mix(reflectance, vec3(1.0), pow(1.0 - cosine, 5.0));
}

// The GGX distribution of microfacets.
float distribution(float alpha, float cosHalf) {
    return square(alpha / (square(cosHalf) * (square(alpha) - 1.0) + 1.0)) / PI;
}

// Smith's masking and shadowing, with the denominator of the model folded in.
float visibility(float alpha, float cosLight, float cosEye) {
    float towardsEye = cosLight * mix(cosEye, 1.0, alpha);
    float towardsLight = cosEye * mix(cosLight, 1.0, alpha);
    return 0.5 / max(towardsEye + towardsLight, TINY);
}

void addLight(const in Surface surface, vec3 toLight, vec3 intensity, inout Radiance radiance) {
    float cosLight = facing(surface.normal, toLight);
    if (cosLight <= 0.0) return;

    vec3 halfway = normalize(toLight + surface.toEye);
    float alpha = square(surface.roughness);
    vec3 reflected = fresnel(surface.reflectance, facing(halfway, toLight));
    float lobe = distribution(alpha, facing(surface.normal, halfway))
        * visibility(alpha, cosLight, facing(surface.normal, surface.toEye));

    radiance.diffuse += intensity * cosLight * (1.0 - reflected) * surface.diffuse / PI;
    radiance.specular += intensity * cosLight * reflected * lobe;
}

// ---------------------------------------------------------------- lights

uniform vec3 toSun;
uniform vec3 sunIntensity;

// The inverse square law, eased to zero at the light's range.
float falloff(vec3 offset, float range) {
    float squared = dot(offset, offset);
    return square(saturate(1.0 - square(squared / square(range)))) / max(squared, 0.01);
}

#if POINT_LIGHT_COUNT > 0
    struct PointLight {
        vec3 position;
        vec3 intensity;
        float range;
    };
    uniform PointLight pointLights[POINT_LIGHT_COUNT];
#endif

#if SPOT_LIGHT_COUNT > 0
    struct SpotLight {
        vec3 position;
        vec3 direction;
        vec3 intensity;
        vec2 cone;  // The cosines of the outer and the inner angle.
        float range;
    };
    uniform SpotLight spotLights[SPOT_LIGHT_COUNT];
#endif

#ifdef HAS_ENVIRONMENT
    uniform samplerCube environment;
    uniform float environmentLevels;
    uniform vec3 irradianceHarmonicCoefficients[4];

    void addEnvironment(const in Surface surface, inout Radiance radiance) {
        vec3 n = surface.normal;
        vec3 irradiance = irradianceHarmonicCoefficients[0] + irradianceHarmonicCoefficients[1] * n.y
            + irradianceHarmonicCoefficients[2] * n.z + irradianceHarmonicCoefficients[3] * n.x;
        radiance.diffuse += surface.diffuse * max(irradiance, 0.0);

        // Rougher surfaces read blurrier levels.
        vec4 mirrored = textureCube(environment, reflect(-surface.toEye, n), surface.roughness * environmentLevels);
        vec3 reflected = fresnel(surface.reflectance, facing(n, surface.toEye));
        radiance.specular += square(mirrored.rgb * mirrored.a * 4.0) * mix(reflected, surface.reflectance, surface.roughness);
    }
#endif

// ---------------------------------------------------------------- shadows

#ifdef HAS_SHADOWS
    uniform sampler2D shadowMap;
    uniform vec2 shadowTexel;
    varying vec4 vShadowCoord;

    // Depth is spread over the four bytes of a texel.
    const vec4 BYTE_WEIGHTS = 1.0 / vec4(1.0, 255.0, 255.0 * 255.0, 255.0 * 255.0 * 255.0);

    float isLit(vec2 uv, float depth) {
        return step(depth, dot(texture2D(shadowMap, uv), BYTE_WEIGHTS));
    }

    float sunlight() {
        vec3 coord = vShadowCoord.xyz / vShadowCoord.w;
        if (any(lessThan(coord, vec3(0.0))) || any(greaterThan(coord, vec3(1.0)))) return 1.0;

        #if SHADOW_KERNEL == 0
            return isLit(coord.xy, coord.z);
        #else
            float lit = 0.0;
            for (int y = -SHADOW_KERNEL; y <= SHADOW_KERNEL; y++) {
                for (int x = -SHADOW_KERNEL; x <= SHADOW_KERNEL; x++) {
                    lit += isLit(coord.xy + vec2(x, y) * shadowTexel, coord.z);
                }
            }
            return lit / square(float(2 * SHADOW_KERNEL + 1));
        #endif
    }
#else
    #define sunlight() 1.0
#endif

// ---------------------------------------------------------------- output

#ifdef HAS_FOG
    uniform vec3 fogColor;
    uniform float fogDensity;
    varying float vViewDepth;
#endif

vec3 toneMap(vec3 color) {
    #if TONE_CURVE == TONE_CURVE_NONE
        return saturate(color);
    #elif TONE_CURVE == TONE_CURVE_REINHARD
        return color / (1.0 + dot(color, vec3(0.2126, 0.7152, 0.0722)));
    #elif TONE_CURVE == TONE_CURVE_FILMIC
        vec3 toe = color * color / (color + 0.08);
        return 1.0 - exp2(-1.8 * toe);
    #else
        #error TONE_CURVE names no curve
    #endif
}

void main() {
    vec4 color = baseColor;
    #ifdef HAS_VERTEX_COLORS
        color *= vColor;
    #endif
    #ifdef HAS_BASE_COLOR_MAP
        vec4 texel = texture2D(baseColorMap, vTexCoord);
        color *= vec4(toLinear(texel.rgb), texel.a);
    #endif
    #ifdef ALPHA_CUTOFF
        if (color.a < alphaCutoff) discard;
    #endif

    Surface surface = describeSurface(color.rgb);
    Radiance radiance = Radiance(vec3(0.0), vec3(0.0));

    #ifdef HAS_ENVIRONMENT
        addEnvironment(surface, radiance);
    #endif
    #ifdef HAS_OCCLUSION_MAP
        float open = mix(1.0, texture2D(occlusionMap, vTexCoord).r, occlusionStrength);
        radiance.diffuse *= open;
        radiance.specular *= open;
    #endif

    addLight(surface, toSun, sunIntensity * sunlight(), radiance);

    #if POINT_LIGHT_COUNT > 0
        for (int i = 0; i < POINT_LIGHT_COUNT; i++) {
            vec3 offset = pointLights[i].position - surface.position;
            addLight(surface, normalize(offset), pointLights[i].intensity * falloff(offset, pointLights[i].range), radiance);
        }
    #endif
    #if SPOT_LIGHT_COUNT > 0
        for (int i = 0; i < SPOT_LIGHT_COUNT; i++) {
            SpotLight light = spotLights[i];
            vec3 offset = light.position - surface.position;
            float beam = smoothstep(light.cone.x, light.cone.y, -dot(normalize(offset), light.direction));
            addLight(surface, normalize(offset), light.intensity * beam * falloff(offset, light.range), radiance);
        }
    #endif

    vec3 outgoing = radiance.diffuse + radiance.specular + emission;
    #ifdef HAS_FOG
        outgoing = mix(fogColor, outgoing, exp(-square(fogDensity * vViewDepth)));
    #endif
    gl_FragColor = vec4(toDisplay(toneMap(outgoing * exposure)), color.a);
}
