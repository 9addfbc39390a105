//! Which names an output cannot have, and what stands for them.
//!
//! A replacement depends on the name's spelling alone, so that stages compiled apart still link.

use std::fmt::Write;

use crate::base::intern::{Interner, Symbol};
use crate::lang::TypeId;
use crate::plan::{LONGEST_MAPPED_NAME, Naming, Reserved};

/// After `GL_`, the start of each macro that a driver may define although the host's resources do not.
#[rustfmt::skip]
const DRIVER_MACROS: [&str; 12] = [
    "FRAGMENT_PRECISION_HIGH", "AMD_", "ANGLE_", "APPLE_", "ARB_", "ARM_", "EXT_", "INTEL_", "KHR_", "MESA_", "NV_", "OES_",
];

/// Tells the names of one shader that the code cannot spell as the source does.
pub(super) struct Rules {
    naming: Naming,
    /// Whether any name may hold `__` or `GL_`. One scan of them all spares a scan of each.
    has_marks: bool,
}

impl Rules {
    pub fn new(naming: Naming, names: &Interner) -> Rules {
        let text = names.added_text();
        let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
        // Without a branch, so that it is vectorised.
        let has_marks = pairs.fold(false, |found, (&a, &b)| found | ((b == b'_') & ((a == b'_') | (a == b'L'))));
        Rules { naming, has_marks }
    }

    #[inline(always)]
    pub fn replaces(&self, name: Symbol, names: &Interner) -> bool {
        names.head(name).1 > self.naming.longest
            || (self.has_marks || name.is_known()) && self.is_reserved(name, names.bytes(name))
    }

    #[inline(never)]
    fn is_reserved(&self, name: Symbol, text: &[u8]) -> bool {
        if text.windows(2).any(|pair| pair == b"__") {
            return true;
        }
        let is_driver_macro = || {
            text.strip_prefix(b"GL_")
                .is_some_and(|rest| DRIVER_MACROS.iter().any(|start| rest.starts_with(start.as_bytes())))
        };
        match self.naming.reserved {
            Reserved::Essl => is_driver_macro(),
            Reserved::Glsl => is_glsl_120_keyword(name) || is_driver_macro(),
            // Hosts search the code for the flags.
            Reserved::Hlsl => text.windows(8).any(|window| window == b"GL_USES_"),
        }
    }
}

/// Of the words that GLSL ES 1.00 leaves free.
fn is_glsl_120_keyword(name: Symbol) -> bool {
    name == const { Symbol::known("centroid") } || TypeId::from_keyword(name).is_some_and(TypeId::is_matrix)
}

/// `webgl_`, 64 bits of hash, and as many of the name's letters and digits as fit.
pub(super) fn spell_replacement(name: &str, text: &mut String) {
    // FNV-1a at 128 bits, whose halves are then folded together.
    const BASIS: u128 = 0x6C62_272E_07BB_0142_62B8_2175_6295_C58D;
    const PRIME: u128 = 1 << 88 | 0x13B;
    let hash = name.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME));
    spell_hash((hash >> 64) as u64 ^ hash as u64, text);
    text.push('_');
    text.extend(name.chars().filter(|&character| character != '_').take(LONGEST_MAPPED_NAME - text.len()));
}

/// `webgl_` and `hash` in hexadecimal, without leading zeros.
pub(super) fn spell_hash(hash: u64, text: &mut String) {
    text.clear();
    // Writing to a `String` cannot fail.
    let _ = write!(text, "webgl_{hash:x}");
}
