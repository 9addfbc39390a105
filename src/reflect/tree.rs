//! Builds the [`Interface`].

use super::names::Names;
use super::roots::{List, Root, Roots};
use crate::analysis::{Std140, Usage, broadcast_length};
use crate::api::{Entry, Interface, Interpolation, Invariance, Name, Precision, SourcePosition, Span, Stage};
use crate::back::names::Namer;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::Symbol;
use crate::base::limits::{self, Limit};
use crate::base::source::{Pos, Source};
use crate::ir::{BuiltInVariable, Field, Shader, Storage, TypeId, Variable};
use crate::plan::Reflection;

#[derive(Default)]
pub(super) struct Scratch {
    usage: Usage,
    roots: Roots,
    names: Names,
    std140: Std140,
}

impl Scratch {
    pub fn uniform_position(&self, index: usize) -> Pos {
        self.roots.of(List::Uniforms)[index].pos
    }
}

pub(crate) fn collect_variables(
    shader: &Shader,
    source: &Source,
    namer: &Namer,
    plan: Reflection,
    scratch: &mut super::Scratch,
    out: &mut Interface,
    log: &mut Log,
) -> Outcome {
    let Scratch { usage, roots, names, std140 } = &mut scratch.tree;
    usage.find(shader);
    roots.find(shader, usage);
    if !roots.of(List::Blocks).is_empty() {
        usage.find_members(shader);
        std140.measure(&shader.types);
    }
    names.start(&shader.names, roots.len() + shader.types.fields.len(), out);
    let mut builder = Builder { shader, source, namer, plan, usage, roots, names, out, name_bytes: 0 };
    let built = builder.build(std140);
    names.finish(&shader.names, plan.has_name_map, out);
    built.map_err(|(pos, limit)| log.error(pos, &limit))
}

/// Every step adds an entry, so the limits bound the work as well as the tree.
pub(super) struct Builder<'a> {
    pub shader: &'a Shader,
    pub usage: &'a Usage,
    pub out: &'a mut Interface,
    source: &'a Source,
    namer: &'a Namer,
    plan: Reflection,
    roots: &'a Roots,
    names: &'a mut Names,
    /// What a host needs for the names, if it keeps a copy in each entry.
    name_bytes: usize,
}

/// A variable or a field.
#[derive(Clone, Copy)]
pub(super) struct Declaration {
    name: Symbol,
    ty: TypeId,
    precision: Option<Precision>,
    pos: Pos,
    is_built_in: bool,
}

impl Declaration {
    pub fn of_field(&Field { name, ty, precision, pos, .. }: &Field, is_built_in: bool) -> Declaration {
        Declaration { name, ty, precision, pos, is_built_in }
    }
}

