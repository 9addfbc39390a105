//! The lists of attributes and uniforms.

use crate::diagnostic::{Log, Step};
use crate::ir::Shader;
use crate::names::Namer;
use crate::source::Pos;
use crate::translation::Translation;

#[derive(Default)]
pub(crate) struct Scratch {
    /// Where each entry of the uniform list was declared.
    pub uniform_positions: Vec<Pos>,
}

impl Scratch {
    /// The bytes of names in the last lists.
    pub fn size(&self) -> usize {
        0
    }
}

pub(crate) fn collect_attribs_uniforms(
    _: &Shader,
    _: &Namer,
    _: &mut Scratch,
    _: &mut Translation,
    _: &mut Log,
) -> Step {
    Ok(())
}
