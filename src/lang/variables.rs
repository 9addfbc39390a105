//! The built-in variables and constants.

use super::language::{ALL, FRAGMENT, VERTEX};
use super::words::word_enum;
use super::{Availability, Extension, Language, TypeId};
use crate::api::{Precision, Resources};
use crate::base::intern::Symbol;

pub(crate) const DEPTH_RANGE_TYPE: Symbol = Symbol::known("gl_DepthRangeParameters");
pub(crate) const DEPTH_RANGE_FIELDS: [Symbol; 3] = [Symbol::known("near"), Symbol::known("far"), Symbol::known("diff")];

#[derive(Clone, Copy)]
pub(crate) enum VariableType {
    Basic(TypeId),
    /// A `vec4` for each draw buffer.
    DrawBuffers,
    DepthRange,
}

#[derive(Clone, Copy)]
enum VariablePrecision {
    Unqualified,
    Medium,
    High,
    /// `highp` if the stage has it.
    Best,
}

/// What a shader may do with a built-in variable besides reading it.
#[derive(Clone, Copy)]
enum Access {
    ReadOnly,
    /// It may be declared invariant.
    Varying,
    Writable,
    /// Both.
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

variables! {
    Position "gl_Position" Output High Basic(TypeId::VEC4), VERTEX;
    PointSize "gl_PointSize" Output Medium Basic(TypeId::FLOAT), VERTEX;
    FragCoord "gl_FragCoord" Varying Medium Basic(TypeId::VEC4), FRAGMENT;
    FrontFacing "gl_FrontFacing" ReadOnly Unqualified Basic(TypeId::BOOL), FRAGMENT;
    PointCoord "gl_PointCoord" Varying Medium Basic(TypeId::VEC2), FRAGMENT;
    FragColor "gl_FragColor" Output Medium Basic(TypeId::VEC4), FRAGMENT.css(false);
    FragData "gl_FragData" Output Medium DrawBuffers, FRAGMENT.css(false);
    FragDepth "gl_FragDepthEXT" Output Best Basic(TypeId::FLOAT), FRAGMENT.css(false).with(Extension::FragDepth);
    DepthRange "gl_DepthRange" ReadOnly Unqualified DepthRange, ALL;
    CssMixColor "css_MixColor" Writable Medium Basic(TypeId::VEC4), FRAGMENT.css(true);
    CssColorMatrix "css_ColorMatrix" Writable Medium Basic(TypeId::MAT4), FRAGMENT.css(true);
}

impl BuiltInVariable {
    pub fn is_writable(self) -> bool {
        matches!(VARIABLES[self as usize].0, Access::Writable | Access::Output)
    }

    pub fn may_be_invariant(self) -> bool {
        matches!(VARIABLES[self as usize].0, Access::Varying | Access::Output)
    }

    pub fn precision(self, language: &Language) -> Option<Precision> {
        match VARIABLES[self as usize].1 {
            VariablePrecision::Unqualified => None,
            VariablePrecision::Medium => Some(Precision::Medium),
            VariablePrecision::High => Some(Precision::High),
            VariablePrecision::Best => Some(language.best_precision()),
        }
    }

    pub fn ty(self) -> VariableType {
        VARIABLES[self as usize].2
    }

    pub fn availability(self) -> Availability {
        VARIABLES[self as usize].3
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
    VaryingVectors "gl_MaxVaryingVectors" max_varying_vectors ALL;
    VertexTextureImageUnits "gl_MaxVertexTextureImageUnits" max_vertex_texture_image_units ALL;
    CombinedTextureImageUnits "gl_MaxCombinedTextureImageUnits" max_combined_texture_image_units ALL;
    TextureImageUnits "gl_MaxTextureImageUnits" max_texture_image_units ALL;
    FragmentUniformVectors "gl_MaxFragmentUniformVectors" max_fragment_uniform_vectors ALL;
    DrawBuffers "gl_MaxDrawBuffers" max_draw_buffers ALL.css(false);
}
