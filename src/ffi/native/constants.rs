//! The enums of `shaderlang.h`, and what they stand for in the Rust API.

#![allow(dead_code, reason = "the host constructs these values")]

use self::shaderlang_conventions::*;
use self::shaderlang_output::*;
use self::shaderlang_spec::*;
use self::shaderlang_stage::*;
use crate::ffi::raw::look_up;
use crate::{Conventions, Output, Spec, Stage};

/// The header's enum is made from `Options` and the table of settings.
pub type shaderlang_option = u32;
/// The header's enum is made from the table of resources.
pub type shaderlang_resource = u32;

/// An option below this is the number of a bit of `Options`. The others follow the ids of the settings.
pub(super) const FIRST_SETTING: u32 = u32::BITS;

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum shaderlang_status {
    /// It did what it says.
    SHADERLANG_OK = 0,
    /// The shader, or the pair of them, breaks a rule or passes a limit.
    SHADERLANG_REJECTED = 1,
    /// A pointer is NULL where that is not allowed.
    SHADERLANG_NULL_ARGUMENT = 2,
    /// An argument is not one of its type's constants. A later version of the library may know it.
    SHADERLANG_UNKNOWN_CONSTANT = 3,
    /// A resource cannot have that value, a text is not UTF-8, or a `struct_size` is not set.
    SHADERLANG_INVALID_VALUE = 4,
    /// The list has no entry at that index.
    SHADERLANG_OUT_OF_RANGE = 5,
    /// The call met a bug in the library. The compiler stays usable.
    SHADERLANG_INTERNAL_ERROR = 6,
}

/// The stage that a compiler's shaders are written for.
#[repr(C)]
pub enum shaderlang_stage {
    /// Equal to `GL_FRAGMENT_SHADER`.
    SHADERLANG_STAGE_FRAGMENT = 0x8B30,
    /// Equal to `GL_VERTEX_SHADER`.
    SHADERLANG_STAGE_VERTEX = 0x8B31,
}

/// The rules that a shader must follow.
#[repr(C)]
pub enum shaderlang_spec {
    /// GLSL ES 1.00, as OpenGL ES 2.0 takes it.
    SHADERLANG_SPEC_GLES2 = 1,
    /// GLSL ES 1.00 with the restrictions of WebGL 1.0.
    SHADERLANG_SPEC_WEBGL = 2,
    /// GLSL ES 3.00 and 1.00, as OpenGL ES 3.0 takes them.
    SHADERLANG_SPEC_GLES3 = 3,
    /// GLSL ES 3.00 and 1.00 with the restrictions of WebGL 2.0.
    SHADERLANG_SPEC_WEBGL2 = 4,
    /// WebGL's rules, for CSS custom filters.
    SHADERLANG_SPEC_CSS_SHADERS = 5,
}

/// The language of the translated code.
#[repr(C)]
pub enum shaderlang_output {
    /// GLSL ES, in the version of the source.
    SHADERLANG_OUTPUT_ESSL = 1,
    /// Desktop GLSL 1.10, or 1.20 where the shader needs it.
    SHADERLANG_OUTPUT_GLSL = 2,
    /// HLSL for Direct3D 9 (shader model 3).
    SHADERLANG_OUTPUT_HLSL9 = 3,
    /// HLSL for Direct3D 11 (shader model 4).
    SHADERLANG_OUTPUT_HLSL11 = 4,
    /// Desktop GLSL, valid in a core profile. From here each value is the number after `#version`.
    SHADERLANG_OUTPUT_GLSL_130 = 130,
    SHADERLANG_OUTPUT_GLSL_140 = 140,
    SHADERLANG_OUTPUT_GLSL_150 = 150,
    SHADERLANG_OUTPUT_GLSL_330 = 330,
    SHADERLANG_OUTPUT_GLSL_400 = 400,
    SHADERLANG_OUTPUT_GLSL_410 = 410,
    SHADERLANG_OUTPUT_GLSL_420 = 420,
    SHADERLANG_OUTPUT_GLSL_430 = 430,
    SHADERLANG_OUTPUT_GLSL_440 = 440,
    SHADERLANG_OUTPUT_GLSL_450 = 450,
}

/// Which of ANGLE's interfaces a compile behaves like, where the two differ.
#[repr(C)]
pub enum shaderlang_conventions {
    /// The default. The code keeps the source's names.
    SHADERLANG_CONVENTIONS_REVISION_110 = 110,
    /// That of today's browsers. Each name gets the prefix `_u`, functions that `main` does not reach are
    /// left out, and the WebGL specs limit a variable's size.
    SHADERLANG_CONVENTIONS_VERSION_309 = 309,
}

