//! A GLSL ES 1.00 validator and translator.

#![deny(unsafe_code)]
#![warn(missing_docs)]
#![allow(dead_code)]

mod back;
mod builtins;
mod compiler;
mod diagnostic;
#[cfg(feature = "capi")]
#[allow(unsafe_code)]
mod ffi;
mod intern;
mod ir;
mod limits;
mod names;
mod options;
mod parse;
mod pool;
mod preprocess;
mod reflect;
mod sema;
mod source;
mod transform;
mod translation;
mod validate;

pub use compiler::Compiler;
pub use diagnostic::{CompileError, Diagnostic, Severity};
pub use options::{ClampingStrategy, Options, Output, Precision, Resources, Spec, Stage};
pub use translation::{DataType, HashedName, Register, Translation, Variable};
