//! Whether variables fit a grid of four columns, by the algorithm of GLSL ES 1.00, Appendix A, section 7.
//!
//! The wide entries fill each column from its ends and the narrow ones from the top of what is left,
//! so a column never has more than one free run. Four lengths therefore stand for the whole grid.

use std::cmp::Reverse;

use super::DataType;

/// A variable or a field that is no struct, for [`fits_in_vectors`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackingEntry {
    /// Its type's turn to be placed.
    rank: u8,
    columns: u8,
    rows: u64,
    copies: u64,
}

impl PackingEntry {
    /// `length` is its own length as an array, or 1. `copies` is the product of the lengths of the arrays of
    /// structs that it lies in, or 1.
    pub fn new(data_type: DataType, length: u32, copies: u64) -> PackingEntry {
        let (rank, columns, rows) = match data_type.shape() {
            (4, _) | (2.., 4) => (0, 4, 4),
            (2, 2) => (1, 4, 2),
            (2.., _) => (3, 3, 3),
            (_, 4) => (2, 4, 1),
            (_, 3) => (4, 3, 1),
            (_, 2) => (5, 2, 1),
            _ => (6, 1, 1),
        };
        PackingEntry { rank, columns, rows: rows * u64::from(length), copies }
    }

    pub(crate) fn columns(&self) -> u8 {
        self.columns
    }

    /// Of one copy.
    pub(crate) fn rows(&self) -> u64 {
        self.rows
    }

    /// Of all copies, if no two shared a row.
    pub(crate) fn stacked_rows(&self) -> u64 {
        self.rows.saturating_mul(self.copies)
    }

    /// Takes its room from the free run of each column, if there is enough.
    fn place(&self, free: &mut [u64; 4]) -> bool {
        let mut left = if self.rows == 0 { 0 } else { self.copies };
        while left > 0 {
            let fits = |column: &usize| free[*column] >= self.rows;
            let first = match self.columns {
                1 => (0..4).filter(fits).min_by_key(|&column| free[column]),
                2 => [0, 2].into_iter().find(fits),
                _ => Some(0).filter(fits),
            };
            let Some(first) = first else { return false };
            // The next copy would choose the same run, for as long as that has room.
            let placed = left.min(free[first] / self.rows);
            free[first..first + usize::from(self.columns)].iter_mut().for_each(|run| *run -= placed * self.rows);
            left -= placed;
        }
        true
    }
}

/// Whether `entries` pack into `max_vectors` vectors of four components, as WebGL asks of uniforms and of varyings.
///
/// ```
/// use shaderlang::{DataType, PackingEntry, fits_in_vectors};
///
/// let entries = [PackingEntry::new(DataType::Vec3, 16, 1), PackingEntry::new(DataType::Float, 16, 1)];
/// assert!(fits_in_vectors(16, entries));
/// assert!(!fits_in_vectors(16, [PackingEntry::new(DataType::Float, 17, 1)]));
/// ```
pub fn fits_in_vectors(max_vectors: i32, entries: impl IntoIterator<Item = PackingEntry>) -> bool {
    let mut entries: Vec<(PackingEntry, usize)> = entries.into_iter().zip(0..).collect();
    max_vectors >= 0 && first_without_room(max_vectors, &mut entries).is_none()
}

/// The first entry that finds no room, with the caller's number for it. The lowest number is first among equals.
pub(crate) fn first_without_room(
    max_vectors: i32,
    entries: &mut [(PackingEntry, usize)],
) -> Option<(PackingEntry, usize)> {
    let vectors = u64::try_from(max_vectors).unwrap_or(0);
    // Most shaders would fit even if no two entries shared a row.
    if entries.iter().fold(0, |rows: u64, (entry, _)| rows.saturating_add(entry.stacked_rows())) <= vectors {
        return None;
    }
    entries.sort_unstable_by_key(|&(entry, number)| (entry.rank, Reverse(entry.rows), number));
    let mut free = [vectors; 4];
    entries.iter().copied().find(|(entry, _)| !entry.place(&mut free))
}
