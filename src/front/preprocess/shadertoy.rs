//! The text that Shadertoy puts around what its users write.

pub(crate) const HEAD: &str = "\
#version 300 es
precision highp float;
precision highp int;
precision mediump sampler3D;
#define HW_PERFORMANCE 1
uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;
out vec4 shadertoy_output;
";

pub(crate) const HEAD_NAME: &str = "<shadertoy>";
pub(crate) const TAIL_NAME: &str = "<shadertoy main>";

pub(super) const TAIL: &str = "\
void main() {
    shadertoy_output = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(shadertoy_output, gl_FragCoord.xy);
}
";
