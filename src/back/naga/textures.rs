//! The texture and the sampler that a host binds for each of the shader's samplers. The stages share them by name.

use naga::{AddressSpace, Expression, GlobalVariable, Handle, ImageClass, ImageDimension, TypeInner};

use super::Lowering;
use super::error::Warning;
use super::program::Program;
use super::resources::{identifier, resource, take_slot};
use super::types::scalar;
use crate::api::{Binding, Slots, TextureBinding};
use crate::base::limits;
use crate::ir::*;
use crate::lang::{Dimension, Sampler};
use crate::plan::Format;

const TEXTURE_GROUP: u32 = 1;
const SAMPLER_GROUP: u32 = 2;
const METAL_SAMPLERS: usize = 16;

impl Program {
    fn add_texture(&mut self, name: &str, ty: TypeId) -> (usize, [Handle<GlobalVariable>; 2]) {
        let index = self.layout.textures.len();
        self.fits(index + 1, limits::module::BINDINGS);
        let [texture, sampler] = [TEXTURE_GROUP, SAMPLER_GROUP].map(|group| Binding { group, binding: index as u32 });
        let data_type = ty.data_type().expect("a sampler has a data type");
        let entry = TextureBinding { name: name.to_owned(), data_type, texture, sampler, slots: Slots::default() };
        self.layout.textures.push(entry);
        let (name, [image_type, sampler_type]) = (identifier(name), self.sampler_types(ty));
        let image = self.add_global(Some(name.clone()), AddressSpace::Handle, image_type, Some(resource(texture)));
        let name = Some(format!("{name}_sampler"));
        (index, [image, self.add_global(name, AddressSpace::Handle, sampler_type, Some(resource(sampler)))])
    }

    /// The types of the texture and of the sampler that stand for one of the shader's samplers.
    pub fn sampler_types(&mut self, ty: TypeId) -> [Handle<naga::Type>; 2] {
        let Sampler { dimension, texel, shadow } = ty.sampler().expect("only a sampler is asked for");
        let dim = match dimension {
            Dimension::Flat | Dimension::Layers | Dimension::Rectangle | Dimension::External => ImageDimension::D2,
            Dimension::Volume => ImageDimension::D3,
            Dimension::Cube => ImageDimension::Cube,
        };
        let class = match shadow {
            true => ImageClass::Depth { multi: false },
            false => ImageClass::Sampled { kind: scalar(texel).kind, multi: false },
        };
        let image = TypeInner::Image { dim, arrayed: dimension == Dimension::Layers, class };
        [image, TypeInner::Sampler { comparison: shadow }].map(|inner| self.add_type(None, inner))
    }
}

impl Lowering<'_> {
    /// Adds the samplers of a uniform to `samplers`.
    pub(super) fn declare_textures(&mut self, id: VariableId) {
        let (name, ty) = (self.shader.variable_name(id), self.shader.variables[id].ty);
        for (name, ty) in self.list_samplers(name, ty) {
            let known = self.program.textures.get(&name).copied();
            let (index, globals) = known.unwrap_or_else(|| self.program.add_texture(&name, ty));
            self.program.textures.insert(name, (index, globals));
            let is_fragment = self.is_fragment();
            take_slot(&mut self.program.layout.textures, index, is_fragment, |texture| &mut texture.slots);
            self.samplers.push(globals.map(Expression::GlobalVariable));
            if self.samplers.len() == METAL_SAMPLERS + 1 && self.program.target.format == Format::Msl {
                self.program.warn(Warning::MetalSamplers(self.shader.variable_name(id).to_owned()));
            }
        }
    }

    /// Each sampler that a variable is or holds, with its path.
    pub(super) fn list_samplers(&mut self, name: &str, ty: TypeId) -> Vec<(String, TypeId)> {
        let (types, count) = (&self.shader.types, self.types.samplers(ty));
        if count == 0 || !self.program.fits(count, limits::module::BINDINGS) || !self.program.charge_name(name) {
            return Vec::new();
        }
        if let Some((element, length)) = types.as_array(ty) {
            return (0..length).flat_map(|index| self.list_samplers(&format!("{name}[{index}]"), element)).collect();
        }
        let Some(id) = types.as_struct(ty) else { return vec![(name.to_owned(), ty)] };
        let fields = types.fields[types.structs[id].fields].iter();
        fields
            .flat_map(|it| self.list_samplers(&format!("{name}.{}", self.shader.names.text(it.name)), it.ty))
            .collect()
    }
}
