//! ESSL and GLSL output, with its names, reflection and rewrites.

#[path = "../common/mod.rs"]
mod common;

mod initialise;
mod names;
mod reflection;
mod rewrites;
mod syntax;
mod unroll;

use common::Setup;
use shaderlang::{Options, Output, Spec};

/// The code on one line. ESSL must also be valid input.
#[track_caller]
fn flat(setup: &Setup, source: &str) -> String {
    let code = setup.code(source);
    if setup.output == Output::Essl && setup.spec != Spec::CssShaders {
        Setup { options: Options::empty(), spec: Spec::Gles2, ..setup.clone() }.accept(&code);
    }
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(code: &str, part: &str) {
    assert!(code.contains(part), "no {part:?} in:\n{code}");
}

#[track_caller]
fn assert_lacks(code: &str, part: &str) {
    assert!(!code.contains(part), "{part:?} in:\n{code}");
}

/// A vertex shader to GLSL, whose code has no precisions to read past.
fn desktop() -> Setup {
    common::vertex().output(Output::Glsl)
}

/// A vertex shader with `statements` in the middle of its `main`.
fn in_main(statements: &str) -> String {
    format!(
        "attribute vec4 p; uniform vec4 u[4]; uniform int n; uniform sampler2D s[3];
         void main() {{ gl_Position = p; float x = p.x; {statements} gl_Position.x = x; }}"
    )
}

/// What `statements` become there.
#[track_caller]
fn translated(setup: &Setup, statements: &str) -> String {
    let code = flat(setup, &in_main(statements));
    let (_, rest) = code.split_once("float x = p.x;").unwrap();
    rest.strip_suffix("gl_Position.x = x; }").unwrap().trim().to_owned()
}
