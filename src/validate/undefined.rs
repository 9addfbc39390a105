//! What a driver may do anything with: an array of external samplers, and a loop that plainly never ends.

use super::error::Error;
use crate::base::arena::refill;
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::{ExprId, ExprKind, Loop, LoopId, Node, Shader, StmtKind, TypeId, Visit, Walk};

#[derive(Default)]
pub(super) struct Scratch {
    /// By variable, whether it starts as a constant `true` and nothing writes it.
    always_true: Vec<bool>,
    /// The statements around the one in hand that a `break` can leave, innermost last.
    open: Vec<Open>,
    walk: Walk,
}

struct Open {
    has_break: bool,
    /// How many `return`s came before it.
    returns: u32,
}

pub(crate) fn reject_undefined_behaviour(shader: &Shader, scratch: &mut super::Scratch, log: &mut Log) -> Outcome {
    let scratch = &mut scratch.undefined;
    reject_external_arrays(shader, log)?;
    let is_suspect = |parts: &Loop| {
        condition(parts).is_none_or(|id| is_true(shader, id) || matches!(shader.exprs[id].kind, ExprKind::Variable(_)))
    };
    if !shader.loops.items().iter().any(is_suspect) {
        return Ok(());
    }
    scratch.find_always_true(shader);
    let Some(endless) = scratch.find_endless_loop(shader) else { return Ok(()) };
    let Loop { keyword, pos, .. } = shader.loops[endless];
    Err(log.error(pos, &Error::EndlessLoop(keyword.text())))
}

fn reject_external_arrays(shader: &Shader, log: &mut Log) -> Outcome {
    let types = &shader.types;
    let is_array_of_them = |ty: TypeId| matches!(types.as_array(ty), Some((TypeId::SAMPLER_EXTERNAL, _)));
    if !(0..types.len()).rev().map(TypeId::from_index).take_while(|ty| ty.is_aggregate()).any(is_array_of_them) {
        return Ok(());
    }
    let fields = types.fields.items().iter().map(|field| (Some(field.name), field.ty, field.pos));
    let mut declarations = shader.variables.items().iter().map(|it| (it.name, it.ty, it.pos)).chain(fields);
    let Some((name, _, pos)) = declarations.find(|&(_, ty, _)| is_array_of_them(ty)) else { return Ok(()) };
    Err(log.error(pos, &Error::ExternalArray(name.map_or("<unnamed>", |name| shader.names.text(name)))))
}

fn condition(parts: &Loop) -> Option<ExprId> {
    parts.start_test.or(parts.end_test).map(|test| test.condition)
}

fn is_true(shader: &Shader, id: ExprId) -> bool {
    shader.exprs[id].ty == TypeId::BOOL && shader.constant_value(id).is_some_and(|value| value[0].bool())
}

impl Scratch {
    fn find_always_true(&mut self, shader: &Shader) {
        refill(&mut self.always_true, shader.variables.len(), false);
        for stmt in shader.stmts.items() {
            if let StmtKind::Declare { variable, init: Some(init), .. } = stmt.kind {
                self.always_true[variable.index()] = is_true(shader, init);
            }
        }
        // Only an assignment or a call can write a `bool`, and then it is the whole operand.
        let mut write = |target: ExprId| {
            if let ExprKind::Variable(variable) = shader.exprs[target].kind {
                self.always_true[variable.index()] = false;
            }
        };
        for expr in shader.exprs.items() {
            if let ExprKind::Assign(_, target, _) = expr.kind {
                write(target);
            } else if let ExprKind::Call(function, arguments) = expr.kind {
                let parameters = &shader.parameters[shader.functions[function].parameters];
                for (&parameter, &argument) in parameters.iter().zip(&shader.operands[arguments]) {
                    if shader.variables[parameter].storage.is_output_parameter() {
                        write(argument);
                    }
                }
            }
        }
    }

    fn find_endless_loop(&mut self, shader: &Shader) -> Option<LoopId> {
        let Scratch { always_true, open, walk } = self;
        let holds_for_ever = |id: ExprId| match shader.exprs[id].kind {
            ExprKind::Variable(variable) => always_true[variable.index()],
            _ => is_true(shader, id),
        };
        let mut returns = 0;
        open.clear();
        walk.start_block(shader.summary.globals);
        while let Some(visit) = walk.next(shader) {
            match visit {
                Visit::Enter(Node::Expr(_)) => walk.skip_children(),
                Visit::Enter(Node::Stmt(id)) => match shader.stmts[id].kind {
                    StmtKind::Loop(_) | StmtKind::Switch { .. } => open.push(Open { has_break: false, returns }),
                    StmtKind::Break => open.last_mut()?.has_break = true,
                    StmtKind::Return(_) => returns += 1,
                    _ => {}
                },
                Visit::Leave(Node::Stmt(id)) => match shader.stmts[id].kind {
                    StmtKind::Loop(id) => {
                        let left = open.pop()?;
                        let has_exit = left.has_break || left.returns < returns;
                        if !has_exit && condition(&shader.loops[id]).is_none_or(holds_for_ever) {
                            return Some(id);
                        }
                    }
                    StmtKind::Switch { .. } => drop(open.pop()),
                    _ => {}
                },
                Visit::Leave(Node::Expr(_)) => {}
            }
        }
        None
    }
}
