//! The sizes and offsets of the `std140` layout.

use crate::ir::{TypeId, Types};

const SCALAR: u64 = 4;

/// The size of each type, worked out once so that no query recurses.
#[derive(Default)]
pub(crate) struct Std140 {
    /// By struct: with its matrices stored by column, and by row.
    structs: Vec<[u64; 2]>,
}

impl Std140 {
    /// What an array's element, a matrix's column and a struct are aligned and padded to.
    pub const VECTOR: u64 = 16;

    pub fn measure(&mut self, types: &Types) {
        self.structs.clear();
        for definition in types.structs.items() {
            let sizes = [false, true].map(|row_major| {
                let mut end = 0;
                for field in &types.fields[definition.fields] {
                    self.place(types, field.ty, row_major || field.row_major, &mut end);
                }
                end.next_multiple_of(Std140::VECTOR)
            });
            self.structs.push(sizes);
        }
    }

    /// Puts a value after `end`, which it moves, and gives the value's offset.
    pub fn place(&self, types: &Types, ty: TypeId, row_major: bool, end: &mut u64) -> u64 {
        let size = self.size(types, ty, row_major);
        let offset = end.next_multiple_of(size.min(Std140::VECTOR).next_power_of_two());
        *end = offset + size;
        offset
    }

    /// A sampler counts as a scalar. The limit on a type's scalars keeps every size far within 32 bits.
    pub fn size(&self, types: &Types, ty: TypeId, row_major: bool) -> u64 {
        match types.as_array(ty) {
            Some((element, length)) => self.stride(types, element, row_major) * u64::from(length),
            None => self.size_of_element(types, ty, row_major),
        }
    }

    /// From one `element` of an array to the next.
    pub fn stride(&self, types: &Types, element: TypeId, row_major: bool) -> u64 {
        self.size_of_element(types, element, row_major).next_multiple_of(Std140::VECTOR)
    }

    fn size_of_element(&self, types: &Types, ty: TypeId, row_major: bool) -> u64 {
        match types.as_struct(ty) {
            Some(id) => self.structs[id.index()][usize::from(row_major)],
            None if ty.is_matrix() => Std140::VECTOR * (if row_major { ty.rows() } else { ty.columns() }) as u64,
            None => SCALAR * ty.rows().max(1) as u64,
        }
    }
}
