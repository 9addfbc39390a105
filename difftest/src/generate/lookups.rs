//! Texture lookups.

use shaderlang::Stage;

use super::paths::Use;
use super::{Generator, Reach};
use crate::model::textures::is_filtered;
use crate::program::{Base, Expr, Image, Op, Sampler, Scalar, Type};

pub const ES100: &str = "texture2D texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod";
pub const ES300: &str = "texture textureProj textureLod textureOffset textureProjOffset textureLodOffset textureProjLod \
    textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset texelFetch \
    texelFetchOffset texelFetchOffset textureSize";

/// Whether GLSL ES 3.00 has this function for this sampler.
fn takes(name: &str, sampler: Sampler) -> bool {
    let lacks: &[&str] = match (sampler.0, sampler.is_shadow()) {
        (Image::Flat | Image::Volume, false) => &[],
        (Image::Flat | Image::Volume, true) => &["Fetch"],
        (Image::Cube, false) => &["Proj", "Offset", "Fetch"],
        (Image::Cube, true) => &["Proj", "Offset", "Fetch", "Lod"],
        (Image::Layers, false) => &["Proj"],
        (Image::Layers, true) => &["Proj", "Fetch", "Lod", "textureOffset"],
    };
    !lacks.iter().any(|part| name.contains(part))
}

impl Generator {
    /// A lookup, converted to a scalar or a vector.
    pub(super) fn lookup_as(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        let found = self.lookup(depth)?;
        match found.ty.components() {
            _ if found.ty == ty => Some(found),
            size => (size == 1 || size >= ty.components()).then(|| self.node(ty, Op::Construct, vec![found])),
        }
    }

    pub(super) fn lookup(&mut self, depth: u32) -> Option<Expr> {
        if self.reach != Reach::Anything {
            return None;
        }
        let holds = |&sampler: &Sampler| {
            let is_it = |ty: Type| ty.base == Base::Sampler(sampler);
            self.visible_variables().any(|id| self.program.holds(self.program.variables[id].ty, &is_it))
        };
        let sampler = self.pick_late(&Sampler::all().filter(holds).collect::<Vec<Sampler>>())?;
        let is_offered = |name: &&str| match self.is_300() {
            true => takes(name, sampler),
            false => {
                name.contains("Cube") == (sampler == Sampler::CUBE)
                    && (self.stage == Stage::Vertex || !name.contains("Lod"))
            }
        };
        let names: Vec<&str> =
            if self.is_300() { ES300 } else { ES100 }.split_whitespace().filter(is_offered).collect();
        let name = self.pick(&names);
        let mut arguments = vec![self.path(Type::of(Base::Sampler(sampler)), Use::Read, 0)?];
        let mut result = if sampler.is_shadow() { Type::FLOAT } else { Type::vector(sampler.1, 4) };
        if name == "textureSize" {
            result = Type::vector(Scalar::Int, if sampler.0 == Image::Cube { 2 } else { sampler.coordinates() });
            arguments.push(self.whole_level(sampler, depth)?);
        } else if name.starts_with("texelFetch") {
            arguments.extend(self.fetch_arguments(name, sampler, depth)?);
        } else {
            arguments.extend(self.sample_arguments(name, sampler, depth)?);
        }
        self.built_in_call(name, result, arguments)
    }

    fn whole_level(&mut self, sampler: Sampler, depth: u32) -> Option<Expr> {
        let has_levels = is_filtered(sampler) && self.stage == Stage::Vertex;
        self.steered(Type::INT, if has_levels { "bit" } else { "zero" }, depth)
    }

    fn offset(&mut self, values: &[f64]) -> Expr {
        let components = values.iter().map(|&value| self.known(Scalar::Int, value)).collect();
        self.node(Type::vector(Scalar::Int, values.len()), Op::Construct, components).pin()
    }

    fn fetch_arguments(&mut self, name: &str, sampler: Sampler, depth: u32) -> Option<Vec<Expr>> {
        let ty = Type::vector(Scalar::Int, sampler.coordinates());
        let (place, level) = (self.steered(ty, "bit", depth)?, self.whole_level(sampler, depth)?);
        if !name.contains("Offset") {
            return Some(vec![place, level]);
        }
        let mut values: Vec<f64> = (0..sampler.axes()).map(|_| self.rng.i8(-8..=7).into()).collect();
        let offset = self.offset(&values);
        // The place makes up for the offset, since a texel outside the texture is undefined.
        values.resize(sampler.coordinates(), 0.0);
        let back = self.offset(&values);
        Some(vec![self.binary(ty, place, "-", back), level, offset])
    }

    fn sample_arguments(&mut self, name: &str, sampler: Sampler, depth: u32) -> Option<Vec<Expr>> {
        let size = sampler.coordinates() + usize::from(sampler.is_shadow()) + usize::from(name.contains("Proj"));
        let size = if name.contains("Proj") && self.rng.bool() { 4 } else { size };
        let domain = self.pick(&["", "texture"]);
        let mut arguments = vec![self.steered(Type::vec(size), domain, depth)?];
        if name.contains("Lod") {
            arguments.push(self.expr(Type::FLOAT, depth));
        } else if name.contains("Grad") {
            let domain = self.pick(&["", "small"]);
            for _ in 0..2 {
                arguments.push(self.steered(Type::vec(sampler.axes()), domain, depth.min(1))?);
            }
        }
        let may_have_bias =
            self.stage == Stage::Fragment && arguments.len() == 1 && sampler != Sampler(Image::Layers, Scalar::Bool);
        if name.contains("Offset") {
            let values: Vec<f64> =
                (0..sampler.axes()).map(|_| self.pick(&[-8.0, -1.0, -1.0, 0.0, 1.0, 1.0, 7.0])).collect();
            arguments.push(self.offset(&values));
        }
        if may_have_bias && self.chance(40) {
            arguments.push(self.expr(Type::FLOAT, depth));
        }
        Some(arguments)
    }
}
