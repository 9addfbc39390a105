use shaderlang::Resources;

use super::{fragment, vertex};
use crate::check;

fn offer_all(resources: &mut Resources) {
    (resources.ovr_multiview, resources.ovr_multiview2, resources.angle_multi_draw) = (true, true, true);
    (resources.ext_blend_func_extended, resources.max_dual_source_draw_buffers) = (true, 1);
    (resources.ext_shader_texture_lod, resources.arb_texture_rectangle) = (true, true);
    (resources.oes_egl_image_external_essl3, resources.nv_egl_stream_consumer_external) = (true, true);
}

#[test]
fn in_a_vertex_shader() {
    check(
        &vertex().today().resources(offer_all),
        "#version 300 es\n@\nvoid main() {}",
        &[
            ("#extension GL_OVR_multiview : enable\nlayout(num_views = 2) in; uint f() { return gl_ViewID_OVR; }", ""),
            ("layout(num_views = 2) in;", "needs '#extension GL_OVR_multiview2"),
            ("#extension GL_OVR_multiview2 : enable\nlayout(num_views = 5) in;", "from 1 to 4"),
            (
                "#extension GL_OVR_multiview2 : enable\nlayout(num_views = 1) in; layout(num_views = 2) in;",
                "an earlier declaration gives 1",
            ),
            ("#extension GL_ANGLE_multi_draw : require", "not supported"),
            ("#extension GL_OES_standard_derivatives : require", "built into '#version 300 es'"),
            ("uniform sampler2DRect s; vec4 f() { return textureProj(s, vec4(1)); }", ""),
            ("#extension GL_ARB_texture_rectangle : disable\nuniform sampler2DRect s;", "needs '#extension"),
            (
                "#extension GL_OES_EGL_image_external_essl3 : enable\nuniform samplerExternalOES s; ivec2 f() { return textureSize(s, 0); }",
                "",
            ),
            ("uniform samplerExternalOES s;", "needs '#extension"),
        ],
    );
}

#[test]
fn in_a_fragment_shader() {
    check(
        &fragment().today().resources(offer_all),
        "@\nvoid main() {}",
        &[
            (
                "#extension GL_EXT_shader_texture_lod : enable\nuniform sampler2D s; void f() { texture2DLodEXT(s, vec2(0), 1.0); }",
                "",
            ),
            (
                "uniform sampler2D s; void f() { texture2DLodEXT(s, vec2(0), 1.0); }",
                "needs '#extension GL_EXT_shader_texture_lod",
            ),
            (
                "#extension GL_NV_EGL_stream_consumer_external : enable\nuniform samplerExternalOES s; void f() { texture2D(s, vec2(0)); }",
                "",
            ),
            (
                "#extension GL_EXT_blend_func_extended : enable\nvoid f() { gl_FragData[0] = gl_SecondaryFragColorEXT; }",
                "and not both",
            ),
            (
                "#version 300 es\n#extension GL_EXT_blend_func_extended : enable\nlayout(location = 0) out int a; layout(location = 0, index = 1) out int b; out int c;",
                "",
            ),
            (
                "#version 300 es\n#extension GL_EXT_blend_func_extended : enable\nlayout(location = 1, index = 1) out int b;",
                "dual-source",
            ),
            (
                "#version 300 es\n#extension GL_EXT_blend_func_extended : enable\nlayout(index = 0) out int b;",
                "needs a 'location'",
            ),
            ("uniform highp float tolerated;", ""),
        ],
    );
}
