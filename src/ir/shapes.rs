//! Shapes of code that a rewrite and a writer must agree on.

use super::*;
use crate::lang::Level;

impl Shader {
    /// The condition and the statement of `if (condition) statement`, which has no `else`.
    pub fn lone_statement(&self, kind: StmtKind) -> Option<(ExprId, StmtKind)> {
        let StmtKind::If { arms, otherwise } = kind else { return None };
        let [Arm { condition, body, .. }] = self.arms[arms] else { return None };
        match self.stmts[self.without_braces(body)] {
            [only] if otherwise.is_empty() => Some((condition, only.kind)),
            _ => None,
        }
    }

    /// Whether a statement holds a `break`, and a `continue`, of the loop round it.
    pub fn jumps(&self, kind: StmtKind) -> (bool, bool) {
        let mut found = (matches!(kind, StmtKind::Break), matches!(kind, StmtKind::Continue));
        if !matches!(kind, StmtKind::Loop(_)) {
            for block in (0..).map_while(|index| self.inner_block(kind, index)) {
                for stmt in &self.stmts[block] {
                    let (breaks, continues) = self.jumps(stmt.kind);
                    found = (found.0 | breaks, found.1 | continues);
                }
            }
        }
        found
    }

    /// Whether it is an integer whose reciprocal a float may not hold exactly.
    pub fn is_inexact_divisor(&self, divisor: ExprId) -> bool {
        let is_exact = |parts: &[Scalar]| parts.iter().all(|part| part.int().unsigned_abs().is_power_of_two());
        self.exprs[divisor].ty.scalar_kind() == Some(ScalarKind::Int)
            && !self.constant_value(divisor).is_some_and(is_exact)
    }

    /// Whether the operation itself can make a huge number, an infinity or a NaN of ordinary operands.
    pub fn can_blow_up(&self, kind: ExprKind) -> bool {
        use BuiltIn::*;
        match kind {
            ExprKind::Binary(BinaryOp::Divide, _, divisor) | ExprKind::Assign(Some(BinaryOp::Divide), _, divisor) => {
                !self.exprs[divisor].is_constant()
            }
            ExprKind::BuiltIn(function, _) => {
                matches!(function, Pow | Exp | Exp2 | Log | Log2 | Tan | InverseSqrt | Normalize)
            }
            _ => false,
        }
    }
}

impl BuiltIn {
    /// Whether it compares a value with that of the next pixels.
    pub fn takes_gradient(self) -> bool {
        self.is_derivative() || self.lookup().is_some_and(|lookup| lookup.level == Level::Implicit)
    }
}

impl Variable {
    /// Whether each of its uses has its value, so that HLSL need not declare it.
    pub fn is_folded(&self) -> bool {
        self.storage == Storage::Const && self.ty.is_primitive()
    }
}
