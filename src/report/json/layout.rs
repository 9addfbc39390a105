//! What a host must bind, as JSON.

use super::value::{Value, object};
use crate::api::{Binding, BufferBinding, BufferMember, Layout, Location, Slots, TextureBinding};

pub(super) fn layout(layout: &Layout) -> Value {
    let locations = |list: &[Location]| list.iter().map(location).collect::<Value>();
    object! {
        "vertex_entry_point": layout.vertex_entry_point.as_deref(),
        "fragment_entry_point": layout.fragment_entry_point.as_deref(),
        "buffers": layout.buffers.iter().map(buffer).collect::<Value>(),
        "textures": layout.textures.iter().map(texture).collect::<Value>(),
        "attributes": locations(&layout.attributes),
        "varyings": locations(&layout.varyings),
        "outputs": locations(&layout.outputs),
    }
}

fn buffer(buffer: &BufferBinding) -> Value {
    object! {
        "block": buffer.block.as_deref(),
        "binding": binding(buffer.binding),
        "slots": slots(buffer.slots),
        "size": buffer.size,
        "members": buffer.members.iter().map(member).collect::<Value>(),
    }
}

fn member(member: &BufferMember) -> Value {
    object! {
        "name": &member.name,
        "type": member.data_type.keyword(),
        "array_size": member.array_size,
        "offset": member.offset,
        "array_stride": member.array_stride,
        "matrix_stride": member.matrix_stride,
        "row_major": member.row_major,
    }
}

fn texture(texture: &TextureBinding) -> Value {
    object! {
        "name": &texture.name,
        "type": texture.data_type.keyword(),
        "texture": binding(texture.texture),
        "sampler": binding(texture.sampler),
        "slots": slots(texture.slots),
    }
}

fn location(it: &Location) -> Value {
    object! { "name": &it.name, "type": it.data_type.keyword(), "location": it.location, "index": it.index }
}

fn binding(binding: Binding) -> Value {
    object! { "group": binding.group, "binding": binding.binding }
}

fn slots(slots: Slots) -> Value {
    object! { "vertex": slots.vertex, "fragment": slots.fragment }
}
