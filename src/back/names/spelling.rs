//! Which names an output cannot have, and what stands for them.
//!
//! A replacement depends on the name's spelling alone, so that stages compiled apart still link.

use super::reserved;
use crate::base::intern::{Interner, Symbol};
use crate::ir::BuiltInVariable;
use crate::lang::Language;
use crate::plan::{Dialect, LONGEST_MAPPED_NAME, Naming, Target};

/// Tells the names of one shader that the code cannot spell as the source does.
pub(super) struct Rules {
    naming: Naming,
    language: Language,
    /// Whether any name may hold a mark that is reserved anywhere in it. One scan of them all spares a scan of each.
    has_marks: bool,
    /// Whether a reserved word can be other than a known word or a driver's macro.
    has_unknown_words: bool,
}

impl Rules {
    pub fn new(naming: Naming, language: Language, names: &Interner) -> Rules {
        let has_unknown_words = match naming.target {
            Target::Glsl(dialect) => reserved::has_unknown_words(dialect, &language),
            Target::Hlsl(_) => false,
            #[cfg(feature = "naga")]
            Target::Module(_) => false,
        };
        let text = names.added_text();
        let after = |count: usize| text.get(count..).unwrap_or_default();
        // `__`, or a piece of `GL_USES_`. Without a branch, so that it is vectorised.
        let has_marks = text.iter().zip(after(1)).zip(after(2)).fold(text.ends_with(b"__"), |found, ((&a, &b), &c)| {
            found | ((b == b'_') & ((a == b'_') | ((a == b'L') & (c == b'U'))))
        });
        Rules { naming, language, has_marks, has_unknown_words }
    }

    #[inline(always)]
    pub fn replaces(&self, name: Symbol, names: &Interner) -> bool {
        let (head, len) = names.head(name);
        len > self.naming.longest
            || (self.has_marks || self.has_unknown_words || name.is_known() || head.starts_with(b"GL_"))
                && self.is_reserved(name, names)
    }

    #[inline(never)]
    fn is_reserved(&self, name: Symbol, names: &Interner) -> bool {
        let text = names.bytes(name);
        self.has_marks && text.windows(2).any(|pair| pair == b"__")
            || match self.naming.target {
                Target::Glsl(dialect) => reserved::is_reserved(name, names.text(name), dialect, &self.language),
                // Hosts search the code for the flags.
                Target::Hlsl(_) => self.has_marks && text.windows(8).any(|window| window == b"GL_USES_"),
                #[cfg(feature = "naga")]
                Target::Module(_) => false,
            }
    }
}

/// The variable that the code declares in place of a built-in that `dialect` lacks. Hosts know these names.
pub(crate) fn built_in_spelling(variable: BuiltInVariable, dialect: Dialect) -> Option<&'static str> {
    use BuiltInVariable::*;
    match variable {
        DrawId | BaseVertex | BaseInstance => variable.emulating_uniform(),
        FragColor => dialect.is_core().then_some("webgl_FragColor"),
        FragData => dialect.is_core().then_some("webgl_FragData"),
        SecondaryFragColor => dialect.is_core().then_some("webgl_SecondaryFragColor"),
        SecondaryFragData => dialect.is_core().then_some("webgl_SecondaryFragData"),
        Position | PointSize | FragCoord | FrontFacing | PointCoord | FragDepth | DepthRange | CssMixColor
        | CssColorMatrix | VertexId | InstanceId | ViewId => None,
    }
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

pub(super) fn spell_hash(hash: u64, text: &mut String) {
    let Hash { padded, len } = Hash::new(hash);
    str::from_utf8(&padded[..len]).expect("digits are ASCII").clone_into(text);
}

/// `webgl_` and a number in hexadecimal, without leading zeros.
pub(super) struct Hash {
    pub padded: [u8; 22],
    pub len: usize,
}

impl Hash {
    #[inline]
    pub fn new(hash: u64) -> Hash {
        const DIGITS: &[u8; 16] = b"0123456789abcdef";
        static PAIRS: [[u8; 2]; 256] = {
            let (mut pairs, mut byte) = ([[0; 2]; _], 0);
            while byte < pairs.len() {
                pairs[byte] = [DIGITS[byte / 16], DIGITS[byte % 16]];
                byte += 1;
            }
            pairs
        };
        let zeros = (hash | 1).leading_zeros() / 4;
        let pairs = (hash << (zeros * 4)).to_be_bytes().map(|byte| PAIRS[usize::from(byte)]);
        let mut padded = *b"webgl_0000000000000000";
        padded[6..].copy_from_slice(pairs.as_flattened());
        Hash { padded, len: padded.len() - zeros as usize }
    }
}
