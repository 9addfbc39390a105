// The fields of ShCompileOptions and ShBuiltInResources.
//
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Generated. To regenerate: UPDATE_HEADER=1 cargo test --test ffi header

#ifndef SHADERLANG_CXX_FIELDS_H
#define SHADERLANG_CXX_FIELDS_H

// clang-format off

// The options that have an effect.
#define SHADERLANG_CXX_OPTIONS(X) \
    X(objectCode, SHADERLANG_OPTION_OBJECT_CODE) \
    X(limitCallStackDepth, SHADERLANG_OPTION_LIMIT_CALL_STACK_DEPTH) \
    X(clampIndirectArrayBounds, SHADERLANG_OPTION_CLAMP_INDIRECT_ARRAY_BOUNDS) \
    X(intermediateTree, SHADERLANG_OPTION_INTERMEDIATE_TREE) \
    X(sourcePath, SHADERLANG_OPTION_SOURCE_PATH) \
    X(validateLoopIndexing, SHADERLANG_OPTION_VALIDATE_LOOP_INDEXING) \
    X(enforcePackingRestrictions, SHADERLANG_OPTION_ENFORCE_PACKING_RESTRICTIONS) \
    X(limitExpressionComplexity, SHADERLANG_OPTION_LIMIT_EXPRESSION_COMPLEXITY) \
    X(validatePerStageMaxUniformBlocks, SHADERLANG_OPTION_VALIDATE_PER_STAGE_MAX_UNIFORM_BLOCKS) \
    X(initializeUninitializedLocals, SHADERLANG_OPTION_INITIALIZE_UNINITIALIZED_LOCALS) \
    X(initOutputVariables, SHADERLANG_OPTION_INIT_OUTPUT_VARIABLES) \
    X(initFragmentOutputVariables, SHADERLANG_OPTION_INIT_FRAGMENT_OUTPUT_VARIABLES) \
    X(initGLPosition, SHADERLANG_OPTION_INIT_GL_POSITION) \
    X(initGLPointSize, SHADERLANG_OPTION_INIT_GL_POINT_SIZE) \
    X(dontUseLoopsToInitializeVariables, SHADERLANG_OPTION_DONT_USE_LOOPS_TO_INITIALIZE_VARIABLES) \
    X(unfoldShortCircuit, SHADERLANG_OPTION_UNFOLD_SHORT_CIRCUIT) \
    X(addAndTrueToLoopCondition, SHADERLANG_OPTION_ADD_AND_TRUE_TO_LOOP_CONDITION) \
    X(rewriteDoWhileLoops, SHADERLANG_OPTION_REWRITE_DO_WHILE_LOOPS) \
    X(regenerateStructNames, SHADERLANG_OPTION_REGENERATE_STRUCT_NAMES) \
    X(scalarizeVecAndMatConstructorArgs, SHADERLANG_OPTION_SCALARIZE_VEC_AND_MAT_CONSTRUCTOR_ARGS) \
    X(removeDynamicIndexingOfSwizzledVector, SHADERLANG_OPTION_REMOVE_DYNAMIC_INDEXING_OF_SWIZZLED_VECTOR) \
    X(rewriteTexelFetchOffsetToTexelFetch, SHADERLANG_OPTION_REWRITE_TEXEL_FETCH_OFFSET_TO_TEXEL_FETCH) \
    X(rewriteFloatUnaryMinusOperator, SHADERLANG_OPTION_REWRITE_FLOAT_UNARY_MINUS_OPERATOR) \
    X(emulateAbsIntFunction, SHADERLANG_OPTION_EMULATE_ABS_INT_FUNCTION) \
    X(emulateIsnanFloatFunction, SHADERLANG_OPTION_EMULATE_ISNAN_FLOAT_FUNCTION) \
    X(emulateAtan2FloatFunction, SHADERLANG_OPTION_EMULATE_ATAN2_FLOAT_FUNCTION) \
    X(removeInvariantAndCentroidForESSL3, SHADERLANG_OPTION_REMOVE_INVARIANT_AND_CENTROID_FOR_ESSL3) \
    X(useUnusedStandardSharedBlocks, SHADERLANG_OPTION_USE_UNUSED_STANDARD_SHARED_BLOCKS) \
    X(flattenPragmaSTDGLInvariantAll, SHADERLANG_OPTION_FLATTEN_PRAGMA_STDGL_INVARIANT_ALL) \
    X(clampPointSize, SHADERLANG_OPTION_CLAMP_POINT_SIZE) \
    X(clampFragDepth, SHADERLANG_OPTION_CLAMP_FRAG_DEPTH) \
    X(emulateGLDrawID, SHADERLANG_OPTION_EMULATE_GL_DRAW_ID) \
    X(emulateGLBaseVertexBaseInstance, SHADERLANG_OPTION_EMULATE_GL_BASE_VERTEX_BASE_INSTANCE) \
    X(disableARBTextureRectangle, SHADERLANG_OPTION_DISABLE_ARB_TEXTURE_RECTANGLE) \
    X(rejectWebglShadersWithLargeVariables, SHADERLANG_OPTION_REJECT_WEBGL_SHADERS_WITH_LARGE_VARIABLES) \
    X(rejectWebglShadersWithUndefinedBehavior, SHADERLANG_OPTION_REJECT_WEBGL_SHADERS_WITH_UNDEFINED_BEHAVIOR) \
    X(limitOutputVaryingsTo256, SHADERLANG_OPTION_LIMIT_OUTPUT_VARYINGS_TO_256)

