//! Folds the grammar's flat chains of operators into trees, by precedence and without recursion.

use super::Sema;
use crate::base::diagnostic::Outcome;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{ExprId, Precedence, UnaryOp};
use crate::lang::Infix;

/// Operands with operators between them. All but the last operand are on the operator stack.
#[derive(Clone, Copy)]
pub(crate) struct Chain {
    last: ExprId,
    pending: u32,
}

impl Chain {
    /// Before its first prefix operator.
    pub const EMPTY: Chain = Chain { last: ExprId::new(0), pending: 0 };

    pub fn of(operand: ExprId) -> Chain {
        Chain { last: operand, pending: 0 }
    }

    pub fn then(self, operand: ExprId) -> Chain {
        Chain { last: operand, ..self }
    }

    #[inline]
    pub fn map(self, postfix: impl FnOnce(ExprId) -> ExprId) -> Chain {
        self.then(postfix(self.last))
    }

    pub(super) fn is_lone_operand(self) -> bool {
        self.pending == 0
    }
}

#[derive(Clone, Copy)]
enum Operator {
    Infix(Infix),
    Prefix(UnaryOp),
}

/// An operator that has its left operand if it takes one, and waits for the end of its right one.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    left: ExprId,
    /// For a conditional, the result when it holds.
    middle: ExprId,
    pos: Pos,
    operator: Operator,
    precedence: Precedence,
}

impl Sema<'_> {
    #[inline(always)]
    pub fn infix(&mut self, chain: Chain, token: &Token) -> Chain {
        let (operator, precedence) = token.lexeme.infix().expect("the grammar takes only these");
        self.push_operator(chain, operator, precedence, token.pos)
    }

    pub fn prefix(&mut self, chain: Chain, token: &Token) -> Chain {
        let operator = Operator::Prefix(UnaryOp::of(token.lexeme, false).expect("the grammar takes only these"));
        let (left, pos) = (chain.last, token.pos);
        self.scratch.operators.push(Pending { left, middle: left, pos, operator, precedence: Precedence::Prefix });
        Chain { pending: chain.pending + 1, ..chain }
    }

    pub fn infix_and_prefix(&mut self, chain: Chain, infix: &Token, prefix: &Token) -> Chain {
        let chain = self.infix(chain, infix);
        self.prefix(chain, prefix)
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

    #[inline(always)]
    fn push_operator(&mut self, mut chain: Chain, operator: Infix, precedence: Precedence, pos: Pos) -> Chain {
        // Assignments and conditionals group to the right, so they never end one another.
        let weakest_ended = precedence.max(Precedence::Or);
        while chain.pending > 0 && self.scratch.operators.last().is_some_and(|top| top.precedence >= weakest_ended) {
            chain = self.apply_last(chain);
        }
        self.scratch.operators.push(Pending {
            left: chain.last,
            middle: chain.last,
            pos,
            operator: Operator::Infix(operator),
            precedence,
        });
        Chain { pending: chain.pending + 1, ..chain }
    }

    fn apply_last(&mut self, Chain { last: right, pending }: Chain) -> Chain {
        let Pending { left, middle, pos, operator, .. } = self.scratch.operators.pop().expect("the chain counts them");
        let last = match operator {
            Operator::Prefix(op) => self.unary(op, right, pos),
            Operator::Infix(Infix::Binary(op)) => self.binary(op, left, right, pos),
            Operator::Infix(Infix::Assign(op)) => self.assign(op, left, right, pos),
            Operator::Infix(Infix::Conditional) => self.conditional(left, middle, right, pos),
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
