//! The textures that every program samples, in a form that the model, Mesa and the HLSL host share.
//!
//! Each has two texels along each axis, and is clamped at its edges. Each face of a cube is one texel. Those of
//! floats are filtered, and those that a vertex shader gets have a second level.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::Number;
use super::operations::{dot, relation};
use crate::program::{Image, Sampler, Scalar};

const ZERO: Number = Number::ZERO;
const ONE: Number = Number::ONE;
const HALF: Number = Number::exact(0.5);

#[derive(Clone, Copy)]
pub struct Texture {
    pub unit: usize,
    pub sampler: Sampler,
    pub has_levels: bool,
}

/// One for each unit. Every sampler has two to choose from, so that a mix-up shows.
pub static TEXTURES: LazyLock<Vec<Texture>> = LazyLock::new(|| {
    let kinds = Sampler::all().flat_map(|sampler| {
        [true, true, false, false]
            .into_iter()
            .skip(if is_filtered(sampler) { 0 } else { 2 })
            .map(move |levels| (sampler, levels))
    });
    kinds.enumerate().map(|(unit, (sampler, has_levels))| Texture { unit, sampler, has_levels }).collect()
});

/// What is added for a step in `s`, for a step in `t`, for a level and for a face.
pub const STEPS: [[f32; 4]; 4] =
    [[1.0, 0.0, -0.5, 0.25], [0.0, 2.0, 0.25, -1.0], [0.5, -0.25, 3.0, 1.0], [0.5, 1.0, -1.0, 0.25]];

pub fn is_filtered(Sampler(image, scalar): Sampler) -> bool {
    scalar == Scalar::Float && image != Image::Cube
}

impl Texture {
    /// The colour after so many of each of [`STEPS`]. That of a shadow texture is a depth, in its first channel.
    pub fn texel(&self, steps: [Number; 4]) -> [Number; 4] {
        let unit = Number::exact(self.unit as f64);
        std::array::from_fn(|channel| {
            let colour = unit + dot(&steps, &STEPS.map(|step| Number::new(step[channel])));
            match self.sampler.1 {
                Scalar::Float => colour,
                Scalar::Int => Number::new(-4) * colour,
                Scalar::Uint => Number::new(4) * colour,
                Scalar::Bool => {
                    let depth =
                        dot(&steps, &[20, 8, 0, 4].map(Number::new)) + Number::new(9 + 16 * (self.unit as u32 % 2));
                    depth / Number::new(64)
                }
            }
        })
    }

    /// How many texels it has along an axis, or how many layers.
    pub fn side(&self, axis: usize, level: usize) -> usize {
        match (self.sampler.0, axis) {
            (Image::Cube, _) | (Image::Flat, 2) => 1,
            (Image::Layers, 2) => 2,
            _ => 2 >> level,
        }
    }

    fn level(&self, number: Number) -> Option<usize> {
        (number.value == 0.0 || number.value == 1.0 && self.has_levels).then_some(number.value as usize)
    }

    fn fetch(&self, place: &[Number], level: Number, offset: &[Number]) -> Option<Vec<Number>> {
        let whole_level = self.level(level)?;
        let [s, t, r] = [0, 1, 2].map(|axis| {
            let step = component(place, axis) + component(offset, axis);
            step.provided((0.0..self.side(axis, whole_level) as f64).contains(&step.value))
        });
        Some(self.texel([s, t, level, r]).to_vec())
    }

    fn sample(&self, place: &[Number], level: Number, offset: &[Number], volumes_repeat: bool) -> [Number; 4] {
        let saturate = |number: Number| number.clamp(ZERO, ONE);
        let level = if self.has_levels { saturate(level) } else { ZERO };
        let step = |axis: usize| {
            let texels = || place[axis] + place[axis] + component(offset, axis);
            match (self.sampler.0, axis) {
                (Image::Cube, 2) => face(place),
                (Image::Cube, _) | (Image::Flat, 2) => ZERO,
                (Image::Layers, 2) => saturate(place[2]).round(),
                _ if is_filtered(self.sampler) => saturate(texels() - HALF) * (ONE - level),
                (Image::Volume, _) if volumes_repeat => {
                    texels().stepped(f64::floor) - (texels() * HALF).stepped(f64::floor) * Number::exact(2.0)
                }
                _ => relation(texels(), ONE, Ordering::is_ge),
            }
        };
        let texel = self.texel([step(0), step(1), level, step(2)]);
        if is_filtered(self.sampler) { texel.map(|channel| channel.smooth(|same| same, 1e-5)) } else { texel }
    }
}

fn component(vector: &[Number], axis: usize) -> Number {
    vector.get(axis).copied().unwrap_or(ZERO)
}

fn face(direction: &[Number]) -> Number {
    let is_major =
        |&axis: &usize| (0..3).all(|other| other == axis || direction[other].abs().is_below(direction[axis].abs()));
    let face = (0..3).find(is_major).map(|axis| 2 * axis + usize::from(direction[axis].value < 0.0));
    face.map_or(Number::UNDEFINED, |face| Number::exact(face as f64))
}

/// A driver may estimate the level, so it is defined only where every estimate gives the first or the last.
fn level_of_gradients(gradients: &[Vec<Number>]) -> Number {
    let sizes = || gradients.iter().map(|gradient| gradient.iter().map(|number| number.abs()));
    if ONE.is_below(sizes().flatten().fold(ZERO, Number::max)) {
        return ONE;
    }
    ZERO.provided(sizes().all(|sizes| sizes.fold(ZERO, |total, size| total + size).is_below(HALF)))
}

/// Any lookup function of either version. Its name says what the arguments are.
pub fn look_up(name: &str, arguments: &[Vec<Number>], volumes_repeat: bool) -> Vec<Number> {
    let (texture, place) = (TEXTURES[arguments[0][0].value as usize], &arguments[1]);
    let (sampler, has) = (texture.sampler, |part: &str| name.contains(part));
    let extras = if has("Grad") { 2 } else { usize::from(has("Lod") || has("Fetch")) };
    let offset: &[Number] = if has("Offset") { &arguments[2 + extras] } else { &[] };
    let undefined = || vec![Number::UNDEFINED];
    if has("Size") {
        let axes = if sampler.0 == Image::Cube { 2 } else { sampler.coordinates() };
        let sides = |level: usize| (0..axes).map(|axis| Number::exact(texture.side(axis, level) as f64)).collect();
        return texture.level(place[0]).map_or_else(undefined, sides);
    }
    if has("Fetch") {
        return texture.fetch(place, arguments[2][0], offset).unwrap_or_else(undefined);
    }
    let divisor = if has("Proj") { place[place.len() - 1] } else { ONE };
    let place: Vec<Number> = place.iter().map(|&number| number / divisor).collect();
    let level = match extras {
        0 => ZERO,
        1 => arguments[2][0],
        _ => level_of_gradients(&arguments[2..4]),
    };
    let texel = texture.sample(&place, level, offset, volumes_repeat);
    if sampler.is_shadow() {
        vec![relation(place[sampler.coordinates()], texel[0], Ordering::is_le)]
    } else {
        texel.to_vec()
    }
}
