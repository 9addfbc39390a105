//! Expressions and statements.

use super::{Base, FunctionId, NodeId, Storage, Type, UniformBlock, VariableId};

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Literal(f64),
    Variable(VariableId),
    Prefix(&'static str),
    Postfix(&'static str),
    Binary(&'static str),
    /// `=`, or an operator and `=`.
    Assign(&'static str),
    Select,
    Index,
    Field(usize),
    Swizzle(Vec<usize>),
    /// `.length()`
    Length,
    Construct,
    BuiltIn(&'static str),
    Call(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub id: NodeId,
    pub ty: Type,
    pub op: Op,
    pub operands: Vec<Expr>,
    /// No edit replaces it: it ends a loop, or something else depends on its value.
    pub pinned: bool,
    /// Picks among spellings that mean the same, macros included. 0 is the plainest.
    pub style: u8,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub id: NodeId,
    pub kind: StmtKind,
    /// As for [`Expr`].
    pub pinned: bool,
    /// As for [`Expr`].
    pub style: u8,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// What an edit leaves. It is not printed.
    Removed,
    /// Text that computes nothing: a directive, a precision statement, a lone `;`.
    Text(String),
    /// `invariant x;`
    Invariant(VariableId),
    Declaration(Declaration),
    UniformBlock(Box<UniformBlock>),
    Prototype(FunctionId),
    Function(FunctionId, Vec<Stmt>),
    Expr(Expr),
    Block(Vec<Stmt>),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Switch(Expr, Vec<Stmt>),
    /// `case` and its value, or `default`.
    Label(Option<Expr>),
    Return(Option<Expr>),
    Jump(Jump),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Discard,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub storage: Storage,
    pub invariant: bool,
    /// A varying's qualifiers and a space, or nothing.
    pub interpolation: &'static str,
    pub precision: &'static str,
    pub base: Base,
    /// Whether the struct that is its base is defined here.
    pub defines: bool,
    pub declarators: Vec<Declarator>,
}

#[derive(Clone, Debug)]
pub struct Declarator {
    pub variable: VariableId,
    /// An array's length, as it is spelt.
    pub length: Option<Expr>,
    pub initialiser: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopForm {
    For,
    While,
    Do,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub form: LoopForm,
    pub init: Option<Stmt>,
    /// The variable that the condition declares.
    pub declared: Option<VariableId>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Stmt,
}

impl Expr {
    pub fn new(id: NodeId, ty: Type, op: Op, operands: Vec<Expr>) -> Expr {
        Expr { id, ty, op, operands, pinned: false, style: 0 }
    }

    /// A scalar, a vector, a matrix or an array of those, made of literals. Its parts share `id`.
    pub fn constant(id: NodeId, ty: Type, values: &[f64]) -> Expr {
        if ty.is_array() {
            let elements = values.chunks(ty.components()).map(|values| Expr::constant(id, Type::of(ty.base), values));
            return Expr::new(id, ty, Op::Construct, elements.collect());
        }
        let scalar = Type::vector(ty.scalar().expect("a basic type"), 1);
        let literal = |&value: &f64| Expr::new(id, scalar, Op::Literal(value), Vec::new());
        if ty == scalar {
            literal(&values[0])
        } else {
            Expr::new(id, ty, Op::Construct, values.iter().map(literal).collect())
        }
    }

    /// Pins the whole tree.
    pub fn pin(mut self) -> Expr {
        self.operands = self.operands.into_iter().map(Expr::pin).collect();
        Expr { pinned: true, ..self }
    }
}

impl Declaration {
    /// With no other qualifier.
    pub fn new(storage: Storage, base: Base, declarators: Vec<Declarator>) -> Declaration {
        Declaration { storage, invariant: false, interpolation: "", precision: "", base, defines: false, declarators }
    }
}

impl Stmt {
    pub fn declarators(&self) -> &[Declarator] {
        match &self.kind {
            StmtKind::Declaration(declaration) => &declaration.declarators,
            _ => &[],
        }
    }
}
