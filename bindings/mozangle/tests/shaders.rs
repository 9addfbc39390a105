//! The crate as Servo and WebRender call it.

use shaderlang_mozangle::shaders::{
    AsAngleEnum, BuiltInResources, CompileOptions, Output, ShaderSpec, ShaderValidator,
};

const FRAGMENT: u32 = 0x8B30;
const VERTEX: u32 = 0x8B31;
const TEXTURED: &str = "precision mediump float; uniform sampler2D picture; varying vec2 at;
    void main() { gl_FragColor = texture2D(picture, at); }";

fn webgl(stage: u32, output: Output) -> ShaderValidator {
    ShaderValidator::for_webgl(stage, output, &BuiltInResources::default()).unwrap()
}

#[test]
fn what_cannot_be_constructed() {
    use ShaderSpec::*;
    let new = |stage, spec, resources| ShaderValidator::new(stage, spec, Output::Essl, &resources).is_some();
    let default = BuiltInResources::default();
    assert_eq!([Gles2, WebGL, Gles3, WebGL2, WebGL3].map(|spec| spec.as_angle_enum()), [0, 1, 2, 3, 5]);
    assert!([Gles2, WebGL, Gles3, WebGL2].iter().all(|&spec| new(VERTEX, spec, default)));
    assert!(!new(VERTEX, WebGL3, default));
    assert!(!new(0x91B9, WebGL, default));
    assert!(!new(VERTEX, WebGL, BuiltInResources::empty()));
    assert!(new(VERTEX, WebGL, BuiltInResources { MaxDrawBuffers: 1, ..BuiltInResources::empty() }));
    let blending = BuiltInResources { EXT_blend_func_extended: 1, ..default };
    assert!(!new(VERTEX, WebGL, blending));
    assert!(new(VERTEX, WebGL, BuiltInResources { MaxDualSourceDrawBuffers: 1, ..blending }));
}

#[test]
fn after_any_failure_the_log_is_the_only_result() {
    let validator = webgl(FRAGMENT, Output::Essl);
    let mut unsupported = CompileOptions::mozangle();
    unsupported.set_rewriteRowMajorMatrices(1);
    let failures = [
        (&["\nvoid main() { missing; }"][..], CompileOptions::mozangle(), "ERROR: 0:2: 'missing'"),
        (&[TEXTURED, "// \0"], CompileOptions::mozangle(), "ERROR: 1:1: this source string holds a NUL"),
        (&[TEXTURED], unsupported, "ERROR: 0:1: 'rewriteRowMajorMatrices'"),
    ];
    for (strings, options, log) in failures {
        assert!(!validator.compile_and_translate(&[TEXTURED]).unwrap().is_empty());
        assert_eq!(validator.info_log(), "");
        assert!(validator.compile(strings, options).is_err());
        assert!(validator.info_log().starts_with(log), "{}", validator.info_log());
        assert_eq!(validator.object_code(), "");
        assert!(validator.uniform_name_map().is_empty());
        assert_eq!(validator.get_num_unpacked_varying_vectors(), 0);
    }
    assert_eq!(validator.compile_and_translate(&[]), Ok(String::new()));
    assert_eq!(validator.info_log(), "");
}

#[test]
fn resources_have_their_defaults_and_reach_the_compiler() {
    let default = BuiltInResources::default();
    assert_eq!((default.MaxVertexUniformVectors, default.MinProgramTexelOffset, default.MaxViewsOVR), (128, -8, 4));
    assert_eq!((default.MaxVariableSizeInBytes, default.MaxPrivateVariableSizeInBytes), (1 << 31, 1 << 20));
    assert_eq!((default.MaxTessPatchComponents, default.MaxComputeWorkGroupSize), (120, [128, 128, 64]));

    let source = "#extension GL_OES_standard_derivatives : require\nuniform lowp vec4 many[17]; void main() {}";
    let accepts = |resources| {
        ShaderValidator::for_webgl(FRAGMENT, Output::Essl, &resources).unwrap().compile_and_translate(&[source]).is_ok()
    };
    let enough = BuiltInResources { OES_standard_derivatives: 2, MaxFragmentUniformVectors: 17, ..default };
    assert!(accepts(enough));
    assert!(!accepts(BuiltInResources { OES_standard_derivatives: 0, ..enough }));
    assert!(!accepts(BuiltInResources { MaxFragmentUniformVectors: 16, ..enough }));
}
