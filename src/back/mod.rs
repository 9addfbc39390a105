//! The writers.

pub(crate) mod glsl;
pub(crate) mod hlsl;
mod operators;
mod writer;
