//! What an `ShHandle` points to: a compiler, and what the C functions must remember between calls.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::error::Error;
use super::types::ShShaderInfo::*;
use super::uniform_vector::UniformVector;
use crate::base::limits;
use crate::{Compiler, Output};

/// Room for one identifier and its NUL.
pub(super) const NAME_BUFFER: usize = limits::TOKEN_LENGTH.max + 1;
/// Room for the longest hashed name and its NUL.
pub(super) const HASHED_NAME_BUFFER: usize = "webgl_ffffffffffffffff".len() + 1;

// `ShShaderInfo` as integers, for patterns.
const INFO_LOG_LENGTH: u32 = SH_INFO_LOG_LENGTH as u32;
const OBJECT_CODE_LENGTH: u32 = SH_OBJECT_CODE_LENGTH as u32;
const ACTIVE_ATTRIBUTES: u32 = SH_ACTIVE_ATTRIBUTES as u32;
const ACTIVE_UNIFORMS: u32 = SH_ACTIVE_UNIFORMS as u32;
const HASHED_NAMES_COUNT: u32 = SH_HASHED_NAMES_COUNT as u32;
const ACTIVE_ATTRIBUTE_MAX_LENGTH: u32 = SH_ACTIVE_ATTRIBUTE_MAX_LENGTH as u32;
const ACTIVE_UNIFORM_MAX_LENGTH: u32 = SH_ACTIVE_UNIFORM_MAX_LENGTH as u32;
const MAPPED_NAME_MAX_LENGTH: u32 = SH_MAPPED_NAME_MAX_LENGTH as u32;
const NAME_MAX_LENGTH: u32 = SH_NAME_MAX_LENGTH as u32;
const HASHED_NAME_MAX_LENGTH: u32 = SH_HASHED_NAME_MAX_LENGTH as u32;

/// The sizes that `ShGetInfo` last gave out. The host's buffers are known to be no smaller.
pub(super) struct BufferSizes {
    pub attribute: usize,
    pub uniform: usize,
    pub mapped: usize,
}

pub(super) struct Handle {
    pub compiler: Compiler,
    pub buffers: BufferSizes,
    /// Present for HLSL. It follows every compile, since a host may keep its address.
    pub registers: Option<UniformVector>,
    hashes_names: bool,
}

impl Handle {
    pub fn new(compiler: Compiler, output: Output, hashes_names: bool) -> Handle {
        let buffers = BufferSizes { attribute: NAME_BUFFER, uniform: NAME_BUFFER, mapped: NAME_BUFFER };
        let registers = (UniformVector::FITS_TARGET && output.is_hlsl()).then(UniformVector::default);
        Handle { compiler, buffers, registers, hashes_names }
    }

    /// Replaces the results with those of `compile`, which says whether it succeeded.
    ///
    /// This is the panic boundary: nothing else in the C layer runs the compiler. A compiler
    /// survives a panic, because it drops the memory of a compile that did not return.
    pub fn run(&mut self, compile: impl FnOnce(&mut Compiler) -> bool) -> bool {
        let accepted = catch_unwind(AssertUnwindSafe(|| compile(&mut self.compiler))).unwrap_or_else(|_| {
            self.compiler.reject(0, &Error::Panic);
            false
        });
        if let Some(vector) = &mut self.registers {
            vector.fill(self.compiler.translation().registers());
        }
        accepted
    }

    /// The answer to one question of `ShGetInfo`, if it is one.
    pub fn info(&mut self, pname: u32) -> Option<usize> {
        let Handle { compiler, buffers, hashes_names, .. } = self;
        let translation = compiler.translation();
        let (attributes, uniforms) = (translation.attributes(), translation.uniforms());
        Some(match pname {
            INFO_LOG_LENGTH => compiler.log().len() + 1,
            OBJECT_CODE_LENGTH => translation.code().len() + 1,
            ACTIVE_ATTRIBUTES => attributes.len(),
            ACTIVE_UNIFORMS => uniforms.len(),
            HASHED_NAMES_COUNT => translation.hashed_names().len(),
            ACTIVE_ATTRIBUTE_MAX_LENGTH => {
                give_out(&mut buffers.attribute, attributes.iter().map(|attribute| &attribute.name))
            }
            ACTIVE_UNIFORM_MAX_LENGTH => give_out(&mut buffers.uniform, uniforms.iter().map(|uniform| &uniform.name)),
            MAPPED_NAME_MAX_LENGTH => {
                give_out(&mut buffers.mapped, attributes.iter().chain(uniforms).map(|variable| &variable.mapped_name))
            }
            NAME_MAX_LENGTH => NAME_BUFFER,
            HASHED_NAME_MAX_LENGTH if *hashes_names => HASHED_NAME_BUFFER,
            HASHED_NAME_MAX_LENGTH => 0,
            _ => return None,
        })
    }
}

/// The size of a buffer that holds any of `names`, noted in `last_given`.
fn give_out<'a>(last_given: &mut usize, names: impl Iterator<Item = &'a String>) -> usize {
    *last_given = names.map(|name| name.len() + 1).fold(NAME_BUFFER, usize::max);
    *last_given
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Resources, Spec, Stage};

    #[test]
    fn a_panic_fails_the_compile_and_spares_the_handle() {
        let mut compiler = Compiler::new(Stage::Vertex, Spec::WebGl, Output::Essl, Resources::default());
        compiler.set_name_hasher(|name| if name == "fatal" { panic!("a stand-in for a bug") } else { 1 });
        let mut handle = Handle::new(compiler, Output::Essl, true);
        let mut compile = |source: &str| {
            let accepted = handle.run(|compiler| compiler.compile(source, Options::OBJECT_CODE).is_ok());
            (accepted, handle.compiler.log().to_owned(), handle.compiler.translation().code().to_owned())
        };
        let before = compile("uniform float harmless; void main() {}");
        assert!(before.0);
        let log = format!("ERROR: 0:1: {}\n", Error::Panic);
        assert_eq!(compile("uniform float fatal; void main() {}"), (false, log, String::new()));
        assert_eq!(compile("uniform float harmless; void main() {}"), before);
    }
}
