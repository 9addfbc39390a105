//! The operators and constructors.
//!
//! A value is its scalars in order, and a matrix goes column by column.

use std::cmp::Ordering;

use super::Number;
use crate::program::{Base, Scalar, Type};

/// Applies `function` to each component. A scalar stands for all of them.
pub fn each<const N: usize>(
    operands: &[impl AsRef<[Number]>],
    function: impl Fn([Number; N]) -> Number,
) -> Vec<Number> {
    let size = operands.iter().map(|operand| operand.as_ref().len()).max().unwrap_or(0);
    let component = |operand: &[Number], index: usize| operand[index % operand.len()];
    (0..size).map(|index| function(std::array::from_fn(|which| component(operands[which].as_ref(), index)))).collect()
}

pub fn sum(terms: impl Iterator<Item = Number>) -> Number {
    terms.fold(Number::ZERO, |total, term| total + term)
}

pub fn dot(left: &[Number], right: &[Number]) -> Number {
    sum(left.iter().zip(right).map(|(&left, &right)| left * right))
}

pub fn relation(left: Number, right: Number, holds: fn(Ordering) -> bool) -> Number {
    left.compare(right).map_or(Number::UNDEFINED, |order| Number::truth(holds(order)))
}

/// Integers wrap at 32 bits.
fn integer(operator: &str, scalar: Scalar, left: Number, right: Number) -> Number {
    let (a, b) = (left.value as i64, right.value as i64);
    let result = match operator {
        "+" => Some(a + b),
        "-" => Some(a - b),
        "*" => Some(a.wrapping_mul(b)),
        "/" => a.checked_div(b).filter(|&quotient| scalar.wrap(quotient) == quotient as f64),
        "%" => (a >= 0 && b > 0).then(|| a % b),
        "&" => Some(a & b),
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "<<" => (0..32).contains(&b).then(|| a << b),
        ">>" => (0..32).contains(&b).then(|| a >> b),
        _ => unreachable!("the operator {operator}"),
    };
    result.map_or(Number::UNDEFINED, |whole| Number::exact(scalar.wrap(whole)))
}

/// `-`, `~` or `+`.
pub fn unary(operator: &str, ty: Type, operand: Vec<Number>) -> Vec<Number> {
    match operator {
        "-" if ty.is_integer() => binary("-", [ty; 2], &[Number::ZERO], &operand),
        "-" => each(&[operand], |[x]| -x),
        "~" => binary("^", [ty; 2], &operand, &[-Number::ONE]),
        _ => operand,
    }
}

pub fn binary(operator: &str, types: [Type; 2], left: &[Number], right: &[Number]) -> Vec<Number> {
    let both = &[left, right];
    let compare = |holds: fn(Ordering) -> bool| each(both, |[a, b]| relation(a, b, holds));
    match (operator, types[0].base, types[1].base) {
        ("<", ..) => compare(Ordering::is_lt),
        (">", ..) => compare(Ordering::is_gt),
        ("<=", ..) => compare(Ordering::is_le),
        (">=", ..) => compare(Ordering::is_ge),
        ("==", ..) => vec![compare(Ordering::is_eq).into_iter().fold(Number::ONE, Number::min)],
        ("!=" | "^^", ..) => vec![compare(Ordering::is_ne).into_iter().fold(Number::ZERO, Number::max)],
        (_, Base::Vector(scalar, _), _) if scalar.is_integer() => each(both, |[a, b]| integer(operator, scalar, a, b)),
        ("*", Base::Matrix(columns, rows), Base::Matrix(..) | Base::Vector(_, 2..)) => {
            let cell = |column: &[Number], row: usize| sum((0..columns).map(|k| left[k * rows + row] * column[k]));
            right.chunks(columns).flat_map(|column| (0..rows).map(move |row| cell(column, row))).collect()
        }
        ("*", Base::Vector(_, 2..), Base::Matrix(_, rows)) => {
            right.chunks(rows).map(|column| dot(left, column)).collect()
        }
        ("*", ..) => each(both, |[a, b]| a * b),
        ("+", ..) => each(both, |[a, b]| a + b),
        ("-", ..) => each(both, |[a, b]| a - b),
        ("/", ..) => each(both, |[a, b]| a / b),
        _ => unreachable!("the operator {operator}"),
    }
}

fn convert(number: Number, from: Scalar, to: Scalar) -> Number {
    match (from, to) {
        (_, Scalar::Float) => number,
        (_, Scalar::Bool) => relation(number, Number::ZERO, Ordering::is_ne),
        (Scalar::Float, Scalar::Int) => number.stepped(f64::trunc),
        (Scalar::Float, _) => number.stepped(f64::trunc).provided(number.value >= 2.0 * number.error),
        _ => Number::exact(to.wrap(number.value as i64)),
    }
}

pub fn construct(ty: Type, types: &[Type], arguments: &[Vec<Number>]) -> Vec<Number> {
    let Some(to) = ty.scalar() else { return arguments.concat() };
    let mut values = Vec::new();
    for (from, argument) in types.iter().filter_map(|ty| ty.scalar()).zip(arguments) {
        values.extend(argument.iter().map(|&number| convert(number, from, to)));
    }
    let component = |index: usize| match (ty.base, types[0].base) {
        (Base::Matrix(_, rows), Base::Matrix(given_columns, given_rows)) => match (index / rows, index % rows) {
            (column, row) if column < given_columns && row < given_rows => values[column * given_rows + row],
            (column, row) => Number::truth(column == row),
        },
        (Base::Matrix(_, rows), _) if values.len() == 1 && index / rows != index % rows => Number::ZERO,
        _ => values[index % values.len()],
    };
    (0..ty.components()).map(component).collect()
}
