//! Keeps gradients out of loops that can be left early, where fxc may refuse them.
//!
//! There a lookup reads level 0 and a derivative is zero. A function that is called from there and
//! takes a gradient gets one *flat* copy, which takes none.

use super::built_ins;
use super::traits::Analysis;
use crate::back::hlsl::helpers::{Helper, Helpers};
use crate::base::arena::refill;
use crate::ir::*;

#[derive(Default)]
pub(super) struct Scratch {
    copier: Copier,
    /// The outermost loops of one function that can be left early.
    loops: Vec<LoopId>,
    /// By function, its flat copy.
    copies: Vec<Option<FunctionId>>,
    order: Vec<FunctionId>,
}

/// Adds each copy to `functions`, after its original.
pub(super) fn avoid(
    shader: &mut Shader,
    functions: &mut Vec<FunctionId>,
    analysis: &Analysis,
    helpers: &mut Helpers,
    walk: &mut Walk,
    Scratch { copier, loops, copies, order }: &mut Scratch,
) {
    refill(copies, shader.functions.len(), None);
    let mut flattener = Flattener { analysis, helpers, copies };
    // Callers come first, so a copy is asked for before its original's turn.
    for function in functions.drain(..).rev() {
        let body = shader.functions[function].body.unwrap_or(Block::EMPTY);
        if let Some(copy) = flattener.copies[function.index()] {
            let flat = copier.copy(shader, body, &mut |shader, id| flattener.flatten(shader, id));
            shader.functions[copy].body = Some(flat);
            order.push(copy);
        }
        order.push(function);
        if analysis.takes_gradient(function) {
            find_early_exits(shader, body, loops);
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
    functions.extend(order.drain(..).rev());
}

/// Whether `block` holds a `break`, `continue` or `return`. Adds its outermost loops that do to `found`.
fn find_early_exits(shader: &Shader, block: Block, found: &mut Vec<LoopId>) -> bool {
    let mut jumps = false;
    for statement in &shader.stmts[block] {
        match statement.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => jumps = true,
            StmtKind::Block(inner) | StmtKind::Sequence(inner) => jumps |= find_early_exits(shader, inner, found),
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
            _ => {}
        }
    }
    jumps
}

struct Flattener<'a> {
    analysis: &'a Analysis,
    helpers: &'a mut Helpers,
    copies: &'a mut [Option<FunctionId>],
}

impl Flattener<'_> {
    fn flatten(&mut self, shader: &mut Shader, id: ExprId) {
        let (callee, arguments) = match shader.exprs[id].kind {
            ExprKind::BuiltIn(function, arguments) if function.is_derivative() => {
                (self.helpers.request(Helper::NoDerivative(shader.exprs[id].ty)), arguments)
            }
            ExprKind::BuiltIn(function, arguments) if function.is_texture_lookup() => {
                (self.helpers.request(built_ins::lookup(shader, function, arguments, false)), arguments)
            }
            ExprKind::Call(function, arguments) if self.analysis.takes_gradient(function) => {
                let copy = &mut self.copies[function.index()];
                (*copy.get_or_insert_with(|| shader.functions.push(shader.functions[function])), arguments)
            }
            _ => return,
        };
        shader.exprs[id].kind = ExprKind::Call(callee, arguments);
    }
}
