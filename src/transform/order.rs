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
    for id in shader.functions.all().ids() {
        if shader.functions[id].reach != Reach::Reached {
            shader.functions[id].body = None;
        }
    }
}
