//! Determinants and inverses, in double precision. A shader can ask for 300,000 of them, so nothing here recurses.

use super::Value;
use crate::ir::TypeId;

pub(super) struct Square {
    size: usize,
    columns: [[f64; 4]; 4],
}

impl Square {
    pub fn new(matrix: &Value) -> Square {
        let (size, mut columns) = (matrix.ty.rows(), [[0.0; 4]; 4]);
        (0..size * size).for_each(|index| columns[index / size][index % size] = matrix.float(index).into());
        Square { size, columns }
    }

    pub fn determinant(&self) -> f64 {
        (0..self.size).map(|row| self.columns[0][row] * self.cofactor(0, row)).sum()
    }

    pub fn inverse(&self, ty: TypeId) -> Value {
        let determinant = self.determinant();
        Value::from_fn(ty, &|index| ((self.cofactor(index % self.size, index / self.size) / determinant) as f32).into())
    }

    fn cofactor(&self, column: usize, row: usize) -> f64 {
        let at = |x: usize, y: usize| self.columns[x + usize::from(x >= column)][y + usize::from(y >= row)];
        // The determinant of column `x` and the next, in two rows.
        let two =
            |x: usize, upper: usize, lower: usize| at(x, upper) * at(x + 1, lower) - at(x, lower) * at(x + 1, upper);
        let minor = match self.size {
            2 => at(0, 0),
            3 => two(0, 0, 1),
            _ => at(0, 0) * two(1, 1, 2) - at(0, 1) * two(1, 0, 2) + at(0, 2) * two(1, 0, 1),
        };
        if (column + row).is_multiple_of(2) { minor } else { -minor }
    }
}
