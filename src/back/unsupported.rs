//! What a valid shader can hold that an output cannot say.

use crate::base::diagnostic::{Failed, Log, Outcome};
use crate::base::source::Pos;
use crate::ir::{BuiltInVariable, Shader};
use crate::plan::{Dialect, Target};

#[derive(Debug, thiserror::Error)]
enum Error<'a> {
    #[error(
        "'#version' : GLSL ES 3.00 cannot be written as {0}; the outputs that take it are ESSL and GLSL 130 to 450"
    )]
    Version(&'static str),
    #[error("'{0}' : HLSL has nothing like this")]
    NotInHlsl(&'a str),
    #[error("'{0}' : GLSL 1.20 has no secondary colour; the outputs that have one are ESSL and GLSL 130 to 450")]
    SecondaryColour(&'a str),
    #[error("'{token}' : GLSL {version} has no {what}; the outputs that do are ESSL and GLSL {first} to 450")]
    TooOld { token: &'static str, what: &'static str, version: u16, first: u16 },
}

/// What GLSL ES 3.00 has, and that nothing makes up for in an old version of GLSL.
#[derive(Clone, Copy)]
pub(super) enum Lack {
    Block,
    BlockInstance,
    InstanceId,
    Inverse,
    StructVarying,
}

impl Lack {
    pub fn first_version(self) -> u16 {
        match self {
            Lack::Block | Lack::InstanceId | Lack::Inverse => 140,
            Lack::BlockInstance | Lack::StructVarying => 150,
        }
    }

    pub fn report(self, dialect: Dialect, pos: Pos, log: &mut Log) -> Failed {
        let (token, what) = match self {
            Lack::Block => ("uniform", "uniform blocks"),
            Lack::BlockInstance => ("uniform", "instance names for uniform blocks"),
            Lack::InstanceId => ("gl_InstanceID", "instanced drawing"),
            Lack::Inverse => ("inverse", "such function"),
            Lack::StructVarying => ("struct", "varyings that are structs"),
        };
        log.error(pos, &Error::TooOld { token, what, version: dialect.version, first: self.first_version() })
    }
}

pub(super) fn reject(shader: &Shader, target: Target, log: &mut Log) -> Outcome {
    match target {
        Target::Glsl(dialect) if dialect.is_desktop_below(130) => reject_for_compatibility(shader, log),
        Target::Glsl(_) => Ok(()),
        Target::Hlsl(_) => reject_for_hlsl(shader, log),
        #[cfg(feature = "naga")]
        Target::Module(_) => Ok(()),
    }
}

fn reject_for_compatibility(shader: &Shader, log: &mut Log) -> Outcome {
    if shader.language.is_300() {
        return Err(log.error(Pos::default(), &Error::Version("GLSL 1.20, the compatibility output")));
    }
    use BuiltInVariable::{SecondaryFragColor, SecondaryFragData};
    for id in [SecondaryFragColor, SecondaryFragData].into_iter().filter_map(|it| shader.built_in_variable(it)) {
        log.error(shader.variables[id].pos, &Error::SecondaryColour(shader.variable_name(id)));
    }
    log.status()
}

fn reject_for_hlsl(shader: &Shader, log: &mut Log) -> Outcome {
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
