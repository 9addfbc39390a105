precision mediump float;

uniform sampler2D atlas;

varying vec2 vTexCoord;
varying vec4 vTint;

void main() {
    gl_FragColor = texture2D(atlas, vTexCoord) * vTint;
}
