//! Why a call fails, as opposed to a shader.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Syntax(clap::Error),
    #[error("unknown option '{0}'; --to chooses the language, and -o names a file to write")]
    AmbiguousOutput(String),
    #[error("bad -D {0}")]
    Define(String),
    #[error("no shader to read: name a file or pipe one in; see --help")]
    NoInput,
    #[error("cannot tell the stage of {0}: pass --stage vertex or --stage fragment, or name a .vert or .frag file")]
    UnknownStage(String),
    #[error("no shader in {0}: name them .vert or .frag, or pass --stage for .glsl files")]
    NoShaderInFolder(String),
    #[error("--depfile would overwrite {0}")]
    DepfileOverwrites(String),
    #[error("standard input is named twice")]
    StdinTwice,
    #[error("--link takes one vertex shader and one fragment shader, not {0} and {1}")]
    NoPair(usize, usize),
    #[error("-o takes the code of one shader, but {0} are named")]
    ManyForOneFile(usize),
    #[error("--check gives no code for -o to write")]
    NothingToWrite,
    #[error("SPIR-V is binary, and is not printed to a terminal: name a file with -o, or pass --json")]
    BinaryToTerminal,
    #[error("SPIR-V is binary, so standard output takes one module and nothing else: pass --link, -o or --json")]
    BinaryNotAlone,
    #[error("-o would overwrite the shader {0}")]
    Overwrite(String),
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(String, io::Error),
}
