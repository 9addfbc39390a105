//! Adds expression nodes: the one place where depth is capped.

use super::Sema;
use super::error::SemaError;
use crate::api::Precision;
use crate::base::arena::List;
use crate::base::limits;
use crate::base::source::Pos;
use crate::ir::{Expr, ExprFlags, ExprId, ExprKind, Scalar, TypeId};

/// What a node takes over from its operands.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    pub precision: Option<Precision>,
    pub flags: ExprFlags,
    pub depth: u16,
}

impl Inherited {
    #[inline(always)]
    pub fn of_all<'a>(operands: impl Iterator<Item = &'a Expr>) -> Inherited {
        let (mut precision, mut all, mut any, mut depth) = (None, ExprFlags::CONSTANT, ExprFlags::empty(), 0);
        for operand in operands {
            if rank(operand.precision) > rank(precision) {
                precision = operand.precision;
            }
            (all, any, depth) = (all & operand.flags, any | operand.flags, operand.depth.max(depth));
        }
        Inherited { precision, flags: all | (any - ExprFlags::CONSTANT), depth: depth + 1 }
    }

    #[inline(always)]
    pub fn of(operand: &Expr) -> Inherited {
        Inherited { precision: operand.precision, flags: operand.flags, depth: operand.depth + 1 }
    }

    /// For an operand that passes follow in a loop, so that it adds no depth.
    #[inline(always)]
    pub fn of_spine(operand: &Expr) -> Inherited {
        Inherited { depth: operand.depth, ..Inherited::of(operand) }
    }

    #[inline(always)]
    pub fn and(self, operand: &Expr) -> Inherited {
        let flags = (self.flags & operand.flags) | ((self.flags | operand.flags) - ExprFlags::CONSTANT);
        let precision = if rank(operand.precision) > rank(self.precision) { operand.precision } else { self.precision };
        Inherited { precision, flags, depth: self.depth.max(operand.depth + 1) }
    }

    #[inline(always)]
    pub fn with_precision(self, precision: Option<Precision>) -> Inherited {
        Inherited { precision, ..self }
    }

    /// For a node that writes, or may.
    #[inline(always)]
    pub fn with_effects(self) -> Inherited {
        Inherited { flags: (self.flags - ExprFlags::CONSTANT) | ExprFlags::EFFECTS, ..self }
    }

    pub fn is_constant(self) -> bool {
        self.flags.contains(ExprFlags::CONSTANT)
    }
}

/// Orders as `Option<Precision>` does, but compiles to a plain comparison of bytes.
#[inline(always)]
fn rank(precision: Option<Precision>) -> u8 {
    precision.map_or(0, |precision| precision as u8)
}

impl Sema<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, kind: ExprKind, ty: TypeId, pos: Pos, inherited: Inherited) -> ExprId {
        let Inherited { precision, flags, depth } = inherited;
        if usize::from(depth) + self.scratch.scopes.depth() > limits::NESTING.max {
            return self.reject(pos, SemaError::Limit(limits::NESTING));
        }
        self.shader.exprs.push(Expr { kind, ty, pos, precision, flags, depth })
    }

    #[inline(always)]
    pub(super) fn add_leaf(
        &mut self,
        kind: ExprKind,
        ty: TypeId,
        pos: Pos,
        precision: Option<Precision>,
        flags: ExprFlags,
    ) -> ExprId {
        self.shader.exprs.push(Expr { kind, ty, pos, precision, flags, depth: 0 })
    }

    /// The result of folding.
    pub(super) fn add_constant(
        &mut self,
        ty: TypeId,
        components: &[Scalar],
        pos: Pos,
        precision: Option<Precision>,
    ) -> ExprId {
        self.shader.summary.has_precise_constant |= precision.is_some();
        let value = self.shader.scalars.push_list(components).start();
        let mut flags = ExprFlags::CONSTANT;
        flags.set(ExprFlags::PRECISE_LITERAL, precision.is_some());
        self.add_leaf(ExprKind::Constant { value, name: None }, ty, pos, precision, flags)
    }

    /// Stands for an expression whose error is in the log.
    #[cold]
    pub(super) fn poisoned(&mut self, pos: Pos) -> ExprId {
        let kind = ExprKind::Construct(List::EMPTY);
        self.add_leaf(kind, TypeId::ERROR, pos, None, ExprFlags::empty())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn reject(&mut self, pos: Pos, error: SemaError) -> ExprId {
        self.error(pos, error);
        self.poisoned(pos)
    }

    /// Rejects an operation on `types`, silently if one of them has had its error.
    #[cold]
    #[inline(never)]
    pub(super) fn reject_types(
        &mut self,
        pos: Pos,
        types: [TypeId; 2],
        error: &dyn Fn(String, String) -> SemaError,
    ) -> ExprId {
        if types.contains(&TypeId::ERROR) {
            return self.poisoned(pos);
        }
        self.reject(pos, error(self.shader.type_name(types[0]), self.shader.type_name(types[1])))
    }
}
