//! Makes a failing program small, by edits that keep it valid and failing in the same way.

use shaderlang::Options;

use crate::program::{Edit, Node, NodeId, Program};

const EDITS: [Edit; 7] = [
    Edit::Remove,
    Edit::Hoist(0),
    Edit::Hoist(1),
    Edit::Hoist(2),
    Edit::Undeclare(2),
    Edit::Undeclare(1),
    Edit::Undeclare(0),
];

pub fn shrink(mut program: Program, still_fails: &dyn Fn(&Program) -> bool) -> Program {
    let attempt = |program: &mut Program, change: &dyn Fn(&mut Program) -> bool| {
        let mut candidate = program.clone();
        let is_better = change(&mut candidate) && candidate.is_closed() && still_fails(&candidate);
        if is_better {
            *program = candidate;
        }
        is_better
    };
    attempt(&mut program, &plain_styles);
    attempt(&mut program, &|program| std::mem::take(&mut program.settings.hashing));
    for option in program.settings.options.iter() {
        attempt(&mut program, &|program| without(program, option));
    }
    loop {
        let mut has_shrunk = false;
        for id in nodes(&mut program) {
            for edit in EDITS {
                has_shrunk |= attempt(&mut program, &|program| program.edit(id, edit));
            }
        }
        if !has_shrunk {
            return program;
        }
    }
}

fn plain_styles(program: &mut Program) -> bool {
    program.walk(&mut |node| match node {
        Node::Stmt(stmt) => stmt.style = 0,
        Node::Expr(expr) => expr.style = 0,
    });
    true
}

fn without(program: &mut Program, option: Options) -> bool {
    program.settings.options.remove(option);
    true
}

/// Statements come first and the last of them foremost, so that uses go before what they use.
fn nodes(program: &mut Program) -> Vec<NodeId> {
    let (mut stmts, mut exprs) = (Vec::new(), Vec::new());
    program.walk(&mut |node| match node {
        Node::Stmt(stmt) => stmts.push(stmt.id),
        Node::Expr(expr) => exprs.push(expr.id),
    });
    stmts.into_iter().rev().chain(exprs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Purpose, generate};
    use crate::program::Dialect;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let fails = |program: &Program| {
            program.sources(Dialect::Library).concat().contains("^^") && crate::model::run(program).is_ok()
        };
        let size = |program: &Program| program.sources(Dialect::Library).concat().len();
        let mut programs = (0..).map(|seed| generate(seed, Purpose::Glsl));
        let program = programs.find(|program| fails(program) && size(program) > 3000).unwrap();
        let small = shrink(program, &fails);
        assert!(fails(&small) && size(&small) < 600, "{}", small.sources(Dialect::Library).concat());
    }
}
