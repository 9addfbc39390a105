//! What a module cannot hold.

use std::io;

use crate::base::limits::Limit;
use crate::base::source::Pos;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("'{name}' : {format} has nothing like this; SPIR-V and MSL do")]
    Lacks { name: String, format: &'static str },
    #[error("'{0}' : a shader that gives a second colour for blending can have no output at another location")]
    SecondSource(String),
    #[error("'{0}' : its location is taken; in a module each needs a 'layout(location = n)' that no other has")]
    LocationTaken(String),
    #[error("'{0}' : in WGSL an offset goes from -8 to 7")]
    Offset(&'static str),
    #[error("a CSS filter has no entry point, so it can be written only as ESSL or GLSL")]
    CssFilter,
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("cannot start the thread that writes the module: {0}")]
    Thread(io::Error),
    #[error("shaderlang made a module that naga cannot write, which is a bug in shaderlang: {0}")]
    Internal(String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Warning {
    #[error("'gl_PointSize' : {0} draws every point as one pixel, so the size is left out")]
    PointSize(&'static str),
    #[error("'{0}' : Metal takes 16 samplers in a stage, and this makes more")]
    MetalSamplers(String),
    #[error("'{0}' : {1} can give a shadow sampler no level, bias or gradients, so this reads the first level")]
    ShadowLevel(&'static str, &'static str),
    #[error("'{0}' : {1} cannot pick the level of an integer texture, so this reads the first")]
    IntegerLevel(&'static str, &'static str),
    #[error("'{0}' : {1} cannot sample a 3D integer texture, so this reads its first level, and always repeats")]
    IntegerVolume(&'static str, &'static str),
}

#[derive(Debug)]
pub(super) struct Fault {
    pub pos: Pos,
    pub error: Error,
}

/// For an error that has no place.
impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault { pos: Pos::default(), error }
    }
}
