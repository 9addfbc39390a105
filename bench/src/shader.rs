//! One shader to time.

use std::ffi::CString;

use shaderlang::Stage;

pub struct Shader {
    pub name: String,
    pub stage: Stage,
    pub source: CString,
    /// The longest code that any engine makes of it.
    pub longest_code: usize,
}

impl Shader {
    pub fn bytes(&self) -> usize {
        self.source.count_bytes()
    }
}

pub fn total_bytes(shaders: &[Shader]) -> usize {
    shaders.iter().map(Shader::bytes).sum()
}
