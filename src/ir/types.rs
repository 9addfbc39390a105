//! Types. Two types are the same exactly when their ids are.

use std::collections::HashMap;

use crate::api::DataType;
use crate::api::Precision;
use crate::base::arena::{Arena, Id, List};
use crate::base::intern::Symbol;
use crate::base::source::Pos;

/// What a scalar, vector or matrix is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScalarKind {
    Float,
    Int,
    Bool,
}

/// A built-in type has a fixed id; arrays and structs follow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

/// One built-in type. `rows` is 0 unless it is a scalar, vector or matrix.
struct Basic {
    scalar: Option<ScalarKind>,
    rows: u8,
    columns: u8,
    data_type: Option<DataType>,
}

const fn numeric(scalar: ScalarKind, rows: u8, columns: u8, data_type: DataType) -> Basic {
    Basic { scalar: Some(scalar), rows, columns, data_type: Some(data_type) }
}

const fn opaque(data_type: Option<DataType>) -> Basic {
    Basic { scalar: None, rows: 0, columns: 0, data_type }
}

const BASIC_COUNT: usize = 21;
/// The known words from here on are the keywords of the types, in the order of their ids.
const FIRST_KEYWORD: usize = Symbol::known("float").index();

static BASICS: [Basic; BASIC_COUNT] = [
    numeric(ScalarKind::Float, 1, 1, DataType::Float),
    numeric(ScalarKind::Float, 2, 1, DataType::Vec2),
    numeric(ScalarKind::Float, 3, 1, DataType::Vec3),
    numeric(ScalarKind::Float, 4, 1, DataType::Vec4),
    numeric(ScalarKind::Int, 1, 1, DataType::Int),
    numeric(ScalarKind::Int, 2, 1, DataType::IVec2),
    numeric(ScalarKind::Int, 3, 1, DataType::IVec3),
    numeric(ScalarKind::Int, 4, 1, DataType::IVec4),
    numeric(ScalarKind::Bool, 1, 1, DataType::Bool),
    numeric(ScalarKind::Bool, 2, 1, DataType::BVec2),
    numeric(ScalarKind::Bool, 3, 1, DataType::BVec3),
    numeric(ScalarKind::Bool, 4, 1, DataType::BVec4),
    numeric(ScalarKind::Float, 2, 2, DataType::Mat2),
    numeric(ScalarKind::Float, 3, 3, DataType::Mat3),
    numeric(ScalarKind::Float, 4, 4, DataType::Mat4),
    opaque(Some(DataType::Sampler2D)),
    opaque(Some(DataType::SamplerCube)),
    opaque(Some(DataType::SamplerExternalOes)),
    opaque(Some(DataType::Sampler2DRect)),
    opaque(None),
    opaque(None),
];

impl TypeId {
    pub const FLOAT: TypeId = TypeId(0);
    pub const VEC2: TypeId = TypeId(1);
    pub const VEC3: TypeId = TypeId(2);
    pub const VEC4: TypeId = TypeId(3);
    pub const INT: TypeId = TypeId(4);
    pub const BOOL: TypeId = TypeId(8);
    pub const MAT2: TypeId = TypeId(12);
    pub const MAT4: TypeId = TypeId(14);
    pub const SAMPLER_2D: TypeId = TypeId(15);
    pub const SAMPLER_CUBE: TypeId = TypeId(16);
    pub const SAMPLER_EXTERNAL: TypeId = TypeId(17);
    pub const SAMPLER_2D_RECT: TypeId = TypeId(18);
    pub const VOID: TypeId = TypeId(19);
    /// The type of whatever has had its error. No pass after sema meets it.
    pub const ERROR: TypeId = TypeId(20);

    /// A vector, or the scalar if `size` is 1.
    pub const fn vector(scalar: ScalarKind, size: usize) -> TypeId {
        TypeId(scalar as u32 * 4 + size as u32 - 1)
    }

    pub const fn matrix(size: usize) -> TypeId {
        TypeId(TypeId::MAT2.0 + size as u32 - 2)
    }

    /// The built-in type that a keyword names.
    pub fn from_keyword(word: Symbol) -> Option<TypeId> {
        let index = word.index().wrapping_sub(FIRST_KEYWORD);
        (index <= TypeId::VOID.index()).then_some(TypeId::from_index(index))
    }

    pub const fn from_index(index: usize) -> TypeId {
        TypeId(index as u32)
    }

