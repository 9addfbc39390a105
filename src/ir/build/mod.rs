//! The one builder. Whatever a rewrite or the copier adds to an arena comes in through this file,
//! and is paid for from the [budget].
//!
//! It infers types and precisions by sema's rules, and folds nothing. It keeps `Variable::mentions`
//! and `Summary::called` true. It does not keep `Function::exprs`, `Function::calls` or
//! `Loop::body_exprs`, which describe the source, so no rewrite but the first may read them.

mod budget;
mod expressions;
mod infer;
mod statements;
#[cfg(test)]
mod tests;

pub(super) use budget::Budget;

use super::*;
use crate::base::arena::Id;

impl Shader {
    pub(super) fn push_expr(&mut self, expr: Expr) -> ExprId {
        if let Err(stand_bys) = self.charge::<Expr>(1) {
            return stand_bys.expr;
        }
        match expr.kind {
            ExprKind::Variable(variable) | ExprKind::Constant { name: Some(variable), .. } => {
                self.variables[variable].mentions += 1;
            }
            ExprKind::BuiltIn(function, _) => self.summary.called.insert(function),
            _ => {}
        }
        self.exprs.push(expr)
    }

    /// The components of one constant.
    fn add_scalars(&mut self, components: &[Scalar]) -> Id<Scalar> {
        let charged = self.charge::<Scalar>(components.len());
        charged.map_or_else(|stand_bys| stand_bys.scalars, |()| self.scalars.push_list(components).start())
    }

    pub fn add_operands(&mut self, operands: &[ExprId]) -> Operands {
        self.charge::<ExprId>(operands.len()).map_or(List::EMPTY, |()| self.operands.push_list(operands))
    }

    pub fn add_block(&mut self, stmts: &[Stmt]) -> Block {
        self.charge::<Stmt>(stmts.len()).map_or(List::EMPTY, |()| self.stmts.push_list(stmts))
    }

    /// A block of `first` and then the statements of `block`, which share their parts with the old ones.
    pub(super) fn add_block_around(&mut self, first: &[Stmt], block: Block) -> Block {
        self.charge::<Stmt>(first.len() + block.len()).map_or(List::EMPTY, |()| {
            let start = self.stmts.push_list(first).start();
            self.stmts.duplicate(block);
            self.stmts.since(start)
        })
    }

    pub fn add_arms(&mut self, arms: &[Arm]) -> List<Arm> {
        self.charge::<Arm>(arms.len()).map_or(List::EMPTY, |()| self.arms.push_list(arms))
    }

    /// New arms, which share their parts with the old ones.
    pub(super) fn duplicate_arms(&mut self, arms: List<Arm>) -> List<Arm> {
        self.charge::<Arm>(arms.len()).map_or(List::EMPTY, |()| self.arms.duplicate(arms))
    }

    pub fn add_loop(&mut self, parts: Loop) -> LoopId {
        let parts = Loop { body_exprs: List::EMPTY, ..parts };
        self.charge::<Loop>(1).map_or_else(|stand_bys| stand_bys.repetition, |()| self.loops.push(parts))
    }

    pub fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.charge::<Variable>(1).map_or_else(|stand_bys| stand_bys.variable, |()| self.variables.push(variable))
    }

    pub fn add_parameters(&mut self, parameters: &[VariableId]) -> List<VariableId> {
        self.charge::<VariableId>(parameters.len()).map_or(List::EMPTY, |()| self.parameters.push_list(parameters))
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        let function = Function { exprs: List::EMPTY, calls: List::EMPTY, ..function };
        self.charge::<Function>(1).map_or_else(|stand_bys| stand_bys.function, |()| self.functions.push(function))
    }
}
