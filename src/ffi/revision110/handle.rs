//! What an `ShHandle` points to: a compiler, and what the C functions must remember between calls.

use super::types::ShShaderInfo::*;
use super::uniform_vector::UniformVector;
use crate::{Compiler, Output};

/// Room for the longest identifier of revision 110 and its NUL.
pub(super) const NAME_BUFFER: usize = 257;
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
