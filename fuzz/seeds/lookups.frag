//! webgl2 wgsl 309 rewrite_texel_fetch_offset_to_texel_fetch lint
#version 300 es
#extension GL_OES_EGL_image_external_essl3 : require
#extension GL_EXT_blend_func_extended : enable
precision mediump float;
uniform lowp sampler2DArrayShadow shadows;
uniform lowp usampler3D cells;
uniform lowp isampler2DArray tiles[2];
uniform samplerExternalOES video;
uniform sampler2D image;
in vec4 at;
layout(location = 0, index = 1) out vec4 colour;
vec4 blur(sampler2D from) { return textureProjGradOffset(from, at, at.xy, at.zw, ivec2(-1, 2)); }
void main() {
    colour = blur(image) * texture(shadows, at) + textureLodOffset(image, at.xy, 1.0, ivec2(0)) + texture(video, at.xy);
    colour += vec4(texelFetchOffset(tiles[1], textureSize(cells, 0), 0, ivec2(1))) + vec4(texture(cells, at.xyz, 0.5));
}
