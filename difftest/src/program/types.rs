//! The types of GLSL ES.

use super::StructId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Bool,
    Uint,
}

impl Scalar {
    /// What stands before `vec` and `sampler`.
    pub fn prefix(self) -> &'static str {
        ["", "i", "b", "u"][self as usize]
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Scalar::Int | Scalar::Uint)
    }

    /// The integer of this type that has the low 32 bits of `whole`.
    pub fn wrap(self, whole: i64) -> f64 {
        if self == Scalar::Uint { f64::from(whole as u32) } else { f64::from(whole as i32) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    Flat,
    Cube,
    Volume,
    Layers,
}

/// The scalar is what a texel holds, or `Bool` for a shadow sampler, which compares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler(pub Image, pub Scalar);

impl Sampler {
    pub const FLAT: Sampler = Sampler(Image::Flat, Scalar::Float);
    pub const CUBE: Sampler = Sampler(Image::Cube, Scalar::Float);

    /// The two of GLSL ES 1.00 come first.
    pub fn all() -> impl Iterator<Item = Sampler> {
        let images = |scalar: Scalar| {
            [Image::Flat, Image::Cube, Image::Volume, Image::Layers].map(|image| Sampler(image, scalar))
        };
        let all = [Scalar::Float, Scalar::Int, Scalar::Uint, Scalar::Bool].into_iter().flat_map(images);
        all.filter(|&sampler| sampler != Sampler(Image::Volume, Scalar::Bool))
    }

    pub fn is_shadow(self) -> bool {
        self.1 == Scalar::Bool
    }

    /// The components that find a texel.
    pub fn coordinates(self) -> usize {
        if self.0 == Image::Flat { 2 } else { 3 }
    }

    /// The components of an offset or a gradient.
    pub fn axes(self) -> usize {
        if matches!(self.0, Image::Flat | Image::Layers) { 2 } else { 3 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Void,
    /// A scalar is a vector of one.
    Vector(Scalar, usize),
    /// Its columns and rows.
    Matrix(usize, usize),
    Sampler(Sampler),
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

    pub const fn matrix(columns: usize, rows: usize) -> Type {
        Type::of(Base::Matrix(columns, rows))
    }

    pub const fn array(self, length: usize) -> Type {
        Type { length: Some(length), ..self }
    }

    /// The type of the components, for a scalar, a vector or a matrix.
    pub fn scalar(self) -> Option<Scalar> {
        match (self.base, self.length) {
            (Base::Vector(scalar, _), None) => Some(scalar),
            (Base::Matrix(..), None) => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_basic(self) -> bool {
        self.scalar().is_some()
    }

    pub fn is_integer(self) -> bool {
        self.scalar().is_some_and(Scalar::is_integer)
    }

    pub fn is_matrix(self) -> bool {
        matches!((self.base, self.length), (Base::Matrix(..), None))
    }

    pub fn is_array(self) -> bool {
        self.length.is_some()
    }

    pub fn is_sampler(self) -> bool {
        matches!(self.base, Base::Sampler(_))
    }

    /// The columns and rows of one element. A vector is one column.
    pub fn shape(self) -> (usize, usize) {
        match self.base {
            Base::Vector(_, size) => (1, size),
            Base::Matrix(columns, rows) => (columns, rows),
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
            (Base::Matrix(columns, rows), None) => Some((Type::vec(rows), columns)),
            (Base::Vector(scalar, size @ 2..), None) => Some((Type::vector(scalar, 1), size)),
            _ => None,
        }
    }
}
