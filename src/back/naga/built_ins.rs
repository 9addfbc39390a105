//! The built-in functions, but for lookups.

use naga::{
    BinaryOperator, DerivativeAxis, DerivativeControl, Expression, MathFunction as Math, RelationalFunction,
    UnaryOperator,
};

use super::operators::Operand;
use super::types::{kind_of, with_kind};
use super::{Lowering, Value};
use crate::api::Coordinates;
use crate::ir::*;
use crate::lang::any_lookup;

/// How naga gives what a built-in computes.
#[derive(Clone, Copy)]
enum Form {
    Same(Math),
    /// Each scalar argument must first take the size of the result.
    Widened(Math),
    /// The same, and a compiler refuses constant bounds at these places unless they are in order.
    Bounded(Math, [usize; 2]),
    /// naga has it only for vectors.
    Geometric(Math),
    ByComponent(BinaryOperator),
    Reduced(RelationalFunction),
    Derivative(DerivativeAxis),
    Bitcast,
    /// Compares the bits of the magnitude to those of infinity, which no optimiser takes to be impossible.
    AgainstInfinity(BinaryOperator),
    Not,
    Mod,
    Modf,
    OuterProduct,
    Inverse,
    Lookup,
}

fn form(function: BuiltIn, arguments: usize) -> Form {
    use Form::*;
    match function {
        BuiltIn::Radians => Same(Math::Radians),
        BuiltIn::Degrees => Same(Math::Degrees),
        BuiltIn::Sin => Same(Math::Sin),
        BuiltIn::Cos => Same(Math::Cos),
        BuiltIn::Tan => Same(Math::Tan),
        BuiltIn::Asin => Same(Math::Asin),
        BuiltIn::Acos => Same(Math::Acos),
        BuiltIn::Atan => Same(if arguments == 2 { Math::Atan2 } else { Math::Atan }),
        BuiltIn::Sinh => Same(Math::Sinh),
        BuiltIn::Cosh => Same(Math::Cosh),
        BuiltIn::Tanh => Same(Math::Tanh),
        BuiltIn::Asinh => Same(Math::Asinh),
        BuiltIn::Acosh => Same(Math::Acosh),
        BuiltIn::Atanh => Same(Math::Atanh),
        BuiltIn::Pow => Same(Math::Pow),
        BuiltIn::Exp => Same(Math::Exp),
        BuiltIn::Log => Same(Math::Log),
        BuiltIn::Exp2 => Same(Math::Exp2),
        BuiltIn::Log2 => Same(Math::Log2),
        BuiltIn::Sqrt => Same(Math::Sqrt),
        BuiltIn::InverseSqrt => Same(Math::InverseSqrt),
        BuiltIn::Abs => Same(Math::Abs),
        BuiltIn::Sign => Same(Math::Sign),
        BuiltIn::Floor => Same(Math::Floor),
        BuiltIn::Ceil => Same(Math::Ceil),
        BuiltIn::Fract => Same(Math::Fract),
        BuiltIn::Trunc => Same(Math::Trunc),
        BuiltIn::Round | BuiltIn::RoundEven => Same(Math::Round),
        BuiltIn::Cross => Same(Math::Cross),
        BuiltIn::Transpose => Same(Math::Transpose),
        BuiltIn::Determinant => Same(Math::Determinant),
        BuiltIn::PackSnorm2x16 => Same(Math::Pack2x16snorm),
        BuiltIn::PackUnorm2x16 => Same(Math::Pack2x16unorm),
        BuiltIn::PackHalf2x16 => Same(Math::Pack2x16float),
        BuiltIn::UnpackSnorm2x16 => Same(Math::Unpack2x16snorm),
        BuiltIn::UnpackUnorm2x16 => Same(Math::Unpack2x16unorm),
        BuiltIn::UnpackHalf2x16 => Same(Math::Unpack2x16float),
        BuiltIn::Min => Widened(Math::Min),
        BuiltIn::Max => Widened(Math::Max),
        BuiltIn::Mix => Widened(Math::Mix),
        BuiltIn::Step => Widened(Math::Step),
        BuiltIn::Clamp => Bounded(Math::Clamp, [1, 2]),
        BuiltIn::SmoothStep => Bounded(Math::SmoothStep, [0, 1]),
        BuiltIn::Length => Geometric(Math::Length),
        BuiltIn::Distance => Geometric(Math::Distance),
        BuiltIn::Dot => Geometric(Math::Dot),
        BuiltIn::Normalize => Geometric(Math::Normalize),
        BuiltIn::FaceForward => Geometric(Math::FaceForward),
        BuiltIn::Reflect => Geometric(Math::Reflect),
        BuiltIn::Refract => Geometric(Math::Refract),
        BuiltIn::MatrixCompMult => ByComponent(BinaryOperator::Multiply),
        BuiltIn::LessThan => ByComponent(BinaryOperator::Less),
        BuiltIn::LessThanEqual => ByComponent(BinaryOperator::LessEqual),
        BuiltIn::GreaterThan => ByComponent(BinaryOperator::Greater),
        BuiltIn::GreaterThanEqual => ByComponent(BinaryOperator::GreaterEqual),
        BuiltIn::Equal => ByComponent(BinaryOperator::Equal),
        BuiltIn::NotEqual => ByComponent(BinaryOperator::NotEqual),
        BuiltIn::Any => Reduced(RelationalFunction::Any),
        BuiltIn::All => Reduced(RelationalFunction::All),
        BuiltIn::DFdx => Derivative(DerivativeAxis::X),
        BuiltIn::DFdy => Derivative(DerivativeAxis::Y),
        BuiltIn::Fwidth => Derivative(DerivativeAxis::Width),
        BuiltIn::FloatBitsToInt | BuiltIn::FloatBitsToUint | BuiltIn::IntBitsToFloat | BuiltIn::UintBitsToFloat => {
            Bitcast
        }
        BuiltIn::IsNan => AgainstInfinity(BinaryOperator::Greater),
        BuiltIn::IsInf => AgainstInfinity(BinaryOperator::Equal),
        BuiltIn::Not => Not,
        BuiltIn::Mod => Mod,
        BuiltIn::Modf => Modf,
        BuiltIn::OuterProduct => OuterProduct,
        BuiltIn::Inverse => Inverse,
        any_lookup!() => Lookup,
    }
}

