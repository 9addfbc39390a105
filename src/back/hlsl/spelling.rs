//! How HLSL spells each operator, constructor and built-in function of GLSL.

use super::routines::{ArgumentTypes, Detail, Routine, Sampling};
use super::{Printer, REFUSED};
use crate::api::Stage;
use crate::ir::*;
use crate::lang::{Level, Lookup, any_lookup};
use crate::plan::Model;

#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// An operator between the two operands. HLSL's all work by component.
    Infix(BinaryOp),
    /// The same, in a function that makes one `bool` of the components.
    Reduced(&'static str, BinaryOp),
    /// `mul`. HLSL's rows are GLSL's columns, so the operands change places.
    Product,
    Not,
    Intrinsic(&'static str),
    /// An intrinsic that gives integers, in a constructor of the result's type.
    Converted(&'static str),
    /// A constructor, with this many components swizzled off its last argument.
    Constructor {
        excess: usize,
    },
    /// A cast, which spreads a scalar over any type.
    Cast,
    /// A call to the routine of this number.
    Routine(usize),
    NotRoutine(usize),
    /// Just the operand.
    Operand,
}

impl Printer<'_> {
    /// The operator that stands between the operands, if the code is no more than that.
    #[inline]
    pub(super) fn plain_operator(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<BinaryOp> {
        let ty = |id: ExprId| self.shader.exprs[id].ty;
        match op {
            BinaryOp::Multiply => (!is_linear_product(ty(left), ty(right))).then_some(op),
            BinaryOp::Equal | BinaryOp::NotEqual => ty(left).is_scalar().then_some(op),
            BinaryOp::Divide => {
                (self.profile.model == Model::Four || !self.shader.is_inexact_divisor(right)).then_some(op)
            }
            BinaryOp::Xor => Some(BinaryOp::NotEqual),
            BinaryOp::Add
            | BinaryOp::Subtract
            | BinaryOp::Less
            | BinaryOp::LessEqual
            | BinaryOp::Greater
            | BinaryOp::GreaterEqual
            | BinaryOp::And
            | BinaryOp::Or
            | BinaryOp::Comma => Some(op),
            BinaryOp::Remainder
            | BinaryOp::BitAnd
            | BinaryOp::BitXor
            | BinaryOp::BitOr
            | BinaryOp::ShiftLeft
            | BinaryOp::ShiftRight => unreachable!("{REFUSED}"),
        }
    }

    pub(super) fn spell_operator(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Spelling {
        if let Some(plain) = self.plain_operator(op, left, right) {
            return Spelling::Infix(plain);
        }
        if op == BinaryOp::Multiply {
            return Spelling::Product;
        }
        if op == BinaryOp::Divide {
            let [dividend, divisor] = [left, right].map(|id| self.shader.exprs[id].ty);
            let result = if dividend.is_scalar() { divisor } else { dividend };
            return self.routine(Routine::Quotient(result, dividend, divisor));
        }
        let types = &self.shader.types;
        let routine =
            types.as_struct(self.shader.exprs[left].ty).map(|id| self.scratch.routines.request_equality(id, types));
        match (routine, op == BinaryOp::Equal) {
            (Some(routine), true) => Spelling::Routine(routine),
            (Some(routine), false) => Spelling::NotRoutine(routine),
            (None, true) => Spelling::Reduced("all", op),
            (None, false) => Spelling::Reduced("any", op),
        }
    }

    /// HLSL's constructors take exactly one value for each component, and structs have none.
    pub(super) fn spell_constructor(&mut self, ty: TypeId, arguments: &[ExprId]) -> Spelling {
        if let Some(made) = self.shader.types.as_struct(ty) {
            return self.routine(Routine::Make(made));
        }
        let types = arguments.iter().map(|&argument| self.shader.exprs[argument].ty);
        let (given, wanted) = (types.clone().map(TypeId::components).sum::<usize>(), ty.components());
        let is_by = |part: TypeId| given == wanted && types.clone().all(|argument| argument == part);
        let needs_routine = if ty.is_matrix() {
            !is_by(TypeId::vector(ScalarKind::Float, ty.rows())) && !is_by(TypeId::FLOAT)
        } else {
            types.clone().any(TypeId::is_matrix)
        };
        if needs_routine {
            return self.routine(Routine::Construct(ty, ArgumentTypes::of(types)));
        }
        given.checked_sub(wanted).map_or(Spelling::Cast, |excess| Spelling::Constructor { excess })
    }

    pub(super) fn spell_built_in(&mut self, function: BuiltIn, ty: TypeId, arguments: &[ExprId]) -> Spelling {
        use BuiltIn::*;
        match function {
            Atan if arguments.len() == 2 => self.routine(Routine::Angle(ty)),
            Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Pow | Exp | Log | Exp2 | Log2 | Sqrt | Abs
            | Floor | Ceil | Min | Max | Clamp | Step | SmoothStep | Length | Distance | Dot | Cross | Normalize
            | Reflect | Refract | Any | All | Fwidth => Spelling::Intrinsic(function.name()),
            Fract => Spelling::Intrinsic("frac"),
            Mix => Spelling::Intrinsic("lerp"),
            InverseSqrt => Spelling::Intrinsic("rsqrt"),
            DFdx => Spelling::Intrinsic("ddx"),
            DFdy => Spelling::Intrinsic("ddy"),
            Sign => Spelling::Converted("sign"),
            LessThan => Spelling::Infix(BinaryOp::Less),
            LessThanEqual => Spelling::Infix(BinaryOp::LessEqual),
            GreaterThan => Spelling::Infix(BinaryOp::Greater),
            GreaterThanEqual => Spelling::Infix(BinaryOp::GreaterEqual),
            Equal => Spelling::Infix(BinaryOp::Equal),
            NotEqual => Spelling::Infix(BinaryOp::NotEqual),
            MatrixCompMult => Spelling::Infix(BinaryOp::Multiply),
            Not => Spelling::Not,
            Mod => self.routine(Routine::Mod(ty, self.shader.exprs[arguments[1]].ty)),
            FaceForward => self.routine(Routine::FaceForward(ty)),
            Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Trunc | Round | RoundEven | Modf | IsNan | IsInf
            | FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat | PackSnorm2x16 | PackUnorm2x16
            | PackHalf2x16 | UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 | OuterProduct | Transpose
            | Determinant | Inverse => unreachable!("{REFUSED}"),
            any_lookup!() => self.spell_gradient_taker(function, ty, arguments, self.stage == Stage::Fragment),
        }
    }

    pub(super) fn spell_helper(&mut self, helper: Helper, ty: TypeId, arguments: &[ExprId]) -> Spelling {
        match helper {
            Helper::Emulated(function) => self.spell_built_in(function, ty, arguments),
            Helper::IntClamp => self.routine(Routine::IntClamp),
            Helper::Zero => Spelling::Cast,
            Helper::Store => self.routine(Routine::Store(self.shader.exprs[arguments[0]].ty)),
            Helper::Load => self.routine(Routine::Load(self.shader.exprs[arguments[0]].ty)),
            Helper::WithoutGradient(function) => self.spell_gradient_taker(function, ty, arguments, false),
            Helper::NonZero => self.routine(Routine::NonZero(ty)),
            Helper::AsExternal | Helper::Branch => Spelling::Operand,
        }
    }

    /// A lookup, or a derivative that has no gradient. A lookup that lacks one reads level 0.
    fn spell_gradient_taker(
        &mut self,
        function: BuiltIn,
        ty: TypeId,
        arguments: &[ExprId],
        has_gradient: bool,
    ) -> Spelling {
        let Some(Lookup { projected, level, .. }) = function.lookup() else {
            return self.routine(Routine::NoDerivative(ty));
        };
        let extras = arguments.len() as u8 - 2;
        let detail = match level {
            Level::Explicit => Detail::Given,
            // There is no such instruction, and no way to ask for a texture's size.
            Level::Gradients if (self.stage, self.profile.model) == (Stage::Vertex, Model::Three) => Detail::Zero,
            Level::Gradients => Detail::GivenGradients,
            Level::Implicit if !has_gradient => Detail::Zero,
            Level::Implicit if extras > 0 => Detail::Biased,
            Level::Implicit => Detail::Gradient,
        };
        let [sampler, coordinate] = [0, 1].map(|position| self.shader.exprs[arguments[position]].ty);
        let is_cube = sampler == TypeId::SAMPLER_CUBE;
        self.routine(Routine::Lookup(Sampling { is_cube, projected, coordinate, extras, detail }))
    }

    fn routine(&mut self, routine: Routine) -> Spelling {
        Spelling::Routine(self.scratch.routines.request(routine))
    }
}
