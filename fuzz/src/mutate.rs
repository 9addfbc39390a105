//! Mutation by tokens, operands and statements, and of the words that choose the compile.
//!
//! Most edits break a shader, and a broken shader never reaches the transforms and writers. So an edit is usually
//! tried again until the front end accepts the result, and after a few tries the words are changed instead.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use shaderlang::{Compiler, Options};

use crate::case::{Case, DIVIDER, MARK};
use crate::choices::{GROUPS, OUTPUTS, SPECS, look_up};
use crate::tokens::{extent, is_name, is_word_part, join, tokenise};
use crate::vocabulary::{AROUND_OPERAND, AROUND_STATEMENT, CLASSES, FLOATS, INTS, NAMES, UINTS, class_of};

const ATTEMPTS: usize = 4;

/// One edit of `input`, which may borrow from `donor`.
pub fn mutate(input: &[u8], donor: &[u8], seed: u32) -> Vec<u8> {
    let (case, mut random) = (Case::of(input), Rng::with_seed(seed.into()));
    let edited = if random.u8(..8) == 0 { None } else { edit_shader(&case, donor, &mut random) };
    let mut words = case.words.clone();
    // Zeroing so many draw buffers takes as long as a hundred other compiles, so few mutants inherit them.
    words.retain(|word| !is_many_buffers(word) || random.u8(..16) == 0);
    if edited.is_none() || random.u8(..4) == 0 {
        change_words(&mut words, &mut random);
    }
    spell(&words, edited.as_deref().unwrap_or(case.text))
}

fn is_many_buffers(word: &str) -> bool {
    word.split_once("draw_buffers=").is_some_and(|(_, count)| count.parse().is_ok_and(|count: i32| count > 100))
}

pub fn spell(words: &[&str], text: &[u8]) -> Vec<u8> {
    [MARK.as_bytes(), words.join(" ").as_bytes(), b"\n", text].concat()
}

pub fn change_words(words: &mut Vec<&str>, random: &mut Rng) {
    let (group, count) = match random.u8(..16) {
        0..=4 => (Some(OUTPUTS), 1),
        5 => (Some(SPECS), 1),
        6 => (None, 12),
        _ => (None, 1),
    };
    for _ in 0..count {
        let group = group.unwrap_or_else(|| random.usize(..GROUPS.len()));
        let new = GROUPS[group][random.usize(..GROUPS[group].len())].0.as_str();
        let was_there = words.contains(&new);
        words.retain(|word| look_up(word).is_some_and(|(other, _)| other != group));
        words.extend(Some(new).filter(|_| !was_there));
    }
}

/// The case's text, with one of its shaders edited.
fn edit_shader(case: &Case<'_>, donor: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let shaders = case.shaders();
    let chosen = random.usize(..shaders.len());
    let (stage, source) = shaders[chosen];
    let (source, donor) = (String::from_utf8_lossy(source), String::from_utf8_lossy(donor));
    let must_be_valid = random.u8(..8) > 0;
    let mut editor = Editor { random, tokens: &tokenise(&source), donor: &tokenise(&donor) };
    let mut compiler = case.compiler(stage);
    let mut mutants = (0..ATTEMPTS).map(|_| editor.edit());
    let mutant = mutants.find(|mutant| !must_be_valid || is_promising(&mut compiler, mutant))?;
    let mut sources: Vec<&[u8]> = shaders.iter().map(|&(_, source)| source).collect();
    sources[chosen] = mutant.as_bytes();
    Some(sources.join(DIVIDER.as_bytes()))
}

/// Whether the shader is valid, or makes the compiler panic.
fn is_promising(compiler: &mut Compiler, shader: &str) -> bool {
    // libFuzzer's hook would abort here, where the input that it saves is not this one.
    let hook = panic::take_hook();
    let verdict = panic::catch_unwind(AssertUnwindSafe(|| compiler.compile(shader, Options::empty()).is_ok()));
    panic::set_hook(hook);
    verdict.unwrap_or(true)
}

/// Copies as much as fits into libFuzzer's buffer, and gives its length.
pub fn store(mutant: &[u8], out: &mut [u8]) -> usize {
    let len = mutant.len().min(out.len());
    out[..len].copy_from_slice(&mutant[..len]);
    len
}

struct Editor<'a> {
    random: &'a mut Rng,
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
        format!("{}{text}\n{}", join(&tokens[..range.start]), join(&tokens[range.end..]))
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
        let start = self.position(tokens, |at| {
            at == 0 || matches!(tokens[at - 1], ";" | "{" | "}") || tokens[at - 1].starts_with('#')
        });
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
        match class_of(token) {
            Some(class) => self.word(CLASSES[class]),
            None if token.parse::<i64>().is_ok() => self.word(INTS),
            None if token.strip_suffix('u').is_some_and(|digits| digits.parse::<u32>().is_ok()) => self.word(UINTS),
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
