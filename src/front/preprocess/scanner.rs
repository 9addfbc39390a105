//! Turns text into tokens, a run of code or a directive's line at a time.

use std::hint::cold_path;

use logos::Logos;
use memchr::{memchr_iter, memchr2};
use wide::u8x16;

use super::error::{Fault, PreprocessError};
use super::macros::{Macros, Word};
use super::number;
use super::token::Token;
use crate::base::arena::make_room;
use crate::base::intern::{HEAD_BYTES, Interner, Symbol};
use crate::base::limits::{self, Limit};
use crate::base::source::{PADDING, Pos};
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

// The classes of bytes whose tokens go around the lexer's state machine. As bits, each takes one test and no jump table.
const LETTER: u8 = 1;
const DIGIT: u8 = 2;
const OPERATOR: u8 = 4;
const BLANK: u8 = 8;
const LINE_FEED: u8 = 16;
const OTHER: u8 = 32;

/// By byte.
struct Starts {
    class: [u8; 256],
    /// It is a token alone, unless a byte of these classes follows.
    joins: [u8; 256],
    alone: [Token; 256],
}

static STARTS: Starts = {
    use Lexeme::*;
    let mut starts = Starts { class: [OTHER; _], joins: [u8::MAX; _], alone: [Token::new(Stray, 0, Pos::new(0)); _] };
    let mut byte = 0;
    while byte < 256 {
        starts.class[byte] = match byte as u8 {
            b'A'..=b'Z' | b'a'..=b'z' | b'_' => LETTER,
            b'0'..=b'9' => DIGIT,
            b'=' | b'*' | b'+' | b'-' | b'/' | b'<' | b'>' => OPERATOR,
            b' ' | b'\t' => BLANK,
            b'\n' => LINE_FEED,
            _ => OTHER,
        };
        byte += 1;
    }
    #[rustfmt::skip]
    let mut punctuation: &[Lexeme] = &[
        OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace, Comma, Semicolon,
        Dot, Assign, Multiply, Add, Subtract, Divide, Less, Greater,
    ];
    while let [lexeme, rest @ ..] = punctuation {
        let byte = lexeme.text().as_bytes()[0] as usize;
        starts.alone[byte] = Token::new(*lexeme, 0, Pos::new(0));
        starts.joins[byte] = if matches!(lexeme, Dot) { DIGIT } else { starts.class[byte] & OPERATOR };
        punctuation = rest;
    }
    starts
};

pub(super) struct Scanner<'a> {
    /// A text followed by [`PADDING`] zeros.
    pub padded: &'a [u8],
    pub language: &'a Language,
    pub names: &'a mut Interner,
    pub macros: &'a Macros,
}

/// What a slow path found.
enum Found {
    Token(Token),
    Word(Symbol),
    /// Blanks, or a comment.
    Nothing,
    LineBreak,
    Fault(Fault),
}

