//! The values of numbers.

use super::token::{Token, TokenFlags};
use crate::base::intern::{HEAD_BYTES, Interner};
use crate::base::source::Pos;
use crate::lang::{Language, Lexeme};

/// The token and the length of the number that starts `text`, if it is up to seven digits and perhaps a point.
#[inline]
pub(super) fn short(text: &[u8; HEAD_BYTES], pos: Pos) -> Option<(Token, usize)> {
    const POWERS: [f32; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let (mut digits, mut point) = (0_u32, None);
    for (len, &byte) in text[..=POWERS.len()].iter().enumerate() {
        let token = match (byte, point) {
            (b'0'..=b'9', _) => {
                digits = digits * 10 + u32::from(byte - b'0');
                continue;
            }
            (b'.', None) => {
                point = Some(len);
                continue;
            }
            (b'A'..=b'Z' | b'a'..=b'z' | b'_', _) => return None,
            // The digits and their power of ten are both exact, so one division rounds correctly.
            (_, Some(point)) => {
                Token::new(Lexeme::Float, (digits as f32 / POWERS.get(len - 1 - point)?).to_bits(), pos)
            }
            (_, None) if text[0] != b'0' => Token::new(Lexeme::Decimal, digits, pos),
            (_, None) if len == 1 => Token::new(Lexeme::Octal, 0, pos),
            (_, None) => return None,
        };
        return Some((token.with_short_len(len as u8), len));
    }
    None
}

/// The token of the number that is the first `len` bytes of `padded`.
pub(super) fn any(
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
    str::from_utf8(text).ok().and_then(|text| text.parse().ok()).expect("the lexer matched a float")
}
