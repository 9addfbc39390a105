//! `switch`, and falling through its cases.

use naga::{BinaryOperator, Statement, SwitchCase, SwitchValue};

use super::body::ends_in_jump;
use super::{Lowering, Value};
use crate::base::limits;
use crate::ir::*;

/// The labels that lead to one run of a `switch`'s statements, and those.
type Segment = (Vec<SwitchValue>, Vec<Statement>);

impl Lowering<'_> {
    pub(super) fn switch(&mut self, selector: ExprId, body: Block) {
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
