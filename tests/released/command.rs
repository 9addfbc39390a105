//! The command's flags, their values, and the fields of its JSON. `tests/cli` checks what they do in full.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

/// Every step has work to do on it.
const BUSY: &str = "precision mediump float; uniform vec4 list[20]; uniform sampler2D image;
    uniform float a_name_of_more_than_thirty_two_characters;
    vec4 sum() { vec4 all = vec4(0.0); for (int i = 0; i < 21; i++) all += list[i] * cos(all.x); return all; }
    void main() { gl_FragColor = texture2D(image, texture2D(image, sum().xy).xy); }";
const WHILE: &str = "void main() { while (false) {} }";

/// Runs in a folder of the test's own, and gives the exit status and all that was printed.
fn run_on(file: &str, arguments: &str, source: &str) -> (i32, String) {
    fs::create_dir_all(folder()).unwrap();
    fs::write(folder().join(file), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderlang"));
    command.args(arguments.split_whitespace()).arg(file).current_dir(folder()).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(std::thread::current().name().unwrap().replace("::", "-"))
}

fn run(arguments: &str, source: &str) -> (i32, String) {
    run_on("a.frag", arguments, source)
}

#[track_caller]
fn prints(arguments: &str, source: &str, status: i32, phrase: &str) {
    let found = run(arguments, source);
    assert!(found.0 == status && found.1.contains(phrase), "{arguments}: {found:?}");
}

/// `flag` is taken beside `others`, and changes the outcome.
#[track_caller]
fn matters(flag: &str, others: &str, source: &str) {
    let (with, without) = (run(&format!("{others} {flag}"), source), run(others, source));
    assert!(with.0 < 2 && without.0 < 2 && with != without, "{flag}: {with:?}, {without:?}");
}

#[test]
fn input() {
    let vertex = "void main() { gl_Position = vec4(0.0); }";
    for (flag, status) in [("-s vertex", 0), ("--stage=vert", 0), ("--stage fragment", 1), ("-s FRAG", 1), ("-s x", 2)]
    {
        assert_eq!(run_on("a", flag, vertex).0, status, "{flag}");
    }
    for (words, status) in [("vert vertex vs vsh vshader glslv", 0), ("frag fragment fs fsh fshader glslf", 1)] {
        for file in words.split(' ').map(|word| format!("a.{word}")) {
            assert_eq!(run_on(&file, "", vertex).0, status, "{file}");
        }
    }
    assert_eq!(["a_vertex.glsl", "a-vs.essl"].map(|file| run_on(file, "", vertex).0), [0, 0]);
    assert_eq!(["", "--spec webgl", "--spec gles2"].map(|flag| run(flag, WHILE).0), [1, 1, 0]);
    prints("--spec css", "void main() {}", 0, "css_main");
    prints("-D A --define B=2", "void main() { gl_FragColor = vec4(A + B); }", 0, "3.0");
    prints("--stage fragment -", "", 1, "<stdin>");
}

#[test]
fn output() {
    for flag in ["", "--to essl"] {
        prints(flag, BUSY, 0, "uniform mediump vec4");
    }
    prints("-t glsl", BUSY, 0, "uniform vec4");
    prints("--to hlsl9", BUSY, 0, "tex2D");
    prints("--to hlsl11", BUSY, 0, "SamplerState");
    for flag in ["-o code", "--out-file code", "-c", "--check"] {
        assert_eq!(run(flag, BUSY), (0, String::new()), "{flag}");
    }
    assert_eq!(fs::read_to_string(folder().join("code")).unwrap(), run("-o -", BUSY).1);
    let is_coloured = |when| run(&format!("--color {when}"), WHILE).1.contains('\x1B');
    assert_eq!(["always", "auto", "never"].map(is_coloured), [true, false, false]);
    for (flag, phrase) in [("-h", "Usage:"), ("--help", "Usage:"), ("-V", "shaderlang "), ("--version", "shaderlang ")]
    {
        prints(flag, "", 0, phrase);
    }
}

#[test]
fn steps() {
    for (flag, others) in [
        ("--browser", ""),
        ("--clamp-indirect-array-bounds", ""),
        ("--map-long-variable-names", ""),
        ("--enforce-packing-restrictions", "--minimal-gpu"),
        ("--limit-expression-complexity", "--max-expression-complexity 2"),
        ("--limit-call-stack-depth", "--max-call-stack-depth 1"),
        ("--timing-restrictions", ""),
        ("--unroll-for-loop-with-integer-index", ""),
        ("--emulate-built-in-functions", ""),
        ("--hash-names", ""),
        ("--clamping-strategy function", "--browser"),
        ("--clamping-strategy intrinsic", "--browser --clamping-strategy function"),
        ("--line-directives", "--to hlsl9"),
        ("--source-path elsewhere", "--to hlsl9 --line-directives"),
        ("--intermediate-tree", ""),
        ("--dependency-graph", "--timing-restrictions"),
    ] {
        matters(flag, others, BUSY);
    }
    matters("--validate-loop-indexing", "--spec gles2", WHILE);
}

#[test]
fn gpu() {
    let statuses = |flags: [&str; 4], source: &str| flags.map(|flag| run(flag, source).0);
    let flags = ["", "--no-highp", "--minimal-gpu", "--minimal-gpu --highp"];
    assert_eq!(statuses(flags, "highp float x; void main() {}"), [0, 1, 1, 0]);
    for (name, by_default) in [
        ("OES_standard_derivatives", 0),
        ("EXT_draw_buffers", 0),
        ("EXT_frag_depth", 0),
        ("OES_EGL_image_external", 1),
        ("ARB_texture_rectangle", 1),
    ] {
        let (offer, withhold) = (format!("--minimal-gpu --extension {name}"), format!("--no-extension GL_{name}"));
        let source = format!("#extension GL_{name} : require\nvoid main() {{}}");
        assert_eq!(statuses(["", "--minimal-gpu", &offer, &withhold], &source), [by_default, 1, 0, 1], "{name}");
    }
    for (flag, constant, default) in [
        ("--max-vertex-attribs", "gl_MaxVertexAttribs", 16),
        ("--max-vertex-uniform-vectors", "gl_MaxVertexUniformVectors", 1024),
        ("--max-varying-vectors", "gl_MaxVaryingVectors", 30),
        ("--max-vertex-texture-image-units", "gl_MaxVertexTextureImageUnits", 16),
        ("--max-combined-texture-image-units", "gl_MaxCombinedTextureImageUnits", 32),
        ("--max-texture-image-units", "gl_MaxTextureImageUnits", 16),
        ("--max-fragment-uniform-vectors", "gl_MaxFragmentUniformVectors", 1024),
        ("--max-draw-buffers", "gl_MaxDrawBuffers", 8),
    ] {
        let source = format!("#extension GL_EXT_draw_buffers : enable\nuniform bool b[{constant}]; void main() {{}}");
        prints("", &source, 0, &format!("b[{default}]"));
        prints(&format!("{flag} 3"), &source, 0, "b[3]");
    }
}

/// Whether `found` has all that `expected` has. An object may have more fields, and `"*"` is any text.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| found.get(key).is_some_and(|field| holds(field, value)))
        }
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(item, value)| holds(item, value))
        }
        _ => found == expected || (found.is_string() && expected == "*"),
    }
}

