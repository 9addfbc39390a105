//! What SPIR-V, WGSL, MSL and modern HLSL have besides text: one module for two shaders, and a binary.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal};

use shaderlang::{Options, Output, Translation};

use crate::call::Call;
use crate::error::Error;

/// Whether the call makes one module of its two shaders.
pub fn joins(call: &Call) -> bool {
    let is_module = matches!(call.setup.output, Output::SpirV | Output::Wgsl | Output::Msl | Output::Hlsl);
    call.link && is_module && call.options.contains(Options::OBJECT_CODE)
}

/// Standard output takes SPIR-V only if it is no terminal, and gets nothing but one module.
pub fn check_destination(call: &Call, modules: usize) -> Result<(), Error> {
    let has_code = call.options.contains(Options::OBJECT_CODE);
    if call.setup.output != Output::SpirV || !has_code || call.json || call.out_file.is_some() {
        return Ok(());
    }
    match call.options.intersects(Options::INTERMEDIATE_TREE | Options::DEPENDENCY_GRAPH) || modules > 1 {
        true => Err(Error::BinaryNotAlone),
        false if io::stdout().is_terminal() => Err(Error::BinaryToTerminal),
        false => Ok(()),
    }
}

/// `-o` can name a terminal too, as `/dev/stdout` often does.
pub fn check_file(translation: &Translation, file: &File) -> Result<(), Error> {
    if !translation.spirv().is_empty() && file.is_terminal() { Err(Error::BinaryToTerminal) } else { Ok(()) }
}

/// The code as a file holds it.
pub fn bytes(translation: &Translation) -> Cow<'_, [u8]> {
    match translation.spirv() {
        [] => translation.code().as_bytes().into(),
        words => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
    }
}
