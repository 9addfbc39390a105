//! Routines: the functions that the code defines for what HLSL has no one word for.

use std::collections::HashMap;

use crate::ir::{StructId, TypeId, Types};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Routine {
    /// Clamps an index: `(value, low, high)`.
    IntClamp,
    /// `mod`, by the types of its arguments.
    Mod(TypeId, TypeId),
    /// A division of integers, by the types of its result and its operands.
    Quotient(TypeId, TypeId, TypeId),
    NonZero(TypeId),
    /// `atan` of two arguments.
    Angle(TypeId),
    FaceForward(TypeId),
    /// The zero that stands for a derivative.
    NoDerivative(TypeId),
    /// Writes one element of a vector, matrix or array: `(inout whole, index, element)`.
    Store(TypeId),
    /// Reads one element of an array: `(whole, index)`.
    Load(TypeId),
    Equal(StructId),
    /// A struct's constructor.
    Make(StructId),
    /// A constructor that takes or gives a matrix in a way that HLSL's do not.
    Construct(TypeId, ArgumentTypes),
    Lookup(Sampling),
}

/// The types of a constructor's arguments, of which there are at most sixteen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ArgumentTypes {
    indices: [u8; 16],
    len: u8,
}

impl ArgumentTypes {
    /// Each is a scalar, vector or matrix type.
    pub fn of(types: impl Iterator<Item = TypeId>) -> Self {
        let mut indices = [0; 16];
        let len = indices.iter_mut().zip(types).map(|(place, ty)| *place = ty.index() as u8).count() as u8;
        ArgumentTypes { indices, len }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = TypeId> {
        self.indices[..self.len.into()].iter().map(|&index| TypeId::from_index(index.into()))
    }
}

/// A texture lookup.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sampling {
    pub is_cube: bool,
    pub projected: bool,
    pub coordinate: TypeId,
    /// How many arguments follow the coordinate: a bias, a level or two gradients.
    pub extras: u8,
    pub detail: Detail,
}

/// How a lookup picks its level of detail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    Gradient,
    Biased,
    Given,
    GivenGradients,
    Zero,
}

/// The routines that the code calls, by number. Each comes after those that it calls.
#[derive(Default)]
pub(super) struct Routines {
    list: Vec<Routine>,
    numbers: HashMap<Routine, usize, foldhash::fast::RandomState>,
}

impl Routines {
    pub fn clear(&mut self) {
        self.list.clear();
        self.numbers.clear();
    }

    pub fn all(&self) -> &[Routine] {
        &self.list
    }

    pub fn request(&mut self, routine: Routine) -> usize {
        *self.numbers.entry(routine).or_insert_with(|| {
            self.list.push(routine);
            self.list.len() - 1
        })
    }

    /// Asks for a struct's `==`, and for that of each struct in it.
    pub fn request_equality(&mut self, id: StructId, types: &Types) -> usize {
        if let Some(&known) = self.numbers.get(&Routine::Equal(id)) {
            return known;
        }
        for inner in types.fields[types.structs[id].fields].iter().filter_map(|field| types.as_struct(field.ty)) {
            self.request_equality(inner, types);
        }
        self.request(Routine::Equal(id))
    }
}
