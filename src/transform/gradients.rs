//! Keeps gradients out of loops that can be left early, where fxc may refuse them.
//!
//! There a lookup reads level 0 and a derivative is zero. A function that is called from there and
//! takes a gradient gets one *flat* copy, which takes none.
//!
//! ```text
//! for (...) { if (c) break; s += texture2D(t, p) + f(); }
//! =>
//! for (...) { if (c) break; s += texture2DLod(t, p, 0.0) + flat_f(); }
//! ```

use crate::analysis::{EffectTable, list_definitions};
use crate::base::arena::refill;
use crate::ir::*;
use crate::plan::Rewrites;

#[derive(Default)]
pub(super) struct Scratch {
    definitions: Vec<(FunctionId, StmtId)>,
    /// The outermost loops of one function that can be left early.
    loops: Vec<LoopId>,
    /// By function, its flat copy.
    copies: Vec<Option<FunctionId>>,
}

/// Defines each copy after its original. Functions must follow their callees.
pub(super) fn avoid_gradients_in_loops(shader: &mut Shader, _: &Rewrites, scratch: &mut super::Scratch) {
    if shader.loops.len() == 0 {
        return;
    }
    let super::Scratch { walk, copier, effects, gradients: Scratch { definitions, loops, copies }, .. } = scratch;
    list_definitions(shader, definitions);
    refill(copies, shader.functions.len(), None);
    let mut flattener = Flattener { effects, copies };
    // Callers come first, so a copy is asked for before its original's turn.
    for &(function, place) in definitions.iter().rev() {
        if let Some(copy) = flattener.copies[function.index()] {
            copier.separate(shader, copy, &mut |shader, id| flattener.flatten(shader, id));
            shader.replace_statement(place, &[shader.stmts[place], shader.definition(copy)]);
        }
        if effects.takes_gradient(function) {
            find_early_exits(shader, shader.functions[function].body.unwrap_or(Block::EMPTY), loops);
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

/// Whether `block` holds a `break`, `continue` or `return`. Adds its outermost loops that do to `found`.
fn find_early_exits(shader: &Shader, block: Block, found: &mut Vec<LoopId>) -> bool {
    let mut jumps = false;
    for statement in &shader.stmts[block] {
        match statement.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => jumps = true,
            StmtKind::Block(inner) | StmtKind::Sequence(inner) | StmtKind::Switch { body: inner, .. } => {
                jumps |= find_early_exits(shader, inner, found)
            }
            StmtKind::If { arms, otherwise } => {
                for arm in &shader.arms[arms] {
                    jumps |= find_early_exits(shader, arm.body, found);
                }
                jumps |= find_early_exits(shader, otherwise, found);
            }
            StmtKind::Loop(id) => {
                let outside = found.len();
                if find_early_exits(shader, shader.loops[id].body, found) {
                    found.truncate(outside);
                    found.push(id);
                    jumps = true;
                }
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
            ExprKind::BuiltIn(function, arguments) if function.is_derivative() || function.is_texture_lookup() => {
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
