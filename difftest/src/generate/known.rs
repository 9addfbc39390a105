//! Constant expressions of a chosen value: lengths, labels, offsets, indices and the bounds of loops.

use super::{Generator, Role};
use crate::program::{Expr, Op, Scalar, Type, VariableId};

impl Generator {
    /// A pinned constant expression of this value, which is whole for an integer.
    pub(super) fn known(&mut self, scalar: Scalar, value: f64) -> Expr {
        let ty = Type::vector(scalar, 1);
        let known = |id: VariableId| if let Role::Known(known) = self.roles[id] { Some((id, known)) } else { None };
        let constant = self.pick_late(&self.visible_variables().filter_map(known).collect::<Vec<(VariableId, i32)>>());
        let length = |id: VariableId| Some((id, self.program.variables[id].ty.length? as f64));
        let array = self.pick_late(&self.visible_variables().filter_map(length).collect::<Vec<(VariableId, f64)>>());
        let expr = match (self.rng.u32(..24), constant) {
            (0..3, Some((id, known))) if scalar == Scalar::Int => {
                let (name, rest) = (self.name_of(id), self.literal(ty, known as f64 - value));
                if known as f64 == value { name } else { self.binary(ty, name, "-", rest) }
            }
            (3, _) => {
                let (left, right) = (self.known(scalar, value * 2.0), self.literal(ty, 2.0));
                self.binary(ty, left, "/", right)
            }
            (4, _) if scalar == Scalar::Int => {
                let float = self.literal(Type::FLOAT, value + 0.75_f64.copysign(value));
                self.node(ty, Op::Construct, vec![float])
            }
            (5, _) => {
                let components = vec![self.literal(ty, 7.0), self.known(scalar, value)];
                let vector = self.node(Type::vector(scalar, 2), Op::Construct, components);
                self.node(ty, Op::Swizzle(vec![1]), vec![vector])
            }
            (6, _) => {
                let operands = vec![self.literal(Type::BOOL, 0.0), self.literal(ty, 9.0), self.known(scalar, value)];
                self.node(ty, Op::Select, operands)
            }
            (7, _) if scalar != Scalar::Uint => {
                let operands = vec![self.literal(Type::FLOAT, value - 1.0), self.literal(Type::FLOAT, value)];
                let lesser = self.node(Type::FLOAT, Op::BuiltIn("min"), operands);
                let (converted, one) = (self.node(ty, Op::Construct, vec![lesser]), self.literal(ty, 1.0));
                self.binary(ty, converted, "+", one)
            }
            (8, _) if self.is_300() && scalar.is_integer() => {
                let (flipped, mask) = (
                    self.literal(ty, scalar.wrap(value as i64 ^ 0xF000_0005)),
                    self.literal(ty, scalar.wrap(0xF000_0005)),
                );
                self.binary(ty, flipped, "^", mask)
            }
            (9, _) if self.is_300() => {
                let elements = vec![self.literal(ty, 7.0), self.known(scalar, value)];
                let operands = vec![self.node(ty.array(2), Op::Construct, elements), self.literal(Type::INT, 1.0)];
                self.node(ty, Op::Index, operands)
            }
            (10 | 11, _)
                if self.is_300()
                    && scalar == Scalar::Int
                    && let Some((id, length)) = array =>
            {
                let (array, rest) = (self.name_of(id), self.literal(ty, length - value));
                let length = self.node(ty, Op::Length, vec![array]);
                self.binary(ty, length, "-", rest)
            }
            _ => self.literal(ty, value),
        };
        expr.pin()
    }
}
