//! What texture lookups do, and which of them each sampler has in GLSL ES 3.00.

use super::language::V300;
use super::overloads::Overload;
use super::{BuiltIn, Extension, ScalarKind, TypeId};

#[derive(Clone, Copy)]
pub(crate) struct Sampler {
    pub dimension: Dimension,
    /// What its texels are made of.
    pub texel: ScalarKind,
    /// Whether it compares, with the last component of the coordinate.
    pub shadow: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dimension {
    Flat,
    Volume,
    Cube,
    /// An array of flat textures.
    Layers,
    Rectangle,
    External,
}

/// What a function that takes a sampler does. The sampler's type says the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lookup {
    pub action: Action,
    /// Whether it divides the coordinate by its last component.
    pub projected: bool,
    pub level: Level,
    /// Whether a constant offset, in texels, follows what gives the level.
    pub offset: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Sample,
    /// Reads one texel, at integer coordinates.
    Fetch,
    /// Gives the size of a level, and has no coordinate.
    Size,
}

/// How a lookup picks its level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Level {
    /// From the coordinate's derivatives, plus a bias if the call ends in one.
    Implicit,
    /// It follows the coordinate.
    Explicit,
    /// From the two gradients that follow the coordinate.
    Gradients,
}

pub(super) const PLAIN: Lookup =
    Lookup { action: Action::Sample, projected: false, level: Level::Implicit, offset: false };
pub(super) const PROJ: Lookup = Lookup { projected: true, ..PLAIN };
pub(super) const FETCH: Lookup = Lookup { action: Action::Fetch, ..PLAIN.lod() };
pub(super) const SIZE: Lookup = Lookup { action: Action::Size, ..PLAIN.lod() };

impl Lookup {
    pub(super) const fn lod(self) -> Lookup {
        Lookup { level: Level::Explicit, ..self }
    }

    pub(super) const fn grad(self) -> Lookup {
        Lookup { level: Level::Gradients, ..self }
    }

    pub(super) const fn offset(self) -> Lookup {
        Lookup { offset: true, ..self }
    }

    /// Which argument is the offset, counted from 0.
    pub fn offset_position(self) -> Option<usize> {
        self.offset.then_some(match self.level {
            Level::Implicit => 2,
            Level::Explicit => 3,
            Level::Gradients => 4,
        })
    }

    /// The function that does this in GLSL ES 3.00 and in GLSL 1.30.
    pub fn modern_function(self) -> BuiltIn {
        let is_modern = |function: &&BuiltIn| function.lookup() == Some(self) && function.families().is_empty();
        *BuiltIn::ALL.iter().rfind(is_modern).expect("every form has a function in 3.00")
    }

    const fn takes(self, Sampler { dimension, shadow, .. }: Sampler) -> bool {
        let is_plain = matches!(self.level, Level::Implicit) && !self.offset;
        let has_gradients = matches!(self.level, Level::Gradients);
        match (self.action, dimension) {
            (Action::Sample, Dimension::Flat | Dimension::Volume) => true,
            (Action::Sample, Dimension::Rectangle | Dimension::External) => is_plain,
            (Action::Sample, Dimension::Cube) if self.offset => false,
            (Action::Sample, Dimension::Cube | Dimension::Layers) => {
                !self.projected && (!shadow || is_plain || has_gradients)
            }
            (Action::Fetch | Action::Size, Dimension::Rectangle) | (Action::Fetch, Dimension::Cube) => false,
            (Action::Fetch, Dimension::External) => !self.offset,
            (Action::Fetch, Dimension::Flat | Dimension::Volume | Dimension::Layers) => !shadow,
            (Action::Size, _) => true,
        }
    }

    /// The overload for the sampler `ty`, if there is one. A `widened` coordinate is a `vec4` where a `vec3` would do.
    pub(super) const fn overload(self, ty: TypeId, widened: bool, biased: bool) -> Option<Overload> {
        let Some(sampler @ Sampler { dimension, texel, shadow }) = ty.sampler() else { return None };
        // The components that name a texel, those that it has gradients along, and those of its size.
        let (place, axes, extent, availability) = match dimension {
            Dimension::Flat => (2, 2, 2, V300),
            Dimension::Volume => (3, 3, 3, V300),
            Dimension::Cube => (3, 3, 2, V300),
            Dimension::Layers => (3, 2, 3, V300),
            Dimension::Rectangle => (2, 2, 2, V300.with(Extension::TextureRectangle)),
            Dimension::External => (2, 2, 2, V300.with(Extension::ImageExternalEssl3)),
        };
        let coordinate = place + shadow as usize + self.projected as usize;
        let has_bias = matches!(self.level, Level::Implicit)
            && !matches!((dimension, shadow), (Dimension::Rectangle, _) | (Dimension::Layers, true));
        if !self.takes(sampler) || biased && !has_bias || widened && !(self.projected && coordinate == 3) {
            return None;
        }
        let result = if shadow { TypeId::FLOAT } else { TypeId::vector(texel, 4) };
        let start = Overload::new(result, if biased { availability.fragment() } else { availability }).and(ty);
        let gradient = TypeId::vector(ScalarKind::Float, axes);
        let mut overload = match self.action {
            Action::Size => {
                Overload::new(TypeId::vector(ScalarKind::Int, extent), availability).and(ty).and(TypeId::INT)
            }
            Action::Fetch => start.and(TypeId::vector(ScalarKind::Int, place)).and(TypeId::INT),
            Action::Sample => {
                let start = start.and(TypeId::vector(ScalarKind::Float, coordinate + widened as usize));
                match self.level {
                    Level::Implicit => start,
                    Level::Explicit => start.and(TypeId::FLOAT),
                    Level::Gradients => start.and(gradient).and(gradient),
                }
            }
        };
        if self.offset {
            overload = overload.and(TypeId::vector(ScalarKind::Int, axes));
        }
        Some(if biased { overload.and(TypeId::FLOAT) } else { overload })
    }
}
