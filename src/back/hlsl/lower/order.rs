//! Orders the functions that `main` reaches so that the code needs no prototype.

use crate::base::arena::refill;
use crate::ir::{FunctionId, Reach, Shader};

#[derive(Default)]
pub(super) struct Scratch {
    seen: Vec<bool>,
    /// The callers being searched, each with how many of its calls are done.
    path: Vec<(FunctionId, usize)>,
}

/// Fills `order` with each function after its callees, otherwise as declared, and `main` last.
pub(super) fn callees_first(shader: &Shader, scratch: &mut Scratch, order: &mut Vec<FunctionId>) {
    let Scratch { seen, path } = scratch;
    refill(seen, shader.functions.len(), false);
    order.clear();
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
                order.push(*caller);
                path.pop();
            }
        }
    }
}
