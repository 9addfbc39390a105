//! A program as GLSL ES source, with only the parentheses that it needs and any that a style adds.

mod declarations;
mod expressions;

use shaderlang::Stage;

use super::{Expr, Jump, Loop, LoopForm, Program, STAGES, Stmt, StmtKind};
use expressions::{ASSIGN, COMMA};

/// Conditions of `#if` that hold.
const TRUTHS: [&str; 6] = [
    "#ifdef GL_ES",
    "#ifndef UNDEFINED",
    "#if __VERSION__ % 200 == 100 && defined(GL_ES)",
    "#if (1 << 3) % 5 - 3 == 0 || 1 / 2",
    "#if 0\n#error not this group\n#elif ~0 & 0x10 ^ 010",
    "#if !defined GL_ES\n  skipped ( text\n#else\n#if 1\n#endif",
];

struct Printer<'a> {
    program: &'a Program,
    /// The macros that the text so far uses.
    macros: Vec<String>,
    dialect: Dialect,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// What the library is given.
    Library,
    /// With a name for every parameter, which Mesa demands, no `void` branch of `?:`, which can crash it, and no
    /// constant `mat4x2` made straight from one argument, which it folds wrongly, and the library folds for it.
    Mesa,
    /// The same, and every index that is not constant goes through [`LIMITS`].
    MesaWithClamps,
}

const LIMITS: [&str; 2] = [
    "int limited(int index, int last) { return index < 0 ? 0 : index > last ? last : index; }\n",
    "int limited(uint index, int last) { return index > uint(last) ? last : int(index); }\n",
];

impl Program {
    /// The source of each shader.
    pub fn sources(&self, dialect: Dialect) -> [String; 2] {
        [0, 1].map(|index| {
            let shader = &self.shaders[index];
            let mut printer = Printer { program: self, macros: Vec::new(), dialect, stage: STAGES[index] };
            let directives = shader.iter().take_while(|stmt| matches!(stmt.kind, StmtKind::Text(_))).count();
            let [head, rest] = [&shader[..directives], &shader[directives..]].map(|stmts| printer.list(stmts, 0));
            let (version, limit) =
                if self.settings.is_300() { ("#version 300 es\n", LIMITS.concat()) } else { ("", LIMITS[0].into()) };
            let limit = if dialect == Dialect::MesaWithClamps { &limit } else { "" };
            format!("{version}{}{head}{limit}{rest}", printer.macros.concat())
        })
    }
}

impl Printer<'_> {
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

    fn switch(&mut self, selector: &Expr, body: &[Stmt], depth: usize) -> String {
        let (last, indent) = (body.iter().rfind(|stmt| !matches!(stmt.kind, StmtKind::Removed)), "    ".repeat(depth));
        // A statement must follow the last label.
        let filler = if matches!(last, Some(Stmt { kind: StmtKind::Label(_), .. })) { "; " } else { "" };
        format!("switch ({}) {{\n{}{indent}{filler}}}", self.expr(selector, COMMA), self.list(body, depth + 1))
    }

    fn stmt(&mut self, stmt: &Stmt, depth: usize) -> String {
        match &stmt.kind {
            StmtKind::Removed => ";".into(),
            StmtKind::Text(text) => text.clone(),
            StmtKind::Invariant(id) => format!("invariant {};", self.program.variables[*id].name),
            StmtKind::Declaration(declaration) => self.declaration(declaration, stmt.style),
            StmtKind::UniformBlock(block) => self.uniform_block(block),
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
            StmtKind::Switch(selector, body) => self.switch(selector, body, depth),
            StmtKind::Label(Some(value)) => format!("case {}:", self.expr(value, ASSIGN)),
            StmtKind::Label(None) => "default:".into(),
            StmtKind::Return(None) => "return;".into(),
            StmtKind::Return(Some(value)) => format!("return {};", self.expr(value, COMMA)),
            StmtKind::Jump(Jump::Break) => "break;".into(),
            StmtKind::Jump(Jump::Continue) => "continue;".into(),
            StmtKind::Jump(Jump::Discard) => "discard;".into(),
        }
    }
}
