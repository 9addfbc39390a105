//! The tokens on their way to the parser.

use std::cell::Cell;

use super::preprocess::Token;

/// The parser reads from it while sema, which the parser calls, may add a mark.
pub(crate) struct Feed<'t> {
    rest: Cell<&'t [Token]>,
    /// What follows the mark, while `rest` is the mark.
    resumed: Cell<&'t [Token]>,
}

impl<'t> Feed<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        Feed { rest: Cell::new(tokens), resumed: Cell::new(&[]) }
    }

    #[inline]
    pub fn next(&self) -> Option<&'t Token> {
        let (next, rest) = self.rest.get().split_first().or_else(|| self.resume())?;
        self.rest.set(rest);
        Some(next)
    }

    #[cold]
    fn resume(&self) -> Option<(&'t Token, &'t [Token])> {
        self.resumed.take().split_first()
    }

    /// How many tokens the parser has yet to read.
    pub fn unread(&self) -> usize {
        self.rest.get().len().max(self.resumed.get().len())
    }

    /// Puts a [`Token::STRUCT_MARK`] after the token that the parser is looking at.
    pub fn mark_struct(&self) {
        self.resumed.set(self.rest.replace(&[Token::STRUCT_MARK]));
    }
}
