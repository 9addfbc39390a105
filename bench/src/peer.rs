//! Today's ANGLE, through the raw bindings of `mozangle`: its safe wrapper has no HLSL, and would
//! add copies to the time.
//!
//! Where the work differs, ANGLE does less: it has no option for long names, and it is not asked
//! to zero variables, which shaderlang always does.

use std::ffi::CStr;

use mozangle::shaders::ffi::{self, ShShaderOutput, ShShaderSpec};
use mozangle::shaders::{BuiltInResources, CompileOptions};
use shaderlang::{Output, Stage};

use crate::engine::{self, Engine, Handle, Steps};
use crate::error::Fallible;
use crate::shader::Shader;

const GL_FRAGMENT_SHADER: u32 = 0x8B30;
const GL_VERTEX_SHADER: u32 = 0x8B31;

pub struct Angle(BuiltInResources);

impl Angle {
    pub fn new() -> Fallible<Angle> {
        if !option_env!("CXXFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")) {
            return Err("ANGLE was built with its assertions, which slow it down; build with bench/run".into());
        }
        mozangle::shaders::initialize()?;
        let gpu = engine::gpu();
        Ok(Angle(BuiltInResources {
            MaxVertexAttribs: gpu.max_vertex_attribs,
            MaxVertexUniformVectors: gpu.max_vertex_uniform_vectors,
            MaxVaryingVectors: gpu.max_varying_vectors,
            MaxVertexTextureImageUnits: gpu.max_vertex_texture_image_units,
            MaxCombinedTextureImageUnits: gpu.max_combined_texture_image_units,
            MaxTextureImageUnits: gpu.max_texture_image_units,
            MaxFragmentUniformVectors: gpu.max_fragment_uniform_vectors,
            MaxDrawBuffers: gpu.max_draw_buffers,
            OES_standard_derivatives: gpu.oes_standard_derivatives.into(),
            EXT_draw_buffers: gpu.ext_draw_buffers.into(),
            EXT_frag_depth: gpu.ext_frag_depth.into(),
            FragmentPrecisionHigh: gpu.fragment_precision_high.into(),
            MaxExpressionComplexity: gpu.max_expression_complexity,
            MaxCallStackDepth: gpu.max_call_stack_depth,
            ..BuiltInResources::default()
        }))
    }
}

impl Engine for Angle {
    fn name(&self) -> &'static str {
        "mozangle"
    }

    fn construct(&self, stage: Stage, output: Output) -> Box<dyn Handle> {
        let stage = if stage == Stage::Vertex { GL_VERTEX_SHADER } else { GL_FRAGMENT_SHADER };
        let output = match output {
            Output::Essl => ShShaderOutput::SH_ESSL_OUTPUT,
            Output::Glsl => ShShaderOutput::SH_GLSL_COMPATIBILITY_OUTPUT,
            Output::Hlsl9 => ShShaderOutput::SH_HLSL_3_0_OUTPUT,
            Output::Hlsl11 => ShShaderOutput::SH_HLSL_4_1_OUTPUT,
            _ => unreachable!("{output:?} is not in OUTPUTS"),
        };
        let spec = ShShaderSpec::SH_WEBGL_SPEC;
        // SAFETY: ANGLE is initialised, and only the main thread constructs its handles.
        let handle = unsafe { ffi::GLSLangConstructCompiler(stage, spec as u32, output as u32, &self.0) };
        assert!(!handle.is_null(), "ANGLE gave no compiler");
        Box::new(AngleHandle(handle))
    }
}

/// Live until it is dropped.
struct AngleHandle(ffi::ShHandle);

impl Handle for AngleHandle {
    fn compile(&mut self, shader: &Shader, steps: Steps, code: &mut Vec<u8>) -> bool {
        // SAFETY: the constructor only turns every option off.
        let mut options = unsafe { CompileOptions::new() };
        options.set_objectCode(1);
        options.set_variables(1);
        if steps == Steps::Browser {
            options.set_clampIndirectArrayBounds(1);
            options.set_enforcePackingRestrictions(1);
            options.set_limitExpressionComplexity(1);
            options.set_limitCallStackDepth(1);
        }
        // SAFETY: the handle is live, the source ends in a NUL, and the code is copied before the next call.
        unsafe {
            let accepted = ffi::GLSLangCompile(self.0, &shader.source.as_ptr(), 1, &options) != 0;
            CStr::from_ptr(ffi::GLSLangGetObjectCode(self.0)).to_bytes().clone_into(code);
            accepted
        }
    }

    fn log(&self) -> String {
        // SAFETY: the handle is live, and the log is copied before the next call.
        unsafe { CStr::from_ptr(ffi::GLSLangGetInfoLog(self.0)) }.to_string_lossy().into_owned()
    }
}

impl Drop for AngleHandle {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and nothing uses it again.
        unsafe { ffi::GLSLangDestructCompiler(self.0) }
    }
}
