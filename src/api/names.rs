//! The names of the choices, as the command spells them.

use std::fmt;
use std::str::FromStr;

use super::{ClampingStrategy, Conventions, Output, Spec, Stage};

/// A text that names none of an enum's values. It displays the names that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{given}' is not one of {choices}")]
pub struct UnknownName {
    given: String,
    choices: String,
}

macro_rules! names {
    ($enum:ty: $($(#[$condition:meta])? $variant:ident $name:literal $(or $alias:literal)?),+ $(,)?) => {
        impl $enum {
            /// Every value. Each displays as its name, and parses from that in any case.
            pub const ALL: &[Self] = &[$($(#[$condition])? Self::$variant),+];
        }

        impl fmt::Display for $enum {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(match self {
                    $($(#[$condition])? Self::$variant => $name),+
                })
            }
        }

        impl FromStr for $enum {
            type Err = UnknownName;

            fn from_str(given: &str) -> Result<Self, UnknownName> {
                match given.to_ascii_lowercase().as_str() {
                    $($(#[$condition])? $name $(| $alias)? => Ok(Self::$variant),)+
                    _ => {
                        let choices = Self::ALL.iter().map(Self::to_string).collect::<Vec<String>>().join(", ");
                        Err(UnknownName { given: given.to_owned(), choices })
                    }
                }
            }
        }
    };
}

names!(Stage: Vertex "vertex" or "vert", Fragment "fragment" or "frag");
names!(Spec: WebGl "webgl", WebGl2 "webgl2", Gles2 "gles2", Gles3 "gles3", CssShaders "css");
names!(Conventions: Revision110 "110", Version309 "309");
names!(ClampingStrategy: Intrinsic "intrinsic", Function "function");
#[cfg(feature = "naga")]
names!(super::Coordinates: Upright "upright", BottomUp "bottom-up", Unchanged "unchanged");
names! {
    Output: Essl "essl", Glsl "glsl", Glsl130 "glsl130", Glsl140 "glsl140", Glsl150 "glsl150", Glsl330 "glsl330",
    Glsl400 "glsl400", Glsl410 "glsl410", Glsl420 "glsl420", Glsl430 "glsl430", Glsl440 "glsl440", Glsl450 "glsl450",
    Hlsl9 "hlsl9", Hlsl11 "hlsl11",
    #[cfg(feature = "naga")] SpirV "spirv",
    #[cfg(feature = "naga")] Wgsl "wgsl",
    #[cfg(feature = "naga")] Msl "msl",
    #[cfg(feature = "naga")] Hlsl "hlsl",
}
