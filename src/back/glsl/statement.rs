//! Statements. Every branch and loop body gets braces.

use super::Printer;
use crate::ir::{
    Arm, Block, ExprId, FunctionId, Loop, LoopKeyword, Reach, Shader, Stmt, StmtKind, Storage, StructId, VariableId,
};

impl Printer<'_> {
    pub(super) fn statements(&mut self, block: Block) {
        let shader = self.shader;
        let mut rest = &shader.stmts[block];
        while let [first, after @ ..] = rest {
            rest = after;
            match first.kind {
                StmtKind::Expr(expr) if shader.exprs[expr].flags.contains(crate::ir::ExprFlags::PARENTHESISED) => {
                    self.line("(");
                    self.expression(expr);
                    self.out.text(");\n");
                }
                StmtKind::Expr(expr) => {
                    self.out.start_line();
                    self.expression(expr);
                    self.out.text(";\n");
                }
                StmtKind::Declare { variable, init, .. } => self.declaration_statement(variable, init),
                StmtKind::Struct(id) => rest = self.struct_statement(id, rest),
                StmtKind::Block(block) => {
                    self.out.start_line();
                    self.braces(block);
                    self.out.byte(b'\n');
                }
                StmtKind::Sequence(block) => self.statements(block),
                StmtKind::If { arms, otherwise } => self.if_statement(&shader.arms[arms], otherwise),
                StmtKind::Loop(id) => self.loop_statement(&shader.loops[id]),
                StmtKind::Switch { selector, body } => self.switch_statement(selector, body),
                StmtKind::Case(Some((kind, value))) => {
                    self.line("case ");
                    self.out.scalar(kind, value);
                    self.out.text(":\n");
                }
                StmtKind::Case(None) => self.line("default:\n"),
                StmtKind::Return(Some(value)) => {
                    self.out.start_line();
                    self.out.text("return ");
                    self.expression(value);
                    self.out.text(";\n");
                }
                StmtKind::Return(None) => self.line("return;\n"),
                StmtKind::Break => self.line("break;\n"),
                StmtKind::Continue => self.line("continue;\n"),
                StmtKind::Discard => self.line("discard;\n"),
                StmtKind::Invariant(variable) => self.invariant(variable),
                StmtKind::Prototype(id) => self.prototype(id),
                StmtKind::Function(id) => self.function(id),
                StmtKind::DefaultPrecision | StmtKind::EmptyDeclaration => {}
            }
        }
    }

    fn line(&mut self, text: &str) {
        self.out.start_line();
        self.out.text(text);
    }

    fn braces(&mut self, block: Block) {
        self.out.open_brace();
        self.statements(block);
        self.out.close_brace();
    }

    /// A branch or a loop's body, in one pair of braces.
    fn body(&mut self, block: Block) {
        self.braces(self.shader.without_braces(block));
    }

    fn declaration_statement(&mut self, variable: VariableId, init: Option<ExprId>) {
        let is_const = self.shader.variables[variable].storage == Storage::Const;
        if is_const && self.shader.variables[variable].mentions == 0 {
            return;
        }
        let start = self.out.len();
        self.out.start_line();
        self.declaration(variable, init);
        self.out.text(";\n");
        if is_const {
            self.scratch.constants.push((variable, start..self.out.len()));
        }
    }

    /// Gives back the statements of `rest` that it has not written.
    fn struct_statement<'a>(&mut self, id: StructId, mut rest: &'a [Stmt]) -> &'a [Stmt] {
        let Shader { types, variables, .. } = self.shader;
        self.out.start_line();
        if types.structs[id].name.is_some() {
            self.struct_specifier(id);
        } else {
            // Only uniforms and varyings have such a type, and one declaration must hold them all.
            let mut is_first = true;
            while let [Stmt { kind: StmtKind::Declare { variable, continues, .. }, .. }, after @ ..] = rest
                && (is_first || *continues)
            {
                if is_first {
                    self.declaration(*variable, None);
                } else {
                    self.out.text(", ");
                    self.declarator(&variables[*variable]);
                }
                (is_first, rest) = (false, after);
            }
        }
        self.out.text(";\n");
        rest
    }

    fn if_statement(&mut self, arms: &[Arm], otherwise: Block) {
        self.out.start_line();
        for (index, arm) in arms.iter().enumerate() {
            if index > 0 {
                self.out.text(" else ");
            }
            self.out.text("if (");
            self.expression(arm.condition);
            self.out.text(") ");
            self.body(arm.body);
        }
        if !otherwise.is_empty() {
            self.out.text(" else ");
            self.body(otherwise);
        }
        self.out.byte(b'\n');
    }

    fn switch_statement(&mut self, selector: ExprId, body: Block) {
        self.line("switch (");
        self.expression(selector);
        self.out.text(") ");
        self.braces(body);
        self.out.byte(b'\n');
    }

    fn loop_statement(&mut self, parts: &Loop) {
        self.out.start_line();
        if let Some(test) = parts.end_test {
            self.out.text("do ");
            self.body(parts.body);
            self.out.text(" while (");
            self.expression(test.condition);
            return self.out.text(");\n");
        }
        let init_fits = match self.shader.stmts[parts.init] {
            [] | [Stmt { kind: StmtKind::Expr(_), .. }] => true,
            [Stmt { kind: StmtKind::Declare { variable, .. }, .. }] => {
                self.shader.variables[variable].storage != Storage::Const
            }
            _ => false,
        };
        if !init_fits {
            self.out.open_brace();
            self.statements(parts.init);
            self.out.start_line();
        }
        self.loop_head(parts, if init_fits { parts.init } else { Block::EMPTY });
        self.body(parts.body);
        self.out.byte(b'\n');
        if !init_fits {
            self.out.close_brace();
            self.out.byte(b'\n');
        }
    }

    fn loop_head(&mut self, parts: &Loop, init: Block) {
        let is_for = parts.keyword == LoopKeyword::For || parts.start_test.is_none();
        if is_for {
            self.out.text("for (");
            self.clause(init);
            self.out.text(if parts.start_test.is_some() { "; " } else { ";" });
        } else {
            self.out.text("while (");
        }
        match parts.start_test {
            Some(test) if test.before.is_empty() => self.expression(test.condition),
            // The condition is the variable that this declares.
            Some(test) => self.clause(test.before),
            None => {}
        }
        if is_for {
            self.out.text(if parts.step.is_empty() { ";" } else { "; " });
            self.clause(parts.step);
        }
        self.out.text(") ");
    }

    /// A part of a loop's head: one declaration, or any number of expressions.
    fn clause(&mut self, block: Block) {
        for (index, stmt) in self.shader.stmts[block].iter().enumerate() {
            if let StmtKind::Declare { variable, init, .. } = stmt.kind {
                self.declaration(variable, init);
                // Here even a `const` is never cut.
                self.scratch.declared.extend(self.shader.variables[variable].name.filter(|_| self.namer.lists_hashes));
            } else if let StmtKind::Expr(expr) = stmt.kind {
                self.out.text(if index == 0 { "" } else { ", " });
                self.expression(expr);
            }
        }
    }

    fn prototype(&mut self, id: FunctionId) {
        if self.shader.functions[id].reach != Reach::Broken {
            self.function_head(id);
            self.out.text(";\n");
        }
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.shader.functions[id];
        if let Some(body) = function.body.filter(|_| function.reach != Reach::Broken) {
            self.function_head(id);
            self.out.byte(b' ');
            self.braces(body);
            self.out.byte(b'\n');
        }
    }
}
