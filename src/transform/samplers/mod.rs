//! Takes samplers out of structs.
//!
//! ```text
//! struct L { vec3 c; sampler2D t; };           uniform sampler2D map[2];
//! uniform L ls[2];                       =>    uniform L ls[2];
//! vec4 f(L l) { ... l.t ... }                  vec4 f(L l, sampler2D arg) { ... arg ... }
//! f(ls[i]);                                    f(ls[i], map[i]);
//! ```
//!
//! A *leaf* of a type is a field of sampler type at any depth. Each leaf of a uniform or parameter
//! gets a *slot*: a sampler of its own or, if there are arrays on the way to it, one array for all
//! of its elements, so that a loop can still index them. The structs keep their sampler fields,
//! which no code reads any more and a writer leaves out.
//!
//! A call cannot pass a part of an array, as `f(layers[1])` must if a layer holds `sampler2D maps[2]`.
//! In a shader that does so, such arrays are *merged* into one uniform array for each type of sampler,
//! and a function takes the place in it where its own array starts.
//!
//! Unfolding has left samplers only as arguments, and only names and constants as indices to them.

mod arguments;
mod variables;

use crate::base::arena::{Arena, Id, List, refill};
use crate::base::limits;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Rewrites;

#[derive(Clone, Copy)]
struct Leaf {
    ty: TypeId,
    /// How many samplers it stands for, if there is an array on the way to it.
    length: Option<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    variable: VariableId,
    /// Where the leaf starts, if `variable` is an array: at this element, plus the value of a parameter.
    start: u32,
    start_parameter: Option<VariableId>,
}

/// Where the samplers went. Every table is empty if no struct holds one.
#[derive(Default)]
pub(crate) struct Samplers {
    leaves: Arena<Leaf>,
    /// By struct: its leaves, and whether it holds anything else.
    structs: Vec<(List<Leaf>, bool)>,
    /// By field: how many leaves of its struct come before it.
    leaves_before: Vec<u32>,
    slots: Arena<Slot>,
    /// By variable.
    slots_of: Vec<List<Slot>>,
}

impl Samplers {
    pub(super) fn clear(&mut self) {
        self.leaves.clear();
        self.structs.clear();
        self.leaves_before.clear();
        self.slots.clear();
        self.slots_of.clear();
    }

    /// Whether anything is left of a type once its samplers are out.
    pub fn has_data(&self, types: &Types, ty: TypeId) -> bool {
        let element = types.without_array(ty);
        let known = types.as_struct(element).and_then(|id| self.structs.get(id.index()));
        known.map_or(!element.is_sampler(), |&(_, has_data)| has_data)
    }

    pub fn leaves_before(&self, field: Id<Field>) -> usize {
        self.leaves_before.get(field.index()).map_or(0, |&count| count as usize)
    }

    /// Whether a variable's samplers go by other names in the code.
    pub fn has_moved(&self, variable: VariableId) -> bool {
        !self.slots_of(variable).is_empty()
    }

    /// The uniform that holds one leaf of `uniform`, and the element at which that starts.
    pub fn uniform_slot(&self, uniform: VariableId, leaf: usize) -> (VariableId, u32) {
        self.slots[self.slots_of(uniform)].get(leaf).map_or((uniform, 0), |slot| (slot.variable, slot.start))
    }

    fn slots_of(&self, variable: VariableId) -> List<Slot> {
        self.slots_of.get(variable.index()).copied().unwrap_or(List::EMPTY)
    }

    fn leaf_count(&self, types: &Types, ty: TypeId) -> usize {
        let element = types.without_array(ty);
        types.as_struct(element).map_or(element.is_sampler().into(), |id| self.structs[id.index()].0.len())
    }

    fn leaf(&self, types: &Types, ty: TypeId, index: usize) -> Leaf {
        if let Some((element, length)) = types.as_array(ty) {
            let inner = self.leaf(types, element, index);
            return Leaf { length: Some(length.saturating_mul(inner.length.unwrap_or(1))), ..inner };
        }
        types.as_struct(ty).map_or(Leaf { ty, length: None }, |id| self.leaves[self.structs[id.index()].0.at(index)])
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The calls and lookups that take samplers.
    calls: Vec<ExprId>,
    /// The declarations of the new uniforms.
    uniforms: Vec<Stmt>,
    /// Lists in the making.
    parameters: Vec<VariableId>,
    arguments: Vec<ExprId>,
}

/// Fails at the place that passes the limit.
type WithinLimit = Result<(), Pos>;

struct Extractor<'a> {
    shader: &'a mut Shader,
    samplers: &'a mut Samplers,
    scratch: &'a mut Scratch,
    merges_arrays: bool,
    /// The merged arrays of 2D and of cube samplers.
    merged: [Option<VariableId>; 2],
    /// The leaves, slots and arguments made so far.
    work: usize,
}

pub(super) fn take_samplers_out_of_structs(shader: &mut Shader, _: &Rewrites, scratch: &mut super::Scratch) {
    if !shader.types.structs.items().iter().any(|found| shader.types.contents(found.ty).has_sampler) {
        return;
    }
    let super::Scratch { additions, samplers: scratch, walk, exceeded, .. } = scratch;
    refill(&mut additions.samplers.slots_of, shader.variables.len(), List::EMPTY);
    let samplers = &mut additions.samplers;
    let mut extractor = Extractor { shader, samplers, scratch, merges_arrays: false, merged: [None; 2], work: 0 };
    *exceeded = extractor.run(walk).err().map(|pos| (pos, limits::HLSL_SAMPLERS));
}

impl Extractor<'_> {
    fn run(&mut self, walk: &mut Walk) -> WithinLimit {
        self.find_leaves()?;
        self.find_calls(walk)?;
        self.split_uniforms()?;
        self.shader.functions.all().ids().try_for_each(|function| self.split_parameters(function))?;
        (0..self.scratch.calls.len()).try_for_each(|call| self.pass_samplers(self.scratch.calls[call]))?;
        self.shader.prepend_globals(&self.scratch.uniforms);
        Ok(())
    }

    /// Pays for the leaves of a type, and says how many it has.
    fn spend(&mut self, ty: TypeId, pos: Pos) -> Result<usize, Pos> {
        let count = self.samplers.leaf_count(&self.shader.types, ty);
        self.work += count;
        if self.work > limits::HLSL_SAMPLERS.max { Err(pos) } else { Ok(count) }
    }

    fn leaf(&self, ty: TypeId, index: usize) -> Leaf {
        self.samplers.leaf(&self.shader.types, ty, index)
    }

    fn find_leaves(&mut self) -> WithinLimit {
        self.samplers.leaves_before.resize(self.shader.types.fields.len(), 0);
        for definition in self.shader.types.structs.all().ids() {
            let (start, mut has_data) = (self.samplers.leaves.next_id(), false);
            for id in self.shader.types.structs[definition].fields.ids() {
                let Field { ty, pos, .. } = self.shader.types.fields[id];
                self.samplers.leaves_before[id.index()] = self.samplers.leaves.since(start).len() as u32;
                has_data |= self.samplers.has_data(&self.shader.types, ty);
                for index in 0..self.spend(ty, pos)? {
                    self.samplers.leaves.push(self.leaf(ty, index));
                }
            }
            self.samplers.structs.push((self.samplers.leaves.since(start), has_data));
        }
        Ok(())
    }
}
