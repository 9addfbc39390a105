//! Builders for transforms. They check nothing and fold nothing.

use super::*;

impl Shader {
    /// Adds an expression with the effects and the highest precision of its operands.
    #[inline(never)]
    pub fn add_expr(&mut self, kind: ExprKind, ty: TypeId, pos: Pos) -> ExprId {
        let mut expr = Expr { kind, ty, pos, precision: None, flags: ExprFlags::empty(), depth: 0 };
        for operand in (0..).map_while(|index| self.operand(kind, index)) {
            expr.precision = expr.precision.max(self.exprs[operand].precision);
            expr.flags |= self.exprs[operand].flags & ExprFlags::EFFECTS;
        }
        match kind {
            ExprKind::Constant { .. } => expr.flags = ExprFlags::CONSTANT,
            ExprKind::Variable(variable) => expr.precision = self.variables[variable].precision,
            ExprKind::Assign(..) | ExprKind::Call(..) => expr.flags = ExprFlags::EFFECTS,
            ExprKind::Unary(op, _) if op.writes() => expr.flags = ExprFlags::EFFECTS,
            _ => {}
        }
        self.exprs.push(expr)
    }

    pub fn add_constant(&mut self, ty: TypeId, components: &[Scalar], pos: Pos) -> ExprId {
        let value = self.scalars.push_list(components).at(0);
        self.add_expr(ExprKind::Constant { value, name: None }, ty, pos)
    }

    pub fn add_int(&mut self, value: i32, pos: Pos) -> ExprId {
        self.add_constant(TypeId::INT, &[value.into()], pos)
    }

    /// The zero of a scalar, vector or matrix type.
    pub fn add_zero(&mut self, ty: TypeId, pos: Pos) -> ExprId {
        self.add_constant(ty, &[Scalar::ZERO; 16][..ty.components()], pos)
    }

    pub fn add_mention(&mut self, variable: VariableId, pos: Pos) -> ExprId {
        self.variables[variable].mentions += 1;
        self.add_expr(ExprKind::Variable(variable), self.variables[variable].ty, pos)
    }

    /// The statement `target = value;`.
    pub fn assignment(&mut self, target: ExprId, value: ExprId) -> Stmt {
        let Expr { ty, pos, .. } = self.exprs[target];
        Stmt { kind: StmtKind::Expr(self.add_expr(ExprKind::Assign(None, target, value), ty, pos)), pos }
    }

    /// Moves an expression to a new id, so that its old place can hold something around it.
    pub fn relocate(&mut self, id: ExprId) -> ExprId {
        self.exprs.push(self.exprs[id])
    }
}
