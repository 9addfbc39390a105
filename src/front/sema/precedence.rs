//! Folds the grammar's flat chains of operators into trees, by precedence and without recursion.

use super::Sema;
use crate::base::diagnostic::Outcome;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{ExprId, Precedence};
use crate::lang::Infix;

/// Operands with operators between them. All but the last operand are on the operator stack.
#[derive(Clone, Copy)]
pub(crate) struct Chain {
    last: ExprId,
    pending: u32,
}

impl Chain {
    pub fn of(operand: ExprId) -> Chain {
        Chain { last: operand, pending: 0 }
    }

    pub fn then(self, operand: ExprId) -> Chain {
        Chain { last: operand, ..self }
    }
}

/// An operator that has its left operand, and waits for the end of its right one.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    left: ExprId,
    /// For a conditional, the result when it holds.
    middle: ExprId,
    pos: Pos,
    operator: Infix,
    precedence: Precedence,
}

impl Sema<'_> {
    pub fn infix(&mut self, chain: Chain, token: &Token) -> Chain {
        let (operator, precedence) = token.lexeme.infix().expect("the grammar takes only these");
        self.push_operator(chain, operator, precedence, token.pos)
    }

    pub fn question(&mut self, chain: Chain, token: &Token) -> Outcome<Chain> {
        self.open(token)?;
        Ok(self.infix(chain, token))
    }

    pub fn colon(&mut self, chain: Chain, yes: ExprId) -> Chain {
        let yes = self.close(yes);
        if let Some(conditional) = self.scratch.operators.last_mut() {
            conditional.middle = yes;
        }
        chain
    }

    #[inline]
    fn push_operator(&mut self, mut chain: Chain, operator: Infix, precedence: Precedence, pos: Pos) -> Chain {
        // Assignments and conditionals group to the right, so they never end one another.
        let weakest_ended = precedence.max(Precedence::Or);
        while chain.pending > 0 && self.scratch.operators.last().is_some_and(|top| top.precedence >= weakest_ended) {
            chain = self.apply_last(chain);
        }
        self.scratch.operators.push(Pending { left: chain.last, middle: chain.last, pos, operator, precedence });
        Chain { pending: chain.pending + 1, ..chain }
    }

    fn apply_last(&mut self, Chain { last: right, pending }: Chain) -> Chain {
        let Pending { left, middle, pos, operator, .. } = self.scratch.operators.pop().expect("the chain counts them");
        let last = match operator {
            Infix::Binary(op) => self.binary(op, left, right, pos),
            Infix::Assign(op) => self.assign(op, left, right, pos),
            Infix::Conditional => self.conditional(left, middle, right, pos),
        };
        Chain { last, pending: pending - 1 }
    }

    #[inline]
    pub fn finish(&mut self, mut chain: Chain) -> ExprId {
        while chain.pending > 0 {
            chain = self.apply_last(chain);
        }
        chain.last
    }
}
