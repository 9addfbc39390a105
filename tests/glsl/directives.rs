//! What each extension leaves in the code.

use shaderlang::{Output, Spec};

use crate::common::{fragment, vertex};
use crate::{assert_has, assert_lacks, below, flat_300, versions_with};

#[test]
fn a_directive_that_adds_nothing_to_the_version_is_dropped() {
    let setup =
        fragment().spec(Spec::Gles3).resources(|it| (it.oes_standard_derivatives, it.ovr_multiview2) = (true, true));
    let source =
        "#extension GL_OES_standard_derivatives : require\n#extension GL_OVR_multiview2 : require\nvoid main() {}";
    assert_eq!(setup.code(source), "#extension GL_OES_standard_derivatives : require\nvoid main() {\n}\n");
    assert_eq!(flat_300(&setup, source), "#version 300 es #extension GL_OVR_multiview2 : require void main() { }");
}

#[test]
fn multiview_keeps_one_directive_before_its_layout() {
    let setup = vertex().resources(|it| (it.ovr_multiview, it.ovr_multiview2) = (true, true));
    let rest = "layout(num_views = 2) in; layout(location = 0) in vec4 p; void main() { gl_ViewID_OVR; }";
    let both = format!("#extension GL_OVR_multiview : enable\n#extension GL_OVR_multiview2 : require\n{rest}");
    assert_has(&flat_300(&setup, &both), "es #extension GL_OVR_multiview2 : require layout(num_views = 2) in;");
    let old = format!("#version 300 es\n#extension GL_OVR_multiview : enable\n{rest}");
    assert_eq!(versions_with(&setup, &old, "0 #extension GL_OVR_multiview : enable"), below(500));
    assert_eq!(versions_with(&setup, &old, "location : require layout(num_views = 2) in;"), below(330));
}

#[test]
fn draw_parameters_become_uniforms_that_no_name_meets() {
    let setup = vertex()
        .resources(|it| (it.angle_multi_draw, it.angle_base_vertex_base_instance_shader_builtin) = (true, true))
        .settings(|it| (it.emulate_gl_draw_id, it.emulate_gl_base_vertex_base_instance) = (true, true));
    let source = "#extension GL_ANGLE_multi_draw : require
        #extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require
        uniform int angle_DrawID; void main() { gl_PointSize = float(gl_DrawID + gl_BaseInstance - angle_DrawID); }";
    for (setup, own) in [(setup.clone(), "webgl_"), (setup.today(), "_uangle_DrawID")] {
        let code = flat_300(&setup, source);
        assert_has(&code, "es uniform highp int angle_DrawID; uniform highp int angle_BaseInstance; uniform");
        assert_has(&code, &format!("angle_DrawID + angle_BaseInstance - {own}"));
        assert_lacks(&code, "BaseVertex");
    }
}

#[test]
fn draw_buffers_may_have_nvidias_name() {
    let setup = fragment().resources(|it| (it.ext_draw_buffers, it.nv_draw_buffers) = (true, true));
    let code = setup.code("#extension GL_EXT_draw_buffers : require\nvoid main() {}");
    assert!(code.starts_with("#extension GL_NV_draw_buffers : require\nvoid"), "{code}");
}

#[test]
fn explicit_levels_have_each_dialects_names() {
    let setup = fragment().resources(|it| it.ext_shader_texture_lod = true);
    let source = "#extension GL_EXT_shader_texture_lod : enable
        uniform sampler2D s; uniform samplerCube c; uniform lowp vec3 texture2DProjLod;
        void main() { lowp vec3 p = texture2DProjLod; texture2DProjLodEXT(s, p, 1.0); textureCubeGradEXT(c, p, p, p); }";
    for (output, start, level, gradient) in [
        (
            Output::Essl,
            "#extension GL_EXT_shader_texture_lod : enable\nuniform",
            "texture2DProjLodEXT(",
            "CubeGradEXT(",
        ),
        (Output::Glsl, "#extension GL_ARB_shader_texture_lod : require\nuniform", "texture2DProjLod(", "CubeGradARB("),
        (Output::Glsl130, "#version 130\nuniform", "textureProjLod(", "textureGrad("),
    ] {
        let code = setup.clone().output(output).code(source);
        assert!(code.starts_with(start) && code.contains(level) && code.contains(gradient), "{code}");
        assert_eq!(code.contains("vec3 texture2DProjLod;"), output == Output::Essl);
    }
}

#[test]
fn a_second_source_keeps_its_index() {
    let setup = fragment().resources(|it| (it.ext_blend_func_extended, it.max_dual_source_draw_buffers) = (true, 1));
    let source = "#extension GL_EXT_blend_func_extended : require\nlayout(location = 0, index = 1) out lowp vec4 o; void main() {}";
    assert_has(&flat_300(&setup, source), "extended : require layout(location = 0, index = 1) out lowp vec4 o;");
    assert_has(&flat_300(&setup.output(Output::Glsl330), source), "330 layout(location = 0, index = 1) out vec4 o;");
}
