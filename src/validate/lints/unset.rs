//! Variables that are read where no write, not even of a part, can have come first.

use super::Lint;
use crate::base::diagnostic::Log;
use crate::base::source::Pos;
use crate::ir::*;

#[derive(Clone, Copy, Default)]
struct State {
    is_written: bool,
    /// How many loops are around its declaration.
    loops: usize,
    /// Its first read before any write.
    read: Option<Pos>,
    /// The loop in which a later write would excuse that read, since a branch may keep the read from the first trip.
    excusing_loop: Option<LoopId>,
}

#[derive(Default)]
struct Search {
    states: Vec<State>,
    /// The open loops, each with how many branches were open at its start.
    loops: Vec<(LoopId, usize)>,
    /// The `if`, `switch`, `?:`, `&&` and `||` that are open.
    branches: usize,
    /// The mentions that are only written, the next to be met last.
    targets: Vec<ExprId>,
}

pub(super) fn warn(shader: &Shader, log: &mut Log) {
    let mut search = Search { states: vec![State::default(); shader.variables.len()], ..Search::default() };
    let mut walk = Walk::default();
    walk.start_block(shader.summary.globals);
    while let Some(visit) = walk.next(shader) {
        match visit {
            Visit::Enter(Node::Stmt(id)) => search.enter_statement(shader, shader.stmts[id].kind),
            Visit::Leave(Node::Stmt(id)) => search.leave_statement(shader, shader.stmts[id].kind),
            Visit::Enter(Node::Expr(id)) => search.enter(shader, id),
            Visit::Leave(Node::Expr(id)) => search.leave(shader, shader.exprs[id].kind),
        }
    }
    for (id, state) in shader.variables.all().ids().zip(search.states) {
        let is_unset = match shader.variables[id].storage {
            Storage::Local | Storage::Out => true,
            // Functions do not run in the order of the text.
            Storage::Global => !state.is_written,
            _ => false,
        };
        if let Some(pos) = state.read.filter(|_| is_unset) {
            log.warning(pos, &Lint::Unset(shader.variable_name(id)));
        }
    }
}

fn is_branch(kind: ExprKind) -> bool {
    matches!(kind, ExprKind::Conditional(..) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..))
}

/// The places that an expression writes, each with whether it reads it first. An `inout` argument may not be read.
fn writes(shader: &Shader, kind: ExprKind) -> Vec<(ExprId, bool)> {
    match kind {
        ExprKind::Assign(op, target, _) => vec![(target, op.is_some())],
        ExprKind::Unary(op, target) if op.writes() => vec![(target, true)],
        ExprKind::BuiltIn(function, arguments) => function
            .output_position()
            .map(|position| (shader.operands[arguments][position], false))
            .into_iter()
            .collect(),
        ExprKind::Call(function, arguments) => {
            let pairs =
                shader.parameters[shader.functions[function].parameters].iter().zip(&shader.operands[arguments]);
            let outputs = pairs.filter(|&(&parameter, _)| shader.variables[parameter].storage.is_output_parameter());
            outputs.map(|(_, &argument)| (argument, false)).collect()
        }
        _ => Vec::new(),
    }
}

impl Search {
    fn enter_statement(&mut self, shader: &Shader, kind: StmtKind) {
        match kind {
            StmtKind::Loop(id) => self.loops.push((id, self.branches)),
            StmtKind::If { .. } | StmtKind::Switch { .. } => self.branches += 1,
            // The walk meets a loop's step before the body that runs first.
            StmtKind::Expr(_) if self.is_step(shader, kind) => self.branches += 1,
            _ => {}
        }
    }

    fn leave_statement(&mut self, shader: &Shader, kind: StmtKind) {
        match kind {
            StmtKind::Loop(_) => _ = self.loops.pop(),
            StmtKind::If { .. } | StmtKind::Switch { .. } => self.branches -= 1,
            StmtKind::Expr(_) if self.is_step(shader, kind) => self.branches -= 1,
            StmtKind::Declare { variable, init, .. } => {
                self.states[variable.index()] =
                    State { is_written: init.is_some(), loops: self.loops.len(), ..State::default() };
            }
            _ => {}
        }
    }

    fn is_step(&self, shader: &Shader, kind: StmtKind) -> bool {
        let step = self.loops.last().and_then(|&(id, _)| shader.stmts[shader.loops[id].step].first());
        matches!((step.map(|step| step.kind), kind), (Some(StmtKind::Expr(step)), StmtKind::Expr(expr)) if step == expr)
    }

    fn enter(&mut self, shader: &Shader, id: ExprId) {
        let Expr { kind, pos, .. } = shader.exprs[id];
        self.branches += usize::from(is_branch(kind));
        let only_written = writes(shader, kind).into_iter().rev().filter(|&(_, is_read)| !is_read);
        self.targets.extend(only_written.map(|(place, _)| place));
        let is_target = self.targets.pop_if(|target| *target == id).is_some();
        match kind {
            ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) if is_target => {
                self.targets.push(base)
            }
            ExprKind::Variable(variable) if !is_target => {
                let state = &mut self.states[variable.index()];
                if !state.is_written && state.read.is_none() {
                    let around = self.loops.get(state.loops).filter(|&&(_, branches)| self.branches > branches);
                    (state.read, state.excusing_loop) = (Some(pos), around.map(|&(id, _)| id));
                }
            }
            _ => {}
        }
    }

    fn leave(&mut self, shader: &Shader, kind: ExprKind) {
        self.branches -= usize::from(is_branch(kind));
        for (place, is_read) in writes(shader, kind) {
            let Some(state) = shader.root_variable(place).map(|variable| &mut self.states[variable.index()]) else {
                continue;
            };
            state.is_written = true;
            // An update cannot be what gives a variable its first value.
            if !is_read
                && state.excusing_loop.is_some()
                && state.excusing_loop == self.loops.get(state.loops).map(|&(id, _)| id)
            {
                state.read = None;
            }
        }
    }
}
