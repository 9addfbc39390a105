//! The outputs of a fragment shader.

use std::collections::HashSet;

use super::{Outputs, binding, listed};
use crate::analysis::broadcast_length;
use crate::back::naga::error::Error;
use crate::back::naga::locations::{Leaf, declared};
use crate::back::naga::types::kind_of;
use crate::back::naga::{Lowering, Value};
use crate::base::limits;
use crate::ir::*;

struct Colour {
    leaf: Leaf,
    value: Value,
    location: usize,
    /// 1 for the second source of blending.
    index: u32,
}

impl Lowering<'_> {
    pub(super) fn give_colours(&mut self, outputs: &mut Outputs) {
        let mut colours = self.colours();
        let has_second = colours.iter().any(|colour| colour.index == 1);
        if let Some(other) = colours.iter().find(|colour| has_second && colour.location > 0) {
            return self.fail(Error::SecondSource(other.leaf.name.clone()));
        }
        if let [Colour { leaf: Leaf { ty, .. }, index: 1, .. }] = colours[..] {
            let leaf = Leaf { name: "gl_FragColor".to_owned(), ty, path: Vec::new() };
            colours.insert(0, Colour { leaf, value: self.zero(ty), location: 0, index: 0 });
        }
        for Colour { leaf, value, location, index } in colours {
            let binding = binding(location, None, has_second.then_some(index));
            let colour = self.with_four_channels(value, leaf.ty);
            self.output(outputs, &leaf.name, colour, binding);
            self.program.layout.outputs.push(listed(&leaf, location, index));
        }
    }

    /// WebGPU refuses an output that has fewer channels than its target, and WebGL does not.
    fn with_four_channels(&mut self, value: Value, ty: TypeId) -> (Value, TypeId) {
        let [single, whole] = [1, 4].map(|size| TypeId::vector(kind_of(ty), size));
        if ty == whole {
            return (value, ty);
        }
        let one = if ty.is_integer() { Scalar::from(1) } else { Scalar::from(1.0) };
        let mut parts = vec![value];
        parts.extend([Scalar::ZERO, Scalar::ZERO, one][ty.rows() - 1..].iter().map(|&it| self.literal(single, &[it])));
        (self.compose(whole, &parts), whole)
    }

    fn colours(&mut self) -> Vec<Colour> {
        use BuiltInVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
        let shader = self.shader;
        // A shader may read both, but write only one.
        let is_data = shader.summary.colour_output == Some(FragData) || self.used(FragColor).is_none();
        let built_ins =
            [(if is_data { FragData } else { FragColor }, 0), (SecondaryFragColor, 1), (SecondaryFragData, 1)];
        let built_ins = built_ins.map(|(variable, index)| Some((self.used(variable)?, index)));
        let own = declared(shader, Storage::FragmentOutput).map(|id| (id, shader.variables[id].index.unwrap_or(0)));
        // Without the directive, a shader has only the first draw buffer.
        let has_several = shader.language.is_300() || shader.extension(Extension::DrawBuffers).ever_allowed;
        let copies = broadcast_length(shader, self.program.target.draw_buffers).unwrap_or(1) as usize;
        let (mut colours, mut taken) = (Vec::new(), HashSet::new());
        for (id, index) in built_ins.into_iter().flatten().chain(own) {
            let first = shader.variables[id].location.map_or(0, usize::from);
            let copies = if Some(id) == shader.built_in_variable(FragColor) { copies } else { 1 };
            let wanted = if self.program.fits(copies, limits::module::BINDINGS) { copies } else { 0 };
            let leaves: Vec<Leaf> = (0..wanted).flat_map(|_| self.leaves(id, first)).collect();
            for (leaf, location) in leaves.into_iter().zip(first..).take(if has_several { usize::MAX } else { 1 }) {
                // `GL_EXT_blend_func_extended` lets the host place outputs by name, which it cannot do in a module.
                if !taken.insert((location, index)) {
                    self.fail(Error::LocationTaken(leaf.name.clone()));
                }
                colours.push(Colour { value: self.leaf_value(id, &leaf), leaf, location, index: index.into() });
            }
        }
        colours
    }
}
