use shaderlang::{ClampingStrategy, Options, Output, Resource, ResourceKind, Setting, Spec};

use super::*;

#[test]
fn prints_the_librarys_code_for_each_choice() {
    let source = "uniform vec4 a_name_of_more_than_thirty_two_characters[4]; uniform int pick;
        void main() { for (int i = 0; i < 2; i++) gl_Position += a_name_of_more_than_thirty_two_characters[pick]; }";
    let vertex = common::vertex;
    let clamped = || vertex().with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    let choices = [
        ("--to glsl", vertex().output(Output::Glsl)),
        ("-t hlsl9", vertex().output(Output::Hlsl9)),
        ("--to=HLSL11", vertex().output(Output::Hlsl11)),
        ("--spec css", vertex().spec(Spec::CssShaders)),
        ("--map-long-variable-names", vertex().with(Options::MAP_LONG_VARIABLE_NAMES)),
        ("--unroll-for-loop-with-integer-index", vertex().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX)),
        ("--clamp-indirect-array-bounds", clamped()),
        ("--browser", clamped().with(Options::MAP_LONG_VARIABLE_NAMES)),
        (
            "--clamp-indirect-array-bounds --clamping-strategy function",
            clamped().resources(|gpu| gpu.clamping_strategy = ClampingStrategy::Function),
        ),
    ];
    let plain = run("-s vertex", source).accepted();
    assert_eq!(plain, vertex().code(source));
    for (arguments, setup) in choices {
        let code = run(&format!("-s vertex {arguments}"), source).accepted();
        assert_eq!(code, setup.code(source), "{arguments}");
        assert!(code != plain || arguments == "--to glsl", "{arguments}");
    }
}

#[test]
fn emulates_built_in_functions() {
    let source = "attribute float x; void main() { gl_Position = vec4(length(x)); }";
    let code = run("-s vertex --emulate-built-in-functions", source).accepted();
    assert_eq!(code, common::vertex().with(Options::EMULATE_BUILT_IN_FUNCTIONS).code(source));
    assert_ne!(code, common::vertex().code(source));
}

#[test]
fn each_restriction_rejects_what_passes_without_it() {
    let timed = "uniform sampler2D t; void main() { if (texture2D(t, vec2(0)).r > 0.5) discard; }";
    let calls = "void g() {} void f() { g(); } void main() { f(); }";
    let sum = "uniform int a; void main() { gl_FragColor = vec4(a + a + a + a + a + a + a + a); }";
    let uniforms = "uniform lowp vec4 a[17]; void main() {}";
    let endless = "void main() { while (true) {} }";
    let highp = "uniform highp float a; void main() {}";
    for (source, passes, rejects) in [
        (endless, "--spec gles2", "--validate-loop-indexing"),
        (endless, "--spec gles2", "--spec webgl"),
        (timed, "", "--timing-restrictions"),
        (calls, "--max-call-stack-depth 2", "--limit-call-stack-depth"),
        (calls, "--max-call-stack-depth 2", "--browser"),
        (sum, "--max-expression-complexity 6", "--limit-expression-complexity"),
        (sum, "--max-expression-complexity 6", "--browser"),
        (uniforms, "--minimal-gpu", "--enforce-packing-restrictions"),
        (uniforms, "--browser", "--max-fragment-uniform-vectors 16"),
        (highp, "", "--no-highp"),
        (highp, "", "--minimal-gpu"),
        (highp, "--highp --minimal-gpu", "--no-highp"),
    ] {
        assert_eq!(run(&format!("-c -s frag {passes}"), source).accepted(), "");
        run(&format!("-c -s frag {passes} {rejects}"), source).fails(1, "error: ");
    }
}

#[test]
fn each_maximum_reaches_its_constant_and_has_the_default_of_the_help() {
    let help = run("--help", "").accepted();
    for constant in [
        "VertexAttribs",
        "VertexUniformVectors",
        "VaryingVectors",
        "VertexTextureImageUnits",
        "CombinedTextureImageUnits",
        "TextureImageUnits",
        "FragmentUniformVectors",
        "DrawBuffers",
    ] {
        let kebab = |c: char| if c.is_uppercase() { format!("-{}", c.to_lowercase()) } else { c.to_string() };
        let option = format!("--max{}", constant.chars().map(kebab).collect::<String>());
        let source =
            format!("#extension GL_EXT_draw_buffers : enable\nuniform float a[gl_Max{constant}]; void main() {{}}");
        let size = |arguments: &str| report(&format!("-s vertex {arguments}"), &source)["uniforms"][0]["size"].clone();
        assert_eq!(size(&format!("{option} 7")), 7, "{option}");
        let line = help.lines().skip_while(|line| !line.trim().starts_with(&option)).nth(1).unwrap();
        assert!(line.ends_with(&format!("[default: {}]", size(""))), "{line}");
    }
}

