//! `texture` on an integer sampler. naga can only gather from one, which gives the four texels around a point, and
//! still wraps as the sampler says. So the point is moved until the nearest texel is the first of the four.

use naga::{BinaryOperator as Op, Expression, MathFunction, SampleLevel, SwizzleComponent, UnaryOperator};

use super::lookups::Sampling;
use super::{Lowering, Value};
use crate::ir::{ScalarKind, TypeId};
use crate::lang::{Dimension, Sampler};

/// Which component of a gather comes from the texel with the least coordinates.
const FIRST_TEXEL: usize = 3;

impl Lowering<'_> {
    pub(super) fn sample_integers(&mut self, handles: [Value; 2], sampler: Sampler, sampling: Sampling) -> Value {
        let size = self.first_level_size(handles[0]);
        let coordinate = match sampler.dimension {
            Dimension::Volume => return self.fetch_repeating(handles[0], size, sampling),
            Dimension::Cube => self.toward_next_texel(sampling.coordinate, size),
            Dimension::Flat | Dimension::Layers | Dimension::Rectangle | Dimension::External => {
                let (texel, one) = (self.texel(sampling.coordinate, size), self.floats(1.0, 2));
                let corner = self.binary(Op::Add, texel, one);
                self.binary(Op::Divide, corner, size)
            }
        };
        let sampling = Sampling { coordinate, level: SampleLevel::Zero, ..sampling };
        let channels = [0, 1, 2, 3].map(|channel| {
            let four = self.emit(sampling.expression(handles, Some(SwizzleComponent::from_index(channel))), &[]);
            self.part(four, FIRST_TEXEL)
        });
        self.compose(TypeId::vector(sampler.texel, 4), &channels)
    }

    fn texel(&mut self, coordinate: Value, size: Value) -> Value {
        let scaled = self.binary(Op::Multiply, coordinate, size);
        self.math(MathFunction::Floor, &[scaled])
    }

    /// Nothing gathers from a 3D texture.
    fn fetch_repeating(&mut self, image: Value, size: Value, sampling: Sampling) -> Value {
        let mut texel = self.texel(sampling.coordinate, size);
        if let Some(offset) = sampling.offset {
            let offset = self.convert(offset, ScalarKind::Float);
            texel = self.binary(Op::Add, texel, offset);
        }
        let half = self.floats(0.5, 3);
        let centre = self.binary(Op::Add, texel, half);
        let turns = self.binary(Op::Divide, centre, size);
        let wrapped = self.math(MathFunction::Fract, &[turns]);
        let texel = self.binary(Op::Multiply, wrapped, size);
        let (coordinate, level) = (self.convert(texel, ScalarKind::Int), Some(self.int(0)));
        self.emit(Expression::ImageLoad { image, coordinate, array_index: None, sample: None, level }, &[])
    }

    /// The direction of a point a quarter of a texel past the centre of the nearest, along both axes of its face.
    fn toward_next_texel(&mut self, direction: Value, size: Value) -> Value {
        let direction = self.at_run_time(direction, TypeId::VEC3);
        let (nudge, major) = self.face_axes(direction);
        let (side, one, half) = (self.swizzle(size, &[0, 0, 0]), self.floats(1.0, 3), self.floats(0.5, 3));
        let major = self.splat(major, 3);
        let on_cube = self.binary(Op::Divide, direction, major);
        let from_corner = self.math(MathFunction::Fma, &[on_cube, half, half]);
        let (texel, last) = (self.texel(from_corner, side), self.binary(Op::Subtract, side, one));
        let texel = self.math(MathFunction::Min, &[texel, last]);
        let (two, within) = (self.floats(2.0, 3), self.math(MathFunction::Fma, &[nudge, half, one]));
        let halves = self.math(MathFunction::Fma, &[texel, two, within]);
        let moved = self.binary(Op::Divide, halves, side);
        let (moved, zero) = (self.binary(Op::Subtract, moved, one), self.floats(0.0, 3));
        let is_major = self.binary(Op::Equal, nudge, zero);
        self.select(is_major, on_cube, moved)
    }

    /// The sum of the `s` and `t` axes of the face that a direction meets, and the direction's greatest magnitude.
    fn face_axes(&mut self, direction: Value) -> (Value, Value) {
        let (magnitudes, signs) =
            (self.math(MathFunction::Abs, &[direction]), self.math(MathFunction::Sign, &[direction]));
        let [x, y, z] = [0, 1, 2].map(|axis| self.part(magnitudes, axis));
        let [sign_x, sign_y, sign_z] = [0, 1, 2].map(|axis| self.part(signs, axis));
        let [zero, one, minus_one] = [0.0, 1.0, -1.0].map(|number| self.float(number));
        let against_x = self.unary(UnaryOperator::Negate, sign_x);
        let [of_x, of_y, of_z] = [[zero, minus_one, against_x], [one, zero, sign_y], [sign_z, minus_one, zero]]
            .map(|components| self.compose(TypeId::VEC3, &components));
        let (is_y, flat) = (self.binary(Op::GreaterEqual, y, x), self.math(MathFunction::Max, &[x, y]));
        let (is_z, of_flat) = (self.binary(Op::GreaterEqual, z, flat), self.select(is_y, of_y, of_x));
        (self.select(is_z, of_z, of_flat), self.math(MathFunction::Max, &[flat, z]))
    }
}
