//! A generated program: two shaders as typed trees, and the inputs to draw them with.
//!
//! It shares nothing with the library's IR, so that a fault there cannot hide here.

mod edit;
mod print;
mod types;

use shaderlang::Stage;

pub use edit::{Edit, Node};
pub use print::Dialect;
pub use types::{Base, Scalar, Type};

use crate::settings::Settings;

pub type VariableId = usize;
pub type StructId = usize;
pub type FunctionId = usize;
/// Unique among the expressions and statements of a program.
pub type NodeId = u32;

pub const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];
/// The target is one row of this many pixels, and vertex `n` is a point on pixel `2 * n`.
///
/// softpipe runs four vertices or pixels at once, and writes through the index that the first of them has.
/// So each point is drawn alone, on the first pixel of a quad.
pub const WIDTH: usize = 32;

#[derive(Clone)]
pub struct Program {
    pub settings: Settings,
    pub variables: Vec<Variable>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
    /// The top level of each shader, in the order of [`STAGES`].
    pub shaders: [Vec<Stmt>; 2],
    /// How many points are drawn.
    pub points: usize,
    /// The variable that holds a pixel's colour when the fragment shader ends.
    pub colour: VariableId,
    /// Whether it may read what only WebGL's zeroing defines.
    pub reads_unset: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Local,
    Global,
    Const,
    Attribute,
    Uniform,
    Varying,
    /// A parameter, with its qualifiers as they are spelt.
    Parameter(&'static str),
    BuiltIn,
}

impl Storage {
    pub fn copies_in(self) -> bool {
        self != Storage::Parameter("out ")
    }

    pub fn copies_out(self) -> bool {
        matches!(self, Storage::Parameter("out " | "inout "))
    }
}

#[derive(Clone)]
pub struct Variable {
    /// Empty for a parameter with no name.
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    /// A qualifier and a space, or nothing.
    pub precision: &'static str,
    /// A uniform's scalars, or an attribute's for each point in turn. A sampler's is its texture unit.
    pub input: Vec<f32>,
}

#[derive(Clone)]
pub struct Struct {
    /// Empty for a struct with no name.
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    pub precision: &'static str,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub result: Type,
    pub precision: &'static str,
    pub parameters: Vec<VariableId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Literal(f32),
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
    Prototype(FunctionId),
    Function(FunctionId, Vec<Stmt>),
    Expr(Expr),
    Block(Vec<Stmt>),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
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

/// A uniform that is not a struct, or a field of one: what a host uploads at once.
pub struct Leaf<'a> {
    /// Its path, without a final `[0]`.
    pub name: String,
    pub ty: Type,
    pub values: &'a [f32],
}

impl Expr {
    pub fn new(id: NodeId, ty: Type, op: Op, operands: Vec<Expr>) -> Expr {
        Expr { id, ty, op, operands, pinned: false, style: 0 }
    }

    /// A scalar, vector or matrix made of literals. Its parts share `id`.
    pub fn constant(id: NodeId, ty: Type, values: &[f32]) -> Expr {
        let scalar = Type::vector(ty.scalar().expect("a basic type"), 1);
        let literal = |&value: &f32| Expr::new(id, scalar, Op::Literal(value), Vec::new());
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

impl Program {
    pub fn fields(&self, ty: Type) -> &[Field] {
        match (ty.base, ty.length) {
            (Base::Struct(id), None) => &self.structs[id].fields,
            _ => &[],
        }
    }

    /// The number of scalars and samplers in a value.
    pub fn size(&self, ty: Type) -> usize {
        let element = match ty.base {
            Base::Struct(id) => self.structs[id].fields.iter().map(|field| self.size(field.ty)).sum(),
            _ => ty.components(),
        };
        element * ty.length.unwrap_or(1)
    }

    /// Whether `test` holds for the type, or for a field at any depth.
    pub fn holds(&self, ty: Type, test: &dyn Fn(Type) -> bool) -> bool {
        test(ty) || self.fields(Type::of(ty.base)).iter().any(|field| self.holds(field.ty, test))
    }

    pub fn is_constant(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Variable(id) => self.variables[id].storage == Storage::Const,
            Op::Call(_) | Op::Assign(_) => false,
            _ => expr.operands.iter().all(|operand| self.is_constant(operand)),
        }
    }

    /// Whether a global's initialiser is not constant, which the library takes and a driver does not.
    pub fn has_late_initialisers(&self) -> bool {
        let mut initialisers = self.shaders.iter().flatten().flat_map(declarators).flat_map(|each| &each.initialiser);
        initialisers.any(|initialiser| !self.is_constant(initialiser))
    }

    /// The global variables of one shader that have this storage.
    pub fn globals(&self, shader: usize, storage: Storage) -> impl Iterator<Item = &Variable> {
        let declared = self.shaders[shader].iter().flat_map(declarators);
        declared.map(|each| &self.variables[each.variable]).filter(move |variable| variable.storage == storage)
    }

    pub fn uniforms(&self, shader: usize) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::new();
        for uniform in self.globals(shader, Storage::Uniform) {
            self.flatten(uniform.name.clone(), uniform.ty, &mut uniform.input.as_slice(), &mut leaves);
        }
        leaves
    }

    fn flatten<'a>(&self, name: String, ty: Type, rest: &mut &'a [f32], leaves: &mut Vec<Leaf<'a>>) {
        match (ty.base, ty.length) {
            (Base::Struct(_), Some(length)) => {
                (0..length).for_each(|index| self.flatten(format!("{name}[{index}]"), Type::of(ty.base), rest, leaves));
            }
            (Base::Struct(_), None) => {
                for field in self.fields(ty) {
                    self.flatten(format!("{name}.{}", field.name), field.ty, rest, leaves);
                }
            }
            _ => leaves.push(Leaf {
                name,
                ty,
                values: rest.split_off(..self.size(ty)).expect("a value for each scalar"),
            }),
        }
    }
}

fn declarators(stmt: &Stmt) -> &[Declarator] {
    match &stmt.kind {
        StmtKind::Declaration(declaration) => &declaration.declarators,
        _ => &[],
    }
}