#[test]
fn extensions_are_offered_and_withheld() {
    for (name, by_default) in [
        ("OES_standard_derivatives", true),
        ("EXT_draw_buffers", true),
        ("EXT_frag_depth", true),
        ("OES_EGL_image_external", false),
        ("ARB_texture_rectangle", false),
    ] {
        let source = format!("#extension GL_{name} : require\nvoid main() {{}}");
        let passes = |arguments: &str| report(&format!("-s frag {arguments}"), &source)["accepted"] == true;
        assert_eq!(passes(""), by_default, "{name}");
        assert!(passes(&format!("--extension {name} --minimal-gpu")), "{name}");
        assert!(!passes(&format!("--extension {name} --no-extension GL_{name}")), "{name}");
    }
}

#[test]
fn the_manual_names_every_option_of_the_help() {
    let manual = include_str!("../../docs/command-line.md");
    let help = run("-h", "").accepted();
    let options: Vec<&str> = help.split([' ', ',', '\r', '\n']).filter(|word| word.starts_with("--")).collect();
    assert!(options.len() > 30);
    for option in options {
        assert!(manual.contains(&format!("`{option}")), "{option}");
        let stderr = run(option, "").stderr;
        assert!(!stderr.contains("unexpected argument"), "{stderr}");
    }
    assert_eq!(run("-V", "").accepted(), format!("shaderlang {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn defines_macros() {
    let source = "uniform float a[ONE + TWICE(N) EMPTY + int(SAME)]; void main() {}";
    let report = report("-s vertex -DONE -D N=20 --define TWICE(x)=2*x -DEMPTY= -DSAME=1==1", source);
    assert_eq!(report["uniforms"][0]["size"], 42);
    run("-s vertex -DUNUSED", BROKEN).fails(1, "<stdin>:2:19");
}

#[test]
fn each_setting_and_limit_of_the_library_has_a_flag() {
    let settings = Setting::all().map(Setting::name).filter(|&name| name != "reflect");
    let numbers = Resource::all().filter(|it| !matches!(it.kind(), ResourceKind::Switch | ResourceKind::Strategy));
    let flags = settings.map(str::to_owned).chain(numbers.map(|resource| format!("{}=64", resource.name())));
    let flags: Vec<String> = flags.map(|flag| format!("--{}", flag.replace('_', "-"))).collect();
    run(&format!("-c -s vertex {}", flags.join(" ")), VERTEX).accepted();

    let large = "void main() { vec4 a[5000]; }";
    run("-c -s vertex --max-private-variable-size-in-bytes 9", large).accepted();
    run("-s vertex --max-private-variable-size-in-bytes 9 --conventions 309", large).fails(1, "the limit is 9");
    run("-s vertex --reject-webgl-shaders-with-large-variables", large).fails(1, "the limit is 65536");
    run("-c -s vertex --min-program-texel-offset -4 --max-point-size 2.5", VERTEX).accepted();
}

#[test]
fn a_file_of_either_version_needs_no_flag_and_gets_its_own_gpu() {
    let source = "#version 300 es\nuniform bool a[gl_MaxFragmentInputVectors], b[gl_MaxDrawBuffers]; void main() {}";
    let sizes = |arguments: &str, source: &str| {
        let uniforms = &report(&format!("-c -s frag {arguments}"), source)["uniforms"];
        [0, 1].map(|index| uniforms[index]["size"].as_u64().unwrap())
    };
    assert_eq!(sizes("", source), [30, 8]);
    for saved in [source.to_owned(), format!("\u{FEFF}{}", source.replace('\n', "\r\n"))] {
        assert_eq!(sizes("--minimal-gpu", &saved), [15, 4]);
    }
    assert_eq!(sizes("--spec gles3 --max-fragment-input-vectors 20", source), [20, 8]);
    run("-s frag --spec webgl", source).fails(1, "300");
    run("-c -s frag --spec gles2 --either-version", source).accepted();

    let draws = "#extension GL_ANGLE_multi_draw : require\nvoid main() { gl_Position = vec4(gl_DrawID); }";
    run("-s vertex", draws).fails(1, "pass --extension ANGLE_multi_draw");
    run("-c -s vertex --extension ANGLE_multi_draw", draws).accepted();
}
