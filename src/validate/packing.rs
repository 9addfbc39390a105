//! Whether the uniforms fit the host's registers.

use super::error::Error;
use crate::api::{Interface, PackingEntry, Variable, first_without_room};
use crate::base::arena::clear_for;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;

#[derive(Default)]
pub(super) struct Scratch {
    /// Each with the place of its uniform in the list.
    entries: Vec<(PackingEntry, usize)>,
}

impl Scratch {
    /// `uniform` gives the name and the declaration of one in the list.
    fn pack<'a>(&mut self, limit: i32, uniform: &dyn Fn(usize) -> (&'a str, Pos), log: &mut Log) -> Outcome {
        let Some((entry, index)) = first_without_room(limit, &mut self.entries) else { return Ok(()) };
        let (name, pos) = uniform(index);
        Err(log.error(pos, &Error::NoRoom { name, rows: entry.rows(), columns: entry.columns(), limit }))
    }
}

/// Packs the flat list. `positions` says where each of `uniforms` was declared.
pub(crate) fn enforce_packing_restrictions(
    uniforms: &[Variable],
    positions: &[Pos],
    limit: i32,
    scratch: &mut super::Scratch,
    log: &mut Log,
) -> Outcome {
    let entries = &mut scratch.packing.entries;
    entries.clear();
    entries.extend(uniforms.iter().map(|uniform| PackingEntry::new(uniform.data_type, uniform.size, 1)).zip(0..));
    scratch.packing.pack(limit, &|index| (&uniforms[index].name, positions[index]), log)
}

/// Packs the tree's list, which also has the built-in uniforms. `position` says where each was declared.
pub(crate) fn check_variables_in_packing_limits(
    interface: &Interface,
    position: &dyn Fn(usize) -> Pos,
    limit: i32,
    scratch: &mut super::Scratch,
    log: &mut Log,
) -> Outcome {
    let (uniforms, entries) = (interface.entries(interface.whole.uniforms), &mut scratch.packing.entries);
    clear_for(entries, uniforms.len());
    for (index, uniform) in uniforms.iter().enumerate() {
        interface.for_each_leaf(uniform, 1, &mut |data_type, leaf, copies| {
            entries.push((PackingEntry::new(data_type, leaf.length(), copies), index));
        });
    }
    scratch.packing.pack(limit, &|index| (interface.text(uniforms[index].name.source), position(index)), log)
}
