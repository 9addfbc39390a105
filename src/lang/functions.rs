//! The built-in functions.

use super::Extension;
use super::language::{ALL, Availability, FRAGMENT, VERTEX};
use super::overloads::Family;
use super::overloads::patterns::*;
use super::words::word_enum;

/// A row has a function's name and its families of overloads, each after the shaders that have it.
macro_rules! built_ins {
    (
        math { $($math:ident $math_word:literal $math_families:tt;)* }
        derivatives { $($derivative:ident $derivative_word:literal $derivative_families:tt;)* }
        lookups { $($lookup:ident $lookup_word:literal ($form:expr) $lookup_families:tt;)* }
    ) => {
        word_enum! {
            /// A built-in function, with all of its overloads.
            BuiltIn: $($math $math_word)* $($derivative $derivative_word)* $($lookup $lookup_word)*
        }

        /// The pattern for every texture lookup, for a match that must name every function.
        macro_rules! any_lookup {
            () => { $($crate::lang::BuiltIn::$lookup)|* };
        }

        impl BuiltIn {
            pub fn is_derivative(self) -> bool {
                matches!(self, $(BuiltIn::$derivative)|*)
            }

            /// What a function that takes a sampler does with it.
            pub const fn lookup(self) -> Option<Lookup> {
                match self {
                    $(BuiltIn::$lookup => Some($form),)*
                    _ => None,
                }
            }

            pub(super) const fn families(self) -> &'static [Family] {
                match self {
                    $(BuiltIn::$math => built_ins!($math_families),)*
                    $(BuiltIn::$derivative => built_ins!($derivative_families),)*
                    $(BuiltIn::$lookup => built_ins!($lookup_families),)*
                }
            }
        }
    };
    ([$($availability:ident: $result:ident($($parameter:ident),*)),* $(,)?]) => {
        &[$(Family { result: $result, parameters: &[$($parameter),*], availability: $availability }),*]
    };
}

const DERIVATIVES: Availability = FRAGMENT.with(Extension::StandardDerivatives);
const IMAGES: Availability = ALL.with(Extension::ImageExternal);
const RECTANGLES: Availability = ALL.with(Extension::TextureRectangle);

