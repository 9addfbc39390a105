//! The order of functions.

use crate::base::arena::refill;
use crate::ir::*;

/// Lists the definitions in the order of the code, each with its statement.
pub(crate) fn list_definitions(shader: &Shader, found: &mut Vec<(FunctionId, StmtId)>) {
    fn search(shader: &Shader, block: Block, found: &mut Vec<(FunctionId, StmtId)>) {
        for (id, stmt) in block.ids().zip(&shader.stmts[block]) {
            if let StmtKind::Function(function) = stmt.kind {
                found.push((function, id));
            } else if let StmtKind::Sequence(inner) = stmt.kind {
                search(shader, inner, found);
            }
        }
    }
    found.clear();
    search(shader, shader.summary.globals, found);
}

#[derive(Default)]
pub(crate) struct CallOrder {
    seen: Vec<bool>,
    /// The callers being searched, each with how many of its calls are done.
    path: Vec<(FunctionId, usize)>,
}

impl CallOrder {
    /// Visits each function that `main` reaches after its callees, otherwise as declared, and `main` last.
    ///
    /// It reads the calls of the source, so no rewrite may yet have added one.
    pub fn callees_first(&mut self, shader: &Shader, mut visit: impl FnMut(FunctionId)) {
        let CallOrder { seen, path } = self;
        refill(seen, shader.functions.len(), false);
        let main = shader.summary.main;
        let others = shader.functions.all().ids().filter(|&id| Some(id) != main);
        for root in others.chain(main).filter(|&id| shader.functions[id].reach == Reach::Reached) {
            let mut found = Some(root);
            loop {
                if let Some(function) = found.filter(|id| !std::mem::replace(&mut seen[id.index()], true)) {
                    path.push((function, 0));
                }
                let Some((caller, done)) = path.last_mut() else { break };
                found = shader.calls[shader.functions[*caller].calls].get(*done).map(|call| call.callee);
                *done += 1;
                if found.is_none() {
                    visit(*caller);
                    path.pop();
                }
            }
        }
    }
}
