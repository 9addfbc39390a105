//! A cursor over the tokens of one directive.

use super::error::{Fault, PreprocessError};
use super::token::Token;
use crate::base::intern::Interner;
use crate::base::source::Pos;
use crate::lang::Lexeme;

pub(super) struct Line<'a> {
    pub rest: &'a [Token],
    /// Where a missing token is reported: the directive's name.
    pub pos: Pos,
    pub names: &'a Interner,
}

impl<'a> Line<'a> {
    pub fn next(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    pub fn eat(&mut self, lexeme: Lexeme) -> Option<&'a Token> {
        self.rest.first().filter(|token| token.lexeme == lexeme).and_then(|_| self.next())
    }

    pub fn expect(&mut self, lexeme: Lexeme, what: &'static str) -> Result<&'a Token, Fault> {
        self.eat(lexeme).ok_or_else(|| self.expected(what))
    }

    pub fn expect_end(&self) -> Result<(), Fault> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// The error that the next token is not `what`.
    #[cold]
    pub fn expected(&self, what: &'static str) -> Fault {
        match self.rest.first() {
            Some(token) => PreprocessError::Expected(token.spelling(self.names), what).at(token.pos),
            None => PreprocessError::Missing(what).at(self.pos),
        }
    }

    /// An error about `token`, by its spelling.
    #[cold]
    pub fn fault(&self, token: &Token, error: fn(String) -> PreprocessError) -> Fault {
        error(token.spelling(self.names)).at(token.pos)
    }
}
