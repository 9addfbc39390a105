//! What every stage stands on. Nothing here knows GLSL.

pub(crate) mod arena;
pub(crate) mod diagnostic;
pub(crate) mod intern;
pub(crate) mod limits;
pub(crate) mod source;
