//! Each stand-in, as ESSL text. A definition that only desktop GLSL gets needs no precisions.

use crate::api::Stage;
use crate::ir::{BuiltIn, Helper, Shader, TypeId};
use crate::plan::Emulation;

pub(in crate::transform) struct StandIn {
    /// At most one row that is wanted has it.
    pub helper: Helper,
    pub is_wanted: fn(Emulation, &Shader) -> bool,
    /// Whether it replaces a call, given the type of the first argument and how many there are.
    pub takes: fn(TypeId, usize) -> bool,
    /// Whether the code defines it even if every call was folded, given what the source calls. Hosts look for it.
    pub is_always_defined: fn(&Shader, BuiltIn) -> bool,
    /// The words of `definition` that are made fresh: the function's name, and those of its variables.
    pub name: &'static str,
    pub variables: &'static [&'static str],
    /// For the type of the first argument. `genType` is that type, with a precision.
    pub(super) definition: fn(TypeId) -> &'static str,
}

/// A row for every call of a function.
macro_rules! row {
    ($function:ident $name:literal, $is_wanted:expr, $definition:expr) => {
        StandIn {
            helper: Helper::Emulated(BuiltIn::$function),
            is_wanted: $is_wanted,
            takes: |_, _| true,
            is_always_defined: |_, _| false,
            name: $name,
            variables: &["sl_x", "sl_y"],
            definition: $definition,
        }
    };
}

/// One that `EMULATE_BUILT_IN_FUNCTIONS` puts in place of calls on scalars.
macro_rules! on_scalars {
    ($function:ident $name:literal, $definition:literal) => {
        StandIn {
            takes: |ty, _| ty.is_scalar(),
            is_always_defined: |shader, function| shader.summary.called_on_scalars.contains(function),
            ..row!($function $name, |plan, _| plan.scalar_functions, |_| $definition)
        }
    };
}

