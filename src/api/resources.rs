//! What the host's GPU offers, in one table.

use super::ClampingStrategy;
use super::settings::counts_from_zero;

/// A point's size in pixels. Two are equal if their bits are.
#[derive(Clone, Copy, Debug)]
pub struct PointSize(pub f32);

impl PartialEq for PointSize {
    fn eq(&self, other: &PointSize) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for PointSize {}

/// One of the fields of [`Resources`], for callers that choose them at run time. Its value is then an `f64`.
///
/// ```
/// use shaderlang::{Resource, Resources};
///
/// let mut resources = Resources::default();
/// resources.set(Resource::named("max_draw_buffers").unwrap(), 4.0)?;
/// assert_eq!(resources.max_draw_buffers, 4);
/// # Ok::<(), shaderlang::InvalidResource>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource(u8);

impl Resource {
    /// Every resource, in the order of their ids.
    pub fn all() -> impl Iterator<Item = Resource> {
        (0..).map_while(Resource::from_id)
    }

    /// The resource whose field has this name.
    pub fn named(name: &str) -> Option<Resource> {
        Resource::all().find(|resource| resource.name() == name)
    }

    /// A number that never changes. They count from 0.
    pub fn id(self) -> u32 {
        self.0.into()
    }
}

/// The values that a [`Resource`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceKind {
    /// 0 is off, and any other number on.
    Switch,
    /// A whole number that fits an `i32`.
    Integer,
    /// A whole number of bytes. One beyond `usize` counts as the greatest.
    Size,
    /// Any number, rounded to an `f32`.
    Float,
    /// 1 is [`ClampingStrategy::Intrinsic`], and 2 [`ClampingStrategy::Function`].
    Strategy,
}

/// A value that is not of its resource's [`ResourceKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} takes {}", .0.name(), match .0.kind() {
    ResourceKind::Switch | ResourceKind::Float => "a number",
    ResourceKind::Integer => "a whole number of 32 bits",
    ResourceKind::Size => "a whole number from 0",
    ResourceKind::Strategy => "1 or 2",
})]
pub struct InvalidResource(Resource);

/// The type of a field.
trait Value: Sized {
    const KIND: ResourceKind;
    fn from_number(number: f64) -> Option<Self>;
    fn to_number(self) -> f64;
}

macro_rules! values {
    ($($type:ty, $kind:ident, $from:expr, $to:expr;)+) => {$(
        impl Value for $type {
            const KIND: ResourceKind = ResourceKind::$kind;
            fn from_number(number: f64) -> Option<Self> {
                $from(number)
            }
            fn to_number(self) -> f64 {
                $to(self)
            }
        }
    )+};
}

values! {
    bool, Switch, |number| Some(number != 0.0), f64::from;
    i32, Integer, |number| Some(number as i32).filter(|&whole| f64::from(whole) == number), f64::from;
    usize, Size, |number: f64| Some(number as usize).filter(|&whole| whole as f64 == number.min(usize::MAX as f64) && number >= 0.0),
        |size| size as f64;
    PointSize, Float, |number| Some(PointSize(number as f32)), |size: PointSize| f64::from(size.0);
    ClampingStrategy, Strategy,
        |number| [ClampingStrategy::Intrinsic, ClampingStrategy::Function].into_iter().find(|it| it.to_number() == number),
        |strategy| f64::from(strategy as u8 + 1);
}