#[track_caller]
fn reports(arguments: &str, source: &str, expected: Value) {
    let (_, text) = run_on("a.vert", &format!("--json {arguments}"), source);
    assert!(holds(&serde_json::from_str(&text).unwrap(), &expected), "{text}");
}

#[test]
fn json_of_an_accepted_shader() {
    let source = "attribute vec4 p; uniform bool u[2]; void main() { gl_Position = p * float(u[1]); }";
    let expected = json!({
        "file": "a.vert", "accepted": true, "diagnostics": [], "code": "*", "dumps": null, "registers": [],
        "attributes": [{"name": "p", "mapped_name": "p", "type": "vec4", "size": 1, "precision": "highp"}],
        "uniforms": [{"name": "u[0]", "mapped_name": "u[0]", "type": "bool", "size": 2, "precision": null}],
        "hashed_names": [],
    });
    reports("", source, expected);
    let hashed = json!([{"name": "p", "hashed_name": "*"}, {"name": "u", "hashed_name": "*"}]);
    reports("--hash-names --intermediate-tree", source, json!({"hashed_names": hashed, "dumps": "*"}));
    let register = json!({"name": "u", "type": "bool", "precision": null, "array_length": 2, "index": 2});
    reports("--to hlsl9", source, json!({"registers": [register]}));
}

#[test]
fn json_of_a_rejected_shader() {
    let warning = json!({"severity": "warning", "message": "*", "line": 1, "notes": [], "macro": null});
    let error = json!({
        "severity": "error", "message": "*", "line": 3, "column": 15, "byte_start": 44, "byte_end": 45, "macro": "M",
    });
    let expected = json!({"accepted": false, "code": null, "uniforms": [], "diagnostics": [warning, error]});
    reports("", "#pragma unknown\n#define M bad\nvoid main() { M; }", expected);
}
