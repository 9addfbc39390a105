//! One shader to time.

use std::ffi::CString;
use std::path::PathBuf;

/// Shaders of one kind can share a handle.
#[derive(Clone, Copy)]
pub struct Kind {
    pub is_fragment: bool,
    pub is_webgl2: bool,
}

impl Kind {
    pub const COUNT: usize = 4;

    pub fn index(self) -> usize {
        2 * usize::from(self.is_webgl2) + usize::from(self.is_fragment)
    }
}

pub struct Shader {
    pub path: PathBuf,
    pub kind: Kind,
    pub source: String,
    /// The same with a NUL after it, so that no host's time holds that copy.
    pub c_source: CString,
}

impl Shader {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }
}

pub fn total_bytes(shaders: &[Shader]) -> usize {
    shaders.iter().map(|shader| shader.source.len()).sum()
}
