//! Expressions, and the macros that some styles put around them.

use super::{Dialect, Printer};
use crate::program::{Expr, Op, Scalar, Type};

// How tightly each form binds. Binary operators lie between `SELECT` and `PREFIX`.
pub const COMMA: u8 = 1;
pub const ASSIGN: u8 = 2;
pub const SELECT: u8 = 3;
const PREFIX: u8 = SELECT + 1 + LEVELS.len() as u8;
const POSTFIX: u8 = PREFIX + 1;

/// The binary operators that bind more tightly than `?:`, from the loosest.
const LEVELS: [&str; 11] = ["||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];

fn binding(operator: &str) -> u8 {
    let level = LEVELS.iter().position(|level| level.split(' ').any(|each| each == operator));
    SELECT + 1 + level.expect("a binary operator") as u8
}

fn literal(ty: Type, value: f64, style: u8, is_300: bool) -> String {
    let (sign, whole, size) = (if value < 0.0 { "-" } else { "" }, value.abs() as u32, value.abs() as f32);
    match (ty.scalar(), style % 8) {
        (Some(Scalar::Bool), _) => (value != 0.0).to_string(),
        (Some(Scalar::Uint), 1) => format!("0x{whole:x}U"),
        (Some(Scalar::Uint), 2) => format!("0{whole:o}u"),
        (Some(Scalar::Uint), _) => format!("{whole}u"),
        (Some(Scalar::Int), 1) => format!("{sign}0x{whole:X}"),
        (Some(Scalar::Int), 2) => format!("{sign}0{whole:o}"),
        (Some(Scalar::Int), 3) if is_300 => format!("0x{:x}", value as i32),
        (Some(Scalar::Int), _) => format!("{sign}{whole}"),
        (_, 1) => format!("{sign}{size:e}"),
        (_, 2) if size.fract() == 0.0 => format!("{sign}{size}."),
        (_, 2) => format!("{sign}{}", size.to_string().trim_start_matches('0')),
        (_, 3) if is_300 => format!("{sign}{size:?}f"),
        _ => format!("{sign}{size:?}"),
    }
}

impl Printer<'_> {
    /// Defines a macro. `rest` is its parameters, if any, and its body.
    fn define(&mut self, rest: &str) -> String {
        let name = format!("M{}", self.macros.len());
        self.macros.push(format!("#define {name}{rest}\n"));
        name
    }

    pub(super) fn expr(&mut self, expr: &Expr, least: u8) -> String {
        let (text, binds) = self.bare(expr);
        match expr.style {
            248 => self.define(&format!(" ({text})")),
            249 => format!("{}(({text}))", self.define("(x) x")),
            250..=255 => format!("({text})"),
            _ if binds < least => format!("({text})"),
            _ => text,
        }
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> (String, u8) {
        let arguments: Vec<String> = arguments.iter().map(|argument| self.expr(argument, ASSIGN)).collect();
        (format!("{name}({})", arguments.join(", ")), POSTFIX)
    }

    fn bare(&mut self, expr: &Expr) -> (String, u8) {
        let (program, operands) = (self.program, &expr.operands);
        let for_mesa = self.dialect != Dialect::Library;
        let clamps = self.dialect == Dialect::MesaWithClamps && !program.holds(expr.ty, &Type::is_sampler);
        let mut part = |index: usize, least: u8| self.expr(&operands[index], least);
        match &expr.op {
            Op::Literal(value) => (
                literal(expr.ty, *value, expr.style, program.settings.is_300()),
                if *value < 0.0 { PREFIX } else { POSTFIX },
            ),
            Op::Variable(id) => (program.variables[*id].name.clone(), POSTFIX),
            Op::Prefix(operator) => {
                let operand = part(0, PREFIX);
                let gap = if operand.starts_with(['+', '-', 'M']) { " " } else { "" };
                (format!("{operator}{gap}{operand}"), PREFIX)
            }
            Op::Postfix(operator) => (part(0, POSTFIX) + operator, POSTFIX),
            Op::Binary(",") => (format!("{}, {}", part(0, COMMA), part(1, ASSIGN)), COMMA),
            Op::Binary(operator) => {
                let binds = binding(operator);
                let (left, right) = (part(0, binds), part(1, binds + 1));
                match expr.style {
                    // A comma in brackets would end an argument.
                    240..=245 if !left.contains('[') && !right.contains('[') => {
                        (format!("{}({left}, {right})", self.define(&format!("(a, b) a {operator} b"))), binds)
                    }
                    246 => (format!("{left} /* * / */ {operator} {right}"), binds),
                    _ => (format!("{left} {operator} {right}"), binds),
                }
            }
            Op::Assign(operator) => (format!("{} {operator} {}", part(0, PREFIX), part(1, ASSIGN)), ASSIGN),
            Op::Select if expr.ty == Type::VOID && for_mesa => {
                (format!("{} ? ({}, 0) : ({}, 0)", part(0, SELECT + 1), part(1, COMMA), part(2, COMMA)), SELECT)
            }
            Op::Select => (format!("{} ? {} : {}", part(0, SELECT + 1), part(1, COMMA), part(2, ASSIGN)), SELECT),
            Op::Index if clamps && !program.is_constant(&operands[1]) => {
                let last = program.size(operands[0].ty) / program.size(expr.ty) - 1;
                (format!("{}[limited({}, {last})]", part(0, POSTFIX), part(1, ASSIGN)), POSTFIX)
            }
            Op::Index => (format!("{}[{}]", part(0, POSTFIX), part(1, COMMA)), POSTFIX),
            Op::Field(index) => {
                (format!("{}.{}", part(0, POSTFIX), program.fields(operands[0].ty)[*index].name), POSTFIX)
            }
            Op::Swizzle(components) => {
                let set = [b"xyzw", b"rgba", b"stpq"][usize::from(expr.style % 3)];
                let letters: String = components.iter().map(|&component| char::from(set[component])).collect();
                (format!("{}.{letters}", part(0, POSTFIX)), POSTFIX)
            }
            Op::Length => (part(0, POSTFIX) + ".length()", POSTFIX),
            Op::Construct
                if for_mesa && expr.ty == Type::matrix(4, 2) && operands.len() == 1 && program.is_constant(expr) =>
            {
                (format!("mat4x2(mat4({}))", part(0, ASSIGN)), POSTFIX)
            }
            Op::Construct if expr.ty.is_array() && expr.style % 2 == 1 => {
                self.call(&(self.base_name(expr.ty.base) + "[]"), operands)
            }
            Op::Construct => self.call(&self.type_name(expr.ty), operands),
            Op::BuiltIn(name) => self.call(name, operands),
            Op::Call(id) => self.call(&program.functions[*id].name, operands),
        }
    }
}
