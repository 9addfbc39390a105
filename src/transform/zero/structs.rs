//! The zeros of structs, for an output that cannot cast one.
//!
//! ```text
//! struct S { float f; };       =>    const S sl_zero_S = S(0.0);
//! struct T { float a[2]; };    =>    void sl_zero_T(out T sl_target) { for (...) sl_target.a[sl_i] = 0.0; }
//! ```

use super::{Place, Zeroer};
use crate::base::intern::Symbol;
use crate::ir::*;
use crate::transform::{Scratch, rename};

/// What makes a struct's zero.
#[derive(Clone, Copy)]
pub(in crate::transform) enum StructZero {
    Constant(VariableId),
    /// A struct that holds an array cannot be assigned, so a function takes it as an `out` parameter.
    Function(FunctionId),
}

impl Zeroer<'_> {
    pub(super) fn struct_zero(&mut self, shader: &mut Shader, id: StructId) -> StructZero {
        self.scratch.zeros.resize(shader.types.structs.len(), None);
        if let Some(zero) = self.scratch.zeros[id.index()] {
            return zero;
        }
        let Struct { name, ty, .. } = shader.types.structs[id];
        let name = rename::derive(&mut shader.names, self.plan, "sl_zero_", name);
        let zero = if shader.types.contents(ty).has_array {
            self.zero_function(shader, id, name)
        } else {
            self.zero_constant(shader, id, name)
        };
        *self.scratch.zeros[id.index()].insert(zero)
    }

    fn zero_constant(&mut self, shader: &mut Shader, id: StructId, name: Symbol) -> StructZero {
        let Struct { ty, fields, pos, .. } = shader.types.structs[id];
        let start = self.scratch.operands.len();
        for field in fields.ids() {
            let zero = self.value(shader, shader.types.fields[field].ty, pos);
            self.scratch.operands.push(zero);
        }
        let value = shader.add_construct(ty, &self.scratch.operands[start..], pos);
        self.scratch.operands.truncate(start);
        StructZero::Constant(shader.new_constant(name, value).0)
    }

    fn zero_function(&mut self, shader: &mut Shader, id: StructId, name: Symbol) -> StructZero {
        let Struct { ty, fields, pos, .. } = shader.types.structs[id];
        let parameter_name = shader.names.fresh("sl_target");
        let parameter = shader.new_variable(Some(parameter_name), ty, None, Storage::Out, pos);
        let start = self.scratch.stmts.len();
        for field in fields.ids() {
            self.zero_place(shader, Place(parameter, Some(field)), shader.types.fields[field].ty, pos);
        }
        let body = shader.add_block(&self.scratch.stmts[start..]);
        self.scratch.stmts.truncate(start);
        StructZero::Function(shader.new_procedure(name, &[parameter], body, pos))
    }

    /// Defines each zero that was used right after its struct, where nothing yet hides the struct's name.
    pub fn define_struct_zeros(mut self, shader: &mut Shader) {
        if self.scratch.zeros.is_empty() {
            return;
        }
        self.hoist_local_structs(shader);
        for id in shader.stmts.all().ids() {
            if let StmtKind::Struct(definition) = shader.stmts[id].kind
                && let Some(zero) = self.definition(shader, definition)
            {
                shader.replace_statement(id, &[shader.stmts[id], zero]);
            }
        }
        if let Some(zero) = shader.summary.depth_range_struct.and_then(|id| self.definition(shader, id)) {
            shader.prepend_globals(&[zero]);
        }
    }

    fn definition(&self, shader: &Shader, id: StructId) -> Option<Stmt> {
        Some(match self.scratch.zeros[id.index()]? {
            StructZero::Constant(variable) => shader.declaration(variable, shader.variables[variable].value),
            StructZero::Function(function) => shader.definition(function),
        })
    }

    /// A function can take only a struct of the top level, whose fields' structs must be there as well.
    /// So if a local struct needs one, every local struct that is zeroed moves ahead of its function.
    fn hoist_local_structs(&mut self, shader: &mut Shader) {
        let Scratch { walk, zeros, stmts: hoisted, .. } = self.scratch;
        let mut structs = shader.types.structs.items().iter().zip(zeros.iter());
        if !structs.any(|(definition, zero)| definition.is_local && matches!(zero, Some(StructZero::Function(_)))) {
            return;
        }
        let mut is_in_function = false;
        walk.start_block(shader.summary.globals);
        while let Some(visit) = walk.next(shader) {
            match visit {
                Visit::Enter(Node::Expr(_)) => walk.skip_children(),
                Visit::Enter(Node::Stmt(id)) => match shader.stmts[id].kind {
                    StmtKind::Function(_) => is_in_function = true,
                    StmtKind::Struct(local) if is_in_function && zeros[local.index()].is_some() => {
                        let name = &mut shader.types.structs[local].name;
                        *name = Some(rename::derive(&mut shader.names, self.plan, "sl_", *name));
                        hoisted.push(shader.stmts[id]);
                        shader.stmts[id].kind = StmtKind::EmptyDeclaration;
                    }
                    _ => {}
                },
                Visit::Leave(Node::Stmt(id)) if matches!(shader.stmts[id].kind, StmtKind::Function(_)) => {
                    hoisted.push(shader.stmts[id]);
                    shader.replace_statement(id, hoisted);
                    hoisted.clear();
                    is_in_function = false;
                }
                Visit::Leave(_) => {}
            }
        }
    }
}
