use shaderlang::{Resources, Spec};

use crate::check;
use crate::common::{fragment, vertex};

fn all_extensions(resources: &mut Resources) {
    resources.oes_standard_derivatives = true;
    resources.oes_egl_image_external = true;
    resources.arb_texture_rectangle = true;
    resources.ext_draw_buffers = true;
    resources.ext_frag_depth = true;
    resources.max_draw_buffers = 4;
}

const FRAME: &str = "precision mediump float; uniform sampler2D flat_; uniform samplerCube cube;
    void main() { float f; vec2 v2; vec3 v3; vec4 v4; ivec3 i3; bvec3 b3; mat3 m3;\n@\n; }";

#[test]
fn generic_arguments_share_one_size() {
    check(
        &vertex(),
        FRAME,
        &[
            (
                "v3 = mix(v3, v3, f) + step(f, v3) + clamp(v3, f, f) + smoothstep(f, f, v3) + mod(v3, f) + atan(v3, v3)",
                "",
            ),
            ("f = dot(v2, v2) + length(f); m3 = matrixCompMult(m3, m3); v4 = refract(v4, v4, f)", ""),
            ("b3 = not(equal(lessThan(i3, i3), notEqual(v3, v3))); bool b = any(b3) && all(b3)", ""),
            ("dot(v2, v3)", "no overload takes (vec2, vec3)"),
            ("max(f, v2)", "no overload"),
            ("pow(v2, f)", "no overload"),
            ("abs(1)", "with these arguments this function needs '#version 300 es'"),
            ("abs(true)", "no overload"),
            ("cross(v2, v2)", "no overload"),
            ("lessThan(f, f)", "no overload"),
            ("lessThan(b3, b3)", "no overload"),
            ("clamp(f, f, f, f)", "no overload"),
        ],
    );
}

#[test]
fn each_stage_has_its_own() {
    let of_vertices =
        ["texture2DLod(flat_, v2, f)", "texture2DProjLod(flat_, v4, f)", "textureCubeLod(cube, v3, f)", "gl_Position"];
    let of_fragments =
        ["texture2D(flat_, v2, f)", "texture2DProj(flat_, v3, f)", "textureCube(cube, v3, f)", "gl_FragCoord"];
    for (own, other, uses, phrase) in [
        (vertex(), fragment(), of_vertices, "only a vertex shader"),
        (fragment(), vertex(), of_fragments, "only a fragment shader"),
    ] {
        check(&own, FRAME, &uses.map(|text| (text, "")));
        check(&other, FRAME, &uses.map(|text| (text, phrase)));
    }
}

#[test]
fn extensions_add_names() {
    check(
        &fragment(),
        FRAME,
        &[
            ("fwidth(f)", "needs the extension GL_OES_standard_derivatives, which is not supported"),
            ("gl_FragDepthEXT", "needs the extension GL_EXT_frag_depth"),
            ("texture2DRect(flat_, v2)", "no such function"),
        ],
    );
    check(&fragment(), "@ void main() {}", &[("lowp float dFdx(lowp float x) { return dFdx(x + 1.0); }", "")]);
    check(
        &fragment().resources(all_extensions),
        &format!("uniform sampler2DRect rect; uniform samplerExternalOES video; {FRAME}"),
        &[
            (
                "texture2DRect(rect, v2); texture2DRectProj(rect, v4); texture2D(video, v2); texture2DProj(video, v3)",
                "",
            ),
            ("texture2D(video, v2, f)", "no overload"),
            ("texture2D(rect, v2)", "no overload"),
            ("gl_FragData[0] = v4", ""),
            ("gl_FragData[1] = v4", "#extension GL_EXT_draw_buffers"),
            ("(f, gl_FragData)[1]", "#extension GL_EXT_draw_buffers"),
            ("#extension GL_EXT_draw_buffers : enable\ngl_FragData[3] = v4", ""),
            ("#extension GL_EXT_draw_buffers : enable\ngl_FragData[gl_MaxDrawBuffers] = v4", "out of range"),
            ("gl_FragDepthEXT = f", "#extension GL_EXT_frag_depth"),
            ("#extension GL_EXT_frag_depth : enable\ngl_FragDepthEXT = f", ""),
        ],
    );
}

#[test]
fn each_constant_is_its_resource() {
    let setup = vertex().resources(|resources| {
        resources.max_vertex_attribs = 11;
        resources.max_vertex_uniform_vectors = 12;
        resources.max_varying_vectors = 13;
        resources.max_vertex_texture_image_units = 14;
        resources.max_combined_texture_image_units = 15;
        resources.max_texture_image_units = 16;
        resources.max_fragment_uniform_vectors = 17;
        resources.max_draw_buffers = 18;
    });
    let names = "VertexAttribs VertexUniformVectors VaryingVectors VertexTextureImageUnits CombinedTextureImageUnits \
        TextureImageUnits FragmentUniformVectors DrawBuffers";
    let source: String = names.split(' ').map(|name| format!("uniform float a{name}[gl_Max{name}];")).collect();
    assert!(setup.accept(&(source + "void main() {}")).uniforms().iter().map(|uniform| uniform.size).eq(11..=18));
}

#[test]
fn css_shaders_have_other_outputs() {
    check(
        &fragment().spec(Spec::CssShaders),
        FRAME,
        &[
            ("css_MixColor = css_ColorMatrix * v4; css_ColorMatrix[0] = css_MixColor", ""),
            ("gl_FragColor", "no such variable"),
            ("gl_MaxDrawBuffers", "no such variable"),
        ],
    );
    check(&fragment(), FRAME, &[("css_MixColor", "no such variable")]);
}

#[test]
fn warn_covers_the_samplers_that_need_no_directive() {
    let setup = fragment().resources(|resources| resources.arb_texture_rectangle = true);
    let log = |behaviour: &str| {
        setup.log(&format!(
            "#extension GL_ARB_texture_rectangle : {behaviour}\nuniform sampler2DRect s; void main() {{}}"
        ))
    };
    assert_eq!(log("warn"), "WARNING: 0:2: 'sampler2DRect' : this uses the extension GL_ARB_texture_rectangle\n");
    assert_eq!(log("enable") + &log("disable"), "");
}

#[test]
fn no_directive_is_suggested_for_an_unsupported_extension() {
    let setup = fragment().resources(|resources| resources.max_draw_buffers = 2);
    setup.reject("void main() { gl_FragData[1] = vec4(0); }", "GL_EXT_draw_buffers, which is not supported");
}
