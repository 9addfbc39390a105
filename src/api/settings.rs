//! The choices that have no bit in `Options`, in one table.

#[cfg(doc)]
use super::Options;

/// Which of ANGLE's interfaces a compile behaves like, where the two differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Conventions {
    /// The C interface of revision 110: the code keeps the source's names.
    #[default]
    Revision110,
    /// The C++ interface of version 309, which today's browsers call: each name gets the prefix `_u`, there is a
    /// name map, functions that `main` does not reach are left out, and the WebGL specs limit a variable's size.
    Version309,
}

/// One of the `bool` fields of [`Settings`], for callers that choose them at run time.
///
/// ```
/// use shaderlang::{Setting, Settings};
///
/// let mut settings = Settings::default();
/// settings.set(Setting::named("unfold_short_circuit").unwrap(), true);
/// assert!(settings.unfold_short_circuit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting(u8);

impl Setting {
    /// Every setting, in the order of their ids.
    pub fn all() -> impl Iterator<Item = Setting> {
        (0..).map_while(Setting::from_id)
    }

    /// The setting whose field has this name.
    pub fn named(name: &str) -> Option<Setting> {
        Setting::all().find(|setting| setting.name() == name)
    }

    /// A number that never changes. They count from 0.
    pub fn id(self) -> u32 {
        self.0.into()
    }
}

