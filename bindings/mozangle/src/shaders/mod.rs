//! Validating and translating shaders, as ANGLE's version 309 does.

mod fields;
mod options;
mod resources;
mod targets;
mod validator;

pub use fields::{BuiltInResources, CompileOptions};
pub use targets::{AsAngleEnum, Output, ShaderSpec};
pub use validator::ShaderValidator;

/// Does nothing, since there is no global state.
///
/// # Errors
///
/// None.
pub fn initialize() -> Result<(), &'static str> {
    Ok(())
}

/// Does nothing, and leaves every validator usable.
///
/// # Errors
///
/// None.
pub fn finalize() -> Result<(), &'static str> {
    Ok(())
}
