//! Replaces a loop that has an `int` index by one copy of its body for each trip.
//!
//! ```text
//! for (int i = 0; i < 2; i++) s += a[i];    =>    s += a[0]; s += a[1];
//! ```
//!
//! Inner loops go first. Every node of every copy is paid for from a budget, which bounds the work
//! however loops nest; a loop that cannot be paid for stays.

mod cost;
mod indices;

pub(super) use indices::clamp_unrolled_indices;

use super::counted_loop;
use crate::api::Precision;
use crate::base::arena::refill;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::{Rewrites, Unrolling};

#[derive(Default)]
pub(super) struct Scratch {
    /// The loops around the walk's place, innermost last.
    open_loops: Vec<OpenLoop>,
    /// The `break` and `continue` statements of those loops.
    jumps: Vec<StmtId>,
    /// The indices that select a sampler and that the walk has yet to leave, the next one last.
    sampler_indices: Vec<ExprId>,
    /// By variable, whether it is in an index that selects a sampler.
    selects_sampler: Vec<bool>,
    open_indices: Vec<usize>,
}

struct OpenLoop {
    size_before: u64,
    first_jump: usize,
    has_return: bool,
    /// Those that are open in it. A `break` in one is not the loop's.
    switches: usize,
}

pub(super) fn unroll_loops(shader: &mut Shader, plan: &Rewrites, scratch: &mut super::Scratch) {
    if shader.loops.len() == 0 || plan.unrolling == Some(Unrolling::SamplerIndices) && !has_sampler_array(shader) {
        return;
    }
    let super::Scratch { walk, copier, stmts: copies, unroll: scratch, has_unrolled, .. } = scratch;
    refill(&mut scratch.selects_sampler, shader.variables.len(), false);
    let mut unroller =
        Unroller { plan, copier, scratch, copies, size: 0, budget: cost::SHADER_BUDGET, sampler_depth: 0, names: None };
    walk.start_block(shader.summary.globals);
    while let Some(visit) = walk.next(shader) {
        match visit {
            Visit::Enter(Node::Stmt(id)) => unroller.enter_statement(shader, id),
            Visit::Leave(Node::Stmt(id)) => unroller.leave_statement(shader, id),
            Visit::Enter(Node::Expr(_)) if unroller.scratch.open_loops.is_empty() => walk.skip_children(),
            Visit::Enter(Node::Expr(id)) => unroller.enter_expression(shader, id),
            Visit::Leave(Node::Expr(id)) => unroller.leave_expression(id),
        }
    }
    *has_unrolled = unroller.budget < cost::SHADER_BUDGET;
}

fn has_sampler_array(shader: &Shader) -> bool {
    let mut own_types = (TypeId::BUILT_IN_COUNT..shader.types.len()).map(TypeId::from_index);
    own_types.any(|ty| matches!(shader.types.contents(ty), Contents { has_sampler: true, has_array: true, .. }))
}

struct Unroller<'a> {
    plan: &'a Rewrites,
    copier: &'a mut Copier,
    scratch: &'a mut Scratch,
    copies: &'a mut Vec<Stmt>,
    /// The cost of the statements, and of the expressions in loops, up to the walk's place. Copies count.
    size: u64,
    budget: u64,
    /// How many of `sampler_indices` the walk is in.
    sampler_depth: usize,
    /// Of the index of a loop that runs once, and of the flag that a `break` sets. Each is needed only
    /// outside inner loops, so one name serves them all.
    names: Option<[Symbol; 2]>,
}

