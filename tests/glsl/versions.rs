//! GLSL 130 to 450, and what each lacks.

use shaderlang::{Options, Output, Spec};

use crate::common::{fragment, vertex};
use crate::{CORE, assert_has, assert_lacks, below, flat, versions_with};

#[test]
fn core_code_has_nothing_that_the_profile_removed() {
    let vertex_source = "attribute vec4 p; varying vec4 v; uniform sampler2D s; uniform samplerCube c;
        void main() { v = texture2DProjLod(s, p, 1.0) + textureCubeLod(c, p.xyz, 1.0); gl_Position = p; }";
    let fragment_source = "varying lowp vec4 v; uniform sampler2D s;
        void main() { gl_FragColor = texture2D(s, v.xy, 1.0) * texture2DProj(s, v) * float(gl_MaxVaryingVectors); }";
    for (output, version) in CORE {
        let setup = vertex().output(output);
        assert!(setup.code(vertex_source).starts_with(&format!("#version {version}\nin vec4 p;\nout vec4 v;\n")));
        assert_has(&flat(&setup, vertex_source), "textureProjLod(s, p, 1.0) + textureLod(c, p.xyz, 1.0)");
        let code = flat(&fragment().output(output), fragment_source);
        assert_has(&code, "out vec4 webgl_FragColor; in vec4 v;");
        assert_has(&code, "webgl_FragColor = texture(s, v.xy, 1.0) * textureProj(s, v) * 8.0;");
    }
}

#[test]
fn a_colour_is_declared_only_if_the_code_has_it() {
    let setup = fragment().output(Output::Glsl330).today();
    assert_lacks(
        &setup.code("invariant gl_FragData; void unused() { gl_FragColor = vec4(1); } void main() {}"),
        "Frag",
    );
    let setup = setup.resources(|it| (it.ext_draw_buffers, it.max_draw_buffers) = (true, 3));
    let code = setup.code("#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragData[2] = vec4(1); }");
    assert!(code.starts_with("#version 330\nout vec4 webgl_FragData[3];\n"), "{code}");
}

#[test]
fn an_extension_is_asked_for_only_where_the_version_needs_it() {
    for (source, extension) in [
        ("layout(location = 1) in vec4 p; void main() {}", "explicit_attrib_location"),
        ("in int i; void main() { gl_PointSize = intBitsToFloat(i); }", "shader_bit_encoding"),
        ("void main() { gl_PointSize = 1e40; }", "shader_bit_encoding"),
        ("in uint u; void main() { gl_Position.xy = unpackHalf2x16(u); }", "shader_bit_encoding"),
    ] {
        let (source, line) = (format!("#version 300 es\n{source}"), format!("#extension GL_ARB_{extension} : require"));
        assert_eq!(versions_with(&vertex(), &source, &line), below(330));
    }
    let unreached = "#version 300 es\nvec2 f(uint u) { return unpackHalf2x16(u) * 1e40; }
        void main() { gl_PointSize = intBitsToFloat(0); }";
    assert_eq!(versions_with(&vertex().today(), unreached, "#extension"), []);
}

#[test]
fn what_nothing_makes_up_for_is_an_error_that_names_it() {
    for (source, named, first) in [
        ("uniform B { float f; }; void main() {}", "uniform blocks", 140),
        ("void main() { gl_PointSize = float(gl_InstanceID); }", "gl_InstanceID", 140),
        ("in mat2 m; void main() { inverse(m); }", "inverse", 140),
        ("uniform B { float f; } b; void main() {}", "uniform blocks", 150),
        ("struct S { float f; }; out S s; void main() {}", "varyings that are structs", 150),
    ] {
        let source = format!("#version 300 es\n{source}");
        for (output, version) in CORE {
            let setup = vertex().spec(Spec::WebGl2).output(output);
            if version < first {
                assert_eq!(setup.reject(&source, named).line, 2);
            } else {
                setup.accept(&source);
            }
        }
    }
    let unneeded = "#version 300 es\nmat2 f(mat2 m) { return inverse(m) * float(gl_InstanceID); }
        void main() { gl_PointSize = inverse(mat2(2.0))[0][0]; }";
    vertex().spec(Spec::WebGl2).output(Output::Glsl130).today().accept(unneeded);
}

#[test]
fn the_compatibility_output_names_those_that_take_what_it_cannot() {
    let setup = fragment().spec(Spec::WebGl2).output(Output::Glsl);
    setup.reject("#version 300 es\nvoid main() {}", "ESSL and GLSL 130 to 450");
    let setup = setup.resources(|it| (it.ext_blend_func_extended, it.max_dual_source_draw_buffers) = (true, 1));
    let source =
        "#extension GL_EXT_blend_func_extended : require\nvoid main() { gl_SecondaryFragDataEXT[0] = vec4(1); }";
    setup.reject(source, "ESSL and GLSL 130 to 450");
    assert_has(&setup.output(Output::Glsl130).code(source), "#version 130\nout vec4 webgl_SecondaryFragData[1];");
}

#[test]
fn a_loop_that_selects_samplers_is_unrolled_below_400() {
    let source = |head: &str, index: &str| {
        format!(
            "struct S {{ sampler2D t; }}; uniform S s[2];
            void main() {{ for ({head}) gl_Position += texture2D(s[{index}].t, vec2(0)); for (int j = 0; j < 2; j++) {{}} }}"
        )
    };
    let counted = source("int i = 0; i < 2; i++", "i");
    for setup in [vertex(), vertex().with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)] {
        assert_eq!(versions_with(&setup, &counted, "texture(s[1].t"), below(400));
        assert_eq!(versions_with(&setup, &counted, "#extension"), []);
        assert_eq!(versions_with(&setup, &counted, "for (int j"), below(500));
    }
    let staying = source("float f = 0.0; f < 2.0; f++", "int(f)");
    assert_eq!(versions_with(&vertex(), &staying, "#extension GL_ARB_gpu_shader5 : enable"), below(400));
}

#[test]
fn rectangles_are_an_extension_of_130() {
    let setup = vertex().resources(|it| it.arb_texture_rectangle = true);
    for source in [
        "uniform sampler2DRect r; void main() { gl_Position = texture2DRectProj(r, vec3(1)); }",
        "#version 300 es\nuniform lowp sampler2DRect r; void main() { gl_Position = textureProj(r, vec3(1)); }",
    ] {
        assert_eq!(versions_with(&setup, source, "#extension GL_ARB_texture_rectangle : require"), [130]);
        assert_eq!(versions_with(&setup, source, "texture2DRectProj(r"), [130]);
        assert_eq!(versions_with(&setup, source, "textureProj(r"), below(500)[1..]);
    }
}
