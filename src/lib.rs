//! A GLSL ES 1.00 and 3.00 validator and translator: WebGL shaders in, and ESSL, GLSL, HLSL, SPIR-V, WGSL or MSL out.
//!
//! The source may be untrusted. A compile gives a [`Translation`] or a [`CompileError`], in time and
//! memory linear in the source, and does not panic.
//!
//! ```
//! use shaderlang::{Compiler, DataType, Options, Output, Resources, Spec, Stage};
//!
//! let mut compiler = Compiler::new(Stage::Fragment, Spec::WebGl, Output::Glsl, Resources::default());
//! let source = "uniform mediump vec4 tint; void main() { gl_FragColor = tint * (1.0 / 4.0); }";
//! let translation = compiler.compile(source, Options::OBJECT_CODE | Options::ATTRIBUTES_UNIFORMS)?;
//!
//! assert!(translation.code().contains("gl_FragColor = tint * 0.25;"));
//! let uniform = &translation.uniforms()[0];
//! assert_eq!((uniform.name.as_str(), uniform.data_type), ("tint", DataType::Vec4));
//! # Ok::<(), shaderlang::CompileError>(())
//! ```
//!
//! Errors and warnings are data:
//!
//! ```
//! # use shaderlang::{Compiler, Options, Output, Resources, Severity, Spec, Stage};
//! let mut compiler = Compiler::new(Stage::Vertex, Spec::WebGl, Output::Essl, Resources::default());
//! let source = "attribute vec4 position;\nvoid main() { gl_Position = positon; }";
//! let error = compiler.compile(source, Options::empty()).unwrap_err();
//!
//! let diagnostic = &error.diagnostics()[0];
//! assert_eq!((diagnostic.severity, diagnostic.line), (Severity::Error, 2));
//! assert_eq!(&source[diagnostic.range.clone()], "positon");
//! assert_eq!(diagnostic.notes, ["did you mean 'position'?"]);
//! assert_eq!(error.to_string(), "ERROR: 0:2: 'positon' : no such variable");
//! ```
//!
//! # Features
//!
//! All are on by default. A Rust program needs none, so it can set `default-features = false`.
//!
//! - `capi` exports the C functions of `shaderlang.h`, and those of ANGLE's revision 110.
//! - `cli` builds the `shaderlang` command, and turns on the features that it uses.
//! - `naga` adds the outputs SPIR-V, WGSL, MSL and modern HLSL.
//! - `render` lets a [`report::Message`] quote the source, as the command does.
//! - `serde` lets a [`report::Report`] serialise as the command's JSON.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod api;
mod back;
mod base;
mod compiler;
#[cfg(feature = "capi")]
#[allow(unsafe_code)]
mod ffi;
mod front;
mod ir;
mod lang;
mod pipeline;
mod plan;
mod reflect;
pub mod report;
mod transform;
mod validate;

pub use api::*;
pub use base::diagnostic::{CompileError, Diagnostic, Fix, Place, Related, Replacement, Severity};
pub use base::source::SourceFile;
pub use compiler::Compiler;
pub use reflect::link;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
