use super::*;
use crate::program::Dialect;

fn text(seed: u64, edition: Edition) -> String {
    generate(seed, Purpose::Glsl, edition).sources(Dialect::Library).concat()
}

#[track_caller]
fn reaches(edition: Edition, syntax: &str, calls: &str) {
    let all: String = (0..2500).map(|seed| text(seed, edition)).collect();
    let functions = signatures::of(edition == Edition::Es300).iter().map(|signature| signature.name);
    let calls = calls.split_whitespace().chain(functions).map(|name| format!(" {name}("));
    let wanted = syntax.split_whitespace().map(String::from).chain(calls);
    assert_eq!(wanted.filter(|wanted| !all.contains(wanted)).collect::<Vec<_>>(), [""; 0], "no program has these");
}

#[test]
fn a_seed_fixes_the_program() {
    assert_eq!(text(7, Edition::Es300), text(7, Edition::Es300));
    assert_ne!(text(7, Edition::Es300), text(8, Edition::Es300));
}

#[test]
fn programs_reach_all_of_version_100() {
    let syntax = "++ -- += -= *= /= && || ^^ <= >= == != ? ! struct const attribute uniform varying invariant \
        precision lowp mediump highp inout for while do break continue discard return else #define #if #line \
        #extension #pragma samplerCube gl_FragData[1] gl_FragDepthEXT gl_PointCoord gl_FrontFacing gl_DepthRange";
    let calls = "texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod dFdx dFdy fwidth \
        float int bool vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4";
    reaches(Edition::Revision110, syntax, calls);
}

#[test]
fn programs_reach_all_of_version_300() {
    let syntax = "%= &= |= ^= <<= >>= ~ switch case default: .length() []( flat smooth centroid invariant location \
        std140 shared packed row_major column_major gl_VertexID gl_InstanceID gl_FragDepth sampler3D sampler2DArray \
        sampler2DShadow samplerCubeShadow sampler2DArrayShadow isampler2D usampler3D isamplerCube usampler2DArray";
    let calls = "texture textureProj textureLod textureOffset textureProjOffset textureLodOffset textureProjLod \
        textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset texelFetch \
        texelFetchOffset textureSize dFdx uint uvec2 uvec3 uvec4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3";
    reaches(Edition::Es300, syntax, calls);
}
