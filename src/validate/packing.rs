//! Whether the uniforms fit the host's registers.

use super::error::Error;
use crate::api::{PackingEntry, Stage, Variable, first_without_room};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;
use crate::plan::Config;

#[derive(Default)]
pub(super) struct Scratch {
    entries: Vec<(PackingEntry, usize)>,
}

/// `positions` says where each of `uniforms` was declared.
pub(crate) fn enforce_packing_restrictions(
    uniforms: &[Variable],
    positions: &[Pos],
    config: &Config,
    scratch: &mut super::Scratch,
    log: &mut Log,
) -> Outcome {
    let limit = match config.stage {
        Stage::Vertex => config.resources.max_vertex_uniform_vectors,
        Stage::Fragment => config.resources.max_fragment_uniform_vectors,
    };
    let entries = &mut scratch.packing.entries;
    entries.clear();
    entries.extend(uniforms.iter().map(|uniform| PackingEntry::new(uniform.data_type, uniform.size, 1)).zip(0..));
    let Some((entry, index)) = first_without_room(limit, entries) else { return Ok(()) };
    let (rows, columns) = (entry.rows(), entry.columns());
    Err(log.error(positions[index], &Error::NoRoom { name: &uniforms[index].name, rows, columns, limit }))
}
