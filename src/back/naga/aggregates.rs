//! What is done to an array or struct part by part. An array takes a loop, so the code does not grow with its length.

use naga::{BinaryOperator, Expression, RelationalFunction};

use super::places::{Data, Place};
use super::{Lowering, Value};
use crate::ir::TypeId;

impl Lowering<'_> {
    /// Runs what `each` adds for every index below `length`.
    fn for_each_index(&mut self, length: u32, each: impl FnOnce(&mut Self, Value)) {
        let (counter, zero) = (self.temporary(TypeId::UINT), self.uint(0));
        self.store(counter, zero);
        let body = self.block(|this| {
            let index = this.load(counter);
            each(this, index);
        });
        let (continuing, is_done) = self.nested(|this| {
            let (index, one, length) = (this.load(counter), this.uint(1), this.uint(length));
            let next = this.binary(BinaryOperator::Add, index, one);
            this.store(counter, next);
            this.binary(BinaryOperator::GreaterEqual, next, length)
        });
        self.push_loop(body, continuing, Some(is_done));
    }

    /// Reads all of an array or struct out of a buffer.
    pub(super) fn read_stored(&mut self, pointer: Value, ty: TypeId, row_major: bool) -> Value {
        let (types, whole) = (&self.shader.types, Place::from(Data::Stored { pointer, row_major }));
        let is_plain = !row_major && !types.contents(ty).has_bool && self.stored_type(ty, false) == self.plain_type(ty);
        if is_plain || self.has_failed() {
            return self.load(pointer);
        }
        if let Some((element, length)) = types.as_array(ty) {
            let copy = self.temporary(ty);
            self.for_each_index(length, |this, index| {
                let [source, target] = [whole, Data::Pointer(copy).into()].map(|it| this.element(it, ty, index).data);
                let value = this.read_value(source, element);
                this.write(target, value);
            });
            return self.load(copy);
        }
        let fields = types.as_struct(ty).into_iter().flat_map(|id| types.structs[id].fields.ids());
        let members: Vec<Value> = fields
            .filter_map(|field| {
                let data = self.field(whole.clone(), field).data;
                self.read(data, types.fields[field].ty)
            })
            .collect();
        self.compose(ty, &members)
    }

    /// Whether two values of any type are equal, as one `bool`.
    pub(super) fn equal(&mut self, ty: TypeId, left: Value, right: Value) -> Value {
        let types = &self.shader.types;
        if ty.is_scalar() || self.has_failed() {
            return self.binary(BinaryOperator::Equal, left, right);
        }
        if ty.is_vector() {
            let argument = self.binary(BinaryOperator::Equal, left, right);
            return self.emit(Expression::Relational { fun: RelationalFunction::All, argument }, &[argument]);
        }
        if let Some((element, length)) = types.as_array(ty) {
            return self.equal_arrays(ty, element, length, [left, right]);
        }
        let parts: Vec<TypeId> = match types.as_struct(ty) {
            Some(id) => types.fields[types.structs[id].fields].iter().map(|field| field.ty).collect(),
            None => vec![TypeId::vector(crate::ir::ScalarKind::Float, ty.rows()); ty.columns()],
        };
        let mut all = None;
        for (index, ty) in parts.into_iter().enumerate() {
            let [left, right] = [left, right].map(|whole| self.part(whole, index));
            let is_equal = self.equal(ty, left, right);
            all = Some(all.map_or(is_equal, |all| self.binary(BinaryOperator::LogicalAnd, all, is_equal)));
        }
        all.unwrap_or_else(|| self.bool(true))
    }

    fn equal_arrays(&mut self, ty: TypeId, element: TypeId, length: u32, operands: [Value; 2]) -> Value {
        let (all, yes) = (self.temporary(TypeId::BOOL), self.bool(true));
        self.store(all, yes);
        // Indexing a value would copy it on every trip.
        let copies = operands.map(|operand| {
            let copy = self.temporary(ty);
            self.store(copy, operand);
            copy
        });
        self.for_each_index(length, |this, index| {
            let [left, right] = copies.map(|copy| {
                let data = this.element(Data::Pointer(copy).into(), ty, index).data;
                this.read_value(data, element)
            });
            let (so_far, is_equal) = (this.load(all), this.equal(element, left, right));
            let both = this.binary(BinaryOperator::LogicalAnd, so_far, is_equal);
            this.store(all, both);
        });
        self.load(all)
    }
}
