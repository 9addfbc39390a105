//! The built-in functions, but for lookups and derivatives, as tables.
//!
//! A row is a result, a name and parameters. A type is `f`, `i`, `u` or `b` and a size, or `m` and two. A size is
//! a digit or a letter: `n` stands for 1 to 4, and `v`, `c` and `r` for 2 to 4. A parameter may name a domain.

use std::sync::LazyLock;

use super::lookups;
use crate::program::{Base, Scalar, Type};

const ES100: &str = "
    fn radians fn; fn degrees fn:small; fn sin fn; fn cos fn; fn cos fn; fn tan fn;
    fn asin fn:small; fn acos fn:small; fn atan fn; fn atan fn fn; fn atan fn fn;
    fn pow fn:positive fn:small; fn exp fn:small; fn log fn:positive; fn exp2 fn; fn log2 fn:positive;
    fn sqrt fn:positive; fn inversesqrt fn:positive;
    fn abs fn; fn sign fn; fn floor fn; fn ceil fn; fn fract fn;
    fn mod fn fn:positive; fn mod fn f1:positive; fn mod fn fn;
    fn min fn fn; fn min fn f1; fn max fn fn; fn max fn f1;
    fn clamp fn fn:negative fn:positive; fn clamp fn f1:negative f1:positive;
    fn mix fn fn fn; fn mix fn fn f1; fn step fn fn; fn step f1 fn;
    fn smoothstep fn:negative fn:positive fn; fn smoothstep f1:negative f1:positive fn;
    f1 length fn; f1 distance fn fn; f1 dot fn fn; f3 cross f3 f3; fn normalize fn;
    f1 length f1; f1 distance f1 f1; f1 dot f1 f1; f1 length fv; f1 distance fv fv; f1 dot fv fv; f3 cross f3 f3;
    fn faceforward fn fn fn; fn reflect fn fn; fn refract fn fn f1:small;
    mcr matrixCompMult mcr mcr;
    bv lessThan fv fv; bv lessThanEqual fv fv; bv greaterThan fv fv; bv greaterThanEqual fv fv;
    bv lessThan iv iv; bv lessThanEqual iv iv; bv greaterThan iv iv; bv greaterThanEqual iv iv;
    bv equal fv fv; bv equal iv iv; bv equal bv bv; bv notEqual fv fv; bv notEqual iv iv; bv notEqual bv bv;
    b1 any bv; b1 all bv; bv not bv";

const ES300: &str = "
    fn sinh fn:small; fn cosh fn:small; fn tanh fn; fn asinh fn; fn acosh fn:above_one; fn atanh fn:small;
    fn trunc fn; fn round fn; fn roundEven fn; fn modf fn fn:out; fn modf fn fn:out; fn mix fn fn bn; fn mix fn fn bn;
    bn isnan fn; bn isinf fn; bn isnan un:extreme; bn isinf un:extreme;
    in abs in; in abs in; in sign in; in min in in; in min in i1; in max in in; in max in i1;
    un min un un; un min un u1; un max un un; un max un u1;
    in clamp in in:low in:high; in clamp in i1:low i1:high; un clamp un un:low un:high; un clamp un u1:low u1:high;
    in floatBitsToInt fn; un floatBitsToUint fn; fn intBitsToFloat in:float_bits; fn uintBitsToFloat un:float_bits;
    u1 packSnorm2x16 f2:small; u1 packUnorm2x16 f2:small; u1 packSnorm2x16 f2; u1 packUnorm2x16 f2; u1 packHalf2x16 f2;
    f2 unpackSnorm2x16 u1:spread; f2 unpackUnorm2x16 u1:spread; f2 unpackHalf2x16 u1:half_bits;
    f2 unpackSnorm2x16 u1; f2 unpackUnorm2x16 u1; f2 unpackHalf2x16 u1;
    mcr outerProduct fr fc; mcr transpose mrc; mcc inverse mcc; f1 determinant mvv; f1 determinant mvv;
    bv lessThan uv uv; bv lessThanEqual uv uv; bv greaterThan uv uv; bv greaterThanEqual uv uv;
    bv equal uv uv; bv notEqual uv uv";

