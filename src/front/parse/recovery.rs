//! Finds the errors that follow a syntax error.
//!
//! The parser is built for speed, and stops at one. So the statement at fault is taken out, and the rest is
//! parsed again. A shader with no syntax error never comes here.

use std::ops::Range;

use super::error::{self, SyntaxError};
use super::{Parser, Stop};
use crate::base::diagnostic::{Edit, Log};
use crate::base::intern::Symbol;
use crate::front::extent::Tokens;
use crate::front::preprocess::{Token, Unit};
use crate::ir::Shader;
use crate::lang::{Lexeme, Terminal};

const MOST_PARSES: usize = 20;
/// In all further parses together, so that they cost no more than one shader at the limit.
const MOST_TOKENS: usize = 1 << 20;

#[cold]
pub(super) fn report_all(parser: &mut Parser<'_>, unit: &Unit<'_>, mut stop: Stop, log: &mut Log) {
    let mut goes_on = report(unit.tokens, &stop, parser.shader, log);
    let (mut tokens, mut excused, mut later) = (unit.tokens.to_vec(), Vec::<Symbol>::new(), Log::default());
    for _ in 0..MOST_PARSES.min(MOST_TOKENS / tokens.len().max(1)) {
        let Some(statement) = faulty_statement(&tokens, &stop).filter(|_| goes_on) else { return };
        excused.extend(tokens.drain(statement.clone()).filter_map(|token| token.word()));
        let Some(resumed) = tokens.get(statement.start).map(|token| token.pos) else { return };
        parser.shader.clear_code();
        let next = parser.run(&Unit { tokens: &tokens, ..*unit }, &excused, &mut later);
        log.absorb(&mut later, resumed);
        let Some(next) = next else { return };
        stop = next;
        goes_on = match tokens.get(stop.index).map(|token| token.terminal) {
            // Its `if` may be what was taken out.
            Some(Terminal::Else) => true,
            // Such as the `}` of a struct that has lost its only field, or a brace that went with the statement.
            Some(Terminal::CloseBrace) | None if stop.index == statement.start || !stop.in_function => false,
            _ => report(&tokens, &stop, parser.shader, log),
        };
    }
}

/// Logs a syntax error, and says whether it is worth reading on.
fn report(tokens: &[Token], stop: &Stop, shader: &Shader, log: &mut Log) -> bool {
    let (before, rest) = tokens.split_at(stop.index);
    let (found, error) = (rest.first(), error::explain(before, rest.first(), &stop.expected, stop.in_function, shader));
    log.error(found.map_or(shader.summary.end, |token| token.pos), &error);
    match (error, found) {
        (SyntaxError::UnexpectedEnd(_) | SyntaxError::NestedFunction(_), _) => {
            let open = Tokens(before).open_brace();
            open.into_iter().for_each(|open| log.relate(before[open].pos, "this '{' is still open"));
            return false;
        }
        (SyntaxError::EmptyStruct, _) => return false,
        (SyntaxError::ReplacedWord(_, word), Some(found)) => {
            log.suggest(format!("write '{word}'"), Some(Edit::Replace(found.pos, word.to_owned())));
        }
        (SyntaxError::Unexpected(_, error::EXPECTED_SEMICOLON), _) if let Some(&Token { pos, .. }) = before.last() => {
            log.suggest(
                "add ';'".to_owned(),
                Some(Edit::Wrap { first: pos, last: pos, before: String::new(), after: ";".to_owned() }),
            );
        }
        _ => {}
    }
    // A file in another encoding has such a byte in every statement.
    found.is_some_and(|found| found.lexeme != Lexeme::Stray || char::from_u32(found.value).is_some_and(|it| it != '\0'))
}

/// The statement or the header that holds the error, with braces that cannot stand without it.
fn faulty_statement(tokens: &[Token], stop: &Stop) -> Option<Range<usize>> {
    use Terminal::{Assign, CloseBrace, For, OpenBrace, Semicolon, Struct, Switch};
    let (mut start, mut clauses) = (0, 0);
    for (index, token) in tokens.iter().enumerate() {
        let is_past = index >= stop.index;
        match token.terminal {
            For => clauses = 2,
            Semicolon if clauses > 0 => clauses -= 1,
            Semicolon | OpenBrace | CloseBrace if !is_past => (start, clauses) = (index + 1, 0),
            Semicolon => return Some(start..index + 1),
            CloseBrace => return Some(start..index.max(start + 1)),
            OpenBrace => {
                let has = |terminal: Terminal| tokens[start..index].iter().any(|token| token.terminal == terminal);
                let is_list = index > start && tokens[index - 1].terminal == Assign;
                if stop.in_function && !is_list && !has(Struct) && !has(Switch) && index > start {
                    return Some(start..index);
                }
                let end = Tokens(tokens).partner(index)? + 1;
                let declarators = tokens[end..].iter().take(2).position(|token| token.terminal == Semicolon);
                return Some(start..end + declarators.map_or(0, |last| last + 1));
            }
            _ => {}
        }
    }
    None
}
