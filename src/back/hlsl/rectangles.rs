//! Rejects `sampler2DRect`, which Direct3D has nothing like.

use super::Scratch;
use super::error::Error;
use crate::base::arena::refill;
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::{Extension, Shader, TypeId};

/// One that is only declared does no harm, since the code leaves it out.
pub(in crate::back) fn reject_rectangles(shader: &Shader, scratch: &mut Scratch, log: &mut Log) -> Outcome {
    if !shader.language.supports(Extension::TextureRectangle) {
        return Ok(());
    }
    let (types, structs) = (&shader.types, &mut scratch.rectangle_structs);
    let holds_rectangle = |structs: &[bool], ty: TypeId| {
        let element = types.without_array(ty);
        types.as_struct(element).map_or(element == TypeId::SAMPLER_2D_RECT, |id| structs[id.index()])
    };
    refill(structs, types.structs.len(), false);
    for (index, definition) in types.structs.items().iter().enumerate() {
        structs[index] = types.fields[definition.fields].iter().any(|field| holds_rectangle(structs, field.ty));
    }
    for id in shader.variables.all().ids() {
        let variable = &shader.variables[id];
        if variable.mentions > 0 && holds_rectangle(structs, variable.ty) {
            return Err(log.error(variable.pos, &Error::RectangleSampler(shader.variable_name(id).to_owned())));
        }
    }
    Ok(())
}
