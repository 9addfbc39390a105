//! `if`, `?:`, `&&` and `||`. A long ladder is written flat, with a flag, since every target limits nesting:
//!
//! ```text
//! if (a) A else if (b) B else C    =>    taken = a; if (a) A
//!                                        if (!taken) { taken = b; if (b) B }
//!                                        if (!taken) C
//! ```

use naga::{BinaryOperator, Expression, Statement, UnaryOperator};

use super::{Lowering, Value};
use crate::ir::*;

/// A ladder is nested only as long as it stays within this many levels.
const DEEPEST_LADDER: usize = 12;

/// Adds the branch of this number. The one after the last condition is for when none holds.
type Branches<'a, 'b> = &'b mut dyn FnMut(&mut Lowering<'a>, usize);

impl<'a> Lowering<'a> {
    pub(super) fn ladder(&mut self, conditions: &[ExprId], branches: Branches<'a, '_>) {
        if self.may_nest(conditions.len()) {
            return self.nested_ladder(conditions, 0, branches);
        }
        let is_taken = self.local(Some("taken".to_owned()), TypeId::BOOL);
        for index in 0..=conditions.len() {
            let mut step = |this: &mut Self| {
                let Some(&condition) = conditions.get(index) else { return branches(this, index) };
                let condition = this.value(condition);
                this.store(is_taken, condition);
                let accept = this.block(|this| branches(this, index));
                this.branch(condition, accept, Vec::new());
            };
            if index == 0 {
                step(self);
            } else {
                let was_taken = self.load(is_taken);
                let is_open = self.unary(UnaryOperator::LogicalNot, was_taken);
                let accept = self.block(step);
                self.branch(is_open, accept, Vec::new());
            }
        }
    }

    fn may_nest(&self, conditions: usize) -> bool {
        conditions == 1 || self.body.depth + conditions <= DEEPEST_LADDER
    }

    fn nested_ladder(&mut self, conditions: &[ExprId], index: usize, branches: Branches<'a, '_>) {
        let Some(&condition) = conditions.get(index) else { return branches(self, index) };
        let condition = self.value(condition);
        let accept = self.block(|this| branches(this, index));
        let reject = self.block(|this| this.nested_ladder(conditions, index + 1, branches));
        self.branch(condition, accept, reject);
    }

    pub(super) fn conditional(&mut self, id: ExprId) -> Option<Value> {
        let (mut conditions, mut values, mut last) = (Vec::new(), Vec::new(), id);
        while let ExprKind::Conditional(condition, yes, no) = self.shader.exprs[last].kind {
            conditions.push(condition);
            values.push(yes);
            last = no;
        }
        values.push(last);
        let ty = self.type_of(id);
        if let ExprKind::Conditional(condition, yes, no) = self.shader.exprs[id].kind
            && (ty.is_scalar() || ty.is_vector())
            && self.may_nest(conditions.len())
        {
            return Some(self.choose(ty, condition, [yes, no]));
        }
        let result = (ty != TypeId::VOID).then(|| self.temporary(ty));
        self.ladder(&conditions, &mut |this, index| {
            if let (Some(value), Some(result)) = (this.evaluate(values[index]), result) {
                this.store(result, value);
            }
        });
        result.map(|result| self.load(result))
    }

    fn choose(&mut self, ty: TypeId, condition: ExprId, operands: [ExprId; 2]) -> Value {
        let condition = self.value(condition);
        let [(mut accept, yes), (mut reject, no)] = operands.map(|operand| self.nested(|this| this.value(operand)));
        if self.is_harmless(&accept) && self.is_harmless(&reject) {
            self.body.statements.extend(accept.into_iter().chain(reject));
            return self.select(condition, yes, no);
        }
        let pointer = self.temporary(ty);
        accept.push(Statement::Store { pointer, value: yes });
        reject.push(Statement::Store { pointer, value: no });
        self.branch(condition, accept, reject);
        self.load(pointer)
    }

    /// naga's own `&&` and `||` evaluate both operands.
    pub(super) fn short_circuit(&mut self, op: BinaryOp, left: Value, right: ExprId) -> Value {
        let (mut skippable, right) = self.nested(|this| this.value(right));
        let is_and = op == BinaryOp::And;
        if self.is_harmless(&skippable) {
            self.body.statements.append(&mut skippable);
            return self.binary(
                if is_and { BinaryOperator::LogicalAnd } else { BinaryOperator::LogicalOr },
                left,
                right,
            );
        }
        let pointer = self.temporary(TypeId::BOOL);
        self.store(pointer, left);
        skippable.push(Statement::Store { pointer, value: right });
        let goes_on = if is_and { left } else { self.unary(UnaryOperator::LogicalNot, left) };
        self.branch(goes_on, skippable, Vec::new());
        self.load(pointer)
    }

    /// Whether a block may as well always run: it only computes, and reads no texture.
    fn is_harmless(&self, block: &[Statement]) -> bool {
        let expressions = &self.body.function.expressions;
        let is_lookup =
            |it: Value| matches!(expressions[it], Expression::ImageSample { .. } | Expression::ImageLoad { .. });
        block.iter().all(|statement| matches!(statement, Statement::Emit(range) if !range.clone().any(is_lookup)))
    }
}
