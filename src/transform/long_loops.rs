//! Splits a counted loop that has more trips than shader model 3 allows.
//!
//! ```text
//! for (int i = 0; i < 600; i++) body
//! ```
//!
//! becomes a nest that fxc can count, round one copy of the body:
//!
//! ```text
//! int i = 0;
//! for (int a = 0; a < 3; a++) for (int b = 0; b < 200; b++) if (i < 600) { body; i++; }
//! ```

use super::{Scratch, counted_loop, exits};
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Rewrites;

/// The most trips that fxc will count.
const MAX_TRIPS: u32 = 254;
/// The most loops that model 3 nests.
const MAX_LEVELS: u32 = 4;
/// Model 3 cannot run long loops that nest this deep, split or not. Leaving the outer ones single
/// bounds the depth that splitting adds, which later passes recurse through.
const MAX_NESTED_SPLITS: u32 = 8;

pub(super) fn split_long_loops(shader: &mut Shader, _: &Rewrites, _: &mut Scratch) {
    if shader.loops.all().ids().any(|id| long_loop(shader, id).is_some()) {
        for function in shader.functions.all().ids() {
            split_within(shader, shader.functions[function].body.unwrap_or(Block::EMPTY));
        }
    }
}

fn long_loop(shader: &Shader, id: LoopId) -> Option<(IndexedLoop, u32)> {
    let view = counted_loop(shader, id)?;
    Some((view, view.trips().filter(|&trips| trips > MAX_TRIPS)?))
}

/// Inner loops go first. Says how deep long loops nest in `block`.
fn split_within(shader: &mut Shader, block: Block) -> u32 {
    let mut deepest = 0;
    for id in block.ids() {
        let (kind, mut height, mut index) = (shader.stmts[id].kind, 0, 0);
        while let Some(inner) = shader.inner_block(kind, index) {
            (height, index) = (height.max(split_within(shader, inner)), index + 1);
        }
        if let StmtKind::Loop(id) = kind
            && let Some((view, trips)) = long_loop(shader, id)
        {
            height += 1;
            if height <= MAX_NESTED_SPLITS {
                split(shader, id, view, trips);
            }
        }
        deepest = deepest.max(height);
    }
    deepest
}

#[inline(never)]
fn split(shader: &mut Shader, id: LoopId, view: IndexedLoop, trips: u32) {
    let source @ Loop { init, start_test: Some(Test { condition, .. }), body, step, pos, .. } = shader.loops[id] else {
        return;
    };
    // Nothing counts the index any more.
    shader.variables[view.index].loop_role = LoopRole::None;
    let mut jumps = Jumps { view, stopped: None };
    jumps.redirect(shader, body);

    let trip = shader.add_block(&[shader.sequence(body, pos), shader.sequence(step, pos)]);
    let guarded = shader.when(condition, trip, pos);
    let mut nest = Loop { body: shader.add_block(&[guarded]), ..source };
    for (level, count) in level_counts(trips).enumerate() {
        if level > 0 {
            let inner = shader.repetition(nest);
            nest.body = match jumps.stopped {
                Some((stopped, _)) => {
                    let stopped = exits::is_raised(shader, stopped, pos);
                    let leave = shader.break_when(stopped, pos);
                    shader.add_block(&[inner, leave])
                }
                None => shader.add_block(&[inner]),
            };
        }
        let counter = shader.new_variable(None, TypeId::INT, None, Storage::Local, pos);
        nest = shader.counting(counter, count, nest.body);
    }
    let (&[index], &[counter]) = (&shader.stmts[init], &shader.stmts[nest.init]) else { return };
    nest.init = match jumps.stopped {
        Some((_, declaration)) => shader.add_block(&[index, declaration, counter]),
        None => shader.add_block(&[index, counter]),
    };
    shader.loops[id] = nest;
}

/// The trips of each loop of the nest, from the innermost. Few of them are idle.
fn level_counts(trips: u32) -> impl Iterator<Item = u32> {
    let levels = ((trips - 1).ilog(MAX_TRIPS) + 1).min(MAX_LEVELS);
    let mut counts = [0; MAX_LEVELS as usize];
    let mut left = trips;
    for level in (0..levels).rev() {
        let count = left.div_ceil(MAX_TRIPS.pow(level)).min(MAX_TRIPS);
        (counts[level as usize], left) = (count, left.div_ceil(count));
    }
    counts.into_iter().take(levels as usize)
}

/// Makes `continue` step the index, and `break` leave the whole nest.
struct Jumps {
    view: IndexedLoop,
    /// The flag that `break` sets, and its declaration.
    stopped: Option<(VariableId, Stmt)>,
}

impl Jumps {
    /// Passes over inner loops, whose jumps are their own.
    fn redirect(&mut self, shader: &mut Shader, block: Block) {
        for id in block.ids() {
            match shader.stmts[id].kind {
                StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.redirect(shader, inner),
                StmtKind::If { arms, otherwise } => {
                    arms.ids().for_each(|arm| self.redirect(shader, shader.arms[arm].body));
                    self.redirect(shader, otherwise);
                }
                StmtKind::Break | StmtKind::Continue => self.prepare_jump(shader, id),
                StmtKind::Switch { .. } => unreachable!("shader model 3 takes only GLSL ES 1.00"),
                StmtKind::Loop(_) | simple_statement!() => {}
            }
        }
    }

    #[inline(never)]
    fn prepare_jump(&mut self, shader: &mut Shader, id: StmtId) {
        let jump = shader.stmts[id];
        let first = match jump.kind {
            StmtKind::Break => {
                let (stopped, _) = *self.stopped.get_or_insert_with(|| exits::new_flag(shader, jump.pos));
                exits::raise(shader, stopped, jump.pos)
            }
            _ => self.step(shader, jump.pos),
        };
        shader.replace_statement(id, &[first, jump]);
    }

    fn step(&self, shader: &mut Shader, pos: Pos) -> Stmt {
        let ty = shader.variables[self.view.index].ty;
        let (index, amount) =
            (shader.add_mention(self.view.index, pos), shader.add_constant(ty, &[self.view.step], pos));
        let step = shader.add_expr(ExprKind::Assign(Some(BinaryOp::Add), index, amount), pos);
        shader.evaluation(step)
    }
}
