//! The built-in functions, by the formulas of the specification.

use std::cmp::Ordering;
use std::f64::consts::{LOG2_E, PI};

use super::operations::{dot, each, relation, sum};
use super::{Number, textures};
use crate::program::{Scalar, Type};

const ZERO: Number = Number::ZERO;
const ONE: Number = Number::ONE;
const TWO: Number = Number::exact(2.0);
const HALF: Number = Number::exact(0.5);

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

fn length(vector: &[Number]) -> Number {
    dot(vector, vector).smooth(|square| square.max(0.0).sqrt(), 0.0)
}

fn exp(power: Number) -> Number {
    exp2(power * Number::new(LOG2_E))
}

/// The determinant of what these columns and rows select.
fn minor(matrix: &[Number], columns: &[usize], rows: &[usize]) -> Number {
    let Some((first, rest)) = columns.split_first() else { return ONE };
    sum(rows.iter().enumerate().map(|(index, row)| {
        let term = matrix[first * matrix.len().isqrt() + row] * minor(matrix, rest, &without(rows, index));
        if index % 2 == 0 { term } else { -term }
    }))
}

fn without(indices: &[usize], position: usize) -> Vec<usize> {
    [&indices[..position], &indices[position + 1..]].concat()
}

fn determinant(matrix: &[Number]) -> Number {
    let all = &[0, 1, 2, 3][..matrix.len().isqrt()];
    minor(matrix, all, all)
}

fn inverse(matrix: &[Number]) -> Vec<Number> {
    let (size, determinant) = (matrix.len().isqrt(), determinant(matrix));
    let all = &[0, 1, 2, 3][..size];
    let cell = |column: usize, row: usize| {
        let minor = minor(matrix, &without(all, row), &without(all, column));
        (if (column + row).is_multiple_of(2) { minor } else { -minor }) / determinant
    };
    (0..matrix.len()).map(|index| cell(index / size, index % size)).collect()
}

fn pack(pair: &[Number], encode: impl Fn(Number) -> Number) -> Vec<Number> {
    let [low, high] = [0, 1].map(|index| encode(pair[index]).value.rem_euclid(65536.0));
    vec![Number::exact(low + 65536.0 * high)]
}

fn unpack(packed: Number, decode: impl Fn(u16) -> Number) -> Vec<Number> {
    [0, 16].map(|shift| decode((packed.value as u32 >> shift) as u16)).to_vec()
}

/// Only for a normal number that needs no rounding.
fn to_half(number: Number) -> Number {
    let bits = number.bits().filter(|bits| bits & 0x1FFF == 0 && (113..143).contains(&(bits >> 23 & 0xFF)));
    bits.map_or(Number::UNDEFINED, |bits| {
        Number::new(bits >> 16 & 0x8000 | (((bits & 0x7FFF_FFFF) >> 13) - (112 << 10)))
    })
}

fn from_half(bits: u16) -> Number {
    let (sign, exponent, fraction) = (bits >> 15, i32::from(bits >> 10 & 31), f64::from(bits & 1023) / 1024.0);
    let size = if exponent == 0 { fraction * 2.0 } else { 1.0 + fraction } * 2_f64.powi(exponent - 15);
    // A driver may flush a denormal to zero.
    let number = Number::new(if sign == 1 { -size } else { size }).provided(exponent < 31);
    Number { error: number.error + if exponent == 0 { size } else { 0.0 }, ..number }
}

pub fn call(name: &str, result: Type, types: &[Type], all: &[Vec<Number>], volumes_repeat: bool) -> Vec<Number> {
    let argument = |index: usize| all[index].as_slice();
    let wrapped = |whole: i64| Number::exact(result.scalar().unwrap_or(Scalar::Int).wrap(whole));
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
        "exp" => each(all, |[x]| exp(x)),
        "log" => each(all, |[x]| log2(x) / Number::new(LOG2_E)),
        "exp2" => each(all, |[x]| exp2(x)),
        "log2" => each(all, |[x]| log2(x)),
        "sqrt" => each(all, |[x]| x.smooth(f64::sqrt, 0.0)),
        "inversesqrt" => each(all, |[x]| ONE / x.smooth(f64::sqrt, 0.0)),
        "abs" if result.is_integer() => each(all, |[x]| wrapped(x.value.abs() as i64)),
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
        "mix" if types[2].scalar() == Some(Scalar::Bool) => {
            each(all, |[a, b, takes]| if takes.value == 0.0 { a } else { b })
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
        "sinh" => each(all, |[x]| (exp(x) - exp(-x)) * HALF),
        "cosh" => each(all, |[x]| (exp(x) + exp(-x)) * HALF),
        "tanh" => each(all, |[x]| x.smooth(f64::tanh, 1e-5)),
        "asinh" => each(all, |[x]| x.smooth(f64::asinh, 1e-5)),
        "acosh" => each(all, |[x]| x.smooth(f64::acosh, 1e-5).provided(Number::new(1.01).is_below(x))),
        "atanh" => each(all, |[x]| x.smooth(f64::atanh, 1e-5).provided(x.abs().is_below(Number::new(0.99)))),
        "trunc" => each(all, |[x]| x.stepped(f64::trunc)),
        "round" => each(all, |[x]| x.round()),
        "roundEven" => each(all, |[x]| x.stepped(f64::round_ties_even)),
        // The model holds no such number.
        "isnan" | "isinf" => each(all, |[_]| ZERO),
        "floatBitsToInt" | "floatBitsToUint" => {
            each(all, |[x]| x.bits().map_or(Number::UNDEFINED, |bits| wrapped(bits.into())))
        }
        "intBitsToFloat" | "uintBitsToFloat" => each(all, |[x]| {
            let float = f32::from_bits(x.value as i64 as u32);
            Number::new(float).provided(!float.is_subnormal())
        }),
        "packUnorm2x16" => pack(argument(0), |x| (x.clamp(ZERO, ONE) * Number::new(65535)).round()),
        "packSnorm2x16" => pack(argument(0), |x| (x.clamp(-ONE, ONE) * Number::new(32767)).round()),
        "packHalf2x16" => pack(argument(0), to_half),
        "unpackUnorm2x16" => unpack(argument(0)[0], |bits| Number::new(bits) / Number::new(65535)),
        "unpackSnorm2x16" => unpack(argument(0)[0], |bits| (Number::new(bits as i16) / Number::new(32767)).max(-ONE)),
        "unpackHalf2x16" => unpack(argument(0)[0], from_half),
        "outerProduct" => {
            argument(1).iter().flat_map(|&row| argument(0).iter().map(move |&column| column * row)).collect()
        }
        "transpose" => {
            let (columns, rows) = result.shape();
            (0..columns * rows).map(|index| argument(0)[index % rows * columns + index / rows]).collect()
        }
        "determinant" => vec![determinant(argument(0))],
        "inverse" => inverse(argument(0)),
        _ => textures::look_up(name, all, volumes_repeat),
    }
}
