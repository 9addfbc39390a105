//! A program as GLSL ES source, with only the parentheses that it needs and any that a style adds.

use super::{Base, Declaration, Expr, FunctionId, Jump, Loop, LoopForm, Op, Program, Scalar, Stmt, StmtKind, Storage};
use super::{Type, Variable};

// How tightly each form binds. Binary operators lie between `SELECT` and `PREFIX`.
const COMMA: u8 = 1;
const ASSIGN: u8 = 2;
const SELECT: u8 = 3;
const PREFIX: u8 = 11;
const POSTFIX: u8 = 12;

/// Conditions of `#if` that hold.
const TRUTHS: [&str; 6] = [
    "#ifdef GL_ES",
    "#ifndef UNDEFINED",
    "#if __VERSION__ == 100 && defined(GL_ES)",
    "#if (1 << 3) % 5 - 3 == 0 || 1 / 2",
    "#if 0\n#error not this group\n#elif ~0 & 0x10 ^ 010",
    "#if !defined GL_ES\n  skipped ( text\n#else\n#if 1\n#endif",
];

struct Printer<'a> {
    program: &'a Program,
    /// The macros that the text so far uses.
    macros: Vec<String>,
    dialect: Dialect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// What the library is given.
    Library,
    /// With a name for every parameter, which Mesa demands, and no `void` branch of `?:`, which can crash it.
    Mesa,
    /// The same, and every index that is not constant goes through [`LIMIT`].
    MesaWithClamps,
}

const LIMIT: &str = "int limited(int index, int last) { return index < 0 ? 0 : index > last ? last : index; }\n";

impl Program {
    /// The source of each shader.
    pub fn sources(&self, dialect: Dialect) -> [String; 2] {
        self.shaders.each_ref().map(|shader| {
            let mut printer = Printer { program: self, macros: Vec::new(), dialect };
            let directives = shader.iter().take_while(|stmt| matches!(stmt.kind, StmtKind::Text(_))).count();
            let [head, rest] = [&shader[..directives], &shader[directives..]].map(|stmts| printer.list(stmts, 0));
            printer.macros.concat() + &head + if dialect == Dialect::MesaWithClamps { LIMIT } else { "" } + &rest
        })
    }
}

fn binding(operator: &str) -> u8 {
    match operator {
        "," => COMMA,
        "||" => 4,
        "^^" => 5,
        "&&" => 6,
        "==" | "!=" => 7,
        "<" | ">" | "<=" | ">=" => 8,
        "+" | "-" => 9,
        _ => 10,
    }
}

fn literal(ty: Type, value: f32, style: u8) -> String {
    let (sign, size) = (if value < 0.0 { "-" } else { "" }, value.abs());
    match (ty.scalar(), style % 8) {
        (Some(Scalar::Bool), _) => (value != 0.0).to_string(),
        (Some(Scalar::Int), 1) => format!("{sign}0x{:X}", size as i32),
        (Some(Scalar::Int), 2) => format!("{sign}0{:o}", size as i32),
        (Some(Scalar::Int), _) => format!("{sign}{}", size as i32),
        (_, 1) => format!("{sign}{size:e}"),
        (_, 2) if size.fract() == 0.0 => format!("{sign}{size}."),
        (_, 2) => format!("{sign}{}", size.to_string().trim_start_matches('0')),
        _ => format!("{sign}{size:?}"),
    }
}

fn suffix(ty: Type) -> String {
    ty.length.map(|length| format!("[{length}]")).unwrap_or_default()
}

