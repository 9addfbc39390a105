//! Under `GL_EXT_draw_buffers`, `gl_FragColor` reaches every draw buffer.

use crate::ir::{BuiltInVariable, Extension, Shader};

/// The length of the `gl_FragData` that stands for `gl_FragColor`, if the shader's colour goes to more than one of
/// the host's `draw_buffers`. No output is valid that has `gl_FragData` beside a secondary colour.
pub(crate) fn broadcast_length(shader: &Shader, draw_buffers: i32) -> Option<u32> {
    let is_named = |built_in| shader.built_in_variable(built_in).is_some_and(|id| shader.variables[id].mentions > 0);
    let is_broadcast = shader.extension(Extension::DrawBuffers).ever_allowed
        && is_named(BuiltInVariable::FragColor)
        && !is_named(BuiltInVariable::SecondaryFragColor)
        && shader.summary.colour_output != Some(BuiltInVariable::FragData);
    u32::try_from(draw_buffers).ok().filter(|&length| length > 1 && is_broadcast)
}
