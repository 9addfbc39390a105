//! The text that hosts search, names, and `#line`.

use shaderlang::{Options, Output, Spec};

use super::*;

const VERTEX: &str = "
    struct Light { vec3 direction; float power; mat2 spin; };
    uniform Light lights[2];
    uniform mat4 transform;
    uniform sampler2D heights;
    uniform float unused;
    attribute vec4 position;
    attribute vec3 normal;
    attribute vec2 spare;
    varying float shade;
    varying vec2 places[2];
    varying mat4 unwritten[2];
    const float HALF = 0.5;
    float gain = 2.0, start = position.x;
    float lit(Light light);
    void main() {
        gl_Position = transform * position + texture2D(heights, position.xy);
        gl_PointSize = gl_DepthRange.far * gain;
        for (int i = 0; i < 2; i++) {
            shade += lit(lights[i]) * HALF;
            places[i] = lights[i].spin * vec2(start);
        }
    }
    float lit(Light light) { return max(dot(light.direction, normal), 0.0) * light.power; }
    float uncalled() { return unused + spare.x; }";

const FRAGMENT: &str = "
    #extension GL_EXT_frag_depth : require
    precision mediump float;
    struct Layer { sampler2D image; float weight; };
    uniform Layer layers[2];
    uniform samplerCube sky;
    varying float shade;
    varying vec2 places[2], unread;
    vec4 look(Layer layer, vec2 place) { return texture2D(layer.image, mod(place, 1.0)) * layer.weight; }
    void main() {
        vec4 sum;
        for (int i = 0; i < 2; i++) sum += look(layers[i], places[i]);
        if (shade < 0.0) discard;
        else if (gl_FrontFacing) sum *= textureCube(sky, gl_FragCoord.xyz, 1.0);
        else { sum = shade > 1.0 ? look(layers[0], gl_PointCoord) : sum; }
        gl_FragDepthEXT = fract(shade);
        gl_FragColor = sum;
    }";

#[test]
fn a_vertex_shader_in_both_models() {
    insta::assert_snapshot!("vertex_model_3", vertex(Output::Hlsl9).code(VERTEX));
    insta::assert_snapshot!("vertex_model_4", vertex(Output::Hlsl11).code(VERTEX));
}

#[test]
fn a_fragment_shader_in_both_models() {
    let code = |setup: Setup| setup.resources(|resources| resources.ext_frag_depth = true).code(FRAGMENT);
    insta::assert_snapshot!("fragment_model_3", code(model_3()));
    insta::assert_snapshot!("fragment_model_4", code(model_4()));
}

#[test]
fn an_empty_shader_has_its_markers_and_ends_in_a_newline() {
    let fragment = "// Varyings\n\nstatic float4 gl_Color[1] = {float4(0, 0, 0, 0)};\n\nvoid gl_main()\n{\n}\n";
    assert_eq!(model_4().code("void main() {}"), fragment);
    let interface = "// Attributes\n\nstatic float4 gl_Position = float4(0, 0, 0, 0);\n\n// Varyings\n\n";
    assert_eq!(vertex(Output::Hlsl11).code("void main() {}"), format!("{interface}void gl_main()\n{{\n}}\n"));
}

#[test]
fn no_compile_depends_on_the_one_before() {
    for setup in [model_3(), model_4()] {
        let setup = setup.resources(|resources| resources.ext_frag_depth = true);
        let mut compiler = setup.compiler();
        let plain = shader("struct S { float a; }; uniform S s;", "v = texture2D(t, u.xy) * s.a;");
        for source in [FRAGMENT, &plain, FRAGMENT] {
            let (warm, cold) = (compiler.compile(source, setup.options).unwrap(), setup.accept(source));
            assert_eq!((warm.code(), warm.registers()), (cold.code(), cold.registers()));
        }
    }
}

#[test]
fn lists_are_sorted_by_the_written_name() {
    let long = "a".repeat(40);
    let source = format!("attribute float {long}, z, B, b; void main() {{ gl_Position = vec4({long}, z, B, b); }}");
    let code = vertex(Output::Hlsl9).with(Options::MAP_LONG_VARIABLE_NAMES).code(&source);
    let names = code.lines().skip(1).take(4).map(|line| &line["static float ".len()..][..2]);
    assert_eq!(names.collect::<Vec<_>>(), ["_B", "_b", "_w", "_z"]);
}

