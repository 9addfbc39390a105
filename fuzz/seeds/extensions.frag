//! webgl glsl line_directives source_path timing_restrictions dependency_graph
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_frag_depth : warn
#extension GL_EXT_draw_buffers : require
precision highp float;
uniform lowp samplerExternalOES video;
uniform lowp sampler2DRect tile;
varying vec3 at;
void main() {
    vec4 frame = texture2DProj(video, at), edge;
    edge.xy = fwidth(frame.xy) + dFdx(at.xy);
    for (int i = 0; i < gl_MaxDrawBuffers; i++) gl_FragData[i] = at.z > 0.0 ? edge : frame;
    gl_FragDepthEXT = texture2DRect(tile, at.xy).x;
}
