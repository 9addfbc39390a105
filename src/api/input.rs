//! A shader that is not one whole text.

use crate::base::source::SourceFile;

/// Finds the file of an `#include`, or says why it cannot.
///
/// It is given the name as the directive spells it, and the name of the file that holds the directive.
pub type Resolver<'a> = dyn FnMut(&str, &str) -> Result<SourceFile, String> + 'a;

/// A shader with a name, and the texts that complete it. [`Compiler::report`](crate::Compiler::report) takes it.
#[non_exhaustive]
pub struct Input<'a> {
    /// The shader's own file.
    pub shader: SourceFile,
    /// Texts that go before the shader, but after its `#version`. If it has none, they may supply one.
    pub preludes: Vec<SourceFile>,
    /// Whether to add what Shadertoy does: `#version 300 es`, precisions, its uniforms, an output, and a `main`
    /// that calls `mainImage`. The spec must allow GLSL ES 3.00.
    pub shadertoy: bool,
    /// Without one, `#include` is no directive. The library itself never reads a file.
    pub resolver: Option<Box<Resolver<'a>>>,
    /// The path for [`SOURCE_PATH`](crate::Options::SOURCE_PATH), if that is not the shader's name.
    pub source_path: Option<String>,
}

impl Input<'_> {
    /// The shader alone.
    pub fn new(shader: SourceFile) -> Self {
        Input { shader, preludes: Vec::new(), shadertoy: false, resolver: None, source_path: None }
    }
}
