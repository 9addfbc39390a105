//! The types of GLSL ES 1.00.

use super::StructId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Void,
    /// A scalar is a vector of one.
    Vector(Scalar, usize),
    Matrix(usize),
    Sampler2D,
    SamplerCube,
    Struct(StructId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub base: Base,
    pub length: Option<usize>,
}

impl Type {
    pub const VOID: Type = Type::of(Base::Void);
    pub const FLOAT: Type = Type::vec(1);
    pub const INT: Type = Type::vector(Scalar::Int, 1);
    pub const BOOL: Type = Type::vector(Scalar::Bool, 1);
    pub const VEC4: Type = Type::vec(4);

    pub const fn of(base: Base) -> Type {
        Type { base, length: None }
    }

    pub const fn vector(scalar: Scalar, size: usize) -> Type {
        Type::of(Base::Vector(scalar, size))
    }

    pub const fn vec(size: usize) -> Type {
        Type::vector(Scalar::Float, size)
    }

    pub const fn array(self, length: usize) -> Type {
        Type { length: Some(length), ..self }
    }

    /// The type of the components, for a scalar, a vector or a matrix.
    pub fn scalar(self) -> Option<Scalar> {
        match (self.base, self.length) {
            (Base::Vector(scalar, _), None) => Some(scalar),
            (Base::Matrix(_), None) => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_basic(self) -> bool {
        self.scalar().is_some()
    }

    pub fn is_sampler(self) -> bool {
        matches!(self.base, Base::Sampler2D | Base::SamplerCube)
    }

    /// The columns and rows of one element. A vector is one column.
    pub fn shape(self) -> (usize, usize) {
        match self.base {
            Base::Vector(_, size) => (1, size),
            Base::Matrix(size) => (size, size),
            _ => (1, 1),
        }
    }

    pub fn components(self) -> usize {
        let (columns, rows) = self.shape();
        columns * rows
    }

    /// What `[]` gives, and how many of those there are.
    pub fn indexed(self) -> Option<(Type, usize)> {
        match (self.base, self.length) {
            (base, Some(length)) => Some((Type::of(base), length)),
            (Base::Matrix(size), None) => Some((Type::vec(size), size)),
            (Base::Vector(scalar, size @ 2..), None) => Some((Type::vector(scalar, 1), size)),
            _ => None,
        }
    }
}
