//! ESSL and GLSL output.

use crate::diagnostic::{Log, Step};
use crate::ir::Shader;
use crate::names::Namer;
use crate::options::Config;
use crate::translation::Translation;

#[derive(Default)]
pub(crate) struct Scratch {}

pub(crate) fn translate(
    shader: &Shader,
    _: &Config,
    _: &mut Namer,
    _: &mut Scratch,
    _: &mut Translation,
    log: &mut Log,
) -> Step {
    Err(log.error(shader.summary.end, &"not built yet"))
}
