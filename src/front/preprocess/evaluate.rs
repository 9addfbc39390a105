//! The integer expressions of `#if`, `#elif` and `#line`, in wrapping 32-bit arithmetic.

use super::error::{Fault, PreprocessError};
use super::line::Line;
use super::token::{Token, TokenFlags};
use crate::base::limits;
use crate::lang::{Lexeme, Terminal};

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// In an operand that `&&` or `||` skips, where only the syntax matters.
    skipped: bool,
}

/// Reads one expression from tokens whose macros are expanded.
pub(super) fn evaluate(line: &mut Line<'_>) -> Result<i32, Fault> {
    binary(line, 0, Place { depth: 0, skipped: false })
}

fn binding_power(lexeme: Lexeme) -> u8 {
    match lexeme {
        Lexeme::Or => 1,
        Lexeme::And => 2,
        Lexeme::BitOr => 3,
        Lexeme::BitXor => 4,
        Lexeme::BitAnd => 5,
        Lexeme::Equal | Lexeme::NotEqual => 6,
        Lexeme::Less | Lexeme::LessEqual | Lexeme::Greater | Lexeme::GreaterEqual => 7,
        Lexeme::ShiftLeft | Lexeme::ShiftRight => 8,
        Lexeme::Add | Lexeme::Subtract => 9,
        Lexeme::Multiply | Lexeme::Divide | Lexeme::Remainder => 10,
        _ => 0,
    }
}

/// Reads operators for as long as they bind more tightly than `power`.
fn binary(line: &mut Line<'_>, power: u8, place: Place) -> Result<i32, Fault> {
    let mut left = operand(line, place)?;
    while let Some(operator) = line.rest.first().filter(|next| binding_power(next.lexeme) > power) {
        line.next();
        let decided = matches!((operator.lexeme, left != 0), (Lexeme::Or, true) | (Lexeme::And, false));
        let inner = Place { depth: place.depth + 1, skipped: place.skipped || decided };
        let right = binary(line, binding_power(operator.lexeme), inner)?;
        left = if place.skipped { 0 } else { apply(operator, left, right)? };
    }
    Ok(left)
}

fn apply(operator: &Token, left: i32, right: i32) -> Result<i32, Fault> {
    let text = operator.lexeme.text();
    Ok(match operator.lexeme {
        Lexeme::Divide | Lexeme::Remainder if right == 0 => {
            return Err(PreprocessError::DivisionByZero(text).at(operator.pos));
        }
        Lexeme::ShiftLeft | Lexeme::ShiftRight if !(0..32).contains(&right) => {
            return Err(PreprocessError::ShiftOutOfRange(text).at(operator.pos));
        }
        Lexeme::Or => (left != 0 || right != 0).into(),
        Lexeme::And => (left != 0 && right != 0).into(),
        Lexeme::BitOr => left | right,
        Lexeme::BitXor => left ^ right,
        Lexeme::BitAnd => left & right,
        Lexeme::Equal => (left == right).into(),
        Lexeme::NotEqual => (left != right).into(),
        Lexeme::Less => (left < right).into(),
        Lexeme::LessEqual => (left <= right).into(),
        Lexeme::Greater => (left > right).into(),
        Lexeme::GreaterEqual => (left >= right).into(),
        Lexeme::ShiftLeft => left << right,
        Lexeme::ShiftRight => left >> right,
        Lexeme::Add => left.wrapping_add(right),
        Lexeme::Subtract => left.wrapping_sub(right),
        Lexeme::Multiply => left.wrapping_mul(right),
        Lexeme::Divide => left.wrapping_div(right),
        _ => left.wrapping_rem(right),
    })
}

fn operand(line: &mut Line<'_>, place: Place) -> Result<i32, Fault> {
    let starts_operand = |token: &&Token| {
        token.is_integer()
            || matches!(token.terminal, Terminal::Sign | Terminal::Prefix | Terminal::OpenParen)
            || matches!(token.lexeme, Lexeme::Name | Lexeme::Complement)
    };
    let token = line.rest.first().filter(starts_operand).ok_or_else(|| line.expected("an integer expression"))?;
    line.next();
    limits::NESTING.check(place.depth, token.pos)?;
    let inner = Place { depth: place.depth + 1, ..place };
    Ok(match token.lexeme {
        Lexeme::Add => operand(line, inner)?,
        Lexeme::Subtract => operand(line, inner)?.wrapping_neg(),
        Lexeme::Complement => !operand(line, inner)?,
        Lexeme::Not => (operand(line, inner)? == 0).into(),
        Lexeme::OpenParen => {
            let value = binary(line, 0, inner)?;
            line.expect(Lexeme::CloseParen, "')'")?;
            value
        }
        _ if place.skipped => 0,
        Lexeme::Name => return Err(line.fault(token, PreprocessError::UndefinedName)),
        _ if token.flags.contains(TokenFlags::OVERFLOWED) => return Err(PreprocessError::IntegerOverflow.at(token.pos)),
        _ => token.value as i32,
    })
}
