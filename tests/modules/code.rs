use shaderlang::{Coordinates, Severity};

use super::*;

#[test]
fn every_example_gives_every_output() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shaders")).unwrap() {
        let path = entry.unwrap().path();
        for output in OUTPUTS {
            let setup = if path.extension().unwrap() == "vert" { vertex(output) } else { fragment(output) };
            let setup = setup.spec(Spec::WebGl).resources(|it| it.oes_standard_derivatives = true);
            let translation = setup.accept(&std::fs::read_to_string(&path).unwrap());
            assert_ne!(translation.code().is_empty(), translation.spirv().is_empty());
        }
    }
}

#[test]
fn the_code_keeps_the_names() {
    let code = fragment(Output::Wgsl).code(&es300(
        "const float GAIN = 2.0; uniform vec4 tint; struct vs_main { float x; } fs_main;
         vec4 brighten(vec4 light) { vec4 doubled = light * GAIN; return doubled; }
         void main() { colour = brighten(tint) * fs_main.x; }",
    ));
    for phrase in [
        "const GAIN: f32",
        "fn brighten(light: vec4<f32>)",
        "let doubled = (light * GAIN);",
        "uniforms.tint",
        "fn fs_main(",
    ] {
        assert_has(&code, phrase);
    }
}

#[test]
fn indices_are_clamped_and_locals_start_at_zero_on_every_trip() {
    let source = es300(
        "uniform int at; void main() { for (int i = 0; i < at; i++) { float a[3]; a[at] += 1.0; colour.x += a[0]; } }",
    );
    let code = fragment(Output::Wgsl).spec(Spec::Gles3).code(&source);
    let (_, in_loop) = code.split_once("loop {").unwrap();
    assert_has(in_loop, "a = array<f32, 3>();");
    assert_has(in_loop, ", 0i, 2i)]");
}

#[test]
fn depth_and_y_are_converted_as_asked() {
    let code = |coordinates| {
        vertex(Output::Wgsl).settings(|it| it.coordinates = coordinates).code("void main() { gl_Position = vec4(3); }")
    };
    let converts =
        |coordinates| ["* 0.5f", "vec4<f32>(1f, -1f, 1f, 1f)"].map(|phrase| code(coordinates).contains(phrase));
    assert_eq!(
        [Coordinates::Upright, Coordinates::BottomUp, Coordinates::Unchanged].map(converts),
        [[true, false], [true, true], [false, false]]
    );
}

#[test]
fn what_naga_would_refuse_is_made_harmless() {
    for expression in [
        "n / 0",
        "(ivec2(n) % ivec2(0, n)).x",
        "n << 40",
        "n >> -1",
        "(ivec2(n) << uvec2(99u, n)).x",
        "n / (n++, 0)",
        "n / (n = 0)",
        "float(n) * uintBitsToFloat(0x7FC00000u)",
        "float(n) + 1e99",
        "colour[(n++, 7)]",
        "-uint(n)",
        "(-mat2(n) / 2.0 + 1.0)[0].x",
        "inverse(mat4(n))[1].y",
        "isnan(float(n)) ^^ isinf(colour.x)",
        "refract(float(n), 1.0, 0.5)",
        "mat2[1](mat2(n)) == mat2[1](mat2(1))",
        "modf(1.5, colour.zy[n])",
    ] {
        for output in OUTPUTS {
            let source = es300(&format!("uniform int u; void main() {{ int n = u; colour = vec4({expression}); }}"));
            fragment(output).spec(Spec::Gles3).accept(&source);
        }
    }
}

#[test]
fn wgsl_takes_fall_through_and_lookups_in_branches() {
    let code = fragment(Output::Wgsl).code(&es300(
        "flat in int n; uniform sampler2D map;
         void main() { switch (n) { case 0: colour.x = 1.0; default: colour += texture(map, colour.xy); break; case 2: discard; } }",
    ));
    assert!(code.starts_with("diagnostic(off, derivative_uniformity);"));
}

#[test]
fn samplers_are_bound_where_the_layout_says() {
    let source = es300(
        "uniform sampler2D a; uniform lowp sampler2DShadow b; void main() { colour = texture(a, vec2(texture(b, vec3(0)))); }",
    );
    let hlsl = fragment(Output::Hlsl).code(&source);
    assert_has(&hlsl, "SamplerState a_sampler : register(s0, space2);");
    assert_has(&hlsl, "SamplerComparisonState b_sampler : register(s1, space2);");
    assert!(!hlsl.contains("naga"), "{hlsl}");
    assert_has(&fragment(Output::Msl).code(&source), "b_sampler [[sampler(1)]]");
}

