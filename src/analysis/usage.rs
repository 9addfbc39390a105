//! Which variables the code that runs can name.
//!
//! Sema counts the mentions of each variable, so only the functions that `main` does not reach need a look.

use crate::base::arena::{Id, refill};
use crate::base::source::Pos;
use crate::ir::{Expr, ExprKind, Field, Node, Reach, Shader, StmtKind, VariableId, Visit, Walk};

/// Holds for the IR as sema left it, once each function has its [`Reach`].
#[derive(Default)]
pub(crate) struct Usage {
    /// By variable, its mentions in functions that nothing reaches.
    unreached: Vec<u32>,
    /// By field, how many expressions select it: in all, and in the functions that nothing reaches.
    selections: Vec<[u32; 2]>,
    walk: Walk,
}

impl Usage {
    pub fn find(&mut self, shader: &Shader) {
        refill(&mut self.unreached, shader.variables.len(), 0);
        unreached_code(shader).flatten().for_each(|expr| {
            if let ExprKind::Variable(variable) = expr.kind {
                self.unreached[variable.index()] += 1;
            }
        });
    }

    /// Nothing counts the mentions of a block's members, so this reads every expression.
    pub fn find_members(&mut self, shader: &Shader) {
        refill(&mut self.selections, shader.types.fields.len(), [0; 2]);
        let mut count = |exprs: &[Expr], column: usize| {
            for expr in exprs {
                if let ExprKind::Field(_, field) = expr.kind {
                    self.selections[field.index()][column] += 1;
                }
            }
        };
        count(shader.exprs.items(), 0);
        unreached_code(shader).for_each(|exprs| count(exprs, 1));
    }

    /// Whether a block's member has a static use, and whether it is active. Needs [`find_members`](Self::find_members).
    pub fn of_member(&self, member: Id<Field>) -> (bool, bool) {
        let [all, unreached] = self.selections[member.index()];
        (all > 0, all > unreached)
    }

    /// Whether `main`, a function that it reaches or a global initialiser names `variable`, which is no constant.
    pub fn is_active(&self, shader: &Shader, variable: VariableId) -> bool {
        shader.variables[variable].mentions > self.unreached[variable.index()]
    }

    pub fn has_inactive_use(&self, variable: VariableId) -> bool {
        self.unreached[variable.index()] > 0
    }

    /// Searches the whole shader, so it is for the few variables that are built in.
    #[cold]
    pub fn first_active_use(&mut self, shader: &Shader, variable: VariableId) -> Option<Pos> {
        let names_it = |expr: &&Expr| matches!(expr.kind, ExprKind::Variable(named) if named == variable);
        let found = shader.stmts[shader.summary.globals].iter().find_map(|stmt| match stmt.kind {
            StmtKind::Function(id) if shader.functions[id].reach == Reach::Reached => {
                shader.exprs[shader.functions[id].exprs].iter().find(names_it)
            }
            StmtKind::Declare { init: Some(init), .. } => {
                self.walk.start(Node::Expr(init));
                std::iter::from_fn(|| self.walk.next(shader)).find_map(|visit| match visit {
                    Visit::Enter(Node::Expr(id)) => Some(&shader.exprs[id]).filter(names_it),
                    _ => None,
                })
            }
            _ => None,
        });
        found.map(|expr| expr.pos)
    }
}

/// The expressions of each function that nothing reaches.
fn unreached_code(shader: &Shader) -> impl Iterator<Item = &[Expr]> {
    let unreached = shader.functions.items().iter().filter(|function| function.reach != Reach::Reached);
    unreached.map(|function| &shader.exprs[function.exprs])
}
