//! files shadertoy define webgl2 lint
#include "1"
void mainImage(out vec4 colour, in vec2 at) {
	colour = vec4(wave(at.x), iTime, HALF, 1);
}
#pragma once
#include "1"
float wave(float x) { return TWICE(sin(x)) * scale; }
const float scale = 2.0;
