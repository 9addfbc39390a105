//! The lists of attributes and uniforms, with structs flattened.

use std::fmt::Write;

use crate::api::{DataType, Precision, Translation, Variable};
use crate::back::names::Namer;
use crate::base::arena::Recycled;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::Symbol;
use crate::base::limits::{self, Limit};
use crate::base::source::Pos;
use crate::ir::{Shader, Storage, TypeId};

#[derive(Default)]
pub(super) struct Scratch {
    /// Where each entry of the uniform list was declared.
    pub uniform_positions: Vec<Pos>,
    /// The struct that is being flattened, as the source and as the code spell it.
    path: String,
    mapped_path: String,
    name_bytes: usize,
}

pub(crate) fn collect_attribs_uniforms(
    shader: &Shader,
    namer: &Namer,
    scratch: &mut super::Scratch,
    out: &mut Translation,
    log: &mut Log,
) -> Outcome {
    let scratch = &mut scratch.flat;
    scratch.uniform_positions.clear();
    scratch.path.clear();
    scratch.mapped_path.clear();
    scratch.name_bytes = 0;
    for variable in shader.variables.items() {
        let (list, name) = match (variable.storage, variable.name) {
            (Storage::Attribute, Some(name)) => (&mut out.attributes, name),
            (Storage::Uniform, Some(name)) => (&mut out.uniforms, name),
            _ => continue,
        };
        let added = Flattener { shader, namer, scratch, list }.add(name, variable.ty, variable.precision);
        added.map_err(|limit| log.error(variable.pos, &limit))?;
        scratch.uniform_positions.resize(out.uniforms().len(), variable.pos);
    }
    Ok(())
}

/// Every step adds an entry, so the limits bound the work as well as the lists.
struct Flattener<'a> {
    shader: &'a Shader,
    namer: &'a Namer,
    scratch: &'a mut Scratch,
    list: &'a mut Recycled<Variable>,
}

impl Flattener<'_> {
    /// Adds the entries of a variable, or of a field of the struct at the current path.
    fn add(&mut self, name: Symbol, ty: TypeId, precision: Option<Precision>) -> Result<(), Limit> {
        let Shader { types, names, .. } = self.shader;
        let spellings = self.namer.both_spellings(name, names);
        let length = types.as_array(ty).map(|(_, length)| length);
        let element = types.without_array(ty);
        if let Some(data_type) = element.data_type() {
            return self.add_entry(spellings, data_type, length, precision);
        }
        let fields = types.as_struct(element).map_or(&[][..], |id| &types.fields[types.structs[id].fields]);
        let outer = (self.scratch.path.len(), self.scratch.mapped_path.len());
        for index in 0..length.unwrap_or(1) {
            push_step(&mut self.scratch.path, spellings[0], length.and(Some(index)));
            push_step(&mut self.scratch.mapped_path, spellings[1], length.and(Some(index)));
            for field in fields {
                self.add(field.name, field.ty, field.precision)?;
            }
            self.scratch.path.truncate(outer.0);
            self.scratch.mapped_path.truncate(outer.1);
        }
        Ok(())
    }

    fn add_entry(
        &mut self,
        [name, mapped_name]: [&str; 2],
        data_type: DataType,
        length: Option<u32>,
        precision: Option<Precision>,
    ) -> Result<(), Limit> {
        if self.list.items().len() == limits::REFLECTION_ENTRIES.max {
            return Err(limits::REFLECTION_ENTRIES);
        }
        let size = length.unwrap_or(1);
        let blank = || Variable { name: String::new(), mapped_name: String::new(), data_type, size, precision };
        let entry = self.list.push_with(blank);
        (entry.data_type, entry.size, entry.precision) = (data_type, size, precision);
        spell(&mut entry.name, &self.scratch.path, name, length.is_some());
        spell(&mut entry.mapped_name, &self.scratch.mapped_path, mapped_name, length.is_some());
        self.scratch.name_bytes += entry.name.len() + entry.mapped_name.len();
        if self.scratch.name_bytes > limits::OUTPUT_BYTES.max { Err(limits::OUTPUT_BYTES) } else { Ok(()) }
    }
}

fn spell(text: &mut String, path: &str, name: &str, is_array: bool) {
    text.clear();
    if !path.is_empty() {
        text.push_str(path);
    }
    text.push_str(name);
    if is_array {
        text.push_str("[0]");
    }
}

/// Appends `name.` or `name[index].`.
fn push_step(path: &mut String, name: &str, index: Option<u32>) {
    path.push_str(name);
    if let Some(index) = index {
        // Writing to a `String` cannot fail.
        let _ = write!(path, "[{index}]");
    }
    path.push('.');
}
