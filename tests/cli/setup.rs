//! What the command and the npm package share.

use shaderlang::report::Setup;
use shaderlang::{Input, Options, Resource, SourceFile, Stage};

const FILES: &[(&str, &str)] = &[
    ("once", "\u{FEFF}#pragma once // only\r\nfloat once() { return SCALE; }\r\n"),
    ("guarded", "#ifndef G\n#define G\n#include \"guarded\"\n#include <once>\nconst float g = 2.0;\n#endif"),
    ("backslash", "// C:\\"),
    ("empty", ""),
];

fn input(text: &str) -> Input<'static> {
    let mut input = Input::new(SourceFile::new("main", text));
    input.resolver = Some(Box::new(|name, _| {
        let found = FILES.iter().find(|(known, _)| *known == name);
        found.map(|(_, text)| SourceFile::new(name, text)).ok_or_else(String::new)
    }));
    input
}

fn scaled() -> Setup {
    let mut setup = Setup::default();
    setup.defines.push(("SCALE".to_owned(), "3.0".to_owned()));
    setup
}

fn code(setup: &Setup, input: Input<'_>) -> String {
    let mut compiler = setup.compiler(Stage::Vertex, &input);
    let report = compiler.report(input, Options::OBJECT_CODE);
    assert_eq!(report.messages, []);
    report.translation().unwrap().code().to_owned()
}

#[test]
fn a_flattened_shader_means_the_same_with_no_resolver_and_no_defines() {
    let lines = [
        "#include \"once\"",
        "/* a */ # /* # */ include<guarded> /* b\n#c */",
        "#include \"backslash\"",
        "#inc\\\nlude \"empty\"",
        "/*\n#include \"hidden\"\n*/",
        "// /* #include \"hidden\"",
        "#if 0\n#include \"skipped\"\n#endif",
        "",
    ];
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..300 {
        let version = random.choice(["", "#version 100 // one\n", "\u{FEFF}#version 300 es\n"]).unwrap();
        let middle: Vec<&str> = (0..random.usize(..6)).map(|_| random.choice(lines).unwrap()).collect();
        let main = "void main() { gl_Position = vec4(once(), g, SCALE, 1); }";
        let text = format!("{version}{}\n#include <guarded>\n{main}", middle.join("\n"));
        let flat = scaled().flatten(Stage::Vertex, input(&text)).unwrap();
        let alone = Input::new(SourceFile::new("flat", &flat));
        assert_eq!(code(&Setup::default(), alone), code(&scaled(), input(&text)), "{text}");
        assert_eq!(scaled().flatten(Stage::Vertex, input(&text.replace('\n', "\r\n"))), Some(flat));
    }
}

#[test]
fn flattening_keeps_the_text_and_leaves_out_what_the_host_supplies() {
    let text = "#version 300 es\n\n// Kept\n#ifdef FOG\n#endif\nvoid mainImage(out vec4 c, vec2 p) {}";
    let mut whole = input(text);
    whole.shadertoy = true;
    whole.preludes.push(SourceFile::new("prelude", "uniform float engine;"));
    assert_eq!(Setup::default().flatten(Stage::Fragment, whole).unwrap(), text);
    assert_eq!(Setup::default().flatten(Stage::Vertex, input("#include <missing>")), None);
}

#[test]
fn a_resource_takes_only_what_suits_it() {
    let refusal =
        |name, value| Setup::default().set_resource(Resource::named(name).unwrap(), value).map_err(|it| it.to_string());
    assert_eq!(refusal("max_draw_buffers", -1.0).unwrap_err(), "it takes no negative number");
    assert_eq!(refusal("max_draw_buffers", 1.5).unwrap_err(), "it takes a whole number of 32 bits");
    assert_eq!(refusal("max_point_size", f64::INFINITY).unwrap_err(), "it takes a number");
    assert_eq!(refusal("min_program_texel_offset", -4.0), Ok(()));
}
