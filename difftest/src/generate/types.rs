//! Types, and their precisions.

use super::names::Meaning;
use super::{Choice, Generator};
use crate::program::{Base, Field, Sampler, Scalar, Struct, Type};

/// Keeps the code that sets or compares a value short.
const LARGEST_VALUE: usize = 24;

impl Generator {
    pub(super) fn integer(&mut self) -> Scalar {
        if self.is_300() && self.chance(45) { Scalar::Uint } else { Scalar::Int }
    }

    pub(super) fn matrix_type(&mut self, sizes: &[usize]) -> Type {
        let columns = self.pick(sizes);
        Type::matrix(columns, if self.is_300() { self.pick(sizes) } else { columns })
    }

    pub(super) fn basic_type(&mut self) -> Type {
        let scalar = match self.rng.u32(..if self.is_300() { 7 } else { 6 }) {
            0 => Scalar::Bool,
            1..4 => Scalar::Float,
            _ => self.integer(),
        };
        match self.roll(Choice::Type) {
            0..12 => self.matrix_type(&[2, 2, 2, 3, 3, 4]),
            12..55 => Type::vector(scalar, 1),
            _ => Type::vector(scalar, self.rng.usize(2..=4)),
        }
    }

    fn sampler_type(&mut self) -> Type {
        let count = if self.chance(15) {
            1
        } else if self.is_300() {
            usize::MAX
        } else {
            2
        };
        Type::of(Base::Sampler(self.pick(&Sampler::all().take(count).collect::<Vec<Sampler>>())))
    }

    /// A basic type, or a struct that can be named here.
    pub(super) fn named_type(&mut self, with_samplers: bool) -> Type {
        let as_type =
            |meaning: Meaning| if let Meaning::Struct(id) = meaning { Some(Type::of(Base::Struct(id))) } else { None };
        let fits = |&ty: &Type| with_samplers || !self.program.holds(ty, &Type::is_sampler);
        let structs: Vec<Type> = self.visible().filter_map(as_type).filter(fits).collect();
        let roll = if with_samplers && self.favours_samplers { self.rng.u32(10..60) } else { self.roll(Choice::Type) };
        match (roll, self.pick_late(&structs)) {
            (0..33, Some(ty)) => ty,
            (20..50, _) if with_samplers => self.sampler_type(),
            _ => self.basic_type(),
        }
    }

    pub(super) fn value_type(&mut self) -> Type {
        let element = self.named_type(false);
        self.maybe_array(element, if self.is_300() { 20 } else { 0 })
    }

    pub(super) fn maybe_array(&mut self, element: Type, percent: u32) -> Type {
        let samplers = self.program.holds(element, &Type::is_sampler);
        let length = self.rng.usize(1..=if samplers { 2 } else { 4 });
        let fits = length * self.program.size(element) <= LARGEST_VALUE;
        if fits && self.chance(percent) { element.array(length) } else { element }
    }

    pub(super) fn precision(&mut self, base: Base) -> &'static str {
        match base {
            Base::Void | Base::Struct(_) | Base::Vector(Scalar::Bool, _) => "",
            Base::Sampler(sampler) if ![Sampler::FLAT, Sampler::CUBE].contains(&sampler) => {
                self.pick(&["lowp ", "mediump ", "highp "])
            }
            _ => self.pick(&["", "", "", "", "", "lowp ", "mediump ", "highp "]),
        }
    }

    pub(super) fn new_struct(&mut self, is_named: bool, with_samplers: bool) -> Base {
        let mut fields: Vec<Field> = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            let (name, element) = (self.any_name(), self.named_type(with_samplers));
            // WebGL allows four levels of structs.
            let is_shallow = self
                .program
                .fields(element)
                .iter()
                .all(|field| self.program.fields(Type::of(field.ty.base)).is_empty());
            let element =
                if is_shallow && self.program.size(element) <= LARGEST_VALUE / 2 { element } else { Type::FLOAT };
            if fields.iter().all(|field| field.name != name) {
                fields.push(Field { name, ty: self.maybe_array(element, 14), precision: self.precision(element.base) });
            }
        }
        let id = self.program.structs.len();
        let name = if is_named { self.new_name() } else { String::new() };
        let name = if self.names_in_loops.contains(&name) { format!("Struct{id}") } else { name };
        if is_named {
            self.bind(&name, Meaning::Struct(id));
        }
        self.program.structs.push(Struct { name, fields });
        Base::Struct(id)
    }
}
