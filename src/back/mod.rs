//! The writers.

pub(crate) mod glsl;
pub(crate) mod hlsl;
pub(crate) mod names;
mod operators;
mod writer;
