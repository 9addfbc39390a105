use super::*;

#[test]
fn common_mistakes_come_with_their_fix_or_their_other_place() {
    let in_main =
        |code: &str| format!("precision lowp float; uniform int n; vec3 c; float t;\nvoid main() {{ {code} }}");
    let in_300 = |code: &str| format!("#version 300 es\nprecision lowp float; uniform sampler2D s;\n{code}");
    for (source, phrase) in [
        (in_main("float x = 1;"), "help: write '1.0'"),
        (in_main("t * 2;"), "help: write '2.0'"),
        (in_main("t * n;"), "float(n)"),
        (in_main("vec3 d = vec4(t);"), ".xyz"),
        (in_main("gl_FragColor = c;"), "vec4(c, 1.0)"),
        (in_main("f();") + "\nvoid f() {}", "3 | void f() {}\n  |      - it is defined below, here"),
        (in_main("float3 a;"), "help: that is HLSL; in GLSL write 'vec3'"),
        (in_main("lerp(t, t, t);"), "write 'mix'"),
        (in_main("frac(t);"), "write 'fract'"),
        (in_main("round(t);"), "help: start the shader with '#version 300 es'"),
        (in_main("tanh(t);"), "help: start the shader with '#version 300 es'"),
        (in_300("void main() { texture2D(s, vec2(0)); }"), "write 'texture'"),
        (in_300("varying vec2 p; void main() {}"), "help: write 'in'"),
        (in_300("void main() { gl_FragColor; }"), "declare an output"),
        (in_300("float round(float x) { return x; } void main() {}"), "call the built-in one"),
        (in_300("mat2 inverse(mat2 x) { return x; } void main() {}"), "call the built-in one"),
        (in_main("") + "\nfloat t;", "::: <stdin>:1:52"),
        (in_main("if (t > 0.0) {"), "this '{' is still open"),
        (in_main("for (int i = 0; i < n; i++) {}"), "help: loop to a constant bound"),
    ] {
        run("-s frag", source).fails(1, phrase);
    }
    assert_eq!(run("-s frag", in_main("normalise(c);")).fails(1, "did you mean").matches("help:").count(), 1);
}

#[test]
fn the_short_format_has_one_line_for_each_message() {
    let source = "#pragma odd\nvoid main() {\n  oops;\n  1 +;\n  2 +;\n}";
    let stderr =
        run("-s vert --message-format short", source).fails(1, "<stdin>:3:3: error: 'oops' : no such variable\n");
    let starts: Vec<String> = stderr.lines().map(|line| line.split(' ').take(2).collect()).collect();
    assert_eq!(starts, ["<stdin>:1:9:warning:", "<stdin>:3:3:error:", "<stdin>:4:6:error:", "<stdin>:5:6:error:"]);
}

#[test]
fn a_denied_warning_rejects() {
    let source = format!("#pragma odd\n{VERTEX}");
    run("-s vert --deny-warnings", &source).fails(1, "warnings are denied");
    assert_eq!(report("-s vert --deny-warnings", &source)["accepted"], false);
    run("-s vert --deny-warnings", VERTEX).accepted();
}

#[test]
fn a_folder_means_the_shaders_in_it() {
    let files = [
        ("s/b.vert", VERTEX),
        ("s/a/c.frag", FRAGMENT),
        ("s/part.glsl", FRAGMENT),
        ("s/.old/d.vert", BROKEN),
        ("s/node_modules/e.vert", BROKEN),
        ("empty/notes.txt", ""),
    ];
    let folder = Folder::new("folder", &files);
    let headers = |arguments: &str| {
        let code = folder.run(arguments).accepted().replace('\\', "/");
        code.lines().filter_map(|line| line.strip_prefix("// ==> ")).collect::<String>()
    };
    assert_eq!(headers("s"), "s/a/c.frag <==s/b.vert <==");
    assert_eq!(headers("-s frag s"), "s/a/c.frag <==s/part.glsl <==");
    folder.run("--link s").accepted();
    folder.run("empty").fails(2, "no shader in empty");
}

#[test]
fn completions_and_the_manual_page_have_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("--completions {shell}"), "").accepted().contains("deny-warnings"));
    }
    let page = run("--man-page", "").accepted();
    assert!(page.contains(".TH shaderlang 1") && page.contains(r"max\-draw\-buffers"), "{page}");
}

#[test]
fn long_flags_and_their_values_may_be_in_any_case() {
    let lower = "-s vertex --browser --max-draw-buffers=2 --max-vertex-attribs 9 --to hlsl9 --spec gles2 --color never \
                 --clamping-strategy function --extension oes_egl_image_external";
    assert_eq!(run(&lower.to_uppercase().replacen("-S", "-s", 1), VERTEX).accepted(), run(lower, VERTEX).accepted());
    assert!(run("-s vert -t hlsl9 --Line-Directives --source-path --BROWSER", VERTEX).accepted().contains("--BROWSER"));
    run("--Nothing", "").fails(2, "nothing");
}

#[test]
fn json_leaves_out_a_tree_that_is_too_large() {
    let fields: String = (0..300).map(|number| format!("float f{number};")).collect();
    let varyings: String = (0..66_000).map(|number| format!(",v{number}")).collect();
    let source = format!("struct S {{ {fields} }}; uniform S s; varying float v{varyings}; void main() {{}}");
    let report = report("-s vert", source);
    assert_eq!((report["uniforms"].as_array().unwrap().len(), &report["interface"]), (300, &Value::Null));
    assert!(report["interface_left_out"].as_str().unwrap().contains("65536 entries"));
}