#[test]
fn gl_color_has_every_target_only_with_the_extension() {
    let setup = model_4().resources(|resources| (resources.ext_draw_buffers, resources.max_draw_buffers) = (true, 4));
    let source = "uniform int k; void main() { gl_FragData[k] = (k, gl_FragData)[k]; }";
    let setup = setup.with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    let many = setup.code(&format!("#extension GL_EXT_draw_buffers : enable\n{source}"));
    assert_has(&many, "static float4 gl_Color[4] = (float4[4])0;\n");
    assert_has(&many, "#define GL_USES_FRAG_DATA\n#define GL_USES_MRT\n");
    assert_eq!(many.matches("0.0, 3.0)").count(), 2);
    let one = setup.code(source);
    assert_lacks(&one, "MRT");
    assert_eq!(one.matches("0.0, 0.0)").count(), 2);
}

#[test]
fn a_short_gl_color_is_passed_through_a_whole_array() {
    let setup = model_4().resources(|resources| resources.max_draw_buffers = 2);
    assert_eq!(
        body(&setup, "void f(inout vec4 all[2]) {}", "f(gl_FragData);"),
        "float4 tmp1[2] = (float4[2])0; tmp1[0] = gl_Color[0]; _f(tmp1); gl_Color[0] = tmp1[0];"
    );
}

#[test]
fn the_colour_flag_is_that_of_the_output_that_is_written() {
    for (statement, flag) in [("gl_FragData[0] = gl_FragColor;", "DATA"), ("gl_FragColor = gl_FragData[0];", "COLOR")] {
        let code = model_3().code(&shader("", statement));
        assert_eq!(code.matches("GL_USES_").count(), 1);
        assert_has(&code, &format!("#define GL_USES_FRAG_{flag}\n"));
    }
}

#[test]
fn a_css_shader_declares_its_outputs() {
    let code = model_4().spec(Spec::CssShaders).code("void main() { css_MixColor = css_ColorMatrix[0]; }");
    assert_has(&code, "static float4 css_MixColor = ");
    assert_has(&code, "static float4x4 css_ColorMatrix = ");
}

#[test]
fn no_name_hides_another() {
    assert_becomes(
        "float y = x; { float x = x + 1.0; float y = y * x; } for (int i = 0; i < 2; i++) x++; int i = 1;",
        "float _y = _x; { float _1x = _x + 1.0; float _2y = _y * _1x; }
         for (int _i = 0; _i < 2; _i++) { _x++; } int _3i = 1;",
    );
    assert_eq!(body(&model_4(), "", "float late = x; } uniform float late; void f() {"), "float _1late = _x;");
}

#[test]
fn overloads_and_structs_have_names_of_their_own() {
    let top = "struct S { float a; }; float f(vec4) { return 1.0; } float f(mat2) { return 2.0; }";
    let code = flat(&model_4().code(&shader(top, "S s; struct S { int a; } z; struct { S s; } y; x = f(u) + f(m);")));
    assert_has(&code, "struct _1S { float _a; }; struct _2S { int _a; }; struct Nameless3 { _2S _s; }; // Varyings");
    assert_has(&code, "float _f(float4 arg1) { return 1.0; } float _4f(float2x2 arg2) { return 2.0; }");
    assert_has(&code, "_x = _f(_u) + _4f(_m);");
}

#[test]
fn a_name_cannot_set_a_flag() {
    assert_lacks(&model_3().code(&shader("", "float GL_USES_MRT = x;")), "GL_USES_");
}

fn with_path(path: &[u8], source: &str) -> String {
    let (setup, options) = (model_3(), Options::OBJECT_CODE | Options::LINE_DIRECTIVES | Options::SOURCE_PATH);
    setup.compiler().compile_strings([path, source.as_bytes()], options).unwrap().code().to_owned()
}

#[test]
fn each_statement_follows_its_line() {
    let source = "int n;\nint f() {\nreturn n++;\n}\nvoid main() {\nif (n > 0)\nn = 1;\nelse if (n < 0 && f() > 0)
                  \n#line 40\nwhile (n < 0) { {\ndiscard; } }\n}";
    insta::assert_snapshot!(with_path(b"", source));
    let unnumbered = model_3().code(source);
    let numbered = with_path(b"a.frag", source);
    assert_eq!(
        numbered.split_inclusive('\n').filter(|line| !line.starts_with("#line")).collect::<String>(),
        unnumbered
    );
}

#[test]
fn a_path_cannot_escape_from_its_quotes() {
    for (path, written) in [
        (&br"C:\my shaders\a.frag"[..], r"C:\my shaders\a.frag"),
        (b"a\"b\nc\rd\0e\xC3\xA9", "a_b_c_d_e__"),
        (br"dir\", r"dir\\"),
        (br"dir\\", r"dir\\"),
        (b"GL_USES_MRT// Varyings", "GL_USES-MRT// Varying-"),
    ] {
        assert_has(&with_path(path, "void main() {}"), &format!("\n#line 1 \"{written}\"\nvoid gl_main()\n"));
    }
}
