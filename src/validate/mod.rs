//! The validators. Each reads the IR and adds to the log.

use crate::diagnostic::{Log, Step};
use crate::ir::Shader;
use crate::options::Config;
use crate::source::{Pos, Source};
use crate::translation::Variable;

#[derive(Default)]
pub(crate) struct Scratch {}

pub(crate) fn detect_call_depth(_: &mut Shader, _: &Config, _: &mut Scratch, _: &mut Log) -> Step {
    Ok(())
}
pub(crate) fn validate_limitations(_: &Shader, _: &Config, _: &mut Scratch, _: &mut Log) -> Step {
    Ok(())
}
pub(crate) fn enforce_timing_restrictions(_: &Shader, _: &Config, _: &mut Scratch, log: &mut Log) -> Step {
    Err(log.error(Pos::default(), &"not built yet"))
}
pub(crate) fn limit_expression_complexity(_: &Shader, _: &Config, _: &mut Scratch, log: &mut Log) -> Step {
    Err(log.error(Pos::default(), &"not built yet"))
}
pub(crate) fn enforce_packing_restrictions(
    _: &[Variable],
    _: &[Pos],
    _: &Config,
    _: &mut Scratch,
    log: &mut Log,
) -> Step {
    Err(log.error(Pos::default(), &"not built yet"))
}
pub(crate) fn dump_tree(_: &Shader, _: &Source, _: &mut Scratch, log: &mut Log) -> Step {
    Err(log.error(Pos::default(), &"not built yet"))
}
