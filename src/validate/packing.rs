//! Whether the uniforms fit the host's registers.

use super::error::Error;
use crate::api::{PackingEntry, Variable, first_without_room};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;

#[derive(Default)]
pub(super) struct Scratch {
    entries: Vec<(PackingEntry, usize)>,
}

/// `positions` says where each of `uniforms` was declared.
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
    let Some((entry, index)) = first_without_room(limit, entries) else { return Ok(()) };
    let (rows, columns) = (entry.rows(), entry.columns());
    Err(log.error(positions[index], &Error::NoRoom { name: &uniforms[index].name, rows, columns, limit }))
}
