//! Makes a failing program small, by edits that keep it valid and failing in the same way.

use std::collections::HashSet;

use shaderlang::{Options, Setting};

use crate::program::{Edit, Node, NodeId, Program, Stmt, StmtKind};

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
    for setting in Setting::all().filter(|setting| setting.angle_name().is_some()) {
        attempt(&mut program, &|program| switch_off(program, setting));
    }
    loop {
        let mut has_shrunk = false;
        let mut pending = edits(&mut program);
        while let Some((id, edit)) = pending.pop() {
            if attempt(&mut program, &|program| program.edit(id, edit)) {
                let left: HashSet<NodeId> = edits(&mut program).into_iter().map(|(id, _)| id).collect();
                pending.retain(|(id, _)| left.contains(id));
                has_shrunk = true;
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

fn switch_off(program: &mut Program, setting: Setting) -> bool {
    let was_on = program.settings.today.get(setting);
    program.settings.today.set(setting, false);
    was_on
}

/// What is worth trying, from last to first: large cuts before small ones, and uses before what they use.
fn edits(program: &mut Program) -> Vec<(NodeId, Edit)> {
    let (mut cuts, mut trims) = (Vec::new(), Vec::new());
    for stmt in program.shaders.iter().flatten() {
        list_cuts(stmt, &mut cuts);
    }
    program.walk(&mut |node| match node {
        Node::Stmt(Stmt { id, kind: StmtKind::Declaration(declaration), .. }) => {
            trims.extend((0..declaration.declarators.len()).map(|index| (*id, Edit::Undeclare(index))));
        }
        Node::Expr(expr) if !expr.pinned => {
            trims.push((expr.id, Edit::Remove));
            let operands = expr.operands.iter().enumerate().filter(|(_, operand)| operand.ty == expr.ty);
            trims.extend(operands.map(|(index, _)| (expr.id, Edit::Hoist(index))));
        }
        _ => {}
    });
    trims.into_iter().rev().chain(cuts).collect()
}

fn list_cuts(stmt: &Stmt, cuts: &mut Vec<(NodeId, Edit)>) {
    let children: Vec<&Stmt> = match &stmt.kind {
        StmtKind::Removed => return,
        StmtKind::Function(_, body) | StmtKind::Block(body) | StmtKind::Switch(_, body) => body.iter().collect(),
        StmtKind::If(_, then, otherwise) => [then].into_iter().chain(otherwise).map(|branch| &**branch).collect(),
        StmtKind::Loop(parts) => parts.init.iter().chain([&parts.body]).collect(),
        _ => Vec::new(),
    };
    cuts.extend((0..children.len().min(2)).map(|index| (stmt.id, Edit::Hoist(index))));
    children.into_iter().for_each(|child| list_cuts(child, cuts));
    cuts.push((stmt.id, Edit::Remove));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Purpose, generate};
    use crate::program::Dialect;
    use crate::settings::Edition;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let fails = |program: &Program| {
            program.sources(Dialect::Library).concat().contains("^^") && crate::model::run(program).is_ok()
        };
        let size = |program: &Program| program.sources(Dialect::Library).concat().len();
        let mut programs = (0..).map(|seed| generate(seed, Purpose::Glsl, Edition::Revision110));
        let program = programs.find(|program| fails(program) && size(program) > 3000).unwrap();
        let small = shrink(program, &fails);
        assert!(fails(&small) && size(&small) < 600, "{}", small.sources(Dialect::Library).concat());
    }
}
