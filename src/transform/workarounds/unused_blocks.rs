//! Mentions the `std140` and `shared` blocks that the code does not use, for drivers that would drop them.
//!
//! ```text
//! uniform A { vec4 a; float k; };
//! uniform B { vec4 p, q; } b[2];
//! void main() {}                     =>    void main() { a; k; b[0].p; b[1].p; }
//! ```
//!
//! If such a block is declared after `main`, the mentions go into a function after all the shader's code.

use crate::api::BlockLayout;
use crate::ir::*;
use crate::plan::Rewrites;
use crate::transform::Scratch;

/// The top level must be flat, as the source has it, and stays so.
pub(in crate::transform) fn mention_unused_blocks(shader: &mut Shader, _: &Rewrites, scratch: &mut Scratch) {
    let has_blocks = shader.types.structs.items().iter().any(|definition| definition.block.is_some());
    let Some(main) = shader.summary.main.filter(|_| has_blocks) else { return };
    let Scratch { stmts: mentions, workarounds: super::Scratch { usage, .. }, .. } = scratch;
    // A use in a function that nothing reaches does not count, since the code may lack that function.
    usage.find(shader);
    let (mut is_past_main, mut is_late) = (false, false);
    for id in shader.summary.globals.ids() {
        if matches!(shader.stmts[id].kind, StmtKind::Function(function) if function == main) {
            is_past_main = true;
        } else if let StmtKind::Declare { variable, .. } = shader.stmts[id].kind
            && let Some(block) = shader.types.as_struct(shader.types.without_array(shader.variables[variable].ty))
            && matches!(shader.types.structs[block].block, Some(BlockLayout::Std140 | BlockLayout::Shared))
            && !usage.is_active(shader, variable)
        {
            mention_block(shader, variable, block, mentions);
            is_late = is_past_main;
        }
    }
    if is_late {
        let (name, pos) = (shader.names.fresh("sl_use_blocks"), shader.functions[main].pos);
        let body = shader.add_block(mentions);
        let function = shader.new_procedure(name, &[], body, pos);
        mentions.clear();
        mentions.push(Stmt { kind: StmtKind::Prototype(function), pos });
        mentions.extend(&shader.stmts[shader.summary.globals]);
        let definition = shader.add_block(&[shader.definition(function)]);
        shader.summary.globals = shader.prepend(mentions, definition);
        let call = shader.add_call(function, &[], pos);
        mentions.clear();
        mentions.push(shader.evaluation(call));
    }
    shader.prepend_to_function(mentions, main);
    mentions.clear();
}

fn mention_block(shader: &mut Shader, variable: VariableId, block: StructId, mentions: &mut Vec<Stmt>) {
    let Variable { name, ty, pos, .. } = shader.variables[variable];
    let (members, length) = (shader.types.structs[block].fields, shader.types.as_array(ty).map(|(_, length)| length));
    let members = if name.is_some() { members.take(1) } else { members };
    for element in 0..length.unwrap_or(1) {
        if shader.budget_spent_at().is_some() {
            return;
        }
        for member in members.ids() {
            let mut instance = shader.add_mention(variable, pos);
            if length.is_some() {
                let index = shader.add_int(element as i32, pos);
                instance = shader.add_expr(ExprKind::Index(instance, index), pos);
            }
            let member = shader.add_expr(ExprKind::Field(instance, member), pos);
            mentions.push(shader.evaluation(member));
        }
    }
}
