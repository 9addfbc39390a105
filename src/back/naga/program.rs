//! The module in the making, which the stages of a pair share.

use std::collections::HashMap;

use naga::proc::Layouter;
use naga::{AddressSpace, Expression, GlobalVariable, Handle, Module, ResourceBinding, Span, Type, TypeInner};

use super::error::{Error, Fault, Warning};
use super::resources::Uniforms;
use crate::api::Layout;
use crate::base::limits::{self, Limit};
use crate::base::source::Pos;
use crate::plan::{Format, ModuleTarget};

pub(super) const ENTRY_POINTS: [&str; 2] = ["vs_main", "fs_main"];

/// With debug assertions naga goes through all the members of each type, and this many weigh as one node.
const MEMBERS_IN_A_NODE: usize = 8;

pub(super) struct Program {
    pub target: ModuleTarget,
    pub module: Module,
    pub layouter: Layouter,
    pub layout: Layout,
    pub uniforms: Option<Uniforms>,
    /// By name: the place of each block in the layout, and its global.
    pub blocks: HashMap<String, (usize, Handle<GlobalVariable>)>,
    /// The same for each texture, with its sampler.
    pub textures: HashMap<String, (usize, [Handle<GlobalVariable>; 2])>,
    pub has_point_size: bool,
    pub has_views: bool,
    /// The place in the source that is being lowered.
    pub pos: Pos,
    pub warnings: Vec<(Pos, Warning)>,
    fault: Option<Fault>,
    nodes: usize,
    /// By type: the members in it at any depth, where an array counts one element.
    type_sizes: Vec<usize>,
    functions_and_calls: usize,
    loop_visits: usize,
}

impl Program {
    pub fn new(target: ModuleTarget) -> Program {
        Program {
            target,
            module: Module::default(),
            layouter: Layouter::default(),
            layout: Layout::default(),
            uniforms: None,
            blocks: HashMap::new(),
            textures: HashMap::new(),
            has_point_size: false,
            has_views: false,
            pos: Pos::default(),
            warnings: Vec::new(),
            fault: None,
            nodes: 0,
            type_sizes: Vec::new(),
            functions_and_calls: 0,
            loop_visits: 0,
        }
    }

    /// Only the first fault is kept.
    pub fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(Fault { pos: self.pos, error });
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn status(&mut self) -> Result<(), Fault> {
        self.fault.take().map_or(Ok(()), Err)
    }

    pub fn warn(&mut self, warning: Warning) {
        let entry = (self.pos, warning);
        if self.warnings.len() <= limits::WARNINGS.max && !self.warnings.contains(&entry) {
            self.warnings.push(entry);
        }
    }

    /// Fails if `count` is over the limit, and says whether all is still well.
    pub fn fits(&mut self, count: usize, limit: Limit) -> bool {
        if count > limit.max {
            self.fail(limit.into());
        }
        !self.has_failed()
    }

    /// Pays for nodes from the module's budget.
    pub fn charge(&mut self, nodes: usize) -> bool {
        self.nodes += nodes;
        self.fits(self.nodes, limits::module::NODES)
    }

    /// Pays for a name that is made of others, or a copy of one.
    pub fn charge_name(&mut self, name: &str) -> bool {
        self.charge(1 + name.len() / size_of::<Expression>())
    }

    /// Pays for a function or a call.
    pub fn charge_globals(&mut self) -> bool {
        self.functions_and_calls += 1;
        let visits = self.functions_and_calls.saturating_mul(self.module.global_variables.len());
        self.fits(visits, limits::module::GLOBAL_VISITS)
    }

    pub fn charge_loops(&mut self, loops: usize, nodes: usize) {
        if self.target.format == Format::Msl {
            self.loop_visits = self.loop_visits.saturating_add(loops.saturating_mul(nodes));
            self.fits(self.loop_visits, limits::module::LOOP_VISITS);
        }
    }

    pub fn add_type(&mut self, mut name: Option<String>, inner: TypeInner) -> Handle<Type> {
        // naga names the types first, and merges underscores.
        let takes = |name: &str, entry: &str| name.replace('_', "") == entry.replace('_', "");
        if let Some(name) = name.as_mut().filter(|name| ENTRY_POINTS.iter().any(|entry| takes(name, entry))) {
            name.push_str("_type");
        }
        let size = if let TypeInner::Struct { members, .. } = &inner {
            members.iter().map(|member| 1 + self.type_sizes[member.ty.index()]).sum()
        } else if let TypeInner::Array { base, .. } = inner {
            self.type_sizes[base.index()]
        } else {
            0
        };
        let handle = self.module.types.insert(Type { name, inner }, Span::UNDEFINED);
        if handle.index() == self.type_sizes.len() {
            self.type_sizes.push(size);
            self.charge(size / MEMBERS_IN_A_NODE);
        }
        self.layouter.update(self.module.to_ctx()).expect("the limit on a type's scalars keeps it within naga's");
        handle
    }

    pub fn add_global(
        &mut self,
        name: Option<String>,
        space: AddressSpace,
        ty: Handle<Type>,
        binding: Option<ResourceBinding>,
    ) -> Handle<GlobalVariable> {
        self.charge(1);
        self.fits(self.module.global_variables.len() + 1, limits::module::GLOBALS);
        let global = GlobalVariable { name, space, binding, ty, init: None, memory_decorations: Default::default() };
        self.module.global_variables.append(global, Span::UNDEFINED)
    }
}