impl Unroller<'_> {
    fn enter_statement(&mut self, shader: &Shader, id: StmtId) {
        let Scratch { open_loops, jumps, .. } = self.scratch;
        match shader.stmts[id].kind {
            StmtKind::Loop(_) => open_loops.push(OpenLoop {
                size_before: self.size,
                first_jump: jumps.len(),
                has_return: false,
                switches: 0,
            }),
            StmtKind::Return(Some(_)) => {
                open_loops.iter_mut().rev().take_while(|open| !open.has_return).for_each(|open| open.has_return = true)
            }
            StmtKind::Switch { .. } => open_loops.last_mut().into_iter().for_each(|open| open.switches += 1),
            StmtKind::Break if open_loops.last().is_none_or(|open| open.switches > 0) => {}
            StmtKind::Break | StmtKind::Continue => jumps.push(id),
            StmtKind::Block(_) | StmtKind::Sequence(_) | StmtKind::If { .. } | simple_statement!() => {}
        }
        self.size += cost::of_statement(shader, id);
    }

    fn enter_expression(&mut self, shader: &Shader, id: ExprId) {
        let Scratch { sampler_indices, selects_sampler, .. } = self.scratch;
        self.size += cost::of_expression(shader, id);
        self.sampler_depth += usize::from(sampler_indices.last() == Some(&id));
        let Expr { kind, ty, .. } = shader.exprs[id];
        match kind {
            ExprKind::Index(_, index) if shader.types.contents(ty).has_sampler => sampler_indices.push(index),
            ExprKind::Variable(variable) if self.sampler_depth > 0 => selects_sampler[variable.index()] = true,
            _ => {}
        }
    }

    fn leave_expression(&mut self, id: ExprId) {
        self.sampler_depth -= usize::from(self.scratch.sampler_indices.pop_if(|index| *index == id).is_some());
    }

    fn leave_statement(&mut self, shader: &mut Shader, id: StmtId) {
        if let (StmtKind::Switch { .. }, Some(open)) = (shader.stmts[id].kind, self.scratch.open_loops.last_mut()) {
            open.switches -= 1;
        } else if let StmtKind::Loop(loop_id) = shader.stmts[id].kind
            && let Some(open) = self.scratch.open_loops.pop()
        {
            if let Some((view, trips)) = self.decide(shader, loop_id, &open) {
                shader.stmts[id].kind = self.unroll(shader, shader.loops[loop_id].body, view, trips, open.first_jump);
            }
            self.scratch.jumps.truncate(open.first_jump);
        }
    }

    /// Decides whether to unroll the loop that the walk has just left, and if so pays for it.
    fn decide(&mut self, shader: &Shader, id: LoopId, open: &OpenLoop) -> Option<(IndexedLoop, u32)> {
        let view = counted_loop(shader, id).filter(|view| view.is_int)?;
        let jumps = (self.scratch.jumps.len() - open.first_jump) as u64;
        // Jumps need loops again, which gains nothing unless a sampler is at stake.
        if (jumps > 0 || self.plan.unrolling == Some(Unrolling::SamplerIndices))
            && !self.scratch.selects_sampler[view.index.index()]
        {
            return None;
        }
        // A function that gives a value needs a `return`, even one that never runs.
        let trips = view.trips().filter(|&trips| trips > 0 || !open.has_return)?;
        // The loop's head is counted too, and pays for what stands around a copy.
        let cost = (self.size - open.size_before + jumps * cost::JUMP) * u64::from(trips) + 1;
        if cost > cost::LOOP_BUDGET.min(self.budget) {
            return None;
        }
        self.budget -= cost;
        self.size = open.size_before + cost;
        Some((view, trips))
    }

    fn unroll(
        &mut self,
        shader: &mut Shader,
        body: Block,
        view: IndexedLoop,
        trips: u32,
        first_jump: usize,
    ) -> StmtKind {
        let pos = shader.variables[view.index].pos;
        let has_jumps = self.scratch.jumps.len() > first_jump;
        let running = self.flag_breaks(shader, first_jump, pos);
        for trip in 0..trips {
            let (value, plan) = (view.int_value(trip).into(), self.plan);
            let mut copy = self.copier.copy(shader, body, &mut |shader, id| match shader.exprs[id].kind {
                ExprKind::Variable(variable) if variable == view.index => shader.replace_by_literal(id, value),
                _ => indices::settle(shader, plan, id),
            });
            if has_jumps {
                // Both `break` and `continue` leave a loop that runs once.
                let name = self.names(shader)[0];
                let once = shader.new_variable(Some(name), TypeId::INT, Some(Precision::Medium), Storage::Local, pos);
                let parts = shader.counting(once, 1, copy);
                let wrapper = shader.repetition(parts);
                copy = shader.add_block(&[wrapper]);
            }
            let kind = match running {
                Some(running) if trip > 0 => {
                    let condition = shader.add_mention(running, pos);
                    shader.when(condition, copy, pos).kind
                }
                _ if shader.stmts[copy].iter().any(|stmt| declares(shader, stmt)) => StmtKind::Block(copy),
                _ => StmtKind::Sequence(copy),
            };
            self.copies.push(Stmt { kind, pos });
        }
        let copies = shader.add_block(self.copies);
        self.copies.clear();
        if running.is_some() { StmtKind::Block(copies) } else { StmtKind::Sequence(copies) }
    }

    /// If the loop has a `break`, declares a flag that skips later copies, and makes each `break` clear it.
    fn flag_breaks(&mut self, shader: &mut Shader, first_jump: usize, pos: Pos) -> Option<VariableId> {
        let mut running = None;
        for position in first_jump..self.scratch.jumps.len() {
            let jump = self.scratch.jumps[position];
            if !matches!(shader.stmts[jump].kind, StmtKind::Break) {
                continue;
            }
            let flag = *running.get_or_insert_with(|| {
                let name = self.names(shader)[1];
                let (flag, declaration) = shader.new_flag(Some(name), true, pos);
                self.copies.push(declaration);
                flag
            });
            let clear = shader.set_flag(flag, false, pos);
            shader.replace_statement(jump, &[clear, shader.stmts[jump]]);
        }
        running
    }

    fn names(&mut self, shader: &mut Shader) -> [Symbol; 2] {
        *self.names.get_or_insert_with(|| ["sl_once", "sl_running"].map(|stem| shader.names.fresh(stem)))
    }
}

/// Whether `stmt` adds a name to its scope. Zeroing makes sequences that start with their declaration.
fn declares(shader: &Shader, stmt: &Stmt) -> bool {
    let first = match stmt.kind {
        StmtKind::Sequence(block) => shader.stmts[block].first(),
        _ => Some(stmt),
    };
    first.is_some_and(|stmt| matches!(stmt.kind, StmtKind::Declare { .. } | StmtKind::Struct(_)))
}
