//! Turns text into tokens, a run of code or a directive's line at a time.

use logos::Logos;
use memchr::{memchr_iter, memchr2};
use wide::u8x16;

use super::error::{Fault, PreprocessError};
use super::macros::Macros;
use super::number::number;
use super::token::{DELIMITERS, Token};
use crate::base::intern::{HEAD_BYTES, Interner, Symbol};
use crate::base::limits;
use crate::base::source::Pos;
use crate::lang::{Language, Lexeme, Terminals, Version};

/// Marks the value of a [`Lexeme::Stray`] as a byte that is not UTF-8.
const NOT_A_CHARACTER: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    /// The next `#` that starts a line. The scan starts at the start of a line.
    Directive,
    EndOfLine,
}

/// A scan that has stopped.
pub(super) struct Scanned {
    /// At the `#` or the line break, or at the end of the text.
    pub offset: usize,
    /// Where the first name of a macro is among the tokens, or `usize::MAX`.
    pub first_macro: usize,
    pub fault: Option<Fault>,
}

/// Appends the tokens from `offset` on. `padded` is a text followed by [`HEAD_BYTES`] more.
///
/// This is the lexer's only hot caller, so that its state machine is inlined here.
pub(super) fn scan(
    padded: &[u8],
    mut offset: usize,
    until: Until,
    language: &Language,
    names: &mut Interner,
    macros: &Macros,
    tokens: &mut Vec<Token>,
) -> Scanned {
    let text = &padded[..padded.len() - HEAD_BYTES];
    let (terminals, mut first_macro) = (Terminals::of(language.version), usize::MAX);
    let longest = if language.long_tokens { &limits::LONG_TOKEN_LENGTH } else { &limits::TOKEN_LENGTH };
    // The count of tokens where the line began.
    let mut line_start = if until == Until::Directive { tokens.len() } else { usize::MAX };
    let error = loop {
        let Some(&byte) = text.get(offset) else { break None };
        let pos = Pos::new(offset);
        let mut push_word = |symbol: Symbol, len: usize, tokens: &mut Vec<Token>| {
            if macros.is_defined(symbol) {
                first_macro = first_macro.min(tokens.len());
            }
            tokens.push(
                Token::with_terminal(terminals.word(symbol), Lexeme::Name, symbol.index() as u32, pos).with_len(len),
            );
        };
        // White space, delimiters and short names need no state machine, and are most of a shader.
        if byte == b' ' {
            offset += 1;
            continue;
        }
        if let Some(delimiter) = DELIMITERS[usize::from(byte)] {
            tokens.push(Token::with_terminal(delimiter.terminal, delimiter.lexeme, 0, pos));
            offset += 1;
            continue;
        }
        if byte > b'9'
            && is_word_byte(&byte)
            && let Some(head) = padded[offset..].first_chunk::<HEAD_BYTES>()
            && let len @ ..HEAD_BYTES = word_len(head)
        {
            let symbol = names.intern_prefix(&padded[offset..], len);
            push_word(symbol, len, tokens);
            offset += len;
            continue;
        }
        if byte == b'\n'
            && until == Until::Directive
            && let Some(head) = padded[offset..].first_chunk()
        {
            line_start = tokens.len();
            offset += space_len(head);
            continue;
        }
        let mut lexer = Lexeme::lexer(&text[offset..]);
        let lexeme = lexer.next().and_then(Result::ok).unwrap_or(Lexeme::Stray);
        let mut len = lexer.span().end;
        match lexeme {
            Lexeme::Name if len <= longest.max => push_word(names.intern_prefix(&padded[offset..], len), len, tokens),
            Lexeme::Name
            | Lexeme::Decimal
            | Lexeme::Octal
            | Lexeme::Hexadecimal
            | Lexeme::Float
            | Lexeme::Unsigned
            | Lexeme::SuffixedFloat
            | Lexeme::BadNumber => {
                if len > longest.max {
                    break Some((*longest).into());
                }
                tokens.push(number(lexeme, &padded[offset..], len, pos, language, names));
            }
            Lexeme::LineBreak if until == Until::EndOfLine => break None,
            Lexeme::LineBreak => line_start = tokens.len(),
            Lexeme::Blank => {}
            Lexeme::LineComment => len = end_of_line(text, offset) - offset,
            Lexeme::BlockComment => match end_of_comment(text, offset) {
                Some(end) => len = end - offset,
                None => break Some(PreprocessError::UnterminatedComment),
            },
            Lexeme::Hash if tokens.len() == line_start => break None,
            Lexeme::Stray => {
                let value;
                (value, len) = stray_character(&text[offset..]);
                tokens.push(Token::new(lexeme, value, pos));
            }
            _ => tokens.push(Token::with_terminal(terminals.lexeme(lexeme), lexeme, 0, pos)),
        }
        offset += len;
    };
    Scanned { offset, first_macro, fault: error.map(|error| error.at(Pos::new(offset))) }
}

