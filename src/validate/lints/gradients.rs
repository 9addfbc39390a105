//! Derivatives where the neighbours that they compare may not be running.

use super::Lint;
use crate::analysis::Variances;
use crate::api::Stage;
use crate::base::diagnostic::Log;
use crate::ir::*;
use crate::lang::{Dimension, Sampler};

pub(super) fn warn(shader: &Shader, log: &mut Log) {
    if shader.language.stage != Stage::Fragment {
        return;
    }
    for call in Variances::divergent_gradients(shader) {
        let Expr { kind: ExprKind::BuiltIn(function, arguments), pos, .. } = shader.exprs[call] else { continue };
        let what = match shader.exprs[shader.operands[arguments.at(0)]].ty.sampler() {
            None => "derivatives are",
            // These have no mipmaps, by rule or in practice.
            Some(
                Sampler { shadow: true, .. } | Sampler { dimension: Dimension::Rectangle | Dimension::External, .. },
            ) => continue,
            Some(_) => "the choice of mipmap is",
        };
        log.warning(pos, &Lint::Divergent(function.name(), what));
    }
}
