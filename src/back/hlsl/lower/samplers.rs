//! Takes samplers out of structs.
//!
//! A *leaf* of a type is a field of sampler type at any depth. Each leaf of a uniform or parameter
//! gets a *home*: a sampler of its own or, if there are arrays on the way to it, one array for all
//! of its elements, so that a loop can still index them.
//!
//! HLSL cannot pass a part of an array, as `f(layers[1])` must if a layer holds `sampler2D maps[2]`.
//! In a shader that does so, such arrays share a *pool*, one uniform array for each type of sampler,
//! and a function takes the place in the pool where its array starts.
//!
//! Unfolding has left samplers only as arguments, and only names and constants as indices to them.
//! This pass gives those indices several users.

use super::build;
use crate::base::arena::{Arena, Id, List, refill};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::limits;
use crate::base::source::Pos;
use crate::ir::*;

#[derive(Clone, Copy)]
struct Leaf {
    ty: TypeId,
    /// How many samplers it stands for, if there is an array on the way to it.
    length: Option<u32>,
}

#[derive(Clone, Copy)]
struct Home {
    variable: VariableId,
    /// Where the leaf starts, if `variable` is an array.
    start: Offset,
}

/// An index: a constant, plus a part that is known only when the shader runs.
#[derive(Clone, Copy, Default)]
struct Offset {
    fixed: u32,
    varying: Option<ExprId>,
}

/// Where the way to a sampler, or to what holds some, has got to.
#[derive(Clone, Copy)]
struct Path {
    root: VariableId,
    /// How many of the root's leaves come before it.
    leaf: usize,
    /// Which element it is of all the arrays on the way, if there are any.
    element: Option<Offset>,
}

/// Every table is empty if no struct holds a sampler.
#[derive(Default)]
pub(in crate::back::hlsl) struct Samplers {
    leaves: Arena<Leaf>,
    /// By struct: its leaves, and whether it holds anything else.
    structs: Vec<(List<Leaf>, bool)>,
    /// By field: how many leaves of its struct come before it.
    leaves_before: Vec<u32>,
    homes: Arena<Home>,
    /// By variable.
    homes_of: Vec<List<Home>>,
    /// The pools of 2D and of cube samplers.
    pools: [Option<VariableId>; 2],
    is_pooled: bool,
    /// The calls and lookups that take samplers.
    calls: Vec<ExprId>,
    /// The leaves, homes and arguments made so far.
    work: usize,
}

impl Samplers {
    /// Whether anything is left of a type once its samplers are out.
    pub fn has_data(&self, types: &Types, ty: TypeId) -> bool {
        let element = types.without_array(ty);
        let facts = types.as_struct(element).and_then(|id| self.structs.get(id.index()));
        facts.map_or(!element.is_sampler(), |&(_, has_data)| has_data)
    }

    pub fn leaves_before(&self, field: Id<Field>) -> usize {
        self.leaves_before.get(field.index()).map_or(0, |&count| count as usize)
    }

    /// Whether a variable's samplers go by other names in the code.
    pub fn has_moved(&self, variable: VariableId) -> bool {
        !self.homes_of(variable).is_empty()
    }

    /// The uniform that holds one leaf of `uniform`, and the element at which that starts.
    pub fn uniform_home(&self, uniform: VariableId, leaf: usize) -> (VariableId, u32) {
        self.homes[self.homes_of(uniform)].get(leaf).map_or((uniform, 0), |home| (home.variable, home.start.fixed))
    }

    fn homes_of(&self, variable: VariableId) -> List<Home> {
        self.homes_of.get(variable.index()).copied().unwrap_or(List::EMPTY)
    }

    pub(super) fn extract(
        &mut self,
        shader: &mut Shader,
        functions: &[FunctionId],
        walk: &mut Walk,
        log: &mut Log,
    ) -> Outcome {
        self.structs.clear();
        self.leaves_before.clear();
        self.homes_of.clear();
        if !shader.types.structs.items().iter().any(|found| shader.types.contents(found.ty).has_sampler) {
            return Ok(());
        }
        self.leaves.clear();
        self.homes.clear();
        refill(&mut self.homes_of, shader.variables.len(), List::EMPTY);
        (self.pools, self.is_pooled, self.work) = ([None; 2], false, 0);
        self.find_leaves(&shader.types, log)?;
        self.find_calls(shader, functions, walk, log)?;
        self.house_uniforms(shader, log)?;
        functions.iter().try_for_each(|&function| self.house_parameters(shader, function, log))?;
        (0..self.calls.len()).try_for_each(|call| self.pass_samplers(shader, self.calls[call], log))
    }

