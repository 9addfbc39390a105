//! The identities of built-in functions, variables and extensions. `builtins` has their rules.

use crate::base::intern::Symbol;

/// An enum whose variants stand for consecutive known words.
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident from $first:literal to $last:literal: $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];
            const FIRST: usize = Symbol::known($first).index();

            pub fn from_symbol(symbol: Symbol) -> Option<$name> {
                $name::ALL.get(symbol.index().wrapping_sub($name::FIRST)).copied()
            }

            pub const fn symbol(self) -> Symbol {
                Symbol::from_index($name::FIRST + self as usize)
            }

            pub const fn name(self) -> &'static str {
                self.symbol().known_text()
            }
        }

        const _: () = assert!($name::FIRST + $name::ALL.len() - 1 == Symbol::known($last).index());
    };
}

word_enum! {
    /// A built-in function, with all of its overloads.
    BuiltIn from "radians" to "texture2DRectProj":
    Radians Degrees Sin Cos Tan Asin Acos Atan Pow Exp Log Exp2 Log2 Sqrt InverseSqrt Abs Sign Floor
    Ceil Fract Mod Min Max Clamp Mix Step SmoothStep Length Distance Dot Cross Normalize FaceForward
    Reflect Refract MatrixCompMult LessThan LessThanEqual GreaterThan GreaterThanEqual Equal NotEqual
    Any All Not DFdx DFdy Fwidth Texture2D Texture2DProj Texture2DLod Texture2DProjLod TextureCube
    TextureCubeLod Texture2DRect Texture2DRectProj
}

impl BuiltIn {
    pub fn is_texture_lookup(self) -> bool {
        self as u8 >= BuiltIn::Texture2D as u8
    }

    pub fn is_derivative(self) -> bool {
        matches!(self, BuiltIn::DFdx | BuiltIn::DFdy | BuiltIn::Fwidth)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BuiltInSet(u64);

impl BuiltInSet {
    pub fn insert(&mut self, function: BuiltIn) {
        self.0 |= 1 << function as u8;
    }

    pub fn contains(self, function: BuiltIn) -> bool {
        self.0 & 1 << function as u8 != 0
    }
}

word_enum! {
    /// A built-in variable that is not a constant.
    BuiltInVariable from "gl_Position" to "css_ColorMatrix":
    Position PointSize FragCoord FrontFacing PointCoord FragColor FragData FragDepth DepthRange
    CssMixColor CssColorMatrix
}

word_enum! {
    Extension from "GL_ARB_texture_rectangle" to "GL_OES_standard_derivatives":
    TextureRectangle DrawBuffers FragDepth ImageExternal StandardDerivatives
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behaviour {
    Require,
    Enable,
    Warn,
    Disable,
}

impl Behaviour {
    pub fn keyword(self) -> &'static str {
        match self {
            Behaviour::Require => "require",
            Behaviour::Enable => "enable",
            Behaviour::Warn => "warn",
            Behaviour::Disable => "disable",
        }
    }
}

/// What a shader says of one supported extension, and does with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExtensionUse {
    /// From the last directive that named it.
    pub last_behaviour: Option<Behaviour>,
    /// Whether any directive allowed it.
    pub ever_allowed: bool,
    /// Whether the code has anything that it adds.
    pub used: bool,
}