/// Whether a diagnostic fails the compile.
#[repr(C)]
pub enum shaderlang_severity {
    /// The shader is accepted all the same.
    SHADERLANG_SEVERITY_WARNING = 1,
    /// The shader is rejected.
    SHADERLANG_SEVERITY_ERROR = 2,
}

/// A precision qualifier.
#[repr(C)]
pub enum shaderlang_precision {
    /// The type has none.
    SHADERLANG_PRECISION_NONE = 0,
    /// `lowp`
    SHADERLANG_PRECISION_LOW = 1,
    /// `mediump`
    SHADERLANG_PRECISION_MEDIUM = 2,
    /// `highp`
    SHADERLANG_PRECISION_HIGH = 3,
}

/// How a varying is spread over a primitive.
#[repr(C)]
pub enum shaderlang_interpolation {
    /// `smooth`, or no qualifier.
    SHADERLANG_INTERPOLATION_SMOOTH = 0,
    /// `centroid`, without `flat`.
    SHADERLANG_INTERPOLATION_CENTROID = 1,
    /// `flat`, with or without `centroid`.
    SHADERLANG_INTERPOLATION_FLAT = 2,
}

/// Who decides where a block's members lie.
#[repr(C)]
pub enum shaderlang_block_layout {
    /// The language.
    SHADERLANG_BLOCK_LAYOUT_STD140 = 0,
    /// The driver, alike in every program.
    SHADERLANG_BLOCK_LAYOUT_SHARED = 1,
    /// The driver, which may leave out what is not used.
    SHADERLANG_BLOCK_LAYOUT_PACKED = 2,
}

pub(super) fn stage(value: u32) -> Option<Stage> {
    const STAGES: &[(u32, Stage)] =
        &[(SHADERLANG_STAGE_VERTEX as u32, Stage::Vertex), (SHADERLANG_STAGE_FRAGMENT as u32, Stage::Fragment)];
    look_up(value, STAGES)
}

pub(super) fn spec(value: u32) -> Option<Spec> {
    const SPECS: &[(u32, Spec)] = &[
        (SHADERLANG_SPEC_GLES2 as u32, Spec::Gles2),
        (SHADERLANG_SPEC_WEBGL as u32, Spec::WebGl),
        (SHADERLANG_SPEC_GLES3 as u32, Spec::Gles3),
        (SHADERLANG_SPEC_WEBGL2 as u32, Spec::WebGl2),
        (SHADERLANG_SPEC_CSS_SHADERS as u32, Spec::CssShaders),
    ];
    look_up(value, SPECS)
}

pub(super) fn output(value: u32) -> Option<Output> {
    const OUTPUTS: &[(u32, Output)] = &[
        (SHADERLANG_OUTPUT_ESSL as u32, Output::Essl),
        (SHADERLANG_OUTPUT_GLSL as u32, Output::Glsl),
        (SHADERLANG_OUTPUT_HLSL9 as u32, Output::Hlsl9),
        (SHADERLANG_OUTPUT_HLSL11 as u32, Output::Hlsl11),
        (SHADERLANG_OUTPUT_GLSL_130 as u32, Output::Glsl130),
        (SHADERLANG_OUTPUT_GLSL_140 as u32, Output::Glsl140),
        (SHADERLANG_OUTPUT_GLSL_150 as u32, Output::Glsl150),
        (SHADERLANG_OUTPUT_GLSL_330 as u32, Output::Glsl330),
        (SHADERLANG_OUTPUT_GLSL_400 as u32, Output::Glsl400),
        (SHADERLANG_OUTPUT_GLSL_410 as u32, Output::Glsl410),
        (SHADERLANG_OUTPUT_GLSL_420 as u32, Output::Glsl420),
        (SHADERLANG_OUTPUT_GLSL_430 as u32, Output::Glsl430),
        (SHADERLANG_OUTPUT_GLSL_440 as u32, Output::Glsl440),
        (SHADERLANG_OUTPUT_GLSL_450 as u32, Output::Glsl450),
    ];
    look_up(value, OUTPUTS)
}

pub(super) fn conventions(value: u32) -> Option<Conventions> {
    const CONVENTIONS: &[(u32, Conventions)] = &[
        (SHADERLANG_CONVENTIONS_REVISION_110 as u32, Conventions::Revision110),
        (SHADERLANG_CONVENTIONS_VERSION_309 as u32, Conventions::Version309),
    ];
    look_up(value, CONVENTIONS)
}