#[test]
fn what_a_target_lacks_is_reported_at_its_place() {
    let source = "void main() {\n gl_FragColor = gl_PointCoord.xyxy; }";
    for output in [Output::Wgsl, Output::Hlsl] {
        let error = fragment(output).reject(source, "has nothing like this");
        assert_eq!(&source[error.range], "gl_PointCoord");
        assert!(
            vertex(output).log("void main() {\n gl_PointSize = 2.0; }").starts_with("WARNING: 0:2: 'gl_PointSize'")
        );
    }
    for output in [Output::SpirV, Output::Msl] {
        fragment(output).accept(source);
        assert_eq!(vertex(output).log("void main() { gl_PointSize = 2.0; }"), "");
    }
    fragment(Output::Wgsl).accept("lowp vec2 unreached() { return gl_PointCoord; } void main() {}");
    fragment(Output::Wgsl).spec(Spec::CssShaders).reject("void main() {}", "a CSS filter has no entry point");
    let far = es300("uniform sampler2D map; void main() { colour = textureOffset(map, vec2(0), ivec2(9)); }");
    fragment(Output::Wgsl).resources(|it| it.max_program_texel_offset = 9).reject(&far, "from -8 to 7");
    let maps = |count: usize| {
        fragment(Output::Msl).log(&format!("uniform sampler2D maps[{count}]; void main() {{ maps[0]; }}"))
    };
    assert_eq!([16, 17].map(|count| maps(count).contains("Metal takes 16 samplers")), [false, true]);
}

#[test]
fn a_lookup_that_loses_its_level_is_a_warning() {
    for (sampler, call, warnings) in [
        ("sampler2DShadow", "textureLod(map, vec3(0), 0.0)", 0),
        ("sampler2DShadow", "textureLod(map, vec3(0), 1.0)", 1),
        ("usampler2D", "texture(map, vec2(0))", 0),
        ("isamplerCube", "texture(map, vec3(1), 2.0)", 1),
        ("isampler3D", "texture(map, vec3(0))", 1),
    ] {
        for output in OUTPUTS {
            let mut compiler = fragment(output).compiler();
            let source = es300(&format!("uniform lowp {sampler} map; void main() {{ colour = vec4({call}); }}"));
            compiler.compile(&source, Options::OBJECT_CODE).unwrap();
            let found = compiler.diagnostics().iter().map(|it| (it.severity, &source[it.range.clone()]));
            assert!(found.eq(vec![(Severity::Warning, call.split('(').next().unwrap()); warnings]), "{call}");
        }
    }
}

#[test]
fn the_extensions_have_their_inputs_and_outputs() {
    let blending = fragment(Output::Wgsl)
        .spec(Spec::WebGl)
        .resources(|it| (it.ext_blend_func_extended, it.max_dual_source_draw_buffers) = (true, 1));
    let code = blending
        .code("#extension GL_EXT_blend_func_extended : require\nvoid main() { gl_SecondaryFragColorEXT = vec4(1); }");
    assert_has(&code, "@blend_src(0) gl_FragColor");
    assert_has(&code, "@blend_src(1) gl_SecondaryFragColorEXT");
    let draws =
        vertex(Output::Msl).resources(|it| it.angle_multi_draw = true).settings(|it| it.emulate_gl_draw_id = true);
    let translation =
        draws.accept("#extension GL_ANGLE_multi_draw : require\nvoid main() { gl_Position = vec4(gl_DrawID); }");
    assert_eq!(translation.layout().unwrap().buffers[0].members[0].name, "gl_DrawID");
    let rectangles = fragment(Output::SpirV).spec(Spec::Gles2).resources(|it| it.arb_texture_rectangle = true);
    rectangles.accept("#extension GL_ARB_texture_rectangle : require\nuniform sampler2DRect r; void main() { gl_FragColor = texture2DRectProj(r, vec3(1)); }");
}

#[test]
fn a_loops_step_reads_what_its_condition_declared() {
    let source = es300("void main() { int i = 0; for (; bool goes = i++ < 3; colour.x += float(goes)) {} }");
    for output in [Output::Hlsl, Output::Msl] {
        let code = fragment(output).code(&source);
        assert_has(code.split_once("while(true)").unwrap().0, "bool goes = ");
    }
}

#[test]
fn the_first_level_is_asked_for_by_its_number() {
    for (output, phrase) in [(Output::Hlsl, "map.SampleLevel(map_sampler"), (Output::Msl, "metal::level(0.0)")] {
        let in_vertex = "uniform sampler2D map; void main() { gl_Position = texture2D(map, vec2(0)); }";
        assert_has(&vertex(output).code(in_vertex), phrase);
        let in_fragment = es300("uniform sampler2D map; void main() { colour = textureLod(map, vec2(0), 0.0); }");
        assert_has(&fragment(output).code(&in_fragment), phrase);
    }
}

#[test]
fn spirv_lists_local_variables_by_their_ids_so_that_every_machine_writes_the_same() {
    let source =
        es300(&format!("void main() {{ {} }}", common::numbered(40, "float v@ = colour.x++; colour.y += v@++;")));
    let setup = fragment(Output::SpirV);
    let mut compiler = setup.compiler();
    let (mut words, mut ids) = (&compiler.compile(source, setup.options).unwrap().spirv()[5..], Vec::new());
    while let [first, rest @ ..] = words {
        // An OpVariable of the storage class Function.
        ids.extend((first & 0xFFFF == 59 && rest[2] == 7).then(|| rest[1]));
        words = &words[(first >> 16) as usize..];
    }
    assert!(ids.len() >= 40 && ids.is_sorted(), "{ids:?}");
}

#[test]
fn no_product_is_of_two_transposes() {
    let source = es300("layout(row_major) uniform B { mat3x4 a; mat2x3 b; }; void main() { colour = (a * b)[0]; }");
    let code = fragment(Output::Wgsl).code(&source);
    assert!(code.lines().any(|line| line.contains("(mat3x4<f32>(") && line.contains(" * transpose(")), "{code}");
}
