//! The words that every compile knows, and what the grammar sees of each.
//!
//! The keywords stand here, and every other table brings its own words. A word's place in the whole
//! list is its symbol, so a symbol leads back to its row with one subtraction.

use super::{BuiltIn, BuiltInConstant, BuiltInVariable, Extension, Lexeme, TypeId, Version};
use crate::base::intern::{Symbol, Vocabulary, same_bytes, text_len};

/// What the grammar sees of a token. Tokens that parse alike share one, which keeps the parser small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terminal {
    Name,
    /// A number, `true` or `false`.
    Literal,
    /// The keyword of a built-in type.
    Type,
    /// A storage, interpolation, parameter or precision qualifier.
    Qualifier,
    Layout,
    Invariant,
    Precision,
    Struct,
    If,
    Else,
    For,
    While,
    Do,
    Switch,
    Case,
    Default,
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
    /// No text has it. Sema adds it to the tokens, to say that a struct's name has just begun a type.
    StructMark,
    /// A word or operator that the language keeps for later.
    Reserved,
    Invalid,
}

/// Groups of words, each with its terminal in 1.00 and in 3.00. The first word is what a vacant slot of the
/// interner points to.
#[rustfmt::skip]
const GROUPS: &[([Terminal; 2], &[&str])] = {
    use Terminal::*;
    &[
        ([Invalid; 2], &[""]),
        ([Qualifier; 2], &["const", "uniform", "in", "out", "inout", "lowp", "mediump", "highp"]),
        ([Qualifier, Reserved], &["attribute", "varying"]),
        ([Name, Qualifier], &["centroid", "smooth"]),
        ([Reserved, Qualifier], &["flat"]),
        ([Name, Layout], &["layout"]),
        ([Invariant; 2], &["invariant"]),
        ([Precision; 2], &["precision"]),
        ([Struct; 2], &["struct"]),
        ([If; 2], &["if"]),
        ([Else; 2], &["else"]),
        ([For; 2], &["for"]),
        ([While; 2], &["while"]),
        ([Do; 2], &["do"]),
        ([Reserved, Switch], &["switch"]),
        ([Name, Case], &["case"]),
        ([Reserved, Default], &["default"]),
        ([Return; 2], &["return"]),
        ([Jump; 2], &["break", "continue", "discard"]),
        ([Literal; 2], &["true", "false"]),
        // In 1.00 the table of types overrules this.
        ([Type; 2], TypeId::WORDS),
        ([Name, Type], TypeId::SQUARE_ALIASES),
        ([Reserved; 2], &[
            "asm", "class", "union", "enum", "typedef", "template", "this", "goto", "inline", "noinline", "volatile",
            "public", "static", "extern", "external", "interface", "long", "short", "double", "half", "fixed", "unsigned",
            "superp", "input", "output", "hvec2", "hvec3", "hvec4", "dvec2", "dvec3", "dvec4", "fvec2", "fvec3", "fvec4",
            "sampler1D", "sampler1DShadow", "sampler3DRect", "sampler2DRectShadow", "sizeof", "cast", "namespace", "using",
        ]),
        ([Name, Reserved], &[
            "coherent", "restrict", "readonly", "writeonly", "resource", "atomic_uint", "noperspective", "patch", "sample",
            "subroutine", "common", "partition", "active", "filter",
            "image1D", "image2D", "image3D", "imageCube", "image1DArray", "image2DArray", "imageBuffer",
            "iimage1D", "iimage2D", "iimage3D", "iimageCube", "iimage1DArray", "iimage2DArray", "iimageBuffer",
            "uimage1D", "uimage2D", "uimage3D", "uimageCube", "uimage1DArray", "uimage2DArray", "uimageBuffer",
            "image1DShadow", "image2DShadow", "image1DArrayShadow", "image2DArrayShadow",
            "sampler1DArray", "sampler1DArrayShadow", "samplerBuffer", "sampler2DMS", "sampler2DMSArray",
            "isampler1D", "isampler1DArray", "isampler2DRect", "isamplerBuffer", "isampler2DMS", "isampler2DMSArray",
            "usampler1D", "usampler1DArray", "usampler2DRect", "usamplerBuffer", "usampler2DMS", "usampler2DMSArray",
        ]),
        ([Reserved, Name], &["packed"]),
        ([Name; 2], &["defined", "__LINE__", "__FILE__", "__VERSION__", "GL_ES", "GL_FRAGMENT_PRECISION_HIGH"]),
        ([Name; 2], Extension::WORDS),
        ([Name; 2], BuiltIn::WORDS),
        ([Name; 2], BuiltInVariable::WORDS),
        ([Name; 2], BuiltInConstant::WORDS),
        ([Name; 2], &["gl_FragDepth", "gl_DepthRangeParameters", "near", "far", "diff", "main"]),
    ]
};

const COUNT: usize = {
    let (mut count, mut group) = (0, 0);
    while group < GROUPS.len() {
        count += GROUPS[group].1.len();
        group += 1;
    }
    count
};

/// By symbol.
const FLAT: ([&str; COUNT], [[Terminal; COUNT]; 2]) = {
    let (mut words, mut terminals) = ([""; COUNT], [[Terminal::Name; COUNT]; 2]);
    let (mut group, mut next) = (0, 0);
    while group < GROUPS.len() {
        let (([in_100, in_300], members), mut index) = (GROUPS[group], 0);
        while index < members.len() {
            (words[next], terminals[0][next], terminals[1][next]) = (members[index], in_100, in_300);
            (next, index) = (next + 1, index + 1);
        }
        group += 1;
    }
    (words, terminals)
};

static WORDS: [&str; COUNT] = FLAT.0;

pub(crate) static VOCABULARY: Vocabulary<COUNT, { text_len(&FLAT.0) }> = Vocabulary::new(&WORDS);

/// What the grammar sees of each word and lexeme, in one version of the language.
pub(crate) struct Terminals {
    words: [Terminal; COUNT],
    lexemes: [Terminal; Lexeme::COUNT],
}

impl Terminals {
    pub fn of(version: Version) -> &'static Terminals {
        static TABLES: [Terminals; 2] = [Terminals::new(Version::Es100), Terminals::new(Version::Es300)];
        &TABLES[version as usize]
    }

    const fn new(version: Version) -> Terminals {
        let mut words = FLAT.1[version as usize];
        if matches!(version, Version::Es100) {
            let (first, mut ty) = (Symbol::known(TypeId::WORDS[0]).index(), 0);
            while ty < TypeId::WORDS.len() {
                if matches!(TypeId::from_index(ty).availability().version, Some(Version::Es300)) {
                    words[first + ty] = Terminal::Name;
                }
                ty += 1;
            }
            words[Symbol::known("sampler3D").index()] = Terminal::Reserved;
            words[Symbol::known("sampler2DShadow").index()] = Terminal::Reserved;
        }
        Terminals { words, lexemes: Lexeme::terminals(version) }
    }

    pub fn word(&self, word: Symbol) -> Terminal {
        self.words.get(word.index()).copied().unwrap_or(Terminal::Name)
    }

    /// By symbol.
    pub fn words(&self) -> &[Terminal] {
        &self.words
    }

    #[inline]
    pub fn lexeme(&self, lexeme: Lexeme) -> Terminal {
        self.lexemes[lexeme as usize]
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
