//! Expressions.

use super::Printer;
use super::declarations::{SAMPLER, TEXTURE};
use crate::back::hlsl::helpers::{CAST, Helpers, MUL};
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
        &mut self.scratch.links
    }

    #[inline]
    fn operand(&mut self, id: ExprId, least: Precedence) {
        let expr = &self.shader.exprs[id];
        match expr.kind {
            ExprKind::Variable(variable) => self.variable_name(variable),
            _ => self.compound(expr, least),
        }
    }
}

impl Printer<'_> {
    #[inline(never)]
    fn compound(&mut self, expr: &Expr, least: Precedence) {
        match expr.kind {
            ExprKind::Variable(variable) => self.variable_name(variable),
            ExprKind::Constant { value, .. } => self.constant(expr.ty, value, least),
            ExprKind::Unary(op, operand) => self.unary(op, operand, least),
            ExprKind::Binary(op, left, right) => self.chain(op, left, right, least),
            ExprKind::Assign(op, target, value) => self.assignment(op, target, value, least),
            ExprKind::Conditional(condition, yes, no) => self.ladder(condition, yes, no, least),
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(base, swizzle),
            ExprKind::Field(base, field) => {
                self.operand(base, Precedence::Postfix);
                self.out.byte(b'.');
                self.name(0, self.shader.types.fields[field].name);
            }
            ExprKind::Construct(arguments) => {
                self.type_name(expr.ty);
                self.arguments(arguments);
            }
            ExprKind::BuiltIn(function, arguments) => {
                self.intrinsic_name(function);
                self.arguments(arguments);
            }
            ExprKind::Call(function, arguments) if function == CAST => {
                self.grouped(Precedence::Prefix < least, |printer| {
                    printer.cast_to(expr.ty);
                    printer.operand(printer.shader.operands[arguments.at(0)], Precedence::Postfix);
                })
            }
            ExprKind::Helper(..) => unreachable!("no rewrite calls a helper"),
            ExprKind::Call(function, arguments) => self.call(function, arguments),
        }
    }

    fn intrinsic_name(&mut self, function: BuiltIn) {
        match function {
            BuiltIn::Fract => self.out.text("frac"),
            BuiltIn::Mix => self.out.text("lerp"),
            BuiltIn::InverseSqrt => self.out.text("rsqrt"),
            BuiltIn::DFdx => self.out.text("ddx"),
            BuiltIn::DFdy => self.out.text("ddy"),
            _ => self.out.symbol(&self.shader.names, function.symbol()),
        }
    }

    fn call(&mut self, function: FunctionId, arguments: Operands) {
        match Helpers::index_of(function) {
            Some(helper) => self.helper_name(helper),
            None if function == MUL => self.out.text("mul"),
            None => self.function_name(function),
        }
        self.out.byte(b'(');
        for (index, &argument) in self.shader.operands[arguments].iter().enumerate() {
            if index > 0 {
                self.out.text(", ");
            }
            // A sampler is a name, or an element of one.
            if self.is_pair(self.shader.exprs[argument].ty) {
                self.out.text(TEXTURE);
                self.argument(argument);
                self.out.text(", ");
                self.out.text(SAMPLER);
            }
            self.argument(argument);
        }
        self.out.byte(b')');
    }

    #[inline(never)]
    fn constant(&mut self, ty: TypeId, value: Id<Scalar>, least: Precedence) {
        let kind = ty.scalar_kind().unwrap_or(ScalarKind::Float);
        let components = &self.shader.scalars[List::new(value, ty.components())];
        if let [only] = *components {
            let has_sign = only.int() < 0;
            return self.grouped(has_sign && Precedence::Prefix < least, |printer| printer.out.scalar(kind, only));
        }
        self.type_name(ty);
        self.out.byte(b'(');
        self.out.scalar(kind, components[0]);
        for &component in &components[1..] {
            self.out.text(", ");
            self.out.scalar(kind, component);
        }
        self.out.byte(b')');
    }
}