// Those that have none on these outputs.
#define SHADERLANG_CXX_IDLE_OPTIONS(X) \
    X(variables) \
    X(validateAST) \
    X(lineDirectives) \
    X(expandSelectHLSLIntegerPowExpressions) \
    X(HLSLGetDimensionsIgnoresBaseLevel) \
    X(rewriteIntegerUnaryMinusOperator) \
    X(skipD3DConstantRegisterZero) \
    X(forceAtomicValueResolution) \
    X(allowTranslateUniformBlockToStructuredBuffer) \
    X(initSharedVariables) \
    X(addAdvancedBlendEquationsEmulation) \
    X(emulateSeamfulCubeMapSampling) \
    X(takeVideoTextureAsExternalOES) \
    X(ignorePrecisionQualifiers) \
    X(useSpecializationConstant) \
    X(addVulkanYUVLayoutQualifier) \
    X(addVulkanDepthCorrection) \
    X(addVulkanXfbEmulationSupportCode) \
    X(addVulkanXfbExtensionSupportCode) \
    X(generateSpirvThroughGlslang) \
    X(addExplicitBoolCasts) \
    X(roundOutputAfterDithering) \
    X(precisionSafeDivision) \
    X(passHighpToPackUnormSnormBuiltins)

// Those that fail the compile.
#define SHADERLANG_CXX_UNSUPPORTED_OPTIONS(X) \
    X(initializeBuiltinsForInstancedMultiview) \
    X(selectViewInNvGLSLVertexShader) \
    X(rewriteRowMajorMatrices) \
    X(rewriteRepeatedAssignToSwizzled) \
    X(addBaseVertexToVertexID) \
    X(forceShaderPrecisionHighpToMediump)