/// The steps that move a value towards each domain: a function, a sign, or an operator and its right operand.
pub const DOMAINS: &[(&str, &[(&str, f64)])] = &[
    ("small", &[("*", 0.125)]),
    ("positive", &[("abs", 0.0), ("+", 0.5)]),
    ("negative", &[("abs", 0.0), ("negate", 0.0)]),
    ("above_one", &[("abs", 0.0), ("+", 1.25)]),
    ("texture", &[("*", 0.25), ("+", 0.375)]),
    ("zero", &[("&", 0.0)]),
    ("bit", &[("&", 1.0)]),
    ("low", &[("&", 3.0)]),
    ("high", &[("&", 255.0), ("|", 4.0)]),
    ("shift", &[("&", 31.0)]),
    ("dividend", &[("&", 0x7FFF_FFFF as f64)]),
    ("divisor", &[("&", 0xFFFF as f64), ("+", 1.0)]),
    ("spread", &[("*", 0x9E37_79B1_u32 as f64)]),
    ("float_bits", &[("<<", 16.0), ("&", 0x807F_0000_u32 as f64), ("|", 0x3F80_0000 as f64)]),
    ("half_bits", &[("*", 0x9E37_79B1_u32 as f64), ("&", 0x9FFF_9FFF_u32 as f64), ("|", 0x2000_4000 as f64)]),
    // Two large numbers, infinity and NaN.
    ("extreme", &[("&", 3.0), ("<<", 22.0), ("+", 0x7F00_0000 as f64), ("uintBitsToFloat", 0.0)]),
];

pub struct Signature {
    pub name: &'static str,
    result: &'static str,
    /// The type and the domain of each.
    parameters: Vec<(&'static str, &'static str)>,
    pub is_new: bool,
}

static SIGNATURES: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let parse = |row: &'static str, is_new: bool| {
        let words: Vec<&str> = row.split_whitespace().collect();
        let parameters = words[2..].iter().map(|word| word.split_once(':').unwrap_or((word, ""))).collect();
        Signature { name: words[1], result: words[0], parameters, is_new }
    };
    ES100.split(';').map(|row| parse(row, false)).chain(ES300.split(';').map(|row| parse(row, true))).collect()
});

pub fn of(is_300: bool) -> &'static [Signature] {
    &SIGNATURES[..SIGNATURES.partition_point(|signature| is_300 || !signature.is_new)]
}

pub fn is_built_in_name(name: &str, is_300: bool) -> bool {
    let is_lookup =
        if is_300 { lookups::ES300 } else { lookups::ES100 }.split_whitespace().any(|lookup| lookup == name);
    is_lookup || of(is_300).iter().any(|signature| signature.name == name)
}

impl Signature {
    /// The parameters that give this result, if any do. `free` is the size for a letter that the result lacks.
    pub fn parameters(&self, result: Type, free: usize) -> Option<Vec<(Type, &'static str)>> {
        let (columns, rows) = result.shape();
        let sizes = if result.is_matrix() { [columns, rows] } else { [rows; 2] };
        let size = |letter: u8| match self.result[1..].bytes().position(|each| each == letter) {
            _ if letter.is_ascii_digit() => usize::from(letter - b'0'),
            Some(index) => sizes[index].max(if letter == b'n' { 1 } else { 2 }),
            None => free,
        };
        let resolve = |pattern: &str| match *pattern.as_bytes() {
            [b'm', columns, rows] => Type::matrix(size(columns), size(rows)),
            [b'f', letter] => Type::vec(size(letter)),
            [b'i', letter] => Type::vector(Scalar::Int, size(letter)),
            [b'u', letter] => Type::vector(Scalar::Uint, size(letter)),
            [b'b', letter] => Type::vector(Scalar::Bool, size(letter)),
            _ => Type::of(Base::Void),
        };
        (resolve(self.result) == result)
            .then(|| self.parameters.iter().map(|&(ty, domain)| (resolve(ty), domain)).collect())
    }
}
