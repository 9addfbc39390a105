//! CSS custom filters, whose host adds a `main` of its own.
//!
//! ```text
//! void main() {}    =>    void css_main() {}
//! ```

use super::Scratch;
use crate::ir::Shader;
use crate::plan::Rewrites;

/// The namer has run, so the new name is never hashed.
pub(super) fn rename_main(shader: &mut Shader, _: &Rewrites, _: &mut Scratch) {
    if let Some(main) = shader.summary.main {
        shader.functions[main].name = shader.names.intern("css_main");
    }
}
