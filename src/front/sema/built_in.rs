//! Built-in variables and constants, and calls to built-in functions.

use super::Sema;
use super::call::Arguments;
use super::error::SemaError;
use crate::api::Precision;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::*;
use crate::lang::{Availability, BuiltInConstant, Overload, VariableType};

impl Sema<'_> {
    /// The built-in variable or constant that a name means, if any shader of this kind has one.
    pub(super) fn built_in_name(&mut self, name: &Token) -> Option<ExprId> {
        let constant = BuiltInConstant::from_symbol(name.symbol());
        let variable = BuiltInVariable::named(name.symbol());
        let availability =
            variable.map(|(_, availability)| availability).or(constant.map(BuiltInConstant::availability))?;
        if availability.css.is_some_and(|css| css != self.shader.language.css) {
            return None;
        }
        if !self.shader.language.has(availability) {
            self.report_unavailable(name, availability);
            return Some(self.poisoned(name.pos));
        }
        if !availability.extensions.is_empty() {
            let word = variable.map(|(variable, _)| variable.name()).or(constant.map(BuiltInConstant::name))?;
            self.use_extension(availability.extensions, word, name.pos);
        }
        let Some((built_in, _)) = variable else {
            let value = constant?.value(self.resources);
            return Some(self.add_constant(TypeId::INT, &[value.into()], name.pos, Some(Precision::Medium)));
        };
        let variable =
            self.shader.built_in_variable(built_in).unwrap_or_else(|| self.add_built_in_variable(built_in, name));
        Some(self.mention(variable, name.pos))
    }

    fn add_built_in_variable(&mut self, built_in: BuiltInVariable, name: &Token) -> VariableId {
        let is_single = self.shader.language.webgl2;
        let mut colours = |count: i32| self.shader.types.array(TypeId::VEC4, count.max(1) as u32);
        let ty = match built_in.ty() {
            VariableType::Basic(ty) => ty,
            VariableType::DrawBuffers if is_single => colours(1),
            VariableType::DrawBuffers => colours(self.resources.max_draw_buffers),
            VariableType::DualSourceBuffers => colours(self.resources.max_dual_source_draw_buffers),
            VariableType::DepthRange => self.depth_range_type(name.pos),
        };
        let precision = built_in.precision(&self.shader.language);
        let variable = Variable::new(Some(name.symbol()), ty, precision, Storage::BuiltIn(built_in), name.pos);
        let id = self.shader.variables.push(variable);
        self.shader.summary.built_in_variables[built_in as usize] = Some(id);
        self.check_secondary_colours(built_in, name);
        id
    }

    /// With two sources, a shader names the `…Color` outputs or the `…Data` ones.
    fn check_secondary_colours(&mut self, added: BuiltInVariable, name: &Token) {
        use BuiltInVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
        let is_named = |variable: BuiltInVariable| self.shader.built_in_variable(variable).is_some();
        let clashes =
            [[SecondaryFragColor, FragData], [SecondaryFragData, FragColor], [SecondaryFragColor, SecondaryFragData]];
        if clashes.iter().any(|pair| pair.contains(&added) && pair.iter().copied().all(is_named)) {
            self.name_error(name, SemaError::MixedSecondaryOutputs);
        }
    }

    #[inline]
    pub(super) fn call_built_in(
        &mut self,
        function: BuiltIn,
        &Overload { result: ty, availability, .. }: &Overload,
        pos: Pos,
        Arguments { operands, mut inherited }: Arguments,
    ) -> ExprId {
        let first = self.shader.exprs[self.shader.operands[operands.at(0)]];
        self.shader.summary.called.insert(function);
        if first.ty.is_scalar() {
            self.shader.summary.called_on_scalars.insert(function);
        }
        if !availability.extensions.is_empty() {
            self.use_function_extension(function, availability, first.ty, pos);
        }
        inherited.precision = built_in_precision(function, ty, first.precision, inherited.precision);
        if let Some(lookup) = function.lookup() {
            if let Some(body) = &self.body {
                self.shader.functions[body.function].samples_texture = true;
            }
            if let Some(position) = lookup.offset_position() {
                self.check_offset(function, self.shader.operands[operands.at(position)]);
            }
        } else if let Some(position) = function.output_position() {
            let output = self.shader.operands[operands.at(position)];
            self.check_writable(output, || function.name(), self.shader.exprs[output].pos);
            inherited = inherited.with_effects();
        }
        if inherited.is_constant() {
            return self.fold_built_in(function, operands, ty, pos, inherited);
        }
        self.add(ExprKind::BuiltIn(function, operands), ty, pos, inherited)
    }

    fn use_function_extension(&mut self, function: BuiltIn, availability: Availability, first: TypeId, pos: Pos) {
        // What gave the shader its sampler has been checked at the sampler's type.
        if availability.extensions.meets(first.availability().extensions) && !self.shader.language.is_300() {
            return;
        }
        self.use_extension(availability.extensions, function.name(), pos);
    }

    fn check_offset(&mut self, function: BuiltIn, offset: ExprId) {
        let (least, greatest) = (self.resources.min_program_texel_offset, self.resources.max_program_texel_offset);
        let error = match self.shader.constant_value(offset) {
            Some(components) if components.iter().all(|component| (least..=greatest).contains(&component.int())) => {
                return;
            }
            Some(_) => SemaError::OffsetOutOfRange { function: function.name(), least, greatest },
            None => SemaError::OffsetNotConstant(function.name()),
        };
        self.error(self.shader.exprs[offset].pos, error);
    }
}
