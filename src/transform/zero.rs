//! Starts variables at zero, so that a page cannot read what another program left in GPU memory.
//!
//! The code stays linear: an array is zeroed by a loop, and each struct's zero is spelt once.

use super::{Scratch, build, rename};
use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Config;

/// What makes a struct's zero.
#[derive(Clone, Copy)]
pub(super) enum StructZero {
    Constant {
        variable: VariableId,
        value: ExprId,
    },
    /// A struct that holds an array cannot be assigned, so a function takes it as an `out` parameter.
    Function(FunctionId),
}

/// Adds the statements that it makes to `scratch.stmts`.
pub(super) struct Zeroer<'a> {
    config: &'a Config,
    pub scratch: &'a mut Scratch,
    /// The loops never nest, so all their indices have one name.
    index_name: Option<Symbol>,
}

impl<'a> Zeroer<'a> {
    pub fn new(config: &'a Config, scratch: &'a mut Scratch) -> Self {
        scratch.zeros.clear();
        Zeroer { config, scratch, index_name: None }
    }

    /// Zeroes local variables where they are declared, and `out` parameters on entry.
    pub fn initialise_locals(&mut self, shader: &mut Shader) {
        for id in shader.stmts.all().ids() {
            if let StmtKind::Declare { variable, init: None, .. } = shader.stmts[id].kind
                && shader.variables[variable].storage == Storage::Local
            {
                self.zero_declaration(shader, id, variable);
                if !self.scratch.stmts.is_empty() {
                    self.scratch.stmts.insert(0, shader.stmts[id]);
                    build::replace(shader, id, &self.scratch.stmts);
                    self.scratch.stmts.clear();
                }
            }
        }
        for id in shader.functions.all().ids() {
            let Function { parameters, body: Some(body), .. } = shader.functions[id] else { continue };
            for parameter in parameters.ids() {
                if shader.variables[shader.parameters[parameter]].storage == Storage::Out {
                    self.zero_variable(shader, shader.parameters[parameter]);
                }
            }
            shader.functions[id].body = Some(build::prepend(shader, &self.scratch.stmts, body));
            self.scratch.stmts.clear();
        }
    }

    /// Gives the declaration `id` an initialiser if its type can have one, and otherwise adds a statement.
    pub fn zero_declaration(&mut self, shader: &mut Shader, id: StmtId, variable: VariableId) {
        let Variable { ty, pos, assigned_first, .. } = shader.variables[variable];
        if assigned_first || shader.types.contents(ty).has_array {
            return self.zero_variable(shader, variable);
        }
        let zero = self.value(shader, ty, pos);
        shader.stmts[id] = build::declare(shader, variable, zero);
    }

    /// Adds a statement, unless the variable is assigned before anything can read it.
    pub fn zero_variable(&mut self, shader: &mut Shader, variable: VariableId) {
        if !shader.variables[variable].assigned_first {
            let target = shader.add_mention(variable, shader.variables[variable].pos);
            let stmt = self.statement(shader, target);
            self.scratch.stmts.push(stmt);
        }
    }

    fn statement(&mut self, shader: &mut Shader, target: ExprId) -> Stmt {
        let Expr { ty, pos, .. } = shader.exprs[target];
        if let Some((element_type, length)) = shader.types.as_array(ty) {
            let name = *self.index_name.get_or_insert_with(|| shader.names.fresh("sl_i"));
            let precision = if length < 1 << 10 { Precision::Medium } else { build::best_precision(self.config) };
            let index = build::variable(shader, name, TypeId::INT, Some(precision), Storage::Local, pos);
            let mention = shader.add_mention(index, pos);
            let element = shader.add_expr(ExprKind::Index(target, mention), element_type, pos);
            let body = self.statement(shader, element);
            let body = shader.stmts.push_list(&[body]);
            return build::counted_loop(shader, index, length, body);
        }
        if let Some(StructZero::Function(function)) = shader.types.as_struct(ty).map(|id| self.struct_zero(shader, id))
        {
            return Stmt { kind: StmtKind::Expr(build::call(shader, function, &[target], pos)), pos };
        }
        let zero = self.value(shader, ty, pos);
        shader.assignment(target, zero)
    }

    /// The zero of a type that holds no array.
    fn value(&mut self, shader: &mut Shader, ty: TypeId, pos: Pos) -> ExprId {
        match shader.types.as_struct(ty).map(|id| self.struct_zero(shader, id)) {
            Some(StructZero::Constant { variable, .. }) => {
                let mention = shader.add_mention(variable, pos);
                shader.exprs[mention].flags = ExprFlags::CONSTANT;
                mention
            }
            _ => shader.add_zero(ty, pos),
        }
    }

    fn struct_zero(&mut self, shader: &mut Shader, id: StructId) -> StructZero {
        self.scratch.zeros.resize(shader.types.structs.len(), None);
        if let Some(zero) = self.scratch.zeros[id.index()] {
            return zero;
        }
        let Struct { name, ty, .. } = shader.types.structs[id];
        let name = rename::derive(&mut shader.names, self.config, "sl_zero_", name);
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
        let operands = shader.operands.push_list(&self.scratch.operands[start..]);
        self.scratch.operands.truncate(start);
        let value = shader.add_expr(ExprKind::Construct(operands), ty, pos);
        shader.exprs[value].flags = ExprFlags::CONSTANT;
        let variable = build::variable(shader, name, ty, None, Storage::Const, pos);
        shader.variables[variable].value = Some(value);
        StructZero::Constant { variable, value }
    }

    fn zero_function(&mut self, shader: &mut Shader, id: StructId, name: Symbol) -> StructZero {
        let Struct { ty, fields, pos, .. } = shader.types.structs[id];
        let parameter_name = shader.names.fresh("sl_target");
        let parameter = build::variable(shader, parameter_name, ty, None, Storage::Out, pos);
        let start = self.scratch.stmts.len();
        for field in fields.ids() {
            let whole = shader.add_mention(parameter, pos);
            let target = shader.add_expr(ExprKind::Field(whole, field), shader.types.fields[field].ty, pos);
            let stmt = self.statement(shader, target);
            self.scratch.stmts.push(stmt);
        }
        let body = shader.stmts.push_list(&self.scratch.stmts[start..]);
        self.scratch.stmts.truncate(start);
        StructZero::Function(build::procedure(shader, name, &[parameter], body, pos))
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
                build::replace(shader, id, &[shader.stmts[id], zero]);
            }
        }
        if let Some(zero) = shader.summary.depth_range_struct.and_then(|id| self.definition(shader, id)) {
            build::prepend_globals(shader, &[zero]);
        }
    }

    fn definition(&self, shader: &Shader, id: StructId) -> Option<Stmt> {
        Some(match self.scratch.zeros[id.index()]? {
            StructZero::Constant { variable, value } => build::declare(shader, variable, value),
            StructZero::Function(function) => build::definition(shader, function),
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
                        *name = Some(rename::derive(&mut shader.names, self.config, "sl_", *name));
                        hoisted.push(shader.stmts[id]);
                        shader.stmts[id].kind = StmtKind::EmptyDeclaration;
                    }
                    _ => {}
                },
                Visit::Leave(Node::Stmt(id)) if matches!(shader.stmts[id].kind, StmtKind::Function(_)) => {
                    hoisted.push(shader.stmts[id]);
                    build::replace(shader, id, hoisted);
                    hoisted.clear();
                    is_in_function = false;
                }
                Visit::Leave(_) => {}
            }
        }
    }
}
