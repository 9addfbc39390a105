use shaderlang::{Options, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::{numbered, only};

const TOP: &str = "precision mediump float; varying vec2 at; uniform sampler2D image; uniform samplerCube sky[2]; \
    struct Layer { sampler2D image; bool shown; }; uniform Layer layer; float global;";

fn restricted(setup: Setup) -> Setup {
    only(setup, Options::TIMING_RESTRICTIONS)
}

fn shader(statements: &str) -> String {
    format!("{TOP}\nvoid main() {{ float t = texture2D(image, at).x; float a, b;\n{statements} }}")
}

#[test]
fn only_webgl_has_timing_restrictions() {
    for spec in [Spec::Gles2, Spec::CssShaders] {
        restricted(vertex()).spec(spec).reject("void main() {}", "only under the WebGL spec");
    }
}

#[test]
fn a_vertex_shader_has_no_named_sampler() {
    for declaration in
        ["uniform sampler2D s[2];", "void f(samplerCube s) {}", "struct S { sampler2D image; }; uniform S s;"]
    {
        let source = format!("\n{declaration}\nvoid main() {{}}");
        assert_eq!(restricted(vertex()).reject(&source, "'s' : timing restrictions allow no sampler").line, 2);
    }
    restricted(vertex()).accept("struct S { sampler2D image; }; void f(sampler2D) {} void main() {}");
}

#[test]
fn only_main_is_examined_and_it_calls_nothing() {
    let top = format!("{TOP} void one() {{}} void idle() {{ one(); if (texture2D(image, at).x > 0.0) discard; }}");
    restricted(fragment()).accept(&format!("{top} void main() {{}}"));
    restricted(fragment())
        .reject(&format!("{top} void main() {{ one(); }}"), "'one' : timing restrictions allow no call");
}

#[test]
fn each_guarded_place_refuses_a_tainted_value() {
    for (statement, place) in [
        ("if (t > 0.0) discard;", "the condition of an 'if'"),
        ("if (a > 0.0) {} else if (t > 0.0) {}", "the condition of an 'if'"),
        ("for (int i = 0; i < 2; i++) { a = t > 0.0 ? 1.0 : 0.0; }", "the condition of a '?:'"),
        ("t > 0.0 && a > 0.0;", "the left operand of '&&'"),
        ("t > 0.0 || a > 0.0;", "the left operand of '||'"),
        ("texture2D(image, vec2(t));", "the coordinate of a texture lookup"),
        ("textureCube(sky[0], textureCube(sky[1], vec3(0)).xyz);", "the coordinate of a texture lookup"),
        ("texture2DProj(image, vec3(0), t);", "the bias of a texture lookup"),
    ] {
        assert_eq!(restricted(fragment()).reject(&shader(statement), place).line, 3);
    }
}

#[test]
fn the_error_follows_the_value_from_its_sampler() {
    for (statements, chain) in [
        ("a = t; b += sin(a); if (b > 0.0) {}", "'image' -> 't' -> 'a' -> 'b'"),
        ("if (b > 0.0) {} b = a; a = t; a = 0.0;", "'image' -> 't' -> 'a' -> 'b'"),
        ("b = a = t; if (b > 0.0) {}", "'image' -> 't' -> 'a' -> 'b'"),
        ("if ((a = t) > 0.0) {}", "'image' -> 't' -> 'a'"),
        ("a = t; b = a + t; t = b; if (b > 0.0) {}", "'image' -> 't' -> 'b'"),
        ("vec2 v[2]; v[0].x = t; if (v[1].y > 0.0) {}", "'image' -> 't' -> 'v'"),
        ("global = a > 0.0 ? t : 0.0; if (global > 0.0) {}", "'image' -> 't' -> 'global'"),
        ("bool c = a > 0.0 && t > 0.0; if (c) {}", "'image' -> 't' -> 'c'"),
        ("gl_FragColor.x = t; if (gl_FragColor.y > 0.0) {}", "'image' -> 't' -> 'gl_FragColor'"),
        ("a = texture2D(layer.image, at).x; if (a > 0.0) {}", "'layer' -> 'a'"),
    ] {
        let error = restricted(fragment()).reject(&shader(statements), "the condition of an 'if'");
        assert!(error.message.ends_with(&format!("through {chain}")), "{error}");
    }
}

#[test]
fn clean_values_are_free() {
    for statements in [
        "gl_FragColor = t * texture2D(image, at * 2.0, a);",
        "bool c = a > 0.0 || t > 0.0; c = t > 0.0 ^^ c;",
        "t = a; if (a > 0.0) b = t;",
        "{ float t = 1.0; if (t > 0.0) {} }",
        "if (layer.shown) a = texture2D(layer.image, at).x;",
    ] {
        assert_eq!(restricted(fragment()).log(&shader(statements)), "");
    }
}

#[test]
fn a_long_flow_is_followed_to_its_end() {
    let source = shader(&format!("float t0 = t; {} if (t5000 > 0.0) {{}}", numbered(5000, "float t@ = t$ + t$;")));
    restricted(fragment()).reject(&source, "'image' -> 't' -> 't0' -> 't1' -> (4995 more) -> 't4997'");
    assert_eq!(restricted(fragment()).log(&shader(&"if (t > 0.0) {}".repeat(500))).lines().count(), 101);
}

#[test]
fn the_graph_follows_the_errors() {
    let source = shader("a = t * t;\nif (a > b) {}");
    let log = restricted(fragment()).with(Options::DEPENDENCY_GRAPH).log(&source);
    let (error, graph) = log.split_once('\n').unwrap();
    assert!(error.starts_with("ERROR: 0:4: "));
    let expected = "\
0:2: image -> t (depends on a sampler)
0:2: at -> t
0:2: at -> the coordinate of a texture lookup
0:3: t -> a (depends on a sampler)
0:4: a -> the condition of an 'if' (depends on a sampler)
0:4: b -> the condition of an 'if'
";
    assert_eq!(graph, expected);
    assert_eq!(only(fragment(), Options::DEPENDENCY_GRAPH).log(&source), "");
}

#[test]
fn a_graph_too_long_to_show_is_an_error() {
    let [first, second, third] = ["p", "q", "r"].map(|letter| letter.repeat(256));
    let flows = format!("\n#define F {first} = {third}; {second} = {third};\n{}", "F ".repeat(33_000));
    let source = shader(&format!("float {first}, {second}, {third}; {flows}"));
    restricted(fragment()).with(Options::DEPENDENCY_GRAPH).reject(&source, "bytes of output");
}

#[test]
fn the_colour_is_one_variable_under_either_name() {
    for (written, read) in [("gl_FragColor", "gl_FragData[0]"), ("gl_FragData[0]", "gl_FragColor")] {
        let source = |value: &str| shader(&format!("if ({read}.x > 0.5) discard; {written} = vec4({value});"));
        restricted(fragment()).reject(&source("t"), "the condition of an 'if'");
        restricted(fragment()).accept(&source("a"));
    }
}

#[test]
fn what_version_300_adds_is_followed_too() {
    let setup = restricted(fragment()).settings(|it| it.either_version = true);
    let source = |statements: &str, value: &str| {
        format!(
            "#version 300 es\nprecision mediump float; uniform sampler2D s; in vec2 at;
            void main() {{ float t = {value}, whole; {statements} }}"
        )
    };
    for (statements, place) in [
        ("switch (int(t)) { case 0: discard; }", "the selector of a 'switch'"),
        ("modf(t, whole); if (whole > 0.0) discard;", "the condition of an 'if'"),
        ("if (modf(t, whole) > 0.0) discard;", "the condition of an 'if'"),
        ("textureGrad(s, at, at, vec2(t));", "the level or a gradient"),
        ("textureOffset(s, at, ivec2(1), t);", "the bias"),
        ("texelFetch(s, ivec2(t), 0);", "the coordinate"),
    ] {
        setup.reject(&source(statements, "texture(s, at).x"), place);
        setup.accept(&source(statements, "at.x"));
    }
}
