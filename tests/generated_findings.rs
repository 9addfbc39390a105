//! Faults that generated programs found (`docs/differential-testing.md`).

mod common;

use common::{fragment, vertex};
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

#[test]
fn hlsl_declares_the_variable_of_a_condition_before_the_step_names_it() {
    for step in ["n += int(go)", "go && ++n > 0"] {
        let source = format!("void main() {{ for (int n = 0; bool go = n < 3; {step}) gl_Position.x += 1.0; }}");
        let code = vertex().spec(Spec::Gles2).output(Output::Hlsl11).code(&source);
        assert_eq!(code.find("_go"), code.find("bool _go").map(|start| start + "bool ".len()), "{code}");
        assert!(code.contains("_go = _n < 3;"), "{code}");
    }
}

#[test]
fn no_branch_of_a_choice_is_void() {
    let source = "uniform bool b; void f() {} void main() { b ? b ? f() : f() : b ? (f(), f()) : f(); }";
    for output in [Output::Essl, Output::Glsl] {
        let code = vertex().output(output).code(source);
        assert!(code.contains("b ? (b ? (f(), 0) : (f(), 0), 0) : b ? ((f(), f()), 0) : (f(), 0);"), "{code}");
    }
}

#[test]
fn one_colour_reaches_every_buffer_in_core_glsl_under_either_convention() {
    let source = "#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragColor = vec4(1.0); }";
    let setup = || {
        let setup = fragment().output(Output::Glsl330);
        setup.resources(|resources| (resources.ext_draw_buffers, resources.max_draw_buffers) = (true, 2))
    };
    for code in [setup().code(source), setup().today().code(source)] {
        assert!(code.contains("webgl_FragData[1] = webgl_FragData[0]"), "{code}");
    }
}
