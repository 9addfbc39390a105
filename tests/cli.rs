//! The `shaderlang` command, run as its users run it.

mod common;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use shaderlang::{ClampingStrategy, Options, Output, Spec};

const VERTEX: &str = "attribute vec4 place;\nvoid main() { gl_Position = place; }\n";
const FRAGMENT: &str = "void main() { gl_FragColor = vec4(0.5); }\n";
const BROKEN: &str = "void main() {\n    gl_Position = oops;\n}\n";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Splits `arguments` at spaces.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderlang"));
    command.args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // A call that fails does not read its input.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), stdin)
}

fn report(arguments: &str, stdin: impl AsRef<[u8]>) -> Value {
    let run = run(&format!("--json {arguments}"), stdin);
    assert_eq!(run.stderr, "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["accepted"], run.status == 0);
    report
}

impl Run {
    #[track_caller]
    fn accepted(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(self, status: i32, phrase: &str) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{}", self.stderr);
        assert!(self.stderr.contains(phrase), "no {phrase:?} in:\n{}", self.stderr);
        self.stderr
    }
}

struct Folder(PathBuf);

impl Folder {
    fn new(name: &str, files: &[(&str, &str)]) -> Folder {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        files.iter().for_each(|(name, text)| fs::write(path.join(name), text).unwrap());
        Folder(path)
    }

    fn run(&self, arguments: &str) -> Run {
        finish(command(arguments).current_dir(&self.0), VERTEX)
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }
}

#[test]
fn every_example_translates_to_every_output() {
    let folder = Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/shaders"));
    let names: Vec<_> =
        fs::read_dir(&folder.0).unwrap().map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    assert!(names.len() >= 8);
    for output in ["essl", "glsl", "hlsl9", "hlsl11"] {
        for steps in ["", "--browser --hash-names"] {
            let run = folder.run(&format!("--to {output} {steps} {}", names.join(" ")));
            assert_eq!(run.stderr, "");
            assert_eq!(run.accepted().matches("// ==> ").count(), names.len());
        }
    }
}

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
        let line = help.lines().find(|line| line.trim().starts_with(&option)).unwrap();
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
fn the_stage_follows_the_name_unless_it_is_given() {
    let vertex = ["a.vert", "a.vs", "a.vsh", "a.glslv", "B.VERT", "frag.vert.glsl", "sky_vs.glsl", "vertex.essl"];
    let fragment = ["a.frag", "a.fs", "a.fsh", "a.glslf", "vert.fshader", "sky-fragment.glsl"];
    let files = [&vertex.map(|name| (name, VERTEX))[..], &fragment.map(|name| (name, FRAGMENT))].concat();
    let folder = Folder::new("stages", &files);
    assert_eq!(folder.run(&format!("--check {} {}", vertex.join(" "), fragment.join(" "))).accepted(), "");
    folder.run("--stage fragment a.vert").fails(1, "a.vert:1:");
}

#[test]
fn goes_on_after_a_bad_file_and_exits_with_the_worst() {
    let folder = Folder::new("many", &[("good.vert", VERTEX), ("bad.vert", BROKEN)]);
    let code = common::vertex().code(VERTEX);
    let run = folder.run("-s vertex bad.vert good.vert -");
    assert_eq!((run.status, run.stdout), (1, format!("// ==> good.vert <==\n{code}// ==> <stdin> <==\n{code}")));
    let stderr = folder.run("-c absent.vert bad.vert good.vert").fails(2, "cannot read absent.vert");
    assert!(stderr.contains("bad.vert:2:19"), "{stderr}");
    let lines = folder.run("--json bad.vert good.vert").stdout;
    let reports: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(reports.iter().map(|report| &report["file"]).collect::<Vec<_>>(), ["bad.vert", "good.vert"]);
}

#[test]
fn writes_a_file_only_on_success() {
    let folder = Folder::new("out", &[("good.vert", VERTEX), ("bad.vert", BROKEN), ("old", "old")]);
    let code = common::vertex().code(VERTEX);
    assert_eq!(folder.run("good.vert -o new").accepted(), "");
    assert_eq!(folder.read("new").unwrap(), code);
    assert_eq!(folder.run("good.vert -o -").accepted(), code);
    folder.run("bad.vert -o none").fails(1, "oops");
    folder.run("bad.vert -o old").fails(1, "oops");
    assert_eq!((folder.read("none"), folder.read("old").unwrap().as_str()), (None, "old"));
    folder.run("good.vert -o absent/new").fails(2, "cannot write absent/new");
    folder.run("good.vert -o ./good.vert").fails(2, "would overwrite");
    assert_eq!(folder.read("good.vert").unwrap(), VERTEX);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_midway_is_reported_and_leaves_no_file() {
    let folder = Folder::new("full", &[("a.vert", VERTEX)]);
    let without_room = |arguments: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_shaderlang")]).current_dir(&folder.0);
        finish(shell.stdin(Stdio::piped()).stderr(Stdio::piped()), "")
    };
    without_room("a.vert -o out").fails(2, "cannot write out");
    assert_eq!(folder.read("out"), None);
    without_room("a.vert > redirected").fails(2, "cannot write <stdout>");
}

#[test]
fn a_wrong_call_names_its_fault() {
    let folder = Folder::new("wrong", &[("a.vert", VERTEX), ("a.glsl", VERTEX)]);
    for (arguments, phrase) in [
        ("", "cannot tell the stage of <stdin>"),
        ("a.vert a.glsl", "cannot tell the stage of a.glsl"),
        ("absent.glsl", "cannot read absent.glsl"),
        (".", "is a directory"),
        ("-s vertex - -", "named twice"),
        ("--chek a.vert", "did you mean '--check'?"),
        ("--xyzzy a.vert", "invalid option '--xyzzy'"),
        ("--output hlsl9 a.vert", "--to chooses the language"),
        ("-D 1x a.vert", "bad -D '1x': "),
        ("-DA=1 -DA=2 a.vert", "bad -D 'A': "),
        ("-x a.vert", "invalid option '-x'"),
        ("--check=yes a.vert", "unexpected argument"),
        ("a.vert --to", "missing argument for option '--to'"),
        ("a.vert --to spirv", "--to takes one of essl, glsl, hlsl9, hlsl11, not 'spirv'"),
        ("a.vert --extension EXT_none", "OES_standard_derivatives"),
        ("a.vert --max-draw-buffers -1", "whole number"),
        ("a.vert --max-draw-buffers 2147483648", "whole number"),
        ("a.vert a.vert -o out", "but 2 are named"),
        ("a.vert --check -o out", "no code"),
    ] {
        folder.run(arguments).fails(2, phrase);
    }
    run("-s vertex", vec![b' '; (64 << 20) + 1]).fails(2, "larger than 64 MiB");
}

#[test]
fn the_manual_names_every_option_of_the_help() {
    let manual = include_str!("../docs/command-line.md");
    let help = run("-h", "").accepted();
    let options: Vec<&str> = help.split([' ', ',', '\r', '\n']).filter(|word| word.starts_with("--")).collect();
    assert!(options.len() > 30);
    for option in options {
        assert!(manual.contains(&format!("`{option}")), "{option}");
        let stderr = run(option, "").stderr;
        assert!(!stderr.contains("unknown option") && !stderr.contains("invalid option"), "{stderr}");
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
fn a_wide_encoding_is_named() {
    for text in [VERTEX.to_owned(), format!("\u{FEFF}{VERTEX}")] {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let source: Vec<u8> = text.encode_utf16().flat_map(bytes_of).collect();
            run("-s vertex", &source).fails(1, "is in UTF-16; save it as UTF-8");
            assert_eq!(report("-s vertex", &source)["diagnostics"][0]["line"], Value::Null);
        }
    }
    run("-s vertex", b"\xFF\xFE\0\0v\0\0\0").fails(1, "UTF-32");
}

#[test]
fn json_holds_code_and_reflection() {
    let source = "attribute lowp vec2 a; uniform mat4 m[2]; void main() { gl_Position = m[1] * a.xyxy; }";
    let expected = json!({
        "file": "<stdin>",
        "accepted": true,
        "diagnostics": [],
        "code": common::vertex().code(source),
        "attributes": [{"name": "a", "mapped_name": "a", "type": "vec2", "size": 1, "precision": "lowp"}],
        "uniforms": [{"name": "m[0]", "mapped_name": "m[0]", "type": "mat4", "size": 2, "precision": "highp"}],
        "hashed_names": [],
        "registers": [],
        "dumps": null,
    });
    assert_eq!(report("-s vertex", source), expected);
    assert_eq!(report("-s vertex --check", source)["code"], Value::Null);
    // The published FNV-1a hash of "a".
    let hashed = json!({"name": "a", "hashed_name": "webgl_af63dc4c8601ec8c"});
    assert_eq!(report("-s vertex --hash-names", source)["hashed_names"][0], hashed);
    let index = common::vertex().output(Output::Hlsl11).accept(source).registers()[0].index;
    let register = json!({"name": "m", "type": "mat4", "precision": "highp", "array_length": 2, "index": index});
    assert_eq!(report("-s vertex -t hlsl11", source)["registers"], json!([register]));
}

#[test]
fn json_holds_diagnostics() {
    let source = "#define P gl_Positon\nvoid main() { /*é*/ P; }";
    let error = common::vertex().reject(source, "gl_Positon");
    let expected = json!([{
        "severity": "error", "message": error.message, "line": 2, "column": 21, "byte_start": 42, "byte_end": 43,
        "notes": ["did you mean 'gl_Position'?"], "macro": "P",
    }]);
    let report = report("-s vertex", source);
    assert_eq!((&report["diagnostics"], &report["code"]), (&expected, &Value::Null));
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
fn line_directives_name_the_file() {
    let folder = Folder::new("lines", &[("a.vert", VERTEX)]);
    assert!(folder.run("a.vert -t hlsl9 --line-directives").accepted().contains("#line 2 \"a.vert\""));
    assert!(folder.run("a.vert -t hlsl9 --line-directives --source-path b").accepted().contains("#line 2 \"b\""));
}

#[test]
fn closed_pipes_leave_the_verdict_as_it_is() {
    for (source, status) in [(VERTEX, 0), (BROKEN, 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            finish(command("-s vertex").stdout(writer.try_clone().unwrap()).stderr(writer), source).status,
            status
        );
    }
}
