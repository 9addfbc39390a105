//! Tokens, and the logos lexer's view of the text.

use logos::Logos;

use crate::base::intern::{Interner, Symbol};
use crate::base::source::Pos;

/// What the lexer matches. Of a comment it sees only the opener, and `memchr` skips the rest.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[rustfmt::skip]
pub(crate) enum Lexeme {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")] Name,
    #[regex("[1-9][0-9]*", priority = 4)] Decimal,
    #[regex("0[0-7]*", priority = 4)] Octal,
    #[regex("0[xX][0-9A-Fa-f]+", priority = 4)] Hexadecimal,
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+", priority = 4)] Float,
    #[regex(r"([0-9]+\.?|\.[0-9])[A-Za-z0-9_]*", priority = 1)] BadNumber,
    #[regex(r"[\r\n][ \t\r\n]*")] LineBreak,
    #[regex(r"[ \t\x0B\x0C]+")] Blank,
    #[token("//")] LineComment,
    #[token("/*")] BlockComment,
    #[token("#")] Hash,
    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token(".")] Dot,
    #[token(",")] Comma,
    #[token(";")] Semicolon,
    #[token(":")] Colon,
    #[token("?")] Question,
    #[token("=")] Assign,
    #[token("!")] Not,
    #[token("++")] Increment,
    #[token("--")] Decrement,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    #[token("<")] Less,
    #[token("<=")] LessEqual,
    #[token(">")] Greater,
    #[token(">=")] GreaterEqual,
    #[token("==")] Equal,
    #[token("!=")] NotEqual,
    #[token("&&")] And,
    #[token("^^")] Xor,
    #[token("||")] Or,
    #[token("+=")] AddAssign,
    #[token("-=")] SubtractAssign,
    #[token("*=")] MultiplyAssign,
    #[token("/=")] DivideAssign,
    // The language reserves the rest, though `#if` has some of them.
    #[token("%")] Percent,
    #[token("~")] Tilde,
    #[token("&")] BitAnd,
    #[token("^")] BitXor,
    #[token("|")] BitOr,
    #[token("<<")] ShiftLeft,
    #[token(">>")] ShiftRight,
    #[token("%=")] RemainderAssign,
    #[token("&=")] BitAndAssign,
    #[token("^=")] BitXorAssign,
    #[token("|=")] BitOrAssign,
    #[token("<<=")] ShiftLeftAssign,
    #[token(">>=")] ShiftRightAssign,
    /// A character outside the language. It is an error only if it survives preprocessing.
    Stray,
}

/// Each lexeme's spelling and its terminal, in the order of [`Lexeme`].
#[rustfmt::skip]
const LEXEMES: [(&str, Terminal); Lexeme::Stray as usize + 1] = {
    use Terminal::*;
    [
        ("", Name), ("", Literal), ("", Literal), ("", Literal), ("", Literal), ("", Invalid), ("", Invalid), ("", Invalid),
        ("", Invalid), ("", Invalid), ("#", Invalid), ("(", OpenParen), (")", CloseParen), ("[", OpenBracket), ("]", CloseBracket),
        ("{", OpenBrace), ("}", CloseBrace), (".", Dot), (",", Comma), (";", Semicolon), (":", Colon),
        ("?", Question), ("=", Assign), ("!", Not), ("++", Increment), ("--", Increment), ("+", Sign), ("-", Sign),
        ("*", Infix), ("/", Infix), ("<", Infix), ("<=", Infix), (">", Infix), (">=", Infix), ("==", Infix),
        ("!=", Infix), ("&&", Infix), ("^^", Infix), ("||", Infix), ("+=", Infix), ("-=", Infix), ("*=", Infix),
        ("/=", Infix), ("%", Reserved), ("~", Reserved), ("&", Reserved), ("^", Reserved), ("|", Reserved),
        ("<<", Reserved), (">>", Reserved), ("%=", Reserved), ("&=", Reserved), ("^=", Reserved), ("|=", Reserved),
        ("<<=", Reserved), (">>=", Reserved), ("", Invalid),
    ]
};

/// By byte: the token, if the byte is a whole one and starts no other. Two tokens in five are.
pub(super) static DELIMITERS: [Option<Token>; 256] = {
    use Lexeme::*;
    let lexemes = [OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace, Comma, Semicolon];
    let (mut delimiters, mut index) = ([None; 256], 0);
    while index < lexemes.len() {
        delimiters[lexemes[index].text().as_bytes()[0] as usize] = Some(Token::new(lexemes[index], 0, Pos::new(0)));
        index += 1;
    }
    delimiters
};

