//! What a program shares with its host: attributes, uniforms, blocks and the targets that it draws to.

use super::{Base, Field, Program, Stmt, StmtKind, Storage, Type, Variable, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Colour(u32),
    Depth,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub attachment: Attachment,
    pub variable: VariableId,
    /// Which element, if the variable is an array.
    pub element: usize,
}

#[derive(Clone, Debug)]
pub struct UniformBlock {
    /// `layout(...)` and a space, or nothing.
    pub layout: String,
    pub name: String,
    /// Empty if it has none.
    pub instance: String,
    pub length: Option<usize>,
    pub members: Vec<Member>,
    /// A variable for each member of the first element, then of the next.
    pub variables: Vec<VariableId>,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Each with a space after it.
    pub qualifiers: &'static str,
    pub field: Field,
    /// By its own qualifier, its block's, or the default.
    pub row_major: bool,
}

/// An input that is not a struct, or a field of one: what a host uploads at once.
pub struct Leaf<'a> {
    /// Its path, without a final `[0]`.
    pub name: String,
    pub ty: Type,
    pub values: &'a [f64],
    pub location: Option<u32>,
    pub row_major: bool,
    /// Where the library says that it lies in its block. Without that, the driver is asked.
    pub placement: Option<Placement>,
}

/// In bytes.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub offset: usize,
    pub array_stride: usize,
    pub matrix_stride: usize,
}

/// A block, or an element of an array of them.
pub struct Buffer<'a> {
    pub name: String,
    pub element: Option<usize>,
    pub leaves: Vec<Leaf<'a>>,
    /// The bytes that the library says it takes.
    pub size: Option<usize>,
}

impl Program {
    /// The global variables of one shader that have this storage.
    pub fn globals(&self, shader: usize, storage: Storage) -> impl Iterator<Item = &Variable> {
        let declared = self.shaders[shader].iter().flat_map(Stmt::declarators);
        declared.map(|each| &self.variables[each.variable]).filter(move |variable| variable.storage == storage)
    }

    /// Each has the values of every point.
    pub fn attributes(&self) -> Vec<Leaf<'_>> {
        let attributes = self.globals(0, Storage::Attribute);
        attributes
            .map(|each| Leaf { location: each.location, ..Leaf::new(each.name.clone(), each.ty, &each.input) })
            .collect()
    }

    pub fn uniforms(&self, shader: usize) -> Vec<Leaf<'_>> {
        self.globals(shader, Storage::Uniform)
            .flat_map(|each| self.leaves(each.name.clone(), each.ty, &each.input))
            .collect()
    }

    pub fn buffers(&self, shader: usize) -> Vec<Buffer<'_>> {
        let mut buffers = Vec::new();
        for stmt in &self.shaders[shader] {
            let StmtKind::UniformBlock(block) = &stmt.kind else { continue };
            let prefix = if block.instance.is_empty() { String::new() } else { format!("{}.", block.name) };
            for (index, variables) in block.variables.chunks(block.members.len()).enumerate() {
                let leaves = block.members.iter().zip(variables).flat_map(|(Member { field, row_major, .. }, &id)| {
                    let leaves = self.leaves(prefix.clone() + &field.name, field.ty, &self.variables[id].input);
                    leaves.into_iter().map(|leaf| Leaf { row_major: *row_major, ..leaf })
                });
                let element = block.length.map(|_| index);
                buffers.push(Buffer { name: block.name.clone(), element, leaves: leaves.collect(), size: None });
            }
        }
        buffers
    }

    fn leaves<'a>(&self, name: String, ty: Type, mut values: &'a [f64]) -> Vec<Leaf<'a>> {
        let parts: Vec<(String, Type)> = match (ty.base, ty.length) {
            (Base::Struct(_), Some(length)) => {
                (0..length).map(|index| (format!("{name}[{index}]"), Type::of(ty.base))).collect()
            }
            (Base::Struct(_), None) => {
                self.fields(ty).iter().map(|field| (format!("{name}.{}", field.name), field.ty)).collect()
            }
            _ => return vec![Leaf::new(name, ty, values)],
        };
        let mut take = |ty: Type| values.split_off(..self.size(ty)).expect("a value for each scalar");
        parts.into_iter().flat_map(|(name, ty)| self.leaves(name, ty, take(ty))).collect()
    }
}

impl<'a> Leaf<'a> {
    fn new(name: String, ty: Type, values: &'a [f64]) -> Leaf<'a> {
        Leaf { name, ty, values, location: None, row_major: false, placement: None }
    }
}
