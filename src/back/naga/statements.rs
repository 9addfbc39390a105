//! Statements. naga's variables belong to the function, so braces leave no trace.

use naga::{BinaryOperator, Statement, SwitchCase, SwitchValue};

use super::body::ends_in_jump;
use super::places::{Data, Home};
use super::{Lowering, Value};
use crate::base::limits;
use crate::ir::*;

/// The labels that lead to one run of a `switch`'s statements, and those.
type Segment = (Vec<SwitchValue>, Vec<Statement>);

impl Lowering<'_> {
    pub(super) fn statements(&mut self, block: Block) {
        self.shader.stmts[block].iter().for_each(|stmt| self.statement(stmt));
    }

    fn statement(&mut self, stmt: &Stmt) {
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
        // A name for the value will do, except in a `switch`, where the next label starts another block.
        let is_fixed = !self.survey.is_written(id) && ty.is_primitive() && self.body.switches == 0;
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
        let [body, continuing] = [body, continuing].map(naga::Block::from_vec);
        self.push(Statement::Loop { body, continuing, break_if });
    }

    fn test(&mut self, Test { before, condition }: Test) -> Value {
        self.statements(before);
        self.value(condition)
    }

    fn switch(&mut self, selector: ExprId, body: Block) {
        let selector = self.value(selector);
        let is_label = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case(_));
        let (mut segments, mut count) = (Vec::<Segment>::new(), 0);
        self.body.switches += 1;
        // Besides the case itself: the `switch`, and the `if` that falling through may need.
        self.body.depth += 2;
        for run in self.shader.stmts[body].chunk_by(|before, next| is_label(before) || !is_label(next)) {
            let labels: Vec<SwitchValue> = run.iter().map_while(label).collect();
            count += labels.len();
            segments.push((labels, self.block(|this| run.iter().for_each(|stmt| this.statement(stmt)))));
        }
        self.body.depth -= 2;
        self.body.switches -= 1;
        self.program.fits(count + 1, limits::module::MEMBERS);
        if segments.iter().rev().skip(1).all(|(_, statements)| ends_in_jump(statements)) {
            self.push_switch(selector, segments);
        } else {
            self.fall_through(selector, segments);
        }
    }

    /// WGSL cannot fall through, so one `switch` finds where to start, and another is there to `break` from.
    fn fall_through(&mut self, selector: Value, segments: Vec<Segment>) {
        let (pointer, nowhere) = (self.local(Some("first_case".to_owned()), TypeId::INT), self.int(i32::MAX));
        self.store(pointer, nowhere);
        let (labels, runs): (Vec<Vec<SwitchValue>>, Vec<Vec<Statement>>) = segments.into_iter().unzip();
        let starts = (0..).zip(labels).map(|(at, it)| (it, vec![Statement::Store { pointer, value: self.int(at) }]));
        let starts = starts.collect();
        self.push_switch(selector, starts);
        let first = self.load(pointer);
        let body = self.block(|this| {
            for (index, run) in (0..).zip(runs) {
                let index = this.int(index);
                let is_reached = this.binary(BinaryOperator::LessEqual, first, index);
                this.branch(is_reached, run, Vec::new());
            }
        });
        self.push_switch(first, vec![(vec![SwitchValue::Default], body)]);
    }

    /// No segment runs on into the next.
    pub(super) fn push_switch(&mut self, selector: Value, mut segments: Vec<Segment>) {
        if !segments.iter().any(|(labels, _)| labels.contains(&SwitchValue::Default)) {
            segments.push((vec![SwitchValue::Default], Vec::new()));
        }
        let mut cases = Vec::new();
        for (labels, mut statements) in segments {
            statements.pop_if(|last| matches!(last, Statement::Break));
            cases.extend(labels.iter().map(|&value| SwitchCase {
                value,
                body: naga::Block::new(),
                fall_through: true,
            }));
            if let Some(last) = cases.last_mut() {
                (last.body, last.fall_through) = (naga::Block::from_vec(statements), false);
            }
        }
        self.program.charge(cases.len());
        self.push(Statement::Switch { selector, cases });
    }
}

fn label(stmt: &Stmt) -> Option<SwitchValue> {
    let StmtKind::Case(label) = stmt.kind else { return None };
    Some(match label {
        Some((ScalarKind::Uint, value)) => SwitchValue::U32(value.uint()),
        Some((_, value)) => SwitchValue::I32(value.int()),
        None => SwitchValue::Default,
    })
}
