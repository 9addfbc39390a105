//! The uniform blocks of the tree, and where their members lie.

use super::roots::Root;
use super::tree::{Builder, Declaration};
use crate::analysis::Std140;
use crate::api::{BlockEntry, BlockLayout, MemberLayout, Name, Span};
use crate::base::limits::Limit;
use crate::ir::{Struct, TypeId};

impl Builder<'_> {
    pub(super) fn add_block(&mut self, root: Root, std140: &Std140) -> Result<(), Limit> {
        let (types, instance) = (&self.shader.types, &self.shader.variables[root.variable]);
        let id = types.as_struct(types.without_array(instance.ty));
        let Some(Struct { name: Some(name), block: Some(layout), fields: members, ty, pos, .. }) =
            id.map(|id| types.structs[id])
        else {
            unreachable!("a block is a struct with a name and a layout");
        };
        let start = self.out.entries.len();
        for id in members.ids() {
            let (member, (static_use, active)) = (&types.fields[id], self.usage.of_member(id));
            let entry = self.add(Declaration::of_field(member, false))?;
            (entry.static_use, entry.active, entry.row_major) = (static_use, active, member.row_major);
        }
        self.add_inner_fields(start, &types.fields[members])?;

        let (fields, is_std140) = (Span::new(start..start + members.len()), layout == BlockLayout::Std140);
        if is_std140 {
            self.lay_out(std140, fields, ty, false, 0);
        }
        let block = BlockEntry {
            name: self.name(name, false),
            instance_name: instance.name.map_or(Name::default(), |name| self.name(name, false)),
            array_size: types.as_array(instance.ty).map(|(_, length)| length),
            layout,
            size: is_std140.then(|| std140.size(types, ty, false) as u32),
            static_use: self.out.entries(fields).iter().any(|member| member.static_use),
            active: self.out.entries(fields).iter().any(|member| member.active),
            fields,
            declared_at: self.position(pos),
        };
        self.out.blocks.push(block);
        Ok(())
    }

    /// `entries` are the fields of `owner`, a block or a struct that starts at the offset `end`.
    fn lay_out(&mut self, std140: &Std140, entries: Span, owner: TypeId, row_major: bool, mut end: u64) {
        let types = &self.shader.types;
        let Some(id) = types.as_struct(owner) else { return };
        for (index, field) in entries.range().zip(&types.fields[types.structs[id].fields]) {
            let (element, row_major) = (types.without_array(field.ty), row_major || field.row_major);
            let offset = std140.place(types, field.ty, row_major, &mut end);
            let entry = &mut self.out.entries[index];
            entry.layout = Some(MemberLayout {
                offset: offset as u32,
                size: (end - offset) as u32,
                array_stride: if element == field.ty { 0 } else { std140.stride(types, element, row_major) as u32 },
                matrix_stride: if element.is_matrix() { Std140::VECTOR as u32 } else { 0 },
            });
            let inner = entry.fields;
            self.lay_out(std140, inner, element, row_major, offset);
        }
    }
}
