//! The one builder. Whatever a rewrite or the copier adds to an arena comes in through this file.
//!
//! It infers types and precisions by sema's rules, and folds nothing. It keeps `Variable::mentions`
//! and `Summary::called` true. It does not keep `Function::exprs`, `Function::calls` or
//! `Loop::body_exprs`, which describe the source, so no rewrite but the first may read them.

mod expressions;
mod infer;
mod statements;

use super::*;

impl Shader {
    pub(super) fn push_expr(&mut self, expr: Expr) -> ExprId {
        match expr.kind {
            ExprKind::Variable(variable) | ExprKind::Constant { name: Some(variable), .. } => {
                self.variables[variable].mentions += 1;
            }
            ExprKind::BuiltIn(function, _) => self.summary.called.insert(function),
            _ => {}
        }
        self.exprs.push(expr)
    }

    fn add_scalars(&mut self, components: &[Scalar]) -> List<Scalar> {
        self.scalars.push_list(components)
    }

    pub fn add_operands(&mut self, operands: &[ExprId]) -> Operands {
        self.operands.push_list(operands)
    }

    pub fn add_block(&mut self, stmts: &[Stmt]) -> Block {
        self.stmts.push_list(stmts)
    }

    /// A block of `first` and then the statements of `block`, which share their parts with the old ones.
    pub(super) fn add_block_around(&mut self, first: &[Stmt], block: Block) -> Block {
        let start = self.stmts.push_list(first).start();
        self.stmts.duplicate(block);
        self.stmts.since(start)
    }

    pub fn add_arms(&mut self, arms: &[Arm]) -> List<Arm> {
        self.arms.push_list(arms)
    }

    /// New arms, which share their parts with the old ones.
    pub(super) fn duplicate_arms(&mut self, arms: List<Arm>) -> List<Arm> {
        self.arms.duplicate(arms)
    }

    pub fn add_loop(&mut self, parts: Loop) -> LoopId {
        self.loops.push(Loop { body_exprs: List::EMPTY, ..parts })
    }

    pub fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.variables.push(variable)
    }

    pub fn add_parameters(&mut self, parameters: &[VariableId]) -> List<VariableId> {
        self.parameters.push_list(parameters)
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.functions.push(Function { exprs: List::EMPTY, calls: List::EMPTY, ..function })
    }
}
