//! Built-in functions on constants, by the formulas of the specification.

use super::Value;
use crate::ir::{BuiltIn, Scalar, TypeId};
use crate::lang::any_lookup;

fn dot(left: &Value, right: &Value) -> f32 {
    (0..left.ty.components()).map(|index| left.float(index) * right.float(index)).sum()
}

/// The first `count` of `arguments` are the call's, and `ty` is its result's type.
pub(crate) fn call(function: BuiltIn, arguments: &[Value; 3], count: usize, ty: TypeId) -> Value {
    Value::from_fn(ty, &|index| component(function, arguments, count, index))
}

fn component(function: BuiltIn, arguments: &[Value; 3], count: usize, index: usize) -> Scalar {
    let [first, second, third] = arguments;
    let [x, y, z] = arguments.each_ref().map(|argument| argument.float(index));
    // Rounding from double precision gives the same bits with any platform's library.
    let through_double = |function: fn(f64) -> f64| function(x.into()) as f32;
    Scalar::from(match function {
        BuiltIn::Radians => through_double(f64::to_radians),
        BuiltIn::Degrees => through_double(f64::to_degrees),
        BuiltIn::Sin => through_double(f64::sin),
        BuiltIn::Cos => through_double(f64::cos),
        BuiltIn::Tan => through_double(f64::tan),
        BuiltIn::Asin => through_double(f64::asin),
        BuiltIn::Acos => through_double(f64::acos),
        BuiltIn::Atan if count == 1 => through_double(f64::atan),
        BuiltIn::Atan => f64::from(x).atan2(y.into()) as f32,
        BuiltIn::Pow => f64::from(x).powf(y.into()) as f32,
        BuiltIn::Exp => through_double(f64::exp),
        BuiltIn::Log => through_double(f64::ln),
        BuiltIn::Exp2 => through_double(f64::exp2),
        BuiltIn::Log2 => through_double(f64::log2),
        BuiltIn::Sqrt => x.sqrt(),
        BuiltIn::InverseSqrt => through_double(|x| x.sqrt().recip()),
        BuiltIn::Abs => x.abs(),
        BuiltIn::Sign => f32::from(x > 0.0) - f32::from(x < 0.0),
        BuiltIn::Floor => x.floor(),
        BuiltIn::Ceil => x.ceil(),
        BuiltIn::Fract => x - x.floor(),
        BuiltIn::Mod => x - y * (x / y).floor(),
        BuiltIn::Min => min(x, y),
        BuiltIn::Max => max(x, y),
        BuiltIn::Clamp => min(max(x, y), z),
        BuiltIn::Mix => x * (1.0 - z) + y * z,
        BuiltIn::Step => f32::from(y >= x),
        BuiltIn::SmoothStep => {
            let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        BuiltIn::Length => length(first),
        BuiltIn::Distance => {
            length(&Value::from_fn(first.ty, &|index| (first.float(index) - second.float(index)).into()))
        }
        BuiltIn::Dot => dot(first, second),
        BuiltIn::Cross => {
            let (next, last) = ((index + 1) % 3, (index + 2) % 3);
            first.float(next) * second.float(last) - second.float(next) * first.float(last)
        }
        BuiltIn::Normalize => x / length(first),
        BuiltIn::FaceForward if dot(third, second) < 0.0 => x,
        BuiltIn::FaceForward => -x,
        BuiltIn::Reflect => x - 2.0 * dot(second, first) * y,
        BuiltIn::Refract => {
            let (eta, cosine) = (z, dot(second, first));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 { 0.0 } else { eta * x - (eta * cosine + k.sqrt()) * y }
        }
        BuiltIn::MatrixCompMult => x * y,
        BuiltIn::DFdx | BuiltIn::DFdy | BuiltIn::Fwidth => 0.0,
        BuiltIn::LessThan => return (first.number(index) < second.number(index)).into(),
        BuiltIn::LessThanEqual => return (first.number(index) <= second.number(index)).into(),
        BuiltIn::GreaterThan => return (first.number(index) > second.number(index)).into(),
        BuiltIn::GreaterThanEqual => return (first.number(index) >= second.number(index)).into(),
        BuiltIn::Equal => return (first.number(index) == second.number(index)).into(),
        BuiltIn::NotEqual => return (first.number(index) != second.number(index)).into(),
        BuiltIn::Any => return first.components().iter().any(|component| component.bool()).into(),
        BuiltIn::All => return first.components().iter().all(|component| component.bool()).into(),
        BuiltIn::Not => return (!first.at(index).bool()).into(),
        any_lookup!() => unreachable!("a sampler is not constant"),
    })
}

/// Summed in double precision, where no square overflows.
fn length(vector: &Value) -> f32 {
    (0..vector.ty.components()).map(|index| vector.number(index).powi(2)).sum::<f64>().sqrt() as f32
}

// Unlike `f32::min` and `f32::max`, these say which zero they give.
fn min(x: f32, y: f32) -> f32 {
    if y < x { y } else { x }
}

fn max(x: f32, y: f32) -> f32 {
    if x < y { y } else { x }
}
