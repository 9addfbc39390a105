//! The inputs and outputs of GLSL ES 3.00: their qualifiers, their types and their locations.

use super::Sema;
use super::error::SemaError;
use super::layout::Words;
use super::qualifier::{self, Qualifiers};
use crate::api::Stage;
use crate::base::limits;
use crate::ir::{ScalarKind, Storage, TypeId, Variable, VariableId};
use crate::lang::{Extension, ExtensionSet};

impl Sema<'_> {
    /// The storage of a global `in` or `out`.
    pub(super) fn stage_storage(&mut self, direction: Storage) -> Result<Storage, SemaError> {
        let qualifiers @ Qualifiers { invariant, storage, .. } = self.declaration.qualifiers;
        let keyword = qualifier::keyword(direction);
        let (found, what, words) = match (direction, self.shader.language.stage) {
            _ if self.is_in_function() => return Err(SemaError::MisplacedQualifier(keyword, "a local variable")),
            (Storage::In, Stage::Vertex) => (Storage::Attribute, "a vertex shader's input", Words::LOCATION),
            (Storage::Out, Stage::Vertex) => (Storage::Varying, "a vertex shader's output", Words::empty()),
            (Storage::In, Stage::Fragment) => (Storage::Varying, "a fragment shader's input", Words::empty()),
            (Storage::Out, Stage::Fragment) => {
                (Storage::FragmentOutput, "a fragment shader's output", Words::LOCATION | Words::INDEX)
            }
            _ => return Err(SemaError::MisplacedQualifier(keyword, "anything but a parameter")),
        };
        let misplaced = storage
            .map(qualifier::keyword)
            .or((invariant && direction == Storage::In).then_some("invariant"))
            .or(qualifiers.interpolation_keyword().filter(|_| found != Storage::Varying));
        if let Some(keyword) = misplaced {
            return Err(SemaError::MisplacedQualifier(keyword, what));
        }
        if !self.declaration.continues {
            self.layout = self.layout_on(qualifiers, words, what);
        }
        Ok(found)
    }

    /// What a variable of `storage` is called, if it cannot have the type `ty`.
    pub(super) fn refuses_type(&self, storage: Storage, ty: TypeId) -> Option<&'static str> {
        let types = &self.shader.types;
        let (element, contents) = (types.without_array(ty), types.contents(ty));
        let (is_100, is_float) =
            (!self.shader.language.is_300(), |ty: TypeId| ty.scalar_kind() == Some(ScalarKind::Float));
        let (is_refused, what) = match storage {
            Storage::Attribute if is_100 => (!is_float(ty), "an attribute"),
            Storage::Varying if is_100 => (!is_float(element), "a varying"),
            Storage::Attribute => (!ty.is_numeric(), "a vertex shader's input"),
            Storage::FragmentOutput => (!element.is_numeric() || element.is_matrix(), "a fragment shader's output"),
            Storage::Varying => {
                let is_nested = contents.struct_depth > 1 || contents.struct_depth == 1 && contents.has_array;
                (contents.has_bool || is_nested, "what passes between the stages")
            }
            _ => return None,
        };
        is_refused.then_some(what)
    }

    /// Gives an input or output, which is about to be declared, its interpolation and its location.
    #[inline(never)]
    pub(super) fn qualify_interface(&mut self, variable: &mut Variable) {
        let Variable { name, ty, pos, .. } = *variable;
        let text = |sema: &Self| name.map_or_else(|| sema.shader.type_name(ty), |name| sema.text(name));
        let Qualifiers { flat, centroid, has_layout, .. } = self.declaration.qualifiers;
        (variable.flat, variable.centroid) = (flat == Some(true), centroid);
        let (resources, types) = (self.resources, &self.shader.types);
        let (location, index) = if has_layout { (self.layout.location, self.layout.index) } else { (None, None) };
        let elements = types.as_array(variable.ty).map_or(1, |(_, length)| length);
        let (taken, available, resource) = match variable.storage {
            Storage::Varying if types.contents(variable.ty).has_integer && !variable.flat => {
                self.error(pos, SemaError::NeedsFlat(text(self)));
                return;
            }
            Storage::Attribute if location.is_some() => {
                (variable.ty.columns() as u32, resources.max_vertex_attribs, "vertex attributes")
            }
            Storage::FragmentOutput if index == Some(1) => {
                (elements, resources.max_dual_source_draw_buffers, "dual-source draw buffers")
            }
            Storage::FragmentOutput => (elements, resources.max_draw_buffers, "draw buffers"),
            _ => return,
        };
        let last = u64::from(location.unwrap_or(0)) + u64::from(taken.max(1)) - 1;
        let error = match (location, index) {
            (Some(_), _) if self.declaration.continues => SemaError::SharedLocation(text(self)),
            (None, Some(_)) | (_, Some(2..)) => SemaError::OutputIndex,
            _ if last as i64 >= available.into() => {
                SemaError::LocationTooHigh { name: text(self), last, available, resource }
            }
            _ if last >= limits::LOCATIONS.max as u64 => SemaError::Limit(limits::LOCATIONS),
            _ => {
                (variable.location, variable.index) = (location.map(|it| it as u16), index.map(|it| it as u8));
                if variable.storage == Storage::FragmentOutput && name.is_some() {
                    self.scratch.fragment_outputs.push(self.shader.variables.next_id());
                }
                return;
            }
        };
        self.error(pos, error);
    }

    /// Once all are declared: several outputs each need locations of their own.
    pub(super) fn check_fragment_outputs(&mut self) {
        if self.scratch.fragment_outputs.len() < 2 {
            return;
        }
        let mut outputs = std::mem::take(&mut self.scratch.fragment_outputs);
        let place = |variable: &Variable| (variable.index.unwrap_or(0), variable.location);
        outputs.sort_unstable_by_key(|&id| (place(&self.shader.variables[id]), id.index()));
        // With that extension the host can bind them by name.
        let host_binds =
            self.enabled(ExtensionSet::of(Extension::BlendFuncExtended), self.shader.summary.end).is_some();
        let mut taken_to: Option<(u8, u32, VariableId)> = None;
        for &id in &outputs {
            let Variable { ty, pos, .. } = self.shader.variables[id];
            let name = |id: VariableId| self.shader.variable_name(id).to_owned();
            let error = match (place(&self.shader.variables[id]), taken_to) {
                ((_, None), _) if host_binds => continue,
                ((_, None), _) => SemaError::MissingLocation(name(id)),
                ((index, Some(first)), Some((earlier_index, end, earlier)))
                    if index == earlier_index && u32::from(first) < end =>
                {
                    SemaError::LocationTaken(name(id), name(earlier))
                }
                ((index, Some(first)), _) => {
                    let elements = self.shader.types.as_array(ty).map_or(1, |(_, length)| length);
                    taken_to = Some((index, u32::from(first) + elements, id));
                    continue;
                }
            };
            self.error(pos, error);
        }
        self.scratch.fragment_outputs = outputs;
    }
}
