//! What copies cost. A unit stands for a node and some tens of bytes of code, so that the budget
//! bounds the output as well as the work.

use crate::base::intern::Symbol;
use crate::ir::*;

/// What the copies of one loop may cost.
pub(super) const LOOP_BUDGET: u64 = 1 << 17;
/// What the copies of a whole shader may cost.
pub(super) const SHADER_BUDGET: u64 = 1 << 18;
/// The most that a `break` or `continue` adds to each copy.
pub(super) const JUMP: u64 = 20;
/// A line of code, with its indentation.
const LINE: u64 = 2;
const NAME_BYTES: u64 = 32;

/// Without the statements and expressions that it holds.
pub(super) fn of_statement(shader: &Shader, id: StmtId) -> u64 {
    let declaration = |name, ty| of_name(shader, name) + of_type(shader, ty);
    LINE + match shader.stmts[id].kind {
        StmtKind::Declare { variable, .. } => {
            declaration(shader.variables[variable].name, shader.variables[variable].ty)
        }
        StmtKind::Struct(id) => {
            let Struct { name, fields, .. } = shader.types.structs[id];
            let fields = shader.types.fields[fields].iter().map(|field| LINE + declaration(Some(field.name), field.ty));
            of_name(shader, name) + fields.sum::<u64>()
        }
        StmtKind::Block(_)
        | StmtKind::Sequence(_)
        | StmtKind::If { .. }
        | StmtKind::Loop(_)
        | StmtKind::Switch { .. }
        | simple_statement!() => 0,
    }
}

/// Without its operands.
pub(super) fn of_expression(shader: &Shader, id: ExprId) -> u64 {
    let Expr { kind, ty, .. } = shader.exprs[id];
    1 + match kind {
        ExprKind::Variable(id) | ExprKind::Constant { name: Some(id), .. } => {
            of_name(shader, shader.variables[id].name)
        }
        ExprKind::Constant { name: None, .. } => ty.components() as u64 / 4,
        ExprKind::Field(_, id) => of_name(shader, Some(shader.types.fields[id].name)),
        ExprKind::Call(id, _) => of_name(shader, Some(shader.functions[id].name)),
        ExprKind::Construct(_) => of_type(shader, ty),
        _ => 0,
    }
}

fn of_type(shader: &Shader, ty: TypeId) -> u64 {
    let types = &shader.types;
    of_name(shader, types.as_struct(types.without_array(ty)).and_then(|id| types.structs[id].name))
}

fn of_name(shader: &Shader, name: Option<Symbol>) -> u64 {
    name.map_or(0, |name| shader.names.text(name).len() as u64 / NAME_BYTES)
}
