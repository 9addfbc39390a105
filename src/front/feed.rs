//! The tokens on their way to the parser.

use std::cell::Cell;
use std::slice::Iter;

use super::preprocess::Token;

/// The parser reads from it while sema, which the parser calls, may add a mark.
pub(crate) struct Feed<'t> {
    rest: Cell<Iter<'t, Token>>,
    /// What follows the mark, while `rest` is the mark.
    resumed: Cell<&'t [Token]>,
}

impl<'t> Feed<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        Feed { rest: Cell::new(tokens.iter()), resumed: Cell::new(&[]) }
    }

    #[inline]
    pub fn next(&self) -> Option<&'t Token> {
        let mut rest = self.rest();
        let Some(next) = rest.next() else { return self.resume() };
        self.rest.set(rest);
        Some(next)
    }

    #[cold]
    #[inline(never)]
    fn resume(&self) -> Option<&'t Token> {
        let (next, rest) = self.resumed.take().split_first()?;
        self.rest.set(rest.iter());
        Some(next)
    }

    /// How many tokens the parser has yet to read.
    pub fn unread(&self) -> usize {
        self.rest().len().max(self.resumed.get().len())
    }

    #[inline]
    fn rest(&self) -> Iter<'t, Token> {
        let rest = self.rest.take();
        self.rest.set(rest.clone());
        rest
    }

    /// Puts a [`Token::STRUCT_MARK`] after the token that the parser is looking at.
    pub fn mark_struct(&self) {
        self.resumed.set(self.rest.replace([Token::STRUCT_MARK].iter()).as_slice());
    }
}
