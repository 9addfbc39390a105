//! Binary operators and assignments.

use super::Generator;
use crate::program::{Base, Expr, Op, Scalar, Type};

const ARITHMETIC: [&str; 8] = ["+=", "+=", "-=", "-=", "*=", "*=", "*=", "/="];
const BITWISE: [&str; 6] = ["%=", "&=", "|=", "^=", "<<=", ">>="];

impl Generator {
    pub(super) fn has_bit_operators(&self, ty: Type) -> bool {
        self.is_300() && ty.is_integer()
    }

    /// An operator that gives this type: as an assignment, and alone.
    fn operator(&mut self, ty: Type) -> (&'static str, &'static str) {
        let assignment =
            if self.has_bit_operators(ty) && self.chance(55) { self.pick(&BITWISE) } else { self.pick(&ARITHMETIC) };
        (assignment, assignment.trim_end_matches('='))
    }

    /// An assignment, increment or decrement.
    pub(super) fn update(&mut self, target: Expr, depth: u32) -> Expr {
        let ty = target.ty;
        if matches!(ty.scalar(), None | Some(Scalar::Bool)) || self.chance(30) {
            let source = self.expr(ty, depth);
            return self.node(ty, Op::Assign("="), vec![target, source]);
        }
        if self.chance(28) {
            let operator = self.pick(&["++", "--"]);
            let op = if self.rng.bool() { Op::Prefix(operator) } else { Op::Postfix(operator) };
            return self.node(ty, op, vec![target]);
        }
        let (assignment, operator) = self.operator(ty);
        let source = self.partner(ty, operator);
        let source = self.right_operand(source, operator, depth);
        self.node(ty, Op::Assign(assignment), vec![target, source])
    }

    /// A type that gives `ty` when it stands to the right of `ty` and the operator.
    fn partner(&mut self, ty: Type, operator: &str) -> Type {
        match ty.base {
            Base::Vector(_, size) if ["<<", ">>"].contains(&operator) => {
                Type::vector(self.pick(&[Scalar::Int, Scalar::Uint]), self.pick(&[1, size]))
            }
            Base::Vector(Scalar::Float, size @ 2..) if operator == "*" && self.chance(40) => Type::matrix(size, size),
            Base::Vector(scalar, _) if self.chance(30) => Type::vector(scalar, 1),
            // A matrix often holds a zero.
            Base::Matrix(..) if self.chance(if operator == "/" { 70 } else { 25 }) => Type::FLOAT,
            Base::Matrix(columns, _) if operator == "*" => Type::matrix(columns, columns),
            _ => ty,
        }
    }

    fn right_operand(&mut self, ty: Type, operator: &str, depth: u32) -> Expr {
        let domain = match operator {
            "<<" | ">>" => "shift",
            "%" => "divisor",
            "/" if self.has_bit_operators(ty) && self.rng.bool() => "divisor",
            _ => "",
        };
        self.steered(ty, domain, depth).expect("a domain that calls nothing")
    }

    pub(super) fn arithmetic(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        let scalar = ty.scalar().filter(|&scalar| scalar != Scalar::Bool)?;
        let (operator, (columns, rows)) = (self.operator(ty).1, ty.shape());
        let mut types = [ty, self.partner(ty, operator)];
        if operator == "*" && scalar == Scalar::Float && rows > 1 && types[1].is_matrix() {
            let inner = if self.is_300() { self.rng.usize(2..=4) } else { rows };
            types = match columns {
                1 if self.rng.bool() => [Type::vec(inner), Type::matrix(rows, inner)],
                1 => [Type::matrix(inner, rows), Type::vec(inner)],
                _ => [Type::matrix(inner, rows), Type::matrix(columns, inner)],
            };
        } else if !["<<", ">>"].contains(&operator) {
            self.rng.shuffle(&mut types);
        }
        let left =
            self.steered(types[0], if operator == "%" && scalar == Scalar::Int { "dividend" } else { "" }, depth)?;
        let right = self.right_operand(types[1], operator, depth);
        Some(self.binary(ty, left, operator, right))
    }

    pub(super) fn condition(&mut self, depth: u32) -> Expr {
        let (operator, ty) = match self.rng.u32(..10) {
            0..4 => (
                self.pick(&["<", ">", "<=", ">="]),
                if self.chance(45) { Type::FLOAT } else { Type::vector(self.integer(), 1) },
            ),
            4..6 => (self.pick(&["==", "!="]), self.value_type()),
            _ => (self.pick(&["&&", "&&", "||", "||", "^^"]), Type::BOOL),
        };
        let ty = if self.is_assignable(ty) && self.can_make(ty) { ty } else { Type::INT };
        let (left, right) = (self.expr(ty, depth), self.expr(ty, depth));
        self.binary(Type::BOOL, left, operator, right)
    }
}
