//! Hides the form of a loop's condition from drivers that miscompute the trips.
//!
//! ```text
//! for (int i = 0; i < n; i++)    =>    for (int i = 0; i < n && true; i++)
//! while (bool b = f())           =>    while (bool b = f() && true)
//! ```
//!
//! In ESSL 1.00 a loop of Appendix A's form stays, since a driver may refuse any other.

use crate::ir::*;
use crate::plan::Rewrites;
use crate::transform::{Scratch, counted_loop};

pub(in crate::transform) fn add_and_true(shader: &mut Shader, plan: &Rewrites, _: &mut Scratch) {
    for id in shader.loops.all().ids() {
        let Some(Test { before, condition }) = shader.loops[id].start_test else { continue };
        if plan.workarounds.keeps_appendix_a && counted_loop(shader, id).is_some() {
            continue;
        }
        if let [Stmt { kind: StmtKind::Declare { variable, init: Some(init), continues }, .. }] = shader.stmts[before] {
            let init = Some(and_true(shader, init));
            shader.stmts[before.at(0)].kind = StmtKind::Declare { variable, init, continues };
        } else {
            shader.loops[id].start_test = Some(Test { before, condition: and_true(shader, condition) });
        }
    }
}

fn and_true(shader: &mut Shader, condition: ExprId) -> ExprId {
    let truth = shader.add_bool(true, shader.exprs[condition].pos);
    shader.add_binary(BinaryOp::And, condition, truth)
}
