//! Between the header's values and the Rust API's.

use std::mem::MaybeUninit;

use super::types::ShArrayIndexClampingStrategy::*;
use super::types::ShBuiltInResources;
use super::types::ShShaderOutput::*;
use super::types::ShShaderSpec::*;
use super::types::ShShaderType::*;
use crate::ffi::raw::{look_up, value};
use crate::{ClampingStrategy, Output, Resources, Spec, Stage};

pub(super) fn stage(value: u32) -> Option<Stage> {
    look_up(value, &[(SH_VERTEX_SHADER as u32, Stage::Vertex), (SH_FRAGMENT_SHADER as u32, Stage::Fragment)])
}

pub(super) fn spec(value: u32) -> Option<Spec> {
    const SPECS: &[(u32, Spec)] = &[
        (SH_GLES2_SPEC as u32, Spec::Gles2),
        (SH_WEBGL_SPEC as u32, Spec::WebGl),
        (SH_CSS_SHADERS_SPEC as u32, Spec::CssShaders),
    ];
    look_up(value, SPECS)
}

pub(super) fn output(value: u32) -> Option<Output> {
    const OUTPUTS: &[(u32, Output)] = &[
        (SH_ESSL_OUTPUT as u32, Output::Essl),
        (SH_GLSL_OUTPUT as u32, Output::Glsl),
        (SH_HLSL9_OUTPUT as u32, Output::Hlsl9),
        (SH_HLSL11_OUTPUT as u32, Output::Hlsl11),
    ];
    look_up(value, OUTPUTS)
}

/// # Safety
///
/// The host must have set every field.
pub(super) unsafe fn resources(host: &ShBuiltInResources) -> Resources {
    // SAFETY: the field is set.
    let strategy = unsafe { value(&host.ArrayIndexClampingStrategy) };
    Resources {
        max_vertex_attribs: host.MaxVertexAttribs,
        max_vertex_uniform_vectors: host.MaxVertexUniformVectors,
        max_varying_vectors: host.MaxVaryingVectors,
        max_vertex_texture_image_units: host.MaxVertexTextureImageUnits,
        max_combined_texture_image_units: host.MaxCombinedTextureImageUnits,
        max_texture_image_units: host.MaxTextureImageUnits,
        max_fragment_uniform_vectors: host.MaxFragmentUniformVectors,
        max_draw_buffers: host.MaxDrawBuffers,
        oes_standard_derivatives: host.OES_standard_derivatives != 0,
        oes_egl_image_external: host.OES_EGL_image_external != 0,
        arb_texture_rectangle: host.ARB_texture_rectangle != 0,
        ext_draw_buffers: host.EXT_draw_buffers != 0,
        ext_frag_depth: host.EXT_frag_depth != 0,
        fragment_precision_high: host.FragmentPrecisionHigh != 0,
        clamping_strategy: if strategy == SH_CLAMP_WITH_USER_DEFINED_INT_CLAMP_FUNCTION as u32 {
            ClampingStrategy::Function
        } else {
            ClampingStrategy::Intrinsic
        },
        max_expression_complexity: host.MaxExpressionComplexity,
        max_call_stack_depth: host.MaxCallStackDepth,
        ..Resources::default()
    }
}

pub(super) fn default_resources() -> ShBuiltInResources {
    let defaults = Resources::default();
    ShBuiltInResources {
        MaxVertexAttribs: defaults.max_vertex_attribs,
        MaxVertexUniformVectors: defaults.max_vertex_uniform_vectors,
        MaxVaryingVectors: defaults.max_varying_vectors,
        MaxVertexTextureImageUnits: defaults.max_vertex_texture_image_units,
        MaxCombinedTextureImageUnits: defaults.max_combined_texture_image_units,
        MaxTextureImageUnits: defaults.max_texture_image_units,
        MaxFragmentUniformVectors: defaults.max_fragment_uniform_vectors,
        MaxDrawBuffers: defaults.max_draw_buffers,
        OES_standard_derivatives: defaults.oes_standard_derivatives.into(),
        OES_EGL_image_external: defaults.oes_egl_image_external.into(),
        ARB_texture_rectangle: defaults.arb_texture_rectangle.into(),
        EXT_draw_buffers: defaults.ext_draw_buffers.into(),
        EXT_frag_depth: defaults.ext_frag_depth.into(),
        FragmentPrecisionHigh: defaults.fragment_precision_high.into(),
        HashFunction: None,
        ArrayIndexClampingStrategy: MaybeUninit::new(SH_CLAMP_WITH_CLAMP_INTRINSIC),
        MaxExpressionComplexity: defaults.max_expression_complexity,
        MaxCallStackDepth: defaults.max_call_stack_depth,
    }
}
