use super::*;

const TOY: &str = "void mainImage(out vec4 colour, in vec2 at) {
    colour = texture(iChannel0, at / iResolution.xy) * sin(iTime) + iMouse;
}
";

#[test]
fn a_prelude_follows_the_version_or_supplies_it() {
    let (version, prelude, body) = ("#version 300 es\n", "in vec4 place;\n", "void main() { gl_Position = place; }\n");
    let whole = run("-s vertex", format!("{version}{prelude}{body}")).accepted();
    for (first, second) in [(version, ""), ("", version), (version, version)] {
        let (shader, prelude) = (format!("{first}{body}"), format!("{second}{prelude}"));
        for saved in [prelude.trim().to_owned(), prelude.replace('\n', "\r\n"), format!("\u{FEFF}{prelude}")] {
            let folder = Folder::new("prelude", &[("a.vert", &shader), ("p", &saved)]);
            assert_eq!(folder.run("--prelude p a.vert").accepted(), whole);
        }
    }
    let folder = Folder::new("versions", &[("a.vert", "// Old\n#version 100\nvoid main() {}"), ("p", version)]);
    folder.run("--prelude p a.vert").fails(1, "for version 300, but the shader is of version 100");
    folder.run("--prelude absent a.vert").fails(2, "cannot read absent");
}

#[test]
fn each_stage_has_its_own_prelude_and_lines_stay_the_files() {
    let files = [
        ("both", "precision highp float;\n"),
        ("v", "attribute vec4 x;\n"),
        ("f", "\nuniform vec4 x;\n"),
        ("a.vert", "void main() { gl_Position = x; }"),
        ("a.frag", "void main() { gl_FragColor = x; }"),
        ("bad.vert", BROKEN),
    ];
    let folder = Folder::new("stage-preludes", &files);
    folder.run("--fragment-prelude f --vertex-prelude v --prelude both --link a.vert a.frag").accepted();
    assert!(!folder.run("--prelude both --vertex-prelude v bad.vert").fails(1, "--> bad.vert:2:19").contains("#line"));
    folder.run("--prelude f a.frag").fails(1, "--> f:2:");
}

#[test]
fn shadertoy_completes_a_shader() {
    let code = run("--shadertoy", TOY).accepted();
    assert!(code.starts_with("#version 300 es") && code.contains("gl_FragCoord.xy"), "{code}");
    run("--shadertoy", TOY.replace("iMouse", "iMous")).fails(1, "--> <stdin>:2:69");
    run("--shadertoy", "float f;").fails(1, "'mainImage' : no such function");
    let folder =
        Folder::new("toy", &[("image.glsl", &TOY.replace("sin", "wave")), ("common.glsl", "#define wave cos")]);
    assert!(folder.run("--shadertoy --prelude common.glsl .").accepted().contains("cos(iTime)"));
}

#[test]
fn what_an_engine_supplies_points_to_the_flag() {
    assert_eq!(run("-s frag", TOY).fails(1, "help: pass --shadertoy").matches("--shadertoy").count(), 1);
    run("-s frag", "void main() { gl_FragColor = vec4(iTime); }").fails(1, "help: pass --shadertoy");
    run("-s vert", "void main() { gl_Position = projectionMatrix[0]; }").fails(1, "help: pass --prelude");
    assert!(!run("-s vert", BROKEN).fails(1, "").contains("pass --"));
}

#[test]
fn an_error_that_shows_only_in_shadertoys_main_is_placed_in_the_shader() {
    let stderr = run("--shadertoy --message-format short", TOY.replace('}', "")).fails(1, "'}' missing");
    assert!(stderr.starts_with("<stdin>:2:"), "{stderr}");
}

#[test]
fn lints_spare_what_is_supplied_and_unused_declarations_that_are_included() {
    let careless = |name: &str| format!("uniform float unused_{name};\nfloat {name}() {{ float x; return x; }}\n");
    let files = [
        ("p", careless("p") + "#include \"q\""),
        ("q", careless("q")),
        ("i", careless("i")),
        ("a.frag", format!("#include \"i\"\n{}{}", careless("a"), TOY.replace("iMouse", "a() + i() + p() + q()"))),
    ];
    let folder = Folder::new("lints", &files.each_ref().map(|(name, text)| (*name, text.as_str())));
    let run = folder.run("-c --lint --shadertoy --prelude p -I . --message-format short a.frag");
    let places: Vec<&str> = run.stderr.lines().map(|line| line.split(": warning").next().unwrap()).collect();
    assert_eq!((run.status, places), (0, vec!["i:2:29", "a.frag:2:15", "a.frag:3:29"]), "{}", run.stderr);
}
