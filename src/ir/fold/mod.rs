//! Arithmetic on constant scalars, vectors and matrices, in 32 bits. Sema and the unroller share it.

#![deny(clippy::wildcard_enum_match_arm)]

mod functions;
mod node;
mod operators;
mod square;
mod value;

pub(crate) use functions::call;
pub(crate) use node::fold_node;
pub(crate) use operators::{binary, construct, unary};
pub(crate) use value::Value;
