//! What version 309's structs hold beyond the tables of `src/api`.

/// The options that are bits of `Options`.
pub const OPTION_BITS: [(&str, &str); 8] = [
    ("objectCode", "OBJECT_CODE"),
    ("limitCallStackDepth", "LIMIT_CALL_STACK_DEPTH"),
    ("clampIndirectArrayBounds", "CLAMP_INDIRECT_ARRAY_BOUNDS"),
    ("intermediateTree", "INTERMEDIATE_TREE"),
    ("sourcePath", "SOURCE_PATH"),
    ("validateLoopIndexing", "VALIDATE_LOOP_INDEXING"),
    ("enforcePackingRestrictions", "ENFORCE_PACKING_RESTRICTIONS"),
    ("limitExpressionComplexity", "LIMIT_EXPRESSION_COMPLEXITY"),
];

/// These have no effect on ESSL or GLSL. The lists are filled with or without `variables`.
pub const IDLE_OPTIONS: &str = "\
    variables validateAST lineDirectives expandSelectHLSLIntegerPowExpressions HLSLGetDimensionsIgnoresBaseLevel \
    rewriteIntegerUnaryMinusOperator skipD3DConstantRegisterZero forceAtomicValueResolution \
    allowTranslateUniformBlockToStructuredBuffer initSharedVariables addAdvancedBlendEquationsEmulation \
    emulateSeamfulCubeMapSampling takeVideoTextureAsExternalOES ignorePrecisionQualifiers \
    useSpecializationConstant addVulkanYUVLayoutQualifier addVulkanDepthCorrection \
    addVulkanXfbEmulationSupportCode addVulkanXfbExtensionSupportCode generateSpirvThroughGlslang \
    addExplicitBoolCasts roundOutputAfterDithering precisionSafeDivision passHighpToPackUnormSnormBuiltins";

/// No browser sets these.
pub const UNSUPPORTED_OPTIONS: &str = "\
    initializeBuiltinsForInstancedMultiview selectViewInNvGLSLVertexShader rewriteRowMajorMatrices \
    rewriteRepeatedAssignToSwizzled addBaseVertexToVertexID forceShaderPrecisionHighpToMediump";

/// The `int` resources that have no effect, by their default.
const IDLE_RESOURCES: &[(i32, &str)] = &[
    (-8, "MinProgramTextureGatherOffset"),
    (
        0,
        "ANDROID_extension_pack_es31a ANGLE_base_vertex_base_instance ANGLE_shader_pixel_local_storage \
         ANGLE_texture_multisample APPLE_clip_distance ARM_shader_framebuffer_fetch EXT_shader_framebuffer_fetch \
         NV_shader_framebuffer_fetch EXT_YUV_target EXT_clip_cull_distance EXT_gpu_shader5 \
         EXT_multisampled_render_to_texture EXT_multisampled_render_to_texture2 \
         EXT_shader_framebuffer_fetch_non_coherent EXT_shader_non_constant_global_initializers EXT_shadow_samplers \
         EXT_tessellation_shader EXT_geometry_shader EXT_primitive_bounding_box EXT_shader_io_blocks \
         EXT_texture_buffer EXT_texture_cube_map_array OES_geometry_shader OES_primitive_bounding_box \
         OES_shader_io_blocks OES_texture_buffer OES_texture_cube_map_array KHR_blend_equation_advanced \
         NV_shader_noperspective_interpolation OES_sample_variables OES_shader_image_atomic \
         OES_shader_multisample_interpolation OES_texture_3D OES_texture_storage_multisample_2d_array \
         WEBGL_video_texture MaxVertexImageUniforms MaxVertexAtomicCounters MaxVertexAtomicCounterBuffers \
         MaxFragmentImageUniforms MaxFragmentAtomicCounters MaxFragmentAtomicCounterBuffers \
         MaxGeometryImageUniforms MaxGeometryAtomicCounters MaxGeometryAtomicCounterBuffers \
         MaxTessControlImageUniforms MaxTessControlAtomicCounters MaxTessControlAtomicCounterBuffers \
         MaxTessEvaluationImageUniforms MaxTessEvaluationAtomicCounters MaxTessEvaluationAtomicCounterBuffers \
         MaxGeometryShaderStorageBlocks MaxPixelLocalStoragePlanes MaxColorAttachmentsWithActivePixelLocalStorage \
         MaxCombinedDrawBuffersAndPixelLocalStoragePlanes",
    ),
    (1, "MaxComputeAtomicCounterBuffers MaxCombinedAtomicCounterBuffers MaxAtomicCounterBindings"),
    (
        4,
        "MaxImageUnits MaxSamples MaxCombinedShaderOutputResources MaxShaderStorageBufferBindings \
         MaxComputeImageUniforms MaxCombinedImageUniforms",
    ),
    (7, "MaxProgramTextureGatherOffset"),
    (
        8,
        "MaxComputeAtomicCounters MaxCombinedAtomicCounters MaxClipDistances MaxCullDistances \
         MaxCombinedClipAndCullDistances SubPixelBits",
    ),
    (
        12,
        "MaxComputeUniformBlocks MaxGeometryUniformBlocks MaxTessControlUniformBlocks \
         MaxTessEvaluationUniformBlocks",
    ),
    (
        16,
        "MaxComputeTextureImageUnits MaxGeometryTextureImageUnits MaxTessControlTextureImageUnits \
         MaxTessEvaluationTextureImageUnits",
    ),
    (32, "MaxAtomicCounterBufferSize MaxUniformBufferBindings MaxGeometryShaderInvocations MaxPatchVertices"),
    (
        64,
        "MaxGeometryInputComponents MaxGeometryOutputComponents MaxTessControlInputComponents \
         MaxTessControlOutputComponents MaxTessEvaluationInputComponents MaxTessEvaluationOutputComponents \
         MaxTessGenLevel",
    ),
    (120, "MaxTessPatchComponents"),
    (256, "MaxGeometryOutputVertices"),
    (512, "MaxComputeUniformComponents"),
    (
        1024,
        "MaxGeometryUniformComponents MaxTessControlUniformComponents MaxTessEvaluationUniformComponents \
         MaxUniformLocations MaxGeometryTotalOutputComponents",
    ),
    (2048, "MaxTessControlTotalOutputComponents"),
];

pub fn idle_resources() -> impl Iterator<Item = (&'static str, i32)> {
    IDLE_RESOURCES.iter().flat_map(|&(initial, names)| names.split_whitespace().map(move |name| (name, initial)))
}
