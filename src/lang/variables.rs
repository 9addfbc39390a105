//! The built-in variables and constants.

use super::language::{ALL, V100, V300};
use super::words::word_enum;
use super::{Availability, Extension, ExtensionSet, Language, TypeId};
use crate::api::{Precision, Resources};
use crate::base::intern::Symbol;

pub(crate) const DEPTH_RANGE_TYPE: Symbol = Symbol::known("gl_DepthRangeParameters");
pub(crate) const DEPTH_RANGE_FIELDS: [Symbol; 3] = [Symbol::known("near"), Symbol::known("far"), Symbol::known("diff")];

#[derive(Clone, Copy)]
pub(crate) enum VariableType {
    Basic(TypeId),
    /// A `vec4` for each draw buffer.
    DrawBuffers,
    /// A `vec4` for each draw buffer that can have two sources.
    DualSourceBuffers,
    DepthRange,
}

#[derive(Clone, Copy)]
enum VariablePrecision {
    Unqualified,
    Medium,
    /// `mediump` in 1.00, and `highp` since.
    Raised,
    High,
    /// `highp` if the stage has it.
    Best,
}

/// What a shader may do with a built-in variable besides reading it.
#[derive(Clone, Copy)]
enum Access {
    ReadOnly,
    /// In 1.00 it may be declared invariant.
    Varying,
    Writable,
    /// It may be written, and declared invariant.
    Output,
}

macro_rules! variables {
    ($($variant:ident $word:literal $access:ident $precision:ident $ty:expr, $availability:expr;)*) => {
        word_enum! {
            /// A built-in variable that is not a constant.
            BuiltInVariable: $($variant $word)*
        }

        static VARIABLES: [(Access, VariablePrecision, VariableType, Availability); BuiltInVariable::ALL.len()] = {
            use VariableType::*;
            [$((Access::$access, VariablePrecision::$precision, $ty, $availability)),*]
        };
    };
}

const COLOUR: Availability = V100.fragment().css(false);
const SECONDARY: Availability = COLOUR.with(Extension::BlendFuncExtended);
const BASES: Availability = V300.vertex().with(Extension::BaseVertexBaseInstance);

variables! {
    Position "gl_Position" Output High Basic(TypeId::VEC4), ALL.vertex();
    PointSize "gl_PointSize" Output Raised Basic(TypeId::FLOAT), ALL.vertex();
    FragCoord "gl_FragCoord" Varying Raised Basic(TypeId::VEC4), ALL.fragment();
    FrontFacing "gl_FrontFacing" ReadOnly Unqualified Basic(TypeId::BOOL), ALL.fragment();
    PointCoord "gl_PointCoord" Varying Medium Basic(TypeId::VEC2), ALL.fragment();
    FragColor "gl_FragColor" Output Medium Basic(TypeId::VEC4), COLOUR;
    FragData "gl_FragData" Output Medium DrawBuffers, COLOUR;
    FragDepth "gl_FragDepthEXT" Output Best Basic(TypeId::FLOAT), COLOUR.with(Extension::FragDepth);
    DepthRange "gl_DepthRange" ReadOnly Unqualified DepthRange, ALL;
    CssMixColor "css_MixColor" Writable Medium Basic(TypeId::VEC4), ALL.fragment().css(true);
    CssColorMatrix "css_ColorMatrix" Writable Medium Basic(TypeId::MAT4), ALL.fragment().css(true);
    SecondaryFragColor "gl_SecondaryFragColorEXT" Output Medium Basic(TypeId::VEC4), SECONDARY;
    SecondaryFragData "gl_SecondaryFragDataEXT" Output Medium DualSourceBuffers, SECONDARY;
    VertexId "gl_VertexID" ReadOnly High Basic(TypeId::INT), V300.vertex();
    InstanceId "gl_InstanceID" ReadOnly High Basic(TypeId::INT), V300.vertex();
    ViewId "gl_ViewID_OVR" ReadOnly High Basic(TypeId::UINT), Availability { extensions: ExtensionSet::MULTIVIEW, ..V300 };
    DrawId "gl_DrawID" ReadOnly High Basic(TypeId::INT), ALL.vertex().with(Extension::MultiDraw);
    BaseVertex "gl_BaseVertex" ReadOnly High Basic(TypeId::INT), BASES;
    BaseInstance "gl_BaseInstance" ReadOnly High Basic(TypeId::INT), BASES;
}

