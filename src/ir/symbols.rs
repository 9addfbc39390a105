//! Variables and functions.

use super::{Block, BuiltInVariable, Expr, ExprId, LoopRole, TypeId};
use crate::api::Precision;
use crate::base::arena::{Id, List};
use crate::base::intern::Symbol;
use crate::base::source::Pos;

pub(crate) type VariableId = Id<Variable>;
pub(crate) type FunctionId = Id<Function>;

/// It has a tag of its own, since one in a niche must be decoded at every `match`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Storage {
    Local,
    Global,
    /// Local or global.
    Const,
    /// A vertex shader's input.
    Attribute,
    Uniform,
    /// A uniform block. With no instance name the variable has none, and each member is still a `Field` of it.
    Block,
    /// A vertex shader's output, or a fragment shader's input.
    Varying,
    FragmentOutput,
    In,
    /// A `const` parameter, which is read-only but no constant.
    ConstIn,
    Out,
    InOut,
    BuiltIn(BuiltInVariable),
}

impl Storage {
    /// Whether the host or the other stage knows the variable by its name.
    pub fn is_interface(self) -> bool {
        matches!(
            self,
            Storage::Attribute | Storage::Uniform | Storage::Block | Storage::Varying | Storage::FragmentOutput
        )
    }

    /// Whether a call writes this parameter's argument.
    pub fn is_output_parameter(self) -> bool {
        matches!(self, Storage::Out | Storage::InOut)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Variable {
    /// Only a temporary, a block, or a parameter that nothing names, can lack one.
    pub name: Option<Symbol>,
    pub ty: TypeId,
    /// As declared, or the default that held there. `None` for booleans and structs.
    pub precision: Option<Precision>,
    pub storage: Storage,
    /// Whether its declaration says so.
    pub invariant: bool,
    pub flat: bool,
    pub centroid: bool,
    /// What `layout` gave.
    pub location: Option<u16>,
    pub index: Option<u8>,
    /// Sema saw that all of it is assigned before anything can read it, so it needs no zeroing.
    pub assigned_first: bool,
    /// A rewrite made it, and left its name to the writer.
    pub is_temporary: bool,
    /// How many expressions have been made that name it, those that were folded or dropped included.
    pub mentions: u32,
    /// For a `const`, the `Constant` or struct `Construct` that it stands for.
    pub value: Option<ExprId>,
    /// Set by `find_loop_indices`.
    pub loop_role: LoopRole,
    pub pos: Pos,
}

impl Variable {
    pub fn new(name: Option<Symbol>, ty: TypeId, precision: Option<Precision>, storage: Storage, pos: Pos) -> Self {
        Variable {
            name,
            ty,
            precision,
            storage,
            invariant: false,
            flat: false,
            centroid: false,
            location: None,
            index: None,
            assigned_first: false,
            is_temporary: false,
            mentions: 0,
            value: None,
            loop_role: LoopRole::None,
            pos,
        }
    }
}

/// One overload, shared by its prototypes and its definition.
#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub name: Symbol,
    pub return_type: TypeId,
    pub return_precision: Option<Precision>,
    /// The definition's, or else the first prototype's.
    pub parameters: List<VariableId>,
    pub body: Option<Block>,
    /// Every expression that sema built for the body.
    pub exprs: List<Expr>,
    /// The body's calls to the shader's functions.
    pub calls: List<CallSite>,
    pub samples_texture: bool,
    /// Set by the call graph.
    pub reach: Reach,
    pub pos: Pos,
}

impl Function {
    pub fn new(name: Symbol, return_type: TypeId, parameters: List<VariableId>, pos: Pos) -> Self {
        Function {
            name,
            return_type,
            return_precision: None,
            parameters,
            body: None,
            exprs: List::EMPTY,
            calls: List::EMPTY,
            samples_texture: false,
            reach: Reach::Reached,
            pos,
        }
    }
}

/// What the call graph says of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// `main` or a global initialiser leads to it.
    Reached,
    Unreached,
    /// Unreached, and it leads to recursion or to a function with no body. No output may have it.
    Broken,
}

#[derive(Clone, Copy)]
pub(crate) struct CallSite {
    /// `None` in a global initialiser.
    pub caller: Option<FunctionId>,
    pub callee: FunctionId,
    pub pos: Pos,
}
