//! Takes `gl_FragColor` to every draw buffer, and keeps the point size and the depth in range, however `main` ends.
//!
//! ```text
//! void main() { gl_FragColor = c; }    =>    void sl_main() { gl_FragData[0] = c; }
//!                                            void main() { sl_main(); gl_FragData[1] = gl_FragData[0]; }
//! ```

use super::Scratch;
use crate::analysis::{Usage, broadcast_length, is_written};
use crate::base::source::Pos;
use crate::ir::BuiltInVariable::{FragColor, FragData, FragDepth, PointSize};
use crate::ir::*;
use crate::plan::{Rewrites, When};

/// The variable for a built-in, if the code names it.
pub(super) fn in_code(
    shader: &Shader,
    plan: &Rewrites,
    usage: &mut Usage,
    which: BuiltInVariable,
) -> Option<VariableId> {
    shader.built_in_variable(which).filter(|&id| {
        let Variable { mentions, assigned_first, .. } = shader.variables[id];
        if mentions == 0 || assigned_first || plan.outputs.counts_unreached {
            return mentions > 0;
        }
        usage.find(shader);
        usage.is_active(shader, id)
    })
}

/// Makes `gl_FragColor` the first of `gl_FragData`, if it is to reach every buffer, or if the shader names both: it
/// may write only one, so zeroing must see them as one.
pub(super) fn merge_colours(shader: &mut Shader, plan: &Rewrites, Scratch { usage, broadcast, .. }: &mut Scratch) {
    if shader.built_in_variable(FragColor).is_none() {
        return;
    }
    let length = broadcast_length(shader, plan.outputs.draw_buffers);
    let is_merged = length.is_some() && plan.outputs.broadcasts
        || plan.zeroing.outputs != When::Never && in_code(shader, plan, usage, FragData).is_some();
    let Some(colour) = is_merged.then(|| in_code(shader, plan, usage, FragColor)).flatten() else { return };
    *broadcast = length;
    let data = frag_data(shader, colour, length.unwrap_or(1));
    for id in shader.exprs.all().ids() {
        if let Expr { kind: ExprKind::Variable(variable), pos, .. } = shader.exprs[id]
            && variable == colour
        {
            let (whole, first) = (shader.add_mention(data, pos), shader.add_int(0, pos));
            shader.exprs[id].kind = ExprKind::Index(whole, first);
        }
    }
    for id in shader.summary.globals.ids() {
        if matches!(shader.stmts[id].kind, StmtKind::Invariant(variable) if variable == colour) {
            shader.stmts[id].kind = StmtKind::Invariant(data);
        }
    }
    shader.summary.built_in_variables[FragColor as usize] = None;
}

/// `gl_FragData`, with at least `length` elements.
fn frag_data(shader: &mut Shader, colour: VariableId, length: u32) -> VariableId {
    let is_long_enough =
        |&id: &VariableId| shader.types.indexed(shader.variables[id].ty).is_some_and(|it| it.1 >= length);
    let data = shader.built_in_variable(FragData).filter(is_long_enough).unwrap_or_else(|| {
        let (Variable { precision, pos, .. }, ty) =
            (shader.variables[colour], shader.types.array(TypeId::VEC4, length));
        shader.add_variable(Variable::new(Some(FragData.symbol()), ty, precision, Storage::BuiltIn(FragData), pos))
    });
    *shader.summary.built_in_variables[FragData as usize].insert(data)
}

fn element(shader: &mut Shader, array: VariableId, index: u32, pos: Pos) -> ExprId {
    let (whole, index) = (shader.add_mention(array, pos), shader.add_int(index as i32, pos));
    shader.add_expr(ExprKind::Index(whole, index), pos)
}

pub(super) fn finish_outputs(shader: &mut Shader, plan: &Rewrites, scratch: &mut Scratch) {
    let (Scratch { usage, broadcast, stmts, .. }, pos) = (scratch, shader.summary.end);
    if let (Some(length), Some(data)) = (*broadcast, shader.built_in_variable(FragData)) {
        shader.summary.extensions[Extension::DrawBuffers as usize].used = true;
        for index in 1..length {
            if shader.budget_spent_at().is_some() {
                return;
            }
            let [target, first] = [index, 0].map(|index| element(shader, data, index, pos));
            stmts.push(shader.assignment(target, first));
        }
    }
    let bounds = [
        (PointSize, BinaryOp::LessEqual, plan.outputs.greatest_point_size),
        (FragDepth, BinaryOp::GreaterEqual, plan.outputs.clamps_depth.then_some(0.0)),
        (FragDepth, BinaryOp::LessEqual, plan.outputs.clamps_depth.then_some(1.0)),
    ];
    for (which, holds, bound) in bounds {
        if let Some(bound) = bound
            && let Some(output) = in_code(shader, plan, usage, which)
            && (shader.variables[output].assigned_first || is_written(shader, output))
        {
            stmts.push(keep_within(shader, output, holds, bound));
        }
    }
    if !stmts.is_empty() {
        run_after_main(shader, stmts);
    }
}

/// `output = output <= bound ? output : bound;`, which no name can hide, and which NaN does not pass.
fn keep_within(shader: &mut Shader, output: VariableId, holds: BinaryOp, bound: f32) -> Stmt {
    let pos = shader.summary.end;
    let [tested, kept] = [output; 2].map(|output| shader.add_mention(output, pos));
    let [against, otherwise] = [bound; 2].map(|bound| shader.add_constant(TypeId::FLOAT, &[bound.into()], pos));
    let condition = shader.add_binary(holds, tested, against);
    let value = shader.add_expr(ExprKind::Conditional(condition, kept, otherwise), pos);
    shader.set(output, value, pos)
}

/// The new `main` comes after all the shader's code, and so after any `invariant` statement.
fn run_after_main(shader: &mut Shader, work: &mut Vec<Stmt>) {
    let (Some(old), pos) = (shader.summary.main, shader.summary.end) else { return };
    let name = std::mem::replace(&mut shader.functions[old].name, shader.names.fresh("sl_main"));
    let call = shader.add_call(old, &[], pos);
    work.insert(0, shader.evaluation(call));
    let body = shader.add_block(work);
    work.clear();
    let main = shader.new_procedure(name, &[], body, pos);
    shader.summary.main = Some(main);
    shader.append_global(shader.definition(main));
}
