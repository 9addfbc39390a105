//! Leaves no `do`. The test stays outside the body's scope, and every jump keeps its target.
//!
//! ```text
//! do { ... } while (c);    =>    for (bool sl_first = true; sl_first || c; sl_first = false) { ... }
//! ```

use crate::ir::*;
use crate::plan::Rewrites;
use crate::transform::Scratch;

pub(in crate::transform) fn remove_do_loops(shader: &mut Shader, _: &Rewrites, _: &mut Scratch) {
    // Only its own loop's head reads a flag, so one name serves them all.
    let mut name = None;
    for id in shader.loops.all().ids() {
        let parts @ Loop { end_test: Some(test), pos, .. } = shader.loops[id] else { continue };
        let name = *name.get_or_insert_with(|| shader.names.fresh("sl_first"));
        let (first, declaration) = shader.new_flag(Some(name), true, pos);
        let (is_first, clear) = (shader.add_mention(first, pos), shader.set_flag(first, false, pos));
        shader.loops[id] = Loop {
            keyword: LoopKeyword::For,
            init: shader.add_block(&[declaration]),
            start_test: Some(Test { condition: shader.add_binary(BinaryOp::Or, is_first, test.condition), ..test }),
            step: shader.add_block(&[clear]),
            end_test: None,
            ..parts
        };
    }
}
