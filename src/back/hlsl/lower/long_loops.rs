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

use super::build;
use crate::base::source::Pos;
use crate::ir::*;

/// The most trips that fxc will count.
const MAX_TRIPS: u32 = 254;
/// The most loops that model 3 nests.
const MAX_LEVELS: u32 = 4;
/// Model 3 cannot run long loops that nest this deep, split or not. Leaving the outer ones single
/// bounds the depth that splitting adds, which later passes recurse through.
const MAX_NESTED_SPLITS: u32 = 8;

/// The long loops that no other has yet been found to hold: each one's condition, and how deep long
/// loops nest from it down.
pub(super) type Scratch = Vec<(ExprId, u32)>;

pub(super) fn split_long_loops(shader: &mut Shader, outermost: &mut Scratch) {
    outermost.clear();
    for id in shader.loops.all().ids() {
        if let Ok(view) = shader.indexed_loop(id)
            && let Some(trips) = view.trips().filter(|&trips| trips > MAX_TRIPS)
            && let Loop { start_test: Some(Test { condition, .. }), body_exprs, .. } = shader.loops[id]
        {
            let mut height = 1;
            while let Some((_, inner)) = outermost.pop_if(|&mut (inner, _)| body_exprs.contains(inner)) {
                height = height.max(inner + 1);
            }
            outermost.push((condition, height));
            if height <= MAX_NESTED_SPLITS {
                split(shader, id, view, condition, trips);
            }
        }
    }
}

fn split(shader: &mut Shader, id: LoopId, view: IndexedLoop, condition: ExprId, trips: u32) {
    let source @ Loop { init, body, step, pos, .. } = shader.loops[id];
    // Nothing counts the index any more.
    shader.variables[view.index].loop_role = LoopRole::None;
    let mut jumps = Jumps { view, stopped: None };
    jumps.redirect(shader, body);

    let trip = shader.stmts.push_list(&[build::sequence(shader, body, pos), build::sequence(shader, step, pos)]);
    let guarded = build::when(shader, condition, trip, pos);
    let mut nest = Loop { body: shader.stmts.push_list(&[guarded]), ..source };
    for (level, count) in level_counts(trips).enumerate() {
        if level > 0 {
            let inner = Stmt { kind: StmtKind::Loop(shader.loops.push(nest)), pos };
            nest.body = match jumps.stopped {
                Some((stopped, _)) => {
                    let stopped = shader.add_mention(stopped, pos);
                    let leave = build::break_when(shader, stopped, pos);
                    shader.stmts.push_list(&[inner, leave])
                }
                None => shader.stmts.push_list(&[inner]),
            };
        }
        count_to(shader, &mut nest, count);
    }
    let (index, counter) = (shader.stmts[init.at(0)], shader.stmts[nest.init.at(0)]);
    nest.init = match jumps.stopped {
        Some((_, declaration)) => shader.stmts.push_list(&[index, declaration, counter]),
        None => shader.stmts.push_list(&[index, counter]),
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

/// Gives a loop the clauses `int n = 0; n < count; n++`.
fn count_to(shader: &mut Shader, parts: &mut Loop, count: u32) {
    let pos = parts.pos;
    let (start, bound) = (shader.add_int(0, pos), shader.add_int(count as i32, pos));
    let (counter, declaration) = build::temporary(shader, TypeId::INT, Some(start), pos);
    let (tested, stepped) = (shader.add_mention(counter, pos), shader.add_mention(counter, pos));
    let condition = shader.add_expr(ExprKind::Binary(BinaryOp::Less, tested, bound), TypeId::BOOL, pos);
    let step = shader.add_expr(ExprKind::Unary(UnaryOp::PostIncrement, stepped), TypeId::INT, pos);
    parts.init = shader.stmts.push_list(&[declaration]);
    parts.start_test = Some(Test { before: Block::EMPTY, condition });
    parts.step = shader.stmts.push_list(&[Stmt { kind: StmtKind::Expr(step), pos }]);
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
                _ => {}
            }
        }
    }

    #[inline(never)]
    fn prepare_jump(&mut self, shader: &mut Shader, id: StmtId) {
        let jump = shader.stmts[id];
        let first = match jump.kind {
            StmtKind::Break => {
                let (stopped, _) = *self.stopped.get_or_insert_with(|| build::flag(shader, false, jump.pos));
                build::set_flag(shader, stopped, true, jump.pos)
            }
            _ => self.step(shader, jump.pos),
        };
        shader.stmts[id].kind = StmtKind::Sequence(shader.stmts.push_list(&[first, jump]));
    }

    fn step(&self, shader: &mut Shader, pos: Pos) -> Stmt {
        let ty = shader.variables[self.view.index].ty;
        let (index, amount) =
            (shader.add_mention(self.view.index, pos), shader.add_constant(ty, &[self.view.step], pos));
        Stmt {
            kind: StmtKind::Expr(shader.add_expr(ExprKind::Assign(Some(BinaryOp::Add), index, amount), ty, pos)),
            pos,
        }
    }
}
