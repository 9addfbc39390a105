//! Keeps real the branches that guard an operation that can blow up.
//!
//! A vertex shader of model 3 has no instruction that selects. So where fxc flattens a branch, it runs both
//! sides and blends them, and a huge number on the side that is not taken swamps the other.
//!
//! ```text
//! if (x != 0.0) r = y / x;    =>    [branch] if (x != 0.0) r = y / x;
//! ```

use super::Scratch;
use crate::base::arena::refill;
use crate::ir::*;
use crate::plan::Rewrites;

/// Model 3 nests 24 branches, those of callers included, and each `else if` is one deeper.
const MAX_DEPTH: usize = 8;

/// Functions must follow their callees.
pub(super) fn keep_branches(shader: &mut Shader, _: &Rewrites, scratch: &mut Scratch) {
    if shader.arms.len() == 0 {
        return;
    }
    let Scratch { walk, definitions, explosive, .. } = scratch;
    crate::analysis::list_definitions(shader, definitions);
    refill(explosive, shader.functions.len(), false);
    let has_plain_return = shader.stmts.items().iter().any(|stmt| matches!(stmt.kind, StmtKind::Return(None)));
    for &(function, _) in definitions.iter() {
        let body = shader.functions[function].body.unwrap_or(Block::EMPTY);
        let mut keeper = Keeper { shader, walk, explosive, guards_by_returning: false };
        // Nothing calls `main`, so unless it returns early, only its branches need be read.
        if keeper.shader.summary.main == Some(function) && !has_plain_return {
            keeper.block(body, 0);
        } else if keeper.blows_up(body) {
            keeper.guards_by_returning = true;
            keeper.block(body, 0);
            explosive[function.index()] = true;
        }
    }
}

struct Keeper<'a> {
    shader: &'a mut Shader,
    walk: &'a mut Walk,
    /// By function.
    explosive: &'a [bool],
    /// Whether a `return` counts, since it may skip what blows up.
    guards_by_returning: bool,
}

impl Keeper<'_> {
    /// It reads no statement more than `MAX_DEPTH` times.
    fn block(&mut self, block: Block, depth: usize) {
        for id in block.ids() {
            let kind = self.shader.stmts[id].kind;
            let mut depth = depth;
            if let StmtKind::If { arms, otherwise } = kind {
                depth += arms.len();
                if depth > MAX_DEPTH {
                    continue;
                }
                let mut guards = self.blows_up(otherwise);
                for arm in arms.ids().rev() {
                    let Arm { condition, body, pos } = self.shader.arms[arm];
                    guards = guards || self.blows_up(body);
                    if guards {
                        self.shader.arms[arm].condition = self.shader.add_helper(Helper::Branch, &[condition], pos);
                    }
                }
            }
            let mut index = 0;
            while let Some(inner) = self.shader.inner_block(kind, index) {
                self.block(inner, depth);
                index += 1;
            }
        }
    }

    #[inline(never)]
    fn blows_up(&mut self, block: Block) -> bool {
        self.walk.start_block(block);
        std::iter::from_fn(|| self.walk.next(self.shader)).any(|visit| match visit {
            Visit::Enter(Node::Expr(id)) => match self.shader.exprs[id].kind {
                ExprKind::Call(function, _) => self.explosive[function.index()],
                kind => self.shader.can_blow_up(kind),
            },
            Visit::Enter(Node::Stmt(id)) => {
                self.guards_by_returning && matches!(self.shader.stmts[id].kind, StmtKind::Return(_))
            }
            Visit::Leave(_) => false,
        })
    }
}
