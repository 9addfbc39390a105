//! Built-in functions on constants, by the formulas of the specification.

use super::Value;
use super::square::Square;
use crate::ir::{BuiltIn, Scalar, ScalarKind, TypeId};
use crate::lang::any_lookup;

fn dot(left: &Value, right: &Value) -> f32 {
    (0..left.ty.components()).map(|index| left.float(index) * right.float(index)).sum()
}

/// The first `count` of `arguments` are the call's, and `ty` is its result's type.
pub(crate) fn call(function: BuiltIn, arguments: &[Value; 3], count: usize, ty: TypeId) -> Value {
    if function == BuiltIn::Inverse {
        return Square::new(&arguments[0]).inverse(ty);
    }
    Value::from_fn(ty, &|index| component(function, arguments, count, index))
}

fn component(function: BuiltIn, arguments: &[Value; 3], count: usize, index: usize) -> Scalar {
    let [first, second, third] = arguments;
    let [x, y, z] = arguments.each_ref().map(|argument| argument.float(index));
    // Rounding from double precision gives the same bits with any platform's library.
    let through_double = |function: fn(f64) -> f64| function(x.into()) as f32;
    let pack = |half: &dyn Fn(f32) -> u16| {
        Scalar::from(u32::from(half(first.float(0))) | u32::from(half(first.float(1))) << 16)
    };
    let unpack = || (first.at(0).uint() >> (16 * index)) as u16;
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
        BuiltIn::Abs if first.ty.is_integer() => return first.at(index).int().wrapping_abs().into(),
        BuiltIn::Sign if first.ty.is_integer() => return first.at(index).int().signum().into(),
        BuiltIn::Abs => x.abs(),
        BuiltIn::Sign => f32::from(x > 0.0) - f32::from(x < 0.0),
        BuiltIn::Floor => x.floor(),
        BuiltIn::Ceil => x.ceil(),
        BuiltIn::Fract => x - x.floor(),
        BuiltIn::Mod => x - y * (x / y).floor(),
        BuiltIn::Min => return least(first, second, index).at(index),
        BuiltIn::Max => return greatest(first, second, index).at(index),
        BuiltIn::Clamp => return least(greatest(first, second, index), third, index).at(index),
        BuiltIn::Mix if third.kind() == ScalarKind::Bool => {
            return arguments[usize::from(third.at(index).bool())].at(index);
        }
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
        BuiltIn::Sinh => through_double(f64::sinh),
        BuiltIn::Cosh => through_double(f64::cosh),
        BuiltIn::Tanh => through_double(f64::tanh),
        BuiltIn::Asinh => through_double(f64::asinh),
        BuiltIn::Acosh => through_double(f64::acosh),
        BuiltIn::Atanh => through_double(f64::atanh),
        BuiltIn::Trunc => x.trunc(),
        // A half may go either way in `round`, and GPUs take it to the even side.
        BuiltIn::Round | BuiltIn::RoundEven => x.round_ties_even(),
        BuiltIn::IsNan => return x.is_nan().into(),
        BuiltIn::IsInf => return x.is_infinite().into(),
        BuiltIn::FloatBitsToInt | BuiltIn::FloatBitsToUint | BuiltIn::IntBitsToFloat | BuiltIn::UintBitsToFloat => {
            return first.at(index);
        }
        BuiltIn::PackSnorm2x16 => {
            return pack(&|c| ((c.clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i16).cast_unsigned());
        }
        BuiltIn::PackUnorm2x16 => return pack(&|c| (c.clamp(0.0, 1.0) * 65535.0).round_ties_even() as u16),
        BuiltIn::PackHalf2x16 => return pack(&|c| half::f16::from_f32(c).to_bits()),
        BuiltIn::UnpackSnorm2x16 => (f32::from(unpack().cast_signed()) / 32767.0).max(-1.0),
        BuiltIn::UnpackUnorm2x16 => f32::from(unpack()) / 65535.0,
        BuiltIn::UnpackHalf2x16 => half::f16::from_bits(unpack()).to_f32(),
        BuiltIn::OuterProduct => first.float(index % first.ty.rows()) * second.float(index / first.ty.rows()),
        BuiltIn::Transpose => {
            return first.at(index % first.ty.columns() * first.ty.rows() + index / first.ty.columns());
        }
        BuiltIn::Determinant => Square::new(first).determinant() as f32,
        BuiltIn::Inverse => unreachable!("an inverse is worked out whole"),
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
        BuiltIn::Modf | any_lookup!() => unreachable!("neither an output nor a sampler is constant"),
    })
}

/// Summed in double precision, where no square overflows.
fn length(vector: &Value) -> f32 {
    (0..vector.ty.components()).map(|index| vector.number(index).powi(2)).sum::<f64>().sqrt() as f32
}

// Unlike `f32::min` and `f32::max`, these say which zero they give.
fn least<'a>(x: &'a Value, y: &'a Value, index: usize) -> &'a Value {
    if y.number(index) < x.number(index) { y } else { x }
}

fn greatest<'a>(x: &'a Value, y: &'a Value, index: usize) -> &'a Value {
    if x.number(index) < y.number(index) { y } else { x }
}
