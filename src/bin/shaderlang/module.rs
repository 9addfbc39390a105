//! What SPIR-V, WGSL, MSL and modern HLSL have besides text: the binary, and the layout for hosts.

use std::borrow::Cow;
use std::io::{self, IsTerminal};

use serde_json::{Value, json};
use shaderlang::{
    Binding, BufferBinding, BufferMember, Layout, Location, Options, Output, Slots, TextureBinding, Translation,
};

use crate::call::Call;
use crate::error::Error;

/// Whether the call makes one module of its two shaders.
pub fn joins(call: &Call) -> bool {
    let is_module = matches!(call.output, Output::SpirV | Output::Wgsl | Output::Msl | Output::Hlsl);
    call.link && is_module && call.options.contains(Options::OBJECT_CODE)
}

/// Standard output takes SPIR-V only if it is no terminal, and gets nothing but one module.
pub fn check_destination(call: &Call, modules: usize) -> Result<(), Error> {
    let has_code = call.options.contains(Options::OBJECT_CODE);
    if call.output != Output::SpirV || !has_code || call.json || call.out_file.is_some() {
        return Ok(());
    }
    match call.options.intersects(Options::INTERMEDIATE_TREE | Options::DEPENDENCY_GRAPH) || modules > 1 {
        true => Err(Error::BinaryNotAlone),
        false if io::stdout().is_terminal() => Err(Error::BinaryToTerminal),
        false => Ok(()),
    }
}

/// The code as a file holds it.
pub fn bytes(translation: &Translation) -> Cow<'_, [u8]> {
    match translation.spirv() {
        [] => translation.code().as_bytes().into(),
        words => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
    }
}

/// Sets the fields `code`, `spirv` and `layout` of a report.
pub fn add_code(object: &mut Value, translation: Option<&Translation>) {
    object["code"] = translation.map(Translation::code).filter(|code| !code.is_empty()).into();
    object["spirv"] = translation.map(Translation::spirv).filter(|words| !words.is_empty()).into();
    object["layout"] = translation.and_then(Translation::layout).map(layout).into();
}

fn layout(layout: &Layout) -> Value {
    let locations = |list: &[Location]| list.iter().map(location).collect::<Value>();
    json!({
        "vertex_entry_point": layout.vertex_entry_point,
        "fragment_entry_point": layout.fragment_entry_point,
        "buffers": layout.buffers.iter().map(buffer).collect::<Value>(),
        "textures": layout.textures.iter().map(texture).collect::<Value>(),
        "attributes": locations(&layout.attributes),
        "varyings": locations(&layout.varyings),
        "outputs": locations(&layout.outputs),
    })
}

fn buffer(buffer: &BufferBinding) -> Value {
    json!({
        "block": buffer.block,
        "binding": binding(buffer.binding),
        "slots": slots(buffer.slots),
        "size": buffer.size,
        "members": buffer.members.iter().map(member).collect::<Value>(),
    })
}

fn member(member: &BufferMember) -> Value {
    json!({
        "name": member.name,
        "type": member.data_type.keyword(),
        "array_size": member.array_size,
        "offset": member.offset,
        "array_stride": member.array_stride,
        "matrix_stride": member.matrix_stride,
        "row_major": member.row_major,
    })
}

fn texture(texture: &TextureBinding) -> Value {
    json!({
        "name": texture.name,
        "type": texture.data_type.keyword(),
        "texture": binding(texture.texture),
        "sampler": binding(texture.sampler),
        "slots": slots(texture.slots),
    })
}

fn location(it: &Location) -> Value {
    json!({ "name": it.name, "type": it.data_type.keyword(), "location": it.location, "index": it.index })
}

fn binding(binding: Binding) -> Value {
    json!({ "group": binding.group, "binding": binding.binding })
}

fn slots(slots: Slots) -> Value {
    json!({ "vertex": slots.vertex, "fragment": slots.fragment })
}
