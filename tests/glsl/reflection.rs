use shaderlang::{DataType, Precision, Spec, Variable};

use crate::common::vertex;

fn summary(list: &[Variable]) -> Vec<String> {
    list.iter().map(|entry| format!("{} {} {}", entry.data_type.keyword(), entry.name, entry.size)).collect()
}

#[test]
fn every_declaration_is_listed_in_order() {
    let translation = vertex().accept(
        "uniform bool z; attribute lowp vec2 b; varying float v; uniform samplerCube y[1]; attribute mat3 a; uniform float;
         void main() { gl_Position = vec4(gl_DepthRange.far); }",
    );
    assert_eq!(summary(translation.attributes()), ["vec2 b 1", "mat3 a 1"]);
    assert_eq!(summary(translation.uniforms()), ["bool z 1", "samplerCube y[0] 1"]);
    assert_eq!(translation.attributes()[0].precision, Some(Precision::Low));
    assert_eq!(translation.uniforms()[0].precision, None);
}

#[test]
fn structs_are_flattened_element_by_element() {
    let translation = vertex()
        .accept("struct A { int k[3]; }; struct B { A a; vec2 x__; }; uniform B b[11]; uniform A c; void main() {}");
    let uniforms = summary(translation.uniforms());
    assert_eq!(uniforms[..3], ["int b[0].a.k[0] 3", "vec2 b[0].x__ 1", "int b[1].a.k[0] 3"]);
    assert_eq!(uniforms[21..], ["vec2 b[10].x__ 1", "int c.k[0] 3"]);
    assert!(translation.uniforms()[21].mapped_name.starts_with("b[10].webgl_"));
}

#[test]
fn a_reused_compiler_keeps_nothing_of_its_last_list() {
    let mut compiler = vertex().compiler();
    compiler.compile("uniform lowp vec4 first[3], second; void main() {}", vertex().options).unwrap();
    let [only] = compiler.compile("uniform bool b; void main() {}", vertex().options).unwrap().uniforms() else {
        panic!()
    };
    assert_eq!((&*only.name, &*only.mapped_name), ("b", "b"));
    assert_eq!((only.data_type, only.size, only.precision), (DataType::Bool, 1, None));
}

#[test]
fn the_lists_are_bounded() {
    let source = |extra: &str| format!("struct S {{ int a; }}; uniform S s[256 * 256];\n{extra} void main() {{}}");
    assert_eq!(vertex().accept(&source("")).uniforms().len(), 65_536);
    assert_eq!(vertex().reject(&source("uniform int t;"), "entries in a list").line, 2);

    let name = "n".repeat(256);
    let source =
        format!("struct S {{ int {name}; }}; struct T {{ S {name}; }}; uniform T {name}[60000]; void main() {{}}");
    vertex().spec(Spec::Gles2).reject(&source, "bytes of output");
}
