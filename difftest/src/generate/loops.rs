//! Loops. What ends each one is pinned, so it ends whatever the data and whatever is edited.

use super::{Generator, Purpose, Role};
use crate::program::{Expr, Jump, Loop, LoopForm, Op, Scalar, Stmt, StmtKind, Storage, Type, VariableId};

impl Generator {
    pub(super) fn any_loop(&mut self) -> Stmt {
        self.loop_depth += 1;
        let switch_depth = std::mem::take(&mut self.switch_depth);
        let is_indexed = self.program.settings.checks_appendix_a() || self.chance(40);
        let stmt = self.scoped(if is_indexed { Self::indexed_loop } else { Self::free_loop });
        (self.loop_depth, self.switch_depth) = (self.loop_depth - 1, switch_depth);
        stmt
    }

    /// A loop in Appendix A's form.
    fn indexed_loop(&mut self) -> Stmt {
        let scalar = if self.chance(75) { Scalar::Int } else { Scalar::Float };
        let (ty, unit) = (Type::vector(scalar, 1), if scalar == Scalar::Int { 1.0 } else { 0.5 });
        // Around 254 trips, HLSL for shader model 3 splits a loop.
        let is_long = self.loop_depth == 1 && self.chance(4);
        let trips =
            if is_long { self.pick(&[254, 255, 256, 508, 509]) } else { self.pick(&[0, 1, 2, 2, 2, 3, 3, 4]) } as f64;
        let stride = self.pick(&[1.0, 1.0, 1.0, 1.0, -1.0, -1.0, 2.0, -3.0, unit]);
        let lowest = self.pick(&[0.0, 0.0, 0.0, 0.0, 1.0, -2.0]);
        let highest = lowest + (trips - 1.0).max(0.0) * f64::abs(stride);
        let start = if stride > 0.0 { lowest } else { highest };
        let end = start + trips * stride;
        let (test, bound) = match self.rng.u32(..10) {
            0 if trips == 1.0 => ("==", start),
            0 | 1 => ("!=", end),
            2..5 => (if stride > 0.0 { "<=" } else { ">=" }, end - unit * stride.signum()),
            _ => (if stride > 0.0 { "<" } else { ">" }, end),
        };

        let (name, start) = (self.new_name(), self.known(scalar, start));
        let index = self.variable(&name, ty, Storage::Local, Role::LoopIndex(lowest as i32, highest as i32));
        let init = Stmt { pinned: true, ..self.declare(index, Some(start)) };
        self.show(index);
        let (left, bound) = (self.name_of(index), self.known(scalar, bound));
        let condition = self.binary(Type::BOOL, left, test, bound);
        let step = self.step(index, scalar, stride);
        if is_long {
            self.budget = self.budget.min(1);
        }
        let (condition, step) = (Some(condition.pin()), Some(step));
        let parts = Loop { form: LoopForm::For, init: Some(init), declared: None, condition, step, body: self.body() };
        self.stmt(StmtKind::Loop(Box::new(parts)))
    }

    fn step(&mut self, index: VariableId, scalar: Scalar, stride: f64) -> Expr {
        let (target, by_one) = (self.name_of(index), if stride > 0.0 { "++" } else { "--" });
        let (op, operands) = match self.rng.u32(..8) {
            0..4 if stride.abs() == 1.0 => (Op::Postfix(by_one), vec![target]),
            // glslang refuses this step under Appendix A.
            4..6 if stride.abs() == 1.0 && self.purpose != Purpose::Mutation => (Op::Prefix(by_one), vec![target]),
            0 | 6 => (Op::Assign("-="), vec![target, self.known(scalar, -stride)]),
            _ => (Op::Assign("+="), vec![target, self.known(scalar, stride)]),
        };
        self.node(Type::vector(scalar, 1), op, operands).pin()
    }

    /// A loop of any form with random code in its header, after the counter that ends it.
    fn free_loop(&mut self) -> Stmt {
        let counter = self.variable(&format!("trips{}", self.next_id), Type::INT, Storage::Local, Role::ReadOnly);
        let zero = self.literal(Type::INT, 0.0).pin();
        let declaration = Stmt { pinned: true, ..self.declare(counter, Some(zero)) };
        self.show(counter);
        let parts = self.scoped(|this| this.counted_loop(counter));
        let body = vec![declaration, self.stmt(StmtKind::Loop(Box::new(parts)))];
        self.stmt(StmtKind::Block(body))
    }

    fn counted_loop(&mut self, counter: VariableId) -> Loop {
        let form = self.pick(&[LoopForm::For, LoopForm::For, LoopForm::While, LoopForm::Do]);
        let init = match self.rng.u32(..4) {
            0 | 1 if form == LoopForm::For => Some(self.declaration(Storage::Local).0),
            2 if form == LoopForm::For => Some(StmtKind::Expr(self.effect(2))).map(|kind| self.stmt(kind)),
            _ => None,
        };
        let (limit, counts_in_body) = (self.pick(&[1.0, 2.0, 3.0]), self.chance(30));
        let (count, limit) = (self.step(counter, Scalar::Int, 1.0), self.literal(Type::INT, limit));
        let guard = self.binary(Type::BOOL, count, if counts_in_body { ">" } else { "<=" }, limit).pin();
        let other = self.chance(65).then(|| self.expr(Type::BOOL, 2));
        let (condition, exit) = match other {
            None if counts_in_body => ((form != LoopForm::For).then(|| self.literal(Type::BOOL, 1.0)), Some(guard)),
            _ if counts_in_body => (other, Some(guard)),
            None => (Some(guard), None),
            Some(other) => {
                let (left, right) = if self.rng.bool() { (guard, other) } else { (other, guard) };
                (Some(Expr { pinned: true, ..self.binary(Type::BOOL, left, "&&", right) }), None)
            }
        };
        let declared = (form != LoopForm::Do && condition.is_some() && self.chance(15)).then(|| {
            let mut name = self.new_name();
            // The guard is made already, and in the body this name would hide one that it uses.
            if exit.as_ref().is_some_and(|guard| self.mentions(guard, &name)) {
                name = format!("more{}", self.next_id);
            }
            let id = self.variable(&name, Type::BOOL, Storage::Local, Role::Writable);
            self.show(id);
            id
        });
        let step = (form == LoopForm::For && self.chance(80)).then(|| self.effect(2));
        let mut body = self.body();
        if let Some(guard) = exit {
            let leave = Stmt { pinned: true, ..self.stmt(StmtKind::Jump(Jump::Break)) };
            let exit = Stmt { pinned: true, ..self.stmt(StmtKind::If(guard, Box::new(leave), None)) };
            body = Stmt { pinned: true, ..self.stmt(StmtKind::Block(vec![exit, body])) };
        }
        Loop { form, init, declared, condition, step, body }
    }

    fn mentions(&self, expr: &Expr, name: &str) -> bool {
        matches!(expr.op, Op::Variable(id) if self.program.variables[id].name == name)
            || expr.operands.iter().any(|operand| self.mentions(operand, name))
    }
}
