//! The typing of operators.

use super::error::SemaError;
use super::expression::Inherited;
use super::{Chain, Sema};
use crate::base::source::Pos;
use crate::front::preprocess::{Lexeme, Token};
use crate::ir::fold;
use crate::ir::{BinaryOp, ExprId, ExprKind, TypeId, UnaryOp};

/// The type of `left op right` for `+`, `-`, `*` and `/`.
#[inline]
fn arithmetic_type(op: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    if left == right {
        return left.is_numeric().then_some(left);
    }
    if !left.is_numeric() || left.scalar_kind() != right.scalar_kind() {
        return None;
    }
    match (left.is_scalar(), right.is_scalar()) {
        (true, _) => Some(right),
        (_, true) => Some(left),
        _ if op == BinaryOp::Multiply && left.rows() == right.rows() => {
            Some(if left.is_matrix() { right } else { left })
        }
        _ => None,
    }
}

fn assignment_text(op: Option<BinaryOp>) -> &'static str {
    match op {
        None => "=",
        Some(BinaryOp::Add) => "+=",
        Some(BinaryOp::Subtract) => "-=",
        Some(BinaryOp::Multiply) => "*=",
        Some(_) => "/=",
    }
}

impl Sema<'_> {
    pub fn prefix(&mut self, operator: &Token, operand: ExprId) -> ExprId {
        let op = match operator.lexeme {
            Lexeme::Plus => UnaryOp::Plus,
            Lexeme::Minus => UnaryOp::Negate,
            Lexeme::Not => UnaryOp::Not,
            Lexeme::Increment => UnaryOp::PreIncrement,
            _ => UnaryOp::PreDecrement,
        };
        let operand = self.close(operand);
        self.unary(op, operand, operator.pos)
    }

    pub fn postfix(&mut self, operand: ExprId, operator: &Token) -> ExprId {
        let op = if operator.lexeme == Lexeme::Increment { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
        self.unary(op, operand, operator.pos)
    }

    fn unary(&mut self, op: UnaryOp, id: ExprId, pos: Pos) -> ExprId {
        let operand = self.shader.exprs[id];
        let (ty, mut inherited) = (operand.ty, Inherited::of(&operand));
        if !(if op == UnaryOp::Not { ty == TypeId::BOOL } else { ty.is_numeric() }) {
            return self.reject_types(pos, [ty; 2], &|ty, _| SemaError::UnaryOperand(op.text(), ty));
        }
        if op.writes() {
            self.check_writable(id, op.text(), pos);
            inherited = inherited.with_effects();
        } else if let Some(value) = self.value_of(id) {
            return self.add_folded(&fold::unary(op, &value), pos, inherited);
        }
        self.add(ExprKind::Unary(op, id), ty, pos, inherited)
    }

    #[inline]
    pub(super) fn binary(&mut self, op: BinaryOp, left_id: ExprId, right_id: ExprId, pos: Pos) -> ExprId {
        let (left, right) = (&self.shader.exprs[left_id], &self.shader.exprs[right_id]);
        let (types, mut inherited) = ([left.ty, right.ty], Inherited::of_spine(left).and(right));
        let ty = match op {
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide => {
                arithmetic_type(op, left.ty, right.ty)
            }
            _ => {
                inherited.precision = None;
                let takes = match op {
                    BinaryOp::And | BinaryOp::Xor | BinaryOp::Or => left.ty == TypeId::BOOL,
                    BinaryOp::Equal | BinaryOp::NotEqual => left.ty != TypeId::VOID && left.ty != TypeId::ERROR,
                    _ => left.ty == TypeId::FLOAT || left.ty == TypeId::INT,
                };
                (takes && left.ty == right.ty).then_some(TypeId::BOOL)
            }
        };
        let Some(ty) = ty else {
            return self.reject_types(pos, types, &|left, right| SemaError::BinaryOperands(op.text(), left, right));
        };
        if !types[0].is_primitive() && !self.check_whole_value(op.text(), types[0], pos) {
            return self.poisoned(pos);
        }
        if inherited.is_constant() {
            return self.fold_binary(op, [left_id, right_id], ty, pos, inherited);
        }
        self.add(ExprKind::Binary(op, left_id, right_id), ty, pos, inherited)
    }

    /// Whether values of a type can be assigned, compared and chosen between.
    #[inline(never)]
    fn check_whole_value(&mut self, operator: &'static str, ty: TypeId, pos: Pos) -> bool {
        let contents = self.shader.types.contents(ty);
        if contents.has_array || contents.has_sampler {
            let what = if contents.has_array { "an array" } else { "a sampler" };
            self.error(pos, SemaError::OpaqueOperand(operator, self.shader.type_name(ty), what));
        }
        !contents.has_array && !contents.has_sampler && ty != TypeId::ERROR
    }

    #[inline]
    pub(super) fn assign(&mut self, op: Option<BinaryOp>, target_id: ExprId, value_id: ExprId, pos: Pos) -> ExprId {
        let (target, value) = (&self.shader.exprs[target_id], &self.shader.exprs[value_id]);
        let (ty, types) = (target.ty, [target.ty, value.ty]);
        let inherited = Inherited::of(target).and(value).with_precision(target.precision).with_effects();
        let result = op.map_or(Some(value.ty), |op| arithmetic_type(op, target.ty, value.ty));
        if result != Some(ty) {
            return self.reject_types(pos, types, &|target, value| match op {
                None => SemaError::AssignmentType { target, value },
                Some(_) => SemaError::BinaryOperands(assignment_text(op), target, value),
            });
        }
        if !ty.is_primitive() && !self.check_whole_value("=", ty, pos) {
            return self.poisoned(pos);
        }
        self.check_writable(target_id, assignment_text(op), pos);
        self.add(ExprKind::Assign(op, target_id, value_id), ty, pos, inherited)
    }

    #[inline(never)]
    pub(super) fn conditional(&mut self, test_id: ExprId, yes_id: ExprId, no_id: ExprId, pos: Pos) -> ExprId {
        let [test, yes, no] = [test_id, yes_id, no_id].map(|id| self.shader.exprs[id]);
        self.check_condition("?:", test_id);
        if yes.ty != no.ty {
            return self.reject_types(pos, [yes.ty, no.ty], &SemaError::BranchTypes);
        }
        if test.ty != TypeId::BOOL || !self.check_whole_value("?:", yes.ty, pos) {
            return self.poisoned(pos);
        }
        let inherited = Inherited::of_spine(&no).and(&yes).and(&test);
        match self.shader.constant_value(test_id) {
            Some([holds]) if inherited.is_constant() => {
                self.fold_to_operand(if holds.bool() { yes_id } else { no_id }, pos, inherited)
            }
            _ => self.add(ExprKind::Conditional(test_id, yes_id, no_id), yes.ty, pos, inherited),
        }
    }

    pub fn comma(&mut self, left_id: ExprId, comma: &Token, right: Chain) -> ExprId {
        let right_id = self.finish(right);
        let (left, right) = (self.shader.exprs[left_id], self.shader.exprs[right_id]);
        let inherited = Inherited::of_spine(&left).and(&right).with_precision(right.precision);
        if left.ty == TypeId::ERROR {
            self.poisoned(comma.pos)
        } else if inherited.is_constant() {
            self.fold_to_operand(right_id, comma.pos, inherited)
        } else {
            self.add(ExprKind::Binary(BinaryOp::Comma, left_id, right_id), right.ty, comma.pos, inherited)
        }
    }
}
