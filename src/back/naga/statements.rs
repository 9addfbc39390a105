//! Statements. naga's variables belong to the function, so braces leave no trace.

use naga::Statement;

use super::body::ends_in_jump;
use super::places::{Data, Home};
use super::{Lowering, Value};
use crate::ir::*;

impl Lowering<'_> {
    pub(super) fn statements(&mut self, block: Block) {
        self.shader.stmts[block].iter().for_each(|stmt| self.statement(stmt));
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        if self.has_failed() || ends_in_jump(&self.body.statements) {
            return;
        }
        let shader = self.shader;
        self.program.pos = stmt.pos;
        match stmt.kind {
            StmtKind::Expr(expr) => self.run(expr),
            StmtKind::Declare { variable, init: Some(init), .. } => self.declare(variable, init),
            StmtKind::Block(block) | StmtKind::Sequence(block) => self.statements(block),
            StmtKind::If { arms, otherwise } => {
                let arms = &shader.arms[arms];
                let conditions: Vec<ExprId> = arms.iter().map(|arm| arm.condition).collect();
                self.ladder(&conditions, &mut |this, at| {
                    this.statements(arms.get(at).map_or(otherwise, |arm| arm.body))
                });
            }
            StmtKind::Loop(id) => self.repeat(&shader.loops[id]),
            StmtKind::Switch { selector, body } => self.switch(selector, body),
            StmtKind::Return(value) => {
                let value = value.and_then(|value| self.evaluate(value));
                self.push(Statement::Return { value });
            }
            StmtKind::Break => self.push(Statement::Break),
            StmtKind::Continue => self.push(Statement::Continue),
            StmtKind::Discard => {
                self.push(Statement::Kill);
                // WGSL runs on after a `discard`, which may have been the only way out of the loop.
                if self.body.loops > 0 {
                    self.return_zero();
                }
            }
            StmtKind::Declare { init: None, .. }
            | StmtKind::Struct(_)
            | StmtKind::Case(_)
            | StmtKind::DefaultPrecision
            | StmtKind::EmptyDeclaration
            | StmtKind::Invariant(_)
            | StmtKind::Prototype(_)
            | StmtKind::Function(_) => {}
        }
    }

    pub(super) fn return_zero(&mut self) {
        let result = self.body.function.result.as_ref().map(|result| result.ty);
        let value = result.map(|ty| self.leaf(naga::Expression::ZeroValue(ty)));
        self.push(Statement::Return { value });
    }

    fn declare(&mut self, id: VariableId, init: ExprId) {
        let Variable { ty, storage, .. } = self.shader.variables[id];
        if storage == Storage::Const && ty.is_primitive() {
            return;
        }
        let (first_new, value) = (self.body.function.expressions.len(), self.value(init));
        // A name for the value will do, unless the scope outlasts the block: at a label, or in a loop's step.
        let is_fixed = !self.survey.is_written(id) && ty.is_primitive() && self.body.switches + self.body.tests == 0;
        let is_new = value.index() >= first_new && !self.body.function.expressions[value].needs_pre_emit();
        let is_call = matches!(self.body.function.expressions[value], naga::Expression::CallResult(_));
        match self.name_of(id) {
            Some(name) if is_fixed && is_new && !is_call && !self.shader.exprs[init].is_constant() => {
                self.name(value, name);
                self.homes[id.index()] = Some(Home::Local(Data::Value(value).into()));
            }
            _ => {
                let data = self.variable(id).data;
                self.write(data, value);
            }
        }
    }

    fn repeat(&mut self, parts: &Loop) {
        self.statements(parts.init);
        self.body.loops += 1;
        let body = self.block(|this| {
            // WGSL refuses a loop that plainly has no way out.
            let goes_on = match parts.start_test {
                Some(test) => Some(this.test(test)),
                None => parts.end_test.is_none().then(|| this.bool(true)),
            };
            if let Some(goes_on) = goes_on {
                this.branch(goes_on, Vec::new(), vec![Statement::Break]);
            }
            this.statements(parts.body);
        });
        let (continuing, break_if) = self.nested(|this| {
            this.statements(parts.step);
            let goes_on = this.test(parts.end_test?);
            Some(this.unary(naga::UnaryOperator::LogicalNot, goes_on))
        });
        self.body.loops -= 1;
        self.push_loop(body, continuing, break_if);
    }

    fn test(&mut self, Test { before, condition }: Test) -> Value {
        self.body.tests += 1;
        self.statements(before);
        self.body.tests -= 1;
        self.value(condition)
    }
}
