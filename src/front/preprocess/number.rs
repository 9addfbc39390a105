//! The values of numbers.

use super::token::{Token, TokenFlags};
use crate::base::intern::Interner;
use crate::base::source::Pos;
use crate::lang::{Language, Lexeme};

/// The token of the number that is the first `len` bytes of `padded`.
#[inline]
pub(super) fn number(
    mut lexeme: Lexeme,
    padded: &[u8],
    len: usize,
    pos: Pos,
    language: &Language,
    names: &mut Interner,
) -> Token {
    let text = &padded[..len];
    let value = match lexeme {
        Lexeme::Float => Some(float(text).to_bits()),
        Lexeme::Decimal | Lexeme::Octal | Lexeme::Hexadecimal => integer(text),
        Lexeme::SuffixedFloat if language.is_300() => Some(float(&text[..len - 1]).to_bits()),
        Lexeme::Unsigned if language.is_300() => integer(&text[..len - 1]),
        _ => {
            lexeme = Lexeme::BadNumber;
            Some(names.intern_prefix(padded, len).index() as u32)
        }
    };
    let mut token = Token::new(lexeme, value.unwrap_or(i32::MAX as u32), pos).with_len(len);
    token.flags.set(TokenFlags::OVERFLOWED, value.is_none());
    token
}

/// `None` if it has more than 32 bits.
fn integer(text: &[u8]) -> Option<u32> {
    let (digits, radix) = match text {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', digits @ ..] => (digits, 8),
        _ => (text, 10),
    };
    let append = |value: u32, digit: &u8| value.checked_mul(radix)?.checked_add(char::from(*digit).to_digit(16)?);
    digits.iter().try_fold(0, append)
}

fn float(text: &[u8]) -> f32 {
    const POWERS: [f32; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    // Up to seven digits and their power of ten are both exact, so one division rounds correctly.
    if text.len() <= POWERS.len() {
        let (mut digits, mut decimals) = (0_u32, 0);
        for (index, &byte) in text.iter().enumerate() {
            match byte {
                b'0'..=b'9' => digits = digits * 10 + u32::from(byte - b'0'),
                b'.' => decimals = text.len() - 1 - index,
                _ => return parse_float(text),
            }
        }
        return digits as f32 / POWERS[decimals];
    }
    parse_float(text)
}

fn parse_float(text: &[u8]) -> f32 {
    str::from_utf8(text).ok().and_then(|text| text.parse().ok()).expect("the lexer matched a float")
}
