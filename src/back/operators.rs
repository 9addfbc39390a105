//! The operators that GLSL and HLSL write alike, with only the parentheses that keep their grouping.

use super::writer::Writer;
use crate::ir::{BinaryOp, ExprId, ExprKind, Precedence, Shader, Swizzle, TypeId, UnaryOp};

/// An operator of a chain such as `a + b + c`, and its right operand.
#[derive(Clone, Copy)]
pub(super) struct Link {
    op: BinaryOp,
    right: ExprId,
    /// Whether the chain up to here is in parentheses.
    closes: bool,
}

/// An operator with its spaces, padded, and how tightly its right operand must bind.
#[derive(Clone, Copy)]
struct Infix {
    text: [u8; 4],
    len: u8,
    least: Precedence,
}

/// By operator.
static INFIXES: [Infix; BinaryOp::ALL.len()] = {
    let mut table = [Infix { text: *b",   ", len: 2, least: Precedence::Assignment }; _];
    let mut index = 0;
    while index < table.len() {
        let op = BinaryOp::ALL[index];
        if !matches!(op, BinaryOp::Comma) {
            let mut text = [b' '; 4];
            text.split_at_mut(1).1.split_at_mut(op.text().len()).0.copy_from_slice(op.text().as_bytes());
            table[op as usize] = Infix { text, len: op.text().len() as u8 + 2, least: tighter_than(op) };
        }
        index += 1;
    }
    table
};

/// A right operand binds more tightly than its operator, since floats do not associate.
const fn tighter_than(op: BinaryOp) -> Precedence {
    let (mut least, mut index) = (Precedence::Prefix, 0);
    while index < BinaryOp::ALL.len() {
        let other = BinaryOp::ALL[index].precedence();
        if other as u8 > op.precedence() as u8 && (other as u8) < least as u8 {
            least = other;
        }
        index += 1;
    }
    least
}

/// A printer of expressions. Each `least` is how tightly one must bind to need no parentheses.
pub(super) trait Operators<'a>: Sized {
    fn shader(&self) -> &'a Shader;

    fn out(&mut self) -> &mut Writer;

    /// The links of the chains being written, the innermost last.
    fn links(&mut self) -> &mut Vec<Link>;

    /// Any expression.
    fn operand(&mut self, id: ExprId, least: Precedence);

    /// What the code has between the operands of a `Binary`, unless it spells that some other way.
    fn operator(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<BinaryOp>;

    /// An expression where a comma would separate it from another.
    #[inline]
    fn argument(&mut self, id: ExprId) {
        self.operand(id, Precedence::Assignment);
    }

    #[inline]
    fn grouped(&mut self, needs_parentheses: bool, write: impl FnOnce(&mut Self)) {
        if needs_parentheses {
            self.out().byte(b'(');
        }
        write(self);
        if needs_parentheses {
            self.out().byte(b')');
        }
    }

    fn arguments(&mut self, operands: &[ExprId]) {
        self.out().byte(b'(');
        for (index, &operand) in operands.iter().enumerate() {
            if index > 0 {
                self.out().text(", ");
            }
            self.argument(operand);
        }
        self.out().byte(b')');
    }

    #[inline]
    fn unary(&mut self, op: UnaryOp, operand: ExprId, least: Precedence) {
        if op.is_postfix() {
            self.operand(operand, Precedence::Postfix);
            return self.out().text(op.text());
        }
        self.grouped(Precedence::Prefix < least, |printer| {
            printer.out().text(op.text());
            // Two signs side by side would be one token.
            printer.operand(operand, if op == UnaryOp::Not { Precedence::Prefix } else { Precedence::Postfix });
        });
    }

    #[inline]
    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId, least: Precedence) {
        self.grouped(Precedence::Assignment < least, |printer| {
            printer.operand(target, Precedence::Prefix);
            match op.map(|op| &INFIXES[op as usize]) {
                None => printer.out().text(" = "),
                Some(Infix { text, len, .. }) => {
                    printer.out().prefix(text, usize::from(len - 1));
                    printer.out().text("= ");
                }
            }
            printer.argument(value);
        });
    }

    #[inline]
    fn index(&mut self, base: ExprId, index: ExprId) {
        self.operand(base, Precedence::Postfix);
        self.out().byte(b'[');
        self.argument(index);
        self.out().byte(b']');
    }

    #[inline]
    fn swizzle(&mut self, base: ExprId, swizzle: Swizzle) {
        self.operand(base, Precedence::Postfix);
        self.out().byte(b'.');
        self.out().prefix(&swizzle.letters(), swizzle.components().len());
    }

    /// A binary operation and those down its left side, which may be any number.
    #[inline]
    fn chain(&mut self, mut op: BinaryOp, mut left: ExprId, mut right: ExprId, mut least: Precedence) {
        let outer_links = self.links().len();
        let mut link = loop {
            let link = Link { op, right, closes: op.precedence() < least };
            if link.closes {
                self.out().byte(b'(');
            }
            least = op.precedence();
            let ExprKind::Binary(inner_op, inner_left, inner_right) = self.shader().exprs[left].kind else {
                break link;
            };
            let Some(inner_op) = self.operator(inner_op, inner_left, inner_right) else { break link };
            self.links().push(link);
            (op, left, right) = (inner_op, inner_left, inner_right);
        };
        self.operand(left, least);
        loop {
            self.infix(link);
            match self.links()[outer_links..].last() {
                Some(&next) => link = next,
                None => return,
            }
            self.links().pop();
        }
    }

    #[inline]
    fn infix(&mut self, Link { op, right, closes }: Link) {
        let Infix { ref text, len, least } = INFIXES[op as usize];
        self.out().prefix(text, len.into());
        self.operand(right, least);
        if closes {
            self.out().byte(b')');
        }
    }

    /// A branch of `?:`. A `void` one is given a value, since nests of those crash Mesa's linker.
    #[inline]
    fn branch(&mut self, id: ExprId, least: Precedence) {
        let is_void = self.shader().exprs[id].ty == TypeId::VOID;
        self.grouped(is_void, |printer| {
            printer.operand(id, least);
            if is_void {
                printer.out().text(", 0");
            }
        });
    }

    /// A `?:` and those down its last operand, which may be any number.
    fn ladder(&mut self, mut condition: ExprId, mut yes: ExprId, mut no: ExprId, least: Precedence) {
        self.grouped(Precedence::Conditional < least, |printer| {
            loop {
                printer.operand(condition, Precedence::Or);
                printer.out().text(" ? ");
                printer.branch(yes, Precedence::Assignment);
                printer.out().text(" : ");
                let ExprKind::Conditional(next_condition, next_yes, next_no) = printer.shader().exprs[no].kind else {
                    break printer.branch(no, Precedence::Conditional);
                };
                (condition, yes, no) = (next_condition, next_yes, next_no);
            }
        });
    }
}