impl Lexeme {
    /// Empty unless it is punctuation.
    pub const fn text(self) -> &'static str {
        LEXEMES[self as usize].0
    }

    #[inline]
    const fn terminal(self) -> Terminal {
        const TERMINALS: [Terminal; LEXEMES.len()] = {
            let (mut terminals, mut index) = ([Terminal::Invalid; LEXEMES.len()], 0);
            while index < LEXEMES.len() {
                terminals[index] = LEXEMES[index].1;
                index += 1;
            }
            terminals
        };
        TERMINALS[self as usize]
    }
}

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
    Not,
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

impl Terminal {
    #[inline]
    pub(super) fn of_word(word: Symbol) -> Terminal {
        const fn at(word: &str) -> usize {
            Symbol::known(word).index()
        }
        static KEYWORDS: [Terminal; at("using") + 2] = {
            let (mut terminals, mut index) = ([Terminal::Reserved; at("using") + 2], 0);
            while index < at("asm") {
                terminals[index] = if index < at("float") { Terminal::Qualifier } else { Terminal::Type };
                index += 1;
            }
            terminals[at("break")] = Terminal::Jump;
            terminals[at("continue")] = Terminal::Jump;
            terminals[at("discard")] = Terminal::Jump;
            terminals[at("return")] = Terminal::Return;
            terminals[at("do")] = Terminal::Do;
            terminals[at("for")] = Terminal::For;
            terminals[at("while")] = Terminal::While;
            terminals[at("if")] = Terminal::If;
            terminals[at("else")] = Terminal::Else;
            terminals[at("true")] = Terminal::Literal;
            terminals[at("false")] = Terminal::Literal;
            terminals[at("precision")] = Terminal::Precision;
            terminals[at("invariant")] = Terminal::Invariant;
            terminals[at("struct")] = Terminal::Struct;
            terminals[at("using") + 1] = Terminal::Name;
            terminals
        };
        // Keywords and names alternate too freely for a branch.
        KEYWORDS[word.index().min(KEYWORDS.len() - 1)]
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct TokenFlags: u8 {
        /// An integer of more than 32 bits.
        const OVERFLOWED = 1;
        /// It comes from a macro's body, so its position is that of the macro's use.
        const FROM_MACRO = 2;
        /// A macro's name that was met inside that macro, and so is never expanded.
        const PAINTED = 4;
        /// In a macro's body: the value is the number of a parameter.
        const PARAMETER = 8;
        /// No token, but the end of a macro's expansion.
        const END_OF_MACRO = 16;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub terminal: Terminal,
    pub lexeme: Lexeme,
    pub flags: TokenFlags,
    /// For a name or number, one less than its length.
    pub(super) last_byte: u8,
    /// A word's symbol, a number's bits, or a stray character.
    pub value: u32,
    pub pos: Pos,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    #[inline]
    pub(super) const fn new(lexeme: Lexeme, value: u32, pos: Pos) -> Token {
        Token { terminal: lexeme.terminal(), lexeme, flags: TokenFlags::empty(), last_byte: 0, value, pos }
    }

    /// The symbol of a token that is known to be a name or keyword.
    pub fn symbol(&self) -> Symbol {
        Symbol::from_index(self.value as usize)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.lexeme, Lexeme::Decimal | Lexeme::Octal | Lexeme::Hexadecimal)
    }

    /// The symbol, if this is a name or keyword.
    pub fn word(&self) -> Option<Symbol> {
        (self.lexeme == Lexeme::Name).then(|| self.symbol())
    }

    /// The token for a message. A macro may have moved it, so this does not look at the text.
    pub fn spelling(&self, names: &Interner) -> String {
        match self.lexeme {
            Lexeme::Name | Lexeme::BadNumber => names.text(self.symbol()).to_owned(),
            Lexeme::Decimal | Lexeme::Octal | Lexeme::Hexadecimal => self.value.to_string(),
            Lexeme::Float => zmij::Buffer::new().format(f32::from_bits(self.value)).to_owned(),
            Lexeme::Stray => match char::from_u32(self.value) {
                Some(character @ '!'..='~') => character.into(),
                Some(_) => format!("U+{:04X}", self.value),
                None => format!("\\x{:02X}", self.value as u8),
            },
            punctuation => punctuation.text().to_owned(),
        }
    }
}
