//! `switch`, with fall-through, `default` anywhere, and declarations that a jump can pass.

use super::{Generator, Purpose};
use crate::program::{Jump, Stmt, StmtKind, Type};

impl Generator {
    pub(super) fn switch(&mut self) -> Stmt {
        let scalar = self.integer();
        let selector = self.steered(Type::vector(scalar, 1), "low", 2).expect("a domain that calls nothing");
        let mut labels = vec![None, Some(0), Some(1), Some(2), Some(3), Some(self.pick(&[4, 9, -1]))];
        self.rng.shuffle(&mut labels);
        self.switch_depth += 1;
        let body = self.scoped(|this| {
            let mut body = Vec::new();
            for _ in 0..this.pick(&[0, 1, 2, 2, 2, 2, 3, 3, 3, 3]) {
                for label in labels.split_off(labels.len() - this.pick(&[1, 1, 2])) {
                    let value = label.map(|whole| match scalar.wrap(whole) {
                        large @ 10.0.. => this.literal(Type::vector(scalar, 1), large).pin(),
                        small => this.known(scalar, small),
                    });
                    // Nothing may stand before the first.
                    body.push(Stmt { pinned: body.is_empty(), ..this.stmt(StmtKind::Label(value)) });
                }
                body.extend(this.section());
            }
            // glslang takes no empty statement after the last label.
            if this.purpose == Purpose::Mutation && !body.is_empty() {
                body.push(this.stmt(StmtKind::Jump(Jump::Break)));
            }
            body
        });
        self.switch_depth -= 1;
        self.stmt(StmtKind::Switch(selector, body))
    }

    /// Mesa sends a `continue` through one `switch` only, and then never ends.
    pub(super) fn can_continue(&self) -> bool {
        self.loop_depth > 0 && self.switch_depth < 2
    }

    /// What follows a label.
    fn section(&mut self) -> Vec<Stmt> {
        self.budget = self.budget.max(usize::from(self.switch_depth == 1));
        let most = self.rng.usize(..=2);
        let mut stmts = self.statements(most);
        // Whatever else it does, it shows that it ran.
        if self.chance(60) {
            let mark = self.expr(Type::INT, 0);
            stmts.extend(self.observe_value(mark));
        }
        match self.rng.u32(..10) {
            0..3 if self.can_continue() => stmts.push(self.stmt(StmtKind::Jump(Jump::Continue))),
            0..6 => stmts.push(self.stmt(StmtKind::Jump(Jump::Break))),
            _ => {}
        }
        stmts
    }
}
