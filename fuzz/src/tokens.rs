//! A rough reading of a shader, which is enough to edit it.

use std::ops::Range;

use crate::vocabulary::{KEYWORD_CLASSES, class_of};

/// Drops line comments, and keeps a directive as one token.
pub fn tokenise(mut text: &str) -> Vec<&str> {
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
            [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
            [b'+' | b'-' | b'*' | b'/' | b'<' | b'>' | b'=' | b'!' | b'%' | b'&' | b'|' | b'^', b'=', ..] => 2,
            [first @ (b'+' | b'-' | b'&' | b'|' | b'^' | b'<' | b'>'), second, ..] if first == second => 2,
            _ => run(&is_word_part).max(text.ceil_char_boundary(1)),
        };
        let (token, rest) = text.split_at(len);
        tokens.extend(Some(token).filter(|token| !token.starts_with("//")));
        text = rest;
    }
}

pub fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && class_of(token).is_none_or(|class| class >= KEYWORD_CLASSES)
}

pub fn join(tokens: &[&str]) -> String {
    let mut text = String::new();
    for &token in tokens {
        let is_directive = token.starts_with('#');
        text.push_str(if is_directive && !text.is_empty() && !text.ends_with('\n') { "\n" } else { "" });
        text.push_str(token);
        text.push(if is_directive || matches!(token, ";" | "{" | "}") { '\n' } else { ' ' });
    }
    text
}

/// From `start` to the first token outside brackets that `is_last` accepts, or to a closing bracket.
pub fn extent(tokens: &[&str], start: usize, is_last: impl Fn(&str, &str) -> bool) -> Range<usize> {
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
