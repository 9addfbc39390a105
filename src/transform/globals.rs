//! What must happen to globals before `main` runs: initialisers that are not constant, and zeroing.
//!
//! ```text
//! float g = u * 2.0;    =>    float g;
//! void main() {}              void main() { g = u * 2.0; }
//! ```

use super::zero::Zeroer;
use super::{Scratch, rename};
use crate::ir::*;
use crate::plan::Rewrites;

/// Moves that work to the start of `main`. Zeros and constants come first, since an initialiser may call a function
/// that uses any global. The other initialisers keep the order of their declarations.
pub(super) fn initialise_globals(shader: &mut Shader, plan: &Rewrites, zeroer: &mut Zeroer<'_>) {
    let Some(main) = shader.summary.main else { return };
    // Such a call runs ahead of `main`'s own assignments and of later initialisers. The web specs allow none.
    let calls_early = !shader.language.web && shader.calls.items().iter().any(|call| call.caller.is_none());
    if calls_early {
        distrust_main(shader);
    }
    zeroer.zero_outputs(shader, main);
    let has_outputs = !zeroer.scratch.stmts.is_empty();
    let mut wraps_values = None;
    let mut main_place = None;
    // Whether the work names something that `main` cannot yet.
    let mut is_late = false;
    for id in shader.summary.globals.ids() {
        let work_before = zeroer.scratch.stmts.len();
        match shader.stmts[id].kind {
            StmtKind::Function(function) if function == main => main_place = Some(id),
            StmtKind::Invariant(_) => is_late |= has_outputs && main_place.is_some(),
            StmtKind::Declare { variable, init, .. } => match (shader.variables[variable].storage, init) {
                (_, Some(value)) if must_move(&shader.exprs[value], plan) => {
                    let is_constant = shader.exprs[value].is_constant();
                    let wraps = *wraps_values.get_or_insert_with(|| hides_built_in(shader, plan));
                    shader.stmts[id].kind = StmtKind::Declare { variable, init: None, continues: false };
                    shader.variables[variable].storage = Storage::Global;
                    if plan.zeroing.placeholders || plan.zeroing.variables && calls_early {
                        zeroer.zero_declaration(shader, id);
                    }
                    let value = if wraps { wrap(shader, id, variable, value) } else { value };
                    let work = if is_constant { &mut zeroer.scratch.stmts } else { &mut zeroer.scratch.initialisers };
                    work.push(shader.set(variable, value, shader.stmts[id].pos));
                    is_late |= main_place.is_some();
                }
                (Storage::Global, None) if plan.zeroing.variables && !shader.variables[variable].assigned_first => {
                    zeroer.zero_declaration(shader, id);
                }
                (Storage::Varying | Storage::FragmentOutput, _) => {
                    is_late |= main_place.is_some() && shader.variables[variable].mentions > 0 && has_outputs;
                }
                _ => {}
            },
            _ => {}
        }
        is_late |= main_place.is_some() && zeroer.scratch.stmts.len() > work_before;
    }
    let Scratch { stmts: work, initialisers, .. } = zeroer.scratch;
    work.append(initialisers);
    if let Some(main_place) = main_place.filter(|_| is_late) {
        let call = move_to_last_function(shader, main_place, work);
        work.clear();
        work.push(call);
    }
    shader.prepend_to_function(work, main);
    work.clear();
}

/// Forgets that `main` sets a variable before anything can read it.
#[cold]
fn distrust_main(shader: &mut Shader) {
    for id in shader.variables.all().ids() {
        let variable = &mut shader.variables[id];
        variable.assigned_first &= matches!(variable.storage, Storage::Local | Storage::Out);
    }
}

fn must_move(initialiser: &Expr, plan: &Rewrites) -> bool {
    !initialiser.is_constant() || plan.moves_constant_structs && !initialiser.ty.is_primitive()
}

/// Whether a global name may hide, by the time of `main`, a built-in that an initialiser calls.
fn hides_built_in(shader: &Shader, plan: &Rewrites) -> bool {
    let declared = |stmt: &Stmt| match stmt.kind {
        StmtKind::Declare { variable, .. } => shader.variables[variable].name,
        StmtKind::Struct(id) => shader.types.structs[id].name,
        _ => None,
    };
    let mut names = shader.stmts[shader.summary.globals].iter().filter_map(declared);
    names.any(|name| rename::hides_called_built_in(shader, plan, name))
}

/// Keeps the value of a variable ahead of its declaration `id`, in a function, and gives back a call.
fn wrap(shader: &mut Shader, id: StmtId, variable: VariableId, value: ExprId) -> ExprId {
    let name = shader.names.fresh("sl_initial");
    let function = shader.new_getter(name, value, shader.variables[variable].precision);
    shader.replace_statement(id, &[shader.definition(function), shader.stmts[id]]);
    shader.add_call(function, &[], shader.stmts[id].pos)
}

/// Puts `work` in a function after all the shader's code, and gives back a call that `main` can make.
fn move_to_last_function(shader: &mut Shader, main_place: StmtId, work: &[Stmt]) -> Stmt {
    let main = shader.stmts[main_place];
    let pos = main.pos;
    let (name, body) = (shader.names.fresh("sl_initialise"), shader.add_block(work));
    let function = shader.new_procedure(name, &[], body, pos);
    shader.replace_statement(main_place, &[Stmt { kind: StmtKind::Prototype(function), pos }, main]);
    shader.append_global(shader.definition(function));
    Stmt { kind: StmtKind::Expr(shader.add_call(function, &[], pos)), pos }
}