    /// For side tables, which [`Types::len`] sizes.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    fn basic(self) -> Option<&'static Basic> {
        BASICS.get(self.index())
    }

    /// The GLSL spelling of a built-in type.
    pub const fn keyword(self) -> Option<&'static str> {
        if self.0 <= TypeId::VOID.0 {
            Some(Symbol::from_index(FIRST_KEYWORD + self.index()).known_text())
        } else {
            None
        }
    }

    pub fn data_type(self) -> Option<DataType> {
        self.basic()?.data_type
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar_kind(self) -> Option<ScalarKind> {
        self.basic()?.scalar
    }

    /// The size of a vector or of a matrix's column; 1 for a scalar; otherwise 0.
    pub fn rows(self) -> usize {
        self.basic().map_or(0, |basic| basic.rows.into())
    }

    /// The columns of a matrix; 1 for a scalar or vector; otherwise 0.
    pub fn columns(self) -> usize {
        self.basic().map_or(0, |basic| basic.columns.into())
    }

    /// The scalars in a scalar, vector or matrix; otherwise 0.
    pub fn components(self) -> usize {
        self.rows() * self.columns()
    }

    /// A scalar, vector or matrix.
    pub fn is_primitive(self) -> bool {
        self.0 <= TypeId::MAT4.0
    }

    pub fn is_scalar(self) -> bool {
        self.0 < TypeId::MAT2.0 && self.0.is_multiple_of(4)
    }

    pub fn is_vector(self) -> bool {
        self.0 < TypeId::MAT2.0 && !self.0.is_multiple_of(4)
    }

    pub fn is_matrix(self) -> bool {
        (TypeId::MAT2.0..=TypeId::MAT4.0).contains(&self.0)
    }

    /// A scalar, vector or matrix of `float` or `int`.
    pub fn is_numeric(self) -> bool {
        self.0 < TypeId::BOOL.0 || self.is_matrix()
    }

    pub fn is_sampler(self) -> bool {
        (TypeId::SAMPLER_2D.0..=TypeId::SAMPLER_2D_RECT.0).contains(&self.0)
    }

    /// An array or a struct.
    pub fn is_aggregate(self) -> bool {
        self.index() >= BASIC_COUNT
    }
}

pub(crate) type StructId = Id<Struct>;

#[derive(Clone, Copy)]
pub(crate) struct Struct {
    pub name: Option<Symbol>,
    pub fields: List<Field>,
    pub ty: TypeId,
    pub pos: Pos,
    /// Whether the source defines it inside a function, its parameter list included.
    pub is_local: bool,
    /// Whether its definition is the type of a `const` declaration.
    pub in_const: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: Symbol,
    pub ty: TypeId,
    pub precision: Option<Precision>,
    pub pos: Pos,
}

#[derive(Clone, Copy)]
enum Shape {
    Array { element: TypeId, length: u32 },
    Struct(StructId),
}

/// What a type holds at any depth, worked out once so that no query recurses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contents {
    /// Scalars and samplers in all, saturating.
    pub size: u32,
    /// Levels of struct: 1 for a struct of plain fields.
    pub struct_depth: u16,
    /// Whether it is or holds an array.
    pub has_array: bool,
    /// Whether it is or holds a sampler.
    pub has_sampler: bool,
}

/// The shader's arrays and structs. A type comes after the types that it holds.
#[derive(Default)]
pub(crate) struct Types {
    aggregates: Vec<(Shape, Contents)>,
    arrays: HashMap<(TypeId, u32), TypeId, foldhash::fast::RandomState>,
    pub structs: Arena<Struct>,
    pub fields: Arena<Field>,
}

impl Types {
    pub fn clear(&mut self) {
        self.aggregates.clear();
        self.arrays.clear();
        self.structs.clear();
        self.fields.clear();
    }

    /// One more than the highest type's index.
    pub fn len(&self) -> usize {
        BASIC_COUNT + self.aggregates.len()
    }

    pub fn array(&mut self, element: TypeId, length: u32) -> TypeId {
        let next = TypeId::from_index(self.len());
        let ty = *self.arrays.entry((element, length)).or_insert(next);
        if ty == next {
            let inner = self.contents(element);
            let contents = Contents { size: inner.size.saturating_mul(length), has_array: true, ..inner };
            self.aggregates.push((Shape::Array { element, length }, contents));
        }
        ty
    }

    pub fn add_struct(&mut self, name: Option<Symbol>, fields: List<Field>, pos: Pos, is_local: bool) -> StructId {
        let mut contents = Contents::default();
        for field in &self.fields[fields] {
            let inner = self.contents(field.ty);
            contents.size = contents.size.saturating_add(inner.size);
            contents.struct_depth = contents.struct_depth.max(inner.struct_depth.saturating_add(1));
            contents.has_array |= inner.has_array;
            contents.has_sampler |= inner.has_sampler;
        }
        let id = self.structs.push(Struct {
            name,
            fields,
            ty: TypeId::from_index(self.len()),
            pos,
            is_local,
            in_const: false,
        });
        self.aggregates.push((Shape::Struct(id), contents));
        id
    }

    fn aggregate(&self, ty: TypeId) -> Option<&(Shape, Contents)> {
        self.aggregates.get(ty.index().wrapping_sub(BASIC_COUNT))
    }

    pub fn contents(&self, ty: TypeId) -> Contents {
        match self.aggregate(ty) {
            Some(&(_, contents)) => contents,
            None => {
                Contents { size: ty.components().max(1) as u32, has_sampler: ty.is_sampler(), ..Contents::default() }
            }
        }
    }

    /// The element type and the length of an array.
    pub fn as_array(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        match self.aggregate(ty)?.0 {
            Shape::Array { element, length } => Some((element, length)),
            Shape::Struct(_) => None,
        }
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<StructId> {
        match self.aggregate(ty)?.0 {
            Shape::Struct(id) => Some(id),
            Shape::Array { .. } => None,
        }
    }

    /// An array's element type, or any other type itself.
    pub fn without_array(&self, ty: TypeId) -> TypeId {
        self.as_array(ty).map_or(ty, |(element, _)| element)
    }

    /// What `[]` gives on an array, vector or matrix, and how many of them there are.
    pub fn indexed(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        match ty.scalar_kind() {
            Some(scalar) if ty.is_matrix() => Some((TypeId::vector(scalar, ty.rows()), ty.columns() as u32)),
            Some(scalar) if ty.is_vector() => Some((TypeId::vector(scalar, 1), ty.rows() as u32)),
            _ => self.as_array(ty),
        }
    }
}
