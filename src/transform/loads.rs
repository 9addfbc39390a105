//! Reads an array by a test for each element, where the index varies and the array is no uniform.
//!
//! For a vertex shader of model 3, fxc weighs the elements by a table of constants, and can lay that out wrongly.
//!
//! ```text
//! a[n]    =>    load(a, n)
//! ```

use super::Scratch;
use crate::analysis::Effects;
use crate::ir::*;
use crate::plan::Rewrites;

/// Unfolding has left no such element as the target of a write.
pub(super) fn load_by_tests(shader: &mut Shader, _: &Rewrites, Scratch { effects, .. }: &mut Scratch) {
    // A rewrite for HLSL may copy an index that varies, but makes none.
    if shader.dynamic_indices.is_empty() {
        return;
    }
    for id in shader.exprs.all().ids() {
        if let Expr { kind: ExprKind::Index(base, index), ty, .. } = shader.exprs[id]
            && !shader.exprs[base].ty.is_primitive()
            && !shader.types.contents(ty).has_sampler
            && shader.root_variable(base).is_none_or(|root| shader.variables[root].storage != Storage::Uniform)
            && effects.of(shader, index).contains(Effects::VARIES)
        {
            shader.exprs[id].kind = ExprKind::Helper(Helper::Load, shader.add_operands(&[base, index]));
        }
    }
}