    fn spend(&mut self, work: usize, pos: Pos, log: &mut Log) -> Outcome {
        self.work += work;
        if self.work > limits::HLSL_SAMPLERS.max { Err(log.error(pos, &limits::HLSL_SAMPLERS)) } else { Ok(()) }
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

    fn find_leaves(&mut self, types: &Types, log: &mut Log) -> Outcome {
        self.leaves_before.resize(types.fields.len(), 0);
        for definition in types.structs.items() {
            let (start, mut has_data) = (self.leaves.next_id(), false);
            for id in definition.fields.ids() {
                let Field { ty, pos, .. } = types.fields[id];
                self.leaves_before[id.index()] = self.leaves.since(start).len() as u32;
                has_data |= self.has_data(types, ty);
                self.spend(self.leaf_count(types, ty), pos, log)?;
                for index in 0..self.leaf_count(types, ty) {
                    self.leaves.push(self.leaf(types, ty, index));
                }
            }
            self.structs.push((self.leaves.since(start), has_data));
        }
        Ok(())
    }

    fn find_calls(&mut self, shader: &mut Shader, functions: &[FunctionId], walk: &mut Walk, log: &mut Log) -> Outcome {
        self.calls.clear();
        for &function in functions {
            walk.start_block(shader.functions[function].body.unwrap_or(Block::EMPTY));
            while let Some(visit) = walk.next(shader) {
                if let Visit::Leave(Node::Expr(id)) = visit
                    && arguments(shader, id).ids().any(|argument| holds_sampler(shader, shader.operands[argument]))
                {
                    self.calls.push(id);
                }
            }
        }
        for call in 0..self.calls.len() {
            for argument in arguments(shader, self.calls[call]).ids() {
                let argument = shader.operands[argument];
                let ty = shader.exprs[argument].ty;
                if holds_sampler(shader, argument)
                    && self.path(shader, argument).is_some_and(|path| path.element.is_some())
                {
                    let count = self.leaf_count(&shader.types, ty);
                    self.spend(count, shader.exprs[argument].pos, log)?;
                    self.is_pooled |= (0..count).any(|leaf| self.leaf(&shader.types, ty, leaf).length.is_some());
                }
            }
        }
        Ok(())
    }

    fn house_uniforms(&mut self, shader: &mut Shader, log: &mut Log) -> Outcome {
        for id in shader.variables.all().ids() {
            let Variable { ty, storage, mentions, .. } = shader.variables[id];
            if storage == Storage::Uniform && mentions > 0 && !shader.types.without_array(ty).is_sampler() {
                self.house(shader, id, log)?;
            }
        }
        // A plain array must join the pool too if a function takes it.
        for call in 0..if self.is_pooled { self.calls.len() } else { 0 } {
            for argument in arguments(shader, self.calls[call]).ids() {
                if let Expr { kind: ExprKind::Variable(id), ty, .. } = shader.exprs[shader.operands[argument]]
                    && shader.variables[id].storage == Storage::Uniform
                    && !ty.is_sampler()
                    && !self.has_moved(id)
                {
                    self.house(shader, id, log)?;
                }
            }
        }
        Ok(())
    }

    /// Follows each parameter with its samplers, and drops it if nothing else is left of it.
    fn house_parameters(&mut self, shader: &mut Shader, function: FunctionId, log: &mut Log) -> Outcome {
        let start = shader.parameters.next_id();
        for parameter in shader.functions[function].parameters.ids() {
            let parameter = shader.parameters[parameter];
            let ty = shader.variables[parameter].ty;
            let stays = ty.is_sampler() || !self.is_pooled && shader.types.without_array(ty).is_sampler();
            if stays || self.has_data(&shader.types, ty) {
                shader.parameters.push(parameter);
            }
            if !stays {
                self.house(shader, parameter, log)?;
            }
        }
        shader.functions[function].parameters = shader.parameters.since(start);
        Ok(())
    }

    /// Gives a home to each leaf of a variable. Those of a parameter become the next parameters.
    fn house(&mut self, shader: &mut Shader, owner: VariableId, log: &mut Log) -> Outcome {
        let Variable { ty, storage, pos, .. } = shader.variables[owner];
        let start = self.homes.next_id();
        self.spend(self.leaf_count(&shader.types, ty), pos, log)?;
        for index in 0..self.leaf_count(&shader.types, ty) {
            let leaf = self.leaf(&shader.types, ty, index);
            let new_variable = |shader: &mut Shader, ty: TypeId| {
                let variable = build::new_variable(shader, ty, storage, pos);
                if storage != Storage::Uniform {
                    shader.parameters.push(variable);
                }
                variable
            };
            let home = match leaf.length {
                Some(length) if self.is_pooled && storage == Storage::Uniform => {
                    self.grow_pool(shader, leaf.ty, length, pos)
                }
                Some(_) if self.is_pooled => {
                    let start = new_variable(shader, TypeId::INT);
                    let start = Offset { fixed: 0, varying: Some(shader.add_mention(start, pos)) };
                    Home { start, ..self.grow_pool(shader, leaf.ty, 0, pos) }
                }
                length => {
                    let ty = length.map_or(leaf.ty, |length| shader.types.array(leaf.ty, length));
                    Home { variable: new_variable(shader, ty), start: Offset::default() }
                }
            };
            self.homes.push(home);
        }
        self.homes_of[owner.index()] = self.homes.since(start);
        Ok(())
    }

    /// The next `length` elements of the pool for samplers of type `ty`.
    fn grow_pool(&mut self, shader: &mut Shader, ty: TypeId, length: u32, pos: Pos) -> Home {
        let pool = &mut self.pools[usize::from(ty == TypeId::SAMPLER_CUBE)];
        let variable = *pool.get_or_insert_with(|| build::new_variable(shader, ty, Storage::Uniform, pos));
        let fixed = shader.types.as_array(shader.variables[variable].ty).map_or(0, |(_, used)| used);
        shader.variables[variable].ty = shader.types.array(ty, fixed.saturating_add(length));
        Home { variable, start: Offset { fixed, varying: None } }
    }

    /// Rewrites the arguments of a call as [`house_parameters`](Self::house_parameters) did the callee's.
    fn pass_samplers(&mut self, shader: &mut Shader, call: ExprId, log: &mut Log) -> Outcome {
        let start = shader.operands.next_id();
        for argument in arguments(shader, call).ids() {
            let argument = shader.operands[argument];
            let Expr { ty, pos, .. } = shader.exprs[argument];
            let path = holds_sampler(shader, argument).then(|| self.path(shader, argument)).flatten();
            let moved = path.filter(|path| self.has_moved(path.root));
            if moved.is_none() || self.has_data(&shader.types, ty) {
                shader.operands.push(argument);
            }
            let Some(path) = moved else { continue };
            self.spend(self.leaf_count(&shader.types, ty), pos, log)?;
            for index in 0..self.leaf_count(&shader.types, ty) {
                let home = self.homes[self.homes_of(path.root).at(path.leaf + index)];
                let passed = self.pass_leaf(shader, self.leaf(&shader.types, ty, index), home, path, pos);
                shader.operands.push(passed);
            }
        }
        if let ExprKind::Call(_, arguments) | ExprKind::BuiltIn(_, arguments) = &mut shader.exprs[call].kind {
            *arguments = shader.operands.since(start);
        }
        Ok(())
    }

    fn pass_leaf(&self, shader: &mut Shader, leaf: Leaf, home: Home, path: Path, pos: Pos) -> ExprId {
        let whole = shader.add_mention(home.variable, pos);
        let start = path.element.unwrap_or_default().scale_and_add(shader, leaf.length.unwrap_or(1), home.start, pos);
        match (leaf.length, path.element) {
            (Some(_), _) if self.is_pooled => start.to_expr(shader, pos),
            (None, Some(_)) => {
                let index = start.to_expr(shader, pos);
                shader.add_expr(ExprKind::Index(whole, index), leaf.ty, pos)
            }
            _ => whole,
        }
    }

    fn path(&self, shader: &mut Shader, id: ExprId) -> Option<Path> {
        let Expr { kind, pos, .. } = shader.exprs[id];
        match kind {
            ExprKind::Variable(root) => Some(Path { root, leaf: 0, element: None }),
            ExprKind::Field(base, field) => {
                self.path(shader, base).map(|path| Path { leaf: path.leaf + self.leaves_before(field), ..path })
            }
            ExprKind::Index(base, index) => {
                let path = self.path(shader, base)?;
                let length = shader.types.as_array(shader.exprs[base].ty).map_or(1, |(_, length)| length);
                let index = match shader.constant_value(index) {
                    Some(value) => Offset { fixed: value[0].int() as u32, varying: None },
                    None => Offset { fixed: 0, varying: Some(index) },
                };
                let element = path.element.unwrap_or_default().scale_and_add(shader, length, index, pos);
                Some(Path { element: Some(element), ..path })
            }
            _ => None,
        }
    }
}

impl Offset {
    /// `self * factor + term`.
    fn scale_and_add(self, shader: &mut Shader, factor: u32, term: Offset, pos: Pos) -> Offset {
        let scaled = match self.varying {
            Some(varying) if factor > 1 => {
                let factor = shader.add_int(factor as i32, pos);
                Some(shader.add_expr(ExprKind::Binary(BinaryOp::Multiply, varying, factor), TypeId::INT, pos))
            }
            unscaled => unscaled,
        };
        let varying = match (scaled, term.varying) {
            (Some(left), Some(right)) => Some(sum(shader, left, right, pos)),
            (left, right) => left.or(right),
        };
        Offset { fixed: self.fixed.wrapping_mul(factor).wrapping_add(term.fixed), varying }
    }

    fn to_expr(self, shader: &mut Shader, pos: Pos) -> ExprId {
        let fixed = shader.add_int(self.fixed as i32, pos);
        self.varying.map_or(fixed, |varying| if self.fixed == 0 { varying } else { sum(shader, varying, fixed, pos) })
    }
}

fn sum(shader: &mut Shader, left: ExprId, right: ExprId, pos: Pos) -> ExprId {
    shader.add_expr(ExprKind::Binary(BinaryOp::Add, left, right), TypeId::INT, pos)
}

/// The arguments of a call to any function.
fn arguments(shader: &Shader, id: ExprId) -> Operands {
    match shader.exprs[id].kind {
        ExprKind::Call(_, arguments) | ExprKind::BuiltIn(_, arguments) => arguments,
        _ => Operands::EMPTY,
    }
}

fn holds_sampler(shader: &Shader, id: ExprId) -> bool {
    shader.types.contents(shader.exprs[id].ty).has_sampler
}
