//! CSS custom filters, whose host adds a `main` of its own.

use crate::ir::Shader;

/// Renames `main`. The namer has run, so the new name is never hashed.
pub(crate) fn rewrite_css_shader(shader: &mut Shader) {
    if let Some(main) = shader.summary.main {
        shader.functions[main].name = shader.names.intern("css_main");
    }
}
