//! The built-in functions.

use super::Extension;
use super::language::{ALL, Availability, V100, V300};
use super::lookups::{FETCH, Lookup, PLAIN, PROJ, SIZE};
use super::overloads::Family;
use super::overloads::patterns::*;
use super::words::word_enum;
use crate::api::Precision;

/// A row has a function's name and its families of overloads, each after the shaders that have it. A lookup
/// of 3.00 lists none, since they follow from what it does.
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
        pub(crate) use any_lookup;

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

const VERTEX_100: Availability = V100.vertex();
const FRAGMENT_100: Availability = V100.fragment();
const FRAGMENT_300: Availability = V300.fragment();
const DERIVATIVES: Availability = FRAGMENT_100.with(Extension::StandardDerivatives);
const IMAGES: Availability = V100.with(Extension::ImageExternal).with(Extension::StreamConsumerExternal);
const RECTANGLES: Availability = V100.with(Extension::TextureRectangle);
const GRADIENTS: Availability = V100.with(Extension::ShaderTextureLod);
const LEVELS: Availability = GRADIENTS.fragment();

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
        Abs "abs" [ALL: GEN(GEN), V300: IGEN(IGEN)];
        Sign "sign" [ALL: GEN(GEN), V300: IGEN(IGEN)];
        Floor "floor" [ALL: GEN(GEN)];
        Ceil "ceil" [ALL: GEN(GEN)];
        Fract "fract" [ALL: GEN(GEN)];
        Mod "mod" [ALL: GEN(GEN, GEN), ALL: VEC(VEC, FLOAT)];
        Min "min" [
            ALL: GEN(GEN, GEN), ALL: VEC(VEC, FLOAT),
            V300: IGEN(IGEN, IGEN), V300: IVEC(IVEC, INT), V300: UGEN(UGEN, UGEN), V300: UVEC(UVEC, UINT),
        ];
        Max "max" [
            ALL: GEN(GEN, GEN), ALL: VEC(VEC, FLOAT),
            V300: IGEN(IGEN, IGEN), V300: IVEC(IVEC, INT), V300: UGEN(UGEN, UGEN), V300: UVEC(UVEC, UINT),
        ];
        Clamp "clamp" [
            ALL: GEN(GEN, GEN, GEN), ALL: VEC(VEC, FLOAT, FLOAT),
            V300: IGEN(IGEN, IGEN, IGEN), V300: IVEC(IVEC, INT, INT), V300: UGEN(UGEN, UGEN, UGEN), V300: UVEC(UVEC, UINT, UINT),
        ];
        Mix "mix" [ALL: GEN(GEN, GEN, GEN), ALL: VEC(VEC, VEC, FLOAT), V300: GEN(GEN, GEN, BGEN)];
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
        MatrixCompMult "matrixCompMult" [ALL: SQUARE(SQUARE, SQUARE), V300: OBLONG(OBLONG, OBLONG)];
        LessThan "lessThan" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), V300: BVEC(UVEC, UVEC)];
        LessThanEqual "lessThanEqual" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), V300: BVEC(UVEC, UVEC)];
        GreaterThan "greaterThan" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), V300: BVEC(UVEC, UVEC)];
        GreaterThanEqual "greaterThanEqual" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), V300: BVEC(UVEC, UVEC)];
        Equal "equal" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), V300: BVEC(UVEC, UVEC), ALL: BVEC(BVEC, BVEC)];
        NotEqual "notEqual" [ALL: BVEC(VEC, VEC), ALL: BVEC(IVEC, IVEC), V300: BVEC(UVEC, UVEC), ALL: BVEC(BVEC, BVEC)];
        Any "any" [ALL: BOOL(BVEC)];
        All "all" [ALL: BOOL(BVEC)];
        Not "not" [ALL: BVEC(BVEC)];
        Sinh "sinh" [V300: GEN(GEN)];
        Cosh "cosh" [V300: GEN(GEN)];
        Tanh "tanh" [V300: GEN(GEN)];
        Asinh "asinh" [V300: GEN(GEN)];
        Acosh "acosh" [V300: GEN(GEN)];
        Atanh "atanh" [V300: GEN(GEN)];
        Trunc "trunc" [V300: GEN(GEN)];
        Round "round" [V300: GEN(GEN)];
        RoundEven "roundEven" [V300: GEN(GEN)];
        Modf "modf" [V300: GEN(GEN, GEN)];
        IsNan "isnan" [V300: BGEN(GEN)];
        IsInf "isinf" [V300: BGEN(GEN)];
        FloatBitsToInt "floatBitsToInt" [V300: IGEN(GEN)];
        FloatBitsToUint "floatBitsToUint" [V300: UGEN(GEN)];
        IntBitsToFloat "intBitsToFloat" [V300: GEN(IGEN)];
        UintBitsToFloat "uintBitsToFloat" [V300: GEN(UGEN)];
        PackSnorm2x16 "packSnorm2x16" [V300: UINT(VEC2)];
        PackUnorm2x16 "packUnorm2x16" [V300: UINT(VEC2)];
        PackHalf2x16 "packHalf2x16" [V300: UINT(VEC2)];
        UnpackSnorm2x16 "unpackSnorm2x16" [V300: VEC2(UINT)];
        UnpackUnorm2x16 "unpackUnorm2x16" [V300: VEC2(UINT)];
        UnpackHalf2x16 "unpackHalf2x16" [V300: VEC2(UINT)];
        OuterProduct "outerProduct" [V300: MAT(COLUMN, ROW)];
        Transpose "transpose" [V300: TRANSPOSED(MAT)];
        Determinant "determinant" [V300: FLOAT(SQUARE)];
        Inverse "inverse" [V300: SQUARE(SQUARE)];
    }
    derivatives {
        DFdx "dFdx" [DERIVATIVES: GEN(GEN), FRAGMENT_300: GEN(GEN)];
        DFdy "dFdy" [DERIVATIVES: GEN(GEN), FRAGMENT_300: GEN(GEN)];
        Fwidth "fwidth" [DERIVATIVES: GEN(GEN), FRAGMENT_300: GEN(GEN)];
    }
    lookups {
        Texture2D "texture2D" (PLAIN)
            [V100: VEC4(FLAT, VEC2), FRAGMENT_100: VEC4(FLAT, VEC2, FLOAT), IMAGES: VEC4(EXTERNAL, VEC2)];
        Texture2DProj "texture2DProj" (PROJ) [
            V100: VEC4(FLAT, VEC3), V100: VEC4(FLAT, VEC4),
            FRAGMENT_100: VEC4(FLAT, VEC3, FLOAT), FRAGMENT_100: VEC4(FLAT, VEC4, FLOAT),
            IMAGES: VEC4(EXTERNAL, VEC3), IMAGES: VEC4(EXTERNAL, VEC4),
        ];
        Texture2DLod "texture2DLod" (PLAIN.lod()) [VERTEX_100: VEC4(FLAT, VEC2, FLOAT)];
        Texture2DProjLod "texture2DProjLod" (PROJ.lod()) [VERTEX_100: VEC4(FLAT, VEC3, FLOAT), VERTEX_100: VEC4(FLAT, VEC4, FLOAT)];
        TextureCube "textureCube" (PLAIN) [V100: VEC4(CUBE, VEC3), FRAGMENT_100: VEC4(CUBE, VEC3, FLOAT)];
        TextureCubeLod "textureCubeLod" (PLAIN.lod()) [VERTEX_100: VEC4(CUBE, VEC3, FLOAT)];
        Texture2DRect "texture2DRect" (PLAIN) [RECTANGLES: VEC4(RECT, VEC2)];
        Texture2DRectProj "texture2DRectProj" (PROJ) [RECTANGLES: VEC4(RECT, VEC3), RECTANGLES: VEC4(RECT, VEC4)];
        Texture2DLodExt "texture2DLodEXT" (PLAIN.lod()) [LEVELS: VEC4(FLAT, VEC2, FLOAT)];
        Texture2DProjLodExt "texture2DProjLodEXT" (PROJ.lod()) [LEVELS: VEC4(FLAT, VEC3, FLOAT), LEVELS: VEC4(FLAT, VEC4, FLOAT)];
        TextureCubeLodExt "textureCubeLodEXT" (PLAIN.lod()) [LEVELS: VEC4(CUBE, VEC3, FLOAT)];
        Texture2DGradExt "texture2DGradEXT" (PLAIN.grad()) [GRADIENTS: VEC4(FLAT, VEC2, VEC2, VEC2)];
        Texture2DProjGradExt "texture2DProjGradEXT" (PROJ.grad())
            [GRADIENTS: VEC4(FLAT, VEC3, VEC2, VEC2), GRADIENTS: VEC4(FLAT, VEC4, VEC2, VEC2)];
        TextureCubeGradExt "textureCubeGradEXT" (PLAIN.grad()) [GRADIENTS: VEC4(CUBE, VEC3, VEC3, VEC3)];
        Texture "texture" (PLAIN) [];
        TextureOffset "textureOffset" (PLAIN.offset()) [];
        TextureLod "textureLod" (PLAIN.lod()) [];
        TextureLodOffset "textureLodOffset" (PLAIN.lod().offset()) [];
        TextureGrad "textureGrad" (PLAIN.grad()) [];
        TextureGradOffset "textureGradOffset" (PLAIN.grad().offset()) [];
        TextureProj "textureProj" (PROJ) [];
        TextureProjOffset "textureProjOffset" (PROJ.offset()) [];
        TextureProjLod "textureProjLod" (PROJ.lod()) [];
        TextureProjLodOffset "textureProjLodOffset" (PROJ.lod().offset()) [];
        TextureProjGrad "textureProjGrad" (PROJ.grad()) [];
        TextureProjGradOffset "textureProjGradOffset" (PROJ.grad().offset()) [];
        TexelFetch "texelFetch" (FETCH) [];
        TexelFetchOffset "texelFetchOffset" (FETCH.offset()) [];
        TextureSize "textureSize" (SIZE) [];
    }
}

impl BuiltIn {
    pub fn is_texture_lookup(self) -> bool {
        matches!(self, any_lookup!())
    }

    /// Whether every version of GLSL and of GLSL ES has a function of this name, in both stages.
    pub fn is_in_every_glsl(self) -> bool {
        static TABLE: [bool; BuiltIn::ALL.len()] = {
            let (mut table, mut index) = ([false; _], 0);
            while index < table.len() {
                table[index] =
                    matches!(BuiltIn::ALL[index].families(), [first, ..] if first.availability.version.is_none());
                index += 1;
            }
            table
        };
        TABLE[self as usize]
    }

    /// Which argument it writes, counted from 0.
    pub fn output_position(self) -> Option<usize> {
        (self == BuiltIn::Modf).then_some(1)
    }

    /// The precision of its result, if that does not follow from the arguments.
    pub fn fixed_precision(self) -> Option<Precision> {
        use BuiltIn::*;
        match self {
            FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat | PackSnorm2x16 | PackUnorm2x16
            | PackHalf2x16 | UnpackSnorm2x16 | UnpackUnorm2x16 | TextureSize => Some(Precision::High),
            UnpackHalf2x16 => Some(Precision::Medium),
            _ => None,
        }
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