/// By byte: whether a name may hold it.
static WORD_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// How many of `bytes` belong to the word that they start. A loop would mispredict its end each time.
#[inline(always)]
fn word_len(bytes: &[u8; HEAD_BYTES]) -> usize {
    let bytes = u8x16::from_array(*bytes);
    let within =
        |bytes: u8x16, first: u8, last: u8| bytes.max(u8x16::splat(first)).min(u8x16::splat(last)).simd_eq(bytes);
    let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
    (letters | within(bytes, b'0', b'9') | bytes.simd_eq(u8x16::splat(b'_'))).to_bitmask().trailing_ones() as usize
}

/// How many of `bytes` are a line's end and the next one's indentation.
#[inline(always)]
fn space_len(bytes: &[u8; HEAD_BYTES]) -> usize {
    let is = |byte: u8| u8x16::from_array(*bytes).simd_eq(u8x16::splat(byte));
    (is(b'\n') | is(b' ') | is(b'\t')).to_bitmask().trailing_ones() as usize
}

/// The value and the length of the [`Lexeme::Stray`] that starts `text`.
fn stray_character(text: &[u8]) -> (u32, usize) {
    let start = &text[..text.len().min(4)];
    match start.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(character) => (character.into(), character.len_utf8()),
        None => (NOT_A_CHARACTER | u32::from(text[0]), 1),
    }
}

/// The length of the token that starts `text`, for a diagnostic's range.
pub(super) fn token_len(text: &[u8]) -> usize {
    let len_of = |belongs: fn(&u8) -> bool| {
        text.iter().take(limits::LONG_TOKEN_LENGTH.max).take_while(|byte| belongs(byte)).count()
    };
    match text {
        [] | [b'\r' | b'\n', ..] => 0,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => len_of(|byte| is_word_byte(byte) || *byte == b'.'),
        [first, ..] if is_word_byte(first) => len_of(is_word_byte),
        _ => Lexeme::punctuation_len(text).unwrap_or_else(|| stray_character(text).1),
    }
}

fn is_word_byte(byte: &u8) -> bool {
    WORD_BYTES[usize::from(*byte)]
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

pub(super) fn end_of_line(text: &[u8], offset: usize) -> usize {
    memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |found| offset + found)
}

/// Just past the `*/` of the comment that opens at `start`.
fn end_of_comment(text: &[u8], start: usize) -> Option<usize> {
    let body = text.get(start + 3..)?;
    memchr_iter(b'/', body).map(|slash| start + 3 + slash).find(|&slash| text[slash - 1] == b'*').map(|slash| slash + 1)
}

