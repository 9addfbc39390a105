//! Makes each global `const` struct a function.
//!
//! A struct's constructor is a function in HLSL, so no `static` can start with one, and one host allows no `static`
//! outside the interface.
//!
//! ```text
//! const S c = S(7.0);  ... f(c)    =>    S c() { return S(7.0); }  ... f(c())
//! ```

use super::Scratch;
use crate::base::arena::refill;
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) fn define_constant_structs(shader: &mut Shader, _: &Rewrites, Scratch { getters, .. }: &mut Scratch) {
    if shader.types.structs.len() == 0 {
        return;
    }
    getters.clear();
    for id in shader.summary.globals.ids() {
        if let StmtKind::Declare { variable, init: Some(value), .. } = shader.stmts[id].kind
            && let Variable { name: Some(name), ty, storage: Storage::Const, .. } = shader.variables[variable]
            && !ty.is_primitive()
        {
            if getters.is_empty() {
                refill(getters, shader.variables.len(), None);
            }
            let getter = shader.new_getter(name, value, None);
            getters[variable.index()] = Some(getter);
            shader.stmts[id] = shader.definition(getter);
        }
    }
    if getters.is_empty() {
        return;
    }
    for id in shader.exprs.all().ids() {
        if let ExprKind::Variable(variable) = shader.exprs[id].kind
            && let Some(&Some(getter)) = getters.get(variable.index())
        {
            shader.exprs[id].kind = ExprKind::Call(getter, Operands::EMPTY);
        }
    }
}
