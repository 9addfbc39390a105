//! Global variables, and the buffers that a host binds for them. The stages share them by name.

use std::collections::HashMap;

use naga::{AddressSpace, Expression, GlobalVariable, Handle, ResourceBinding};

use super::buffers::place;
use super::places::Home;
use super::program::Program;
use super::types::Members;
use super::{Lowering, Value};
use crate::analysis::Std140;
use crate::api::{Binding, BufferBinding, Slots};
use crate::base::limits;
use crate::ir::*;

const BUFFER_GROUP: u32 = 0;

/// The block that gathers the uniforms that are in no other.
pub(super) struct Uniforms {
    global: Handle<GlobalVariable>,
    /// Its place in the layout.
    buffer: usize,
    members: Members,
    end: u32,
    by_name: HashMap<String, u32>,
}

impl Program {
    /// Gives the block of uniforms its type, once every stage has added to it.
    pub fn close_uniforms(&mut self) {
        let Some(Uniforms { global, buffer, mut members, end, .. }) = self.uniforms.take() else { return };
        let size = end.next_multiple_of(Std140::VECTOR as u32);
        members.pad_to(self, size);
        self.module.global_variables.get_mut(global).ty = members.finish(self, Some("Uniforms".to_owned()));
        self.layout.buffers[buffer].size = size;
    }

    fn add_buffer(
        &mut self,
        block: Option<String>,
        name: String,
        ty: Handle<naga::Type>,
    ) -> (usize, Handle<GlobalVariable>) {
        let (index, size) = (self.layout.buffers.len(), self.layouter[ty].size);
        self.fits(index + 1, limits::module::BINDINGS);
        let binding = Binding { group: BUFFER_GROUP, binding: index as u32 };
        self.layout.buffers.push(BufferBinding { block, binding, slots: Slots::default(), size, members: Vec::new() });
        (index, self.add_global(Some(name), AddressSpace::Uniform, ty, Some(resource(binding))))
    }
}

pub(super) fn resource(Binding { group, binding }: Binding) -> ResourceBinding {
    ResourceBinding { group, binding }
}

/// `lights[1].map` gives `lights_1_map`.
pub(super) fn identifier(path: &str) -> String {
    path.replace(']', "").replace(['[', '.'], "_")
}

/// Notes that a stage uses the entry at `index`, which takes that stage's next slot.
pub(super) fn take_slot<T>(entries: &mut [T], index: usize, is_fragment: bool, slots: fn(&mut T) -> &mut Slots) {
    let of_stage = |entry: &mut T| if is_fragment { slots(entry).fragment } else { slots(entry).vertex };
    let next = entries.iter_mut().filter_map(of_stage).count() as u32;
    let Slots { vertex, fragment } = slots(&mut entries[index]);
    if is_fragment { fragment } else { vertex }.get_or_insert(next);
}

impl Lowering<'_> {
    pub(super) fn declare_globals(&mut self) {
        for id in self.shader.variables.all().ids().filter(|&id| self.survey.is_used(id)) {
            let variable = &self.shader.variables[id];
            self.program.pos = variable.pos;
            // The host's resources size these, so the limit on a type has not seen them.
            if let (Storage::BuiltIn(_), Some((_, length))) =
                (variable.storage, self.shader.types.as_array(variable.ty))
            {
                self.program.fits(length as usize, limits::module::BINDINGS);
            }
            self.homes[id.index()] = match variable.storage {
                _ if self.has_failed() => return,
                Storage::Uniform => Some(self.declare_uniform(id)),
                Storage::BuiltIn(built_in) if is_uniform(built_in) => Some(self.declare_uniform(id)),
                Storage::Block => Some(self.declare_blocks(id)),
                Storage::Global
                | Storage::Attribute
                | Storage::Varying
                | Storage::FragmentOutput
                | Storage::BuiltIn(_) => {
                    let (name, ty) = (self.name_of(id), self.plain_type(variable.ty));
                    Some(Home::Private(self.program.add_global(name, AddressSpace::Private, ty, None)))
                }
                Storage::Local | Storage::Const | Storage::In | Storage::ConstIn | Storage::Out | Storage::InOut => {
                    None
                }
            };
        }
    }

    fn declare_uniform(&mut self, id: VariableId) -> Home {
        let (name, ty) = (self.shader.variable_name(id), self.shader.variables[id].ty);
        let first_sampler = self.samplers.len();
        self.declare_textures(id);
        Home::Uniform { member: self.has_data(ty).then(|| self.add_uniform(name, ty)), first_sampler }
    }

    /// Gives the block of uniforms, and the member that holds this one.
    fn add_uniform(&mut self, name: &str, ty: TypeId) -> (Handle<GlobalVariable>, u32) {
        let stored = self.stored_type(ty, false);
        let mut uniforms = self.program.uniforms.take().unwrap_or_else(|| {
            let (buffer, global) = self.program.add_buffer(None, "uniforms".to_owned(), stored);
            Uniforms { global, buffer, members: Members::new(), end: 0, by_name: HashMap::new() }
        });
        let size = self.stored_size(ty, false);
        let member = *uniforms.by_name.entry(name.to_owned()).or_insert_with(|| {
            let offset = place(size, ty, &mut uniforms.end);
            self.program.fits(uniforms.end as usize, limits::module::BUFFER_BYTES);
            self.list_members(uniforms.buffer, name, ty, false, offset);
            uniforms.members.push_at(self.program, name, stored, offset)
        });
        self.use_buffer(uniforms.buffer);
        (self.program.uniforms.insert(uniforms).global, member)
    }

    /// Reads a `float` that the host gives, though the shader does not declare it.
    pub(super) fn load_host_float(&mut self, name: &str) -> Value {
        let (global, member) = self.add_uniform(name, TypeId::FLOAT);
        let block = self.leaf(Expression::GlobalVariable(global));
        let pointer = self.part(block, member as usize);
        self.load(pointer)
    }

    fn declare_blocks(&mut self, id: VariableId) -> Home {
        let (types, ty) = (&self.shader.types, self.shader.variables[id].ty);
        let (element, length) = (types.without_array(ty), types.as_array(ty).map(|(_, length)| length));
        let block = types.as_struct(element).and_then(|id| self.struct_name(id)).unwrap_or_default();
        let instance = self.name_of(id).unwrap_or_else(|| block.to_lowercase());
        let (stored, mut globals) = (self.stored_type(element, false), Vec::new());
        self.program.fits(self.program.layouter[stored].size as usize, limits::module::BUFFER_BYTES);
        for index in 0..length.unwrap_or(1) {
            let suffix = length.map_or(String::new(), |_| format!("[{index}]"));
            let name = format!("{block}{suffix}");
            let (buffer, global) = self.program.blocks.get(&name).copied().unwrap_or_else(|| {
                let added =
                    self.program.add_buffer(Some(name.clone()), identifier(&(instance.clone() + &suffix)), stored);
                self.list_members(added.0, "", element, false, 0);
                added
            });
            self.program.blocks.insert(name, (buffer, global));
            self.use_buffer(buffer);
            globals.push(global);
            if self.has_failed() {
                break;
            }
        }
        Home::Blocks(globals)
    }

    fn use_buffer(&mut self, index: usize) {
        let is_fragment = self.is_fragment();
        take_slot(&mut self.program.layout.buffers, index, is_fragment, |buffer| &mut buffer.slots);
    }
}

/// Whether the host gives a built-in variable as a uniform.
pub(super) fn is_uniform(variable: BuiltInVariable) -> bool {
    variable == BuiltInVariable::DepthRange || variable.emulating_uniform().is_some()
}
