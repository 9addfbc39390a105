// A textured quad, placed by a 2D transform.
attribute vec2 position;
attribute vec2 texCoord;
attribute vec4 tint;

uniform mat3 projection;

varying vec2 vTexCoord;
varying vec4 vTint;

void main() {
    vTexCoord = texCoord;
    vTint = vec4(tint.rgb * tint.a, tint.a);
    gl_Position = vec4((projection * vec3(position, 1.0)).xy, 0.0, 1.0);
}
