//! Gives a value to what has none, where fxc may work that out and refuse the shader, even in code that never runs.
//!
//! ```text
//! for (int i = 0; i < 4; i++) if (c) x += a[i + 1] / float(i);
//! =>
//! for (int i = 0; i < 4; i++) if (c) x += a[clamp(i + 1, 0, 3)] / non_zero(float(i));
//! ```
//!
//! No result that the language defines changes. An operand that depends on an input is left alone.

use std::ops::Range;

use super::Scratch;
use super::clamp::last_index;
use crate::analysis::{KnownValues, Span};
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn define_undefined(shader: &mut Shader, plan: &Rewrites, Scratch { known, .. }: &mut Scratch) {
    known.start(shader);
    let mut number = 0;
    while let Some(run) = known.live_run(number) {
        guard_run(shader, plan, known, run);
        number += 1;
    }
}

fn guard_run(
    shader: &mut Shader,
    plan: &Rewrites,
    known: &mut KnownValues,
    Range { start: mut next, end }: Range<usize>,
) {
    use BuiltIn::*;
    let is_candidate = |expr: &Expr| match expr.kind {
        ExprKind::Binary(BinaryOp::Divide, ..) | ExprKind::Assign(Some(BinaryOp::Divide), ..) => {
            plan.needs_finite_constants || expr.ty.scalar_kind() == Some(ScalarKind::Int)
        }
        ExprKind::Index(..) => !plan.clamps_indices,
        ExprKind::BuiltIn(..) => plan.needs_finite_constants,
        _ => false,
    };
    while let Some(skipped) = shader.exprs.items()[next..end].iter().position(is_candidate) {
        let id = ExprId::new(next + skipped);
        next = id.index() + 1;
        let mut guard = Guard { shader, known };
        match guard.shader.exprs[id].kind {
            ExprKind::Binary(_, _, divisor) | ExprKind::Assign(_, _, divisor) => guard.non_zero(divisor),
            ExprKind::Index(base, index) => guard.in_range(index, last_index(guard.shader, plan, base)),
            ExprKind::BuiltIn(function, arguments) => {
                let Some(&first) = guard.shader.operands[arguments].first() else { continue };
                match function {
                    Log | Log2 | InverseSqrt => guard.positive(first),
                    Sqrt | Pow => guard.not_negative(first),
                    Asin | Acos => guard.within_one(first),
                    Normalize => guard.non_zero(first),
                    Mod => guard.non_zero(guard.shader.operands[arguments.at(1)]),
                    SmoothStep => guard.distinct_edges(id, arguments),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

struct Guard<'a> {
    shader: &'a mut Shader,
    known: &'a mut KnownValues,
}

impl Guard<'_> {
    fn may_be(&mut self, operand: ExprId, is_bad: fn(Span) -> bool) -> bool {
        self.known.span(self.shader, operand).is_some_and(is_bad)
    }

    fn wrap(&mut self, operand: ExprId, wrapper: impl FnOnce(&mut Shader, ExprId) -> ExprId) {
        let inner = self.shader.relocate(operand);
        let outer = wrapper(self.shader, inner);
        self.shader.replace_expr(operand, outer);
    }

    fn non_zero(&mut self, operand: ExprId) {
        let Expr { ty, pos, .. } = self.shader.exprs[operand];
        let is_zero = |part: &Scalar| {
            if ty.scalar_kind() == Some(ScalarKind::Int) { part.int() == 0 } else { part.float() == 0.0 }
        };
        let may_be_zero = match self.shader.constant_value(operand) {
            Some(parts) => parts.iter().any(is_zero),
            None => self.may_be(operand, |span| span.least <= 0.0 && span.most >= 0.0),
        };
        if may_be_zero && !ty.is_matrix() {
            self.wrap(operand, |shader, inner| shader.add_helper(Helper::NonZero, &[inner], pos));
        }
    }

    fn not_negative(&mut self, operand: ExprId) {
        let pos = self.shader.exprs[operand].pos;
        if self.may_be(operand, |span| span.least < 0.0) {
            self.wrap(operand, |shader, inner| shader.add_built_in(BuiltIn::Abs, &[inner], pos));
        }
    }

    fn positive(&mut self, operand: ExprId) {
        self.not_negative(operand);
        self.non_zero(operand);
    }

    fn within_one(&mut self, operand: ExprId) {
        let pos = self.shader.exprs[operand].pos;
        if self.may_be(operand, |span| span.least < -1.0 || span.most > 1.0) {
            let [low, high] = [-1.0, 1.0].map(|bound| self.shader.add_constant(TypeId::FLOAT, &[bound.into()], pos));
            self.wrap(operand, |shader, inner| shader.add_built_in(BuiltIn::Clamp, &[inner, low, high], pos));
        }
    }

    /// An index that nothing bounds is most often that of a loop that fxc cannot count either.
    fn in_range(&mut self, index: ExprId, last: u32) {
        let Expr { pos, .. } = self.shader.exprs[index];
        let strays = |span: Span| span.is_bounded() && (span.least < 0.0 || span.most > last as f32);
        if !self.shader.exprs[index].is_constant() && self.known.span(self.shader, index).is_some_and(strays) {
            let [low, high] = [0, last as i32].map(|bound| self.shader.add_int(bound, pos));
            self.wrap(index, |shader, inner| shader.add_helper(Helper::IntClamp, &[inner, low, high], pos));
        }
    }

    /// `smoothstep(e, e, x)` is `step(e, x)`.
    fn distinct_edges(&mut self, call: ExprId, arguments: Operands) {
        let [low, high, value] = self.shader.operands[arguments] else { return };
        let edge = self.shader.constant_value(low);
        if edge.is_some() && edge == self.shader.constant_value(high) {
            let step = self.shader.add_built_in(BuiltIn::Step, &[low, value], self.shader.exprs[call].pos);
            self.shader.replace_expr(call, step);
        }
    }
}
