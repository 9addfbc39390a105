//! The names that authors bring from HLSL, and what GLSL has for them.

use crate::lang::{ScalarKind, TypeId};

#[rustfmt::skip]
const FUNCTIONS: [(&str, &str); 11] = [
    ("lerp", "mix"), ("frac", "fract"), ("rsqrt", "inversesqrt"), ("atan2", "atan"), ("fmod", "mod"), ("ddx", "dFdx"),
    ("ddy", "dFdy"), ("tex2D", "texture2D"), ("tex2Dproj", "texture2DProj"), ("texCUBE", "textureCube"),
    ("samplerCUBE", "samplerCube"),
];

/// What to write for a name of HLSL's.
pub(super) enum Counterpart {
    Word(&'static str),
    /// It takes more than another word.
    Form(&'static str),
}

pub(super) fn from_hlsl(name: &str, is_300: bool) -> Option<Counterpart> {
    let word = match name {
        "saturate" => return Some(Counterpart::Form("clamp(x, 0.0, 1.0)")),
        "mul" => return Some(Counterpart::Form("a * b")),
        "tex2D" | "texCUBE" if is_300 => "texture",
        "tex2Dproj" if is_300 => "textureProj",
        _ => FUNCTIONS
            .iter()
            .find(|(hlsl, _)| *hlsl == name)
            .map(|&(_, glsl)| glsl)
            .or_else(|| type_of(name)?.keyword())?,
    };
    Some(Counterpart::Word(word))
}

/// The type that `float3` or `half4x4` is.
fn type_of(name: &str) -> Option<TypeId> {
    use ScalarKind::{Bool, Float, Int, Uint};
    let stems = [("float", Float), ("half", Float), ("fixed", Float), ("int", Int), ("uint", Uint), ("bool", Bool)];
    let (size, kind) = stems.into_iter().find_map(|(stem, kind)| Some((name.strip_prefix(stem)?, kind)))?;
    match *size.as_bytes() {
        [size @ b'2'..=b'4'] => Some(TypeId::vector(kind, usize::from(size - b'0'))),
        [columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] if kind == Float => {
            Some(TypeId::matrix(usize::from(columns - b'0'), usize::from(rows - b'0')))
        }
        _ => None,
    }
}
