//! Calls that only rewrites make. The shader does not define these functions: the writer does.

use super::BuiltIn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Helper {
    /// What the built-in computes, without calling it.
    Emulated(BuiltIn),
    /// `(value, low, high)`, all `int` or all `uint`.
    IntClamp,
    /// `()`: the zero of the call's type, which may be an array or a struct.
    Zero,
    /// `(inout whole, index, element)`: writes one element of a vector, matrix or array.
    Store,
    /// `(array, index)`: reads one element.
    Load,
    /// What a derivative or a lookup gives where the gradient is taken to be zero.
    WithoutGradient(BuiltIn),
    /// `(sampler)`: a `sampler2D` that stands for a `samplerExternalOES`.
    AsExternal,
    /// `(value)`: a scalar or vector, with a tiny number or 1 in place of each zero.
    NonZero,
    /// `(condition)`: that of an `if` that a driver must not flatten.
    Branch,
}
