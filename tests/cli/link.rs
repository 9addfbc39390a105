use serde_json::{Value, json};

use super::*;

const WRITER: &str = "varying vec2 uv;\nvoid main() {}\n";
const READER: &str = "precision lowp float;\nvarying vec3 uv;\nvoid main() {}\n";

fn folder(name: &str) -> Folder {
    Folder::new(name, &[("a.vert", WRITER), ("bad.vert", BROKEN), ("a.frag", READER), ("plain.frag", FRAGMENT)])
}

#[test]
fn a_fault_quotes_both_files() {
    let folder = folder("link");
    let expected = "\
error: 'uv' : this varying is 'vec2' in the vertex shader, but is 'vec3' in the fragment shader
 --> a.vert:1:14
  |
1 | varying vec2 uv;
  |              ^^
  |
 ::: a.frag:2:14
  |
2 | varying vec3 uv;
  |              ^^

";
    assert_eq!(folder.run("-c --link a.frag a.vert").fails(1, ""), expected);
    assert_eq!(folder.run("-c a.vert a.frag").accepted(), "");
    assert_eq!(folder.run("--link a.vert plain.frag").accepted(), folder.run("a.vert plain.frag").accepted());
    assert_eq!(folder.run("-c --link bad.vert a.frag").fails(1, "oops").matches("error: ").count(), 1);
}

#[test]
fn json_ends_with_the_links_result() {
    let folder = folder("link-json");
    let result = |files: &str| {
        let run = folder.run(&format!("--json --link {files}"));
        let lines: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!((lines.len(), &lines[2]["link"]["linked"]), (3, &json!(run.status == 0)));
        lines[2]["link"].clone()
    };
    let linked = json!({
        "vertex": "a.vert", "fragment": "plain.frag", "linked": true, "diagnostics": [],
        "code": null, "spirv": null, "layout": null,
    });
    assert_eq!(result("plain.frag a.vert"), linked);
    assert_eq!(result("bad.vert plain.frag")["linked"], false);
    let places = json!([
        {"file": "a.vert", "line": 1, "column": 14, "byte_start": 13, "byte_end": 15},
        {"file": "a.frag", "line": 2, "column": 14, "byte_start": 35, "byte_end": 37},
    ]);
    assert_eq!(result("a.vert a.frag")["diagnostics"][0]["places"], places);
}
