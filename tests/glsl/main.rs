//! ESSL and GLSL output, with its names, reflection and rewrites.

#[path = "../common/mod.rs"]
mod common;

mod directives;
mod disguises;
mod es300;
mod initialise;
mod invariance;
mod names;
mod outputs;
mod reflection;
mod reserved;
mod rewrites;
mod stand_ins;
mod syntax;
mod unroll;
mod versions;

use common::Setup;
use shaderlang::{Options, Output, Spec};

/// The code on one line. ESSL must also be valid input.
#[track_caller]
fn flat(setup: &Setup, source: &str) -> String {
    let code = setup.code(source);
    if setup.output == Output::Essl && setup.spec != Spec::CssShaders {
        Setup { options: Options::empty(), spec: Spec::Gles3, ..setup.clone() }.accept(&code);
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

/// GLSL 130 to 450, each with its number.
const CORE: [(Output, u32); 10] = [
    (Output::Glsl130, 130),
    (Output::Glsl140, 140),
    (Output::Glsl150, 150),
    (Output::Glsl330, 330),
    (Output::Glsl400, 400),
    (Output::Glsl410, 410),
    (Output::Glsl420, 420),
    (Output::Glsl430, 430),
    (Output::Glsl440, 440),
    (Output::Glsl450, 450),
];

/// The code, on one line, for `source` as GLSL ES 3.00.
#[track_caller]
fn flat_300(setup: &Setup, source: &str) -> String {
    flat(&setup.clone().spec(Spec::Gles3), &format!("#version 300 es\n{source}"))
}

/// The versions of GLSL whose code for `source`, of either version, has `part`.
#[track_caller]
fn versions_with(setup: &Setup, source: &str, part: &str) -> Vec<u32> {
    let has_it =
        |&(output, _): &(Output, u32)| flat(&setup.clone().spec(Spec::Gles3).output(output), source).contains(part);
    CORE.into_iter().filter(has_it).map(|(_, version)| version).collect()
}

fn below(bound: u32) -> Vec<u32> {
    CORE.into_iter().map(|(_, version)| version).filter(|&version| version < bound).collect()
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
