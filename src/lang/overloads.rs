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
}

pub(super) mod patterns {
    use super::Pattern::{self, *};
    use super::{ScalarKind, TypeId};

    pub const GEN: Pattern = ScalarOrVector(ScalarKind::Float);
    pub const VEC: Pattern = Vector(ScalarKind::Float);
    pub const IVEC: Pattern = Vector(ScalarKind::Int);
    pub const BVEC: Pattern = Vector(ScalarKind::Bool);
    pub const SQUARE: Pattern = SquareMatrix;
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

/// No family has more members.
const INSTANCES: usize = 4;

impl Pattern {
    const fn instance(self, number: usize) -> Option<TypeId> {
        match self {
            Pattern::Exactly(ty) => Some(ty),
            Pattern::ScalarOrVector(scalar) => Some(TypeId::vector(scalar, number + 1)),
            Pattern::Vector(_) | Pattern::SquareMatrix if number == 0 => None,
            Pattern::Vector(scalar) => Some(TypeId::vector(scalar, number + 1)),
            Pattern::SquareMatrix => Some(TypeId::matrix(number + 1, number + 1)),
        }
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

/// The first `N` overloads, and where those of each function start.
const fn expand<const N: usize>() -> ([Overload; N], [u16; BuiltIn::ALL.len() + 1]) {
    let mut overloads = [Overload { parameters: 0, result: TypeId::VOID, availability: ALL }; N];
    let mut starts = [0; BuiltIn::ALL.len() + 1];
    let (mut function, mut count) = (0, 0);
    while function < BuiltIn::ALL.len() {
        let (families, mut step) = (BuiltIn::ALL[function].families(), 0);
        while step < families.len() * INSTANCES {
            if let Some(overload) = families[step / INSTANCES].instance(step % INSTANCES) {
                if count < N {
                    overloads[count] = overload;
                }
                count += 1;
            }
            step += 1;
        }
        function += 1;
        starts[function] = count as u16;
    }
    (overloads, starts)
}

const STARTS: [u16; BuiltIn::ALL.len() + 1] = expand::<0>().1;
static OVERLOADS: [Overload; STARTS[BuiltIn::ALL.len()] as usize] = expand().0;

fn overloads(function: BuiltIn) -> &'static [Overload] {
    &OVERLOADS[STARTS[function as usize].into()..STARTS[function as usize + 1].into()]
}

/// The overload that takes `arguments`, whichever shaders have it.
#[inline]
pub(crate) fn resolve(
    function: BuiltIn,
    arguments: impl ExactSizeIterator<Item = TypeId>,
) -> Option<(TypeId, Availability)> {
    if arguments.len() > MOST_PARAMETERS {
        return None;
    }
    let parameters = arguments.fold(0, pack);
    let found = overloads(function).iter().find(|overload| overload.parameters == parameters)?;
    Some((found.result, found.availability))
}

impl Language {
    /// The overloads of `function` that this shader has.
    pub fn overloads(&self, function: BuiltIn) -> impl Iterator<Item = &'static Overload> {
        overloads(function).iter().filter(|overload| self.has(overload.availability))
    }

    pub fn has_function(&self, function: BuiltIn) -> bool {
        self.overloads(function).next().is_some()
    }
}
