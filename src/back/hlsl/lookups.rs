//! The routines for texture lookups.

use super::Printer;
use super::routines::{Detail, Sampling};
use crate::ir::TypeId;
use crate::plan::Model;

impl Printer<'_> {
    pub(super) fn lookup(
        &mut self,
        index: usize,
        Sampling { is_cube, projected, coordinate, extras, detail }: Sampling,
    ) {
        let sampler = if is_cube { TypeId::SAMPLER_CUBE } else { TypeId::SAMPLER_2D };
        let extra = match extras {
            2 if is_cube => TypeId::VEC3,
            2 => TypeId::VEC2,
            _ => TypeId::FLOAT,
        };
        let parameters = [sampler, coordinate, extra, extra];
        self.signature(index, TypeId::VEC4, &mut parameters.into_iter().take(2 + usize::from(extras)));
        let place = match coordinate {
            TypeId::VEC3 if projected => "x1.xy / x1.z",
            TypeId::VEC4 if projected => "x1.xy / x1.w",
            _ => "x1",
        };
        let amount = if detail == Detail::Zero { "0.0" } else { "x2" };
        let (function, third) = if is_cube { ("texCUBE", ", ") } else { ("tex2D", ", 0.0, ") };
        let pieces: &[&str] = match (self.profile.model, detail) {
            (Model::Three, Detail::Gradient) => &[function, "(x0, ", place],
            (Model::Three, Detail::Biased) => &[function, "bias(x0, float4(", place, third, amount, ")"],
            (Model::Three, Detail::Given | Detail::Zero) => &[function, "lod(x0, float4(", place, third, amount, ")"],
            (Model::Three, Detail::GivenGradients) => &[function, "grad(x0, ", place, ", x2, x3"],
            (Model::Four, Detail::GivenGradients) => &["x0.SampleGrad(state, ", place, ", x2, x3"],
            (Model::Four, Detail::Gradient) => &["x0.Sample(state, ", place],
            (Model::Four, Detail::Biased) => &["x0.SampleBias(state, ", place, ", ", amount],
            (Model::Four, Detail::Given | Detail::Zero) => &["x0.SampleLevel(state, ", place, ", ", amount],
        };
        self.out.text("    return ");
        pieces.iter().for_each(|piece| self.out.text(piece));
        self.out.text(");\n");
    }
}
