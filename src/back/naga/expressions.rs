//! Expressions, in the order in which the source evaluates them.

use naga::MathFunction;

use super::error::Error;
use super::{Lowering, Value};
use crate::ir::*;

impl Lowering<'_> {
    pub(super) fn value(&mut self, id: ExprId) -> Value {
        self.evaluate(id).unwrap_or_else(|| self.bool(false))
    }

    pub(super) fn values(&mut self, ids: &[ExprId]) -> Vec<Value> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    /// Evaluates an expression for its effects alone.
    pub(super) fn run(&mut self, id: ExprId) {
        if let ExprKind::Assign(op, target, value) = self.shader.exprs[id].kind {
            self.assign(op, target, value);
        } else {
            self.evaluate(id);
        }
    }

    /// There is no value for `void`, or for what holds only samplers.
    pub(super) fn evaluate(&mut self, id: ExprId) -> Option<Value> {
        if self.has_failed() {
            return None;
        }
        let (shader, Expr { kind, ty, pos, .. }) = (self.shader, self.shader.exprs[id]);
        self.program.pos = pos;
        Some(match kind {
            ExprKind::Constant { .. } => self.constant(id),
            ExprKind::Variable(_) | ExprKind::Index(..) | ExprKind::Field(..) | ExprKind::Swizzle(..) => {
                let data = self.place(id).data;
                self.read(data, ty)?
            }
            ExprKind::Unary(op, operand) => self.unary_operation(op, operand),
            ExprKind::Binary(..) => self.chain(id)?,
            ExprKind::Assign(op, target, value) => {
                let value = self.assign(op, target, value);
                self.at_run_time(value, ty)
            }
            ExprKind::Conditional(..) => self.conditional(id)?,
            ExprKind::Construct(arguments) => self.construct(ty, &shader.operands[arguments]),
            ExprKind::BuiltIn(function, arguments) => self.built_in(function, id, &shader.operands[arguments]),
            ExprKind::Call(function, arguments) => self.call(function, &shader.operands[arguments])?,
            ExprKind::Helper(helper, arguments) => self.helper(helper, ty, &shader.operands[arguments]),
        })
    }

    /// A `Binary`, whose left operands may go on to any depth.
    fn chain(&mut self, mut id: ExprId) -> Option<Value> {
        let mut links = Vec::new();
        while let ExprKind::Binary(op, left, right) = self.shader.exprs[id].kind {
            links.push((op, self.type_of(left), right));
            id = left;
        }
        let mut result = self.evaluate(id);
        for (op, left_type, right) in links.into_iter().rev() {
            result = match (op, result) {
                (BinaryOp::Comma, _) => self.evaluate(right).map(|value| self.at_run_time(value, self.type_of(right))),
                (BinaryOp::And | BinaryOp::Or, Some(left)) => Some(self.short_circuit(op, left, right)),
                (_, Some(left)) => {
                    let operand = self.right_operand(op, right);
                    Some(self.operate(op, (left, left_type), operand))
                }
                (_, None) => None,
            };
        }
        result
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> Value {
        let (data, ty) = (self.place(target).data, self.type_of(target));
        let value = match op {
            None => self.value(value),
            Some(op) => {
                let old = self.read_value(data, ty);
                let operand = self.right_operand(op, value);
                self.operate(op, (old, ty), operand)
            }
        };
        self.write(data, value);
        value
    }

    fn helper(&mut self, helper: Helper, ty: TypeId, arguments: &[ExprId]) -> Value {
        let arguments = self.values(arguments);
        if helper == Helper::IntClamp {
            return self.math(MathFunction::Clamp, &arguments);
        }
        if helper != Helper::Zero {
            self.fail(Error::Internal(format!("no rewrite for it makes {helper:?}")));
        }
        self.zero(ty)
    }
}