impl Scanner<'_> {
    /// Appends the tokens from `offset` on.
    pub fn scan(mut self, offset: usize, until: Until, output: &mut Vec<Token>) -> Scanned {
        // As locals, these stay in registers.
        let (mut tokens, padded, words) = (std::mem::take(output), self.padded, self.macros.words());
        let mut scanned = Scanned { offset, first_macro: usize::MAX, fault: None };
        // The count of tokens where the line began.
        let mut line_start = if until == Until::Directive { tokens.len() } else { usize::MAX };
        let mut pos = Pos::new(offset);
        // The padding ends the windows right at the end of the text.
        while let Some(window) = padded.get(pos.offset()..pos.offset() + PADDING + 1) {
            // With this here no `push` below has a call in it, which would cost the loop its registers.
            if tokens.len() == tokens.capacity() {
                cold_path();
                make_room(&mut tokens, 1);
                continue;
            }
            let (first, head) = (usize::from(window[0]), window.first_chunk().expect("it is the shorter"));
            let class = STARTS.class[first];
            let mut push_word = |symbol: Symbol, len: usize, tokens: &mut Vec<Token>| {
                let Word { terminal, is_macro } = words.get(symbol);
                if is_macro {
                    cold_path();
                    scanned.first_macro = scanned.first_macro.min(tokens.len());
                }
                tokens.push(Token::with_terminal(terminal, Lexeme::Name, symbol.index() as u32, pos).with_len(len));
            };
            // A space after a token is taken with it.
            let with_space = |len: usize| len + usize::from(window[len] == b' ');
            let taken = if class & LETTER != 0
                && let len @ 1..HEAD_BYTES = word_len(head)
            {
                push_word(self.names.intern_short(head, len), len, &mut tokens);
                with_space(len)
            } else if STARTS.joins[first] & STARTS.class[usize::from(window[1])] == 0 {
                tokens.push(STARTS.alone[first].at(pos));
                with_space(1)
            } else if class & LINE_FEED != 0 {
                if until == Until::EndOfLine {
                    break;
                }
                line_start = tokens.len();
                space_len(head)
            } else if class & BLANK != 0 {
                1
            } else if class & DIGIT != 0
                && let Some((token, len)) = number::short(head, pos)
            {
                tokens.push(token);
                with_space(len)
            } else if window[0] == b'#' && tokens.len() == line_start {
                break;
            } else {
                cold_path();
                let (found, len) = if class & LETTER != 0 { self.long_word(pos) } else { self.lex(pos) };
                match found {
                    Found::Token(token) => tokens.push(token),
                    Found::Word(symbol) => push_word(symbol, len, &mut tokens),
                    Found::Nothing => {}
                    Found::LineBreak if until == Until::EndOfLine => break,
                    Found::LineBreak => line_start = tokens.len(),
                    Found::Fault(fault) => {
                        scanned.fault = Some(fault);
                        break;
                    }
                }
                len
            };
            pos = Pos::new(pos.offset() + taken);
        }
        *output = tokens;
        Scanned { offset: pos.offset(), ..scanned }
    }

    fn longest_token(&self) -> &'static Limit {
        if self.language.long_tokens { &limits::LONG_TOKEN_LENGTH } else { &limits::TOKEN_LENGTH }
    }

    /// The word at `pos`, which fills a head, and its length.
    #[inline(never)]
    fn long_word(&mut self, pos: Pos) -> (Found, usize) {
        let (text, mut len) = (&self.padded[pos.offset()..], HEAD_BYTES);
        while let Some(more) = text[len..].first_chunk().map(word_len) {
            len += more;
            if more < HEAD_BYTES {
                break;
            }
        }
        if len > self.longest_token().max {
            return (Found::Fault(PreprocessError::Limit(*self.longest_token()).at(pos)), len);
        }
        (Found::Word(self.names.intern_prefix(text, len)), len)
    }

    /// Whatever else is at `pos`, and its length.
    #[inline(never)]
    fn lex(&mut self, pos: Pos) -> (Found, usize) {
        let (text, offset) = (&self.padded[..self.padded.len() - PADDING], pos.offset());
        let mut lexer = Lexeme::lexer(&text[offset..]);
        let lexeme = lexer.next().and_then(Result::ok).unwrap_or(Lexeme::Stray);
        let len = lexer.span().end;
        let found = match lexeme {
            Lexeme::LineBreak => Found::LineBreak,
            Lexeme::Blank => Found::Nothing,
            Lexeme::LineComment => return (Found::Nothing, end_of_line(text, offset) - offset),
            Lexeme::BlockComment if let Some(end) = end_of_comment(text, offset) => {
                return (Found::Nothing, end - offset);
            }
            Lexeme::BlockComment => Found::Fault(PreprocessError::UnterminatedComment.at(pos)),
            _ if len > self.longest_token().max => Found::Fault(PreprocessError::Limit(*self.longest_token()).at(pos)),
            Lexeme::Stray => {
                let (value, len) = stray_character(&text[offset..]);
                return (Found::Token(Token::new(lexeme, value, pos)), len);
            }
            _ if lexeme.text().is_empty() => {
                Found::Token(number::any(lexeme, &self.padded[offset..], len, pos, self.language, self.names))
            }
            _ => {
                Found::Token(Token::with_terminal(Terminals::of(self.language.version).lexeme(lexeme), lexeme, 0, pos))
            }
        };
        (found, len)
    }
}

