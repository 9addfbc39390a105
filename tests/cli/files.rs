use serde_json::Value;

use super::*;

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
        ("-s vertex - -", "named twice"),
        ("--chek a.vert", "a similar argument exists: '--check'"),
        ("--xyzzy a.vert", "unexpected argument '--xyzzy'"),
        ("--output hlsl9 a.vert", "--to chooses the language"),
        ("-D 1x a.vert", "bad -D '1x': "),
        ("-DA=1 -DA=2 a.vert", "bad -D 'A': "),
        ("-x a.vert", "unexpected argument '-x'"),
        ("--check=yes a.vert", "unexpected value 'yes'"),
        ("a.vert --to", "a value is required for '--to"),
        ("a.vert --to dxil", "possible values: essl, glsl, glsl130"),
        ("a.vert --extension EXT_none", "OES_standard_derivatives"),
        ("a.vert --max-draw-buffers -1", "no negative number"),
        ("a.vert --max-draw-buffers 2147483648", "whole number"),
        ("a.vert --max-point-size NaN", "it takes a number"),
        ("a.vert --link", "one vertex shader and one fragment shader, not 1 and 0"),
        ("a.vert a.vert -o out", "but 2 are named"),
        ("a.vert --check -o out", "no code"),
    ] {
        folder.run(arguments).fails(2, phrase);
    }
    run("-s vertex", vec![b' '; (64 << 20) + 1]).fails(2, "larger than 64 MiB");
}

#[test]
fn a_wide_encoding_is_named() {
    for text in [VERTEX.to_owned(), format!("\u{FEFF}{VERTEX}")] {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let source: Vec<u8> = text.encode_utf16().flat_map(bytes_of).collect();
            run("-s vertex", &source).fails(1, "is in UTF-16; save it as UTF-8");
            run("-s vertex", String::from_utf8_lossy(&source).as_bytes()).fails(1, "is in UTF-16; save it as UTF-8");
            assert_eq!(report("-s vertex", &source)["diagnostics"][0]["line"], Value::Null);
        }
    }
    run("-s vertex", b"\xFF\xFE\0\0v\0\0\0").fails(1, "UTF-32");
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
