//! Starts variables at zero, so that a page cannot read what another program left in GPU memory.
//!
//! ```text
//! vec2 v;        =>    vec2 v = vec2(0.0);
//! float a[9];    =>    float a[9]; for (int sl_i = 0; sl_i < 9; sl_i++) a[sl_i] = 0.0;
//! ```
//!
//! Unless loops are ruled out, the code stays linear: an array is zeroed by a loop or a cast, and each struct's zero
//! is spelt once.

mod functions;
mod outputs;
mod structs;

pub(super) use structs::StructZero;

use super::Scratch;
use crate::api::Precision;
use crate::base::arena::Id;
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

/// A variable, or a field of one.
#[derive(Clone, Copy)]
struct Place(VariableId, Option<Id<Field>>);

impl Place {
    fn mention(self, shader: &mut Shader, pos: Pos) -> ExprId {
        let whole = shader.add_mention(self.0, pos);
        self.1.map_or(whole, |field| shader.add_expr(ExprKind::Field(whole, field), pos))
    }
}

impl<'a> Zeroer<'a> {
    pub fn new(plan: &'a Rewrites, scratch: &'a mut Scratch) -> Self {
        scratch.zeros.clear();
        Zeroer { plan, scratch, index_name: None }
    }

    /// Gives the declaration `id` an initialiser if its type can have one, and otherwise adds statements.
    pub fn zero_declaration(&mut self, shader: &mut Shader, id: StmtId) {
        let Stmt { kind: StmtKind::Declare { variable, continues, .. }, pos } = shader.stmts[id] else { return };
        let ty = shader.variables[variable].ty;
        if !self.has_value(shader, ty) {
            return self.zero_variable(shader, variable, pos);
        }
        let init = Some(self.value(shader, ty, pos));
        shader.stmts[id].kind = StmtKind::Declare { variable, init, continues };
    }

    fn zero_variable(&mut self, shader: &mut Shader, variable: VariableId, pos: Pos) {
        let ty = shader.variables[variable].ty;
        match shader.types.as_struct(ty).map(|id| shader.types.structs[id]) {
            // An output's struct stays nameless so that it links, and then has no constructor.
            Some(Struct { name: None, fields, .. }) if !self.plan.zeroing.casts => {
                for field in fields.ids() {
                    self.zero_place(shader, Place(variable, Some(field)), shader.types.fields[field].ty, pos);
                }
            }
            _ => self.zero_place(shader, Place(variable, None), ty, pos),
        }
    }

    fn zero_place(&mut self, shader: &mut Shader, place: Place, ty: TypeId, pos: Pos) {
        let stmt = match shader.types.as_array(ty).filter(|_| !self.plan.zeroing.casts) {
            Some((_, length)) if self.plan.zeroing.loops => self.zeroing_loop(shader, place, length, pos),
            Some((_, length)) => return self.zero_elements(shader, place, 0..length, pos),
            None => {
                let target = place.mention(shader, pos);
                self.statement(shader, target)
            }
        };
        self.scratch.stmts.push(stmt);
    }

    fn zero_elements(&mut self, shader: &mut Shader, array: Place, indices: impl Iterator<Item = u32>, pos: Pos) {
        for index in indices {
            if shader.budget_spent_at().is_some() {
                return;
            }
            let (whole, index) = (array.mention(shader, pos), shader.add_int(index as i32, pos));
            let element = shader.add_expr(ExprKind::Index(whole, index), pos);
            let stmt = self.statement(shader, element);
            self.scratch.stmts.push(stmt);
        }
    }

    fn zeroing_loop(&mut self, shader: &mut Shader, array: Place, length: u32, pos: Pos) -> Stmt {
        let name = *self.index_name.get_or_insert_with(|| shader.names.fresh("sl_i"));
        let precision = (length < 1 << 10).then_some(Precision::Medium);
        let index = shader.new_variable(Some(name), TypeId::INT, precision, Storage::Local, pos);
        let (whole, mention) = (array.mention(shader, pos), shader.add_mention(index, pos));
        let element = shader.add_expr(ExprKind::Index(whole, mention), pos);
        shader.exprs[element].flags |= ExprFlags::IN_RANGE;
        let body = self.statement(shader, element);
        let body = shader.add_block(&[body]);
        let parts = shader.counting(index, length, body);
        shader.repetition(parts)
    }

    /// Zeroes what is no array, or an array by a cast.
    fn statement(&mut self, shader: &mut Shader, target: ExprId) -> Stmt {
        let Expr { ty, pos, .. } = shader.exprs[target];
        if !self.has_value(shader, ty)
            && let Some(StructZero::Function(zero)) = shader.types.as_struct(ty).map(|id| self.struct_zero(shader, id))
        {
            let call = shader.add_call(zero, &[target], pos);
            return shader.evaluation(call);
        }
        let zero = self.value(shader, ty, pos);
        shader.assignment(target, zero)
    }

    /// Whether one expression can be the zero of a type.
    fn has_value(&self, shader: &Shader, ty: TypeId) -> bool {
        self.plan.zeroing.casts || !shader.types.contents(ty).has_array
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
