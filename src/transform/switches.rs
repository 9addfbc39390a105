//! Moves ahead of a `switch` what is declared in it and a label can jump past, so that it is never seen unset.
//!
//! ```text
//! switch (k) {                  { const int sl_c = 2; float sl_t = 0.0; switch (k) {
//! case 0: const int c = 2;      case 0:
//!         float t = u;     =>           sl_t = u;
//! case 1: f(t, c);              case 1: f(sl_t, sl_c);
//! }                             } }
//! ```
//!
//! What moves gets a fresh name, since it would now hide what the code above it names. Zeroing comes later.

use super::{Scratch, rename};
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn hoist_declarations(shader: &mut Shader, plan: &Rewrites, Scratch { stmts: hoisted, .. }: &mut Scratch) {
    if !shader.language.is_300() {
        return;
    }
    for id in shader.stmts.all().ids() {
        let StmtKind::Switch { body, .. } = shader.stmts[id].kind else { continue };
        let last_label = shader.stmts[body].iter().rposition(|stmt| matches!(stmt.kind, StmtKind::Case(_)));
        for inner in body.take(last_label.unwrap_or(0)).ids() {
            hoisted.extend(take_declaration(shader, plan, inner));
        }
        if !hoisted.is_empty() {
            hoisted.push(shader.stmts[id]);
            shader.stmts[id].kind = StmtKind::Block(shader.add_block(hoisted));
            hoisted.clear();
        }
    }
}

/// Leaves in the place of a declaration only what must run there.
fn take_declaration(shader: &mut Shader, plan: &Rewrites, id: StmtId) -> Option<Stmt> {
    let mut taken = shader.stmts[id];
    let name = match taken.kind {
        StmtKind::Declare { variable, .. } => &mut shader.variables[variable].name,
        StmtKind::Struct(definition) => &mut shader.types.structs[definition].name,
        _ => return None,
    };
    *name = Some(rename::derive(&mut shader.names, plan, "sl_", *name));
    shader.stmts[id].kind = StmtKind::EmptyDeclaration;
    if let StmtKind::Declare { variable, init: Some(value), .. } = taken.kind
        && shader.variables[variable].storage == Storage::Local
    {
        shader.stmts[id] = shader.set(variable, value, taken.pos);
        taken = shader.declaration(variable, None);
    }
    Some(taken)
}