/// A row is the id, the field, and the field of ANGLE's `ShCompileOptions` if there is one. The C API publishes the
/// ids, so a new row goes last. To regenerate what is made from it: `UPDATE_HEADER=1 cargo test --test ffi header`.
macro_rules! settings {
    ($($(#[doc = $doc:literal])+ $id:literal $field:ident $($angle:literal)?;)+) => {
        /// The choices of a compile beyond its [`Options`]. By default all are off.
        ///
        /// A rewrite keeps the shader's meaning, and works around a fault of some driver.
        ///
        /// ```
        /// let mut settings = shaderlang::Settings::default();
        /// settings.conventions = shaderlang::Conventions::Version309;
        /// settings.init_gl_position = true;
        /// ```
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Settings {
            /// Which of ANGLE's interfaces to behave like.
            pub conventions: Conventions,
            /// How SPIR-V, WGSL, MSL and modern HLSL convert coordinates.
            #[cfg(feature = "naga")]
            pub coordinates: super::Coordinates,
            $($(#[doc = $doc])+ pub $field: bool,)+
        }

        impl Settings {
            /// Whether `setting` is on.
            pub fn get(&self, setting: Setting) -> bool {
                [$(self.$field),+][usize::from(setting.0)]
            }

            /// Turns `setting` on or off.
            pub fn set(&mut self, setting: Setting, on: bool) {
                match setting.0 {
                    $($id => self.$field = on,)+
                    _ => unreachable!(),
                }
            }
        }

        impl Setting {
            /// The setting with this [`id`](Self::id).
            pub fn from_id(id: u32) -> Option<Setting> {
                u8::try_from(id).ok().filter(|&id| usize::from(id) < [$($id),+].len()).map(Setting)
            }

            /// The name of its field in [`Settings`].
            pub fn name(self) -> &'static str {
                [$(stringify!($field)),+][usize::from(self.0)]
            }

            /// The name of its field in ANGLE's `ShCompileOptions`, if it has one.
            pub fn angle_name(self) -> Option<&'static str> {
                [$(None$(.or(Some($angle)))?),+][usize::from(self.0)]
            }

            /// What it does, in a sentence or two.
            pub fn description(self) -> &'static str {
                [$(concat!($($doc),+)),+][usize::from(self.0)].trim_start()
            }
        }

        const _: () = assert!(counts_from_zero(&[$($id),+]));
    };
}

/// Whether each row's id is its position.
pub(super) const fn counts_from_zero(ids: &[usize]) -> bool {
    match ids {
        [] => true,
        [rest @ .., last] => *last == rest.len() && counts_from_zero(rest),
    }
}

settings! {
    /// Build the tree of the shader's attributes, uniforms, varyings, outputs and blocks.
    0 reflect;
    /// Under a spec for GLSL ES 1.00, take a shader that starts with `#version 300 es` under GLES3 or WebGL 2.
    1 either_version;
    /// Reject a shader with more uniform blocks than its stage's resource allows.
    2 validate_per_stage_max_uniform_blocks "validatePerStageMaxUniformBlocks";
    /// Zero locals, globals and `out` parameters under any spec, as the web specs always do.
    3 initialize_uninitialized_locals "initializeUninitializedLocals";
    /// Start `main` by zeroing each output varying and each fragment output.
    4 init_output_variables "initOutputVariables";
    /// Start a fragment shader's `main` by zeroing each output.
    5 init_fragment_output_variables "initFragmentOutputVariables";
    /// Start a vertex shader's `main` by zeroing `gl_Position`.
    6 init_gl_position "initGLPosition";
    /// Start a vertex shader's `main` by zeroing `gl_PointSize`.
    7 init_gl_point_size "initGLPointSize";
    /// Zero arrays without loops.
    8 dont_use_loops_to_initialize_variables "dontUseLoopsToInitializeVariables";
    /// Write `a && b` as `a ? b : false`, and `a || b` as `a ? true : b`.
    9 unfold_short_circuit "unfoldShortCircuit";
    /// Write the condition `c` of a `for` or `while` as `c && true`.
    10 add_and_true_to_loop_condition "addAndTrueToLoopCondition";
    /// Write no `do` loop.
    11 rewrite_do_while_loops "rewriteDoWhileLoops";
    /// Give each struct that is declared in a function a name that no other has.
    12 regenerate_struct_names "regenerateStructNames";
    /// Pass a matrix to a vector's constructor, and a vector to a matrix's, as single components.
    13 scalarize_vec_and_mat_constructor_args "scalarizeVecAndMatConstructorArgs";
    /// Index no swizzle by a value that is not constant.
    14 remove_dynamic_indexing_of_swizzled_vector "removeDynamicIndexingOfSwizzledVector";
    /// In desktop GLSL, write `texelFetchOffset` as `texelFetch`.
    15 rewrite_texel_fetch_offset_to_texel_fetch "rewriteTexelFetchOffsetToTexelFetch";
    /// In desktop GLSL, write `-x` on a scalar `float` as `0.0 - x`.
    16 rewrite_float_unary_minus_operator "rewriteFloatUnaryMinusOperator";
    /// In a desktop GLSL vertex shader, write `abs` of a scalar `int` as `x * sign(x)`.
    17 emulate_abs_int_function "emulateAbsIntFunction";
    /// In desktop GLSL, replace `isnan`.
    18 emulate_isnan_float_function "emulateIsnanFloatFunction";
    /// Replace `atan(y, x)`.
    19 emulate_atan2_float_function "emulateAtan2FloatFunction";
    /// For GLSL ES 3.00, write no `invariant` in a vertex shader, and no `centroid` in GLSL 1.30 to 4.10.
    20 remove_invariant_and_centroid_for_essl3 "removeInvariantAndCentroidForESSL3";
    /// Mention each unused `std140` or `shared` block in `main`, so that the driver keeps it.
    21 use_unused_standard_shared_blocks "useUnusedStandardSharedBlocks";
    /// Write `#pragma STDGL invariant(all)` as `invariant` on each output, even in GLSL 1.20.
    22 flatten_pragma_stdgl_invariant_all "flattenPragmaSTDGLInvariantAll";
    /// Keep `gl_PointSize` at or below the resource `max_point_size`.
    23 clamp_point_size "clampPointSize";
    /// Keep the fragment's depth within 0 to 1.
    24 clamp_frag_depth "clampFragDepth";
    /// Offer `GL_ANGLE_multi_draw` if its resource is set, with `gl_DrawID` as the uniform `angle_DrawID`.
    25 emulate_gl_draw_id "emulateGLDrawID";
    /// Offer `GL_ANGLE_base_vertex_base_instance_shader_builtin` if its resource is set, with its variables as uniforms.
    26 emulate_gl_base_vertex_base_instance "emulateGLBaseVertexBaseInstance";
    /// Withhold `GL_ARB_texture_rectangle`, whatever its resource says.
    27 disable_arb_texture_rectangle "disableARBTextureRectangle";
    /// Reject a variable of over 64 KiB, and over 16 MiB of them in all. Fragment shaders then have `highp`.
    28 reject_webgl_shaders_with_large_variables "rejectWebglShadersWithLargeVariables";
    /// Reject an array of `samplerExternalOES`, and a loop that plainly never ends.
    29 reject_webgl_shaders_with_undefined_behavior "rejectWebglShadersWithUndefinedBehavior";
    /// Reject a vertex shader with more than 1,024 components of varyings.
    30 limit_output_varyings_to_256 "limitOutputVaryingsTo256";
    /// Warn of code that is valid but most likely a mistake, such as a variable that is read before it is set.
    31 lint;
}
