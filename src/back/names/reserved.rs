//! The words that a version of GLSL has and that a shader may yet use as names.

use crate::base::intern::Symbol;
use crate::ir::{BuiltIn, BuiltInVariable, Extension, TypeId};
use crate::lang::{Language, Terminal, Terminals, Version};
use crate::plan::Dialect;

use super::spelling::built_in_spelling;

/// After `GL_`, the start of each macro that a driver may define although the host's resources do not.
#[rustfmt::skip]
const DRIVER_MACROS: [&str; 12] = [
    "FRAGMENT_PRECISION_HIGH", "AMD_", "ANGLE_", "APPLE_", "ARB_", "ARM_", "EXT_", "INTEL_", "KHR_", "MESA_", "NV_", "OES_",
];

/// Whether [`is_reserved`] can hold of a name that no compile knows beforehand, and that has no `GL_`.
pub(super) fn has_unknown_words(dialect: Dialect, language: &Language) -> bool {
    dialect.has_in_and_out()
        || [Extension::ShaderTextureLod, Extension::MultiDraw, Extension::BaseVertexBaseInstance]
            .into_iter()
            .any(|extension| language.supports(extension))
}

/// It depends on nothing in which two stages that link can differ.
pub(super) fn is_reserved(name: Symbol, text: &str, dialect: Dialect, language: &Language) -> bool {
    let is_word = if dialect.is_core() {
        is_core_word(name, text)
    } else if dialect.es {
        language.is_300() && is_kept_by_essl_drivers(text)
    } else {
        text == "centroid"
            || TypeId::from_keyword(name).is_some_and(TypeId::is_matrix)
            || language.supports(Extension::ShaderTextureLod) && is_of_arb_shader_texture_lod(text)
    };
    let stands_for = |variable: BuiltInVariable| built_in_spelling(variable, dialect) == Some(text);
    is_word
        || text.strip_prefix("GL_").is_some_and(|rest| DRIVER_MACROS.iter().any(|start| rest.starts_with(start)))
        || language.supports(Extension::MultiDraw) && stands_for(BuiltInVariable::DrawId)
        || language.supports(Extension::BaseVertexBaseInstance)
            && (stands_for(BuiltInVariable::BaseVertex) || stands_for(BuiltInVariable::BaseInstance))
        || text.starts_with("webgl_") && BuiltInVariable::ALL.iter().copied().any(stands_for)
}

/// The cast that the writer calls, what 3.00 dropped and Mesa still has, and later words that Mesa or glslang refuses.
#[rustfmt::skip]
fn is_kept_by_essl_drivers(text: &str) -> bool {
    text.starts_with("dmat") && is_later_keyword(text) || matches!(text,
        "uintBitsToFloat" | "packed" | "shared" | "texture2D" | "texture2DProj" | "texture2DLod" | "texture2DProjLod"
        | "texture3D" | "texture3DProj" | "texture3DLod" | "texture3DProjLod" | "textureCube" | "textureCubeLod"
    )
}

#[rustfmt::skip]
fn is_of_arb_shader_texture_lod(text: &str) -> bool {
    matches!(text,
        "texture2DLod" | "texture2DProjLod" | "textureCubeLod" | "texture2DGradARB" | "texture2DProjGradARB"
        | "textureCubeGradARB"
    )
}

/// A keyword, macro or function of any GLSL from 1.30 to 4.50. The functions that GLSL ES always had are not among
/// them: a shader that hides one of those does not call it.
fn is_core_word(name: Symbol, text: &str) -> bool {
    let is_keyword = |version: Version| Terminals::of(version).word(name) != Terminal::Name;
    match BuiltIn::from_symbol(name) {
        Some(function) => !function.is_in_every_glsl(),
        None if name.is_known() => is_keyword(Version::Es100) || is_keyword(Version::Es300),
        None => is_later_keyword(text) || is_later_function(text),
    }
}

#[rustfmt::skip]
fn is_later_keyword(text: &str) -> bool {
    let opaque = text.strip_prefix(['i', 'u']).unwrap_or(text);
    let is_opaque = |word: &str| matches!(word,
        "samplerCubeArray" | "image2DRect" | "imageCubeArray" | "image2DMS" | "image2DMSArray"
    );
    is_opaque(text) || is_opaque(opaque) || matches!(text,
        "buffer" | "shared" | "precise" | "row_major" | "samplerCubeArrayShadow" | "dmat2" | "dmat3" | "dmat4"
        | "dmat2x2" | "dmat2x3" | "dmat2x4" | "dmat3x2" | "dmat3x3" | "dmat3x4" | "dmat4x2" | "dmat4x3" | "dmat4x4"
        | "GL_core_profile" | "GL_compatibility_profile" | "GL_es_profile"
    )
}

#[rustfmt::skip]
fn is_later_function(text: &str) -> bool {
    matches!(text,
        "fma" | "frexp" | "ldexp" | "ftransform" | "noise1" | "noise2" | "noise3" | "noise4"
        | "packUnorm4x8" | "packSnorm4x8" | "unpackUnorm4x8" | "unpackSnorm4x8" | "packDouble2x32" | "unpackDouble2x32"
        | "uaddCarry" | "usubBorrow" | "umulExtended" | "imulExtended" | "bitfieldExtract" | "bitfieldInsert"
        | "bitfieldReverse" | "bitCount" | "findLSB" | "findMSB"
        | "dFdxFine" | "dFdyFine" | "dFdxCoarse" | "dFdyCoarse" | "fwidthFine" | "fwidthCoarse"
        | "interpolateAtCentroid" | "interpolateAtSample" | "interpolateAtOffset"
        | "textureGather" | "textureGatherOffset" | "textureGatherOffsets" | "textureQueryLod" | "textureQueryLevels"
        | "textureSamples" | "texture1D" | "texture1DProj" | "texture1DLod" | "texture1DProjLod"
        | "texture3D" | "texture3DProj" | "texture3DLod" | "texture3DProjLod"
        | "shadow1D" | "shadow1DProj" | "shadow1DLod" | "shadow1DProjLod"
        | "shadow2D" | "shadow2DProj" | "shadow2DLod" | "shadow2DProjLod"
        | "atomicCounter" | "atomicCounterIncrement" | "atomicCounterDecrement" | "atomicAdd" | "atomicMin" | "atomicMax"
        | "atomicAnd" | "atomicOr" | "atomicXor" | "atomicExchange" | "atomicCompSwap"
        | "imageSize" | "imageSamples" | "imageLoad" | "imageStore" | "imageAtomicAdd" | "imageAtomicMin"
        | "imageAtomicMax" | "imageAtomicAnd" | "imageAtomicOr" | "imageAtomicXor" | "imageAtomicExchange"
        | "imageAtomicCompSwap" | "barrier" | "memoryBarrier" | "memoryBarrierAtomicCounter" | "memoryBarrierBuffer"
        | "memoryBarrierShared" | "memoryBarrierImage" | "groupMemoryBarrier"
        | "EmitVertex" | "EndPrimitive" | "EmitStreamVertex" | "EndStreamPrimitive"
    )
}
