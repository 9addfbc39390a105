//! Statements. Every branch and loop body gets braces.

use super::{Printer, REFUSED};
use crate::back::operators::Operators;
use crate::base::arena::List;
use crate::ir::*;
use crate::plan::Model;

impl Printer<'_> {
    pub(super) fn braces(&mut self, block: Block) {
        self.out.open_brace();
        self.statements(self.shader.without_braces(block));
        self.out.close_brace();
    }

    fn statements(&mut self, block: Block) {
        for statement in &self.shader.stmts[block] {
            match statement.kind {
                StmtKind::Block(inner) => {
                    self.start_line(statement.pos);
                    self.braces(inner);
                    self.out.byte(b'\n');
                }
                StmtKind::Sequence(inner) => self.statements(inner),
                StmtKind::If { arms, otherwise } => {
                    if !self.conditional_jump(statement) {
                        self.if_statement(arms, otherwise);
                    }
                }
                StmtKind::Loop(id) => self.loop_statement(&self.shader.loops[id]),
                StmtKind::Switch { .. } => unreachable!("{REFUSED}"),
                simple_statement!() => {
                    if self.is_written(statement) {
                        self.start_line(statement.pos);
                        self.clause(statement);
                        self.out.text(";\n");
                    }
                }
            }
        }
    }

    /// Whether a statement is one line of the code.
    #[inline]
    fn is_written(&self, statement: &Stmt) -> bool {
        match statement.kind {
            StmtKind::Expr(expr) => self.shader.exprs[expr].has_effects(),
            StmtKind::Declare { variable, .. } => !self.shader.variables[variable].is_folded(),
            StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Discard => true,
            StmtKind::Block(_)
            | StmtKind::Sequence(_)
            | StmtKind::If { .. }
            | StmtKind::Loop(_)
            | StmtKind::Switch { .. }
            | simple_statement!() => false,
        }
    }

    /// Such a statement, without its `;`.
    #[inline(never)]
    fn clause(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Declare { variable, init, .. } => {
                self.scratch.names.declare(self.shader, variable);
                self.variable(variable, init);
            }
            StmtKind::Return(Some(value)) => {
                self.out.text("return ");
                self.argument(value);
            }
            StmtKind::Return(None) => self.out.text("return"),
            StmtKind::Break => self.out.text("break"),
            StmtKind::Continue => self.out.text("continue"),
            // fxc loses track of the paths that end in a `discard`.
            StmtKind::Discard => self.out.text("clip(-1.0)"),
            StmtKind::Block(_)
            | StmtKind::Sequence(_)
            | StmtKind::If { .. }
            | StmtKind::Loop(_)
            | StmtKind::Switch { .. }
            | simple_statement!() => {}
        }
    }

    /// Writes an `if` that holds only a jump, where fxc would mistake the plain form. Says whether it did.
    #[inline(never)]
    fn conditional_jump(&mut self, statement: &Stmt) -> bool {
        let (opening, condition, closing) = match self.shader.lone_statement(statement.kind) {
            Some((condition, StmtKind::Discard)) => ("clip((", condition, ") ? -1.0 : 1.0);\n"),
            Some((condition, StmtKind::Break)) if self.profile.model == Model::Three => {
                ("[flatten] if (", condition, ") break;\n")
            }
            _ => return false,
        };
        self.start_line(statement.pos);
        self.out.text(opening);
        self.argument(condition);
        self.out.text(closing);
        true
    }

    fn if_statement(&mut self, arms: List<Arm>, otherwise: Block) {
        for (index, arm) in self.shader.arms[arms].iter().enumerate() {
            self.start_line(arm.pos);
            if index > 0 {
                self.out.text("else ");
            }
            let is_kept = matches!(self.shader.exprs[arm.condition].kind, ExprKind::Helper(Helper::Branch, _));
            self.out.text(if is_kept { "[branch] if (" } else { "if (" });
            self.argument(arm.condition);
            self.out.text(") ");
            self.braces(arm.body);
            self.out.byte(b'\n');
        }
        if !otherwise.is_empty() {
            self.out.start_line();
            self.out.text("else ");
            self.braces(otherwise);
            self.out.byte(b'\n');
        }
    }

    fn loop_statement(&mut self, parts: &Loop) {
        self.loop_header(parts);
        self.braces(parts.body);
        if let Some(test) = parts.end_test {
            self.out.text(" while (");
            self.argument(test.condition);
            self.out.text(");");
        }
        self.out.byte(b'\n');
    }

    /// A `for` holds only the last of its first statements, and no part of a longer declaration.
    /// Names are unique, so the rest can stand before it.
    #[inline(never)]
    fn loop_header(&mut self, parts: &Loop) {
        let fits =
            |last: &&Stmt| self.is_written(last) && !matches!(last.kind, StmtKind::Declare { continues: true, .. });
        let last = self.shader.stmts[parts.init].last().filter(fits);
        self.statements(parts.init.take(parts.init.len() - usize::from(last.is_some())));
        self.start_line(parts.pos);
        if parts.end_test.is_some() {
            return self.out.text("do ");
        }
        if let Some(test) = parts.start_test.filter(|_| parts.keyword == LoopKeyword::While) {
            self.out.text("while (");
            self.argument(test.condition);
            return self.out.text(") ");
        }
        self.out.text("for (");
        if let Some(last) = last {
            self.clause(last);
        }
        self.out.byte(b';');
        if let Some(test) = parts.start_test {
            self.out.byte(b' ');
            self.argument(test.condition);
        }
        self.out.byte(b';');
        for (index, step) in self.shader.stmts[parts.step].iter().enumerate() {
            if self.is_written(step) {
                self.out.text(if index == 0 { " " } else { ", " });
                self.clause(step);
            }
        }
        self.out.text(") ");
    }
}
