//! Derivatives where the neighbours that they compare may not be running.

use super::Lint;
use crate::analysis::Variances;
use crate::api::Stage;
use crate::base::diagnostic::Log;
use crate::ir::Shader;

pub(super) fn warn(shader: &Shader, log: &mut Log) {
    if shader.language.stage != Stage::Fragment {
        return;
    }
    for (function, pos) in Variances::divergent_gradients(shader) {
        let what = if function.is_derivative() { "derivatives are" } else { "the choice of mipmap is" };
        log.warning(pos, &Lint::Divergent(function.name(), what));
    }
}
