//! The one budget for everything that rewrites add. The builder pays for each node before it makes it.
//!
//! Once the budget is spent the builder makes nothing more, so no rewrite can run on past it: a list comes back
//! empty, and any other node is a stand-by with no parts. The rewrite finishes on those, and the compile fails.
//! So a rewrite must not panic if a node that it has just made is not what it asked for.

use crate::base::arena::Id;
use crate::base::limits;
use crate::base::source::Pos;
use crate::ir::*;

/// How much the builder spends before it measures the arenas again, which also counts what went round it.
const INSTALMENT: usize = 64 << 10;
/// What a name takes in the interner and in the tables by symbol.
const NAME_BYTES: usize = 96;

#[derive(Default)]
pub(crate) struct Budget {
    /// Bytes that are known to fit.
    allowance: usize,
    /// What the compile's results take so far.
    reserved: usize,
    spent: Option<StandBys>,
}

/// What the builder gives in place of new nodes.
#[derive(Clone, Copy)]
pub(super) struct StandBys {
    pub expr: ExprId,
    pub scalars: Id<Scalar>,
    pub variable: VariableId,
    pub repetition: LoopId,
    pub function: FunctionId,
}

impl Shader {
    /// The place of the last node that fitted, if one has not. A rewrite need ask only in a loop that the
    /// nodes of the shader do not bound, such as one over the elements of an array.
    pub fn budget_spent_at(&self) -> Option<Pos> {
        self.budget.spent.map(|stand_bys| self.exprs[stand_bys.expr].pos)
    }

    /// Leaves the rewrites that much less, so that their peak does not stand on top of another.
    pub fn reserve_from_budget(&mut self, bytes: usize) {
        #[cfg(test)]
        let bytes = super::tests::ROOM.get().map_or(bytes, |room| self.bytes_left() - room);
        self.budget = Budget { reserved: bytes, ..Budget::default() };
    }

    pub(super) fn check_budget(&self) -> Result<(), StandBys> {
        self.budget.spent.map_or(Ok(()), Err)
    }

    /// Pays for `count` nodes of type `T`.
    #[inline]
    pub(super) fn charge<T>(&mut self, count: usize) -> Result<(), StandBys> {
        let bytes = count * size_of::<T>();
        if bytes > self.budget.allowance {
            self.draw_instalment(bytes)?;
        }
        self.budget.allowance -= bytes;
        Ok(())
    }

    #[cold]
    fn draw_instalment(&mut self, bytes: usize) -> Result<(), StandBys> {
        let left = if self.budget.spent.is_some() { 0 } else { self.bytes_left() };
        if bytes <= left {
            self.budget.allowance = left.min(bytes + INSTALMENT);
            return Ok(());
        }
        let stand_bys = self.budget.spent.unwrap_or_else(|| self.add_stand_bys());
        (self.budget.allowance, self.budget.spent) = (0, Some(stand_bys));
        Err(stand_bys)
    }

    /// The nodes and names of the source count as those of the rewrites do.
    fn bytes_left(&self) -> usize {
        let used = self.budget.reserved
            + self.names.len() * NAME_BYTES
            + size_of_val(self.exprs.items())
            + size_of_val(self.operands.items())
            + size_of_val(self.scalars.items())
            + size_of_val(self.stmts.items())
            + size_of_val(self.arms.items())
            + size_of_val(self.loops.items())
            + size_of_val(self.variables.items())
            + size_of_val(self.parameters.items())
            + size_of_val(self.functions.items());
        limits::NODE_BYTES.max.saturating_sub(used)
    }

    fn add_stand_bys(&mut self) -> StandBys {
        let pos = self.exprs.items().last().map_or(self.summary.end, |last| last.pos);
        let (name, ty, empty) = (BuiltInVariable::Position.symbol(), TypeId::INT, Block::EMPTY);
        let scalars = self.scalars.push_list(&[Scalar::ZERO; 16]).start();
        let kind = ExprKind::Constant { value: scalars, name: None };
        StandBys {
            expr: self.exprs.push(Expr { kind, ty, pos, precision: None, flags: ExprFlags::CONSTANT, depth: 0 }),
            scalars,
            variable: self.variables.push(Variable::new(Some(name), ty, None, Storage::Local, pos)),
            repetition: self.loops.push(Loop {
                keyword: LoopKeyword::For,
                init: empty,
                start_test: None,
                body: empty,
                step: empty,
                end_test: None,
                body_exprs: List::EMPTY,
                pos,
            }),
            function: self.functions.push(Function::new(name, TypeId::VOID, List::EMPTY, pos)),
        }
    }
}
