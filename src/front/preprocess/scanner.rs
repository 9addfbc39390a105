//! Turns text into tokens, a run of code or a directive's line at a time.

use std::hint::cold_path;

use logos::Logos;

use super::error::{Fault, PreprocessError};
use super::macros::{Macros, Word, Words};
use super::number;
use super::search::{LineStart, end_of_line, is_word_byte};
use super::token::Token;
use super::window::{WINDOW_BYTES, Window};
use crate::base::arena::push;
use crate::base::intern::{HEAD_BYTES, Interner, Symbol};
use crate::base::limits;
use crate::base::source::{PADDING, Pos};
use crate::lang::{Language, Lexeme, Terminals};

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

// The classes of bytes. As bits, any set of them takes one test.
const DIGIT: u8 = 1;
const OPERATOR: u8 = 2;
const OTHER: u8 = 4;

/// By byte, the punctuation that goes around the lexer's state machine.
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
            b'0'..=b'9' => DIGIT,
            b'=' | b'*' | b'+' | b'-' | b'/' | b'<' | b'>' | b'!' => OPERATOR,
            _ => OTHER,
        };
        byte += 1;
    }
    #[rustfmt::skip]
    let mut punctuation: &[Lexeme] = &[
        OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace, Comma, Semicolon, Colon, Question,
        Dot, Assign, Multiply, Add, Subtract, Divide, Less, Greater, Not,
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

impl Scanner<'_> {
    /// Appends the tokens from `offset` on.
    pub fn scan(mut self, offset: usize, until: Until, tokens: &mut Vec<Token>) -> Scanned {
        let (mut scanned, mut line) = (Scanned { offset, first_macro: usize::MAX, fault: None }, LineStart(offset));
        loop {
            let bytes = self.padded[scanned.offset..].first_chunk().expect("the first zero ends the scan");
            let mut window = Window::of(bytes, scanned.offset, until == Until::Directive);
            while let Some(pos) = self.common_tokens(&mut window, tokens, &mut scanned.first_macro) {
                if self.ends_at(pos.offset(), until, &line) {
                    return Scanned { offset: pos.offset(), ..scanned };
                }
                let (token, len) = match self.lex(pos, &mut line) {
                    Ok(found) => found,
                    Err(fault) => return Scanned { offset: pos.offset(), fault: Some(fault), ..scanned },
                };
                if let Some(symbol) = token.and_then(|token| token.word()) {
                    let token = word(symbol, self.macros.words(), tokens.len(), &mut scanned.first_macro);
                    push(tokens, token.at(pos).with_len(len));
                } else if let Some(token) = token {
                    push(tokens, token);
                }
                window.skip_to(pos.offset() - scanned.offset + len);
            }
            scanned.offset += window.len;
        }
    }

    /// Takes words, short numbers and lone punctuation, up to the first place that starts anything else.
    #[inline(always)]
    fn common_tokens(
        &mut self,
        window: &mut Window<'_>,
        tokens: &mut Vec<Token>,
        first_macro: &mut usize,
    ) -> Option<Pos> {
        let words = self.macros.words();
        loop {
            let index = window.next_start()?;
            let (pos, head) = window.at(index);
            let first = usize::from(head[0]);
            // The window knows before the byte is loaded, so a wrong guess costs less.
            if !window.is_word(index) {
                if STARTS.joins[first] & STARTS.class[usize::from(head[1])] != 0 {
                    cold_path();
                    return Some(pos);
                }
                push(tokens, STARTS.alone[first].at(pos));
            } else if !head[0].is_ascii_digit() {
                let len = window.word_len(index);
                let symbol = if len < HEAD_BYTES {
                    self.names.intern_short(head, len)
                } else if len < WINDOW_BYTES {
                    cold_path();
                    self.names.intern_prefix(&self.padded[pos.offset()..], len)
                } else {
                    return Some(pos);
                };
                push(tokens, word(symbol, words, tokens.len(), first_macro).at(pos).with_short_len(len as u8));
            } else if let Some((token, len)) = number::short(head, pos) {
                window.skip_to(index + len);
                push(tokens, token);
            } else {
                cold_path();
                return Some(pos);
            }
        }
    }

    #[inline]
    fn ends_at(&self, offset: usize, until: Until, line: &LineStart) -> bool {
        match self.padded[offset] {
            b'#' => until == Until::Directive && line.is_at(self.padded, offset),
            // In a run of code, the window takes these for blanks.
            b'\n' | b'\r' => true,
            _ => offset + PADDING == self.padded.len(),
        }
    }

    /// Whatever else is at `pos`, and its length.
    #[inline(never)]
    fn lex(&mut self, pos: Pos, line: &mut LineStart) -> Result<(Option<Token>, usize), Fault> {
        let (text, offset) = (&self.padded[..self.padded.len() - PADDING], pos.offset());
        let longest = if self.language.long_tokens { &limits::LONG_TOKEN_LENGTH } else { &limits::TOKEN_LENGTH };
        let mut lexer = Lexeme::lexer(&text[offset..]);
        let lexeme = lexer.next().and_then(Result::ok).unwrap_or(Lexeme::Stray);
        let len = lexer.span().end;
        let token = match lexeme {
            Lexeme::Blank => return Ok((None, len)),
            Lexeme::LineComment => return Ok((None, end_of_line(text, offset) - offset)),
            Lexeme::BlockComment => return Ok((None, line.pass_comment(text, offset)? - offset)),
            _ if len > longest.max => return Err(PreprocessError::Limit(*longest).at(pos)),
            Lexeme::Name => {
                Token::new(lexeme, self.names.intern_prefix(&self.padded[offset..], len).index() as u32, pos)
            }
            Lexeme::Stray => {
                let (value, len) = stray_character(&text[offset..]);
                return Ok((Some(Token::new(lexeme, value, pos)), len));
            }
            _ if lexeme.text().is_empty() => {
                number::any(lexeme, &self.padded[offset..], len, pos, self.language, self.names)
            }
            _ => Token::with_terminal(Terminals::of(self.language.version).lexeme(lexeme), lexeme, 0, pos),
        };
        Ok((Some(token), len))
    }
}

/// The token of a word that will have `index` among the tokens.
#[inline(always)]
fn word(symbol: Symbol, words: Words<'_>, index: usize, first_macro: &mut usize) -> Token {
    let Word { terminal, is_macro } = words.get(symbol);
    if is_macro {
        cold_path();
        *first_macro = index.min(*first_macro);
    }
    Token::with_terminal(terminal, Lexeme::Name, symbol.index() as u32, Pos::default())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{VOCABULARY, Version};

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " ", "  ", "\t", "\n", "\r\n", "\n                    ", "\x0C", "a", "_", "Z9", "vec4", "fifteen_letters", "sixteen__letters", "e", "x",
        "a_name_that_with_another_of_its_kind_fills_a_window", "1e+5",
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
