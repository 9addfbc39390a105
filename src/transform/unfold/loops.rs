//! Loops whose tests or step need statements, which no clause can hold.
//!
//! They move to the top of the body, where `continue` still reaches them:
//!
//! ```text
//! for (init, bool again = false; ; again = true) {
//!     if (again) { step; if (!end_test) break; }
//!     if (!start_test) break;
//!     body
//! }
//! ```

use super::*;

impl Unfolder<'_> {
    /// Everything of a loop but its body.
    #[inline(never)]
    pub(super) fn loop_clauses(&mut self, id: LoopId) {
        let mut parts = self.shader.loops[id];
        self.block(parts.init);
        self.declare_condition_ahead(&mut parts);
        parts.start_test.inspect(|test| self.block(test.before));
        self.pos = parts.pos;
        parts.start_test = parts.start_test.map(|test| self.test(test));
        parts.end_test = parts.end_test.map(|test| self.test(test));
        if let [Stmt { kind: StmtKind::Expr(step), .. }] = self.shader.stmts[parts.step]
            && self.unfolds(step)
        {
            parts.step = self.branch(step, None);
        }

        let has_statements = |test: Option<Test>| test.is_some_and(|test| !test.before.is_empty());
        let is_expression = |statement: &Stmt| matches!(statement.kind, StmtKind::Expr(_));
        // fxc peels the first trip off a `do` loop, and can lose its `break` on the way.
        let is_do_with_jump =
            parts.end_test.is_some() && self.shader.jumps(StmtKind::Block(parts.body)) != (false, false);
        let moves_end = is_do_with_jump
            || has_statements(parts.end_test)
            || !self.shader.stmts[parts.step].iter().all(is_expression);
        if moves_end || has_statements(parts.start_test) {
            let mark = self.open();
            if moves_end {
                self.emit_end_of_last_trip(&mut parts);
            }
            self.emit_test(parts.start_test.take());
            self.emit_block(parts.body);
            parts.body = self.close(mark);
        }
        self.shader.loops[id] = parts;
    }

    /// The step can name a variable that the condition declares, and in the code it comes before the test.
    fn declare_condition_ahead(&mut self, parts: &mut Loop) {
        if let Some(id) = parts.start_test.and_then(|test| test.before.ids().next())
            && let Stmt { kind: StmtKind::Declare { variable, init: Some(value), continues }, pos } =
                self.shader.stmts[id]
            && !parts.step.is_empty()
            && !self.shader.variables[variable].is_folded()
        {
            self.shader.stmts[id] = self.shader.set(variable, value, pos);
            let init = self.placeholder(self.shader.variables[variable].ty);
            let declaration = Stmt { kind: StmtKind::Declare { variable, init, continues }, pos };
            parts.init = self.shader.add_block(&[self.shader.sequence(parts.init, pos), declaration]);
        }
    }

    fn test(&mut self, test: Test) -> Test {
        let unfolded = self.condition(test.condition);
        // A test that declares a variable has just that variable as its condition.
        if unfolded.is_empty() { test } else { Test { before: unfolded, ..test } }
    }

    fn emit_end_of_last_trip(&mut self, parts: &mut Loop) {
        let (again, declaration) = self.shader.new_flag(None, false, self.pos);
        let mark = self.open();
        self.emit_block(parts.step);
        self.emit_test(parts.end_test.take());
        let (condition, end) = (self.shader.add_mention(again, self.pos), self.close(mark));
        self.emit_when(condition, end);

        let step = self.shader.set_flag(again, true, self.pos);
        parts.step = self.shader.add_block(&[step]);
        let mark = self.open();
        self.emit_block(parts.init);
        self.emit(declaration);
        parts.init = self.close(mark);
    }

    fn emit_test(&mut self, test: Option<Test>) {
        if let Some(Test { before, condition }) = test {
            self.emit_block(before);
            let fails = self.shader.add_not(condition);
            let leave = self.shader.break_when(fails, self.pos);
            self.emit(leave);
        }
    }
}
