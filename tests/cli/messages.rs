use shaderlang::Options;

use super::*;

#[test]
fn an_error_looks_like_rustcs() {
    let message = common::vertex().reject(BROKEN, "oops").message;
    let expected = format!(
        "error: {message}
 --> <stdin>:2:19
  |
2 |     gl_Position = oops;
  |                   ^^^^

"
    );
    assert_eq!(run("-s vertex", BROKEN).fails(1, ""), expected);
}

#[test]
fn an_error_gives_spellings_candidates_macros_and_renumbered_lines() {
    for (source, phrase) in [
        ("void main() { gl_Positon = vec4(0); }", "= help: did you mean 'gl_Position'?"),
        ("void f(vec3 a) {} void main() { f(1); }", "f(vec3"),
        ("#define BAD oops\nvoid main() { BAD; }", "^^^ in this use of the macro 'BAD'"),
        ("#line 40 3\nvoid main() { oops; }", "= note: by #line, this is line 40 of string 3"),
        ("#line 40 3\nvoid main() { oops; }", "<stdin>:2:15"),
        ("void main() {\n\n", "<stdin>:1:14"),
        ("", "<stdin>:1:1"),
    ] {
        run("-s vertex", source).fails(1, phrase);
    }
}

#[test]
fn a_warning_does_not_reject() {
    let source = format!("#extension GL_EXT_unheard_of : enable\n{VERTEX}");
    let run = run("-s vertex", &source);
    assert!(run.stderr.starts_with("warning: "), "{}", run.stderr);
    assert!(run.accepted().contains("gl_Position"));
    assert_eq!(report("-s vertex", &source)["diagnostics"][0]["severity"], "warning");
}

#[test]
fn colour_is_for_terminals_and_for_those_who_ask() {
    let coloured = |arguments: &str, variables: &[&str]| {
        let mut command = command(&format!("-s vertex {arguments}"));
        finish(command.envs(variables.iter().map(|name| (name, "1"))), BROKEN).stderr.contains("\x1b[")
    };
    assert!(!coloured("", &[]));
    assert!(coloured("", &["CLICOLOR_FORCE"]));
    assert!(!coloured("", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(coloured("--color always", &["NO_COLOR"]));
    assert!(!coloured("--color never", &["CLICOLOR_FORCE"]));
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_message() {
    for source in [BROKEN, "oops;\n", "void main() {\n", "void main() { \\\n oops; }"] {
        let clean = run("-s vertex", source).fails(1, "error: ");
        for saved in [source.replace('\n', "\r\n"), source.replace('\n', "\r"), format!("\u{FEFF}{source}")] {
            assert_eq!(run("-s vertex", saved).stderr, clean);
        }
    }
}

#[test]
fn quoted_source_is_safe_to_show_and_the_underline_keeps_its_place() {
    let long = "é".repeat(50_000);
    let comments: [&[u8]; 6] = [
        b"\t\t",
        b"\x1b[2J\x07\x08\x7f",
        b"\xff\xc3",
        "é\u{9b}\u{202e}\u{2028}".as_bytes(),
        long.as_bytes(),
        &[0x80; 999],
    ];
    for comment in comments {
        let source = [b"void main() { /*", comment, b"*/ oops; /*", comment, b"*/ }"].concat();
        let column = String::from_utf8_lossy(comment).chars().count() + 20;
        let stderr = run("-s vertex", &source).fails(1, &format!("<stdin>:1:{column}\n"));
        assert!(
            !stderr.contains(|c: char| c != '\n' && c.is_control() || "\u{202e}\u{2028}".contains(c)),
            "{stderr:?}"
        );
        let lines: Vec<&str> = stderr.lines().collect();
        let offset = |line: &str, text: &str| line[..line.find(text).unwrap()].chars().count();
        assert_eq!(offset(lines[3], "oops"), offset(lines[4], "^^^^"), "{stderr}");
        assert!(lines[3].chars().count() < 170, "{stderr}");
    }
}

#[test]
fn no_damage_to_a_shader_breaks_the_report() {
    let pieces: [&[u8]; 12] = [
        b"\r",
        b"\n",
        b"\\\n",
        b"\t",
        b"\0",
        b"\xe2\x80",
        "漢".as_bytes(),
        "\u{301}".as_bytes(),
        b"/*",
        b"#",
        b"\"",
        &[b'x'; 300],
    ];
    let mut random = common::Random(7);
    let folder = Folder::new("damage", &[]);
    let names: Vec<String> = (0..300).map(|number| format!("{number}.vert")).collect();
    for name in &names {
        let mut source = BROKEN.as_bytes().to_vec();
        for _ in 0..=random.below(6) {
            let at = random.below(source.len() + 1);
            source.splice(at..at, random.pick(&pieces).iter().copied());
        }
        fs::write(folder.0.join(name), source).unwrap();
    }
    let stderr = folder.run(&format!("-c {}", names.join(" "))).fails(1, "299.vert");
    assert!(!stderr.contains(|c: char| c != '\n' && c.is_control()));
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_on_its_line() {
    let name = "a\n#error\x1b.vert";
    let folder = Folder::new("names", &[(name, VERTEX)]);
    assert!(folder.run(&format!("{name} {name}")).accepted().starts_with("// ==> a\u{FFFD}#error\u{FFFD}.vert <==\n"));
    folder.run(&format!("-s frag {name}")).fails(1, "--> a\u{FFFD}#error\u{FFFD}.vert:1:");
}

#[test]
fn dumps_go_to_standard_output_without_the_diagnostics() {
    let source = "uniform sampler2D t; void main() { lowp vec4 c = texture2D(t, vec2(0)); gl_FragColor = c; }";
    let graph = Options::DEPENDENCY_GRAPH | Options::TIMING_RESTRICTIONS;
    for (option, options) in [("--intermediate-tree", Options::INTERMEDIATE_TREE), ("--dependency-graph", graph)] {
        let source = format!("#extension GL_EXT_unheard_of : enable\n{source}");
        let log = common::fragment().with(options).log(&source);
        let (_warning, dump) = log.split_once('\n').unwrap();
        assert_ne!(dump, "");
        assert_eq!(run(&format!("-c -s frag {option}"), &source).accepted(), dump);
        assert_eq!(report(&format!("-s frag {option}"), &source)["dumps"], dump);
    }
}

#[test]
fn a_withheld_extension_comes_with_the_flag_that_offers_it() {
    let requiring = |name: &str| format!("#extension GL_{name} : require\nvoid main() {{}}");
    let help = "= help: pass --extension OES_EGL_image_external to offer it";
    run("-s frag", requiring("OES_EGL_image_external")).fails(1, help);
    run("-s frag", "uniform samplerExternalOES s; void main() {}").fails(1, help);
    assert!(!run("-s frag --spec webgl2", requiring("EXT_frag_depth")).fails(1, "built into").contains("--extension"));
    assert!(!run("-s frag", requiring("EXT_unheard_of")).fails(1, "").contains("--extension"));
    assert!(!run("-s frag", "void main() { gl_FragDepthEXT = 0.5; }").fails(1, "GL_EXT_frag").contains("--extension"));
}