/// A row is the id, the field, the field of ANGLE's `ShBuiltInResources` if version 309 has one, the type and the
/// default. As with settings, a new row goes last.
macro_rules! resources {
    ($($(#[doc = $doc:literal])+ $id:literal $field:ident $($angle:literal)?: $type:ty = $default:expr;)+) => {
        /// What the host's GPU offers. The defaults are ANGLE's: the minimums of OpenGL ES, and no extension.
        ///
        /// ```
        /// let mut resources = shaderlang::Resources::default();
        /// resources.oes_standard_derivatives = true;
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Resources {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        impl Default for Resources {
            fn default() -> Self {
                Resources { $($field: $default),+ }
            }
        }

        impl Resources {
            /// The value of `resource`.
            pub fn get(&self, resource: Resource) -> f64 {
                [$(self.$field.to_number()),+][usize::from(resource.0)]
            }

            /// Gives `resource` a value.
            ///
            /// # Errors
            ///
            /// If the value is not of the resource's [`kind`](Resource::kind).
            pub fn set(&mut self, resource: Resource, value: f64) -> Result<(), InvalidResource> {
                match resource.0 {
                    $($id => self.$field = Value::from_number(value).ok_or(InvalidResource(resource))?,)+
                    _ => unreachable!(),
                }
                Ok(())
            }
        }

        impl Resource {
            /// The resource with this [`id`](Self::id).
            pub fn from_id(id: u32) -> Option<Resource> {
                u8::try_from(id).ok().filter(|&id| usize::from(id) < [$($id),+].len()).map(Resource)
            }

            /// The name of its field in [`Resources`].
            pub fn name(self) -> &'static str {
                [$(stringify!($field)),+][usize::from(self.0)]
            }

            /// The name of its field in the `ShBuiltInResources` of ANGLE's version 309, if it has one.
            pub fn angle_name(self) -> Option<&'static str> {
                [$(None$(.or(Some($angle)))?),+][usize::from(self.0)]
            }

            /// The values that it takes.
            pub fn kind(self) -> ResourceKind {
                [$(<$type>::KIND),+][usize::from(self.0)]
            }

            /// What it means, in a sentence or two.
            pub fn description(self) -> &'static str {
                [$(concat!($($doc),+)),+][usize::from(self.0)].trim_start()
            }
        }

        const _: () = assert!(counts_from_zero(&[$($id),+]));
    };
}

