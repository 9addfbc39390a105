//! Expands the families of the table of functions into overloads, at build time, and matches calls to them.

use super::language::ALL;
use super::{Availability, BuiltIn, Language, ScalarKind, TypeId};

/// A type in a signature. The generic types of one family vary together.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Exactly(TypeId),
    ScalarOrVector(ScalarKind),
    Vector(ScalarKind),
    SquareMatrix,
    OblongMatrix,
    Matrix,
    /// These three go with a `Matrix`.
    Transposed,
    Column,
    Row,
}

pub(super) mod patterns {
    use super::Pattern::{self, *};
    use super::{ScalarKind, TypeId};

    pub const GEN: Pattern = ScalarOrVector(ScalarKind::Float);
    pub const IGEN: Pattern = ScalarOrVector(ScalarKind::Int);
    pub const UGEN: Pattern = ScalarOrVector(ScalarKind::Uint);
    pub const BGEN: Pattern = ScalarOrVector(ScalarKind::Bool);
    pub const VEC: Pattern = Vector(ScalarKind::Float);
    pub const IVEC: Pattern = Vector(ScalarKind::Int);
    pub const UVEC: Pattern = Vector(ScalarKind::Uint);
    pub const BVEC: Pattern = Vector(ScalarKind::Bool);
    pub const SQUARE: Pattern = SquareMatrix;
    pub const OBLONG: Pattern = OblongMatrix;
    pub const MAT: Pattern = Matrix;
    pub const TRANSPOSED: Pattern = Transposed;
    pub const COLUMN: Pattern = Column;
    pub const ROW: Pattern = Row;
    pub const INT: Pattern = Exactly(TypeId::INT);
    pub const UINT: Pattern = Exactly(TypeId::UINT);
    pub const BOOL: Pattern = Exactly(TypeId::BOOL);
    pub const FLOAT: Pattern = Exactly(TypeId::FLOAT);
    pub const VEC2: Pattern = Exactly(TypeId::VEC2);
    pub const VEC3: Pattern = Exactly(TypeId::VEC3);
    pub const VEC4: Pattern = Exactly(TypeId::VEC4);
    pub const FLAT: Pattern = Exactly(TypeId::SAMPLER_2D);
    pub const CUBE: Pattern = Exactly(TypeId::SAMPLER_CUBE);
    pub const EXTERNAL: Pattern = Exactly(TypeId::SAMPLER_EXTERNAL);
    pub const RECT: Pattern = Exactly(TypeId::SAMPLER_2D_RECT);
}

/// No family has more members than there are shapes of matrix.
const INSTANCES: usize = 9;

impl Pattern {
    const fn instance(self, number: usize) -> Option<TypeId> {
        let (size, columns, rows) = (number + 1, number / 3 + 2, number % 3 + 2);
        Some(match (self, size) {
            (Pattern::Exactly(ty), _) => ty,
            (Pattern::ScalarOrVector(scalar), 1..=4) | (Pattern::Vector(scalar), 2..=4) => TypeId::vector(scalar, size),
            (Pattern::SquareMatrix, 2..=4) => TypeId::matrix(size, size),
            (Pattern::ScalarOrVector(_) | Pattern::Vector(_) | Pattern::SquareMatrix, _) => return None,
            (Pattern::OblongMatrix, _) if columns == rows => return None,
            (Pattern::Matrix | Pattern::OblongMatrix, _) => TypeId::matrix(columns, rows),
            (Pattern::Transposed, _) => TypeId::matrix(rows, columns),
            (Pattern::Column, _) => TypeId::vector(ScalarKind::Float, rows),
            (Pattern::Row, _) => TypeId::vector(ScalarKind::Float, columns),
        })
    }
}

pub(super) struct Family {
    pub result: Pattern,
    pub parameters: &'static [Pattern],
    pub availability: Availability,
}

/// One overload, with its parameters packed so that a call is matched by one comparison.
#[derive(Clone, Copy)]
pub(crate) struct Overload {
    parameters: u64,
    pub result: TypeId,
    pub availability: Availability,
}

const MOST_PARAMETERS: usize = size_of::<u64>();

