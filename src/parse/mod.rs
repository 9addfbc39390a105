//! The parser.
use crate::{diagnostic::*, ir::Shader, options::Config, source::*};
pub(crate) fn parse(
    _: &crate::preprocess::Unit,
    _: &Source,
    _: &mut Shader,
    _: &Config,
    _: &mut crate::sema::Scratch,
    log: &mut Log,
) {
    log.error(Pos::default(), &"the parser is not built yet");
}
