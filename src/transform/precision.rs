//! Keeps folding from lowering the precision of an operation in ESSL.
//!
//! A literal has no precision. So where a folded value is the operand that gives an operation its
//! precision, it becomes a `const` variable again.
//!
//! ```text
//! const highp float c = 1.0;          const highp float sl_constant = 2.0;
//! low * (c + c)                 =>    low * sl_constant
//! ```

use super::Scratch;
use crate::api::Precision;
use crate::ir::*;
use crate::plan::Rewrites;

/// Sema's flags say where to look, unless unrolling has made constants of its own.
pub(super) fn keep_precision_of_constants(shader: &mut Shader, _: &Rewrites, scratch: &mut Scratch) {
    if !shader.summary.has_precise_constant {
        return;
    }
    for id in shader.exprs.all().ids() {
        if !scratch.has_unrolled && !shader.exprs[id].flags.contains(ExprFlags::PRECISE_LITERAL) {
            continue;
        }
        let Some(constant) = decisive_constant(shader, id) else { continue };
        let Expr { kind: ExprKind::Constant { value, .. }, pos, .. } = shader.exprs[constant] else { continue };
        let (name, init) = (shader.names.fresh("sl_constant"), shader.relocate(constant));
        let (variable, declaration) = shader.new_constant(name, init);
        let named = shader.add_named_constant(variable, value, pos);
        shader.replace_expr(constant, named);
        scratch.stmts.push(declaration);
    }
    shader.prepend_globals(&scratch.stmts);
    scratch.stmts.clear();
}

/// The operand of `id` that would be written as a literal, if it is more precise than all that would not.
fn decisive_constant(shader: &Shader, id: ExprId) -> Option<ExprId> {
    let Expr { kind, ty, .. } = shader.exprs[id];
    let operands: &[ExprId] = match kind {
        ExprKind::Binary(BinaryOp::Comma, _, only)
        | ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, only, _)
        | ExprKind::Index(only, _) => &[only],
        ExprKind::Binary(_, left, right)
        | ExprKind::Assign(Some(_), left, right)
        | ExprKind::Conditional(_, left, right) => &[left, right],
        ExprKind::Construct(operands) if shader.types.without_array(ty).is_numeric() => &shader.operands[operands],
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