/// Appends a type to a packed list. No built-in takes an array or a struct, so those all pack alike.
const fn pack(list: u64, ty: TypeId) -> u64 {
    list << 8 | if ty.index() < 0xFF { ty.index() as u64 + 1 } else { 0xFF }
}

impl Overload {
    pub(super) const fn new(result: TypeId, availability: Availability) -> Overload {
        Overload { parameters: 0, result, availability }
    }

    /// With one more parameter.
    pub(super) const fn and(self, parameter: TypeId) -> Overload {
        Overload { parameters: pack(self.parameters, parameter), ..self }
    }

    pub fn parameters(&self) -> impl Iterator<Item = TypeId> {
        let packed = self.parameters.to_be_bytes().into_iter().filter(|&byte| byte != 0);
        packed.map(|byte| TypeId::from_index(usize::from(byte) - 1))
    }
}

impl Family {
    const fn instance(&self, number: usize) -> Option<Overload> {
        let (mut parameters, mut is_generic, mut index) = (0, false, 0);
        while index < self.parameters.len() {
            let Some(ty) = self.parameters[index].instance(number) else { return None };
            parameters = pack(parameters, ty);
            is_generic |= !matches!(self.parameters[index], Pattern::Exactly(_));
            index += 1;
        }
        match self.result.instance(number) {
            Some(result) if is_generic || number == 0 => {
                Some(Overload { parameters, result, availability: self.availability })
            }
            _ => None,
        }
    }
}

/// One of the signatures that `function` may or may not have, or `None` past the last.
const fn candidate(function: BuiltIn, number: usize) -> Option<Option<Overload>> {
    match (function.families(), function.lookup()) {
        ([], Some(lookup)) if number < 4 * TypeId::SAMPLER_COUNT => {
            let sampler = TypeId::from_index(TypeId::PRIMITIVE_COUNT + number / 4);
            Some(lookup.overload(sampler, number % 2 == 1, number % 4 >= 2))
        }
        (families, _) if number < families.len() * INSTANCES => {
            Some(families[number / INSTANCES].instance(number % INSTANCES))
        }
        _ => None,
    }
}

/// The first `N` overloads, and where those of each function start.
const fn expand<const N: usize>() -> ([Overload; N], [u16; BuiltIn::ALL.len() + 1]) {
    let mut overloads = [Overload::new(TypeId::VOID, ALL); N];
    let mut starts = [0; BuiltIn::ALL.len() + 1];
    let (mut function, mut count) = (0, 0);
    while function < BuiltIn::ALL.len() {
        let mut number = 0;
        while let Some(candidate) = candidate(BuiltIn::ALL[function], number) {
            if let Some(overload) = candidate {
                if count < N {
                    overloads[count] = overload;
                }
                count += 1;
            }
            number += 1;
        }
        function += 1;
        starts[function] = count as u16;
    }
    (overloads, starts)
}

static STARTS: [u16; BuiltIn::ALL.len() + 1] = expand::<0>().1;
static OVERLOADS: [Overload; STARTS[BuiltIn::ALL.len()] as usize] = expand().0;

/// Those of every shader.
pub(crate) fn overloads(function: BuiltIn) -> &'static [Overload] {
    &OVERLOADS[STARTS[function as usize].into()..STARTS[function as usize + 1].into()]
}

impl Language {
    /// The overload that takes `arguments`: this shader's, or else one that other shaders have.
    #[inline]
    pub fn resolve(
        &self,
        function: BuiltIn,
        arguments: impl ExactSizeIterator<Item = TypeId>,
    ) -> Option<&'static Overload> {
        if arguments.len() > MOST_PARAMETERS {
            return None;
        }
        let parameters = arguments.fold(0, pack);
        let mut matching = overloads(function).iter().filter(|overload| overload.parameters == parameters);
        let first = matching.next()?;
        // Only the version tells two overloads with the same parameters apart.
        if first.availability.version.is_none_or(|version| version == self.version) {
            Some(first)
        } else {
            matching.next().or(Some(first))
        }
    }

    /// The overloads of `function` that this shader has.
    pub fn overloads(&self, function: BuiltIn) -> impl Iterator<Item = &'static Overload> {
        overloads(function).iter().filter(|overload| self.has(overload.availability))
    }

    pub fn has_function(&self, function: BuiltIn) -> bool {
        self.overloads(function).next().is_some()
    }
}
