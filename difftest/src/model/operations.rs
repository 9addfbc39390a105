//! The operators, constructors and built-in functions, by the formulas of the specification.
//!
//! A value is its scalars in order, and a matrix goes column by column.

use std::cmp::Ordering;
use std::f64::consts::{LOG2_E, PI};

use super::number::Number;
use super::textures;
use crate::program::{Base, Scalar, Type};

const ZERO: Number = Number::ZERO;
const ONE: Number = Number::ONE;
const TWO: Number = Number::exact(2.0);

/// Applies `function` to each component. A scalar stands for all of them.
fn each<const N: usize>(operands: &[impl AsRef<[Number]>], function: impl Fn([Number; N]) -> Number) -> Vec<Number> {
    let size = operands.iter().map(|operand| operand.as_ref().len()).max().unwrap_or(0);
    let component = |operand: &[Number], index: usize| operand[index % operand.len()];
    (0..size).map(|index| function(std::array::from_fn(|which| component(operands[which].as_ref(), index)))).collect()
}

fn sum(terms: impl Iterator<Item = Number>) -> Number {
    terms.fold(ZERO, |total, term| total + term)
}

fn dot(left: &[Number], right: &[Number]) -> Number {
    sum(left.iter().zip(right).map(|(&left, &right)| left * right))
}

fn length(vector: &[Number]) -> Number {
    dot(vector, vector).smooth(|square| square.max(0.0).sqrt(), 0.0)
}

fn relation(left: Number, right: Number, holds: fn(Ordering) -> bool) -> Number {
    left.compare(right).map_or(Number::UNDEFINED, |order| Number::truth(holds(order)))
}

fn sine(angle: Number, function: fn(f64) -> f64) -> Number {
    Number { value: function(angle.value), error: angle.error + 1e-6 * (1.0 + angle.value.abs()) }
}

fn exp2(power: Number) -> Number {
    power.smooth(f64::exp2, 0.0)
}

fn log2(number: Number) -> Number {
    number.smooth(f64::log2, 1e-6)
}

fn atan2(y: Number, x: Number) -> Number {
    let radius = y.value.hypot(x.value);
    let is_off_the_cut = ZERO.is_below(x) || ZERO.is_below(y.abs());
    Number { value: y.value.atan2(x.value), error: 2.0 * (x.error + y.error) / radius + 2e-5 }.provided(is_off_the_cut)
}

fn mix(from: Number, to: Number, share: Number) -> Number {
    // Drivers use either formula.
    let (first, second) = (from + share * (to - from), from * (ONE - share) + to * share);
    Number { error: first.error.max(second.error), ..first }
}

pub fn binary(operator: &str, types: [Type; 2], left: &[Number], right: &[Number]) -> Vec<Number> {
    let both = &[left, right];
    match (operator, types[0].base, types[1].base) {
        ("*", Base::Matrix(size), Base::Matrix(_) | Base::Vector(_, 2..)) => {
            let cell = |column: &[Number], row: usize| sum((0..size).map(|k| left[k * size + row] * column[k]));
            right.chunks(size).flat_map(|column| (0..size).map(move |row| cell(column, row))).collect()
        }
        ("*", Base::Vector(_, 2..), Base::Matrix(size)) => right.chunks(size).map(|column| dot(left, column)).collect(),
        ("*", ..) => each(both, |[a, b]| a * b),
        ("+", ..) => each(both, |[a, b]| a + b),
        ("-", ..) => each(both, |[a, b]| a - b),
        ("/", Base::Vector(Scalar::Int, _), _) => each(both, |[a, b]| Number::exact((a.value / b.value).trunc())),
        ("/", ..) => each(both, |[a, b]| a / b),
        ("<", ..) => built_in("lessThan", both),
        (">", ..) => built_in("greaterThan", both),
        ("<=", ..) => built_in("lessThanEqual", both),
        (">=", ..) => built_in("greaterThanEqual", both),
        ("==", ..) => built_in("all", &[built_in("equal", both)]),
        ("!=" | "^^", ..) => built_in("any", &[built_in("notEqual", both)]),
        _ => unreachable!("the operator {operator}"),
    }
}

pub fn construct(ty: Type, first: Type, values: Vec<Number>) -> Vec<Number> {
    let Some(scalar) = ty.scalar() else { return values };
    let convert = |number: Number| match scalar {
        Scalar::Float => number,
        Scalar::Int => number.stepped(f64::trunc),
        Scalar::Bool => relation(number, ZERO, Ordering::is_ne),
    };
    let component = |index: usize| match (ty.base, first.base) {
        (Base::Matrix(size), Base::Matrix(given)) => match (index / size, index % size) {
            (column, row) if column < given && row < given => values[column * given + row],
            (column, row) => Number::truth(column == row),
        },
        (Base::Matrix(size), _) if values.len() == 1 && index / size != index % size => ZERO,
        _ => values[index % values.len()],
    };
    (0..ty.components()).map(component).map(convert).collect()
}

