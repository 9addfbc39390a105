//! How a `std140` buffer holds each type, and reading values out of one.
//!
//! | In the shader | In the buffer |
//! |---|---|
//! | `bool` | `uint` |
//! | `float[n]`, `vec2[n]` | `vec4[n]` |
//! | `mat3x2` | `mat3x4` |
//! | `row_major mat2x3` | `mat3x4`, its transpose |
//! | A struct | The same, with padding |

use naga::{Handle, MathFunction, Type};

use super::places::Data;
use super::types::{Members, kind_of};
use super::{Lowering, Value};
use crate::analysis::Std140;
use crate::api::BufferMember;
use crate::ir::{Field, ScalarKind, TypeId};

fn stored_primitive(ty: TypeId, row_major: bool, is_element: bool) -> TypeId {
    let padded = |size: usize| if size < 3 { 4 } else { size };
    if ty.is_matrix() {
        let (columns, rows) = if row_major { (ty.rows(), ty.columns()) } else { (ty.columns(), ty.rows()) };
        return TypeId::matrix(columns, padded(rows));
    }
    let kind = if kind_of(ty) == ScalarKind::Bool { ScalarKind::Uint } else { kind_of(ty) };
    TypeId::vector(kind, if is_element { padded(ty.rows()) } else { ty.rows() })
}

impl Lowering<'_> {
    /// The fields of a struct that have data, each with its offset, and the struct's size.
    fn stored_fields(&self, ty: TypeId, row_major: bool) -> (Vec<(usize, Field, u32)>, u32) {
        let (types, mut end, mut placed) = (&self.shader.types, 0, Vec::new());
        for id in types.as_struct(ty).into_iter().flat_map(|id| types.structs[id].fields.ids()) {
            let field = Field { row_major: row_major || types.fields[id].row_major, ..types.fields[id] };
            if self.has_data(field.ty) {
                let size = self.stored_size(field.ty, field.row_major);
                placed.push((id.index(), field, place(size, field.ty, &mut end)));
            }
        }
        (placed, end.next_multiple_of(Std140::VECTOR as u32))
    }

    /// The bytes of a type whose [`stored_type`](Self::stored_type) has been made. Samplers take none.
    pub(super) fn stored_size(&self, ty: TypeId, row_major: bool) -> u32 {
        match self.types.stored.get(&(ty, row_major)) {
            Some(&stored) => self.program.layouter[stored].size,
            None => self.types.std140.size(&self.shader.types, ty, row_major) as u32,
        }
    }

    pub(super) fn stored_type(&mut self, ty: TypeId, row_major: bool) -> Handle<Type> {
        if ty.is_primitive() {
            return self.plain_type(stored_primitive(ty, row_major, false));
        }
        if let Some(&known) = self.types.stored.get(&(ty, row_major)) {
            return known;
        }
        let stored = match self.shader.types.as_array(ty) {
            Some((element, length)) => {
                let base = match element.is_primitive() {
                    true => self.plain_type(stored_primitive(element, row_major, true)),
                    false => self.stored_type(element, row_major),
                };
                self.program.array_type(base, length)
            }
            None => self.stored_struct(ty, row_major),
        };
        self.types.stored.insert((ty, row_major), stored);
        stored
    }

    fn stored_struct(&mut self, ty: TypeId, row_major: bool) -> Handle<Type> {
        // The first pass makes the types whose sizes the second reads.
        let fields = self.stored_fields(ty, row_major).0;
        let stored: Vec<Handle<Type>> = fields.iter().map(|(_, it, _)| self.stored_type(it.ty, it.row_major)).collect();
        let ((fields, size), mut members) = (self.stored_fields(ty, row_major), Members::new());
        for ((index, field, offset), ty) in fields.into_iter().zip(stored) {
            let name = self.shader.names.text(field.name);
            self.types.fields[index].stored_member = members.push_at(self.program, name, ty, offset);
        }
        members.pad_to(self.program, size);
        let name = self.shader.types.as_struct(ty).and_then(|id| self.struct_name(id));
        members.finish(self.program, name)
    }

    /// Lists what a host fills of a value at `offset`. `name` is empty for a block.
    pub(super) fn list_members(&mut self, buffer: usize, name: &str, ty: TypeId, row_major: bool, offset: u32) {
        let (types, array) = (&self.shader.types, self.shader.types.as_array(ty));
        let element = types.without_array(ty);
        let stride = self.stored_size(element, row_major).next_multiple_of(Std140::VECTOR as u32);
        if !self.program.charge_name(name) {
        } else if let Some(data_type) = element.data_type() {
            self.program.layout.buffers[buffer].members.push(BufferMember {
                name: name.to_owned(),
                data_type,
                array_size: array.map(|(_, length)| length),
                offset,
                array_stride: array.map_or(0, |_| stride),
                matrix_stride: if element.is_matrix() { Std140::VECTOR as u32 } else { 0 },
                row_major: row_major && element.is_matrix(),
            });
        } else if let Some((_, length)) = array {
            for index in 0..length {
                self.list_members(buffer, &format!("{name}[{index}]"), element, row_major, offset + index * stride);
                if self.has_failed() {
                    return;
                }
            }
        } else {
            for (_, field, start) in self.stored_fields(ty, row_major).0 {
                let path = format!("{name}.{}", self.shader.names.text(field.name));
                self.list_members(buffer, path.trim_start_matches('.'), field.ty, field.row_major, offset + start);
            }
        }
    }

    /// What a pointer into a buffer leads to. Nothing writes a buffer, so a scalar, vector or matrix is read at once.
    pub(super) fn stored(&mut self, pointer: Value, ty: TypeId, row_major: bool, is_element: bool) -> Data {
        if !ty.is_primitive() {
            return Data::Stored { pointer, row_major };
        }
        let (stored, mut value) = (stored_primitive(ty, row_major, is_element), self.load(pointer));
        if ty.is_matrix() {
            let rows = if row_major { ty.columns() } else { ty.rows() };
            value = self.resize_matrix(value, stored, TypeId::matrix(stored.columns(), rows));
            return Data::Value(if row_major { self.math(MathFunction::Transpose, &[value]) } else { value });
        }
        value = self.prefix(value, stored.rows(), ty.rows());
        Data::Value(if kind_of(ty) == ScalarKind::Bool { self.convert(value, ScalarKind::Bool) } else { value })
    }
}

/// Puts `size` bytes after `end`, which it moves, and gives their offset.
pub(super) fn place(size: u32, ty: TypeId, end: &mut u32) -> u32 {
    let is_small = ty.is_scalar() || ty.is_vector() && ty.rows() == 2;
    let offset = end.next_multiple_of(if is_small { size } else { Std140::VECTOR as u32 });
    *end = offset + size;
    offset
}
