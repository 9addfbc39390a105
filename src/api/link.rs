//! Why two shaders make no program.

use super::SourcePosition;

/// One reason why two shaders do not link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkFault {
    /// What is wrong, on one line of printable ASCII.
    pub message: String,
    /// The declaration at fault in the vertex shader, if there is one.
    pub vertex: Option<SourcePosition>,
    /// The same in the fragment shader.
    pub fragment: Option<SourcePosition>,
}

/// A pair of shaders that do not [link](crate::link). It displays as its faults, one to a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .faults.iter().map(|fault| format!("ERROR: {}", fault.message)).collect::<Vec<String>>().join("\n"))]
pub struct LinkError {
    pub(crate) faults: Vec<LinkFault>,
}

impl LinkError {
    /// At least one fault.
    pub fn faults(&self) -> &[LinkFault] {
        &self.faults
    }
}
