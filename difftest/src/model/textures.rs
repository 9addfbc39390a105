//! The textures that every program samples, in a form that the model, Mesa and the HLSL host share.
//!
//! A 2D texture is 2 by 2, filtered and clamped at its edges, with a second level that only a vertex
//! shader reaches. Each face of a cube is one colour.

use super::Number;

/// The units that hold a 2D texture, in a vertex and in a fragment shader.
pub const UNITS_2D: [[usize; 2]; 2] = [[0, 1], [2, 3]];
pub const UNITS_CUBE: [usize; 2] = [4, 5];

/// What is added for a step in `s`, for a step in `t`, for a level and for a face.
pub const STEPS: [[f32; 4]; 4] =
    [[1.0, 0.0, -0.5, 0.25], [0.0, 2.0, 0.25, -1.0], [0.5, -0.25, 3.0, 1.0], [0.5, 1.0, -1.0, 0.25]];

/// The colour after so many of each of [`STEPS`].
pub fn texel(unit: usize, steps: [Number; 4]) -> [Number; 4] {
    std::array::from_fn(|channel| {
        let terms = steps.iter().zip(STEPS).map(|(&count, step)| count * Number::new(step[channel]));
        terms.fold(Number::exact(unit as f64), |total, term| total + term)
    })
}

pub fn sample_2d(unit: usize, coordinate: [Number; 2], level: Number) -> Vec<Number> {
    let saturate = |number: Number| number.clamp(Number::ZERO, Number::ONE);
    let level = saturate(level);
    let [s, t] = coordinate.map(|place| saturate(place + place - Number::exact(0.5)) * (Number::ONE - level));
    texel(unit, [s, t, level, Number::ZERO]).map(|channel| channel.smooth(|same| same, 1e-5)).to_vec()
}

pub fn sample_cube(unit: usize, direction: &[Number]) -> Vec<Number> {
    let is_major =
        |&axis: &usize| (0..3).all(|other| other == axis || direction[other].abs().is_below(direction[axis].abs()));
    let face = (0..3).find(is_major).map(|axis| 2 * axis + usize::from(direction[axis].value < 0.0));
    let face = face.map_or(Number::UNDEFINED, |face| Number::exact(face as f64));
    texel(unit, [Number::ZERO, Number::ZERO, Number::ZERO, face]).to_vec()
}
