//! From text to the typed IR.

pub(crate) mod parse;
pub(crate) mod preprocess;
pub(crate) mod sema;