impl Builder<'_> {
    fn build(&mut self, std140: &Std140) -> Result<(), (Pos, Limit)> {
        let stage = self.shader.language.stage;
        self.out.whole.stage = Some(stage);
        self.out.whole.version = self.shader.language.version.number();
        self.out.whole.num_views = self.shader.summary.num_views;
        self.out.whole.invariance = self.invariance();
        self.out.whole.attributes = self.add_list(List::Attributes)?;
        self.out.whole.uniforms = self.add_list(List::Uniforms)?;
        match stage {
            Stage::Vertex => self.out.whole.output_varyings = self.add_list(List::Varyings)?,
            Stage::Fragment => self.out.whole.input_varyings = self.add_list(List::Varyings)?,
        }
        self.out.whole.outputs = self.add_list(List::Outputs)?;
        self.roots
            .of(List::Blocks)
            .iter()
            .try_for_each(|&root| self.add_block(root, std140).map_err(|limit| (root.pos, limit)))
    }

    fn invariance(&self) -> Invariance {
        let place = |built_in: BuiltInVariable| {
            let pos = self.roots.made_invariant(self.shader.built_in_variable(built_in)?)?;
            Some(self.position(pos))
        };
        Invariance {
            all: self.shader.summary.invariant_all,
            position: place(BuiltInVariable::Position),
            point_size: place(BuiltInVariable::PointSize),
            frag_coord: place(BuiltInVariable::FragCoord),
            point_coord: place(BuiltInVariable::PointCoord),
        }
    }

    fn add_list(&mut self, list: List) -> Result<Span, (Pos, Limit)> {
        let (roots, start) = (self.roots.of(list), self.out.entries.len());
        for &root in roots {
            self.add_root(root, list).map_err(|limit| (root.pos, limit))?;
        }
        // After the whole list, whose entries must be consecutive.
        for (index, root) in (start..).zip(roots) {
            if self.out.entries[index].data_type.is_none() {
                let Variable { ty, storage, .. } = self.shader.variables[root.variable];
                self.add_fields(index, ty).map_err(|limit| (root.pos, limit))?;
                // As in ANGLE, `gl_DepthRange` has no struct name, though the shader's own variables of its type do.
                if matches!(storage, Storage::BuiltIn(_)) {
                    self.out.entries[index].struct_name = Name::default();
                }
            }
        }
        Ok(Span::new(start..start + roots.len()))
    }

    fn add_root(&mut self, Root { variable: id, pos }: Root, list: List) -> Result<(), Limit> {
        let (shader, variable) = (self.shader, &self.shader.variables[id]);
        let mut name = variable.name.expect("an interface variable has a name");
        let is_colour = variable.storage == Storage::BuiltIn(BuiltInVariable::FragColor);
        let broadcast = if is_colour { broadcast_length(shader, self.plan.draw_buffers) } else { None };
        if broadcast.is_some() {
            name = BuiltInVariable::FragData.symbol();
        }
        let (active, invariant) =
            (self.usage.is_active(shader, id), list == List::Varyings && self.roots.is_invariant(shader, id));
        let is_built_in = matches!(variable.storage, Storage::BuiltIn(_));
        let entry = self.add(Declaration { name, ty: variable.ty, precision: variable.precision, pos, is_built_in })?;
        (entry.static_use, entry.active, entry.invariant) = (variable.mentions > 0, active, invariant);
        entry.array_size = entry.array_size.or(broadcast);
        (entry.location, entry.index) = (variable.location.map(u32::from), variable.index.map(u32::from));
        entry.interpolation = match (variable.flat, variable.centroid) {
            (true, _) => Interpolation::Flat,
            (false, true) => Interpolation::Centroid,
            (false, false) => Interpolation::Smooth,
        };
        Ok(())
    }

    /// Adds the fields of the entry at `owner`, whose type is `ty`, and theirs.
    fn add_fields(&mut self, owner: usize, ty: TypeId) -> Result<(), Limit> {
        let types = &self.shader.types;
        let Some(id) = types.as_struct(types.without_array(ty)) else { return Ok(()) };
        let (fields, start) = (&types.fields[types.structs[id].fields], self.out.entries.len());
        let is_built_in = Some(id) == self.shader.summary.depth_range_struct;
        let struct_name = types.structs[id].name.map_or(Name::default(), |name| self.name(name, is_built_in));
        let owner = &mut self.out.entries[owner];
        (owner.struct_name, owner.fields) = (struct_name, Span::new(start..start + fields.len()));
        let usage = (owner.static_use, owner.active);
        for field in fields {
            let entry = self.add(Declaration::of_field(field, is_built_in))?;
            (entry.static_use, entry.active) = usage;
        }
        self.add_inner_fields(start, fields)
    }

    /// Adds what each of `fields` holds. Their own entries begin at `start`.
    pub fn add_inner_fields(&mut self, start: usize, fields: &[Field]) -> Result<(), Limit> {
        let mut aggregates = (start..).zip(fields).filter(|(_, field)| field.ty.is_aggregate());
        aggregates.try_for_each(|(index, field)| self.add_fields(index, field.ty))
    }

    #[inline]
    pub fn add(
        &mut self,
        Declaration { name, ty, precision, pos, is_built_in }: Declaration,
    ) -> Result<&mut Entry, Limit> {
        let name = self.name(name, is_built_in);
        if self.out.entries.len() == limits::REFLECTION_ENTRIES.max {
            return Err(limits::REFLECTION_ENTRIES);
        }
        if self.name_bytes > limits::OUTPUT_BYTES.max {
            return Err(limits::OUTPUT_BYTES);
        }
        let (element, array_size) =
            self.shader.types.as_array(ty).map_or((ty, None), |(element, length)| (element, Some(length)));
        let (data_type, declared_at) = (element.data_type(), self.position(pos));
        Ok(self.out.entries.push_mut(Entry { name, data_type, precision, array_size, declared_at, ..Entry::default() }))
    }

    #[inline]
    pub fn name(&mut self, symbol: Symbol, is_built_in: bool) -> Name {
        let interner = &self.shader.names;
        let name = if is_built_in {
            let uniform = BuiltInVariable::from_symbol(symbol).and_then(BuiltInVariable::emulating_uniform);
            self.names.spell(interner.bytes(symbol), uniform.map_or(interner.bytes(symbol), str::as_bytes))
        } else {
            self.names.declared(symbol, interner, self.namer)
        };
        self.name_bytes += name.source.range().len() + name.mapped.range().len();
        name
    }

    #[inline]
    pub fn position(&self, pos: Pos) -> SourcePosition {
        let (source_index, range) = self.source.original_range(pos, 0);
        SourcePosition { source_index: source_index as u32, offset: range.start as u32 }
    }
}
