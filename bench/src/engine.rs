//! What the benchmark asks of a translator.

use crate::shader::{Kind, Shader};

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Essl,
    Glsl330,
}

impl Output {
    pub const ALL: [Output; 2] = [Output::Essl, Output::Glsl330];

    pub fn name(self) -> &'static str {
        if self == Output::Essl { "ESSL" } else { "GLSL 330" }
    }
}

/// One way to call a translator.
pub struct Interface {
    pub name: &'static str,
    /// shaderlang, then ANGLE if it is built in. One host's source serves both.
    pub engines: &'static [&'static dyn Engine],
}

pub const ENGINE_NAMES: [&str; 2] = ["shaderlang", "ANGLE"];

pub trait Engine: Sync {
    /// A handle for a desktop GPU, with hashed names.
    fn construct(&self, kind: Kind, output: Output) -> Box<dyn Handle>;
}

pub trait Handle {
    /// Compiles with Firefox's options, copies the results out, and says whether there is code.
    fn compile(&mut self, shader: &Shader) -> bool;

    fn log(&self) -> String;
}
