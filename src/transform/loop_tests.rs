//! Rewrites the tests of loops that fxc would refuse or misread.
//!
//! It refuses a loop that never ends, even one that is never entered. Such a loop gets a limit.
//!
//! ```text
//! for (;;) body    =>    int trips = 0; for (;;) { if (trips++ >= 254) break; body }
//! ```
//!
//! In shader model 3 it moves an `int` uniform that counts a loop to a register that no host fills.
//!
//! ```text
//! for (int i = 0; i < n; i++)    =>    for (int i = 0; float(i) < float(n) - 0.5; i++)
//! ```

use super::{Scratch, counted_loop};
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn limit_endless_loops(shader: &mut Shader, plan: &Rewrites, _: &mut Scratch) {
    let Some(limit) = plan.trips_of_endless_loops else { return };
    if shader.loops.all().ids().any(|id| test_never_fails(shader, id)) {
        for function in shader.functions.all().ids() {
            limit_within(shader, shader.functions[function].body.unwrap_or(Block::EMPTY), limit);
        }
    }
}

fn test_never_fails(shader: &Shader, id: LoopId) -> bool {
    let Loop { start_test, end_test, .. } = shader.loops[id];
    let always_holds = |test: Test| shader.constant_value(test.condition).is_some_and(|value| value[0].bool());
    start_test.into_iter().chain(end_test).all(always_holds)
        || counted_loop(shader, id).is_some_and(|view| view.trips().is_none())
}

/// Says whether `block` holds a `break` of the loop round it, and whether it holds a `return`.
fn limit_within(shader: &mut Shader, block: Block, limit: i32) -> (bool, bool) {
    let (mut breaks, mut returns) = (false, false);
    for id in block.ids() {
        let (kind, mut index) = (shader.stmts[id].kind, 0);
        let mut found = (matches!(kind, StmtKind::Break), matches!(kind, StmtKind::Return(_)));
        while let Some(inner) = shader.inner_block(kind, index) {
            let within = limit_within(shader, inner, limit);
            (found, index) = ((found.0 | within.0, found.1 | within.1), index + 1);
        }
        match kind {
            StmtKind::Loop(inner) if found == (false, false) && test_never_fails(shader, inner) => {
                add_limit(shader, id, inner, limit);
            }
            StmtKind::Loop(_) => {}
            _ => breaks |= found.0,
        }
        returns |= found.1;
    }
    (breaks, returns)
}

#[inline(never)]
fn add_limit(shader: &mut Shader, place: StmtId, id: LoopId, limit: i32) {
    let Loop { body, pos, .. } = shader.loops[id];
    let (trips, declaration) = super::exits::new_flag(shader, pos);
    let (trips, limit) = (shader.add_mention(trips, pos), shader.add_int(limit, pos));
    let counted = shader.add_expr(ExprKind::Unary(UnaryOp::PostIncrement, trips), pos);
    let is_over = shader.add_binary(BinaryOp::GreaterEqual, counted, limit);
    let parts = [shader.break_when(is_over, pos), shader.sequence(body, pos)];
    shader.loops[id].body = shader.add_block(&parts);
    shader.replace_statement(place, &[declaration, shader.stmts[place]]);
}

pub(super) fn hide_loop_counts(shader: &mut Shader, _: &Rewrites, _: &mut Scratch) {
    let may_count = |variable: &Variable| {
        let ty = shader.types.without_array(variable.ty);
        variable.storage == Storage::Uniform && !ty.is_sampler() && ty.scalar_kind() != Some(ScalarKind::Float)
    };
    if shader.loops.len() == 0 || !shader.variables.items().iter().any(may_count) {
        return;
    }
    for id in shader.loops.all().ids() {
        let Loop { start_test, end_test, .. } = shader.loops[id];
        for test in start_test.into_iter().chain(end_test) {
            hide_count(shader, without_constants(shader, test.condition));
        }
    }
}

/// What fxc leaves of `a && true` and its kin.
fn without_constants(shader: &Shader, mut test: ExprId) -> ExprId {
    while let ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) = shader.exprs[test].kind {
        test = match [left, right].map(|side| shader.exprs[side].is_constant()) {
            [true, _] => right,
            [_, true] => left,
            _ => break,
        };
    }
    test
}

fn hide_count(shader: &mut Shader, test: ExprId) {
    let Expr { kind: ExprKind::Binary(op, left, right), pos, .. } = shader.exprs[test] else { return };
    // Half a step towards the side where the comparison of integers gives the same.
    let shift = match op {
        BinaryOp::Less | BinaryOp::GreaterEqual => BinaryOp::Subtract,
        BinaryOp::LessEqual | BinaryOp::Greater => BinaryOp::Add,
        _ => return,
    };
    if shader.exprs[left].is_constant() || shader.exprs[right].is_constant() {
        return;
    }
    let (left, right) = if shader.exprs[left].ty == TypeId::INT {
        let [left, right] = [left, right].map(|side| shader.add_construct(TypeId::FLOAT, &[side], pos));
        let half = shader.add_constant(TypeId::FLOAT, &[0.5.into()], pos);
        (left, shader.add_binary(shift, right, half))
    } else {
        // A float may lie between two integers, so it is their difference that hides the count.
        (shader.add_binary(BinaryOp::Subtract, left, right), shader.add_zero(TypeId::FLOAT, pos))
    };
    shader.exprs[test].kind = ExprKind::Binary(op, left, right);
}
