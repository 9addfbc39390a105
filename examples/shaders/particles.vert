// Particles with no state: the place of each follows from its seed and the time.
const float TAU = 6.2831853;
const vec3 GRAVITY = vec3(0.0, -9.81, 0.0);
const int RAMP_STOPS = 4;

attribute vec4 seed;  // Four random numbers from 0 to 1.

uniform mat4 viewProjection;
uniform vec3 emitter;
uniform vec2 speedRange;
uniform vec4 ramp[RAMP_STOPS];
uniform float time, lifetime, spread, drag, pointScale;
uniform bool bounces;

varying lowp vec4 vTint;
varying mat2 vSpin;

vec3 directionInCone(vec2 random) {
    float height = mix(1.0, cos(spread), random.x);
    float radius = sqrt(1.0 - height * height);
    return vec3(radius * cos(TAU * random.y), height, radius * sin(TAU * random.y));
}

vec4 tintAt(float progress) {
    float place = progress * float(RAMP_STOPS - 1);
    int stop = int(min(place, float(RAMP_STOPS - 2)));
    return mix(ramp[stop], ramp[stop + 1], place - float(stop));
}

void main() {
    float progress = fract(time / lifetime + seed.w);
    float age = progress * lifetime;
    vec3 velocity = directionInCone(seed.xy) * mix(speedRange.x, speedRange.y, seed.z);

    // The closed form of motion under gravity and linear drag.
    vec3 place = emitter;
    if (drag > 0.001) {
        vec3 terminal = GRAVITY / drag;
        place += terminal * age + (velocity - terminal) * (1.0 - exp(-drag * age)) / drag;
    } else {
        place += (velocity + 0.5 * GRAVITY * age) * age;
    }
    place.y = bounces && place.y < 0.0 ? -0.4 * place.y : place.y;

    float angle = (seed.x - 0.5) * TAU * age, c = cos(angle), s = sin(angle);
    vSpin = mat2(c, s, -s, c);
    vTint = tintAt(progress);
    gl_Position = viewProjection * vec4(place, 1.0);
    gl_PointSize = pointScale * (1.0 - progress * progress) / gl_Position.w;
}
