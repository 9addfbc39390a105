//! The one namer: how the code and the reflection spell each name.

use crate::diagnostic::{Log, Step};
use crate::intern::Symbol;
use crate::ir::Shader;
use crate::options::Config;

#[derive(Default)]
pub(crate) struct Namer {
    /// By symbol. Empty when every name is written as it is.
    replacements: Vec<Symbol>,
}

impl Namer {
    /// What the code writes for `name`. Symbols made after the mapping stand for themselves.
    #[inline]
    pub fn written(&self, name: Symbol) -> Symbol {
        self.replacements.get(name.index()).copied().unwrap_or(name)
    }
}

pub(crate) fn map_long_variable_names(_: &mut Shader, _: &Config, _: &mut Namer, _: &mut Log) -> Step {
    Ok(())
}
