//! Expressions.

use super::{BinaryOp, BuiltIn, Field, FunctionId, TypeId, UnaryOp, VariableId};
use crate::api::Precision;
use crate::base::arena::{Id, List};
use crate::base::source::Pos;

pub(crate) type ExprId = Id<Expr>;

/// The arguments of a call or constructor, in [`Shader::operands`](super::Shader::operands).
pub(crate) type Operands = List<ExprId>;

#[derive(Clone, Copy)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    /// Its name, literal or operator.
    pub pos: Pos,
    /// `None` for booleans, structs and what is made only of literals.
    pub precision: Option<Precision>,
    pub flags: ExprFlags,
    /// How deep sema found it to nest. The left operand of a `Binary` and the last of a
    /// `Conditional` add nothing, so a pass must follow those in a loop.
    pub depth: u16,
}

const _: () = assert!(size_of::<Expr>() == 28);

impl Expr {
    /// Whether it is a constant expression. One that is not a struct is an [`ExprKind::Constant`].
    pub fn is_constant(&self) -> bool {
        self.flags.contains(ExprFlags::CONSTANT)
    }

    pub fn has_effects(&self) -> bool {
        self.flags.contains(ExprFlags::EFFECTS)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct ExprFlags: u8 {
        /// A constant expression, as the language defines it.
        const CONSTANT = 1;
        /// It holds an assignment, `++`, `--` or a call to one of the shader's functions.
        const EFFECTS = 2;
        /// As sema built it, it is or holds a `Constant` that has a precision and no name.
        const PRECISE_LITERAL = 4;
        /// An `Index` that a rewrite made, and that counts through its array. It needs no clamp.
        const IN_RANGE = 8;
        /// A whole statement that the code has in parentheses, for a host that searches for them.
        const PARENTHESISED = 16;
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind {
    /// A scalar, vector or matrix whose components start at `value`, column by column. `name` is
    /// the `const` variable, where the expression is just its name.
    Constant {
        value: Id<Scalar>,
        name: Option<VariableId>,
    },
    Variable(VariableId),
    Unary(UnaryOp, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    /// `=`, or with an operator `+=` and its kin.
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    Index(ExprId, ExprId),
    Field(ExprId, Id<Field>),
    Swizzle(ExprId, Swizzle),
    /// Makes a value of the expression's type.
    Construct(Operands),
    BuiltIn(BuiltIn, Operands),
    Call(FunctionId, Operands),
    Helper(super::Helper, Operands),
}

/// One component of a constant. Its expression's type says how to read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Scalar(u32);

impl Scalar {
    /// `0.0`, `0` and `false`.
    pub const ZERO: Scalar = Scalar(0);

    pub const fn from_bits(bits: u32) -> Scalar {
        Scalar(bits)
    }

    /// May be infinite, and in GLSL ES 3.00 NaN.
    pub fn float(self) -> f32 {
        f32::from_bits(self.0)
    }

    pub fn int(self) -> i32 {
        self.0 as i32
    }

    pub fn uint(self) -> u32 {
        self.0
    }

    pub fn bool(self) -> bool {
        self.0 != 0
    }
}

impl From<f32> for Scalar {
    /// Processors differ in the NaN that they compute, and the code must not.
    fn from(value: f32) -> Scalar {
        if value.is_nan() { Scalar(0x7FC0_0000) } else { Scalar(value.to_bits()) }
    }
}

impl From<i32> for Scalar {
    fn from(value: i32) -> Scalar {
        Scalar(value as u32)
    }
}

impl From<u32> for Scalar {
    fn from(value: u32) -> Scalar {
        Scalar(value)
    }
}

impl From<bool> for Scalar {
    fn from(value: bool) -> Scalar {
        Scalar(value.into())
    }
}

/// One to four components of a vector, each from 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Swizzle {
    components: [u8; 4],
    len: u8,
}

impl Swizzle {
    pub fn new(components: &[u8]) -> Swizzle {
        let mut swizzle = Swizzle::default();
        components.iter().for_each(|&component| swizzle.push(component));
        swizzle
    }

    pub fn push(&mut self, component: u8) {
        self.components[usize::from(self.len)] = component;
        self.len += 1;
    }

    /// The letters of its components, and then padding.
    pub fn letters(self) -> [u8; 4] {
        self.components.map(|component| b"xyzw"[usize::from(component % 4)])
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.len.into()]
    }
}
