//! Appendix A of GLSL ES 1.00: loops that can be counted, and indices that follow from them.

use super::error::Error;
use crate::api::Stage;
use crate::base::arena::refill;
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::{ExprId, ExprKind, LoopFlaw, LoopId, LoopRole, NotIndexed, Shader, StmtKind, Storage, VariableId};

#[derive(Default)]
pub(super) struct Scratch {
    /// The indices of the loops that have had an error. Using one is not a second mistake.
    excused: Vec<VariableId>,
    pending: Vec<ExprId>,
    /// For each expression, whether all that the shader takes from it is a part with no sampler.
    /// Empty until it is needed.
    samplers_unused: Vec<bool>,
}

pub(crate) fn validate_limitations(shader: &Shader, scratch: &mut super::Scratch, log: &mut Log) -> Outcome {
    let scratch = &mut scratch.limitations;
    scratch.excused.clear();
    scratch.samplers_unused.clear();
    for id in shader.loops.all().ids() {
        if let Err(fault) = shader.indexed_loop(id) {
            log.error(fault.pos, &loop_error(shader, id, fault));
            if matches!(fault.flaw, LoopFlaw::Bound | LoopFlaw::NotFor) {
                let index = fault.index.map_or("i", |index| shader.variable_name(index));
                log.suggest(
                    format!("loop to a constant bound, and leave early with 'if ({index} >= count) break;'"),
                    None,
                );
            }
            scratch.excused.extend(fault.index.or_else(|| intended_index(shader, id)));
            if log.is_full() {
                return log.status();
            }
        }
    }
    for &access in &shader.dynamic_indices {
        if let ExprKind::Index(_, index) = shader.exprs[access].kind
            && !(shader.language.stage == Stage::Vertex && scratch.reads_plain_uniform(shader, access))
        {
            scratch.check_index(shader, index, log);
        }
    }
    log.status().inspect_err(|_| log.sort())
}

/// The variable that a faulty first clause starts with, as in `for (i = 0; ...)` or `for (int i = 0, j = 0; ...)`.
fn intended_index(shader: &Shader, id: LoopId) -> Option<VariableId> {
    match shader.stmts[shader.loops[id].init].first()?.kind {
        StmtKind::Declare { variable, .. } => Some(variable),
        StmtKind::Expr(expr) if let ExprKind::Assign(_, target, _) = shader.exprs[expr].kind => {
            shader.root_variable(target)
        }
        _ => None,
    }
}

fn loop_error(shader: &Shader, id: LoopId, fault: NotIndexed) -> Error<'_> {
    let index = fault.index.map_or("", |index| shader.variable_name(index));
    match fault.flaw {
        LoopFlaw::NotFor => Error::NotFor(shader.loops[id].keyword.text()),
        LoopFlaw::NoIndex => Error::NoLoopIndex,
        LoopFlaw::IndexType => Error::LoopIndexType(index),
        LoopFlaw::Start => Error::LoopStart(index),
        LoopFlaw::Condition => Error::LoopCondition(index),
        LoopFlaw::Bound => Error::LoopBound(index),
        LoopFlaw::Step => Error::LoopStep(index),
        LoopFlaw::StepAmount => Error::LoopStepAmount(index),
        LoopFlaw::IndexWritten => Error::LoopIndexWritten(index),
    }
}

impl Scratch {
    /// Whether `access` is a part of a uniform, and does not choose among samplers.
    fn reads_plain_uniform(&mut self, shader: &Shader, access: ExprId) -> bool {
        shader.root_variable(access).is_some_and(|root| shader.variables[root].storage == Storage::Uniform)
            && (!has_sampler(shader, access) || self.samplers_unused(shader)[access.index()])
    }

    #[cold]
    fn samplers_unused(&mut self, shader: &Shader) -> &[bool] {
        let unused = &mut self.samplers_unused;
        if unused.is_empty() {
            refill(unused, shader.exprs.len(), false);
            for id in shader.exprs.all().ids().rev() {
                if let ExprKind::Field(base, _) | ExprKind::Index(base, _) = shader.exprs[id].kind {
                    unused[base.index()] = unused[id.index()] || !has_sampler(shader, id);
                }
            }
        }
        unused
    }

    /// Reports the first part of `index` that is neither constant nor a loop's index.
    fn check_index(&mut self, shader: &Shader, index: ExprId, log: &mut Log) {
        self.pending.clear();
        self.pending.push(index);
        while let Some(id) = self.pending.pop() {
            let expr = &shader.exprs[id];
            match expr.kind {
                _ if expr.is_constant() => {}
                ExprKind::Variable(variable) => {
                    let is_index = matches!(shader.variables[variable].loop_role, LoopRole::Index(_));
                    if !is_index && !self.excused.contains(&variable) {
                        log.error(expr.pos, &Error::VariableInIndex(shader.variable_name(variable)));
                        return;
                    }
                }
                ExprKind::Call(function, _) => {
                    log.error(expr.pos, &Error::CallInIndex(shader.names.text(shader.functions[function].name)));
                    return;
                }
                // The inner index has its own turn, so no node is read twice.
                ExprKind::Index(base, _) => self.pending.push(base),
                kind => {
                    let first = self.pending.len();
                    self.pending.extend((0..).map_while(|place| shader.operand(kind, place)));
                    self.pending[first..].reverse();
                }
            }
        }
    }
}

fn has_sampler(shader: &Shader, id: ExprId) -> bool {
    shader.types.contents(shader.exprs[id].ty).has_sampler
}
