//! Calls to built-in functions.

use shaderlang::Stage;

use super::paths::Use;
use super::{Generator, Purpose, Reach};
use crate::program::{Base, Expr, Op, Scalar, Type};

/// Names with a letter for each parameter: `x` takes any value, `p` wants a positive one, `n` a negative
/// one and `u` one between -1 and 1. A capital is a `float` whatever the others are.
type Signatures = &'static str;

const OF_THEIR_OWN_TYPE: Signatures = "radians:x degrees:u sin:x cos:x cos:x tan:x asin:u acos:u atan:x atan:xx pow:pu \
    exp:u log:p exp2:x log2:p sqrt:p inversesqrt:p abs:x sign:x floor:x ceil:x fract:x mod:xp mod:xP mod:xx min:xx \
    min:xX max:xx max:xX clamp:xnp clamp:xNP mix:xxx mix:xxX step:xx step:Xx smoothstep:npx smoothstep:NPx \
    normalize:x faceforward:xxx reflect:xx refract:xxU";
const MEASURES: Signatures = "length:x distance:xx dot:xx";

impl Generator {
    pub(super) fn built_in(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        let size = self.rng.usize(2..=4);
        let (name, types) = match (ty.scalar()?, ty.base) {
            (Scalar::Int, _) => return None,
            // glslang does not fold it.
            (_, Base::Matrix(_)) if self.purpose == Purpose::Mutation && self.reach == Reach::Constant => return None,
            (_, Base::Matrix(_)) => ("matrixCompMult", vec![ty; 2]),
            (Scalar::Bool, Base::Vector(_, 1)) => (self.pick(&["any", "all"]), vec![Type::vector(Scalar::Bool, size)]),
            (Scalar::Bool, _) => {
                let scalar = self.pick(&[Scalar::Float, Scalar::Int, Scalar::Bool]);
                let names =
                    ["not", "equal", "notEqual", "lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual"];
                let name = self.pick(if scalar == Scalar::Bool { &names[..3] } else { &names[1..] });
                (name, vec![Type::vector(scalar, ty.components()); if name == "not" { 1 } else { 2 }])
            }
            (_, Base::Vector(_, 3)) if self.chance(12) => ("cross", vec![ty; 2]),
            (_, Base::Vector(_, 4)) if self.chance(40) => return self.lookup(depth),
            (_, Base::Vector(_, 1)) if self.chance(25) => {
                let operand = Type::vec(self.pick(&[1, size]));
                return self.general(MEASURES, ty, operand, depth);
            }
            _ => return self.general(OF_THEIR_OWN_TYPE, ty, ty, depth),
        };
        let arguments = types.into_iter().map(|ty| self.expr(ty, depth)).collect();
        self.built_in_call(name, ty, arguments)
    }

    fn built_in_call(&mut self, name: &'static str, ty: Type, arguments: Vec<Expr>) -> Option<Expr> {
        (!self.hides_built_in(name)).then(|| self.node(ty, Op::BuiltIn(name), arguments))
    }

    fn general(&mut self, signatures: Signatures, result: Type, operand: Type, depth: u32) -> Option<Expr> {
        let (name, parameters) = self.pick(&signatures.split_whitespace().collect::<Vec<&str>>()).split_once(':')?;
        let mut arguments = Vec::new();
        for letter in parameters.chars() {
            let ty = if letter.is_ascii_uppercase() { Type::FLOAT } else { operand };
            let argument = self.expr(ty, depth);
            arguments.push(self.steer(argument, letter.to_ascii_lowercase())?);
        }
        self.built_in_call(name, result, arguments)
    }

    /// Moves an argument towards a function's domain. The model catches what is still outside.
    fn steer(&mut self, argument: Expr, letter: char) -> Option<Expr> {
        let ty = argument.ty;
        if letter == 'x' || self.chance(15) {
            return Some(argument);
        }
        if letter == 'u' {
            let eighth = self.literal(Type::FLOAT, 0.125);
            return Some(self.binary(ty, argument, "*", eighth));
        }
        let (size, half) = (self.built_in_call("abs", ty, vec![argument])?, self.literal(Type::FLOAT, 0.5));
        Some(if letter == 'p' { self.binary(ty, size, "+", half) } else { self.node(ty, Op::Prefix("-"), vec![size]) })
    }

    pub(super) fn lookup(&mut self, depth: u32) -> Option<Expr> {
        if self.reach != Reach::Anything {
            return None;
        }
        let (base, size, plain, at_level) = self.pick(&[
            (Base::Sampler2D, 2, "texture2D", "texture2DLod"),
            (Base::Sampler2D, 2, "texture2D", "texture2DLod"),
            (Base::Sampler2D, 3, "texture2DProj", "texture2DProjLod"),
            (Base::Sampler2D, 4, "texture2DProj", "texture2DProjLod"),
            (Base::SamplerCube, 3, "textureCube", "textureCubeLod"),
        ]);
        let mut arguments = vec![self.path(Type::of(base), Use::Read, 0)?, self.expr(Type::vec(size), depth)];
        let has_third = self.chance(40);
        if has_third {
            arguments.push(self.expr(Type::FLOAT, depth));
        }
        self.built_in_call(
            if has_third && self.stage == Stage::Vertex { at_level } else { plain },
            Type::VEC4,
            arguments,
        )
    }
}
