//! The locations of inputs and outputs. Each scalar or vector has its own: naga takes nothing larger.

use std::collections::HashMap;

use super::Lowering;
use super::error::Error;
use super::matrices::column_type;
use super::survey::Survey;
use crate::api::Stage;
use crate::base::limits;
use crate::ir::*;
use crate::plan::Format;

/// A scalar or vector within a variable.
pub(super) struct Leaf {
    pub name: String,
    pub ty: TypeId,
    /// The members, elements and columns on the way to it.
    pub path: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Varying {
    pub location: usize,
    pub flat: bool,
    pub centroid: bool,
}

/// The varyings that pass between the stages, by name.
pub(super) struct Varyings<'a>(pub HashMap<&'a str, Varying>);

impl<'a> Varyings<'a> {
    /// A pair passes only what its fragment shader reads. A shader alone numbers all that it declares, so it agrees
    /// with any other that declares the same.
    pub fn of(shader: &'a Shader, survey: &Survey, is_pair: bool, format: Format) -> Varyings<'a> {
        // Direct3D packs them into registers in order, so a gap would move the rest.
        let passes_all = !is_pair && (shader.language.stage == Stage::Vertex || format == Format::Hlsl);
        let (mut by_name, mut location) = (HashMap::new(), 0);
        for id in declared(shader, Storage::Varying) {
            let Variable { ty, flat, centroid, .. } = shader.variables[id];
            let is_passed = passes_all || survey.is_used(id);
            if is_passed {
                by_name.insert(shader.variable_name(id), Varying { location, flat, centroid });
            }
            if is_passed || !is_pair {
                location = location.saturating_add(count(&shader.types, ty));
            }
        }
        Varyings(by_name)
    }
}

pub(super) fn declared(shader: &Shader, storage: Storage) -> impl Iterator<Item = VariableId> {
    shader.variables.all().ids().filter(move |&id| shader.variables[id].storage == storage)
}

/// How many locations a type takes.
fn count(types: &Types, ty: TypeId) -> usize {
    match (types.as_array(ty), types.as_struct(ty)) {
        (Some((element, length)), _) => count(types, element).saturating_mul(length as usize),
        (_, Some(id)) => types.fields[types.structs[id].fields].iter().map(|field| count(types, field.ty)).sum(),
        _ => ty.columns(),
    }
}

impl Lowering<'_> {
    /// The attributes that the code uses. One with no location of its own gets the first that is free.
    pub(super) fn place_attributes(&mut self) -> Vec<(VariableId, usize)> {
        let shader = self.shader;
        let used = || declared(shader, Storage::Attribute).filter(|&id| self.survey.is_used(id));
        let size = |id: VariableId| shader.variables[id].ty.columns();
        let own = |id: VariableId| shader.variables[id].location.map(usize::from);
        let mut is_taken = vec![false; limits::module::BINDINGS.max];
        for (id, first) in used().filter_map(|id| Some((id, own(id)?))) {
            // OpenGL leaves this to the link, but a shader alone is a module too.
            if is_taken.iter().skip(first).take(size(id)).any(|&is_taken| is_taken) {
                let error = Error::LocationTaken(shader.variable_name(id).to_owned());
                self.program.pos = shader.variables[id].pos;
                self.program.fail(error);
            }
            is_taken.iter_mut().skip(first).take(size(id)).for_each(|is_taken| *is_taken = true);
        }
        let place = |id: VariableId| {
            let first_free = || is_taken.windows(size(id)).position(|run| !run.contains(&true));
            let first = own(id).or_else(first_free).unwrap_or(is_taken.len());
            is_taken.iter_mut().skip(first).take(size(id)).for_each(|is_taken| *is_taken = true);
            (id, first)
        };
        used().map(place).collect()
    }

    /// What takes the locations from `first` on.
    pub(super) fn leaves(&mut self, id: VariableId, first: usize) -> Vec<Leaf> {
        let (Variable { ty, pos, .. }, mut leaves) = (self.shader.variables[id], Vec::new());
        self.program.pos = pos;
        if self.program.fits(first.saturating_add(count(&self.shader.types, ty)), limits::module::BINDINGS) {
            self.add_leaves(Leaf { name: self.shader.variable_name(id).to_owned(), ty, path: Vec::new() }, &mut leaves);
        }
        leaves
    }

    fn add_leaves(&self, whole: Leaf, leaves: &mut Vec<Leaf>) {
        let types = &self.shader.types;
        let mut descend = |index: usize, step: String, ty: TypeId| {
            self.add_leaves(
                Leaf { name: whole.name.clone() + &step, ty, path: [&whole.path[..], &[index]].concat() },
                leaves,
            );
        };
        if let Some(id) = types.as_struct(whole.ty) {
            for (index, field) in types.fields[types.structs[id].fields].iter().enumerate() {
                descend(index, format!(".{}", self.shader.names.text(field.name)), field.ty);
            }
        } else if let Some((element, length)) = types.as_array(whole.ty) {
            (0..length as usize).for_each(|index| descend(index, format!("[{index}]"), element));
        } else if whole.ty.is_matrix() {
            (0..whole.ty.columns()).for_each(|index| descend(index, format!("[{index}]"), column_type(whole.ty)));
        } else {
            leaves.push(whole);
        }
    }
}
