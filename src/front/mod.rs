//! From text to the typed IR.

mod extent;
mod feed;
pub(crate) mod parse;
pub(crate) mod preprocess;
pub(crate) mod sema;
