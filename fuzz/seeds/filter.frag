//! css map_long_variable_names attributes_uniforms
precision mediump float;
uniform float amount_of_the_effect_between_zero_and_one;
void main();
void main() {
    css_ColorMatrix = mat4(amount_of_the_effect_between_zero_and_one);
    css_MixColor = css_ColorMatrix[1] * smoothstep(0.0, 1.0, gl_FragCoord);
}
