//! The shader's types as naga's. A struct loses its samplers, which travel beside it.

use std::collections::HashMap;
use std::num::NonZeroU32;

use naga::proc::Alignment;
use naga::{ArraySize, Binding, Handle, StructMember, Type, TypeInner, VectorSize};

use super::Lowering;
use super::program::Program;
use crate::analysis::Std140;
use crate::base::limits;
use crate::ir::{ScalarKind, StructId, TypeId, Types};
use crate::plan::Format;

/// Where a field is in what its struct becomes.
#[derive(Clone, Copy, Default)]
pub(super) struct FieldPlace {
    pub member: u32,
    /// The same in a buffer, where the struct has padding.
    pub stored_member: u32,
    pub samplers_before: usize,
}

pub(super) struct TypeTable {
    /// By type: how many samplers it is or holds.
    samplers: Vec<usize>,
    plain: Vec<Option<Handle<Type>>>,
    /// How a buffer holds each type, with its matrices by row or by column.
    pub stored: HashMap<(TypeId, bool), Handle<Type>>,
    /// By field.
    pub fields: Vec<FieldPlace>,
    pub std140: Std140,
}

impl TypeTable {
    pub fn new(types: &Types) -> TypeTable {
        let mut table = TypeTable {
            samplers: Vec::new(),
            plain: vec![None; types.len()],
            stored: HashMap::new(),
            fields: vec![FieldPlace::default(); types.fields.len()],
            std140: Std140::default(),
        };
        table.std140.measure(types);
        for ty in (0..types.len()).map(TypeId::from_index) {
            let count = match (types.as_array(ty), types.as_struct(ty)) {
                (Some((element, length)), _) => table.samplers(element).saturating_mul(length as usize),
                (_, Some(id)) => table.place_fields(types, id),
                _ => ty.is_sampler().into(),
            };
            table.samplers.push(count);
        }
        table
    }

    fn place_fields(&mut self, types: &Types, id: StructId) -> usize {
        let mut next = FieldPlace::default();
        for field in types.structs[id].fields.ids() {
            let ty = types.fields[field].ty;
            self.fields[field.index()] = next;
            next.member += u32::from(self.has_data(types, ty));
            next.samplers_before = next.samplers_before.saturating_add(self.samplers(ty));
        }
        next.samplers_before
    }

    pub fn samplers(&self, ty: TypeId) -> usize {
        self.samplers[ty.index()]
    }

    /// Whether anything is left of a type once its samplers are out.
    pub fn has_data(&self, types: &Types, ty: TypeId) -> bool {
        types.contents(ty).size as usize > self.samplers(ty)
    }
}

pub(super) fn scalar(kind: ScalarKind) -> naga::Scalar {
    match kind {
        ScalarKind::Float => naga::Scalar::F32,
        ScalarKind::Int => naga::Scalar::I32,
        ScalarKind::Uint => naga::Scalar::U32,
        ScalarKind::Bool => naga::Scalar::BOOL,
    }
}

pub(super) fn vector_size(size: usize) -> VectorSize {
    match size {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

/// What a scalar, vector or matrix is made of.
pub(super) fn kind_of(ty: TypeId) -> ScalarKind {
    ty.scalar_kind().unwrap_or(ScalarKind::Float)
}

/// A scalar or vector of the same size, made of `kind`.
pub(super) fn with_kind(ty: TypeId, kind: ScalarKind) -> TypeId {
    TypeId::vector(kind, ty.rows())
}

impl Program {
    pub fn primitive_type(&mut self, ty: TypeId) -> Handle<Type> {
        let (scalar, size) = (scalar(kind_of(ty)), vector_size(ty.rows()));
        let inner = match ty {
            _ if ty.is_matrix() => TypeInner::Matrix { columns: vector_size(ty.columns()), rows: size, scalar },
            _ if ty.is_vector() => TypeInner::Vector { size, scalar },
            _ => TypeInner::Scalar(scalar),
        };
        self.add_type(None, inner)
    }

    pub fn array_type(&mut self, base: Handle<Type>, length: u32) -> Handle<Type> {
        if self.target.format == Format::Wgsl {
            self.fits(length as usize, limits::module::WGSL_ELEMENTS);
        }
        let size = ArraySize::Constant(NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN));
        self.add_type(None, TypeInner::Array { base, size, stride: self.layouter[base].to_stride() })
    }
}

/// The members of a struct, each where WGSL would put it: naga writes no attribute that says otherwise.
pub(super) struct Members {
    pub list: Vec<StructMember>,
    end: u32,
    alignment: Alignment,
}

impl Members {
    pub fn new() -> Members {
        Members { list: Vec::new(), end: 0, alignment: Alignment::ONE }
    }

    /// Gives the member's index.
    pub fn push(&mut self, program: &mut Program, name: &str, ty: Handle<Type>, binding: Option<Binding>) -> u32 {
        let layout = program.layouter[ty];
        let offset = layout.alignment.round_up(self.end);
        (self.end, self.alignment) = (offset.saturating_add(layout.size), self.alignment.max(layout.alignment));
        self.list.push(StructMember { name: Some(name.to_owned()), ty, binding, offset });
        program.fits(self.list.len(), limits::module::MEMBERS);
        program.charge_name(name);
        self.list.len() as u32 - 1
    }

    /// The same, after whatever padding puts it at `offset`.
    pub fn push_at(&mut self, program: &mut Program, name: &str, ty: Handle<Type>, offset: u32) -> u32 {
        self.pad(program, program.layouter[ty].alignment, offset);
        self.push(program, name, ty, None)
    }

    pub fn pad_to(&mut self, program: &mut Program, size: u32) {
        self.pad(program, self.alignment, size);
    }

    fn pad(&mut self, program: &mut Program, next: Alignment, offset: u32) {
        while next.round_up(self.end) < offset && !program.has_failed() {
            let word = program.primitive_type(TypeId::UINT);
            self.push(program, "padding", word, None);
        }
    }

    pub fn finish(self, program: &mut Program, name: Option<String>) -> Handle<Type> {
        program.add_type(name, TypeInner::Struct { members: self.list, span: self.alignment.round_up(self.end) })
    }
}

impl Lowering<'_> {
    pub(super) fn has_data(&self, ty: TypeId) -> bool {
        self.types.has_data(&self.shader.types, ty)
    }

    pub(super) fn struct_name(&self, id: StructId) -> Option<String> {
        self.shader.types.structs[id].name.map(|name| self.shader.names.text(name).to_owned())
    }

    /// The type of a value outside a buffer. It must have data.
    pub(super) fn plain_type(&mut self, ty: TypeId) -> Handle<Type> {
        if let Some(known) = self.types.plain[ty.index()] {
            return known;
        }
        let types = &self.shader.types;
        let handle = if let Some((element, length)) = types.as_array(ty) {
            let base = self.plain_type(element);
            self.program.array_type(base, length)
        } else if let Some(id) = types.as_struct(ty) {
            let mut members = Members::new();
            for field in &types.fields[types.structs[id].fields] {
                if self.has_data(field.ty) {
                    let ty = self.plain_type(field.ty);
                    members.push(self.program, self.shader.names.text(field.name), ty, None);
                }
            }
            let name = self.struct_name(id);
            members.finish(self.program, name)
        } else {
            self.program.primitive_type(ty)
        };
        *self.types.plain[ty.index()].insert(handle)
    }
}
