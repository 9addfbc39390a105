//! The typing of operators.

use super::error::SemaError;
use super::expression::Inherited;
use super::{Chain, Sema};
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::fold;
use crate::ir::{BinaryOp, Contents, ExprFlags, ExprId, ExprKind, TypeId, UnaryOp, binary_precision, binary_type};
use crate::lang::{OperatorClass, assignment_text};

impl Sema<'_> {
    pub fn postfix(&mut self, operand: ExprId, operator: &Token) -> ExprId {
        self.unary(UnaryOp::of(operator.lexeme, true).expect("the grammar takes only these"), operand, operator.pos)
    }

    #[inline(never)]
    pub(super) fn unary(&mut self, op: UnaryOp, id: ExprId, pos: Pos) -> ExprId {
        let operand = self.shader.exprs[id];
        let (ty, mut inherited) = (operand.ty, Inherited::of(&operand));
        if !op.takes(ty) {
            return self.reject_types(pos, [ty; 2], &|ty, _| SemaError::UnaryOperand(op.text(), ty));
        }
        if op.writes() {
            self.check_writable(id, || op.text(), pos);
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
        let Some(ty) = binary_type(op, left.ty, right.ty) else {
            let rejected =
                self.reject_types(pos, types, &|left, right| SemaError::BinaryOperands(op.text(), left, right));
            self.suggest_operand(op, [left_id, right_id], false);
            return rejected;
        };
        if op.class() != OperatorClass::Arithmetic {
            inherited.precision = binary_precision(op, [left.precision, right.precision]);
        }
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
        let what = match contents {
            Contents { has_array: true, .. } if !self.shader.language.is_300() => {
                "an array; only GLSL ES 3.00 has arrays as values"
            }
            Contents { has_sampler: true, .. } => "a sampler",
            _ => return ty != TypeId::ERROR && self.check_is_value(ty, pos),
        };
        self.error(pos, SemaError::OpaqueOperand(operator, self.shader.type_name(ty), what));
        false
    }

    /// Whether `?:` or the comma can take a type under WebGL 2.
    fn check_web_operand(&mut self, operator: &'static str, ty: TypeId, pos: Pos) -> bool {
        let is_refused =
            self.shader.language.webgl2 && (ty == TypeId::VOID || self.shader.types.contents(ty).has_array);
        if is_refused {
            self.error(pos, SemaError::WebOperand(operator, self.shader.type_name(ty)));
        }
        !is_refused
    }

    #[inline]
    pub(super) fn assign(&mut self, op: Option<BinaryOp>, target_id: ExprId, value_id: ExprId, pos: Pos) -> ExprId {
        let (target, value) = (&self.shader.exprs[target_id], &self.shader.exprs[value_id]);
        let (ty, types) = (target.ty, [target.ty, value.ty]);
        let inherited = Inherited::of(target).and(value).with_precision(target.precision).with_effects();
        let result = op.map_or(Some(value.ty), |op| binary_type(op, target.ty, value.ty));
        if result != Some(ty) {
            let rejected = self.reject_types(pos, types, &|target, value| match op {
                None => SemaError::AssignmentType { target, value },
                Some(_) => SemaError::BinaryOperands(assignment_text(op), target, value),
            });
            match op {
                None => self.suggest_conversion(value_id, ty),
                Some(op) => self.suggest_operand(op, [target_id, value_id], true),
            }
            return rejected;
        }
        if !ty.is_primitive() && !self.check_whole_value("=", ty, pos) {
            return self.poisoned(pos);
        }
        self.check_writable(target_id, || assignment_text(op), pos);
        self.add(ExprKind::Assign(op, target_id, value_id), ty, pos, inherited)
    }

    #[inline(never)]
    pub(super) fn conditional(&mut self, test_id: ExprId, yes_id: ExprId, no_id: ExprId, pos: Pos) -> ExprId {
        let [test, yes, no] = [test_id, yes_id, no_id].map(|id| self.shader.exprs[id]);
        self.check_condition("?:", test_id);
        if yes.ty != no.ty {
            return self.reject_types(pos, [yes.ty, no.ty], &SemaError::BranchTypes);
        }
        if test.ty != TypeId::BOOL
            || !self.check_whole_value("?:", yes.ty, pos)
            || !self.check_web_operand("?:", yes.ty, pos)
        {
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
        let mut inherited = Inherited::of_spine(&left).and(&right).with_precision(right.precision);
        let is_300 = self.shader.language.is_300();
        if is_300 {
            inherited.flags -= ExprFlags::CONSTANT;
        }
        let takes = |ty: TypeId| {
            ty.is_primitive()
                || self.check_web_operand(",", ty, comma.pos) && (!is_300 || self.check_whole_value(",", ty, comma.pos))
        };
        if left.ty == TypeId::ERROR || ![left.ty, right.ty].into_iter().all(takes) {
            self.poisoned(comma.pos)
        } else if inherited.is_constant() {
            self.fold_to_operand(right_id, comma.pos, inherited)
        } else {
            self.add(ExprKind::Binary(BinaryOp::Comma, left_id, right_id), right.ty, comma.pos, inherited)
        }
    }
}
