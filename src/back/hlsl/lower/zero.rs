//! Leaves nothing unset, since fxc can reject a read of what it does not see written.

use super::build;
use crate::ir::*;

/// Gives a zero to each declaration with no initialiser.
pub(super) fn zero_variables(shader: &mut Shader) {
    for id in shader.stmts.all().ids() {
        if let Stmt { kind: StmtKind::Declare { variable, init: None, continues }, pos } = shader.stmts[id]
            && let Variable { ty, storage: Storage::Local | Storage::Global, assigned_first: false, .. } =
                shader.variables[variable]
        {
            let init = Some(build::zero(shader, ty, pos));
            shader.stmts[id].kind = StmtKind::Declare { variable, init, continues };
        }
    }
}

/// Starts a function by zeroing its `out` parameters, and ends it with a value on every path.
pub(super) fn zero_results(shader: &mut Shader, id: FunctionId) {
    let Function { return_type, parameters, body: Some(body), pos, .. } = shader.functions[id] else { return };
    let start = shader.stmts.next_id();
    for parameter in parameters.ids() {
        let parameter = shader.parameters[parameter];
        if let Variable { ty, storage: Storage::Out, assigned_first: false, .. } = shader.variables[parameter] {
            let zero = build::zero(shader, ty, pos);
            let statement = build::set(shader, parameter, zero, pos);
            shader.stmts.push(statement);
        }
    }
    let last = shader.stmts[body].last().copied();
    let returns = return_type == TypeId::VOID || matches!(last, Some(Stmt { kind: StmtKind::Return(_), .. }));
    if returns && shader.stmts.next_id() == start {
        return;
    }
    shader.stmts.push(Stmt { kind: StmtKind::Sequence(body), pos });
    if !returns {
        let pos = last.map_or(pos, |last| last.pos);
        let zero = build::zero(shader, return_type, pos);
        shader.stmts.push(Stmt { kind: StmtKind::Return(Some(zero)), pos });
    }
    shader.functions[id].body = Some(shader.stmts.since(start));
}
