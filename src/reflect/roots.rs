//! Which variables each list of the tree has, and in what order.

use crate::analysis::Usage;
use crate::api::Stage;
use crate::base::arena::{push, refill};
use crate::base::source::Pos;
use crate::ir::{BuiltInVariable, Shader, StmtKind, Storage, VariableId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum List {
    Attributes,
    Uniforms,
    Varyings,
    Outputs,
    Blocks,
}

#[derive(Clone, Copy)]
pub(super) struct Root {
    pub variable: VariableId,
    /// Its declaration, or a built-in's first active use.
    pub pos: Pos,
}

#[derive(Default)]
pub(super) struct Roots {
    lists: [Vec<Root>; 5],
    /// By variable, the `invariant x;` that names it. Empty if the shader has no such statement.
    made_invariant: Vec<Option<Pos>>,
}

impl Roots {
    pub fn find(&mut self, shader: &Shader, usage: &mut Usage) {
        self.find_invariant_statements(shader);
        self.lists.iter_mut().for_each(Vec::clear);
        let mut is_in_order = true;
        for (id, variable) in shader.variables.all().ids().zip(shader.variables.items()) {
            let mut pos = variable.pos;
            let list = match variable.storage {
                Storage::Attribute => List::Attributes,
                Storage::Uniform => List::Uniforms,
                Storage::Varying => List::Varyings,
                Storage::FragmentOutput => List::Outputs,
                Storage::Block => List::Blocks,
                Storage::BuiltIn(built_in) if usage.is_active(shader, id) => {
                    let Some(list) = list_of(built_in) else { continue };
                    // A built-in joins the variables at its first mention, whatever that is.
                    if usage.has_inactive_use(id) || self.made_invariant(id).is_some() {
                        pos = usage.first_active_use(shader, id).unwrap_or(pos);
                        is_in_order = false;
                    }
                    is_in_order &= built_in.emulating_uniform().is_none();
                    list
                }
                _ => continue,
            };
            push(&mut self.lists[list as usize], Root { variable: id, pos });
        }
        if !is_in_order {
            for list in &mut self.lists {
                list.sort_unstable_by_key(|root| (rank(shader, root.variable), root.pos, root.variable.index()));
            }
        }
    }

    fn find_invariant_statements(&mut self, shader: &Shader) {
        self.made_invariant.clear();
        for stmt in &shader.stmts[shader.summary.globals] {
            if let StmtKind::Invariant(variable) = stmt.kind {
                if self.made_invariant.is_empty() {
                    refill(&mut self.made_invariant, shader.variables.len(), None);
                }
                self.made_invariant[variable.index()] = Some(stmt.pos);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    pub fn of(&self, list: List) -> &[Root] {
        &self.lists[list as usize]
    }

    pub fn made_invariant(&self, variable: VariableId) -> Option<Pos> {
        self.made_invariant.get(variable.index()).copied().flatten()
    }

    pub fn is_invariant(&self, shader: &Shader, varying: VariableId) -> bool {
        shader.variables[varying].invariant
            || self.made_invariant(varying).is_some()
            || shader.summary.invariant_all && shader.language.stage == Stage::Vertex
    }
}

/// The emulated built-ins come before all other uniforms.
fn rank(shader: &Shader, variable: VariableId) -> usize {
    let first =
        [BuiltInVariable::DrawId, BuiltInVariable::BaseInstance, BuiltInVariable::BaseVertex].map(Storage::BuiltIn);
    first.iter().position(|&storage| storage == shader.variables[variable].storage).unwrap_or(first.len())
}

fn list_of(built_in: BuiltInVariable) -> Option<List> {
    use BuiltInVariable::*;
    match built_in {
        VertexId | InstanceId => Some(List::Attributes),
        DepthRange | DrawId | BaseVertex | BaseInstance => Some(List::Uniforms),
        Position | PointSize | FragCoord | FrontFacing | PointCoord => Some(List::Varyings),
        FragColor | FragData | FragDepth | SecondaryFragColor | SecondaryFragData => Some(List::Outputs),
        CssMixColor | CssColorMatrix | ViewId => None,
    }
}
