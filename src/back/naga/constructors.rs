//! Constructors. naga's take exactly the components that they need, all of the right kind.

use std::collections::VecDeque;
use std::ops::Range;

use super::matrices::column_type;
use super::types::{kind_of, with_kind};
use super::{Lowering, Value};
use crate::base::limits;
use crate::ir::{ExprId, ScalarKind, TypeId};

/// A scalar or vector, with the components of it that are still to be taken.
struct Piece {
    value: Value,
    ty: TypeId,
    left: Range<usize>,
}

impl Lowering<'_> {
    pub(super) fn construct(&mut self, ty: TypeId, arguments: &[ExprId]) -> Value {
        if ty.is_aggregate() {
            self.program.fits(arguments.len(), limits::module::ARGUMENTS);
            let parts = self.values(arguments);
            return self.compose(ty, &parts);
        }
        if let [only] = *arguments
            && ty.is_matrix()
            && self.type_of(only).is_matrix()
        {
            let matrix = self.value(only);
            return self.resize_matrix(matrix, self.type_of(only), ty);
        }
        let mut pieces = VecDeque::new();
        arguments.iter().for_each(|&argument| self.add_pieces(argument, kind_of(ty), &mut pieces));
        if pieces.len() == 1 && pieces[0].ty.is_scalar() {
            let scalar = pieces[0].value;
            return if ty.is_matrix() { self.diagonal_matrix(ty, scalar) } else { self.splat(scalar, ty.rows()) };
        }
        match ty.is_matrix() {
            true => self.matrix_by_column(ty, |this, _| this.take(column_type(ty), &mut pieces)),
            false => self.take(ty, &mut pieces),
        }
    }

    fn add_pieces(&mut self, argument: ExprId, kind: ScalarKind, pieces: &mut VecDeque<Piece>) {
        let from = self.type_of(argument);
        let (ty, whole) = (with_kind(from, kind), self.value(argument));
        // A compiler may evaluate a constant that is converted, and refuse one that is out of range.
        let is_converted = kind_of(from) != kind;
        let may_overflow = is_converted && kind_of(from) == ScalarKind::Float && kind != ScalarKind::Bool;
        let whole = if may_overflow { self.at_run_time(whole, from) } else { whole };
        for column in 0..from.columns() {
            let value = if from.is_matrix() { self.part(whole, column) } else { whole };
            let value = if is_converted { self.convert(value, kind) } else { value };
            pieces.push_back(Piece { value, ty, left: 0..ty.rows() });
        }
    }

    /// The scalar or vector of the next components.
    fn take(&mut self, ty: TypeId, pieces: &mut VecDeque<Piece>) -> Value {
        let (mut parts, mut needed) = (Vec::new(), ty.rows());
        while let Some(Piece { value, ty, left }) = pieces.front_mut().filter(|_| needed > 0) {
            let count = needed.min(left.len());
            let picked = &[0, 1, 2, 3][left.start..][..count];
            parts.push(if count == ty.rows() { *value } else { self.swizzle(*value, picked) });
            (left.start, needed) = (left.start + count, needed - count);
            if left.start == left.end {
                pieces.pop_front();
            }
        }
        if let [only] = parts[..] { only } else { self.compose(ty, &parts) }
    }
}
