//! Arithmetic on constant scalars, vectors and matrices, in 32 bits. Sema and the unroller share it.

mod again;
mod functions;
mod operators;
mod value;

pub(crate) use again::fold_again;
pub(crate) use functions::call;
pub(crate) use operators::{binary, construct, unary};
pub(crate) use value::Value;
