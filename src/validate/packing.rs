//! Whether the uniforms fit a grid of four columns, by the algorithm of Appendix A, section 7.
//!
//! The wide entries fill each column from its ends and the narrow ones from the top of what is left,
//! so a column never has more than one free run. Four lengths therefore stand for the whole grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::error::Error;
use crate::api::Stage;
use crate::api::{DataType, Variable};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;
use crate::plan::Config;

#[derive(Default)]
pub(super) struct Scratch {
    /// Each entry's rank, size and place in the list. The greatest is placed first.
    queue: BinaryHeap<(Reverse<u8>, u32, Reverse<u32>)>,
}

/// The room that an entry needs.
struct Footprint {
    /// Its type's turn to be placed.
    rank: u8,
    columns: u8,
    rows: i64,
}

impl Footprint {
    fn of(uniform: &Variable) -> Footprint {
        let (rank, columns, rows) = match uniform.data_type {
            DataType::Mat4 => (0, 4, 4),
            DataType::Mat2 => (1, 4, 2),
            DataType::Vec4 | DataType::IVec4 | DataType::BVec4 => (2, 4, 1),
            DataType::Mat3 => (3, 3, 3),
            DataType::Vec3 | DataType::IVec3 | DataType::BVec3 => (4, 3, 1),
            DataType::Vec2 | DataType::IVec2 | DataType::BVec2 => (5, 2, 1),
            _ => (6, 1, 1),
        };
        Footprint { rank, columns, rows: rows * i64::from(uniform.size) }
    }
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
    // Most shaders would fit even if no two entries shared a row.
    if uniforms.iter().map(|uniform| Footprint::of(uniform).rows).sum::<i64>() <= limit.into() {
        return Ok(());
    }
    let queue = &mut scratch.packing.queue;
    queue.clear();
    for (index, uniform) in (0..).zip(uniforms) {
        queue.push((Reverse(Footprint::of(uniform).rank), uniform.size, Reverse(index)));
    }
    let mut free = [i64::from(limit); 4];
    while let Some((.., Reverse(index))) = queue.pop() {
        let (uniform, pos) = (&uniforms[index as usize], positions[index as usize]);
        let Footprint { columns, rows, .. } = Footprint::of(uniform);
        let first = match columns {
            1 => (0..4).filter(|&column| free[column] >= rows).min_by_key(|&column| free[column]),
            2 => [0, 2].into_iter().find(|&column| free[column] >= rows),
            _ => (free[0] >= rows).then_some(0),
        };
        let Some(first) = first else {
            return Err(log.error(pos, &Error::NoRoom { name: &uniform.name, rows, columns, limit }));
        };
        free[first..first + usize::from(columns)].iter_mut().for_each(|run| *run -= rows);
    }
    Ok(())
}
