//! Expressions, with only the parentheses that keep their grouping.

use super::Printer;
use crate::ir::{
    BinaryOp, Expr, ExprId, ExprKind, Operands, Precedence, Scalar, ScalarKind, TypeId, UnaryOp, VariableId,
};
use crate::pool::{Id, List};

/// An operator of a chain such as `a + b + c`, and its right operand.
#[derive(Clone, Copy)]
pub(super) struct Link {
    op: BinaryOp,
    right: ExprId,
    /// Whether the chain up to here is in parentheses.
    closes: bool,
}

impl Printer<'_> {
    pub(super) fn expression(&mut self, id: ExprId) {
        self.operand(id, Precedence::Comma);
    }

    /// An expression where a comma would separate it from another.
    pub(super) fn argument(&mut self, id: ExprId) {
        self.operand(id, Precedence::Assignment);
    }

    /// An expression, in parentheses unless it binds as tightly as `least`.
    #[inline]
    fn operand(&mut self, id: ExprId, least: Precedence) {
        let expr = &self.shader.exprs[id];
        match expr.kind {
            ExprKind::Variable(variable) => self.mention(variable),
            _ => self.compound(expr, least),
        }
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
            ExprKind::Assign(op, target, value) => self.grouped(Precedence::Assignment < least, |printer| {
                printer.operand(target, Precedence::Prefix);
                printer.out.byte(b' ');
                if let Some(op) = op {
                    printer.out.text(op.text());
                }
                printer.out.text("= ");
                printer.argument(value);
            }),
            ExprKind::Conditional(condition, yes, no) => {
                self.grouped(Precedence::Conditional < least, |printer| printer.ladder(condition, yes, no));
            }
            ExprKind::Index(base, index) => {
                self.operand(base, Precedence::Postfix);
                self.out.byte(b'[');
                self.argument(index);
                self.out.byte(b']');
            }
            ExprKind::Field(base, field) => {
                self.operand(base, Precedence::Postfix);
                self.out.byte(b'.');
                let name = shader.types.fields[field].name;
                let written = if self.built_in_fields.contains(field) { name } else { self.namer.written(name) };
                self.out.symbol(&shader.names, written);
            }
            ExprKind::Swizzle(base, swizzle) => {
                self.operand(base, Precedence::Postfix);
                self.out.byte(b'.');
                for &component in swizzle.components() {
                    self.out.byte(b"xyzw"[usize::from(component % 4)]);
                }
            }
            ExprKind::Construct(operands) => {
                self.needs_120 |=
                    expr.ty.is_matrix() && shader.operands[operands].iter().any(|&id| shader.exprs[id].ty.is_matrix());
                self.type_name(expr.ty);
                self.arguments(operands);
            }
            ExprKind::BuiltIn(function, operands) => {
                self.out.symbol(&shader.names, function.symbol());
                self.arguments(operands);
            }
            ExprKind::Call(function, operands) => {
                self.name(shader.functions[function].name);
                self.arguments(operands);
            }
        }
    }

    #[inline]
    fn grouped(&mut self, needs_parentheses: bool, write: impl FnOnce(&mut Self)) {
        if needs_parentheses {
            self.out.byte(b'(');
        }
        write(self);
        if needs_parentheses {
            self.out.byte(b')');
        }
    }

    fn arguments(&mut self, operands: Operands) {
        self.out.byte(b'(');
        for (index, &operand) in self.shader.operands[operands].iter().enumerate() {
            if index > 0 {
                self.out.text(", ");
            }
            self.argument(operand);
        }
        self.out.byte(b')');
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId, least: Precedence) {
        if op.is_postfix() {
            self.operand(operand, Precedence::Postfix);
            return self.out.text(op.text());
        }
        self.grouped(Precedence::Prefix < least, |printer| {
            printer.out.text(op.text());
            // Two signs side by side would be one token.
            printer.operand(operand, if op == UnaryOp::Not { Precedence::Prefix } else { Precedence::Postfix });
        });
    }

    /// A binary operation and those down its left side, which may be any number.
    fn chain(&mut self, mut op: BinaryOp, mut left: ExprId, mut right: ExprId, mut least: Precedence) {
        let outer_links = self.scratch.chains.len();
        let mut link = loop {
            let link = Link { op, right, closes: op.precedence() < least };
            if link.closes {
                self.out.byte(b'(');
            }
            least = op.precedence();
            let ExprKind::Binary(inner_op, inner_left, inner_right) = self.shader.exprs[left].kind else { break link };
            self.scratch.chains.push(link);
            (op, left, right) = (inner_op, inner_left, inner_right);
        };
        self.operand(left, least);
        loop {
            self.infix(link);
            match self.scratch.chains[outer_links..].last() {
                Some(&next) => link = next,
                None => return,
            }
            self.scratch.chains.pop();
        }
    }

    #[inline]
    fn infix(&mut self, Link { op, right, closes }: Link) {
        // The right operand binds more tightly, since floats do not associate.
        let (text, len, least) = match op {
            BinaryOp::Add => (b" +  ", 3, Precedence::Multiplicative),
            BinaryOp::Subtract => (b" -  ", 3, Precedence::Multiplicative),
            BinaryOp::Multiply => (b" *  ", 3, Precedence::Prefix),
            BinaryOp::Divide => (b" /  ", 3, Precedence::Prefix),
            BinaryOp::Less => (b" <  ", 3, Precedence::Additive),
            BinaryOp::LessEqual => (b" <= ", 4, Precedence::Additive),
            BinaryOp::Greater => (b" >  ", 3, Precedence::Additive),
            BinaryOp::GreaterEqual => (b" >= ", 4, Precedence::Additive),
            BinaryOp::Equal => (b" == ", 4, Precedence::Relational),
            BinaryOp::NotEqual => (b" != ", 4, Precedence::Relational),
            BinaryOp::And => (b" && ", 4, Precedence::Equality),
            BinaryOp::Xor => (b" ^^ ", 4, Precedence::And),
            BinaryOp::Or => (b" || ", 4, Precedence::Xor),
            BinaryOp::Comma => (b",   ", 2, Precedence::Assignment),
        };
        self.out.prefix(text, len);
        self.operand(right, least);
        if closes {
            self.out.byte(b')');
        }
    }

    /// A `?:` and those down its last operand, which may be any number.
    fn ladder(&mut self, mut condition: ExprId, mut yes: ExprId, mut no: ExprId) {
        loop {
            self.operand(condition, Precedence::Or);
            self.out.text(" ? ");
            self.argument(yes);
            self.out.text(" : ");
            let ExprKind::Conditional(next_condition, next_yes, next_no) = self.shader.exprs[no].kind else { break };
            (condition, yes, no) = (next_condition, next_yes, next_no);
        }
        self.operand(no, Precedence::Conditional);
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
