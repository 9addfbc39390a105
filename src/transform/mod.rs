//! Rewrites of the IR. They run after every validator.

use crate::diagnostic::{Log, Step};
use crate::ir::Shader;
use crate::options::Config;

#[derive(Default)]
pub(crate) struct Scratch {}

pub(crate) fn rewrite_css_shader(_: &mut Shader) {}
pub(crate) fn prepare_for_glsl(_: &mut Shader, _: &Config, _: &mut Scratch, _: &mut Log) -> Step {
    Ok(())
}
