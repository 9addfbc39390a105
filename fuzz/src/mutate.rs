//! Mutation by tokens, operands and statements.
//!
//! Most edits break a shader, and a broken shader never reaches the transforms and writers. So an
//! edit is usually tried again until the front end accepts the result.

use std::ops::Range;
use std::panic;

use fastrand::Rng;
use shaderlang::{Options, Output};

use crate::settings::Settings;
use crate::vocabulary::{AROUND_OPERAND, AROUND_STATEMENT, CLASSES, FLOATS, INTS, NAMES};

const ATTEMPTS: usize = 24;

/// One edit of `input`, which may borrow a statement from `donor`.
pub fn mutate(input: &[u8], donor: &[u8], seed: u32) -> String {
    let (text, donor_text) = (String::from_utf8_lossy(input), String::from_utf8_lossy(donor));
    let (tokens, donor) = (tokenise(&text), tokenise(&donor_text));
    let mut editor = Editor { random: Rng::with_seed(seed.into()), tokens: &tokens, donor: &donor };
    let mut settings = Settings::of(input);
    if editor.random.u8(..8) == 0 {
        settings.0 ^= 1 << editor.random.u32(..Settings::BITS);
        return settings.line() + &join(&tokens);
    }
    let attempts = if editor.random.u8(..8) == 0 { 1 } else { ATTEMPTS };
    let mut mutant = String::new();
    for _ in 0..attempts {
        mutant = settings.line() + &editor.edit();
        if is_promising(settings, &mutant) {
            break;
        }
    }
    mutant
}

/// Whether the shader is valid, or makes the compiler panic.
fn is_promising(settings: Settings, shader: &str) -> bool {
    // libFuzzer's hook would abort here, where the input that it saves is not this one.
    let hook = panic::take_hook();
    let verdict = panic::catch_unwind(|| settings.compiler(Output::Essl).compile(shader, Options::empty()).is_ok());
    panic::set_hook(hook);
    verdict.unwrap_or(true)
}

/// Drops line comments, and keeps a directive as one token.
fn tokenise(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let run = |belongs: &dyn Fn(char) -> bool| text.find(|next| !belongs(next)).unwrap_or(text.len());
        let len = match text.as_bytes() {
            [] => return tokens,
            [b'#', ..] | [b'/', b'/', ..] => run(&|next| next != '\n'),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                let is_sign = |at: usize| text[..at].ends_with('e') && text[at..].starts_with(['+', '-']);
                let ends = |&(at, next): &(usize, char)| !(is_word_part(next) || next == '.' || is_sign(at));
                text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
            }
            [b'+' | b'-' | b'*' | b'/' | b'<' | b'>' | b'=' | b'!', b'=', ..] => 2,
            [first @ (b'+' | b'-' | b'&' | b'|' | b'^'), second, ..] if first == second => 2,
            _ => run(&is_word_part).max(text.ceil_char_boundary(1)),
        };
        let (token, rest) = text.split_at(len);
        tokens.extend(Some(token).filter(|token| !token.starts_with("//")));
        text = rest;
    }
}

fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn is_name(token: &str) -> bool {
    const KEYWORDS: [&str; 9] = ["if", "else", "for", "while", "do", "void", "struct", "precision", "invariant"];
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && !KEYWORDS.contains(&token)
        && !CLASSES[..7].iter().any(|class| class.split(' ').any(|word| word == token))
}

fn join(tokens: &[&str]) -> String {
    let mut text = String::new();
    for &token in tokens {
        let is_directive = token.starts_with('#');
        text.push_str(if is_directive && !text.ends_with('\n') { "\n" } else { "" });
        text.push_str(token);
        text.push(if is_directive || matches!(token, ";" | "{" | "}") { '\n' } else { ' ' });
    }
    text
}

/// From `start` to the first token outside brackets that `is_last` accepts, or to a closing bracket.
fn extent(tokens: &[&str], start: usize, is_last: impl Fn(&str, &str) -> bool) -> Range<usize> {
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate().skip(start) {
        depth += i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"));
        if depth < 0 {
            return start..index;
        }
        if depth == 0 && is_last(token, tokens.get(index + 1).unwrap_or(&"")) {
            return start..index + 1;
        }
    }
    start..tokens.len()
}

