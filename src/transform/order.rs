//! Drops the functions that `main` does not reach, and orders the rest so that none needs a prototype.
//!
//! ```text
//! void f();                   float g;
//! void unused() {}            void f() { g = 1.0; }
//! void main() { f(); }   =>   void main() { f(); }
//! float g;
//! void f() { g = 1.0; }
//! ```

use super::Scratch;
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn order_functions(shader: &mut Shader, _: &Rewrites, Scratch { call_order, stmts, .. }: &mut Scratch) {
    for id in shader.summary.globals.ids() {
        let stmt = shader.stmts[id];
        if !matches!(stmt.kind, StmtKind::Function(_) | StmtKind::Prototype(_)) {
            stmts.push(stmt);
        }
    }
    call_order.callees_first(shader, |function| stmts.push(shader.definition(function)));
    shader.summary.globals = shader.add_block(stmts);
    stmts.clear();
    drop_bodies(shader);
}

/// Leaves the order as it is.
pub(super) fn drop_unreached(shader: &mut Shader, _: &Rewrites, _: &mut Scratch) {
    for id in shader.summary.globals.ids() {
        if let StmtKind::Function(function) | StmtKind::Prototype(function) = shader.stmts[id].kind
            && shader.functions[function].reach != Reach::Reached
        {
            shader.stmts[id].kind = StmtKind::EmptyDeclaration;
        }
    }
    drop_bodies(shader);
}

fn drop_bodies(shader: &mut Shader) {
    for id in shader.functions.all().ids() {
        if shader.functions[id].reach != Reach::Reached {
            shader.functions[id].body = None;
        }
    }
}
