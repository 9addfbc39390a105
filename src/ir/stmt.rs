//! Statements.

use super::{Expr, ExprId, FunctionId, Scalar, ScalarKind, StructId, VariableId};
use crate::base::arena::{Id, List};
use crate::base::source::Pos;

pub(crate) type StmtId = Id<Stmt>;
pub(crate) type LoopId = Id<Loop>;

/// Statements in order.
///
/// A function's body is the statements between its braces. The branch of an `if` and the body of a
/// loop are what the source has there: one [`StmtKind::Block`] if it has braces.
pub(crate) type Block = List<Stmt>;

#[derive(Clone, Copy)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub pos: Pos,
}

const _: () = assert!(size_of::<Stmt>() == 24);

#[derive(Clone, Copy)]
pub(crate) enum StmtKind {
    Expr(ExprId),
    /// One declarator, `const` ones included. `continues` is set on all but a declaration's first.
    Declare {
        variable: VariableId,
        init: Option<ExprId>,
        continues: bool,
    },
    /// A struct's definition, ahead of whatever its declaration also declares.
    Struct(StructId),
    /// Braces, with a scope.
    Block(Block),
    /// Statements with no scope of their own: how a transform puts several, or none, in place of one.
    Sequence(Block),
    /// An `if` and its whole `else if` ladder.
    If {
        arms: List<Arm>,
        otherwise: Block,
    },
    Loop(LoopId),
    /// `body` is one scope. It starts with a `Case` and ends with a jump.
    Switch {
        selector: ExprId,
        body: Block,
    },
    /// A label, right in the body of its `Switch`. `default` has no value.
    Case(Option<(ScalarKind, Scalar)>),
    Return(Option<ExprId>),
    Break,
    Continue,
    Discard,
    /// A `precision` statement. Sema has applied it.
    DefaultPrecision,
    /// A declaration of nothing, such as `float;`.
    EmptyDeclaration,
    /// `invariant x;`, at the top level.
    Invariant(VariableId),
    /// At the top level.
    Prototype(FunctionId),
    /// A definition, at the top level.
    Function(FunctionId),
}

#[derive(Clone, Copy)]
pub(crate) struct Arm {
    pub condition: ExprId,
    pub body: Block,
    /// Its `if`.
    pub pos: Pos,
}

/// The keyword that the source used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopKeyword {
    For,
    While,
    Do,
}

impl LoopKeyword {
    pub fn text(self) -> &'static str {
        match self {
            LoopKeyword::For => "for",
            LoopKeyword::While => "while",
            LoopKeyword::Do => "do",
        }
    }
}

/// A loop's condition, and the statements that run before it on every trip.
///
/// `while (bool b = x)` has the declaration in `before`, and `b` as its condition.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub before: Block,
    pub condition: ExprId,
}

/// Any loop: `init` once, then on each trip `start_test`, `body`, `step` and `end_test`.
/// `continue` goes to `step`.
#[derive(Clone, Copy)]
pub(crate) struct Loop {
    pub keyword: LoopKeyword,
    pub init: Block,
    pub start_test: Option<Test>,
    pub body: Block,
    /// From sema, at most one expression statement.
    pub step: Block,
    pub end_test: Option<Test>,
    /// Every expression that sema built for `body`.
    pub body_exprs: List<Expr>,
    pub pos: Pos,
}

/// The pattern for every statement that holds no other, with a definition among them. It stands
/// where `_` would, so that rustc asks each pass about a new statement that does hold some.
macro_rules! simple_statement {
    () => {
        StmtKind::Expr(_)
            | StmtKind::Declare { .. }
            | StmtKind::Struct(_)
            | StmtKind::Case(_)
            | StmtKind::Return(_)
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Discard
            | StmtKind::DefaultPrecision
            | StmtKind::EmptyDeclaration
            | StmtKind::Invariant(_)
            | StmtKind::Prototype(_)
            | StmtKind::Function(_)
    };
}

pub(crate) use simple_statement;