struct Editor<'a> {
    random: Rng,
    tokens: &'a [&'a str],
    donor: &'a [&'a str],
}

impl<'a> Editor<'a> {
    fn edit(&mut self) -> String {
        let tokens = self.tokens;
        let (range, text) = match self.random.u8(..16) {
            0 => return self.replace_everywhere(),
            1..=4 => {
                let at = self.position(tokens, |_| true);
                (at..tokens.len().min(at + 1), self.similar(tokens.get(at).unwrap_or(&"")).to_owned())
            }
            5..=8 => {
                let operand = self.operand(tokens);
                (operand.clone(), self.fill(AROUND_OPERAND, operand))
            }
            9 | 10 => (self.operand(tokens), join(&self.donor[self.operand(self.donor)])),
            11..=13 => {
                let statement = self.statement(tokens);
                (statement.clone(), self.fill(AROUND_STATEMENT, statement))
            }
            _ => {
                let at = self.statement(tokens).start;
                (at..at, join(&self.donor[self.statement(self.donor)]))
            }
        };
        format!("{}{text} {}", join(&tokens[..range.start]), join(&tokens[range.end..]))
    }

    /// Renames a variable, or changes a type, in all of its places.
    fn replace_everywhere(&mut self) -> String {
        let at = self.position(self.tokens, |at| self.tokens[at].starts_with(char::is_alphabetic));
        let old = self.tokens.get(at).copied().unwrap_or_default();
        let new = if is_name(old) && self.random.bool() { self.word(NAMES) } else { self.similar(old) };
        join(&self.tokens.iter().map(|&token| if token == old { new } else { token }).collect::<Vec<&str>>())
    }

    /// A random place that `fits`, or else the end.
    fn position(&mut self, tokens: &[&str], fits: impl Fn(usize) -> bool) -> usize {
        let start = self.random.usize(..tokens.len().max(1));
        (start..tokens.len()).chain(0..start).find(|&at| fits(at)).unwrap_or(tokens.len())
    }

    fn operand(&mut self, tokens: &[&str]) -> Range<usize> {
        let follows_operator =
            |at: usize| at > 0 && !tokens[at - 1].ends_with(|last| is_word_part(last) || ".)]".contains(last));
        let start = self.position(tokens, |at| {
            follows_operator(at) && tokens[at].starts_with(|first| is_word_part(first) || first == '(')
        });
        extent(tokens, start, |token, next| token != "." && !matches!(next, "(" | "[" | "."))
    }

    fn statement(&mut self, tokens: &[&str]) -> Range<usize> {
        let start = self.position(tokens, |at| at == 0 || matches!(tokens[at - 1], ";" | "{" | "}"));
        extent(tokens, start, |token, next| matches!(token, ";" | "}") && !matches!(next, "else" | ";"))
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.random.choice(words.split_whitespace().collect::<Vec<&str>>()).unwrap_or_default()
    }

    fn name(&mut self) -> &'a str {
        let tokens = self.tokens;
        tokens.get(self.position(tokens, |at| is_name(tokens[at]))).unwrap_or(&"x")
    }

    fn similar(&mut self, token: &str) -> &'a str {
        match CLASSES.iter().find(|class| class.split(' ').any(|word| word == token)) {
            Some(class) => self.word(class),
            None if token.parse::<i64>().is_ok() => self.word(INTS),
            None if token.parse::<f64>().is_ok() => self.word(FLOATS),
            None if is_name(token) && self.random.u8(..4) > 0 => self.name(),
            None => {
                let class = CLASSES[self.random.usize(..CLASSES.len())];
                self.word(class)
            }
        }
    }

    fn fill(&mut self, templates: &[&str], wrapped: Range<usize>) -> String {
        let (mut text, mut name) = (String::new(), self.name());
        for character in templates[self.random.usize(..templates.len())].chars() {
            match character {
                '$' => text += &join(&self.tokens[wrapped.clone()]),
                '@' => {
                    // The same name twice is likelier to have the right type.
                    name = if self.random.bool() { name } else { self.name() };
                    text += name;
                }
                _ => text.push(character),
            }
        }
        text
    }
}
