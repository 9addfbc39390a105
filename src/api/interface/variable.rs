//! The nodes of the tree.

use std::fmt;
use std::ops::Range;

use super::{Interface, MemberLayout, Name, SourcePosition, Span};
use crate::api::{DataType, Precision};

/// How a varying is spread over a primitive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// `smooth`, or no qualifier.
    #[default]
    Smooth,
    /// `centroid`, without `flat`.
    Centroid,
    /// `flat`, with or without `centroid`.
    Flat,
}

/// A variable of an [`Interface`], a field of a struct, or a member of a block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShaderVariable<'a> {
    /// Its name in the source.
    pub name: &'a str,
    /// Its name in the code.
    pub mapped_name: &'a str,
    /// Its type, or its elements' type. A struct has none.
    pub data_type: Option<DataType>,
    /// As declared, or the default that held there. Booleans and structs have none.
    pub precision: Option<Precision>,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
    /// The name of its struct in the source, if that has one.
    pub struct_name: Option<&'a str>,
    /// The same in the code.
    pub mapped_struct_name: Option<&'a str>,
    /// The fields of its struct.
    pub fields: ShaderVariables<'a>,
    /// Whether an expression names it, even in a function that nothing calls. A field has its variable's.
    pub static_use: bool,
    /// Whether `main`, a function that it reaches or a global initialiser names it. A field has its variable's.
    pub active: bool,
    /// What `layout(location = n)` says.
    pub location: Option<u32>,
    /// What `layout(index = n)` says.
    pub index: Option<u32>,
    /// A varying's interpolation.
    pub interpolation: Interpolation,
    /// Whether it is an invariant varying: by its qualifier, by `invariant x;` or by the pragma.
    pub invariant: bool,
    /// Whether it is a block's member whose matrices, at any depth, are stored row by row.
    pub row_major: bool,
    /// Where it lies in the buffer, if it is in a `std140` block.
    pub layout: Option<MemberLayout>,
    /// Its name in its declaration; for a built-in, its first active use.
    pub declared_at: SourcePosition,
}

/// The variables of one list, or the fields of one variable.
#[derive(Clone)]
pub struct ShaderVariables<'a> {
    pub(super) interface: &'a Interface,
    /// Into the interface's entries.
    pub(crate) indices: Range<usize>,
}

impl<'a> Iterator for ShaderVariables<'a> {
    type Item = ShaderVariable<'a>;

    #[inline]
    fn next(&mut self) -> Option<ShaderVariable<'a>> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<ShaderVariable<'a>> {
        Some(self.interface.entries.get(self.indices.nth(skipped)?)?.view(self.interface))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for ShaderVariables<'_> {}

impl fmt::Debug for ShaderVariables<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}

/// A [`ShaderVariable`] as it is stored.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub name: Name,
    pub data_type: Option<DataType>,
    pub precision: Option<Precision>,
    pub array_size: Option<u32>,
    pub struct_name: Name,
    pub fields: Span,
    pub static_use: bool,
    pub active: bool,
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub interpolation: Interpolation,
    pub invariant: bool,
    pub row_major: bool,
    pub layout: Option<MemberLayout>,
    pub declared_at: SourcePosition,
}

impl Entry {
    /// Its length as an array, or 1.
    pub fn length(&self) -> u32 {
        self.array_size.unwrap_or(1)
    }

    #[inline]
    pub fn view<'a>(&self, interface: &'a Interface) -> ShaderVariable<'a> {
        ShaderVariable {
            name: interface.text(self.name.source),
            mapped_name: interface.text(self.name.mapped),
            data_type: self.data_type,
            precision: self.precision,
            array_size: self.array_size,
            struct_name: interface.optional_text(self.struct_name.source),
            mapped_struct_name: interface.optional_text(self.struct_name.mapped),
            fields: interface.variables(self.fields),
            static_use: self.static_use,
            active: self.active,
            location: self.location,
            index: self.index,
            interpolation: self.interpolation,
            invariant: self.invariant,
            row_major: self.row_major,
            layout: self.layout,
            declared_at: self.declared_at,
        }
    }
}
