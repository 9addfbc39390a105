//! Why a call fails, as opposed to a shader.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}; see --help")]
    Syntax(#[from] lexopt::Error),
    #[error("unknown option '--{given}'; did you mean '--{likely}'?")]
    Misspelt { given: String, likely: &'static str },
    #[error("unknown option '--{0}'; --to chooses the language, and -o names a file to write")]
    AmbiguousOutput(String),
    #[error("bad -D {0}")]
    Define(String),
    #[error("--{option} takes one of {choices}, not '{given}'")]
    Choice { option: String, choices: String, given: String },
    #[error("--{option} takes a whole number from 0 to {}, not '{given}'", i32::MAX)]
    Number { option: String, given: String },
    #[error("no shader to read: name a file or pipe one in; see --help")]
    NoInput,
    #[error("cannot tell the stage of {0}: pass --stage vertex or --stage fragment, or name a .vert or .frag file")]
    UnknownStage(String),
    #[error("standard input is named twice")]
    StdinTwice,
    #[error("-o takes the code of one shader, but {0} are named")]
    ManyForOneFile(usize),
    #[error("--check gives no code for -o to write")]
    NothingToWrite,
    #[error("-o would overwrite the shader {0}")]
    Overwrite(String),
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(String, io::Error),
}
