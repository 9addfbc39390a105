//! Folded values.

use super::Printer;
use super::header::Needs;
use crate::back::operators::Operators;
use crate::base::arena::{Id, List};
use crate::ir::{Precedence, Scalar, ScalarKind, TypeId};

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn constant(&mut self, ty: TypeId, value: Id<Scalar>, least: Precedence) {
        // Most are a float that is finite and has no sign.
        let first = self.shader.scalars[value];
        if ty == TypeId::FLOAT && first.uint() < f32::INFINITY.to_bits() {
            self.out.float(first.float());
        } else {
            self.any_constant(ty, value, least);
        }
    }

    #[inline(never)]
    fn any_constant(&mut self, ty: TypeId, value: Id<Scalar>, least: Precedence) {
        let kind = ty.scalar_kind().unwrap_or(ScalarKind::Float);
        let components = &self.shader.scalars[List::new(value, ty.components())];
        if let [only] = *components {
            let has_sign = only.int() < 0 && kind != ScalarKind::Uint;
            return self.grouped(has_sign && Precedence::Prefix < least, |printer| printer.scalar(kind, only));
        }
        // A few characters of source can stand for a whole matrix.
        if self.out.is_full() {
            return;
        }
        self.type_name(ty);
        self.out.byte(b'(');
        self.scalar(kind, components[0]);
        for &component in if follows_from_first(ty, components) { &[] } else { &components[1..] } {
            self.out.text(", ");
            self.scalar(kind, component);
        }
        self.out.byte(b')');
    }

    #[inline]
    fn scalar(&mut self, kind: ScalarKind, value: Scalar) {
        if kind == ScalarKind::Float && !value.float().is_finite() && self.shader.language.is_300() {
            self.float_from_bits(value);
        } else {
            self.out.scalar(kind, value);
        }
    }

    /// No literal spells infinity or NaN, and only 3.00 can tell them from the largest float.
    #[cold]
    fn float_from_bits(&mut self, value: Scalar) {
        self.needs |= Needs::BIT_CASTS;
        self.out.text("uintBitsToFloat(");
        self.out.scalar(ScalarKind::Uint, value);
        self.out.byte(b')');
    }
}

/// Whether a lone argument gives them all. It fills a vector, or the diagonal of a matrix.
fn follows_from_first(ty: TypeId, components: &[Scalar]) -> bool {
    if !ty.is_matrix() {
        return components.iter().all(|&component| component == components[0]);
    }
    let rows = ty.rows();
    let filled = |index: usize| if index / rows == index % rows { components[0] } else { Scalar::ZERO };
    // Mesa folds `mat4x2(1.0)` with a stray 1 in its last column.
    ty != TypeId::MAT4X2 && components.iter().enumerate().all(|(index, &component)| component == filled(index))
}