// The resources that have an effect, with their defaults.
#define SHADERLANG_CXX_RESOURCES(X) \
    X(int, MaxVertexAttribs, 8, SHADERLANG_RESOURCE_MAX_VERTEX_ATTRIBS) \
    X(int, MaxVertexUniformVectors, 128, SHADERLANG_RESOURCE_MAX_VERTEX_UNIFORM_VECTORS) \
    X(int, MaxVaryingVectors, 8, SHADERLANG_RESOURCE_MAX_VARYING_VECTORS) \
    X(int, MaxVertexTextureImageUnits, 0, SHADERLANG_RESOURCE_MAX_VERTEX_TEXTURE_IMAGE_UNITS) \
    X(int, MaxCombinedTextureImageUnits, 8, SHADERLANG_RESOURCE_MAX_COMBINED_TEXTURE_IMAGE_UNITS) \
    X(int, MaxTextureImageUnits, 8, SHADERLANG_RESOURCE_MAX_TEXTURE_IMAGE_UNITS) \
    X(int, MaxFragmentUniformVectors, 16, SHADERLANG_RESOURCE_MAX_FRAGMENT_UNIFORM_VECTORS) \
    X(int, MaxDrawBuffers, 1, SHADERLANG_RESOURCE_MAX_DRAW_BUFFERS) \
    X(int, OES_standard_derivatives, 0, SHADERLANG_RESOURCE_OES_STANDARD_DERIVATIVES) \
    X(int, OES_EGL_image_external, 0, SHADERLANG_RESOURCE_OES_EGL_IMAGE_EXTERNAL) \
    X(int, ARB_texture_rectangle, 0, SHADERLANG_RESOURCE_ARB_TEXTURE_RECTANGLE) \
    X(int, EXT_draw_buffers, 0, SHADERLANG_RESOURCE_EXT_DRAW_BUFFERS) \
    X(int, EXT_frag_depth, 0, SHADERLANG_RESOURCE_EXT_FRAG_DEPTH) \
    X(int, FragmentPrecisionHigh, 0, SHADERLANG_RESOURCE_FRAGMENT_PRECISION_HIGH) \
    X(int, MaxExpressionComplexity, 256, SHADERLANG_RESOURCE_MAX_EXPRESSION_COMPLEXITY) \
    X(int, MaxCallStackDepth, 256, SHADERLANG_RESOURCE_MAX_CALL_STACK_DEPTH) \
    X(int, MaxVertexOutputVectors, 16, SHADERLANG_RESOURCE_MAX_VERTEX_OUTPUT_VECTORS) \
    X(int, MaxFragmentInputVectors, 15, SHADERLANG_RESOURCE_MAX_FRAGMENT_INPUT_VECTORS) \
    X(int, MinProgramTexelOffset, -8, SHADERLANG_RESOURCE_MIN_PROGRAM_TEXEL_OFFSET) \
    X(int, MaxProgramTexelOffset, 7, SHADERLANG_RESOURCE_MAX_PROGRAM_TEXEL_OFFSET) \
    X(int, MaxFunctionParameters, 1024, SHADERLANG_RESOURCE_MAX_FUNCTION_PARAMETERS) \
    X(int, MaxVertexUniformBlocks, 12, SHADERLANG_RESOURCE_MAX_VERTEX_UNIFORM_BLOCKS) \
    X(int, MaxFragmentUniformBlocks, 12, SHADERLANG_RESOURCE_MAX_FRAGMENT_UNIFORM_BLOCKS) \
    X(float, MaxPointSize, 0.0f, SHADERLANG_RESOURCE_MAX_POINT_SIZE) \
    X(size_t, MaxVariableSizeInBytes, 2147483648u, SHADERLANG_RESOURCE_MAX_VARIABLE_SIZE_IN_BYTES) \
    X(size_t, MaxPrivateVariableSizeInBytes, 1048576u, SHADERLANG_RESOURCE_MAX_PRIVATE_VARIABLE_SIZE_IN_BYTES) \
    X(int, MaxDualSourceDrawBuffers, 0, SHADERLANG_RESOURCE_MAX_DUAL_SOURCE_DRAW_BUFFERS) \
    X(int, MaxViewsOVR, 4, SHADERLANG_RESOURCE_MAX_VIEWS_OVR) \
    X(int, NV_draw_buffers, 0, SHADERLANG_RESOURCE_NV_DRAW_BUFFERS) \
    X(int, EXT_shader_texture_lod, 0, SHADERLANG_RESOURCE_EXT_SHADER_TEXTURE_LOD) \
    X(int, OVR_multiview, 0, SHADERLANG_RESOURCE_OVR_MULTIVIEW) \
    X(int, OVR_multiview2, 0, SHADERLANG_RESOURCE_OVR_MULTIVIEW2) \
    X(int, ANGLE_multi_draw, 0, SHADERLANG_RESOURCE_ANGLE_MULTI_DRAW) \
    X(int, ANGLE_base_vertex_base_instance_shader_builtin, 0, SHADERLANG_RESOURCE_ANGLE_BASE_VERTEX_BASE_INSTANCE_SHADER_BUILTIN) \
    X(int, EXT_blend_func_extended, 0, SHADERLANG_RESOURCE_EXT_BLEND_FUNC_EXTENDED) \
    X(int, NV_EGL_stream_consumer_external, 0, SHADERLANG_RESOURCE_NV_EGL_STREAM_CONSUMER_EXTERNAL) \
    X(int, OES_EGL_image_external_essl3, 0, SHADERLANG_RESOURCE_OES_EGL_IMAGE_EXTERNAL_ESSL3)

