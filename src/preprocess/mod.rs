//! The preprocessor.
use crate::{diagnostic::*, intern::Interner, ir::Shader, options::Config, source::*};
#[derive(Default)]
pub(crate) struct Scratch {}
impl Scratch {
    pub fn size(&self) -> usize {
        0
    }
    pub fn describe(&self, _: Pos, _: &Source, _: &Interner) -> Place {
        Place { len: 0, macro_name: None }
    }
}
pub(crate) struct Unit;
pub(crate) fn preprocess(_: &mut Source, _: &mut Shader, _: &Config, _: &mut Scratch, _: &mut Log) -> Unit {
    Unit
}
