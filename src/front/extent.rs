//! Finds where a construct starts and ends among the tokens, which the IR does not keep. Only errors need it.

use super::preprocess::Token;
use crate::lang::{Infix, Precedence, Terminal};

/// The first and last token of an expression, and whether a swizzle can follow it with no parentheses.
pub(super) struct Extent {
    pub first: usize,
    pub last: usize,
    pub is_postfix: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'t>(pub &'t [Token]);

impl Tokens<'_> {
    fn at(self, index: usize) -> Terminal {
        self.0.get(index).map_or(Terminal::Invalid, |token| token.terminal)
    }

    fn before(self, index: usize) -> Terminal {
        self.at(index.wrapping_sub(1))
    }

    /// The bracket or brace that pairs with the one at `index`.
    pub fn partner(self, index: usize) -> Option<usize> {
        use Terminal::{CloseBrace, CloseBracket, CloseParen, OpenBrace, OpenBracket, OpenParen};
        let (other, step) = match self.at(index) {
            OpenParen => (CloseParen, 1),
            OpenBracket => (CloseBracket, 1),
            OpenBrace => (CloseBrace, 1),
            CloseParen => (OpenParen, -1),
            CloseBracket => (OpenBracket, -1),
            CloseBrace => (OpenBrace, -1),
            _ => return None,
        };
        let (mut place, mut open) = (index, 1);
        while open > 0 {
            place = place.checked_add_signed(step).filter(|&place| place < self.0.len())?;
            open += i32::from(self.at(place) == self.at(index)) - i32::from(self.at(place) == other);
        }
        Some(place)
    }

    /// The innermost `{` that is open after the last token.
    pub fn open_brace(self) -> Option<usize> {
        let mut closed = 0;
        self.0.iter().rposition(|token| {
            closed +=
                i32::from(token.terminal == Terminal::CloseBrace) - i32::from(token.terminal == Terminal::OpenBrace);
            closed < 0
        })
    }

    /// The expression whose name, literal or operator is at `root`. There is none for `=`, `?:` and the comma.
    pub fn expression(self, root: usize) -> Option<Extent> {
        if let Some(precedence) = self.binary_operator(root) {
            let (mut first, mut last) = (self.operand_start(root - 1)?, self.operand_end(root + 1)?);
            while self.binary_operator(first.wrapping_sub(1)).is_some_and(|other| other >= precedence) {
                first = self.operand_start(first - 2)?;
            }
            while self.binary_operator(last + 1).is_some_and(|other| other > precedence) {
                last = self.operand_end(last + 2)?;
            }
            return Some(Extent { first, last, is_postfix: false });
        }
        let (first, last) = match self.at(root) {
            _ if self.is_prefix(root) => {
                return Some(Extent { first: root, last: self.operand_end(root)?, is_postfix: false });
            }
            Terminal::Name | Terminal::Type | Terminal::Literal | Terminal::Increment => {
                (self.postfix_start(root)?, self.operand_end(root))
            }
            Terminal::OpenBracket => (self.postfix_start(root.checked_sub(1)?)?, self.partner(root)),
            _ => return None,
        };
        Some(Extent { first, last: if self.at(root) == Terminal::Increment { root } else { last? }, is_postfix: true })
    }

    fn follows_operand(self, index: usize) -> bool {
        use Terminal::{CloseBracket, CloseParen, Increment, Literal, Name};
        let last = self.0[..index.min(self.0.len())].iter().rfind(|token| token.terminal != Increment);
        last.is_some_and(|last| matches!(last.terminal, Name | Literal | CloseParen | CloseBracket))
    }

    fn is_prefix(self, index: usize) -> bool {
        matches!(self.at(index), Terminal::Sign | Terminal::Prefix | Terminal::Increment)
            && !self.follows_operand(index)
    }

    fn binary_operator(self, index: usize) -> Option<Precedence> {
        let (infix, precedence) = self.0.get(index)?.lexeme.infix()?;
        (matches!(infix, Infix::Binary(_)) && precedence > Precedence::Comma && self.follows_operand(index))
            .then_some(precedence)
    }

    fn operand_end(self, mut last: usize) -> Option<usize> {
        while self.is_prefix(last) {
            last += 1;
        }
        last = self.partner(last).unwrap_or(last);
        loop {
            last = match self.at(last + 1) {
                Terminal::OpenParen | Terminal::OpenBracket => self.partner(last + 1)?,
                Terminal::Dot => last + 2,
                Terminal::Increment => last + 1,
                _ => return (last < self.0.len()).then_some(last),
            };
        }
    }

    fn operand_start(self, last: usize) -> Option<usize> {
        let mut first = self.postfix_start(last)?;
        while self.is_prefix(first.wrapping_sub(1)) {
            first -= 1;
        }
        Some(first)
    }

    fn postfix_start(self, mut place: usize) -> Option<usize> {
        loop {
            place = match self.at(place) {
                Terminal::CloseParen | Terminal::CloseBracket => self.partner(place)?,
                Terminal::OpenParen
                    if !matches!(self.before(place), Terminal::Name | Terminal::Type | Terminal::CloseBracket) =>
                {
                    return Some(place);
                }
                Terminal::OpenParen | Terminal::OpenBracket | Terminal::Increment => place.checked_sub(1)?,
                _ if self.before(place) == Terminal::Dot => place.checked_sub(2)?,
                _ => return Some(place),
            };
        }
    }
}
