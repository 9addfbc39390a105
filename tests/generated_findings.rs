//! Faults that generated programs found (`docs/differential-testing.md`).

mod common;

use common::vertex;
use shaderlang::{ClampingStrategy, Options, Output, Spec};

#[test]
fn clamping_by_a_function_keeps_the_globals_of_hlsl() {
    let source = "uniform int i; vec4 scale = vec4(2.0); void main() { gl_Position = vec4(scale[i]); }";
    for output in [Output::Hlsl9, Output::Hlsl11] {
        let setup = vertex().spec(Spec::Gles2).output(output).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
        let code = setup.resources(|resources| resources.clamping_strategy = ClampingStrategy::Function).code(source);
        assert!(code.contains("static float4 _scale = float4(2.0, 2.0, 2.0, 2.0);"), "{code}");
    }
}
