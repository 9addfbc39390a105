//! Variables and their parts: finding them, reading them and writing them.

use naga::{Constant, Expression, GlobalVariable, Handle};

use super::{Lowering, Value};
use crate::base::arena::Id;
use crate::ir::*;

/// What a variable has become.
#[derive(Clone)]
pub(super) enum Home {
    Constant(Handle<Constant>),
    Private(Handle<GlobalVariable>),
    /// Its member of the block of uniforms, if it has data, and where its samplers start.
    Uniform {
        member: Option<(Handle<GlobalVariable>, u32)>,
        first_sampler: usize,
    },
    /// A block, or each of an array of them.
    Blocks(Vec<Handle<GlobalVariable>>),
    /// In the function being made.
    Local(Place),
}

#[derive(Clone, Copy)]
pub(super) enum Data {
    /// It holds only samplers.
    None,
    Value(Value),
    Pointer(Value),
    /// Several components of the vector at a pointer.
    Swizzled(Value, Swizzle),
    /// An array or struct in a buffer.
    Stored {
        pointer: Value,
        row_major: bool,
    },
    /// An array of blocks.
    Blocks(VariableId),
}

/// An index to samplers that is known only when the shader runs.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub index: Value,
    pub length: u32,
    /// The samplers in each element.
    pub stride: usize,
}

/// What an expression names, once its indices have been evaluated.
#[derive(Clone)]
pub(super) struct Place {
    pub data: Data,
    /// Where its samplers start in `Lowering::samplers`, if each of the `choices` is 0.
    pub first_sampler: usize,
    pub choices: Vec<Choice>,
}

impl From<Data> for Place {
    fn from(data: Data) -> Place {
        Place { data, first_sampler: 0, choices: Vec::new() }
    }
}