resources! {
    /// The value of `gl_MaxVertexAttribs`.
    0 max_vertex_attribs "MaxVertexAttribs": i32 = 8;
    /// The value of `gl_MaxVertexUniformVectors`, and the rows that a vertex shader packs into.
    1 max_vertex_uniform_vectors "MaxVertexUniformVectors": i32 = 128;
    /// The value of `gl_MaxVaryingVectors`.
    2 max_varying_vectors "MaxVaryingVectors": i32 = 8;
    /// The value of `gl_MaxVertexTextureImageUnits`.
    3 max_vertex_texture_image_units "MaxVertexTextureImageUnits": i32 = 0;
    /// The value of `gl_MaxCombinedTextureImageUnits`.
    4 max_combined_texture_image_units "MaxCombinedTextureImageUnits": i32 = 8;
    /// The value of `gl_MaxTextureImageUnits`.
    5 max_texture_image_units "MaxTextureImageUnits": i32 = 8;
    /// The value of `gl_MaxFragmentUniformVectors`, and the rows that a fragment shader packs into.
    6 max_fragment_uniform_vectors "MaxFragmentUniformVectors": i32 = 16;
    /// The value of `gl_MaxDrawBuffers`, and the length of `gl_FragData`.
    7 max_draw_buffers "MaxDrawBuffers": i32 = 1;
    /// Whether `GL_OES_standard_derivatives` is supported.
    8 oes_standard_derivatives "OES_standard_derivatives": bool = false;
    /// Whether `GL_OES_EGL_image_external` is supported.
    9 oes_egl_image_external "OES_EGL_image_external": bool = false;
    /// Whether `GL_ARB_texture_rectangle` is supported.
    10 arb_texture_rectangle "ARB_texture_rectangle": bool = false;
    /// Whether `GL_EXT_draw_buffers` is supported.
    11 ext_draw_buffers "EXT_draw_buffers": bool = false;
    /// Whether `GL_EXT_frag_depth` is supported.
    12 ext_frag_depth "EXT_frag_depth": bool = false;
    /// Whether fragment shaders have `highp`.
    13 fragment_precision_high "FragmentPrecisionHigh": bool = false;
    /// How indices are clamped.
    14 clamping_strategy: ClampingStrategy = ClampingStrategy::Intrinsic;
    /// The greatest height of a shader's tree, under the option `LIMIT_EXPRESSION_COMPLEXITY`.
    15 max_expression_complexity "MaxExpressionComplexity": i32 = 256;
    /// The call depth that is too deep, under the option `LIMIT_CALL_STACK_DEPTH`.
    16 max_call_stack_depth "MaxCallStackDepth": i32 = 256;
    /// The value of `gl_MaxVertexOutputVectors`.
    17 max_vertex_output_vectors "MaxVertexOutputVectors": i32 = 16;
    /// The value of `gl_MaxFragmentInputVectors`.
    18 max_fragment_input_vectors "MaxFragmentInputVectors": i32 = 15;
    /// The value of `gl_MinProgramTexelOffset`, and the least offset of a lookup.
    19 min_program_texel_offset "MinProgramTexelOffset": i32 = -8;
    /// The value of `gl_MaxProgramTexelOffset`, and the greatest offset of a lookup.
    20 max_program_texel_offset "MaxProgramTexelOffset": i32 = 7;
    /// The most parameters of a function, under the option `LIMIT_EXPRESSION_COMPLEXITY` and version 309's conventions.
    21 max_function_parameters "MaxFunctionParameters": i32 = 1024;
    /// The most blocks of a vertex shader, under `validate_per_stage_max_uniform_blocks`.
    22 max_vertex_uniform_blocks "MaxVertexUniformBlocks": i32 = 12;
    /// The most blocks of a fragment shader, under `validate_per_stage_max_uniform_blocks`.
    23 max_fragment_uniform_blocks "MaxFragmentUniformBlocks": i32 = 12;
    /// The greatest `gl_PointSize`, under `clamp_point_size`.
    24 max_point_size "MaxPointSize": PointSize = PointSize(0.0);
    /// The greatest `std140` size of a variable, under the WebGL specs and version 309's conventions. 0 is no limit.
    25 max_variable_size_in_bytes "MaxVariableSizeInBytes": usize = 1 << 31;
    /// The same, for all locals, globals and constant arrays together.
    26 max_private_variable_size_in_bytes "MaxPrivateVariableSizeInBytes": usize = 1 << 20;
    /// The value of `gl_MaxDualSourceDrawBuffersEXT`, and the length of `gl_SecondaryFragDataEXT`.
    27 max_dual_source_draw_buffers "MaxDualSourceDrawBuffers": i32 = 0;
    /// The greatest `num_views`.
    28 max_views_ovr "MaxViewsOVR": i32 = 4;
    /// Whether ESSL code calls `GL_EXT_draw_buffers` by the name `GL_NV_draw_buffers`.
    29 nv_draw_buffers "NV_draw_buffers": bool = false;
    /// Whether `GL_EXT_shader_texture_lod` is supported.
    30 ext_shader_texture_lod "EXT_shader_texture_lod": bool = false;
    /// Whether `GL_OVR_multiview` is supported.
    31 ovr_multiview "OVR_multiview": bool = false;
    /// Whether `GL_OVR_multiview2` is supported.
    32 ovr_multiview2 "OVR_multiview2": bool = false;
    /// Whether `GL_ANGLE_multi_draw` is supported.
    33 angle_multi_draw "ANGLE_multi_draw": bool = false;
    /// Whether `GL_ANGLE_base_vertex_base_instance_shader_builtin` is supported.
    34 angle_base_vertex_base_instance_shader_builtin "ANGLE_base_vertex_base_instance_shader_builtin": bool = false;
    /// Whether `GL_EXT_blend_func_extended` is supported.
    35 ext_blend_func_extended "EXT_blend_func_extended": bool = false;
    /// Whether `GL_NV_EGL_stream_consumer_external` is supported.
    36 nv_egl_stream_consumer_external "NV_EGL_stream_consumer_external": bool = false;
    /// Whether `GL_OES_EGL_image_external_essl3` is supported.
    37 oes_egl_image_external_essl3 "OES_EGL_image_external_essl3": bool = false;
}