built_ins! {
    math {
        Radians "radians" [ALL: GEN(GEN)];
        Degrees "degrees" [ALL: GEN(GEN)];
        Sin "sin" [ALL: GEN(GEN)];
        Cos "cos" [ALL: GEN(GEN)];
        Tan "tan" [ALL: GEN(GEN)];
        Asin "asin" [ALL: GEN(GEN)];
        Acos "acos" [ALL: GEN(GEN)];
        Atan "atan" [ALL: GEN(GEN), ALL: GEN(GEN, GEN)];
        Pow "pow" [ALL: GEN(GEN, GEN)];
        Exp "exp" [ALL: GEN(GEN)];
        Log "log" [ALL: GEN(GEN)];
        Exp2 "exp2" [ALL: GEN(GEN)];
        Log2 "log2" [ALL: GEN(GEN)];
        Sqrt "sqrt" [ALL: GEN(GEN)];
        InverseSqrt "inversesqrt" [ALL: GEN(GEN)];
        Abs "abs" [ALL: GEN(GEN)];
        Sign "sign" [ALL: GEN(GEN)];
        Floor "floor" [ALL: GEN(GEN)];
        Ceil "ceil" [ALL: GEN(GEN)];
        Fract "fract" [ALL: GEN(GEN)];
        Mod "mod" [ALL: GEN(GEN, GEN), ALL: VEC(VEC, FLOAT)];
        Min "min" [ALL: GEN(GEN, GEN), ALL: VEC(VEC, FLOAT)];
        Max "max" [ALL: GEN(GEN, GEN), ALL: VEC(VEC, FLOAT)];
        Clamp "clamp" [ALL: GEN(GEN, GEN, GEN), ALL: VEC(VEC, FLOAT, FLOAT)];
        Mix "mix" [ALL: GEN(GEN, GEN, GEN), ALL: VEC(VEC, VEC, FLOAT)];
        Step "step" [ALL: GEN(GEN, GEN), ALL: VEC(FLOAT, VEC)];
        SmoothStep "smoothstep" [ALL: GEN(GEN, GEN, GEN), ALL: VEC(FLOAT, FLOAT, VEC)];
        Length "length" [ALL: FLOAT(GEN)];
        Distance "distance" [ALL: FLOAT(GEN, GEN)];
        Dot "dot" [ALL: FLOAT(GEN, GEN)];
        Cross "cross" [ALL: VEC3(VEC3, VEC3)];
        Normalize "normalize" [ALL: GEN(GEN)];
        FaceForward "faceforward" [ALL: GEN(GEN, GEN, GEN)];
        Reflect "reflect" [ALL: GEN(GEN, GEN)];
        Refract "refract" [ALL: GEN(GEN, GEN, FLOAT)];
        MatrixCompMult "matrixCompMult" [ALL: SQUARE(SQUARE, SQUARE)];
        LessThan "lessThan" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC)];
        LessThanEqual "lessThanEqual" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC)];
        GreaterThan "greaterThan" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC)];
        GreaterThanEqual "greaterThanEqual" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC)];
        Equal "equal" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), ALL: BVEC(BVEC, BVEC)];
        NotEqual "notEqual" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), ALL: BVEC(BVEC, BVEC)];
        Any "any" [ALL: BOOL(BVEC)];
        All "all" [ALL: BOOL(BVEC)];
        Not "not" [ALL: BVEC(BVEC)];
    }
    derivatives {
        DFdx "dFdx" [DERIVATIVES: GEN(GEN)];
        DFdy "dFdy" [DERIVATIVES: GEN(GEN)];
        Fwidth "fwidth" [DERIVATIVES: GEN(GEN)];
    }
    lookups {
        Texture2D "texture2D" (PLAIN)
            [ALL: VEC4(FLAT, VEC2), FRAGMENT: VEC4(FLAT, VEC2, FLOAT), IMAGES: VEC4(EXTERNAL, VEC2)];
        Texture2DProj "texture2DProj" (PROJ) [
            ALL: VEC4(FLAT, VEC3), ALL: VEC4(FLAT, VEC4),
            FRAGMENT: VEC4(FLAT, VEC3, FLOAT), FRAGMENT: VEC4(FLAT, VEC4, FLOAT),
            IMAGES: VEC4(EXTERNAL, VEC3), IMAGES: VEC4(EXTERNAL, VEC4),
        ];
        Texture2DLod "texture2DLod" (PLAIN.lod()) [VERTEX: VEC4(FLAT, VEC2, FLOAT)];
        Texture2DProjLod "texture2DProjLod" (PROJ.lod()) [VERTEX: VEC4(FLAT, VEC3, FLOAT), VERTEX: VEC4(FLAT, VEC4, FLOAT)];
        TextureCube "textureCube" (PLAIN) [ALL: VEC4(CUBE, VEC3), FRAGMENT: VEC4(CUBE, VEC3, FLOAT)];
        TextureCubeLod "textureCubeLod" (PLAIN.lod()) [VERTEX: VEC4(CUBE, VEC3, FLOAT)];
        Texture2DRect "texture2DRect" (PLAIN) [RECTANGLES: VEC4(RECT, VEC2)];
        Texture2DRectProj "texture2DRectProj" (PROJ) [RECTANGLES: VEC4(RECT, VEC3), RECTANGLES: VEC4(RECT, VEC4)];
    }
}

pub(crate) use any_lookup;

/// What a texture lookup does. Its sampler's type says the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lookup {
    /// Whether it divides the coordinate by its last component.
    pub projected: bool,
    pub level: Level,
}

/// How a lookup picks its level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Level {
    /// From the coordinate's derivatives, plus a bias if the call ends in one.
    Implicit,
    /// It follows the coordinate.
    Explicit,
}

const PLAIN: Lookup = Lookup { projected: false, level: Level::Implicit };
const PROJ: Lookup = Lookup { projected: true, ..PLAIN };

impl Lookup {
    const fn lod(self) -> Lookup {
        Lookup { level: Level::Explicit, ..self }
    }
}

impl BuiltIn {
    pub fn is_texture_lookup(self) -> bool {
        matches!(self, any_lookup!())
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BuiltInSet([u64; BuiltIn::ALL.len().div_ceil(64)]);

impl BuiltInSet {
    pub fn insert(&mut self, function: BuiltIn) {
        self.0[function as usize / 64] |= 1 << (function as usize % 64);
    }

    pub fn contains(self, function: BuiltIn) -> bool {
        self.0[function as usize / 64] & 1 << (function as usize % 64) != 0
    }
}
