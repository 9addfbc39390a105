//! Expressions.

use super::Printer;
use super::header::Needs;
use crate::back::operators::{Link, Operators};
use crate::back::writer::Writer;
use crate::base::arena::Id;
use crate::ir::*;

impl<'a> Operators<'a> for Printer<'a> {
    fn shader(&self) -> &'a Shader {
        self.shader
    }

    fn out(&mut self) -> &mut Writer {
        &mut self.out
    }

    fn links(&mut self) -> &mut Vec<Link> {
        &mut self.scratch.chains
    }

    #[inline]
    fn operator(&self, op: BinaryOp, _: ExprId, _: ExprId) -> Option<BinaryOp> {
        Some(op)
    }

    #[inline]
    fn operand(&mut self, id: ExprId, least: Precedence) {
        let expr = &self.shader.exprs[id];
        if let ExprKind::Variable(variable) = expr.kind {
            self.mention(variable);
        } else if let ExprKind::Constant { value, name: None } = expr.kind {
            self.constant(expr.ty, value, least);
        } else {
            self.compound(expr, least);
        }
    }
}

impl Printer<'_> {
    pub(super) fn expression(&mut self, id: ExprId) {
        self.operand(id, Precedence::Comma);
    }

    pub(super) fn mention(&mut self, variable: VariableId) {
        self.scratch.named[variable.index()] = true;
        if let Some(name) = self.shader.variables[variable].name {
            self.name(name);
        }
    }

    #[inline(never)]
    fn compound(&mut self, expr: &Expr, least: Precedence) {
        let shader = self.shader;
        match expr.kind {
            ExprKind::Variable(variable) | ExprKind::Constant { name: Some(variable), .. } => self.mention(variable),
            ExprKind::Constant { value, name: None } => self.constant(expr.ty, value, least),
            ExprKind::Unary(op, operand) => self.unary(op, operand, least),
            ExprKind::Binary(op, left, right) => self.chain(op, left, right, least),
            ExprKind::Assign(op, target, value) => self.assignment(op, target, value, least),
            ExprKind::Conditional(condition, yes, no) => self.ladder(condition, yes, no, least),
            ExprKind::Index(base, index) => {
                if !expr.ty.is_primitive() && !shader.exprs[index].is_constant() {
                    self.note_varying_index(expr.ty);
                }
                self.index(base, index);
            }
            ExprKind::Field(base, field) => self.field(base, field),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(base, swizzle),
            ExprKind::Construct(operands) => {
                if expr.ty.is_matrix() && shader.operands[operands].iter().any(|&id| shader.exprs[id].ty.is_matrix()) {
                    self.needs |= Needs::GLSL_120;
                }
                self.type_name(expr.ty);
                self.arguments(&shader.operands[operands]);
            }
            ExprKind::BuiltIn(function, operands) => {
                self.built_in_name(function, operands, expr.pos);
                self.arguments(&shader.operands[operands]);
            }
            ExprKind::Helper(helper, operands) => {
                let name = self.stand_ins.call(helper, &mut self.called_stand_ins);
                self.out.symbol(&shader.names, name);
                self.arguments(&shader.operands[operands]);
            }
            ExprKind::Call(function, operands) => {
                self.function_name(shader.functions[function].name);
                self.arguments(&shader.operands[operands]);
            }
        }
    }

    fn field(&mut self, base: ExprId, field: Id<Field>) {
        let shader = self.shader;
        // The members of a block with no instance name are global names.
        if !matches!(shader.exprs[base].kind, ExprKind::Variable(id) if shader.variables[id].name.is_none()) {
            self.operand(base, Precedence::Postfix);
            self.out.byte(b'.');
        }
        let name = shader.types.fields[field].name;
        if self.built_in_fields.contains(field) { self.out.symbol(&shader.names, name) } else { self.name(name) }
    }

    fn note_varying_index(&mut self, element: TypeId) {
        if self.dialect.is_core() && self.shader.types.contents(element).has_sampler {
            self.needs |= Needs::VARYING_SAMPLER_INDEX;
        }
    }
}
