//! What must happen to globals before `main` runs: initialisers that are not constant, and zeroing.

use super::zero::Zeroer;
use super::{build, rename};
use crate::api::{Output, Stage};
use crate::ir::*;
use crate::plan::Config;

/// Moves that work to the start of `main`. Initialisers keep the order of their declarations.
pub(super) fn initialise_globals(shader: &mut Shader, config: &Config, zeroer: &mut Zeroer<'_>) {
    let Some(main) = shader.summary.main else { return };
    let globals = shader.summary.globals;
    // Desktop GLSL links only if `main` writes `gl_Position` and each varying that the next stage reads.
    let zeroes_outputs = config.stage == Stage::Vertex && (config.spec.is_web() || config.output == Output::Glsl);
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
                (Storage::Global, Some(value)) if !shader.exprs[value].is_constant() => {
                    let wraps = *wraps_values.get_or_insert_with(|| hides_built_in(shader, config));
                    let assignment = take_initialiser(shader, id, variable, value, wraps);
                    zeroer.scratch.stmts.push(assignment);
                }
                (Storage::Global, None) if config.spec.is_web() => zeroer.zero_declaration(shader, id, variable),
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
    shader.functions[main].body = shader.functions[main].body.map(|body| build::prepend(shader, work, body));
    work.clear();
}

/// Zeroes `gl_Position` and the varyings. That comes first, since an initialiser may write them.
fn zero_outputs(shader: &mut Shader, zeroer: &mut Zeroer<'_>) {
    const POSITION: BuiltInVariable = BuiltInVariable::Position;
    let Shader { summary, variables, .. } = shader;
    let position = *summary.built_in_variables[POSITION as usize].get_or_insert_with(|| {
        variables.push(Variable::new(
            Some(POSITION.symbol()),
            TypeId::VEC4,
            None,
            Storage::BuiltIn(POSITION),
            summary.end,
        ))
    });
    zeroer.zero_variable(shader, position);
    for id in shader.summary.globals.ids() {
        if let StmtKind::Declare { variable, .. } = shader.stmts[id].kind
            && shader.variables[variable].storage == Storage::Varying
        {
            zeroer.zero_variable(shader, variable);
        }
    }
}

/// Whether a global name may hide, by the time of `main`, a built-in that an initialiser calls.
fn hides_built_in(shader: &Shader, config: &Config) -> bool {
    let declared = |stmt: &Stmt| match stmt.kind {
        StmtKind::Declare { variable, .. } => shader.variables[variable].name,
        StmtKind::Struct(id) => shader.types.structs[id].name,
        _ => None,
    };
    let mut names = shader.stmts[shader.summary.globals].iter().filter_map(declared);
    names.any(|name| rename::hides_called_built_in(shader, config, name))
}

/// Leaves the declaration `id` without its initialiser, and gives back the assignment that replaces it.
/// If `wraps`, the value stays where it is, in a function.
fn take_initialiser(shader: &mut Shader, id: StmtId, variable: VariableId, mut value: ExprId, wraps: bool) -> Stmt {
    let pos = shader.stmts[id].pos;
    shader.stmts[id].kind = StmtKind::Declare { variable, init: None, continues: false };
    if wraps {
        let name = shader.names.fresh("sl_initial");
        let function = build::function(shader, name, &[], value, shader.variables[variable].precision);
        build::replace(shader, id, &[build::definition(shader, function), shader.stmts[id]]);
        value = build::call(shader, function, &[], pos);
    }
    let target = shader.add_mention(variable, pos);
    shader.assignment(target, value)
}

/// Puts `work` in a function after all the shader's code, and gives back a call that `main` can make.
fn move_to_last_function(shader: &mut Shader, main_place: StmtId, work: &[Stmt]) -> Stmt {
    let main = shader.stmts[main_place];
    let pos = main.pos;
    let (name, body) = (shader.names.fresh("sl_initialise"), shader.stmts.push_list(work));
    let function = build::procedure(shader, name, &[], body, pos);
    build::replace(shader, main_place, &[Stmt { kind: StmtKind::Prototype(function), pos }, main]);
    let own_code = Stmt { kind: StmtKind::Sequence(shader.summary.globals), pos };
    shader.summary.globals = shader.stmts.push_list(&[own_code, build::definition(shader, function)]);
    Stmt { kind: StmtKind::Expr(build::call(shader, function, &[], pos)), pos }
}
