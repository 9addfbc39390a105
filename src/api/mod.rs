//! The values that callers give and get back. Nothing here knows the IR.

mod options;
mod resources;
mod translation;

pub use options::{ClampingStrategy, Options, Output, Precision, Spec, Stage};
pub use resources::Resources;
pub use translation::{DataType, HashedName, Register, Translation, Variable};