/// The code has them in this order, the last first.
pub(in crate::transform) const STAND_INS: &[StandIn] = &[
    on_scalars!(Reflect "webgl_reflect_emu",
        "genType webgl_reflect_emu(genType sl_x, genType sl_y) {\n    return sl_x - 2.0 * sl_y * sl_x * sl_y;\n}\n"),
    on_scalars!(Normalize "webgl_normalize_emu",
        "genType webgl_normalize_emu(genType sl_x) {\n    return sign(sl_x);\n}\n"),
    on_scalars!(Length "webgl_length_emu", "genType webgl_length_emu(genType sl_x) {\n    return abs(sl_x);\n}\n"),
    on_scalars!(Dot "webgl_dot_emu",
        "genType webgl_dot_emu(genType sl_x, genType sl_y) {\n    return sl_x * sl_y;\n}\n"),
    on_scalars!(Distance "webgl_distance_emu",
        "genType webgl_distance_emu(genType sl_x, genType sl_y) {\n    return abs(sl_x - sl_y);\n}\n"),
    StandIn {
        is_always_defined: |_, _| true,
        ..row!(Cos "webgl_cos_emu",
            |plan, shader| plan.scalar_functions && shader.language.stage == Stage::Fragment,
            |_| "genType webgl_cos_emu(genType sl_x) {\n    return cos(sl_x);\n}\n")
    },
    StandIn {
        helper: Helper::IntClamp,
        is_wanted: |_, _| true,
        takes: |_, _| true,
        is_always_defined: |_, _| false,
        name: "webgl_int_clamp",
        variables: &["sl_value", "sl_low", "sl_high"],
        definition: |_| {
            "genType webgl_int_clamp(genType sl_value, genType sl_low, genType sl_high) {\n    \
            return sl_value < sl_low ? sl_low : sl_value > sl_high ? sl_high : sl_value;\n}\n"
        },
    },
    StandIn {
        takes: |ty, _| ty == TypeId::INT,
        ..row!(Abs "webgl_abs_emu", |plan, _| plan.abs_int,
            |_| "genType webgl_abs_emu(genType sl_x) {\n    return sl_x * sign(sl_x);\n}\n")
    },
    row!(IsNan "webgl_isnan_emu", |plan, _| plan.isnan && plan.is_below(330), |ty| match ty.rows() {
        1 => "bool webgl_isnan_emu(float sl_x) {\n    return sl_x > 0.0 || sl_x < 0.0 ? false : sl_x != 0.0;\n}\n",
        size => ISNAN_OF_VECTORS[size - 2],
    }),
    row!(IsNan "webgl_isnan_emu", |plan, _| plan.isnan && !plan.is_below(330), |ty| match ty.rows() {
        1 => "bool webgl_isnan_emu(float sl_x) {\n    return (floatBitsToUint(sl_x) & 0x7FFFFFFFu) > 0x7F800000u;\n}\n",
        size => ISNAN_OF_VECTORS[size - 2],
    }),
    StandIn {
        takes: |_, arguments| arguments == 2,
        ..row!(Atan "webgl_atan_emu", |plan, _| plan.atan2, |ty| ATAN[ty.rows() - 1])
    },
    row!(Determinant "webgl_determinant_emu", |plan, _| plan.is_below(150), |ty| DETERMINANT[ty.rows() - 2]),
    row!(PackUnorm2x16 "webgl_packUnorm2x16_emu", |plan, _| plan.is_below(410), |_| PACK_UNORM),
    row!(UnpackUnorm2x16 "webgl_unpackUnorm2x16_emu", |plan, _| plan.is_below(410), |_| UNPACK_UNORM),
    row!(PackSnorm2x16 "webgl_packSnorm2x16_emu", |plan, _| plan.is_below(420), |_| PACK_SNORM),
    row!(UnpackSnorm2x16 "webgl_unpackSnorm2x16_emu", |plan, _| plan.is_below(420), |_| UNPACK_SNORM),
    StandIn {
        variables: &["sl_x", "sl_half", "sl_bits", "sl_size", "sl_y"],
        ..row!(PackHalf2x16 "webgl_packHalf2x16_emu", |plan, _| plan.is_below(420), |_| PACK_HALF)
    },
    StandIn {
        variables: &["sl_x", "sl_whole", "sl_bits", "sl_size"],
        ..row!(UnpackHalf2x16 "webgl_unpackHalf2x16_emu", |plan, _| plan.is_below(420), |_| UNPACK_HALF)
    },
];

const ISNAN_OF_VECTORS: [&str; 3] = [
    "\
bvec2 webgl_isnan_emu(vec2 sl_x) {
    return bvec2(webgl_isnan_emu(sl_x.x), webgl_isnan_emu(sl_x.y));
}
",
    "\
bvec3 webgl_isnan_emu(vec3 sl_x) {
    return bvec3(webgl_isnan_emu(sl_x.x), webgl_isnan_emu(sl_x.y), webgl_isnan_emu(sl_x.z));
}
",
    "\
bvec4 webgl_isnan_emu(vec4 sl_x) {
    return bvec4(webgl_isnan_emu(sl_x.x), webgl_isnan_emu(sl_x.y), webgl_isnan_emu(sl_x.z), webgl_isnan_emu(sl_x.w));
}
",
];

/// By the number of components.
const ATAN: [&str; 4] = [
    "\
genType webgl_atan_emu(genType sl_y, genType sl_x) {
    if (sl_x > 0.0) {
        return atan(sl_y / sl_x);
    } else if (sl_x < 0.0) {
        return atan(sl_y / sl_x) + (sl_y >= 0.0 ? 3.14159265 : -3.14159265);
    }
    return 1.57079633 * sign(sl_y);
}
",
    "\
genType webgl_atan_emu(genType sl_y, genType sl_x) {
    return vec2(webgl_atan_emu(sl_y.x, sl_x.x), webgl_atan_emu(sl_y.y, sl_x.y));
}
",
    "\
genType webgl_atan_emu(genType sl_y, genType sl_x) {
    return vec3(webgl_atan_emu(sl_y.x, sl_x.x), webgl_atan_emu(sl_y.y, sl_x.y), webgl_atan_emu(sl_y.z, sl_x.z));
}
",
    "\
genType webgl_atan_emu(genType sl_y, genType sl_x) {
    return vec4(webgl_atan_emu(sl_y.x, sl_x.x), webgl_atan_emu(sl_y.y, sl_x.y),
        webgl_atan_emu(sl_y.z, sl_x.z), webgl_atan_emu(sl_y.w, sl_x.w));
}
",
];

