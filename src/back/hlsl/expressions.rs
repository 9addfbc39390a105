//! Expressions.

use super::Printer;
use super::declarations::{SAMPLER, TEXTURE};
use super::spelling::Spelling;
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
    fn operator(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<BinaryOp> {
        self.plain_operator(op, left, right)
    }

    #[inline]
    fn operand(&mut self, id: ExprId, least: Precedence) {
        let expr = &self.shader.exprs[id];
        if let ExprKind::Variable(variable) = expr.kind {
            self.variable_name(variable)
        } else {
            self.compound(expr, least)
        }
    }
}

impl Printer<'_> {
    #[inline(never)]
    fn compound(&mut self, expr: &Expr, least: Precedence) {
        let operands = &self.shader.operands;
        match expr.kind {
            ExprKind::Variable(variable) => self.variable_name(variable),
            ExprKind::Constant { value, .. } => self.constant(expr.ty, value, least),
            ExprKind::Unary(op, operand) => self.unary(op, operand, least),
            ExprKind::Binary(op, left, right) => match self.plain_operator(op, left, right) {
                Some(op) => self.chain(op, left, right, least),
                None => self.spelt(expr, &[left, right], least),
            },
            ExprKind::Assign(op, target, value) => self.assignment(op, target, value, least),
            ExprKind::Conditional(condition, yes, no) => self.ladder(condition, yes, no, least),
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(base, swizzle),
            ExprKind::Field(base, field) => {
                self.operand(base, Precedence::Postfix);
                self.out.byte(b'.');
                self.name(0, self.shader.types.fields[field].name);
            }
            ExprKind::Construct(list) | ExprKind::BuiltIn(_, list) | ExprKind::Helper(_, list) => {
                self.spelt(expr, &operands[list], least);
            }
            ExprKind::Call(function, list) => {
                self.function_name(function);
                self.call_arguments(&operands[list]);
            }
        }
    }

    /// `None` for what HLSL writes as GLSL does.
    #[inline(never)]
    fn spelling(&mut self, expr: &Expr) -> Option<Spelling> {
        let operands = &self.shader.operands;
        match expr.kind {
            ExprKind::Binary(op, left, right) => Some(self.spell_operator(op, left, right)),
            ExprKind::Construct(list) => Some(self.spell_constructor(expr.ty, &operands[list])),
            ExprKind::BuiltIn(function, list) => Some(self.spell_built_in(function, expr.ty, &operands[list])),
            ExprKind::Helper(helper, list) => Some(self.spell_helper(helper, expr.ty, &operands[list])),
            ExprKind::Constant { .. }
            | ExprKind::Variable(_)
            | ExprKind::Unary(..)
            | ExprKind::Assign(..)
            | ExprKind::Conditional(..)
            | ExprKind::Index(..)
            | ExprKind::Field(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Call(..) => None,
        }
    }

    #[inline(never)]
    fn spelt(&mut self, expr: &Expr, operands: &[ExprId], least: Precedence) {
        let Some(spelling) = self.spelling(expr) else { return self.compound(expr, least) };
        match spelling {
            Spelling::Infix(op) => self.chain(op, operands[0], operands[1], least),
            Spelling::Reduced(function, op) => {
                self.out.text(function);
                self.grouped(true, |printer| printer.chain(op, operands[0], operands[1], Precedence::Assignment));
            }
            Spelling::Product => {
                self.out.text("mul");
                self.arguments(&[operands[1], operands[0]]);
            }
            Spelling::Not => self.unary(UnaryOp::Not, operands[0], least),
            Spelling::Intrinsic(function) => {
                self.out.text(function);
                self.arguments(operands);
            }
            Spelling::Converted(function) => {
                self.type_name(expr.ty);
                self.grouped(true, |printer| {
                    printer.out.text(function);
                    printer.arguments(operands);
                });
            }
            Spelling::Constructor { excess } => self.constructor(expr.ty, operands, excess),
            Spelling::Cast => self.grouped(Precedence::Prefix < least, |printer| {
                printer.cast_to(expr.ty);
                match operands.first() {
                    Some(&operand) => printer.operand(operand, Precedence::Postfix),
                    None => printer.out.byte(b'0'),
                }
            }),
            Spelling::Routine(routine) => {
                self.routine_name(routine);
                self.call_arguments(operands);
            }
            Spelling::NotRoutine(routine) => self.grouped(Precedence::Prefix < least, |printer| {
                printer.out.byte(b'!');
                printer.routine_name(routine);
                printer.arguments(operands);
            }),
            Spelling::Operand => self.operand(operands[0], least),
        }
    }

    /// An expression as a statement. One that starts with a type would read as a declaration.
    pub(super) fn effect(&mut self, id: ExprId) {
        use Spelling::{Cast, Not, NotRoutine, Product, Routine};
        let expr = &self.shader.exprs[id];
        let is_plain = matches!(expr.kind, ExprKind::Assign(..) | ExprKind::Unary(..) | ExprKind::Call(..))
            || matches!(self.spelling(expr), Some(Product | Not | Cast | Routine(_) | NotRoutine(_)));
        self.grouped(!is_plain, |printer| printer.argument(id));
    }

    fn constructor(&mut self, ty: TypeId, operands: &[ExprId], excess: usize) {
        self.type_name(ty);
        let (1.., [others @ .., last]) = (excess, operands) else { return self.arguments(operands) };
        self.out.byte(b'(');
        for &other in others {
            self.argument(other);
            self.out.text(", ");
        }
        self.swizzle(*last, Swizzle::new(&[0, 1, 2][..self.shader.exprs[*last].ty.components() - excess]));
        self.out.byte(b')');
    }

    /// Arguments that may be samplers.
    fn call_arguments(&mut self, arguments: &[ExprId]) {
        self.out.byte(b'(');
        for (index, &argument) in arguments.iter().enumerate() {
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
