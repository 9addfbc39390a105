//! Sema.
#[derive(Default)]
pub(crate) struct Scratch {}
