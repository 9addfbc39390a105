//! Keeps folding from lowering the precision of an operation in ESSL.
//!
//! A literal has no precision. So where a folded value is the operand that gives an operation its
//! precision, it becomes a `const` variable again.

use super::{Scratch, build};
use crate::api::Precision;
use crate::ir::*;

/// Sema's flags say where to look, unless unrolling has made constants of its own.
pub(super) fn keep_precision_of_constants(shader: &mut Shader, has_unrolled: bool, scratch: &mut Scratch) {
    for id in shader.exprs.all().ids() {
        if !has_unrolled && !shader.exprs[id].flags.contains(ExprFlags::PRECISE_LITERAL) {
            continue;
        }
        let Some(constant) = decisive_constant(shader, id) else { continue };
        let Expr { kind: ExprKind::Constant { value, .. }, ty, precision, pos, .. } = shader.exprs[constant] else {
            continue;
        };
        let name = shader.names.fresh("sl_constant");
        let variable = build::variable(shader, name, ty, precision, Storage::Const, pos);
        let init = shader.relocate(constant);
        (shader.variables[variable].value, shader.variables[variable].mentions) = (Some(init), 1);
        shader.exprs[constant].kind = ExprKind::Constant { value, name: Some(variable) };
        scratch.stmts.push(build::declare(shader, variable, init));
    }
    build::prepend_globals(shader, &scratch.stmts);
    scratch.stmts.clear();
}

/// The operand of `id` that would be written as a literal, if it is more precise than all that would not.
fn decisive_constant(shader: &Shader, id: ExprId) -> Option<ExprId> {
    let Expr { kind, ty, .. } = shader.exprs[id];
    let operands: &[ExprId] = match kind {
        ExprKind::Binary(BinaryOp::Comma, _, only) | ExprKind::Index(only, _) => &[only],
        ExprKind::Binary(_, left, right)
        | ExprKind::Assign(Some(_), left, right)
        | ExprKind::Conditional(_, left, right) => &[left, right],
        ExprKind::Construct(operands) if ty.is_numeric() => &shader.operands[operands],
        ExprKind::BuiltIn(function, operands) if !function.is_texture_lookup() => &shader.operands[operands],
        _ => return None,
    };
    let mut best: (Option<Precision>, Option<ExprId>) = (None, None);
    for &operand in operands {
        let (precision, is_literal) = (shader.exprs[operand].precision, is_literal(&shader.exprs[operand]));
        if precision > best.0 || precision == best.0 && !is_literal {
            best = (precision, is_literal.then_some(operand));
        }
    }
    best.1
}

fn is_literal(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant { name: None, .. })
}
