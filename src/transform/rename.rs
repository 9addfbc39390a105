//! Names what the source leaves nameless, and renames what would hide something that the code needs.
//!
//! ```text
//! struct { int i; } s;          =>    struct sl_struct { int i; }; sl_struct s;
//! float f(float) {...}          =>    float f(float sl_unused) {...}
//! float sin(int i) {...}        =>    float sl_sin(int i) {...}
//! ```
//!
//! Inputs, outputs, uniforms and blocks always keep their names.

use super::Scratch;
use crate::base::intern::{Interner, Symbol};
use crate::ir::*;
use crate::plan::{NameStyle, Rewrites};

/// A fresh name of `prefix` and as much of `name` as keeps it short. Hashed code shows none of it.
pub(super) fn derive(names: &mut Interner, plan: &Rewrites, prefix: &str, name: Option<Symbol>) -> Symbol {
    let mut stem = [0; 22];
    let shown = name.filter(|_| plan.names != NameStyle::Hashed).map_or("", |name| names.text(name));
    let bytes = prefix.bytes().chain(shown.bytes().filter(|&byte| byte != b'_'));
    let len = stem.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count();
    names.fresh(str::from_utf8(&stem[..len]).unwrap_or(prefix))
}

/// Makes it possible to write each declarator as a declaration of its own.
pub(super) fn name_declarations(shader: &mut Shader, plan: &Rewrites, _: &mut Scratch) {
    let has_structs = shader.types.structs.len() > 0;
    if has_structs {
        name_structs(shader, plan);
    }
    let Shader { variables, types, names, .. } = shader;
    for id in variables.all().ids() {
        let Variable { name, ty, storage, .. } = variables[id];
        // In `S S, T;` the first declarator would hide the type of the second.
        let hides_its_type =
            || types.as_struct(types.without_array(ty)).is_some_and(|id| types.structs[id].name == name);
        if storage == Storage::Block {
            continue;
        } else if name.is_none() {
            // Drivers refuse a definition with a nameless parameter.
            variables[id].name = Some(names.fresh("sl_unused"));
        } else if has_structs && hides_its_type() {
            variables[id].name = Some(derive(names, plan, "sl_", name));
        }
    }
    if let Some(id) = shader.built_in_variable(BuiltInVariable::FragDepth).filter(|_| plan.renames_frag_depth) {
        shader.variables[id].name = Some(shader.names.intern("gl_FragDepth"));
    }
}

fn name_structs(shader: &mut Shader, plan: &Rewrites) {
    let Shader { stmts, variables, types, names, summary, .. } = shader;
    let globals = &stmts[summary.globals];
    for (position, stmt) in globals.iter().enumerate() {
        let StmtKind::Struct(id) = stmt.kind else { continue };
        let Struct { name, ty, is_local, .. } = types.structs[id];
        // The stages link only if a uniform's or a varying's struct has the same name in both, or none.
        let is_linked = matches!(globals.get(position + 1), Some(&Stmt { kind: StmtKind::Declare { variable, .. }, .. })
            if variables[variable].storage.is_interface() && types.without_array(variables[variable].ty) == ty);
        // A local struct here comes from a parameter list, and has left the scope that kept it apart.
        if is_local || name.is_none() && !is_linked {
            types.structs[id].name = Some(derive(names, plan, "sl_struct", name));
        }
    }
    for id in types.structs.all().ids() {
        if types.structs[id].is_local && types.structs[id].name.is_none() {
            types.structs[id].name = Some(names.fresh("sl_struct"));
        }
    }
}

/// Renames each overload of a built-in function that the code calls: in desktop GLSL, and for some ES
/// drivers, it would hide all of the built-in's. Later versions of GLSL may have that very overload.
pub(super) fn uncover_built_in_functions(shader: &mut Shader, plan: &Rewrites, _: &mut Scratch) {
    for id in shader.functions.all().ids() {
        let name = shader.functions[id].name;
        if hides_called_built_in(shader, plan, name) || plan.renames_overloads && BuiltIn::from_symbol(name).is_some() {
            shader.functions[id].name = derive(&mut shader.names, plan, "sl_", Some(name));
        }
    }
}

/// Whether a declaration of `name` hides a built-in function that the code calls somewhere.
pub(super) fn hides_called_built_in(shader: &Shader, plan: &Rewrites, name: Symbol) -> bool {
    BuiltIn::from_symbol(name).is_some_and(|function| shader.summary.called.contains(function))
        && plan.names == NameStyle::Kept
}

/// Renames the variables that hide `function`. Fails if something that hides it must keep its name.
pub(super) fn uncover(shader: &mut Shader, plan: &Rewrites, function: BuiltIn) -> bool {
    if plan.names != NameStyle::Kept {
        return true;
    }
    let Shader { variables, types, names, .. } = shader;
    let name = Some(function.symbol());
    let has_member = |block: &Struct| types.fields[block.fields].iter().any(|member| Some(member.name) == name);
    // A uniform's type is part of the interface too, and a block's members may be global names.
    if variables.items().iter().any(|variable| variable.name == name && variable.storage.is_interface())
        || types.structs.items().iter().any(|it| it.name == name || it.block.is_some() && has_member(it))
    {
        return false;
    }
    let mut new_name = None;
    for id in variables.all().ids() {
        if variables[id].name == name {
            variables[id].name = Some(*new_name.get_or_insert_with(|| derive(names, plan, "sl_", name)));
        }
    }
    true
}
