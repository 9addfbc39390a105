//! Keeps gradients out of the loops where fxc may refuse them: those that can be left early, and those that some
//! pixels may run more often than others. Shader model 3 also ends with a `break` any loop that it cannot count.
//!
//! There a lookup reads level 0 and a derivative is zero. A function that is called from there and
//! takes a gradient gets one *flat* copy, which takes none.
//!
//! ```text
//! for (...) { if (c) break; s += texture2D(t, p) + f(); }
//! =>
//! for (...) { if (c) break; s += texture2DLod(t, p, 0.0) + flat_f(); }
//! ```

use super::counted_loop;
use crate::analysis::{EffectTable, LoopVariance, Variance, Variances, list_definitions};
use crate::base::arena::refill;
use crate::ir::*;
use crate::plan::Rewrites;

#[derive(Default)]
pub(super) struct Scratch {
    variances: Variances,
    /// The outermost loops of one function that can take no gradient.
    loops: Vec<LoopId>,
    /// By function, its flat copy.
    copies: Vec<Option<FunctionId>>,
}

/// Defines each copy after its original. Functions must follow their callees.
pub(super) fn avoid_gradients_in_loops(shader: &mut Shader, plan: &Rewrites, scratch: &mut super::Scratch) {
    if shader.loops.len() == 0 {
        return;
    }
    let super::Scratch { walk, copier, effects, definitions, gradients, .. } = scratch;
    let Scratch { variances, loops, copies } = gradients;
    list_definitions(shader, definitions);
    refill(copies, shader.functions.len(), None);
    let has_uncounted = shader.loops.all().ids().any(|id| counted_loop(shader, id).is_none());
    let can_vary = has_uncounted && shader.summary.main.is_some_and(|main| effects.takes_gradient(main));
    if can_vary {
        variances.analyse(shader, definitions);
    }
    let is_uneven = |id: LoopId| {
        can_vary
            && match variances.of_loop(id) {
                LoopVariance { trips: Variance::Draw, entry } => {
                    plan.gradients_need_constant_trips || entry == Variance::Pixel
                }
                LoopVariance { trips, .. } => trips == Variance::Pixel,
            }
    };
    let mut flattener = Flattener { effects, copies };
    // Callers come first, so a copy is asked for before its original's turn.
    for &(function, place) in definitions.iter().rev() {
        if let Some(copy) = flattener.copies[function.index()] {
            copier.separate(shader, copy, &mut |shader, id| flattener.flatten(shader, id));
            shader.replace_statement(place, &[shader.stmts[place], shader.definition(copy)]);
        }
        if effects.takes_gradient(function) {
            find_loops(shader, shader.functions[function].body.unwrap_or(Block::EMPTY), &is_uneven, loops);
        }
        for id in loops.drain(..) {
            let Loop { start_test, body, step, end_test, .. } = shader.loops[id];
            let conditions = [start_test, end_test].into_iter().flatten().map(|test| Node::Expr(test.condition));
            for part in conditions.chain(body.ids().chain(step.ids()).map(Node::Stmt)) {
                walk.start(part);
                while let Some(visit) = walk.next(shader) {
                    if let Visit::Leave(Node::Expr(id)) = visit {
                        flattener.flatten(shader, id);
                    }
                }
            }
        }
    }
}

/// Whether `block` holds a `break`, `continue` or `return`. Adds to `found` its outermost loops that do, or are uneven.
fn find_loops(shader: &Shader, block: Block, is_uneven: &dyn Fn(LoopId) -> bool, found: &mut Vec<LoopId>) -> bool {
    let mut jumps = false;
    for statement in &shader.stmts[block] {
        match statement.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => jumps = true,
            StmtKind::Block(inner) | StmtKind::Sequence(inner) | StmtKind::Switch { body: inner, .. } => {
                jumps |= find_loops(shader, inner, is_uneven, found)
            }
            StmtKind::If { arms, otherwise } => {
                for arm in &shader.arms[arms] {
                    jumps |= find_loops(shader, arm.body, is_uneven, found);
                }
                jumps |= find_loops(shader, otherwise, is_uneven, found);
            }
            StmtKind::Loop(id) => {
                let outside = found.len();
                let can_be_left = find_loops(shader, shader.loops[id].body, is_uneven, found);
                if can_be_left || is_uneven(id) {
                    found.truncate(outside);
                    found.push(id);
                }
                jumps |= can_be_left;
            }
            simple_statement!() => {}
        }
    }
    jumps
}

struct Flattener<'a> {
    effects: &'a EffectTable,
    copies: &'a mut [Option<FunctionId>],
}

impl Flattener<'_> {
    fn flatten(&mut self, shader: &mut Shader, id: ExprId) {
        shader.exprs[id].kind = match shader.exprs[id].kind {
            ExprKind::BuiltIn(function, arguments) if function.takes_gradient() => {
                ExprKind::Helper(Helper::WithoutGradient(function), arguments)
            }
            ExprKind::Call(function, arguments) if self.effects.takes_gradient(function) => {
                let copy = &mut self.copies[function.index()];
                ExprKind::Call(*copy.get_or_insert_with(|| shader.add_function(shader.functions[function])), arguments)
            }
            _ => return,
        };
    }
}
