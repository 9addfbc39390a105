//! One small case for each kind of fault that fuzzing, or the comparison with ANGLE, has found.

mod common;

use common::{Setup, fragment, vertex};
use shaderlang::{Options, Spec};

/// The ESSL code, which must be valid input in its turn.
#[track_caller]
fn valid_code(setup: Setup, source: &str) -> String {
    let code = setup.code(source);
    Setup { options: Options::empty(), ..setup }.spec(Spec::Gles2).accept(&code);
    code
}

#[test]
fn unrolling_keeps_the_only_return_of_a_function() {
    let unrolled = || vertex().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX);
    for body in ["return 1.0;", "for (int j = 0; j < 2; j++) return 1.0;"] {
        valid_code(unrolled(), &format!("float f() {{ for (int i = 0; i < 0; i++) {body} }} void main() {{ f(); }}"));
    }
}

#[test]
fn a_declaration_of_nothing_keeps_to_the_types_of_its_qualifier() {
    for declaration in ["varying mediump int;", "varying bool;", "attribute ivec2;", "varying struct S { float f; };"] {
        vertex().reject(&format!("{declaration} void main() {{}}"), "cannot have the type");
    }
    vertex().accept("varying vec2; attribute float; uniform int; void main() {}");
}

#[test]
fn only_gl_depth_range_itself_has_no_struct_name() {
    let source = "uniform gl_DepthRangeParameters own; void main() { gl_PointSize = own.far + gl_DepthRange.far; }";
    let translation = vertex().today().settings(|it| it.reflect = true).accept(source);
    let names: Vec<_> = translation.interface().uniforms().map(|it| (it.name, it.mapped_struct_name)).collect();
    assert_eq!(names, [("own", Some("gl_DepthRangeParameters")), ("gl_DepthRange", None)]);
}

#[test]
fn in_webgl_a_late_disable_fails_only_a_shader_that_uses_the_extension() {
    let setup =
        || fragment().resources(|it| (it.ext_frag_depth, it.ext_draw_buffers, it.max_draw_buffers) = (true, true, 2));
    let shader = |name: &str, body: &str| {
        format!("#extension {name} : enable\nvoid main() {{ {body} }}\n#extension {name} : disable")
    };
    for name in ["GL_EXT_frag_depth", "GL_EXT_draw_buffers"] {
        let code = setup().today().code(&shader(name, "gl_FragColor = vec4(1);"));
        assert!(!code.contains("enable") && !code.contains("gl_FragData"), "{code}");
    }
    setup().reject(&shader("GL_EXT_frag_depth", "gl_FragDepthEXT = 1.0;"), "a later directive disables");
    setup().reject(&shader("GL_EXT_draw_buffers", "gl_FragData[1] = vec4(1);"), "GL_EXT_draw_buffers");
}

#[cfg(feature = "naga")]
mod modules {
    use shaderlang::Output;

    use super::*;

    #[test]
    fn two_attributes_or_outputs_at_one_location_are_an_error_of_the_shaders() {
        let attributes = "#version 300 es
            layout(location = 1) in vec4 first; layout(location = 0) in mat2 second;
            void main() { gl_Position = first + vec4(second); }";
        let outputs = "#version 300 es
            #extension GL_EXT_blend_func_extended : require
            out lowp vec4 first, second; void main() { first = second = vec4(1); }";
        for (setup, source) in [(vertex(), attributes), (fragment(), outputs)] {
            let setup = setup.spec(Spec::WebGl2).resources(|it| it.ext_blend_func_extended = true);
            setup.accept(source);
            let error = setup.output(Output::SpirV).reject(source, "its location is taken");
            assert_eq!(&source[error.range], "second");
        }
    }

    #[test]
    fn an_absurd_number_of_draw_buffers_passes_a_limit() {
        for output in ["gl_FragData", "gl_SecondaryFragDataEXT"] {
            let setup = fragment().output(Output::Msl).resources(|it| {
                it.ext_blend_func_extended = true;
                (it.max_draw_buffers, it.max_dual_source_draw_buffers) = (i32::MAX, i32::MAX);
            });
            let source =
                format!("#extension GL_EXT_blend_func_extended : enable\nvoid main() {{ {output}[0] = vec4(1); }}");
            setup.reject(&source, "limit exceeded");
        }
    }

    #[test]
    fn of_two_colours_the_one_that_is_written_is_the_output() {
        for (body, output) in [
            ("gl_FragColor = gl_FragData[0];", "gl_FragColor"),
            ("gl_FragData[0] = gl_FragColor;", "gl_FragData[0]"),
            ("if (gl_FragData[0] == gl_FragColor) discard;", "gl_FragColor"),
        ] {
            let translation = fragment().output(Output::Wgsl).accept(&format!("void main() {{ {body} }}"));
            let names: Vec<_> = translation.layout().unwrap().outputs.iter().map(|it| &it.name).collect();
            assert_eq!(names, [output]);
        }
    }
}