impl BuiltInVariable {
    /// The name of the uniform that the code has in its place, if the host gives it its value.
    pub fn emulating_uniform(self) -> Option<&'static str> {
        use BuiltInVariable::*;
        let uniforms =
            [(DrawId, "angle_DrawID"), (BaseVertex, "angle_BaseVertex"), (BaseInstance, "angle_BaseInstance")];
        uniforms.into_iter().find_map(|(built_in, uniform)| (built_in == self).then_some(uniform))
    }

    pub fn is_writable(self) -> bool {
        matches!(VARIABLES[self as usize].0, Access::Writable | Access::Output)
    }

    pub fn may_be_invariant(self, language: &Language) -> bool {
        match VARIABLES[self as usize].0 {
            Access::Output => true,
            Access::Varying => !language.is_300(),
            Access::ReadOnly | Access::Writable => false,
        }
    }

    pub fn precision(self, language: &Language) -> Option<Precision> {
        match VARIABLES[self as usize].1 {
            VariablePrecision::Unqualified => None,
            VariablePrecision::Raised if language.is_300() => Some(Precision::High),
            VariablePrecision::Medium | VariablePrecision::Raised => Some(Precision::Medium),
            VariablePrecision::High => Some(Precision::High),
            VariablePrecision::Best => Some(language.best_precision()),
        }
    }

    pub fn ty(self) -> VariableType {
        VARIABLES[self as usize].2
    }

    /// The variable that a word names, and which shaders have it by that name.
    pub fn named(word: Symbol) -> Option<(BuiltInVariable, Availability)> {
        if word == const { Symbol::known("gl_FragDepth") } {
            return Some((BuiltInVariable::FragDepth, V300.fragment()));
        }
        BuiltInVariable::from_symbol(word).map(|variable| (variable, VARIABLES[variable as usize].3))
    }
}

macro_rules! constants {
    ($($variant:ident $word:literal $resource:ident $availability:expr;)*) => {
        word_enum! {
            /// A `const mediump int` whose value is one of the host's resources.
            BuiltInConstant: $($variant $word)*
        }

        impl BuiltInConstant {
            pub fn value(self, resources: &Resources) -> i32 {
                [$(resources.$resource),*][self as usize]
            }

            pub fn availability(self) -> Availability {
                [$($availability),*][self as usize]
            }
        }
    };
}

constants! {
    VertexAttribs "gl_MaxVertexAttribs" max_vertex_attribs ALL;
    VertexUniformVectors "gl_MaxVertexUniformVectors" max_vertex_uniform_vectors ALL;
    VaryingVectors "gl_MaxVaryingVectors" max_varying_vectors V100;
    VertexTextureImageUnits "gl_MaxVertexTextureImageUnits" max_vertex_texture_image_units ALL;
    CombinedTextureImageUnits "gl_MaxCombinedTextureImageUnits" max_combined_texture_image_units ALL;
    TextureImageUnits "gl_MaxTextureImageUnits" max_texture_image_units ALL;
    FragmentUniformVectors "gl_MaxFragmentUniformVectors" max_fragment_uniform_vectors ALL;
    DrawBuffers "gl_MaxDrawBuffers" max_draw_buffers ALL.css(false);
    VertexOutputVectors "gl_MaxVertexOutputVectors" max_vertex_output_vectors V300;
    FragmentInputVectors "gl_MaxFragmentInputVectors" max_fragment_input_vectors V300;
    LeastTexelOffset "gl_MinProgramTexelOffset" min_program_texel_offset V300;
    GreatestTexelOffset "gl_MaxProgramTexelOffset" max_program_texel_offset V300;
    DualSourceDrawBuffers "gl_MaxDualSourceDrawBuffersEXT" max_dual_source_draw_buffers ALL.with(Extension::BlendFuncExtended);
}
