//! What only SPIR-V does to a matrix by itself.

use naga::{BinaryOperator, Expression, MathFunction, UnaryOperator};

use super::operators::Operand;
use super::{Lowering, Value};
use crate::ir::{ScalarKind, TypeId};
use crate::plan::Format;

pub(super) fn column_type(matrix: TypeId) -> TypeId {
    TypeId::vector(ScalarKind::Float, matrix.rows())
}

impl Lowering<'_> {
    pub(super) fn matrix_by_column(&mut self, ty: TypeId, mut column: impl FnMut(&mut Self, usize) -> Value) -> Value {
        let columns: Vec<Value> = (0..ty.columns()).map(|index| column(self, index)).collect();
        self.compose(ty, &columns)
    }

    pub(super) fn diagonal_matrix(&mut self, ty: TypeId, diagonal: Value) -> Value {
        let zero = self.float(0.0);
        self.matrix_by_column(ty, |this, column| {
            let cells: Vec<Value> = (0..ty.rows()).map(|row| if row == column { diagonal } else { zero }).collect();
            this.compose(column_type(ty), &cells)
        })
    }

    /// What the matrix lacks comes from the identity.
    pub(super) fn resize_matrix(&mut self, matrix: Value, from: TypeId, to: TypeId) -> Value {
        if from == to {
            return matrix;
        }
        self.matrix_by_column(to, |this, column| {
            let (mut parts, mut kept) = (Vec::new(), 0);
            if column < from.columns() {
                let whole = this.part(matrix, column);
                kept = from.rows().min(to.rows());
                parts.push(this.prefix(whole, from.rows(), kept));
            }
            parts.extend((kept..to.rows()).map(|row| this.float((row == column).into())));
            if let [only] = parts[..] { only } else { this.compose(column_type(to), &parts) }
        })
    }

    /// Any `*`. Mesa 22 fails on the product of two transposes that are not square, which `row_major` also makes.
    pub(super) fn multiply(&mut self, (mut left, ty): Operand, right: Value) -> Value {
        let expressions = &self.body.function.expressions;
        let is_transpose = |it: Value| matches!(expressions[it], Expression::Math { fun: MathFunction::Transpose, .. });
        if is_transpose(left) && is_transpose(right) {
            left = self.matrix_by_column(ty, |this, column| this.part(left, column));
        }
        self.binary(BinaryOperator::Multiply, left, right)
    }

    pub(super) fn outer_product(&mut self, ty: TypeId, column: Value, row: Value) -> Value {
        self.matrix_by_column(ty, |this, index| {
            let factor = this.part(row, index);
            this.binary(BinaryOperator::Multiply, column, factor)
        })
    }

    /// The transposed cofactors, over the determinant.
    pub(super) fn inverse(&mut self, ty: TypeId, matrix: Value) -> Value {
        if self.program.target.format == Format::SpirV {
            return self.math(MathFunction::Inverse, &[matrix]);
        }
        let matrix = self.at_run_time(matrix, ty);
        let determinant = self.math(MathFunction::Determinant, &[matrix]);
        let determinant = self.splat(determinant, ty.rows());
        self.matrix_by_column(ty, |this, column| {
            let cells: Vec<Value> = (0..ty.rows()).map(|row| this.cofactor(matrix, ty.rows(), row, column)).collect();
            let cofactors = this.compose(column_type(ty), &cells);
            this.binary(BinaryOperator::Divide, cofactors, determinant)
        })
    }

    fn cofactor(&mut self, matrix: Value, size: usize, column: usize, row: usize) -> Value {
        let rows: Vec<u8> = (0..size as u8).filter(|&other| usize::from(other) != row).collect();
        let rest = |this: &mut Self, index: usize| {
            let whole = this.part(matrix, index + usize::from(index >= column));
            this.swizzle(whole, &rows)
        };
        let minor = if size == 2 {
            rest(self, 0)
        } else {
            let smaller = self.matrix_by_column(TypeId::matrix(size - 1, size - 1), rest);
            self.math(MathFunction::Determinant, &[smaller])
        };
        if (column + row).is_multiple_of(2) { minor } else { self.unary(UnaryOperator::Negate, minor) }
    }
}
