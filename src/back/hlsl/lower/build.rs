//! The small pieces of IR that several transforms make.

use crate::back::hlsl::helpers::CAST;
use crate::base::source::Pos;
use crate::ir::*;

/// A variable of our making. It has no name, so the writer makes one up.
pub(super) fn new_variable(shader: &mut Shader, ty: TypeId, storage: Storage, pos: Pos) -> VariableId {
    shader.variables.push(Variable::new(None, ty, None, storage, pos))
}

/// A new local variable, and its declaration.
pub(super) fn temporary(shader: &mut Shader, ty: TypeId, init: Option<ExprId>, pos: Pos) -> (VariableId, Stmt) {
    let variable = new_variable(shader, ty, Storage::Local, pos);
    (variable, Stmt { kind: StmtKind::Declare { variable, init, continues: false }, pos })
}

/// A new `bool` variable, and its declaration.
pub(super) fn flag(shader: &mut Shader, value: bool, pos: Pos) -> (VariableId, Stmt) {
    let init = shader.add_constant(TypeId::BOOL, &[value.into()], pos);
    temporary(shader, TypeId::BOOL, Some(init), pos)
}

pub(super) fn set_flag(shader: &mut Shader, flag: VariableId, value: bool, pos: Pos) -> Stmt {
    let value = shader.add_constant(TypeId::BOOL, &[value.into()], pos);
    set(shader, flag, value, pos)
}

pub(super) fn set(shader: &mut Shader, variable: VariableId, value: ExprId, pos: Pos) -> Stmt {
    let target = shader.add_mention(variable, pos);
    shader.assignment(target, value)
}

pub(super) fn not(shader: &mut Shader, operand: ExprId) -> ExprId {
    shader.add_expr(ExprKind::Unary(UnaryOp::Not, operand), TypeId::BOOL, shader.exprs[operand].pos)
}

/// The zero of any type.
pub(super) fn zero(shader: &mut Shader, ty: TypeId, pos: Pos) -> ExprId {
    if ty.is_scalar() {
        return shader.add_zero(ty, pos);
    }
    let scalar = shader.add_int(0, pos);
    let arguments = shader.operands.push_list(&[scalar]);
    shader.add_expr(ExprKind::Call(CAST, arguments), ty, pos)
}

/// `if (condition) body`.
pub(super) fn when(shader: &mut Shader, condition: ExprId, body: Block, pos: Pos) -> Stmt {
    let arms = shader.arms.push_list(&[Arm { condition, body, pos }]);
    Stmt { kind: StmtKind::If { arms, otherwise: Block::EMPTY }, pos }
}

/// `if (condition) break;`.
pub(super) fn break_when(shader: &mut Shader, condition: ExprId, pos: Pos) -> Stmt {
    let body = shader.stmts.push_list(&[Stmt { kind: StmtKind::Break, pos }]);
    when(shader, condition, body, pos)
}

/// A body as one statement among others, without its braces.
pub(super) fn sequence(shader: &Shader, body: Block, pos: Pos) -> Stmt {
    Stmt { kind: StmtKind::Sequence(shader.without_braces(body)), pos }
}
