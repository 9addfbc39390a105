//! Tokens.

use crate::base::intern::{Interner, Symbol};
use crate::base::source::Pos;
use crate::lang::{Lexeme, Terminal};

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
        /// The high bits of `last_byte`.
        const LENGTH = 192;
    }
}

/// In this order, all but `pos` is one move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Token {
    pub terminal: Terminal,
    pub lexeme: Lexeme,
    pub flags: TokenFlags,
    /// For a name or number, the low bits of one less than its length.
    pub(super) last_byte: u8,
    /// A word's symbol, a number's bits, or a stray character.
    pub value: u32,
    pub pos: Pos,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    pub const STRUCT_MARK: Token =
        Token { terminal: Terminal::StructMark, ..Token::new(Lexeme::Blank, 0, Pos::new(0)) };

    #[inline]
    pub(super) const fn new(lexeme: Lexeme, value: u32, pos: Pos) -> Token {
        Token::with_terminal(lexeme.terminal(), lexeme, value, pos)
    }

    #[inline]
    pub(super) const fn with_terminal(terminal: Terminal, lexeme: Lexeme, value: u32, pos: Pos) -> Token {
        Token { terminal, lexeme, flags: TokenFlags::empty(), last_byte: 0, value, pos }
    }

    #[inline(always)]
    pub(super) fn at(mut self, pos: Pos) -> Token {
        self.pos = pos;
        self
    }

    /// A name or number of up to 1,024 characters.
    #[inline]
    pub(super) const fn with_len(self, len: usize) -> Token {
        let high_bits = TokenFlags::from_bits_retain(((len - 1) >> 8 << 6) as u8);
        Token { last_byte: (len - 1) as u8, flags: self.flags.union(high_bits), ..self }
    }

    /// The same, for a length that needs no flags.
    #[inline]
    pub(super) const fn with_short_len(self, len: u8) -> Token {
        Token { last_byte: len - 1, ..self }
    }

    /// Its length where it was scanned.
    pub(super) fn len(&self) -> usize {
        let last_byte = usize::from(self.flags.bits() >> 6) << 8 | usize::from(self.last_byte);
        self.lexeme.text().len().max(last_byte + 1)
    }

    /// The symbol of a token that is known to be a name or keyword.
    pub fn symbol(&self) -> Symbol {
        Symbol::from_index(self.value as usize)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.lexeme, Lexeme::Decimal | Lexeme::Octal | Lexeme::Hexadecimal | Lexeme::Unsigned)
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
            Lexeme::Unsigned => format!("{}u", self.value),
            Lexeme::Float | Lexeme::SuffixedFloat => zmij::Buffer::new().format(f32::from_bits(self.value)).to_owned(),
            Lexeme::Stray => match char::from_u32(self.value) {
                Some(character @ '!'..='~') => character.into(),
                Some(_) => format!("U+{:04X}", self.value),
                None => format!("\\x{:02X}", self.value as u8),
            },
            punctuation => punctuation.text().to_owned(),
        }
    }
}
