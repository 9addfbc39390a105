//! The crate as Servo and WebRender call it.

use std::collections::HashMap;
use std::ffi::{CStr, c_char};

use shaderlang_mozangle::shaders::{
    AsAngleEnum, BuiltInResources, CompileOptions, Output, ShaderSpec, ShaderValidator, finalize, initialize,
};

const FRAGMENT: u32 = 0x8B30;
const VERTEX: u32 = 0x8B31;
const TEXTURED: &str = "precision mediump float; uniform sampler2D picture; varying vec2 at;
    void main() { gl_FragColor = texture2D(picture, at); }";

fn webgl(stage: u32, output: Output) -> ShaderValidator {
    ShaderValidator::for_webgl(stage, output, &BuiltInResources::default()).unwrap()
}

#[test]
fn servo_finds_each_name_behind_its_own_prefix() {
    initialize().unwrap();
    let resources = BuiltInResources { MaxDrawBuffers: 4, FragmentPrecisionHigh: 1, ..Default::default() };
    let mut options = CompileOptions::mozangle();
    options.set_initOutputVariables(1);
    options.set_initializeUninitializedLocals(1);
    for output in [Output::Essl, Output::Glsl] {
        let validator = ShaderValidator::for_webgl(FRAGMENT, output, &resources).unwrap();
        assert_eq!(validator.compile(&[TEXTURED], options), Ok(()));
        assert!(validator.object_code().contains("texture2D(_upicture, _uat)"), "{}", validator.object_code());
        assert_eq!(validator.info_log(), "");
        assert_eq!(validator.uniform_name_map(), HashMap::from([("picture".into(), "_upicture".into())]));
    }
    finalize().unwrap();
}

#[test]
fn each_output_has_its_constant_and_its_version() {
    use Output::*;
    let outputs = [
        (Essl, 0x8B45, None),
        (Glsl, 0x8B46, None),
        (GlslCompat, 0x8B46, None),
        (GlslCore, 0x8B47, Some(130)),
        (Glsl130, 0x8B47, Some(130)),
        (Glsl140, 0x8B80, Some(140)),
        (Glsl150Core, 0x8B81, Some(150)),
        (Glsl330Core, 0x8B82, Some(330)),
        (Glsl400Core, 0x8B83, Some(400)),
        (Glsl410Core, 0x8B84, Some(410)),
        (Glsl420Core, 0x8B85, Some(420)),
        (Glsl430Core, 0x8B86, Some(430)),
        (Glsl440Core, 0x8B87, Some(440)),
        (Glsl450Core, 0x8B88, Some(450)),
    ];
    for (output, constant, version) in outputs {
        assert_eq!(output.as_angle_enum(), constant);
        let code = webgl(FRAGMENT, output).compile_and_translate(&[TEXTURED]).unwrap();
        let written = code.lines().next().unwrap().strip_prefix("#version ").map(|number| number.parse().unwrap());
        assert_eq!(written, version, "{output:?}");
        assert_eq!(code.contains("mediump"), output == Essl, "{output:?}");
    }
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
fn options_are_single_bits_and_reach_the_compiler() {
    let mut options = CompileOptions::new();
    assert_eq!((options.objectCode(), CompileOptions::mozangle().objectCode()), (0, 1));
    let validator = webgl(VERTEX, Output::Essl);
    let mut code = |change: fn(&mut CompileOptions)| {
        change(&mut options);
        validator.compile(&["void main() {}"], options).unwrap();
        validator.object_code()
    };
    assert_eq!(code(|options| options.set_objectCode(2)), "");
    let plain = code(|options| options.set_objectCode(1));
    assert_eq!(code(|options| options.set_validateAST(1)), plain);
    assert!(!plain.contains("gl_PointSize") && code(|options| options.set_initGLPointSize(1)).contains("gl_PointSize"));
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

#[test]
fn the_longest_name_reaches_the_hash_function() {
    unsafe extern "C" fn length_to_nul(name: *const c_char, length: usize) -> u64 {
        // SAFETY: the name ends in a NUL, which is what is tested.
        (unsafe { CStr::from_ptr(name) }.count_bytes() << 16 | length) as u64
    }
    let resources = BuiltInResources { HashFunction: Some(length_to_nul), ..Default::default() };
    let validator = ShaderValidator::for_webgl2(VERTEX, Output::Essl, &resources).unwrap();
    let name = "n".repeat(1024);
    validator.compile_and_translate(&["uniform float ", &name, "; void main() {}"]).unwrap();
    assert_eq!(validator.uniform_name_map()[&name], "webgl_4000400");
}

#[test]
fn webrender_counts_the_active_varyings() {
    let validator = ShaderValidator::new(VERTEX, ShaderSpec::Gles3, Output::Essl, &Default::default()).unwrap();
    let source = "#version 300 es
        struct Pair { float a, b; };
        out vec2 corners[3]; out mat4x2 wide; out mat3 square; out Pair pair; out vec4 unused;
        void main() {
            corners[0] = vec2(0); wide = mat4x2(1); square = mat3(1); pair.a = 0.0; gl_Position = vec4(0);
        }";
    validator.compile_and_translate(&[source]).unwrap();
    assert_eq!(validator.get_num_unpacked_varying_vectors(), 3 + 2 + 3 + 1);
}
