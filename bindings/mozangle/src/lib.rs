//! The `shaders` module of the crate mozangle, on shaderlang. Rename the dependency, and change no source:
//!
//! ```toml
//! mozangle = { package = "shaderlang-mozangle", git = "URL" }
//! ```
//!
//! ```
//! # use shaderlang_mozangle as mozangle;
//! use mozangle::shaders::{BuiltInResources, Output, ShaderValidator};
//!
//! const FRAGMENT_SHADER: u32 = 0x8B30;
//! let validator = ShaderValidator::for_webgl(FRAGMENT_SHADER, Output::Essl, &BuiltInResources::default()).unwrap();
//! let code = validator.compile_and_translate(&["uniform lowp vec4 tint; void main() { gl_FragColor = tint; }"])?;
//! assert!(code.contains("uniform lowp vec4 _utint;"));
//! # Ok::<(), &str>(())
//! ```
//!
//! mozangle's `egl`, `gles` and `ffi` are not here, and the features `egl` and `build_dlls` do nothing.

#![deny(unsafe_code)]
#![warn(missing_docs)]

pub mod shaders;
