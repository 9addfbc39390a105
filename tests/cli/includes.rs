use serde_json::{Value, json};

use super::*;

const MAIN: &str = "void main() { gl_Position = vec4(one()); }\n";
const ONE: &str = "float one() { return 1.0; }\n";

fn including(name: &str) -> String {
    format!("#include \"{name}\"\n{MAIN}")
}

#[test]
fn an_include_is_found_beside_its_includer_or_under_a_folder() {
    let shader = format!("#include <maths/all.glsl> // all\n#include /* again */ \\\n \"maths/one.glsl\"\n{MAIN}");
    let once = format!("#pragma once\n{}", ONE.trim());
    let files = [
        ("src/a.vert", &*shader),
        ("lib/maths/all.glsl", "#include \"../maths/one.glsl\""),
        ("lib/maths/one.glsl", &once),
    ];
    let folder = Folder::new("found", &files);
    let run = folder.run("-I lib src/a.vert");
    assert_eq!(run.stderr, "");
    assert_eq!(run.accepted(), common::vertex().code(&format!("{ONE}{MAIN}")));
    assert!(folder.run("src/a.vert").fails(1, "'include' : no such directive").contains("help: pass -I FOLDER"));
    folder.run("-I absent src/a.vert").fails(2, "cannot read absent");
}

#[test]
fn a_skipped_or_commented_include_is_not_read_and_a_guard_ends_a_circle() {
    let shader =
        format!("#if 0\n#include \"no\"\n#endif\n/*\n#include \"no\"\n*/ // \\\n#include \"no\"\n{}", including("a"));
    let a = format!("#ifndef A\n#define A\n#include \"b\"\n{ONE}#endif");
    let folder = Folder::new("skipped", &[("s.vert", &shader), ("a", &a), ("b", "#include \"a\"\n")]);
    assert_eq!(folder.run("-c -I . s.vert").accepted(), "");
}

#[test]
fn every_place_names_its_real_file_and_line_however_the_file_is_saved() {
    let library = "// A library\nfloat x = \\\n 1;\nfloat twice;\n";
    let shader = "\n#include \"lib.glsl\"\nfloat twice;\nvoid main() { oops; }\n";
    let mut reports = Vec::new();
    for saved in [library.to_owned(), library.replace('\n', "\r\n"), format!("\u{FEFF}{library}")] {
        let folder = Folder::new("places", &[("a.vert", shader), ("lib.glsl", &saved)]);
        let json: Value = serde_json::from_str(&folder.run("--json -I . a.vert").stdout).unwrap();
        let place = |it: &Value| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]);
        let [first, second, third] = &json["diagnostics"].as_array().unwrap()[..] else { panic!("{json}") };
        let fix = &first["fix"]["replacement"];
        assert_eq!(
            [fix, second, &second["related"][0], third].map(place),
            ["lib.glsl:3", "a.vert:3", "lib.glsl:4", "a.vert:4"]
        );
        assert_eq!(&saved[fix["byte_start"].as_u64().unwrap() as usize..][..2], "1;");
        assert_eq!([&fix["text"], &third["notes"]], [&json!("1.0"), &json!([])]);
        reports.push(folder.run("-I . a.vert").fails(1, "::: lib.glsl:4:7"));
    }
    assert!(reports.iter().all(|report| *report == reports[0]), "{reports:#?}");
}

#[test]
fn each_file_counts_its_own_lines() {
    let check = |line: u32| format!("#if __LINE__ != {line}\n#error\n#endif\n");
    let library = format!("\n{}#line 70\n{}{ONE}", check(2), check(70));
    let shader = format!("#line 10\n#include \"lib\"\n{}{MAIN}", check(11));
    Folder::new("lines-of-files", &[("a.vert", &shader), ("lib", &library)]).run("-I . a.vert").accepted();
}

#[test]
fn a_link_error_quotes_the_included_declaration() {
    let files = [
        ("a.vert", "#include \"v.glsl\"\nvoid main() {}"),
        ("v.glsl", "\n\nvarying vec2 uv;"),
        ("a.frag", "varying lowp vec3 uv; void main() {}"),
    ];
    Folder::new("link-include", &files).run("-c -I . --link a.vert a.frag").fails(1, "--> v.glsl:3:14");
}

#[test]
fn a_bad_include_fails_with_its_name() {
    let large = " ".repeat(5 << 20);
    let files = [
        ("in/a", "#include \"b\""),
        ("in/b", "#include \"a\""),
        ("in/open", "#if 1\n"),
        ("in/comment", "/* "),
        ("in/large", &large),
        ("in/wide", "f\0l\0"),
        ("in/folder/x", ""),
        ("outside", ONE),
    ];
    let folder = Folder::new("bad-includes", &files);
    let absolute = folder.0.join("outside").display().to_string();
    let mut cases = vec![
        ("absent", "'absent' : cannot include this file: no such file in in"),
        ("a", "the includes go in a circle: in/a -> in/b -> in/a"),
        ("s.vert", "circle: in/s.vert -> in/s.vert"),
        ("open", "in/open:1:2: error: this conditional has no '#endif'"),
        ("comment", "in/comment:1:1: error: '/*'"),
        ("large", "'large' : cannot include this file: limit exceeded"),
        ("wide", "'wide' : cannot include this file: the file is in UTF-16"),
        ("folder", "'folder' : cannot include this file: it is a folder"),
        ("../outside", "it is outside"),
        (&absolute, "it is outside"),
        ("a\" b", "expected the name of a file"),
        ("a\" /*", "has no '*/'"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside", folder.0.join("in/link")).unwrap();
        std::os::unix::fs::symlink("..", folder.0.join("in/up")).unwrap();
        assert!(Command::new("mkfifo").arg(folder.0.join("in/pipe")).status().unwrap().success());
        cases.extend([("link", "it is outside"), ("up/outside", "it is outside"), ("pipe", "a device or a pipe")]);
    }
    for (name, phrase) in cases {
        fs::write(folder.0.join("in/s.vert"), including(name)).unwrap();
        let stderr = folder.run("--message-format short -I in in/s.vert").fails(1, "").replace('\\', "/");
        assert!(stderr.contains(phrase) && stderr.lines().count() == 1, "{name}: {stderr}");
    }
}

#[test]
fn a_doubling_chain_of_includes_meets_a_limit() {
    let folder = Folder::new("doubling", &[("a.vert", &including("0")), ("40", "")]);
    for level in 0..40 {
        fs::write(folder.0.join(level.to_string()), format!("#include \"{}\"\n", level + 1).repeat(2)).unwrap();
    }
    folder.run("-I . a.vert").fails(1, "limit exceeded: more than 16384 files included");
}

#[test]
fn a_depfile_lists_what_was_read_and_nothing_read_is_overwritten() {
    let folder = Folder::new("depfile", &[("a.vert", &including("o n$e")), ("o n$e", ONE), ("p", ""), ("unread", "")]);
    folder.run("-I . --prelude p a.vert -o out --depfile d").accepted();
    assert_eq!(folder.read("d").unwrap(), "out: a.vert o\\ n$$e p\na.vert:\no\\ n$$e:\np:\n");
    folder.run("-c -I . a.vert --depfile d").accepted();
    assert!(folder.read("d").unwrap().starts_with("d: a.vert o"));
    folder.run("-I . --prelude p a.vert -o p").fails(2, "would overwrite");
    folder.run("-c -I . a.vert --depfile a.vert").fails(2, "would overwrite");
}