// Those that are only kept. Their extensions stay unsupported.
#define SHADERLANG_CXX_IDLE_RESOURCES(X) \
    X(MinProgramTextureGatherOffset, -8) \
    X(ANDROID_extension_pack_es31a, 0) \
    X(ANGLE_base_vertex_base_instance, 0) \
    X(ANGLE_shader_pixel_local_storage, 0) \
    X(ANGLE_texture_multisample, 0) \
    X(APPLE_clip_distance, 0) \
    X(ARM_shader_framebuffer_fetch, 0) \
    X(EXT_shader_framebuffer_fetch, 0) \
    X(NV_shader_framebuffer_fetch, 0) \
    X(EXT_YUV_target, 0) \
    X(EXT_clip_cull_distance, 0) \
    X(EXT_gpu_shader5, 0) \
    X(EXT_multisampled_render_to_texture, 0) \
    X(EXT_multisampled_render_to_texture2, 0) \
    X(EXT_shader_framebuffer_fetch_non_coherent, 0) \
    X(EXT_shader_non_constant_global_initializers, 0) \
    X(EXT_shadow_samplers, 0) \
    X(EXT_tessellation_shader, 0) \
    X(EXT_geometry_shader, 0) \
    X(EXT_primitive_bounding_box, 0) \
    X(EXT_shader_io_blocks, 0) \
    X(EXT_texture_buffer, 0) \
    X(EXT_texture_cube_map_array, 0) \
    X(OES_geometry_shader, 0) \
    X(OES_primitive_bounding_box, 0) \
    X(OES_shader_io_blocks, 0) \
    X(OES_texture_buffer, 0) \
    X(OES_texture_cube_map_array, 0) \
    X(KHR_blend_equation_advanced, 0) \
    X(NV_shader_noperspective_interpolation, 0) \
    X(OES_sample_variables, 0) \
    X(OES_shader_image_atomic, 0) \
    X(OES_shader_multisample_interpolation, 0) \
    X(OES_texture_3D, 0) \
    X(OES_texture_storage_multisample_2d_array, 0) \
    X(WEBGL_video_texture, 0) \
    X(MaxVertexImageUniforms, 0) \
    X(MaxVertexAtomicCounters, 0) \
    X(MaxVertexAtomicCounterBuffers, 0) \
    X(MaxFragmentImageUniforms, 0) \
    X(MaxFragmentAtomicCounters, 0) \
    X(MaxFragmentAtomicCounterBuffers, 0) \
    X(MaxGeometryImageUniforms, 0) \
    X(MaxGeometryAtomicCounters, 0) \
    X(MaxGeometryAtomicCounterBuffers, 0) \
    X(MaxTessControlImageUniforms, 0) \
    X(MaxTessControlAtomicCounters, 0) \
    X(MaxTessControlAtomicCounterBuffers, 0) \
    X(MaxTessEvaluationImageUniforms, 0) \
    X(MaxTessEvaluationAtomicCounters, 0) \
    X(MaxTessEvaluationAtomicCounterBuffers, 0) \
    X(MaxGeometryShaderStorageBlocks, 0) \
    X(MaxPixelLocalStoragePlanes, 0) \
    X(MaxColorAttachmentsWithActivePixelLocalStorage, 0) \
    X(MaxCombinedDrawBuffersAndPixelLocalStoragePlanes, 0) \
    X(MaxComputeAtomicCounterBuffers, 1) \
    X(MaxCombinedAtomicCounterBuffers, 1) \
    X(MaxAtomicCounterBindings, 1) \
    X(MaxImageUnits, 4) \
    X(MaxSamples, 4) \
    X(MaxCombinedShaderOutputResources, 4) \
    X(MaxShaderStorageBufferBindings, 4) \
    X(MaxComputeImageUniforms, 4) \
    X(MaxCombinedImageUniforms, 4) \
    X(MaxProgramTextureGatherOffset, 7) \
    X(MaxComputeAtomicCounters, 8) \
    X(MaxCombinedAtomicCounters, 8) \
    X(MaxClipDistances, 8) \
    X(MaxCullDistances, 8) \
    X(MaxCombinedClipAndCullDistances, 8) \
    X(SubPixelBits, 8) \
    X(MaxComputeUniformBlocks, 12) \
    X(MaxGeometryUniformBlocks, 12) \
    X(MaxTessControlUniformBlocks, 12) \
    X(MaxTessEvaluationUniformBlocks, 12) \
    X(MaxComputeTextureImageUnits, 16) \
    X(MaxGeometryTextureImageUnits, 16) \
    X(MaxTessControlTextureImageUnits, 16) \
    X(MaxTessEvaluationTextureImageUnits, 16) \
    X(MaxAtomicCounterBufferSize, 32) \
    X(MaxUniformBufferBindings, 32) \
    X(MaxGeometryShaderInvocations, 32) \
    X(MaxPatchVertices, 32) \
    X(MaxGeometryInputComponents, 64) \
    X(MaxGeometryOutputComponents, 64) \
    X(MaxTessControlInputComponents, 64) \
    X(MaxTessControlOutputComponents, 64) \
    X(MaxTessEvaluationInputComponents, 64) \
    X(MaxTessEvaluationOutputComponents, 64) \
    X(MaxTessGenLevel, 64) \
    X(MaxTessPatchComponents, 120) \
    X(MaxGeometryOutputVertices, 256) \
    X(MaxComputeUniformComponents, 512) \
    X(MaxGeometryUniformComponents, 1024) \
    X(MaxTessControlUniformComponents, 1024) \
    X(MaxTessEvaluationUniformComponents, 1024) \
    X(MaxUniformLocations, 1024) \
    X(MaxGeometryTotalOutputComponents, 1024) \
    X(MaxTessControlTotalOutputComponents, 2048)

#endif
