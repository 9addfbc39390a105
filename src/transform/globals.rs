//! What must happen to globals before `main` runs: initialisers that are not constant, and zeroing.
//!
//! ```text
//! float g = u * 2.0;    =>    float g;
//! void main() {}              void main() { g = u * 2.0; }
//! ```

use super::rename;
use super::zero::Zeroer;
use crate::api::Stage;
use crate::ir::*;
use crate::plan::Rewrites;

/// Moves that work to the start of `main`. Initialisers keep the order of their declarations.
pub(super) fn initialise_globals(shader: &mut Shader, plan: &Rewrites, zeroer: &mut Zeroer<'_>) {
    let Some(main) = shader.summary.main else { return };
    let globals = shader.summary.globals;
    let zeroes_outputs = plan.zeroing.vertex_outputs && shader.language.stage == Stage::Vertex;
    if zeroes_outputs {
        zero_outputs(shader, zeroer);
    }
    let is_zeroed = |variable: &Variable| {
        let is_output = matches!(variable.storage, Storage::Varying | Storage::BuiltIn(BuiltInVariable::Position));
        zeroes_outputs && is_output && !variable.assigned_first
    };
    let mut wraps_values = None;
    let mut main_place = None;
    // Whether the work names something that `main` cannot yet.
    let mut is_late = false;
    for id in globals.ids() {
        let work_before = zeroer.scratch.stmts.len();
        match shader.stmts[id].kind {
            StmtKind::Function(function) if function == main => main_place = Some(id),
            StmtKind::Invariant(variable) | StmtKind::Declare { variable, .. }
                if is_zeroed(&shader.variables[variable]) =>
            {
                is_late |= main_place.is_some();
            }
            StmtKind::Declare { variable, init, .. } => match (shader.variables[variable].storage, init) {
                (_, Some(value)) if must_move(&shader.exprs[value], plan) => {
                    let wraps = *wraps_values.get_or_insert_with(|| hides_built_in(shader, plan));
                    let assignment = take_initialiser(shader, id, variable, value, wraps);
                    if plan.zeroing.placeholders {
                        zeroer.zero_declaration(shader, id);
                    }
                    zeroer.scratch.stmts.push(assignment);
                }
                (Storage::Global, None) if plan.zeroing.variables => zeroer.zero_declaration(shader, id),
                _ => {}
            },
            _ => {}
        }
        is_late |= main_place.is_some() && zeroer.scratch.stmts.len() > work_before;
    }
    let work = &mut zeroer.scratch.stmts;
    if let Some(main_place) = main_place.filter(|_| is_late) {
        let call = move_to_last_function(shader, main_place, work);
        work.clear();
        work.push(call);
    }
    shader.prepend_to_function(work, main);
    work.clear();
}

fn must_move(initialiser: &Expr, plan: &Rewrites) -> bool {
    !initialiser.is_constant() || plan.moves_constant_structs && !initialiser.ty.is_primitive()
}

/// Zeroes `gl_Position` and the varyings. That comes first, since an initialiser may write them.
fn zero_outputs(shader: &mut Shader, zeroer: &mut Zeroer<'_>) {
    const POSITION: BuiltInVariable = BuiltInVariable::Position;
    let pos = shader.summary.end;
    let position = shader.built_in_variable(POSITION).unwrap_or_else(|| {
        shader.add_variable(Variable::new(Some(POSITION.symbol()), TypeId::VEC4, None, Storage::BuiltIn(POSITION), pos))
    });
    shader.summary.built_in_variables[POSITION as usize] = Some(position);
    zeroer.zero_variable(shader, position, pos);
    for id in shader.summary.globals.ids() {
        if let StmtKind::Declare { variable, .. } = shader.stmts[id].kind
            && shader.variables[variable].storage == Storage::Varying
        {
            zeroer.zero_variable(shader, variable, shader.stmts[id].pos);
        }
    }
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

/// Leaves the declaration `id` without its initialiser, and gives back the assignment that replaces it.
/// If `wraps`, the value stays where it is, in a function.
fn take_initialiser(shader: &mut Shader, id: StmtId, variable: VariableId, mut value: ExprId, wraps: bool) -> Stmt {
    let pos = shader.stmts[id].pos;
    shader.stmts[id].kind = StmtKind::Declare { variable, init: None, continues: false };
    shader.variables[variable].storage = Storage::Global;
    if wraps {
        let name = shader.names.fresh("sl_initial");
        let function = shader.new_getter(name, value, shader.variables[variable].precision);
        shader.replace_statement(id, &[shader.definition(function), shader.stmts[id]]);
        value = shader.add_call(function, &[], pos);
    }
    shader.set(variable, value, pos)
}

/// Puts `work` in a function after all the shader's code, and gives back a call that `main` can make.
fn move_to_last_function(shader: &mut Shader, main_place: StmtId, work: &[Stmt]) -> Stmt {
    let main = shader.stmts[main_place];
    let pos = main.pos;
    let (name, body) = (shader.names.fresh("sl_initialise"), shader.add_block(work));
    let function = shader.new_procedure(name, &[], body, pos);
    shader.replace_statement(main_place, &[Stmt { kind: StmtKind::Prototype(function), pos }, main]);
    let own_code = Stmt { kind: StmtKind::Sequence(shader.summary.globals), pos };
    shader.summary.globals = shader.add_block(&[own_code, shader.definition(function)]);
    Stmt { kind: StmtKind::Expr(shader.add_call(function, &[], pos)), pos }
}
