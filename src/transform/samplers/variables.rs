//! Gives a slot to each sampler in a uniform or a parameter.

use super::arguments::arguments;
use super::*;

impl Extractor<'_> {
    pub(super) fn split_uniforms(&mut self) -> WithinLimit {
        self.scratch.uniforms.clear();
        for id in self.shader.variables.all().ids() {
            let Variable { ty, storage, mentions, .. } = self.shader.variables[id];
            if storage == Storage::Uniform && mentions > 0 && !self.shader.types.without_array(ty).is_sampler() {
                self.split(id)?;
            }
        }
        // A plain array must be merged too if a function takes it.
        for call in 0..if self.merges_arrays { self.scratch.calls.len() } else { 0 } {
            for argument in arguments(self.shader, self.scratch.calls[call]).ids() {
                if let Expr { kind: ExprKind::Variable(id), ty, .. } = self.shader.exprs[self.shader.operands[argument]]
                    && self.shader.variables[id].storage == Storage::Uniform
                    && !ty.is_sampler()
                    && !self.samplers.has_moved(id)
                {
                    self.split(id)?;
                }
            }
        }
        Ok(())
    }

    /// Follows each parameter with its samplers, and drops it if nothing else is left of it.
    pub(super) fn split_parameters(&mut self, function: FunctionId) -> WithinLimit {
        let Function { parameters, body: Some(_), .. } = self.shader.functions[function] else { return Ok(()) };
        self.scratch.parameters.clear();
        for parameter in parameters.ids() {
            let parameter = self.shader.parameters[parameter];
            let (types, ty) = (&self.shader.types, self.shader.variables[parameter].ty);
            let stays = ty.is_sampler() || !self.merges_arrays && types.without_array(ty).is_sampler();
            if stays || self.samplers.has_data(types, ty) {
                self.scratch.parameters.push(parameter);
            }
            if !stays {
                self.split(parameter)?;
            }
        }
        self.shader.functions[function].parameters = self.shader.add_parameters(&self.scratch.parameters);
        Ok(())
    }

    /// Gives a slot to each leaf of a variable. Those of a parameter become the next parameters.
    fn split(&mut self, owner: VariableId) -> WithinLimit {
        let Variable { ty, storage, pos, .. } = self.shader.variables[owner];
        let first = self.samplers.slots.next_id();
        for index in 0..self.spend(ty, pos)? {
            let leaf = self.leaf(ty, index);
            let slot = match leaf.length {
                Some(length) if self.merges_arrays && storage == Storage::Uniform => self.merge(leaf.ty, length, pos),
                Some(_) if self.merges_arrays => Slot {
                    start: 0,
                    start_parameter: Some(self.declare(TypeId::INT, storage, pos)),
                    ..self.merge(leaf.ty, 0, pos)
                },
                length => {
                    let ty = length.map_or(leaf.ty, |length| self.shader.types.array(leaf.ty, length));
                    Slot { variable: self.declare(ty, storage, pos), start: 0, start_parameter: None }
                }
            };
            self.samplers.slots.push(slot);
        }
        self.samplers.slots_of[owner.index()] = self.samplers.slots.since(first);
        Ok(())
    }

    /// A new uniform, or the next parameter.
    fn declare(&mut self, ty: TypeId, storage: Storage, pos: Pos) -> VariableId {
        let variable = self.shader.new_variable(None, ty, None, storage, pos);
        match storage {
            Storage::Uniform => self.scratch.uniforms.push(self.shader.declaration(variable, None)),
            _ => self.scratch.parameters.push(variable),
        }
        variable
    }

    /// The next `length` elements of the merged array for samplers of type `ty`.
    fn merge(&mut self, ty: TypeId, length: u32, pos: Pos) -> Slot {
        let is_cube = ty == TypeId::SAMPLER_CUBE;
        let element = if is_cube { ty } else { TypeId::SAMPLER_2D };
        let variable =
            self.merged[usize::from(is_cube)].unwrap_or_else(|| self.declare(element, Storage::Uniform, pos));
        self.merged[usize::from(is_cube)] = Some(variable);
        let Shader { types, variables, .. } = self.shader;
        let start = types.as_array(variables[variable].ty).map_or(0, |(_, used)| used);
        variables[variable].ty = types.array(element, start.saturating_add(length));
        Slot { variable, start, start_parameter: None }
    }
}
