//! A constant scalar, vector or matrix, outside the pool.

use crate::ir::{Scalar, ScalarKind, TypeId};
use crate::lang::Language;

#[derive(Clone, Copy)]
pub(crate) struct Value {
    pub ty: TypeId,
    /// Column by column, and then zeros.
    pub(super) scalars: [Scalar; 16],
}

impl Value {
    #[inline]
    pub fn new(ty: TypeId, components: &[Scalar]) -> Value {
        let mut scalars = [Scalar::ZERO; 16];
        match components {
            [only] => scalars[0] = *only,
            _ => scalars[..components.len()].copy_from_slice(components),
        }
        Value { ty, scalars }
    }

    pub fn from_fn(ty: TypeId, component: &dyn Fn(usize) -> Scalar) -> Value {
        let mut value = Value::new(ty, &[]);
        (0..ty.components()).for_each(|index| value.scalars[index] = component(index));
        value
    }

    pub(super) fn kind(&self) -> ScalarKind {
        kind_of(self.ty)
    }

    pub fn components(&self) -> &[Scalar] {
        &self.scalars[..self.ty.components()]
    }

    /// A component. A scalar has the same one everywhere.
    pub fn at(&self, index: usize) -> Scalar {
        self.scalars[if self.ty.is_scalar() { 0 } else { index }]
    }

    pub fn float(&self, index: usize) -> f32 {
        self.at(index).float()
    }

    /// A component as a number that compares as it does, which any scalar fits.
    pub fn number(&self, index: usize) -> f64 {
        match self.kind() {
            ScalarKind::Float => self.float(index).into(),
            ScalarKind::Int => self.at(index).int().into(),
            ScalarKind::Uint | ScalarKind::Bool => self.at(index).uint().into(),
        }
    }

    /// GLSL ES 1.00 can neither spell NaN nor see it, and leaves every way to one undefined.
    #[inline]
    pub fn within(mut self, language: &Language) -> Value {
        if !language.is_300() && self.kind() == ScalarKind::Float {
            let components = self.scalars[..self.ty.components()].iter_mut();
            components.filter(|component| component.float().is_nan()).for_each(|component| *component = Scalar::ZERO);
        }
        self
    }

    pub fn equals(&self, other: &Value) -> bool {
        (0..self.ty.components()).all(|index| self.number(index) == other.number(index))
    }
}

pub(super) fn kind_of(ty: TypeId) -> ScalarKind {
    ty.scalar_kind().expect("a value is a scalar, vector or matrix")
}
