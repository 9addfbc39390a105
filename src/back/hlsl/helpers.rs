//! The functions that lowered code calls besides the shader's own.
//!
//! A call names one by a [`FunctionId`] that no function of the shader can have. Asking for a
//! helper does not put it in the code: the writer defines only those that it meets a call to.

use std::collections::HashMap;

use crate::ir::{FunctionId, StructId, TypeId, Types};

const FIRST_ID: usize = 1 << 30;

/// HLSL's `mul`.
pub(super) const MUL: FunctionId = FunctionId::new(FIRST_ID - 1);
/// HLSL's cast to the type of the call. It spreads a scalar over a value of any type.
pub(super) const CAST: FunctionId = FunctionId::new(FIRST_ID - 2);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    /// Clamps an index: `(value, low, high)`.
    IntClamp,
    /// `mod`, by the types of its arguments.
    Mod(TypeId, TypeId),
    /// `atan` of two arguments.
    Angle(TypeId),
    FaceForward(TypeId),
    /// The zero that stands for a derivative.
    NoDerivative(TypeId),
    /// Writes one element of a vector or matrix: `(inout whole, index, element)`.
    Store(TypeId),
    Equal(StructId),
    /// A struct's constructor.
    Make(StructId),
    /// A constructor that takes or gives a matrix in a way that HLSL's do not.
    Construct(TypeId, ArgumentTypes),
    Lookup(Lookup),
}

/// The types of a constructor's arguments, of which there are at most sixteen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct ArgumentTypes {
    indices: [u8; 16],
    len: u8,
}

impl ArgumentTypes {
    /// Adds a scalar, vector or matrix type.
    pub fn push(&mut self, ty: TypeId) {
        self.indices[usize::from(self.len)] = ty.index() as u8;
        self.len += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = TypeId> {
        self.indices[..self.len.into()].iter().map(|&index| TypeId::from_index(index.into()))
    }
}

/// A texture lookup. A 2D one is projective if its coordinate is longer than a `vec2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lookup {
    pub is_cube: bool,
    pub coordinate: TypeId,
    /// Whether the call passes a bias or a level.
    pub has_third_argument: bool,
    pub level: Level,
}

/// How a lookup picks its level of detail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Level {
    Gradient,
    Biased,
    Given,
    Zero,
}

/// The helpers that were asked for. Each comes after those that it calls.
#[derive(Default)]
pub(super) struct Helpers {
    list: Vec<Helper>,
    ids: HashMap<Helper, FunctionId, foldhash::fast::RandomState>,
}

impl Helpers {
    pub fn clear(&mut self) {
        self.list.clear();
        self.ids.clear();
    }

    pub fn all(&self) -> &[Helper] {
        &self.list
    }

    /// The place in [`all`](Self::all) of the helper that `id` names, if it names one.
    pub fn index_of(id: FunctionId) -> Option<usize> {
        id.index().checked_sub(FIRST_ID)
    }

    pub fn request(&mut self, helper: Helper) -> FunctionId {
        *self.ids.entry(helper).or_insert_with(|| {
            self.list.push(helper);
            FunctionId::new(FIRST_ID + self.list.len() - 1)
        })
    }

    /// Asks for a struct's `==`, and for that of each struct in it.
    pub fn request_equality(&mut self, id: StructId, types: &Types) -> FunctionId {
        if let Some(&known) = self.ids.get(&Helper::Equal(id)) {
            return known;
        }
        for inner in types.fields[types.structs[id].fields].iter().filter_map(|field| types.as_struct(field.ty)) {
            self.request_equality(inner, types);
        }
        self.request(Helper::Equal(id))
    }

    /// A helper that was asked for.
    pub fn id(&self, helper: Helper) -> FunctionId {
        self.ids[&helper]
    }
}
