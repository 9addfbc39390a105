//! The fragment shader of a program that tests constant folding.

use super::shaders::Parts;
use super::tallies::UVEC4;
use super::{Generator, Role};
use crate::program::{Expr, Op, Stmt, StmtKind, Storage, Type};

impl Generator {
    /// Each pixel shows one local variable, whose initialiser is an operation on uniforms.
    pub(super) fn folding_shader(&mut self) -> Vec<Stmt> {
        let (coordinate, mut parts) = (self.fragment_coordinate(), Parts::default());
        parts.top.push(self.directive("precision highp float; precision highp int;"));
        let outputs = if self.is_300() {
            self.declared_colours(&[Type::VEC4, UVEC4], &mut parts)
        } else {
            self.built_in_colours(&mut parts)
        };
        for &output in &outputs {
            let (target, zero) = (self.name_of(output), self.literal(Type::INT, 0.0));
            let zero = self.widen(zero, target.ty);
            parts.main.push(self.assignment(target, zero));
        }
        for point in 0..self.program.points {
            let value = loop {
                let ty = self.basic_type();
                if let Some(value) = if self.chance(50) { self.built_in(ty, 0) } else { self.operation(ty, 0) } {
                    break value;
                }
            };
            let output = outputs[usize::from(self.has_bit_operators(value.ty))];
            let id = self.variable(&format!("r{point}"), value.ty, Storage::Local, Role::ReadOnly);
            parts.main.push(self.declare(id, Some(value)));
            let (target, value, place) = (self.name_of(output), self.name_of(id), self.name_of(coordinate));
            let (x, edge) = (
                self.node(Type::FLOAT, Op::Swizzle(vec![0]), vec![place]),
                self.literal(Type::FLOAT, 2.0 * point as f64),
            );
            let (reached, value) = (self.binary(Type::BOOL, x, ">", edge), self.widen(value, target.ty));
            let show = self.assignment(target, value);
            parts.main.push(self.stmt(StmtKind::If(reached, Box::new(show), None)));
        }
        parts.top.append(&mut self.operands);
        parts.top.push(self.main(parts.main).1);
        parts.top
    }

    /// A new uniform.
    pub(super) fn operand(&mut self, ty: Type) -> Expr {
        let id = self.variable(&format!("u{}", self.roles.len()), ty, Storage::Uniform, Role::ReadOnly);
        self.program.variables[id].input = self.input(ty);
        let declaration = self.declare(id, None);
        self.operands.push(declaration);
        self.name_of(id)
    }
}
