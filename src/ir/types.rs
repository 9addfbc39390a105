//! A shader's own types: its arrays and structs.

use std::collections::HashMap;

use super::{ScalarKind, TypeId};
use crate::api::{BlockLayout, Precision};
use crate::base::arena::{Arena, Id, List};
use crate::base::intern::Symbol;
use crate::base::source::Pos;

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
    /// Set if it is the members of a uniform block, and `name` the block's. No `Struct` statement defines it.
    pub block: Option<BlockLayout>,
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: Symbol,
    pub ty: TypeId,
    pub precision: Option<Precision>,
    /// For a block's member, what it, its block or the default says.
    pub row_major: bool,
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
    pub has_bool: bool,
    pub has_integer: bool,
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
        TypeId::BUILT_IN_COUNT + self.aggregates.len()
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
            contents.has_bool |= inner.has_bool;
            contents.has_integer |= inner.has_integer;
        }
        let id = self.structs.push(Struct {
            name,
            fields,
            ty: TypeId::from_index(self.len()),
            pos,
            is_local,
            in_const: false,
            block: None,
        });
        self.aggregates.push((Shape::Struct(id), contents));
        id
    }

    fn aggregate(&self, ty: TypeId) -> Option<&(Shape, Contents)> {
        self.aggregates.get(ty.index().wrapping_sub(TypeId::BUILT_IN_COUNT))
    }

    pub fn contents(&self, ty: TypeId) -> Contents {
        match self.aggregate(ty) {
            Some(&(_, contents)) => contents,
            None => Contents {
                size: ty.components().max(1) as u32,
                has_sampler: ty.is_sampler(),
                has_bool: ty.scalar_kind() == Some(ScalarKind::Bool),
                has_integer: ty.is_integer(),
                ..Contents::default()
            },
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

    /// Whether it is the type of a uniform block, or of an array of them.
    pub fn is_block(&self, ty: TypeId) -> bool {
        self.as_struct(self.without_array(ty)).is_some_and(|id| self.structs[id].block.is_some())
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
