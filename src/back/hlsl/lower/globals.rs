//! Moves the initialisers of globals to the start of `main`.
//!
//! HLSL would run them before the host has filled the inputs. That of a constant struct moves too,
//! since it calls a helper, and those come after the globals.

use super::build;
use crate::ir::*;

/// Says whether there were any.
pub(super) fn move_initialisers(shader: &mut Shader) -> bool {
    let start = shader.stmts.next_id();
    for id in shader.summary.globals.ids() {
        if let Stmt { kind: StmtKind::Declare { variable, init: Some(value), continues }, pos } = shader.stmts[id]
            && !matches!(shader.exprs[value].kind, ExprKind::Constant { .. })
        {
            shader.variables[variable].storage = Storage::Global;
            shader.stmts[id].kind = StmtKind::Declare { variable, init: None, continues };
            let assignment = build::set(shader, variable, value, pos);
            shader.stmts.push(assignment);
        }
    }
    let has_moved = shader.stmts.next_id() != start;
    if let Some(main) = shader.summary.main
        && let Function { body: Some(body), pos, .. } = shader.functions[main]
        && has_moved
    {
        shader.stmts.push(Stmt { kind: StmtKind::Sequence(body), pos });
        shader.functions[main].body = Some(shader.stmts.since(start));
    }
    has_moved
}
