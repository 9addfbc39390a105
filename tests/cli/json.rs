use serde_json::{Value, json};
use shaderlang::Output;

use super::*;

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
        "spirv": null,
        "layout": null,
    });
    let mut found = report("-s vertex", source);
    assert!(found.as_object_mut().unwrap().remove("interface").is_some());
    assert_eq!(found, expected);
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
        "notes": ["did you mean 'gl_Position'?"], "macro": "P", "file": "<stdin>", "related": [],
        "fix": {"description": "write 'gl_Position'", "replacement": null},
    }]);
    let report = report("-s vertex", source);
    assert_eq!((&report["diagnostics"], &report["code"]), (&expected, &Value::Null));
}

#[test]
fn json_holds_the_tree() {
    let source =
        "struct S {\nlowp vec2 f[2]; };\nuniform S s; invariant varying float v; void main() { v = s.f[1].x; }";
    let interface = &report("-s vertex", source)["interface"];
    let field = json!({
        "name": "f", "mapped_name": "f", "type": "vec2", "precision": "lowp", "array_size": 2, "struct_name": null,
        "mapped_struct_name": null, "fields": [], "static_use": true, "active": true, "location": null, "index": null,
        "interpolation": "smooth", "invariant": false, "row_major": false, "layout": null, "line": 2, "byte_start": 21,
        "file": "<stdin>",
    });
    let uniform = &interface["uniforms"][0];
    assert_eq!(
        [&uniform["type"], &uniform["struct_name"], &uniform["fields"]],
        [&json!(null), &json!("S"), &json!([field])]
    );
    assert_eq!([&interface["version"], &interface["output_varyings"][0]["invariant"]], [&json!(100), &json!(true)]);
    assert_eq!(interface["name_map"], json!({"S": "S", "f": "f", "s": "s", "v": "v"}));
    assert_eq!(report("-s vertex", BROKEN)["interface"], Value::Null);
}

#[test]
fn json_holds_the_offsets_of_a_block() {
    let source = "#version 300 es\nuniform Bones { float count; mat3 turns[2]; } bones; void main() {}";
    let mut block = report("-c -s vertex", source)["interface"]["uniform_blocks"][0].clone();
    let layout = json!({"offset": 16, "size": 96, "array_stride": 48, "matrix_stride": 16});
    assert_eq!(block["fields"].take()[1]["layout"], layout);
    let expected = json!({
        "name": "Bones", "mapped_name": "Bones", "instance_name": "bones", "array_size": null, "layout": "std140",
        "size": 112, "static_use": false, "active": false, "fields": null, "line": 2, "byte_start": 24,
        "file": "<stdin>",
    });
    assert_eq!(block, expected);
}
