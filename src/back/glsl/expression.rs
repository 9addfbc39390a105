//! Expressions.

use super::Printer;
use crate::back::operators::{Link, Operators};
use crate::back::writer::Writer;
use crate::base::arena::{Id, List};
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
        if let ExprKind::Variable(variable) = expr.kind { self.mention(variable) } else { self.compound(expr, least) }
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
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Field(base, field) => {
                self.operand(base, Precedence::Postfix);
                self.out.byte(b'.');
                let name = shader.types.fields[field].name;
                let written = if self.built_in_fields.contains(field) { name } else { self.namer.written(name) };
                self.out.symbol(&shader.names, written);
            }
            ExprKind::Swizzle(base, swizzle) => self.swizzle(base, swizzle),
            ExprKind::Construct(operands) => {
                self.needs_120 |=
                    expr.ty.is_matrix() && shader.operands[operands].iter().any(|&id| shader.exprs[id].ty.is_matrix());
                self.type_name(expr.ty);
                self.arguments(&shader.operands[operands]);
            }
            ExprKind::BuiltIn(function, operands) => {
                self.out.symbol(&shader.names, function.symbol());
                self.arguments(&shader.operands[operands]);
            }
            ExprKind::Helper(helper, operands) => {
                self.name(self.stand_ins.name_of(helper));
                self.arguments(&shader.operands[operands]);
            }
            ExprKind::Call(function, operands) => {
                self.name(shader.functions[function].name);
                self.arguments(&shader.operands[operands]);
            }
        }
    }

    #[inline(never)]
    fn constant(&mut self, ty: TypeId, value: Id<Scalar>, least: Precedence) {
        let kind = ty.scalar_kind().unwrap_or(ScalarKind::Float);
        let components = &self.shader.scalars[List::new(value, ty.components())];
        if let [only] = *components {
            let has_sign = only.int() < 0;
            return self.grouped(has_sign && Precedence::Prefix < least, |printer| printer.out.scalar(kind, only));
        }
        // A lone argument fills a vector, or the diagonal of a matrix.
        let stride = if ty.is_matrix() { ty.rows() + 1 } else { 1 };
        let filled = |index: usize| if index.is_multiple_of(stride) { components[0] } else { Scalar::ZERO };
        let is_filled = components.iter().enumerate().all(|(index, &component)| component == filled(index));
        self.type_name(ty);
        self.out.byte(b'(');
        self.out.scalar(kind, components[0]);
        for &component in if is_filled { &[] } else { &components[1..] } {
            self.out.text(", ");
            self.out.scalar(kind, component);
        }
        self.out.byte(b')');
    }
}
