// A whole scene in one shader: a ring and a drop above a tiled floor, found by sphere tracing.
precision highp float;

#define STEPS 96
#define FAR 30.0
#define CLOSE 0.001

uniform vec2 resolution;
uniform float time;

const vec3 SUN = normalize(vec3(0.6, 0.7, -0.4));
const int FLOOR = 0, RING = 1, DROP = 2;

struct Hit {
    float gap;
    int object;
};

mat2 turn(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

float ring(vec3 p, float radius, float thickness) {
    return length(vec2(length(p.xz) - radius, p.y)) - thickness;
}

Hit nearer(Hit a, Hit b) {
    if (a.gap < b.gap) return a;
    return b;
}

Hit scene(vec3 p) {
    vec3 tilted = p - vec3(0.0, 1.3, 0.0);
    tilted.yz *= turn(0.7 * time);
    float drop = distance(p, vec3(0.0, 1.3 + 0.3 * sin(2.0 * time), 0.0)) - 0.4;
    return nearer(Hit(p.y, FLOOR), nearer(Hit(ring(tilted, 1.0, 0.15), RING), Hit(drop, DROP)));
}

bool march(vec3 origin, vec3 direction, out float travelled, out int object) {
    travelled = 0.0;
    object = FLOOR;
    for (int i = 0; i < STEPS; ++i) {
        Hit hit = scene(origin + direction * travelled);
        object = hit.object;
        if (hit.gap < CLOSE * travelled) return true;
        travelled += hit.gap;
        if (travelled > FAR) break;
    }
    return false;
}

#define SLOPE(axis) (scene(p + h.axis).gap - scene(p - h.axis).gap)

vec3 normalAt(vec3 p) {
    const vec2 h = vec2(CLOSE, 0.0);
    return normalize(vec3(SLOPE(xyy), SLOPE(yxy), SLOPE(yyx)));
}

// The closer a ray to the sun passes to something, the deeper the shade.
float shade(vec3 p) {
    float light = 1.0;
    for (float along = 0.1; along < 3.0; along += 0.1) {
        light = min(light, 8.0 * scene(p + SUN * along).gap / along);
    }
    return clamp(light, 0.0, 1.0);
}

vec3 sky(vec3 direction) {
    vec3 gradient = mix(vec3(0.8, 0.85, 0.9), vec3(0.2, 0.4, 0.8), sqrt(max(direction.y, 0.0)));
    return gradient + pow(max(dot(direction, SUN), 0.0), 200.0);
}

vec3 paint(int object, vec3 p) {
    if (object == RING) {
        return vec3(0.9, 0.6, 0.2);
    } else if (object == DROP) {
        return 0.5 + 0.5 * cos(time + p.y * 3.0 + vec3(0, 2, 4));
    }
    bool odd = fract(p.x * 0.5) < 0.5 ^^ fract(p.z * 0.5) < 0.5;
    return vec3(odd ? 0.25 : 0.6);
}

void main() {
    vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec3 origin = vec3(0.0, 1.6, -4.0);
    vec3 direction = normalize(vec3(screen.x, screen.y - 0.15, 1.8));
    origin.xz *= turn(0.2 * time);
    direction.xz *= turn(0.2 * time);

    vec3 color = sky(direction);
    float travelled;
    int object;
    if (march(origin, direction, travelled, object)) {
        vec3 p = origin + direction * travelled;
        vec3 normal = normalAt(p);
        vec3 lit = paint(object, p) * (0.2 * sky(normal) + max(dot(normal, SUN), 0.0) * shade(p));
        lit += sky(reflect(direction, normal)) * pow(1.0 + dot(direction, normal), 5.0);
        color = mix(lit, color, smoothstep(0.3 * FAR, FAR, travelled));
    }
    gl_FragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