/// The version that the first line declares. The directive is checked when its turn comes.
pub(super) fn declared_version(text: &[u8]) -> Version {
    let hash = text.iter().take_while(|&&byte| is_blank(byte)).count();
    if text.get(hash) != Some(&b'#') {
        return Version::Es100;
    }
    let (start, end) = directive_name(text, hash);
    let (number, number_end) = directive_name(text, end - 1);
    if (&text[start..end], &text[number..number_end]) == (b"version", b"300") { Version::Es300 } else { Version::Es100 }
}

/// The word after the `#` at `hash`, as a range of the text. Empty if something else is there.
pub(super) fn directive_name(text: &[u8], hash: usize) -> (usize, usize) {
    let mut start = hash + 1;
    loop {
        match text[start..] {
            [byte, ..] if is_blank(byte) => start += 1,
            [b'/', b'*', ..] if let Some(end) = end_of_comment(text, start) => start = end,
            _ => return (start, start + text[start..].iter().take_while(|byte| is_word_byte(byte)).count()),
        }
    }
}

/// Finds the next `#` that starts a line, or else the end, without making tokens of what it skips.
pub(super) fn skip_to_directive(text: &[u8], mut offset: usize) -> Result<usize, Fault> {
    // The end of the last comment that had only blanks before it on its line.
    let mut blank_to = usize::MAX;
    while let Some(found) = memchr2(b'#', b'/', &text[offset..]).map(|found| offset + found) {
        let starts_line = || match text[..found].iter().rposition(|&byte| !is_blank(byte)) {
            Some(before) => matches!(text[before], b'\r' | b'\n') || before + 1 == blank_to,
            None => true,
        };
        offset = match text[found..] {
            [b'#', ..] if starts_line() => return Ok(found),
            [b'/', b'/', ..] => end_of_line(text, found),
            [b'/', b'*', ..] => {
                let end = end_of_comment(text, found)
                    .ok_or_else(|| PreprocessError::UnterminatedComment.at(Pos::new(found)))?;
                if starts_line() {
                    blank_to = end;
                }
                end
            }
            _ => found + 1,
        };
    }
    Ok(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::VOCABULARY;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " ", "  ", "\t", "\n", "\r\n", "\n                    ", "\x0C", "a", "_", "Z9", "vec4", "fifteen_letters", "e", "x",
        "0", "17", "1.5", ".", "=", "*", "+", "-", "<", ">", "!", "&", "|", "^", "%", "(", ")", "[", "]", "{", "}", ",", ";",
        "?", ":", "@", "`", "\x7F",
    ];

    /// Each token as logos alone finds it: its lexeme, its offset, and its text if it is a name.
    fn plain_tokens(text: &[u8]) -> Vec<(Lexeme, usize, &[u8])> {
        let tokens = Lexeme::lexer(text).spanned().map(|(lexeme, span)| (lexeme.unwrap_or(Lexeme::Stray), span));
        tokens
            .filter(|(lexeme, _)| !matches!(lexeme, Lexeme::Blank | Lexeme::LineBreak))
            .map(|(lexeme, span)| (lexeme, span.start, if lexeme == Lexeme::Name { &text[span] } else { &[] }))
            .collect()
    }

    #[test]
    fn the_fast_paths_agree_with_logos() {
        let (mut random, mut names) = (fastrand::Rng::with_seed(1), Interner::default());
        for _ in 0..3000 {
            let text: String = (0..random.usize(..40)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (padded, mut tokens) = ([text.as_bytes(), &[0; HEAD_BYTES]].concat(), Vec::new());
            names.reset(&VOCABULARY);
            let scanned =
                scan(&padded, 0, Until::Directive, &Language::default(), &mut names, &Macros::default(), &mut tokens);
            assert_eq!(scanned.offset, text.len(), "{text:?}");
            let name = |token: &Token| token.word().map_or(&[][..], |word| names.bytes(word));
            let found: Vec<_> = tokens.iter().map(|token| (token.lexeme, token.pos.offset(), name(token))).collect();
            assert_eq!(found, plain_tokens(text.as_bytes()), "{text:?}");
        }
    }
}
