//! Starts variables at zero, so that a page cannot read what another program left in GPU memory.
//!
//! ```text
//! vec2 v;        =>    vec2 v = vec2(0.0);
//! float a[9];    =>    float a[9]; for (int sl_i = 0; sl_i < 9; sl_i++) a[sl_i] = 0.0;
//! ```
//!
//! The code stays linear: an array is zeroed by a loop or a cast, and each struct's zero is spelt once.

mod structs;

pub(super) use structs::StructZero;

use super::Scratch;
use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Rewrites;

/// Adds the statements that it makes to `scratch.stmts`. Its last call is `define_struct_zeros`.
pub(super) struct Zeroer<'a> {
    plan: &'a Rewrites,
    pub scratch: &'a mut Scratch,
    /// The loops never nest, so all their indices have one name.
    index_name: Option<Symbol>,
}

impl<'a> Zeroer<'a> {
    pub fn new(plan: &'a Rewrites, scratch: &'a mut Scratch) -> Self {
        scratch.zeros.clear();
        Zeroer { plan, scratch, index_name: None }
    }

    /// Zeroes local variables where they are declared, and `out` parameters on entry.
    pub fn zero_locals(&mut self, shader: &mut Shader) {
        for id in shader.stmts.all().ids() {
            if let StmtKind::Declare { variable, init: None, .. } = shader.stmts[id].kind
                && shader.variables[variable].storage == Storage::Local
            {
                self.zero_declaration(shader, id);
                if !self.scratch.stmts.is_empty() {
                    self.scratch.stmts.insert(0, shader.stmts[id]);
                    shader.replace_statement(id, &self.scratch.stmts);
                    self.scratch.stmts.clear();
                }
            }
        }
        for id in shader.functions.all().ids() {
            let Function { parameters, body: Some(_), pos, .. } = shader.functions[id] else { continue };
            for parameter in parameters.ids() {
                if shader.variables[shader.parameters[parameter]].storage == Storage::Out {
                    self.zero_variable(shader, shader.parameters[parameter], pos);
                }
            }
            shader.prepend_to_function(&self.scratch.stmts, id);
            self.scratch.stmts.clear();
        }
    }

    /// Gives the declaration `id` an initialiser if its type can have one, and otherwise adds a statement.
    pub fn zero_declaration(&mut self, shader: &mut Shader, id: StmtId) {
        let Stmt { kind: StmtKind::Declare { variable, continues, .. }, pos } = shader.stmts[id] else { return };
        let Variable { ty, assigned_first, .. } = shader.variables[variable];
        if assigned_first || !self.has_value(shader, ty) {
            return self.zero_variable(shader, variable, pos);
        }
        let init = Some(self.value(shader, ty, pos));
        shader.stmts[id].kind = StmtKind::Declare { variable, init, continues };
    }

    /// Adds a statement, unless the variable is assigned before anything can read it.
    pub fn zero_variable(&mut self, shader: &mut Shader, variable: VariableId, pos: Pos) {
        if !shader.variables[variable].assigned_first {
            let target = shader.add_mention(variable, pos);
            let stmt = self.statement(shader, target);
            self.scratch.stmts.push(stmt);
        }
    }

    /// Whether one expression can be the zero of a type.
    fn has_value(&self, shader: &Shader, ty: TypeId) -> bool {
        self.plan.zeroing.casts || !shader.types.contents(ty).has_array
    }

    fn statement(&mut self, shader: &mut Shader, target: ExprId) -> Stmt {
        let Expr { ty, pos, .. } = shader.exprs[target];
        if !self.has_value(shader, ty) {
            if let Some((_, length)) = shader.types.as_array(ty) {
                return self.zeroing_loop(shader, target, length);
            }
            if let Some(StructZero::Function(zero)) = shader.types.as_struct(ty).map(|id| self.struct_zero(shader, id))
            {
                let call = shader.add_call(zero, &[target], pos);
                return shader.evaluation(call);
            }
        }
        let zero = self.value(shader, ty, pos);
        shader.assignment(target, zero)
    }

    fn zeroing_loop(&mut self, shader: &mut Shader, array: ExprId, length: u32) -> Stmt {
        let pos = shader.exprs[array].pos;
        let name = *self.index_name.get_or_insert_with(|| shader.names.fresh("sl_i"));
        let precision = (length < 1 << 10).then_some(Precision::Medium);
        let index = shader.new_variable(Some(name), TypeId::INT, precision, Storage::Local, pos);
        let mention = shader.add_mention(index, pos);
        let element = shader.add_expr(ExprKind::Index(array, mention), pos);
        shader.exprs[element].flags |= ExprFlags::IN_RANGE;
        let body = self.statement(shader, element);
        let body = shader.add_block(&[body]);
        let parts = shader.counting(index, length, body);
        shader.repetition(parts)
    }

    /// The zero of a type that [has one](Self::has_value).
    fn value(&mut self, shader: &mut Shader, ty: TypeId, pos: Pos) -> ExprId {
        if self.plan.zeroing.casts {
            return shader.add_cast_zero(ty, pos);
        }
        match shader.types.as_struct(ty).map(|id| self.struct_zero(shader, id)) {
            Some(StructZero::Constant(variable)) => shader.add_mention(variable, pos),
            _ => shader.add_zero(ty, pos),
        }
    }
}

/// Ends each function that gives a value with a `return`, if its last statement is not one.
pub(super) fn zero_results(shader: &mut Shader, plan: &Rewrites, scratch: &mut Scratch) {
    let mut zeroer = Zeroer::new(plan, scratch);
    for id in shader.functions.all().ids() {
        let Function { return_type, body: Some(body), pos, .. } = shader.functions[id] else { continue };
        let last = shader.stmts[body].last().copied();
        if return_type != TypeId::VOID && !matches!(last, Some(Stmt { kind: StmtKind::Return(_), .. })) {
            let pos = last.map_or(pos, |last| last.pos);
            let end = StmtKind::Return(Some(zeroer.value(shader, return_type, pos)));
            let parts = [StmtKind::Sequence(body), end].map(|kind| Stmt { kind, pos });
            shader.functions[id].body = Some(shader.add_block(&parts));
        }
    }
    zeroer.define_struct_zeros(shader);
}
