//! The overloads of the built-in functions.

use super::Availability;
use crate::ir::{BuiltIn, Extension, ScalarKind, TypeId};
use crate::plan::Config;

/// A type in a signature. All generic types of one signature have the same size.
#[derive(Clone, Copy)]
enum Pattern {
    /// `float` or a vector of it.
    Gen,
    Vector(ScalarKind),
    Matrix,
    Exactly(TypeId),
}

impl Pattern {
    const fn at_size(self, size: usize) -> Option<TypeId> {
        match self {
            Pattern::Exactly(ty) => Some(ty),
            Pattern::Gen => Some(TypeId::vector(ScalarKind::Float, size)),
            _ if size == 1 => None,
            Pattern::Vector(scalar) => Some(TypeId::vector(scalar, size)),
            Pattern::Matrix => Some(TypeId::matrix(size)),
        }
    }
}

/// A family of overloads: the result, the parameters, and which shaders have it.
struct Family(Pattern, &'static [Pattern], Availability);

#[rustfmt::skip]
const fn families(function: BuiltIn) -> &'static [Family] {
    use BuiltIn::*;
    use Pattern::{Exactly, Gen, Matrix, Vector};
    const FLOAT: Pattern = Exactly(TypeId::FLOAT);
    const VEC2: Pattern = Exactly(TypeId::VEC2);
    const VEC3: Pattern = Exactly(TypeId::VEC3);
    const VEC4: Pattern = Exactly(TypeId::VEC4);
    const VEC: Pattern = Vector(ScalarKind::Float);
    const IVEC: Pattern = Vector(ScalarKind::Int);
    const BVEC: Pattern = Vector(ScalarKind::Bool);
    const FLAT: Pattern = Exactly(TypeId::SAMPLER_2D);
    const CUBE: Pattern = Exactly(TypeId::SAMPLER_CUBE);
    const EXTERNAL: Pattern = Exactly(TypeId::SAMPLER_EXTERNAL);
    const RECT: Pattern = Exactly(TypeId::SAMPLER_2D_RECT);
    const ALL: Availability = Availability::ALWAYS;
    const VERTEX: Availability = Availability::VERTEX;
    const FRAGMENT: Availability = Availability::FRAGMENT;
    const DERIVATIVES: Availability = FRAGMENT.with(Extension::StandardDerivatives);
    const IMAGES: Availability = ALL.with(Extension::ImageExternal);
    const RECTANGLES: Availability = ALL.with(Extension::TextureRectangle);
    match function {
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Exp | Log | Exp2 | Log2 | Sqrt | InverseSqrt | Abs | Sign
        | Floor | Ceil | Fract | Normalize => &[Family(Gen, &[Gen], ALL)],
        Atan => &[Family(Gen, &[Gen], ALL), Family(Gen, &[Gen, Gen], ALL)],
        Pow | Reflect => &[Family(Gen, &[Gen, Gen], ALL)],
        Mod | Min | Max => &[Family(Gen, &[Gen, Gen], ALL), Family(VEC, &[VEC, FLOAT], ALL)],
        Clamp => &[Family(Gen, &[Gen, Gen, Gen], ALL), Family(VEC, &[VEC, FLOAT, FLOAT], ALL)],
        Mix => &[Family(Gen, &[Gen, Gen, Gen], ALL), Family(VEC, &[VEC, VEC, FLOAT], ALL)],
        Step => &[Family(Gen, &[Gen, Gen], ALL), Family(VEC, &[FLOAT, VEC], ALL)],
        SmoothStep => &[Family(Gen, &[Gen, Gen, Gen], ALL), Family(VEC, &[FLOAT, FLOAT, VEC], ALL)],
        Length => &[Family(FLOAT, &[Gen], ALL)],
        Distance | Dot => &[Family(FLOAT, &[Gen, Gen], ALL)],
        Cross => &[Family(VEC3, &[VEC3, VEC3], ALL)],
        FaceForward => &[Family(Gen, &[Gen, Gen, Gen], ALL)],
        Refract => &[Family(Gen, &[Gen, Gen, FLOAT], ALL)],
        MatrixCompMult => &[Family(Matrix, &[Matrix, Matrix], ALL)],
        LessThan | LessThanEqual | GreaterThan | GreaterThanEqual => {
            &[Family(BVEC, &[VEC, VEC], ALL), Family(BVEC, &[IVEC, IVEC], ALL)]
        }
        Equal | NotEqual => {
            &[Family(BVEC, &[VEC, VEC], ALL), Family(BVEC, &[IVEC, IVEC], ALL), Family(BVEC, &[BVEC, BVEC], ALL)]
        }
        Any | All => &[Family(Exactly(TypeId::BOOL), &[BVEC], ALL)],
        Not => &[Family(BVEC, &[BVEC], ALL)],
        DFdx | DFdy | Fwidth => &[Family(Gen, &[Gen], DERIVATIVES)],
        Texture2D => &[
            Family(VEC4, &[FLAT, VEC2], ALL),
            Family(VEC4, &[FLAT, VEC2, FLOAT], FRAGMENT),
            Family(VEC4, &[EXTERNAL, VEC2], IMAGES),
        ],
        Texture2DProj => &[
            Family(VEC4, &[FLAT, VEC3], ALL),
            Family(VEC4, &[FLAT, VEC4], ALL),
            Family(VEC4, &[FLAT, VEC3, FLOAT], FRAGMENT),
            Family(VEC4, &[FLAT, VEC4, FLOAT], FRAGMENT),
            Family(VEC4, &[EXTERNAL, VEC3], IMAGES),
            Family(VEC4, &[EXTERNAL, VEC4], IMAGES),
        ],
        Texture2DLod => &[Family(VEC4, &[FLAT, VEC2, FLOAT], VERTEX)],
        Texture2DProjLod => &[Family(VEC4, &[FLAT, VEC3, FLOAT], VERTEX), Family(VEC4, &[FLAT, VEC4, FLOAT], VERTEX)],
        TextureCube => &[Family(VEC4, &[CUBE, VEC3], ALL), Family(VEC4, &[CUBE, VEC3, FLOAT], FRAGMENT)],
        TextureCubeLod => &[Family(VEC4, &[CUBE, VEC3, FLOAT], VERTEX)],
        Texture2DRect => &[Family(VEC4, &[RECT, VEC2], RECTANGLES)],
        Texture2DRectProj => &[Family(VEC4, &[RECT, VEC3], RECTANGLES), Family(VEC4, &[RECT, VEC4], RECTANGLES)],
    }
}

