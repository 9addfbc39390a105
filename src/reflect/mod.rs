//! What a host learns of a shader, read from the IR before any transform; and linking, which reads only that.

mod blocks;
mod flat;
mod link;
mod names;
mod roots;
mod tree;

pub(crate) use flat::collect_attribs_uniforms;
pub use link::link;
pub(crate) use tree::collect_variables;

use crate::base::source::Pos;

#[derive(Default)]
pub(crate) struct Scratch {
    flat: flat::Scratch,
    tree: tree::Scratch,
}

impl Scratch {
    /// Where each entry of the flat list of uniforms was declared.
    pub fn flat_uniform_positions(&self) -> &[Pos] {
        &self.flat.uniform_positions
    }

    /// The same for one entry of the tree's list.
    pub fn uniform_position(&self, index: usize) -> Pos {
        self.tree.uniform_position(index)
    }
}
