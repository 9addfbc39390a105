//! The tallies, which make the effects of statements show in what is drawn.
//!
//! Each shader sums up what it observes in a `vec4`. Most of GLSL ES 3.00 also hash integers into a `uvec4`, which
//! keeps every bit. The vertex shader's tallies go through varyings to start the fragment shader's.

use super::{Generator, Role};
use crate::program::{Base, Expr, Op, Scalar, Stmt, StmtKind, Storage, Type, VariableId};

pub(super) const UVEC4: Type = Type::vector(Scalar::Uint, 4);
const UINT: Type = Type::vector(Scalar::Uint, 1);

#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub sum: VariableId,
    /// The variable that it ends in, which may be the sum itself.
    pub output: VariableId,
}

impl Generator {
    /// Copies each tally to its output.
    pub(super) fn publish(&mut self) -> Vec<Stmt> {
        let separate = self.tallies.clone().into_iter().filter(|tally| tally.sum != tally.output);
        let publish = |Tally { sum, output }: Tally| {
            let sum = self.name_of(sum);
            self.write_output(output, sum)
        };
        separate.map(publish).collect()
    }

    pub(super) fn observe_value(&mut self, value: Expr) -> Vec<Stmt> {
        if matches!(value.ty.base, Base::Void | Base::Struct(_)) {
            return vec![self.stmt(StmtKind::Expr(value))];
        }
        let id = self.variable(&format!("seen{}", self.next_id), value.ty, Storage::Local, Role::ReadOnly);
        [vec![self.declare(id, Some(value))], self.observe_variable(id)].concat()
    }

    pub(super) fn observe_variable(&mut self, id: VariableId) -> Vec<Stmt> {
        if !self.has_effects || self.program.holds(self.program.variables[id].ty, &Type::is_sampler) {
            return Vec::new();
        }
        let whole = self.name_of(id);
        let mut leaves = self.leaves(whole);
        self.rng.shuffle(&mut leaves);
        leaves.into_iter().take(3).map(|leaf| self.observe(leaf)).collect()
    }

    /// Turns the tally before it adds, so that the order and number of observations show too.
    fn observe(&mut self, value: Expr) -> Stmt {
        let is_hashed = value.ty.is_integer() && self.tallies.len() > 1;
        let (sum, ty) = (self.tallies[usize::from(is_hashed)].sum, if is_hashed { UVEC4 } else { Type::VEC4 });
        let (target, sum) = (self.name_of(sum), self.name_of(sum));
        let mut turned = self.node(ty, Op::Swizzle(vec![1, 2, 3, 0]), vec![sum]);
        if is_hashed {
            let factor = self.literal(UINT, 31.0);
            turned = self.binary(ty, turned, "*", factor);
        }
        let value = self.widen(value, ty);
        let sum = self.binary(ty, turned, "+", value);
        self.assignment(target, sum)
    }

    /// A `vec4` or a `uvec4` that every component of a scalar, vector or matrix goes into.
    pub(super) fn widen(&mut self, value: Expr, ty: Type) -> Expr {
        let value = match value.ty.base {
            Base::Matrix(columns, rows) if columns * rows > 4 => {
                self.next_id += 1;
                let weights = Expr::constant(self.next_id, Type::vec(columns), &[1.0, -0.5, 2.0, 0.25][..columns]);
                self.binary(Type::vec(rows), value, "*", weights)
            }
            // A float cannot hold every integer, but any one wrong bit changes the remainder.
            _ if ty == Type::VEC4 && self.has_bit_operators(value.ty) => {
                let unsigned = Type::vector(Scalar::Uint, value.ty.components());
                let (bits, prime) = (self.node(unsigned, Op::Construct, vec![value]), self.literal(UINT, 61.0));
                self.binary(unsigned, bits, "%", prime)
            }
            _ => value,
        };
        if value.ty == ty {
            return value;
        }
        let mut arguments = vec![value];
        for _ in arguments[0].ty.components()..4 {
            arguments.push(self.literal(Type::INT, 0.0));
        }
        self.node(ty, Op::Construct, arguments)
    }
}
