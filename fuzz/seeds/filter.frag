// 000000040040
precision mediump float;
uniform float amount_of_the_effect_between_zero_and_one;
void main();
void main() {
    css_ColorMatrix = mat4(amount_of_the_effect_between_zero_and_one);
    css_MixColor = css_ColorMatrix[1] * smoothstep(0.0, 1.0, gl_FragCoord);
}