/// How many of `bytes` belong to the word that they start. A loop would mispredict its end each time.
#[inline(always)]
fn word_len(bytes: &[u8; HEAD_BYTES]) -> usize {
    let bytes = u8x16::from_array(*bytes);
    // The range is moved to the top, and then down to start at 128: only its bytes keep the high bit.
    let within = |bytes: u8x16, first: u8, last: u8| {
        (bytes + u8x16::splat(u8::MAX - last)).saturating_sub(u8x16::splat(127 - (last - first)))
    };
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
    STARTS.class[usize::from(*byte)] & (LETTER | DIGIT) != 0
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

pub(super) fn end_of_line(text: &[u8], offset: usize) -> usize {
    memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |found| offset + found)
}

/// Just past the `*/` of the comment that opens at `start`.
pub(super) fn end_of_comment(text: &[u8], start: usize) -> Option<usize> {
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
    let (number, number_end) = next_word(text, end);
    if (&text[start..end], &text[number..number_end]) == (b"version", b"300") { Version::Es300 } else { Version::Es100 }
}

/// The word after the `#` at `hash`, as a range of the text. Empty if something else is there.
#[inline]
pub(super) fn directive_name(text: &[u8], hash: usize) -> (usize, usize) {
    match text[hash + 1..].first_chunk().map(word_len) {
        Some(len @ 1..HEAD_BYTES) => (hash + 1, hash + 1 + len),
        _ => next_word(text, hash + 1),
    }
}

fn next_word(text: &[u8], mut start: usize) -> (usize, usize) {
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
        " ", "  ", "\t", "\n", "\r\n", "\n                    ", "\x0C", "a", "_", "Z9", "vec4", "fifteen_letters", "sixteen__letters", "e", "x",
        "0", "17", "1.5", "00", "123456789", "u", "f", "/ ", ".", "=", "*", "+", "-", "<", ">", "!", "&", "|", "^", "%", "(", ")", "[", "]", "{", "}", ",", ";",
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
        let (language, mut macros) = (Language { version: Version::Es300, ..Language::default() }, Macros::default());
        macros.reset(&language);
        for _ in 0..3000 {
            let text: String = (0..random.usize(..40)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (padded, mut tokens) = ([text.as_bytes(), &[0; PADDING]].concat(), Vec::new());
            names.reset(&VOCABULARY);
            let scanned = Scanner { padded: &padded, language: &language, names: &mut names, macros: &macros }.scan(
                0,
                Until::Directive,
                &mut tokens,
            );
            assert_eq!(scanned.offset, text.len(), "{text:?}");
            let name = |token: &Token| token.word().map_or(&[][..], |word| names.bytes(word));
            let found: Vec<_> = tokens.iter().map(|token| (token.lexeme, token.pos.offset(), name(token))).collect();
            assert_eq!(found, plain_tokens(text.as_bytes()), "{text:?}");
            for token in tokens.iter().filter(|token| matches!(token.lexeme, Lexeme::Float | Lexeme::Decimal)) {
                let spelling = &text[token.pos.offset()..][..token.len()];
                let value = if token.lexeme == Lexeme::Float {
                    spelling.parse().map(f32::to_bits).ok()
                } else {
                    spelling.parse().ok()
                };
                assert!(value.is_none_or(|value| value == token.value), "{spelling}");
            }
        }
    }
}