/// One overload, with its parameters packed so that a call is matched by one comparison.
#[derive(Clone, Copy)]
struct Overload {
    parameters: u32,
    result: TypeId,
    availability: Availability,
}

const MOST_PARAMETERS: usize = 3;

/// Appends a type to a packed list. No built-in takes an array or a struct, so those all pack alike.
const fn pack(list: u32, ty: TypeId) -> u32 {
    list << 8 | if ty.index() < 0xFF { ty.index() as u32 + 1 } else { 0xFF }
}

const fn instantiate(Family(result, patterns, availability): &Family, size: usize) -> Option<Overload> {
    let (mut parameters, mut is_generic, mut index) = (0, false, 0);
    while index < patterns.len() {
        let Some(ty) = patterns[index].at_size(size) else { return None };
        parameters = pack(parameters, ty);
        is_generic |= !matches!(patterns[index], Pattern::Exactly(_));
        index += 1;
    }
    match result.at_size(size) {
        Some(result) if is_generic || size == 1 => Some(Overload { parameters, result, availability: *availability }),
        _ => None,
    }
}

/// Every overload, and where those of each function start.
static TABLE: ([Overload; 256], [u8; BuiltIn::ALL.len() + 1]) = {
    let mut overloads = [Overload { parameters: 0, result: TypeId::VOID, availability: Availability::ALWAYS }; 256];
    let mut starts = [0; BuiltIn::ALL.len() + 1];
    let (mut function, mut count) = (0, 0);
    while function < BuiltIn::ALL.len() {
        let (families, mut step) = (families(BuiltIn::ALL[function]), 0);
        while step < families.len() * 4 {
            if let Some(overload) = instantiate(&families[step / 4], step % 4 + 1) {
                overloads[count as usize] = overload;
                count += 1;
            }
            step += 1;
        }
        function += 1;
        starts[function] = count;
    }
    (overloads, starts)
};

fn overloads(function: BuiltIn) -> &'static [Overload] {
    let (overloads, starts) = &TABLE;
    &overloads[starts[function as usize].into()..starts[function as usize + 1].into()]
}

/// The result of the overload that takes `arguments`, and which shaders have it.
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

/// Whether this shader has any overload of `function`.
pub(crate) fn function_exists(function: BuiltIn, config: &Config) -> bool {
    overloads(function).iter().any(|overload| overload.availability.holds(config))
}

/// The result and the parameters of each overload that this shader has.
pub(crate) fn candidates(function: BuiltIn, config: &Config) -> impl Iterator<Item = (TypeId, Vec<TypeId>)> {
    overloads(function).iter().filter(|overload| overload.availability.holds(config)).map(|overload| {
        let packed = overload.parameters.to_be_bytes().into_iter().filter(|&byte| byte != 0);
        (overload.result, packed.map(|byte| TypeId::from_index(usize::from(byte) - 1)).collect())
    })
}