pub fn built_in(name: &str, all: &[impl AsRef<[Number]>]) -> Vec<Number> {
    let argument = |index: usize| all[index].as_ref();
    match name {
        "radians" => each(all, |[x]| x * Number::new(PI / 180.0)),
        "degrees" => each(all, |[x]| x * Number::new(180.0 / PI)),
        "sin" => each(all, |[x]| sine(x, f64::sin)),
        "cos" => each(all, |[x]| sine(x, f64::cos)),
        "tan" => each(all, |[x]| sine(x, f64::sin) / sine(x, f64::cos)),
        // Mesa computes these three by short polynomials.
        "asin" => each(all, |[x]| x.smooth(f64::asin, 3e-4)),
        "acos" => each(all, |[x]| x.smooth(f64::acos, 3e-4)),
        "atan" if all.len() == 1 => each(all, |[x]| x.smooth(f64::atan, 2e-5)),
        "atan" => each(all, |[y, x]| atan2(y, x)),
        "pow" => each(all, |[x, y]| exp2(y * log2(x))),
        "exp" => each(all, |[x]| exp2(x * Number::new(LOG2_E))),
        "log" => each(all, |[x]| log2(x) / Number::new(LOG2_E)),
        "exp2" => each(all, |[x]| exp2(x)),
        "log2" => each(all, |[x]| log2(x)),
        "sqrt" => each(all, |[x]| x.smooth(f64::sqrt, 0.0)),
        "inversesqrt" => each(all, |[x]| ONE / x.smooth(f64::sqrt, 0.0)),
        "abs" => each(all, |[x]| x.abs()),
        "sign" => each(all, |[x]| relation(x, ZERO, Ordering::is_gt) - relation(x, ZERO, Ordering::is_lt)),
        "floor" => each(all, |[x]| x.stepped(f64::floor)),
        "ceil" => each(all, |[x]| x.stepped(f64::ceil)),
        "fract" => each(all, |[x]| x - x.stepped(f64::floor)),
        "mod" => each(all, |[x, y]| x - y * (x / y).stepped(f64::floor)),
        "min" => each(all, |[x, y]| x.min(y)),
        "max" => each(all, |[x, y]| x.max(y)),
        "clamp" => {
            each(all, |[x, low, high]| x.clamp(low, high).provided(low.compare(high).is_some_and(Ordering::is_le)))
        }
        "mix" => each(all, |[from, to, share]| mix(from, to, share)),
        "step" => each(all, |[edge, x]| relation(x, edge, Ordering::is_ge)),
        "smoothstep" => each(all, |[low, high, x]| {
            let t = ((x - low) / (high - low)).clamp(ZERO, ONE);
            (t * t * (Number::exact(3.0) - TWO * t)).provided(low.is_below(high))
        }),
        "length" => vec![length(argument(0))],
        "distance" => vec![length(&each(all, |[a, b]| a - b))],
        "dot" => vec![dot(argument(0), argument(1))],
        "cross" => {
            let (a, b) = (argument(0), argument(1));
            [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).to_vec()
        }
        "normalize" => each(all, |[x]| x / length(argument(0))),
        "faceforward" => {
            let faces = relation(dot(argument(2), argument(1)), ZERO, Ordering::is_lt);
            each(all, |[normal]| normal * (TWO * faces - ONE))
        }
        "reflect" => each(all, |[incident, normal]| incident - TWO * dot(argument(1), argument(0)) * normal),
        "refract" => each(all, |[incident, normal, eta]| {
            let cosine = dot(argument(1), argument(0));
            let k = ONE - eta * eta * (ONE - cosine * cosine);
            if k.is_below(ZERO) { ZERO } else { eta * incident - (eta * cosine + k.smooth(f64::sqrt, 0.0)) * normal }
        }),
        "matrixCompMult" => each(all, |[a, b]| a * b),
        "lessThan" => each(all, |[a, b]| relation(a, b, Ordering::is_lt)),
        "lessThanEqual" => each(all, |[a, b]| relation(a, b, Ordering::is_le)),
        "greaterThan" => each(all, |[a, b]| relation(a, b, Ordering::is_gt)),
        "greaterThanEqual" => each(all, |[a, b]| relation(a, b, Ordering::is_ge)),
        "equal" => each(all, |[a, b]| relation(a, b, Ordering::is_eq)),
        "notEqual" => each(all, |[a, b]| relation(a, b, Ordering::is_ne)),
        "any" => vec![argument(0).iter().copied().fold(ZERO, Number::max)],
        "all" => vec![argument(0).iter().copied().fold(ONE, Number::min)],
        "not" => each(all, |[x]| ONE - x),
        _ => {
            let (unit, coordinate) = (argument(0)[0].value as usize, argument(1));
            if name.starts_with("textureCube") {
                return textures::sample_cube(unit, coordinate);
            }
            let divisor = if name.contains("Proj") { coordinate[coordinate.len() - 1] } else { ONE };
            let level = if name.ends_with("Lod") { argument(2)[0] } else { ZERO };
            textures::sample_2d(unit, [coordinate[0] / divisor, coordinate[1] / divisor], level)
        }
    }
}
