//! The words that every compile knows, and what the grammar sees of each.
//!
//! The keywords stand here, and every other table brings its own words. A word's place in the whole
//! list is its symbol, so a symbol leads back to its row with one subtraction.

use super::{BuiltIn, BuiltInConstant, BuiltInVariable, Extension, TypeId};
use crate::base::intern::{Symbol, Vocabulary, same_bytes, text_len};

/// What the grammar sees of a token. Tokens that parse alike share one, which keeps the parser small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terminal {
    Name,
    /// A number, `true` or `false`.
    Literal,
    /// The keyword of a built-in type.
    Type,
    /// A storage, parameter or precision qualifier.
    Qualifier,
    Invariant,
    Precision,
    Struct,
    If,
    Else,
    For,
    While,
    Do,
    Return,
    /// `break`, `continue` or `discard`.
    Jump,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Dot,
    Comma,
    Semicolon,
    Colon,
    Question,
    Assign,
    /// An operator that stands only before its operand.
    Prefix,
    /// `++` or `--`.
    Increment,
    /// `+` or `-`.
    Sign,
    /// Any other operator between two operands.
    Infix,
    /// A word or operator that the language keeps for later.
    Reserved,
    Invalid,
}

/// Groups of words, each with its terminal. The first word is what a vacant slot of the interner points to.
#[rustfmt::skip]
const GROUPS: &[(Terminal, &[&str])] = &[
    (Terminal::Invalid, &[""]),
    (Terminal::Qualifier, &["attribute", "const", "uniform", "varying", "in", "out", "inout", "lowp", "mediump", "highp"]),
    (Terminal::Invariant, &["invariant"]),
    (Terminal::Precision, &["precision"]),
    (Terminal::Struct, &["struct"]),
    (Terminal::If, &["if"]),
    (Terminal::Else, &["else"]),
    (Terminal::For, &["for"]),
    (Terminal::While, &["while"]),
    (Terminal::Do, &["do"]),
    (Terminal::Return, &["return"]),
    (Terminal::Jump, &["break", "continue", "discard"]),
    (Terminal::Literal, &["true", "false"]),
    (Terminal::Type, TypeId::WORDS),
    (Terminal::Reserved, &[
        "asm", "class", "union", "enum", "typedef", "template", "this", "packed", "goto", "switch", "default", "inline",
        "noinline", "volatile", "public", "static", "extern", "external", "interface", "flat", "long", "short", "double",
        "half", "fixed", "unsigned", "superp", "input", "output", "hvec2", "hvec3", "hvec4", "dvec2", "dvec3", "dvec4",
        "fvec2", "fvec3", "fvec4", "sampler1D", "sampler3D", "sampler1DShadow", "sampler2DShadow", "sampler3DRect",
        "sampler2DRectShadow", "sizeof", "cast", "namespace", "using",
    ]),
    (Terminal::Name, &["defined", "__LINE__", "__FILE__", "__VERSION__", "GL_ES", "GL_FRAGMENT_PRECISION_HIGH"]),
    (Terminal::Name, Extension::WORDS),
    (Terminal::Name, BuiltIn::WORDS),
    (Terminal::Name, BuiltInVariable::WORDS),
    (Terminal::Name, BuiltInConstant::WORDS),
    // Keywords of GLSL 1.20 that GLSL ES leaves free.
    (Terminal::Name, &["centroid", "mat2x2", "mat2x3", "mat2x4", "mat3x2", "mat3x3", "mat3x4", "mat4x2", "mat4x3", "mat4x4"]),
    (Terminal::Name, &["gl_DepthRangeParameters", "near", "far", "diff", "main"]),
];

const COUNT: usize = {
    let (mut count, mut group) = (0, 0);
    while group < GROUPS.len() {
        count += GROUPS[group].1.len();
        group += 1;
    }
    count
};

/// By symbol. The last terminal stands for every name that is not known.
const FLAT: ([&str; COUNT], [Terminal; COUNT + 1]) = {
    let (mut words, mut terminals) = ([""; COUNT], [Terminal::Name; COUNT + 1]);
    let (mut group, mut next) = (0, 0);
    while group < GROUPS.len() {
        let ((terminal, members), mut index) = (GROUPS[group], 0);
        while index < members.len() {
            (words[next], terminals[next]) = (members[index], terminal);
            (next, index) = (next + 1, index + 1);
        }
        group += 1;
    }
    (words, terminals)
};

static WORDS: [&str; COUNT] = FLAT.0;
static TERMINALS: [Terminal; COUNT + 1] = FLAT.1;

pub(crate) static VOCABULARY: Vocabulary<COUNT, { text_len(&FLAT.0) }> = Vocabulary::new(&WORDS);

impl Terminal {
    #[inline]
    pub fn of_word(word: Symbol) -> Terminal {
        // Keywords and names alternate too freely for a branch.
        TERMINALS[word.index().min(COUNT)]
    }
}

impl Symbol {
    pub const MAIN: Symbol = Symbol::known("main");

    /// The symbol of a known word. Call it in constants, where a wrong word stops the build.
    pub const fn known(word: &str) -> Symbol {
        let mut index = 0;
        while !same_bytes(WORDS[index].as_bytes(), word.as_bytes()) {
            index += 1;
        }
        Symbol::from_index(index)
    }

    /// Whether every compile has this symbol.
    pub const fn is_known(self) -> bool {
        self.index() < COUNT
    }
}

/// An enum with a word for each variant.
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident: $($variant:ident $word:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant),* }

        #[allow(dead_code, reason = "no table needs all of these")]
        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];
            pub(super) const WORDS: &[&str] = &[$($word),*];
            const FIRST: usize = $crate::base::intern::Symbol::known($name::WORDS[0]).index();

            pub fn from_symbol(symbol: $crate::base::intern::Symbol) -> Option<$name> {
                $name::ALL.get(symbol.index().wrapping_sub($name::FIRST)).copied()
            }

            pub const fn symbol(self) -> $crate::base::intern::Symbol {
                $crate::base::intern::Symbol::from_index($name::FIRST + self as usize)
            }

            pub const fn name(self) -> &'static str {
                $name::WORDS[self as usize]
            }
        }
    };
}

pub(super) use word_enum;
