//! What a valid shader can hold that an output cannot say.

use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;
use crate::ir::{BuiltInVariable, Shader};
use crate::plan::Target;

#[derive(Debug, thiserror::Error)]
enum Error<'a> {
    #[error(
        "'#version' : GLSL ES 3.00 cannot be written as {0}; the outputs that take it are ESSL and GLSL 130 to 450"
    )]
    Version(&'static str),
    #[error("'{0}' : HLSL has nothing like this")]
    NotInHlsl(&'a str),
}

pub(super) fn reject(shader: &Shader, target: Target, log: &mut Log) -> Outcome {
    let Target::Hlsl(_) = target else { return Ok(()) };
    if shader.language.is_300() {
        return Err(log.error(Pos::default(), &Error::Version("HLSL")));
    }
    use BuiltInVariable::{DrawId, SecondaryFragColor, SecondaryFragData};
    for id in [DrawId, SecondaryFragColor, SecondaryFragData].into_iter().filter_map(|it| shader.built_in_variable(it))
    {
        log.error(shader.variables[id].pos, &Error::NotInHlsl(shader.variable_name(id)));
    }
    log.status()
}
