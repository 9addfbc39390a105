//! The declarations and statements that several transforms make up.

use crate::api::{Precision, Stage};
use crate::base::arena::List;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Config;

/// The highest precision that the stage is known to have.
pub(super) fn best_precision(config: &Config) -> Precision {
    let has_high = config.stage == Stage::Vertex || config.resources.fragment_precision_high;
    if has_high { Precision::High } else { Precision::Medium }
}

/// A variable that needs no zeroing.
pub(super) fn variable(
    shader: &mut Shader,
    name: Symbol,
    ty: TypeId,
    precision: Option<Precision>,
    storage: Storage,
    pos: Pos,
) -> VariableId {
    shader.variables.push(Variable { assigned_first: true, ..Variable::new(Some(name), ty, precision, storage, pos) })
}

pub(super) fn declare(shader: &Shader, variable: VariableId, init: ExprId) -> Stmt {
    Stmt {
        kind: StmtKind::Declare { variable, init: Some(init), continues: false },
        pos: shader.variables[variable].pos,
    }
}

/// A function that returns nothing.
pub(super) fn procedure(
    shader: &mut Shader,
    name: Symbol,
    parameters: &[VariableId],
    body: Block,
    pos: Pos,
) -> FunctionId {
    let parameters = shader.parameters.push_list(parameters);
    shader.functions.push(Function { body: Some(body), ..Function::new(name, TypeId::VOID, parameters, pos) })
}

/// A function that only returns `value`.
pub(super) fn function(
    shader: &mut Shader,
    name: Symbol,
    parameters: &[VariableId],
    value: ExprId,
    precision: Option<Precision>,
) -> FunctionId {
    let Expr { ty, pos, .. } = shader.exprs[value];
    let body = shader.stmts.push_list(&[Stmt { kind: StmtKind::Return(Some(value)), pos }]);
    let id = procedure(shader, name, parameters, body, pos);
    (shader.functions[id].return_type, shader.functions[id].return_precision) = (ty, precision);
    id
}

pub(super) fn definition(shader: &Shader, function: FunctionId) -> Stmt {
    Stmt { kind: StmtKind::Function(function), pos: shader.functions[function].pos }
}

pub(super) fn call(shader: &mut Shader, function: FunctionId, arguments: &[ExprId], pos: Pos) -> ExprId {
    let arguments = shader.operands.push_list(arguments);
    let id = shader.add_expr(ExprKind::Call(function, arguments), shader.functions[function].return_type, pos);
    shader.exprs[id].precision = shader.functions[function].return_precision;
    id
}

/// A call whose result has the type of its first argument.
pub(super) fn built_in(shader: &mut Shader, function: BuiltIn, arguments: &[ExprId]) -> ExprId {
    let Expr { ty, pos, .. } = shader.exprs[arguments[0]];
    shader.summary.called.insert(function);
    let arguments = shader.operands.push_list(arguments);
    shader.add_expr(ExprKind::BuiltIn(function, arguments), ty, pos)
}

/// `for (int index = 0; index < trips; index++) body`
pub(super) fn counted_loop(shader: &mut Shader, index: VariableId, trips: u32, body: Block) -> Stmt {
    let pos = shader.variables[index].pos;
    let [start, bound] = [0, trips as i32].map(|value| shader.add_int(value, pos));
    let [tested, stepped] = [index; 2].map(|index| shader.add_mention(index, pos));
    let condition = shader.add_expr(ExprKind::Binary(BinaryOp::Less, tested, bound), TypeId::BOOL, pos);
    let increment = shader.add_expr(ExprKind::Unary(UnaryOp::PostIncrement, stepped), TypeId::INT, pos);
    shader.variables[index].loop_role = LoopRole::Index(increment);
    let parts = Loop {
        keyword: LoopKeyword::For,
        init: shader.stmts.push_list(&[declare(shader, index, start)]),
        start_test: Some(Test { before: List::EMPTY, condition }),
        body,
        step: shader.stmts.push_list(&[Stmt { kind: StmtKind::Expr(increment), pos }]),
        end_test: None,
        body_exprs: List::EMPTY,
        pos,
    };
    Stmt { kind: StmtKind::Loop(shader.loops.push(parts)), pos }
}

/// Puts `stmts` where the statement `id` is, in its scope.
pub(super) fn replace(shader: &mut Shader, id: StmtId, stmts: &[Stmt]) {
    shader.stmts[id].kind = StmtKind::Sequence(shader.stmts.push_list(stmts));
}

/// A block of `first` and then the statements of `block`, whose old places are emptied.
pub(super) fn prepend(shader: &mut Shader, first: &[Stmt], block: Block) -> Block {
    if first.is_empty() {
        return block;
    }
    let start = shader.stmts.next_id();
    shader.stmts.push_list(first);
    shader.stmts.duplicate(block);
    block.ids().for_each(|id| shader.stmts[id].kind = StmtKind::EmptyDeclaration);
    shader.stmts.since(start)
}

/// Puts `stmts` ahead of the shader's own code, where none of its names hides anything.
pub(super) fn prepend_globals(shader: &mut Shader, stmts: &[Stmt]) {
    shader.summary.globals = prepend(shader, stmts, shader.summary.globals);
}
