//! Gives each uniform its registers, for the code and for the host's table alike.

use std::fmt::Write;

use crate::api::{Precision, Register, Stage};
use crate::back::names::Namer;
use crate::base::arena::{Recycled, refill};
use crate::base::limits::{self, Limit};
use crate::ir::{Shader, TypeId, VariableId};
use crate::plan::Model;
use crate::transform::Samplers;

#[derive(Default)]
pub(super) struct Registers {
    /// What the code declares, in order, each with its first register.
    pub declared: Vec<(VariableId, u32)>,
    /// By variable: the first register of a sampler that is in `declared`.
    sampler_starts: Vec<Option<u32>>,
    path: String,
}

pub(super) struct Allocator<'a> {
    shader: &'a Shader,
    namer: &'a Namer,
    samplers: &'a Samplers,
    registers: &'a mut Registers,
    table: &'a mut Recycled<Register>,
    next_constant: u32,
    next_sampler: u32,
    name_bytes: usize,
}

/// A part of a uniform.
#[derive(Clone, Copy)]
struct Part {
    uniform: VariableId,
    ty: TypeId,
    precision: Option<Precision>,
    /// How many of the uniform's sampler fields come before it.
    leaf: usize,
    /// Which it is among the copies of it that the arrays around it make.
    element: u32,
}

impl<'a> Allocator<'a> {
    pub fn new(
        shader: &'a Shader,
        model: Model,
        namer: &'a Namer,
        samplers: &'a Samplers,
        registers: &'a mut Registers,
        table: &'a mut Recycled<Register>,
    ) -> Self {
        registers.declared.clear();
        refill(&mut registers.sampler_starts, shader.variables.len(), None);
        // In model 3 the driver's constants come first.
        let next_constant = match (model, shader.language.stage) {
            (Model::Three, Stage::Vertex) => 2,
            (Model::Three, Stage::Fragment) => 3,
            (Model::Four, _) => 0,
        };
        Allocator { shader, namer, samplers, registers, table, next_constant, next_sampler: 0, name_bytes: 0 }
    }

    /// Gives the next registers to a uniform of the source.
    pub fn add(&mut self, uniform: VariableId) -> Result<(), Limit> {
        let variable = &self.shader.variables[uniform];
        if self.samplers.has_data(&self.shader.types, variable.ty) {
            self.registers.declared.push((uniform, self.next_constant));
        }
        self.registers.path.clear();
        self.registers.path.extend(variable.name.map(|name| self.shader.names.text(self.namer.written(name))));
        self.add_part(Part { uniform, ty: variable.ty, precision: variable.precision, leaf: 0, element: 0 })
    }

    fn add_part(&mut self, part: Part) -> Result<(), Limit> {
        let types = &self.shader.types;
        let Some(id) = types.as_struct(types.without_array(part.ty)) else { return self.add_entry(part) };
        let length = types.as_array(part.ty).map(|(_, length)| length);
        let stem = self.registers.path.len();
        for index in 0..length.unwrap_or(1) {
            for field_id in types.structs[id].fields.ids() {
                let (field, path) = (types.fields[field_id], &mut self.registers.path);
                path.truncate(stem);
                if length.is_some() {
                    // Writing to a `String` cannot fail.
                    let _ = write!(path, "[{index}]");
                }
                path.push('.');
                path.push_str(self.shader.names.text(self.namer.written(field.name)));
                let leaf = part.leaf + self.samplers.leaves_before(field_id);
                let element = part.element * length.unwrap_or(1) + index;
                self.add_part(Part { ty: field.ty, precision: field.precision, leaf, element, ..part })?;
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, part: Part) -> Result<(), Limit> {
        let ty = self.shader.types.without_array(part.ty);
        let array_length = self.shader.types.as_array(part.ty).map(|(_, length)| length);
        let count = array_length.unwrap_or(1);
        let (index, precision) = if ty.is_sampler() {
            let (array, start) = self.samplers.uniform_slot(part.uniform, part.leaf);
            (self.sampler_start(array)? + start + part.element * count, None)
        } else {
            (take(&mut self.next_constant, count * ty.columns() as u32)?, part.precision)
        };
        self.name_bytes += self.registers.path.len();
        if self.name_bytes > limits::OUTPUT_BYTES.max {
            return Err(limits::OUTPUT_BYTES);
        }
        if self.table.items().len() == limits::REFLECTION_ENTRIES.max {
            return Err(limits::REFLECTION_ENTRIES);
        }
        let data_type = ty.data_type().expect("what is neither an array nor a struct has a data type");
        let blank = || Register { name: String::new(), data_type, precision, array_length, index };
        let entry = self.table.push_with(blank);
        *entry = Register { name: std::mem::take(&mut entry.name), ..blank() };
        entry.name.clone_from(&self.registers.path);
        Ok(())
    }

    /// Declares a sampler, or an array of them, when it is first met.
    fn sampler_start(&mut self, sampler: VariableId) -> Result<u32, Limit> {
        if let Some(start) = self.registers.sampler_starts[sampler.index()] {
            return Ok(start);
        }
        let start = take(&mut self.next_sampler, self.shader.types.contents(self.shader.variables[sampler].ty).size)?;
        self.registers.sampler_starts[sampler.index()] = Some(start);
        self.registers.declared.push((sampler, start));
        Ok(start)
    }
}

/// The first of the next `count` registers of a bank.
fn take(next: &mut u32, count: u32) -> Result<u32, Limit> {
    let end = next.saturating_add(count);
    if end as usize > limits::HLSL_REGISTERS.max {
        return Err(limits::HLSL_REGISTERS);
    }
    Ok(std::mem::replace(next, end))
}
