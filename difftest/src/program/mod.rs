//! A generated program: two shaders as typed trees, and the inputs to draw them with.
//!
//! It shares nothing with the library's IR, so that a fault there cannot hide here.

mod edit;
mod interface;
mod nodes;
mod print;
mod types;
mod zeroing;

use shaderlang::Stage;

pub use edit::{Edit, Node};
pub use interface::{Attachment, Buffer, Leaf, Member, Placement, Target, UniformBlock};
pub use nodes::{Declaration, Declarator, Expr, Jump, Loop, LoopForm, Op, Stmt, StmtKind};
pub use print::Dialect;
pub use types::{Base, Image, Sampler, Scalar, Type};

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
/// `gl_FragCoord.z` of every point.
pub const DEPTH: f64 = 0.5;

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
    /// What a pixel gets when the fragment shader ends.
    pub targets: Vec<Target>,
    pub point_size: VariableId,
    /// Whether it may read what only the library's zeroing defines.
    pub reads_unset: bool,
    /// Whether a 3D integer texture repeats, as it always does in a module.
    pub repeats_integer_volumes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Local,
    Global,
    Const,
    Attribute,
    Uniform,
    /// Of a uniform block.
    Member,
    Varying,
    /// One that a fragment shader declares.
    Output,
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
    /// Empty for a parameter with no name. It may be a path with a fixed start: `gl_FragData[1]`, `instance[0].member`.
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    /// A qualifier and a space, or nothing.
    pub precision: &'static str,
    /// A uniform's scalars, or an attribute's for each point in turn. A sampler's is its texture unit.
    pub input: Vec<f64>,
    pub location: Option<u32>,
}

#[derive(Clone)]
pub struct Struct {
    /// Empty for a struct with no name.
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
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
            Op::Binary(",") if self.settings.is_300() => false,
            Op::Length if matches!(expr.operands[0].op, Op::Variable(_)) => true,
            _ => expr.operands.iter().all(|operand| self.is_constant(operand)),
        }
    }

    /// Whether a global's initialiser is not constant, which the library takes and a driver does not.
    pub fn has_late_initialisers(&self) -> bool {
        let mut initialisers =
            self.shaders.iter().flatten().flat_map(Stmt::declarators).flat_map(|each| &each.initialiser);
        initialisers.any(|initialiser| !self.is_constant(initialiser))
    }
}
