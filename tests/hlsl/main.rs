//! HLSL output, for shader models 3 and 4.

#[path = "../common/mod.rs"]
mod common;

mod expressions;
mod flow;
mod fxc;
mod growth;
mod layout;
mod machine;
mod meaning;
mod uniforms;

use common::Setup;
use shaderlang::{Output, Spec};

/// A fragment shader with derivatives, to model 3.
fn model_3() -> Setup {
    let setup = common::fragment().spec(Spec::Gles2).output(Output::Hlsl9);
    setup.resources(|resources| resources.oes_standard_derivatives = true)
}

fn model_4() -> Setup {
    model_3().output(Output::Hlsl11)
}

fn vertex(output: Output) -> Setup {
    common::vertex().spec(Spec::Gles2).output(output)
}

/// A fragment shader with `top` above a `main` of `statements`.
fn shader(top: &str, statements: &str) -> String {
    format!(
        "#extension GL_OES_standard_derivatives : enable
         precision mediump float;
         uniform vec4 u; uniform int k; uniform bool b; uniform mat2 m; uniform sampler2D t;
         float x; vec4 v; float next() {{ return x++; }} {top}
         void main() {{ {statements} }}"
    )
}

/// The code on one line, with the numbers of temporaries and helpers counted from 1 for each stem.
fn flat(code: &str) -> String {
    const STEMS: [&str; 14] = [
        "tmp",
        "arg",
        "map",
        "mod",
        "angle",
        "faceForward",
        "noDerivative",
        "store",
        "equal",
        "make",
        "lookup",
        "quotient",
        "nonZero",
        "load",
    ];
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut seen: Vec<(&str, &str)> = Vec::new();
    let mut renumbered = String::new();
    for piece in line.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        if stem == word || !STEMS.contains(&stem) {
            renumbered += piece;
            continue;
        }
        if !seen.contains(&(stem, word)) {
            seen.push((stem, word));
        }
        let place = seen.iter().filter(|(other, _)| *other == stem).position(|(_, other)| *other == word).unwrap();
        renumbered += &format!("{stem}{}{}", place + 1, &piece[word.len()..]);
    }
    renumbered
}

/// What the `statements` of a `main` become.
#[track_caller]
fn body(setup: &Setup, top: &str, statements: &str) -> String {
    let code = setup.code(&shader(top, statements));
    let (_, rest) = code.split_once("void gl_main()\n{").unwrap();
    flat(rest.strip_suffix("}\n").unwrap())
}

#[track_caller]
fn assert_becomes(statements: &str, expected: &str) {
    assert_eq!(body(&model_4(), "", statements), flat(expected));
}

#[track_caller]
fn assert_has(code: &str, part: &str) {
    assert!(code.contains(part), "no {part:?} in:\n{code}");
}

#[track_caller]
fn assert_lacks(code: &str, part: &str) {
    assert!(!code.contains(part), "{part:?} in:\n{code}");
}
