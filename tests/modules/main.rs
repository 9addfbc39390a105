//! SPIR-V, WGSL, MSL and modern HLSL. `.ci/modules` and `difftest` draw them.

mod code;
#[path = "../common/mod.rs"]
mod common;
mod layout;
mod limits;

use common::Setup;
use shaderlang::{LinkError, Options, Output, Spec, Translation};

const OUTPUTS: [Output; 4] = [Output::SpirV, Output::Wgsl, Output::Msl, Output::Hlsl];

fn roomy(setup: Setup, output: Output) -> Setup {
    let setup = Setup { options: Options::OBJECT_CODE, ..setup.spec(Spec::WebGl2).output(output) };
    setup.resources(|it| {
        (it.max_vertex_texture_image_units, it.max_draw_buffers, it.fragment_precision_high) = (8, 4, true)
    })
}

fn vertex(output: Output) -> Setup {
    roomy(common::vertex(), output)
}

fn fragment(output: Output) -> Setup {
    roomy(common::fragment(), output)
}

/// A fragment shader of GLSL ES 3.00 with the output `colour`.
fn es300(source: &str) -> String {
    format!("#version 300 es\nprecision highp float; out vec4 colour;\n{source}")
}

fn link(output: Output, vertex_source: &str, fragment_source: &str) -> Result<Translation, LinkError> {
    let [first, second] =
        [(vertex(output), vertex_source), (fragment(output), fragment_source)].map(|(setup, source)| {
            let mut compiler = setup.compiler();
            compiler.compile(source, setup.options).unwrap();
            compiler
        });
    first.link_module(&second)
}

#[track_caller]
fn assert_has(code: &str, phrase: &str) {
    assert!(code.contains(phrase), "no {phrase:?} in:\n{code}");
}