/// The largest sums the products of the 2x2 minors of the first two columns with those of the last two.
const DETERMINANT: [&str; 3] = [
    "\
float webgl_determinant_emu(mat2 sl_x) {
    return sl_x[0].x * sl_x[1].y - sl_x[0].y * sl_x[1].x;
}
",
    "\
float webgl_determinant_emu(mat3 sl_x) {
    return dot(sl_x[0], cross(sl_x[1], sl_x[2]));
}
",
    "\
float webgl_determinant_emu(mat4 sl_x) {
    return dot(cross(sl_x[0].xyz, sl_x[1].xyz), sl_x[2].xyz * sl_x[3].w - sl_x[3].xyz * sl_x[2].w)
        + dot(cross(sl_x[2].xyz, sl_x[3].xyz), sl_x[0].xyz * sl_x[1].w - sl_x[1].xyz * sl_x[0].w);
}
",
];

const PACK_UNORM: &str = "\
uint webgl_packUnorm2x16_emu(vec2 sl_x) {
    uvec2 sl_y = uvec2(round(clamp(sl_x, 0.0, 1.0) * 65535.0));
    return sl_y.x | sl_y.y << 16;
}
";

const UNPACK_UNORM: &str = "\
vec2 webgl_unpackUnorm2x16_emu(uint sl_x) {
    return vec2(sl_x & 0xFFFFu, sl_x >> 16) / 65535.0;
}
";

const PACK_SNORM: &str = "\
uint webgl_packSnorm2x16_emu(vec2 sl_x) {
    uvec2 sl_y = uvec2(ivec2(round(clamp(sl_x, -1.0, 1.0) * 32767.0)));
    return sl_y.x & 0xFFFFu | sl_y.y << 16;
}
";

const UNPACK_SNORM: &str = "\
vec2 webgl_unpackSnorm2x16_emu(uint sl_x) {
    return max(vec2(ivec2(sl_x << 16, sl_x) >> 16) / 32767.0, -1.0);
}
";

/// The branches are NaN, infinity, a normal number and a subnormal one. It rounds to even.
const PACK_HALF: &str = "\
uint sl_half(float sl_x) {
    uint sl_bits = floatBitsToUint(sl_x);
    uint sl_size = sl_bits & 0x7FFFFFFFu;
    uint sl_y = sl_size > 0x7F800000u ? 0x7E00u
        : sl_size >= 0x47800000u ? 0x7C00u
        : sl_size >= 0x38800000u ? (sl_size - 0x38000000u + 0xFFFu + (sl_size >> 13 & 1u)) >> 13
        : uint(roundEven(abs(sl_x) * 16777216.0));
    return sl_y | sl_bits >> 16 & 0x8000u;
}
uint webgl_packHalf2x16_emu(vec2 sl_x) {
    return sl_half(sl_x.x) | sl_half(sl_x.y) << 16;
}
";

/// The branches are infinity or NaN, a normal number and a subnormal one.
const UNPACK_HALF: &str = "\
float sl_whole(uint sl_x) {
    uint sl_size = sl_x & 0x7FFFu;
    uint sl_bits = sl_size >= 0x7C00u ? sl_size << 13 | 0x7F800000u
        : sl_size >= 0x400u ? (sl_size << 13) + 0x38000000u
        : floatBitsToUint(float(sl_size) / 16777216.0);
    return uintBitsToFloat(sl_bits | (sl_x & 0x8000u) << 16);
}
vec2 webgl_unpackHalf2x16_emu(uint sl_x) {
    return vec2(sl_whole(sl_x), sl_whole(sl_x >> 16));
}
";
