//! Expressions.

use crate::base::arena::Id;
use crate::base::source::Pos;
use crate::ir::*;

impl Shader {
    /// Any expression whose type follows from its operands.
    pub fn add_expr(&mut self, kind: ExprKind, pos: Pos) -> ExprId {
        self.add_stated(kind, TypeId::ERROR, pos)
    }

    /// A node that is ill-typed gets the type `ERROR`, which the checker reports.
    #[inline(never)]
    fn add_stated(&mut self, kind: ExprKind, stated: TypeId, pos: Pos) -> ExprId {
        if let Err(stand_bys) = self.check_budget() {
            return stand_bys.expr;
        }
        let ty = self.infer_type(kind, stated).unwrap_or(TypeId::ERROR);
        let (precision, flags) = (self.infer_precision(kind, ty), self.infer_flags(kind, ty));
        self.push_expr(Expr { kind, ty, pos, precision, flags, depth: 0 })
    }

    pub fn add_constant(&mut self, ty: TypeId, components: &[Scalar], pos: Pos) -> ExprId {
        let value = self.add_scalars(components);
        self.add_stated(ExprKind::Constant { value, name: None }, ty, pos)
    }

    /// A mention of a `const` scalar, vector or matrix, whose components start at `value`.
    pub fn add_named_constant(&mut self, variable: VariableId, value: Id<Scalar>, pos: Pos) -> ExprId {
        self.add_stated(ExprKind::Constant { value, name: Some(variable) }, self.variables[variable].ty, pos)
    }

    pub fn add_int(&mut self, value: i32, pos: Pos) -> ExprId {
        self.add_constant(TypeId::INT, &[value.into()], pos)
    }

    pub fn add_bool(&mut self, value: bool, pos: Pos) -> ExprId {
        self.add_constant(TypeId::BOOL, &[value.into()], pos)
    }

    /// The zero of a scalar, vector or matrix type.
    pub fn add_zero(&mut self, ty: TypeId, pos: Pos) -> ExprId {
        let value = self.zeros.unwrap_or_else(|| self.add_scalars(&[Scalar::ZERO; 16]));
        self.zeros = Some(value);
        self.add_stated(ExprKind::Constant { value, name: None }, ty, pos)
    }

    /// The zero of any type, for an output that can cast one.
    pub fn add_cast_zero(&mut self, ty: TypeId, pos: Pos) -> ExprId {
        if ty.is_scalar() {
            return self.add_zero(ty, pos);
        }
        self.add_stated(ExprKind::Helper(Helper::Zero, Operands::EMPTY), ty, pos)
    }

    pub fn add_mention(&mut self, variable: VariableId, pos: Pos) -> ExprId {
        self.add_expr(ExprKind::Variable(variable), pos)
    }

    pub fn add_not(&mut self, operand: ExprId) -> ExprId {
        self.add_expr(ExprKind::Unary(UnaryOp::Not, operand), self.exprs[operand].pos)
    }

    pub fn add_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.add_expr(ExprKind::Binary(op, left, right), self.exprs[left].pos)
    }

    pub fn add_construct(&mut self, ty: TypeId, arguments: &[ExprId], pos: Pos) -> ExprId {
        let arguments = self.add_operands(arguments);
        self.add_stated(ExprKind::Construct(arguments), ty, pos)
    }

    pub fn add_built_in(&mut self, function: BuiltIn, arguments: &[ExprId], pos: Pos) -> ExprId {
        let arguments = self.add_operands(arguments);
        self.add_expr(ExprKind::BuiltIn(function, arguments), pos)
    }

    pub fn add_call(&mut self, function: FunctionId, arguments: &[ExprId], pos: Pos) -> ExprId {
        let arguments = self.add_operands(arguments);
        self.add_expr(ExprKind::Call(function, arguments), pos)
    }

    pub fn add_helper(&mut self, helper: Helper, arguments: &[ExprId], pos: Pos) -> ExprId {
        let arguments = self.add_operands(arguments);
        self.add_expr(ExprKind::Helper(helper, arguments), pos)
    }

    /// Gives an expression a new id, so that its old place can hold something else. A leaf may stay in both.
    pub fn relocate(&mut self, id: ExprId) -> ExprId {
        self.push_expr(self.exprs[id])
    }

    /// Puts the expression `new` where `id` is. Nothing else may use `new`.
    pub fn replace_expr(&mut self, id: ExprId, new: ExprId) {
        self.exprs[id] = self.exprs[new];
    }

    /// Puts a literal where the scalar expression `id` is. The precision stays.
    pub fn replace_by_literal(&mut self, id: ExprId, value: Scalar) {
        let kind = ExprKind::Constant { value: self.add_scalars(&[value]), name: None };
        let expr = &mut self.exprs[id];
        (expr.kind, expr.flags) = (kind, ExprFlags::CONSTANT);
        self.summary.has_precise_constant |= expr.precision.is_some();
    }
}
