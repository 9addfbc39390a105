//! Calls to built-in functions, with arguments that are steered into their domains.

use super::paths::Use;
use super::signatures::{self, DOMAINS, Signature};
use super::{Generator, Purpose, Reach};
use crate::program::{Expr, Op, Type};

impl Generator {
    pub(super) fn built_in(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        if ty == Type::VEC4 && self.purpose != Purpose::Folding && self.chance(30) {
            return self.lookup_as(ty, depth);
        }
        let free = self.rng.usize(2..=4);
        let offered = signatures::of(self.is_300()).iter().filter(|signature| self.is_offered(signature));
        let fitting: Vec<(&str, Vec<(Type, &str)>)> =
            offered.filter_map(|signature| Some((signature.name, signature.parameters(ty, free)?))).collect();
        let (name, parameters) = self.rng.choice(fitting)?;
        let argument = |(ty, domain): (Type, &str)| match domain {
            "out" => self.path(ty, Use::Write, depth),
            _ => self.steered(ty, domain, depth),
        };
        let arguments = parameters.into_iter().map(argument).collect::<Option<Vec<Expr>>>()?;
        self.built_in_call(name, ty, arguments)
    }

    fn is_offered(&self, &Signature { name, is_new, .. }: &Signature) -> bool {
        // glslang folds few of these.
        let is_unfolded =
            self.purpose == Purpose::Mutation && self.reach == Reach::Constant && (is_new || name == "matrixCompMult");
        !is_unfolded && (name != "inverse" || self.reaches(140))
    }

    pub(super) fn built_in_call(&mut self, name: &'static str, ty: Type, arguments: Vec<Expr>) -> Option<Expr> {
        (!self.hides_built_in(name)).then(|| self.node(ty, Op::BuiltIn(name), arguments))
    }

    /// An expression that is mostly moved towards one of the [`DOMAINS`]. The model catches what is still outside.
    pub(super) fn steered(&mut self, ty: Type, domain: &str, depth: u32) -> Option<Expr> {
        let mut value = self.expr(ty, depth);
        // That one changes the type.
        if domain.is_empty() || domain != "extreme" && self.chance(15) {
            return Some(value);
        }
        let scalar = ty.scalar()?;
        for &(step, operand) in DOMAINS.iter().find(|(name, _)| *name == domain).expect("a domain").1 {
            value = match step {
                "negate" => self.node(ty, Op::Prefix("-"), vec![value]),
                "abs" | "uintBitsToFloat" => self.built_in_call(step, Type::vec(ty.components()), vec![value])?,
                _ => {
                    let operand = if scalar.is_integer() { scalar.wrap(operand as i64) } else { operand };
                    let operand = self.literal(Type::vector(scalar, 1), operand);
                    self.binary(ty, value, step, operand)
                }
            };
        }
        Some(value)
    }
}
