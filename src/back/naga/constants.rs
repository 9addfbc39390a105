//! Constants, and keeping them from where naga or a WGSL compiler would evaluate them and refuse the result.

use naga::{Constant, Expression, Handle, Literal, Span};

use super::places::Home;
use super::types::{kind_of, vector_size};
use super::{Lowering, Value};
use crate::ir::{ExprId, ExprKind, Scalar, ScalarKind, TypeId};

pub(super) fn is_finite(ty: TypeId, components: &[Scalar]) -> bool {
    kind_of(ty) != ScalarKind::Float || components.iter().all(|component| component.float().is_finite())
}

/// Which of naga's arenas takes a constant.
#[derive(Clone, Copy)]
enum Scope {
    Module,
    Function,
}

impl Lowering<'_> {
    /// An [`ExprKind::Constant`], by its name if it has one.
    pub(super) fn constant(&mut self, id: ExprId) -> Value {
        let (ty, components) = (self.type_of(id), self.shader.constant_value(id).unwrap_or_default());
        let ExprKind::Constant { name: Some(variable), .. } = self.shader.exprs[id].kind else {
            return self.literal(ty, components);
        };
        if !is_finite(ty, components) {
            return self.literal(ty, components);
        }
        let handle = if let Some(Home::Constant(known)) = self.homes[variable.index()] {
            known
        } else {
            let init = self.global_literal(ty, components);
            let constant = Constant { name: self.name_of(variable), ty: self.plain_type(ty), init };
            self.program.module.constants.append(constant, Span::UNDEFINED)
        };
        self.homes[variable.index()] = Some(Home::Constant(handle));
        self.leaf(Expression::Constant(handle))
    }

    pub(super) fn literal(&mut self, ty: TypeId, components: &[Scalar]) -> Value {
        self.spell(Scope::Function, ty, components)
    }

    /// Its components must be finite.
    pub(super) fn global_literal(&mut self, ty: TypeId, components: &[Scalar]) -> Handle<Expression> {
        self.spell(Scope::Module, ty, components)
    }

    fn spell(&mut self, scope: Scope, ty: TypeId, components: &[Scalar]) -> Value {
        let (kind, first) = (kind_of(ty), components[0]);
        if ty.is_scalar() {
            let literal = match kind {
                ScalarKind::Float if !first.float().is_finite() => return self.float_from_bits(first.uint()),
                ScalarKind::Float => Literal::F32(first.float()),
                ScalarKind::Int => Literal::I32(first.int()),
                ScalarKind::Uint => Literal::U32(first.uint()),
                ScalarKind::Bool => Literal::Bool(first.bool()),
            };
            return self.add_to(scope, Expression::Literal(literal), &[]);
        }
        if ty.is_vector() && components.iter().all(|&component| component == first) {
            let value = self.spell(scope, TypeId::vector(kind, 1), &[first]);
            return self.add_to(scope, Expression::Splat { size: vector_size(ty.rows()), value }, &[value]);
        }
        let size = if ty.is_matrix() { ty.rows() } else { 1 };
        let parts: Vec<Value> =
            components.chunks(size).map(|part| self.spell(scope, TypeId::vector(kind, size), part)).collect();
        let whole = Expression::Compose { ty: self.plain_type(ty), components: parts.clone() };
        self.add_to(scope, whole, &parts)
    }

    fn add_to(&mut self, scope: Scope, expression: Expression, operands: &[Value]) -> Value {
        match scope {
            Scope::Module => {
                self.program.charge(1);
                self.program.module.global_expressions.append(expression, Span::UNDEFINED)
            }
            Scope::Function if operands.is_empty() => self.leaf(expression),
            Scope::Function => self.emit(expression, operands),
        }
    }

    /// No literal may be infinite or NaN.
    fn float_from_bits(&mut self, bits: u32) -> Value {
        let bits = self.uint(bits);
        let bits = self.at_run_time(bits, TypeId::UINT);
        self.bitcast(bits, TypeId::FLOAT)
    }

    /// The same value, of which a compiler takes no part for a constant.
    pub(super) fn at_run_time(&mut self, value: Value, ty: TypeId) -> Value {
        if !self.shows_constant(value) {
            return value;
        }
        let pointer = self.temporary(ty);
        self.store(pointer, value);
        self.load(pointer)
    }

    pub(super) fn shows_constant(&self, value: Value) -> bool {
        let expression = &self.body.function.expressions[value];
        if let Expression::Compose { components, .. } = expression {
            return components.iter().any(|&component| self.shows_constant(component));
        }
        if let Expression::Splat { value, .. } = expression {
            return self.shows_constant(*value);
        }
        matches!(expression, Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_))
    }
}