impl Lowering<'_> {
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        match self.shader.exprs[id].kind {
            _ if self.has_failed() => Data::None.into(),
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Field(base, field) => {
                let base = self.place(base);
                self.field(base, field)
            }
            ExprKind::Swizzle(base, swizzle) => {
                let base = self.place(base).data;
                self.components(base, swizzle).into()
            }
            ExprKind::Index(base, index) => {
                let (ty, base) = (self.type_of(base), self.place(base));
                match self.shader.constant_value(index) {
                    Some(index) => self.fixed_element(base, ty, index[0].uint() as usize),
                    None => {
                        let index = self.value(index);
                        self.element(base, ty, index)
                    }
                }
            }
            ExprKind::Binary(BinaryOp::Comma, left, right) if self.types.samplers(self.type_of(id)) > 0 => {
                self.run(left);
                self.place(right)
            }
            ExprKind::Constant { .. }
            | ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Assign(..)
            | ExprKind::Conditional(..)
            | ExprKind::Construct(_)
            | ExprKind::BuiltIn(..)
            | ExprKind::Call(..)
            | ExprKind::Helper(..) => Data::Value(self.value(id)).into(),
        }
    }

    pub(super) fn variable(&mut self, id: VariableId) -> Place {
        let ty = self.shader.variables[id].ty;
        match self.homes[id.index()] {
            Some(Home::Local(ref place)) => place.clone(),
            Some(Home::Constant(constant)) => Data::Value(self.leaf(Expression::Constant(constant))).into(),
            Some(Home::Private(global)) => Data::Pointer(self.leaf(Expression::GlobalVariable(global))).into(),
            Some(Home::Uniform { member, first_sampler }) => {
                let data = member.map_or(Data::None, |(global, member)| {
                    let block = self.leaf(Expression::GlobalVariable(global));
                    let pointer = self.part(block, member as usize);
                    self.stored(pointer, ty, false, false)
                });
                Place { first_sampler, ..data.into() }
            }
            Some(Home::Blocks(_)) if self.shader.types.as_array(ty).is_some() => Data::Blocks(id).into(),
            Some(Home::Blocks(_)) => self.uniform_block(id, 0).into(),
            // A `switch` can jump over a declaration, so a local is made where it is first named.
            None => {
                let place = Place::from(Data::Pointer(self.local(self.name_of(id), ty)));
                self.homes[id.index()] = Some(Home::Local(place.clone()));
                place
            }
        }
    }

    fn uniform_block(&mut self, id: VariableId, index: usize) -> Data {
        let Some(Home::Blocks(globals)) = &self.homes[id.index()] else { return Data::None };
        Data::Stored { pointer: self.leaf(Expression::GlobalVariable(globals[index])), row_major: false }
    }

    pub(super) fn field(&mut self, base: Place, id: Id<Field>) -> Place {
        let (field, found) = (self.shader.types.fields[id], self.types.fields[id.index()]);
        let data = match base.data {
            _ if !self.has_data(field.ty) => Data::None,
            Data::Value(value) => Data::Value(self.part(value, found.member as usize)),
            Data::Pointer(pointer) => Data::Pointer(self.part(pointer, found.member as usize)),
            Data::Stored { pointer, row_major } => {
                let pointer = self.part(pointer, found.stored_member as usize);
                self.stored(pointer, field.ty, row_major || field.row_major, false)
            }
            Data::None | Data::Swizzled(..) | Data::Blocks(_) => Data::None,
        };
        Place { data, first_sampler: base.first_sampler + found.samplers_before, ..base }
    }

    fn components(&mut self, base: Data, swizzle: Swizzle) -> Data {
        match (base, swizzle.components()) {
            (Data::Value(vector), picked) => Data::Value(self.swizzle(vector, picked)),
            (Data::Pointer(pointer), &[only]) => Data::Pointer(self.part(pointer, only.into())),
            (Data::Pointer(pointer), _) => Data::Swizzled(pointer, swizzle),
            (Data::Swizzled(pointer, inner), picked) => {
                let picked: Vec<u8> = picked.iter().map(|&at| inner.components()[usize::from(at)]).collect();
                self.components(Data::Pointer(pointer), Swizzle::new(&picked))
            }
            (Data::None | Data::Stored { .. } | Data::Blocks(_), _) => Data::None,
        }
    }

    /// An element of the array, vector or matrix of type `ty`.
    pub(super) fn fixed_element(&mut self, base: Place, ty: TypeId, index: usize) -> Place {
        let element = self.shader.types.indexed(ty).map_or(ty, |(element, _)| element);
        let data = match base.data {
            Data::None => Data::None,
            Data::Value(value) => Data::Value(self.part(value, index)),
            Data::Pointer(pointer) => Data::Pointer(self.part(pointer, index)),
            Data::Swizzled(..) => self.components(base.data, Swizzle::new(&[index as u8])),
            Data::Stored { pointer, row_major } => {
                let pointer = self.part(pointer, index);
                self.stored(pointer, element, row_major, true)
            }
            Data::Blocks(id) => self.uniform_block(id, index),
        };
        Place { data, first_sampler: base.first_sampler + index * self.types.samplers(element), ..base }
    }

    /// The same, for an index that a rewrite has clamped.
    pub(super) fn element(&mut self, mut base: Place, ty: TypeId, index: Value) -> Place {
        let (element, length) = self.shader.types.indexed(ty).unwrap_or((ty, 1));
        let access = |this: &mut Self, base: Value, index: Value| {
            this.emit_unnamed(Expression::Access { base, index }, &[base, index])
        };
        base.data = match base.data {
            Data::Value(value) => Data::Value(self.emit(Expression::Access { base: value, index }, &[value, index])),
            Data::Pointer(pointer) => Data::Pointer(access(self, pointer, index)),
            Data::Swizzled(pointer, swizzle) => {
                let picked: Vec<Scalar> = swizzle.components().iter().map(|&it| i32::from(it).into()).collect();
                let picked = self.literal(TypeId::vector(ScalarKind::Int, picked.len()), &picked);
                let index = access(self, picked, index);
                Data::Pointer(access(self, pointer, index))
            }
            Data::Stored { pointer, row_major } => {
                let pointer = access(self, pointer, index);
                self.stored(pointer, element, row_major, true)
            }
            Data::None | Data::Blocks(_) => Data::None,
        };
        let stride = self.types.samplers(element);
        if stride > 0 && length > 1 {
            base.choices.push(Choice { index, length, stride });
        }
        base
    }

    /// There is no value if `ty` holds only samplers.
    pub(super) fn read(&mut self, data: Data, ty: TypeId) -> Option<Value> {
        match data {
            Data::None | Data::Blocks(_) => None,
            Data::Value(value) => Some(value),
            Data::Pointer(pointer) => Some(self.load(pointer)),
            Data::Swizzled(pointer, swizzle) => {
                let vector = self.load(pointer);
                Some(self.swizzle(vector, swizzle.components()))
            }
            Data::Stored { pointer, row_major } => Some(self.read_stored(pointer, ty, row_major)),
        }
    }

    pub(super) fn read_value(&mut self, data: Data, ty: TypeId) -> Value {
        self.read(data, ty).unwrap_or_else(|| self.bool(false))
    }

    pub(super) fn write(&mut self, data: Data, value: Value) {
        if let Data::Pointer(pointer) = data {
            self.store(pointer, value);
        } else if let Data::Swizzled(vector, swizzle) = data {
            for (index, &component) in swizzle.components().iter().enumerate() {
                let (pointer, value) = (self.part(vector, component.into()), self.part(value, index));
                self.store(pointer, value);
            }
        }
    }
}