impl Lowering<'_> {
    pub(super) fn built_in(&mut self, function: BuiltIn, call: ExprId, arguments: &[ExprId]) -> Value {
        let (form, ty) = (form(function, arguments.len()), self.type_of(call));
        if let Form::Lookup = form {
            return self.lookup(function, call, arguments);
        }
        let read = &arguments[..function.output_position().unwrap_or(arguments.len())];
        let mut values = self.values(read);
        if let Form::Bounded(_, [low, high]) = form
            && self.are_out_of_order(arguments[low], arguments[high])
        {
            values[low] = self.at_run_time(values[low], self.type_of(arguments[low]));
        }
        let operands: Vec<Operand> = values.iter().zip(read).map(|(&value, &id)| (value, self.type_of(id))).collect();
        let first = values[0];
        match form {
            Form::Same(math) => self.math(math, &values),
            Form::Widened(Math::Mix) if kind_of(operands[2].1) == ScalarKind::Bool => {
                self.select(values[2], values[1], first)
            }
            Form::Widened(math) | Form::Bounded(math, _) => {
                let widened: Vec<Value> = operands.iter().map(|&operand| self.widen(operand, ty.rows())).collect();
                self.math(math, &widened)
            }
            Form::Geometric(math) if operands[0].1.is_scalar() => self.geometry_of_scalars(math, &values),
            Form::Geometric(math) => self.math(math, &values),
            Form::ByComponent(op) => self.by_component(op, operands[0], operands[1]),
            Form::Reduced(fun) => self.emit(Expression::Relational { fun, argument: first }, &[first]),
            Form::Derivative(axis) => self.derivative(axis, first),
            Form::Bitcast => self.bitcast(first, ty),
            Form::AgainstInfinity(op) => {
                let unsigned = with_kind(ty, ScalarKind::Uint);
                let (bits, mask) = (self.bitcast(first, unsigned), self.uint(i32::MAX as u32));
                let magnitude = self.by_component(BinaryOperator::And, (bits, unsigned), (mask, TypeId::UINT));
                let infinity = self.uint(f32::INFINITY.to_bits());
                self.by_component(op, (magnitude, unsigned), (infinity, TypeId::UINT))
            }
            Form::Not => self.unary(UnaryOperator::LogicalNot, first),
            Form::Mod => {
                let divisor = self.widen(operands[1], ty.rows());
                let quotient = self.binary(BinaryOperator::Divide, first, divisor);
                let whole = self.math(Math::Floor, &[quotient]);
                let taken = self.binary(BinaryOperator::Multiply, divisor, whole);
                self.binary(BinaryOperator::Subtract, first, taken)
            }
            Form::Modf => self.modf(first, ty, arguments[1]),
            Form::OuterProduct => self.outer_product(ty, first, values[1]),
            Form::Inverse => self.inverse(ty, first),
            Form::Lookup => unreachable!("a lookup evaluates its own arguments"),
        }
    }

    /// Whether both are constants, and some component of `low` is not below that of `high`.
    fn are_out_of_order(&self, low: ExprId, high: ExprId) -> bool {
        let (Some(lows), Some(highs)) = (self.shader.constant_value(low), self.shader.constant_value(high)) else {
            return false;
        };
        let [lows, highs] = [lows, highs].map(|components| fold::Value::new(self.type_of(low), components));
        (0..self.type_of(low).rows()).any(|index| lows.number(index) >= highs.number(index))
    }

    fn geometry_of_scalars(&mut self, math: Math, values: &[Value]) -> Value {
        if math == Math::Length || math == Math::Normalize {
            return self.math(if math == Math::Length { Math::Abs } else { Math::Sign }, values);
        }
        if math == Math::Dot {
            return self.binary(BinaryOperator::Multiply, values[0], values[1]);
        }
        if math == Math::Distance {
            let difference = self.binary(BinaryOperator::Subtract, values[0], values[1]);
            return self.math(Math::Abs, &[difference]);
        }
        // The others are the same along one axis of the plane.
        let (zero, mut arguments) = (self.float(0.0), values.to_vec());
        for argument in &mut arguments[..if math == Math::FaceForward { 3 } else { 2 }] {
            *argument = self.compose(TypeId::VEC2, &[*argument, zero]);
        }
        let vector = self.math(math, &arguments);
        self.part(vector, 0)
    }

    fn derivative(&mut self, axis: DerivativeAxis, expr: Value) -> Value {
        let slope = self.emit(Expression::Derivative { axis, ctrl: DerivativeControl::None, expr }, &[]);
        let is_reversed = axis == DerivativeAxis::Y && self.program.target.coordinates == Coordinates::Upright;
        if is_reversed { self.unary(UnaryOperator::Negate, slope) } else { slope }
    }

    fn modf(&mut self, value: Value, ty: TypeId, output: ExprId) -> Value {
        let (value, target) = (self.at_run_time(value, ty), self.place(output).data);
        let whole = self.math(Math::Trunc, &[value]);
        self.write(target, whole);
        // Infinity has no fraction.
        let (is_whole, zero) = (self.binary(BinaryOperator::Equal, value, whole), self.zero(ty));
        let fraction = self.binary(BinaryOperator::Subtract, value, whole);
        self.select(is_whole, zero, fraction)
    }
}