impl Printer<'_> {
    fn type_name(&self, base: Base) -> String {
        match base {
            Base::Void => "void".into(),
            Base::Vector(scalar, 1) => ["float", "int", "bool"][scalar as usize].into(),
            Base::Vector(scalar, size) => format!("{}vec{size}", ["", "i", "b"][scalar as usize]),
            Base::Matrix(size) => format!("mat{size}"),
            Base::Sampler2D => "sampler2D".into(),
            Base::SamplerCube => "samplerCube".into(),
            Base::Struct(id) => self.program.structs[id].name.clone(),
        }
    }

    /// Defines a macro. `rest` is its parameters, if any, and its body.
    fn define(&mut self, rest: &str) -> String {
        let name = format!("M{}", self.macros.len());
        self.macros.push(format!("#define {name}{rest}\n"));
        name
    }

    fn expr(&mut self, expr: &Expr, least: u8) -> String {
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
            Op::Literal(value) => (literal(expr.ty, *value, expr.style), if *value < 0.0 { PREFIX } else { POSTFIX }),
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
            Op::Construct => self.call(&self.type_name(expr.ty.base), operands),
            Op::BuiltIn(name) => self.call(name, operands),
            Op::Call(id) => self.call(&program.functions[*id].name, operands),
        }
    }

    fn declaration(&mut self, declaration: &Declaration) -> String {
        let storage = match declaration.storage {
            Storage::Const => "const ",
            Storage::Attribute => "attribute ",
            Storage::Uniform => "uniform ",
            Storage::Varying if declaration.invariant => "invariant varying ",
            Storage::Varying => "varying ",
            _ => "",
        };
        let mut ty = self.type_name(declaration.base);
        if declaration.defines {
            let fields = self.program.fields(Type::of(declaration.base)).iter().map(|field| {
                format!("{}{} {}{}; ", field.precision, self.type_name(field.ty.base), field.name, suffix(field.ty))
            });
            ty = format!("struct {ty} {{ {}}}", fields.collect::<String>());
        }
        let mut declarators = Vec::new();
        for declarator in &declaration.declarators {
            let mut text = format!(" {}", self.program.variables[declarator.variable].name);
            if let Some(length) = &declarator.length {
                text += &format!("[{}]", self.expr(length, SELECT));
            }
            if let Some(initialiser) = &declarator.initialiser {
                text += &format!(" = {}", self.expr(initialiser, ASSIGN));
            }
            declarators.push(text);
        }
        format!("{storage}{}{ty}{};", declaration.precision, declarators.join(","))
    }

    fn signature(&self, id: FunctionId, style: u8) -> String {
        let function = &self.program.functions[id];
        let parameter = |&id: &usize| {
            let Variable { name, ty, storage, precision, .. } = &self.program.variables[id];
            let qualifiers = if let Storage::Parameter(qualifiers) = storage { qualifiers } else { "" };
            let name = if name.is_empty() && self.dialect != Dialect::Library { &format!("unnamed{id}") } else { name };
            format!("{qualifiers}{precision}{} {name}{}", self.type_name(ty.base), suffix(*ty))
        };
        let parameters: Vec<String> = function.parameters.iter().map(parameter).collect();
        let list = if parameters.is_empty() && style % 4 == 1 { "void".into() } else { parameters.join(", ") };
        format!("{}{} {}({list})", function.precision, self.type_name(function.result.base), function.name)
    }

    fn list(&mut self, stmts: &[Stmt], depth: usize) -> String {
        let mut text = String::new();
        for stmt in stmts.iter().filter(|stmt| !matches!(stmt.kind, StmtKind::Removed)) {
            let line = "    ".repeat(depth) + &self.stmt(stmt, depth);
            text += &match stmt.style {
                style @ 250.. => format!("{}\n{line}\n#endif\n", TRUTHS[usize::from(style - 250)]),
                249 => format!("#line {}\n{line}\n", stmt.id),
                248 => format!("{line} // /* #error\n"),
                _ => line + "\n",
            };
        }
        text
    }

    fn block(&mut self, stmts: &[Stmt], depth: usize) -> String {
        format!("{{\n{}{}}}", self.list(stmts, depth + 1), "    ".repeat(depth))
    }

    fn repeat(&mut self, parts: &Loop, depth: usize) -> String {
        let condition = match (&parts.condition, parts.declared) {
            (Some(value), Some(id)) => {
                format!("bool {} = {}", self.program.variables[id].name, self.expr(value, ASSIGN))
            }
            (Some(value), None) => self.expr(value, COMMA),
            (None, _) => String::new(),
        };
        let body = self.stmt(&parts.body, depth);
        match parts.form {
            LoopForm::While => format!("while ({condition}) {body}"),
            LoopForm::Do => format!("do {body} while ({condition});"),
            LoopForm::For => {
                let init = parts.init.as_ref().map_or(";".into(), |init| self.stmt(init, depth));
                let step = parts.step.as_ref().map(|step| self.expr(step, COMMA)).unwrap_or_default();
                format!("for ({init} {condition}; {step}) {body}")
            }
        }
    }

    fn stmt(&mut self, stmt: &Stmt, depth: usize) -> String {
        match &stmt.kind {
            StmtKind::Removed => ";".into(),
            StmtKind::Text(text) => text.clone(),
            StmtKind::Invariant(id) => format!("invariant {};", self.program.variables[*id].name),
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            StmtKind::Prototype(id) => self.signature(*id, stmt.style) + ";",
            StmtKind::Function(id, body) => format!("{} {}", self.signature(*id, stmt.style), self.block(body, depth)),
            StmtKind::Expr(expr) => self.expr(expr, COMMA) + ";",
            StmtKind::Block(body) => self.block(body, depth),
            StmtKind::If(condition, then, None) => {
                format!("if ({}) {}", self.expr(condition, COMMA), self.stmt(then, depth))
            }
            StmtKind::If(condition, then, Some(otherwise)) => {
                let then = match then.kind {
                    // Either could take the `else` for its own.
                    StmtKind::If(..) | StmtKind::Loop(_) => self.block(std::slice::from_ref(then), depth),
                    _ => self.stmt(then, depth),
                };
                format!("if ({}) {then} else {}", self.expr(condition, COMMA), self.stmt(otherwise, depth))
            }
            StmtKind::Loop(parts) => self.repeat(parts, depth),
            StmtKind::Return(None) => "return;".into(),
            StmtKind::Return(Some(value)) => format!("return {};", self.expr(value, COMMA)),
            StmtKind::Jump(Jump::Break) => "break;".into(),
            StmtKind::Jump(Jump::Continue) => "continue;".into(),
            StmtKind::Jump(Jump::Discard) => "discard;".into(),
        }
    }
}
