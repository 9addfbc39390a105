//! Constants that their precision cannot hold, or for which a function is undefined.

use super::Lint;
use crate::api::Precision;
use crate::base::diagnostic::Log;
use crate::base::source::Pos;
use crate::ir::fold::Value;
use crate::ir::*;

pub(super) fn warn(shader: &Shader, log: &mut Log) {
    for &(function, arguments, pos) in &shader.folded_calls {
        check_domain(shader, function, arguments, pos, log);
    }
    for &Expr { kind, precision, pos, .. } in shader.exprs.items() {
        match kind {
            ExprKind::Binary(op, left, right) if op != BinaryOp::Comma && op.precedence() != Precedence::Shift => {
                let precision = shader.exprs[left].precision.max(shader.exprs[right].precision);
                [left, right].into_iter().for_each(|operand| check_range(shader, operand, precision, false, log));
            }
            ExprKind::Assign(op, _, value) => check_range(shader, value, precision, op.is_none(), log),
            ExprKind::BuiltIn(function, arguments) if !function.is_texture_lookup() => {
                check_domain(shader, function, arguments, pos, log);
                shader.operands[arguments]
                    .iter()
                    .for_each(|&argument| check_range(shader, argument, precision, false, log));
            }
            _ => {}
        }
    }
    for stmt in shader.stmts.items() {
        if let StmtKind::Declare { variable, init: Some(value), .. } = stmt.kind {
            check_range(shader, value, shader.variables[variable].precision, true, log);
        }
    }
}

fn value_of(shader: &Shader, id: ExprId) -> Option<Value> {
    Some(Value::new(shader.exprs[id].ty, shader.constant_value(id)?))
}

/// The bounds are those of the 16-bit types that GPUs use, where the specification promises less. Only a
/// constant that `is_stored` is held to the range of `lowp`, since a lookup is `lowp` without its author having asked.
fn check_range(shader: &Shader, id: ExprId, precision: Option<Precision>, is_stored: bool, log: &mut Log) {
    // A named constant is judged where it is declared, and brings its own precision.
    let (ExprKind::Constant { name: None, .. }, Some(value), Some(precision)) =
        (shader.exprs[id].kind, value_of(shader, id), precision)
    else {
        return;
    };
    let greatest = match (value.ty.scalar_kind(), precision) {
        (Some(ScalarKind::Float), Precision::Low) if is_stored => 2.0,
        (Some(ScalarKind::Float), Precision::Low | Precision::Medium) => 65504.0,
        (Some(ScalarKind::Int), Precision::Low | Precision::Medium) => 32768.0,
        (Some(ScalarKind::Uint), Precision::Low | Precision::Medium) => 65535.0,
        _ => return,
    };
    if let Some(value) =
        (0..value.ty.components()).map(|index| value.number(index)).find(|number| number.abs() > greatest)
    {
        log.warning(shader.exprs[id].pos, &Lint::TooLarge { value, precision: precision.keyword(), greatest });
    }
}

fn check_domain(shader: &Shader, function: BuiltIn, arguments: Operands, pos: Pos, log: &mut Log) {
    let [first, second] = [0, 1].map(|position| value_of(shader, *shader.operands[arguments].get(position)?));
    let any = |holds: &dyn Fn(usize) -> bool| (0..first.map_or(0, |first| first.ty.components())).any(holds);
    let cause = match (function, first, second) {
        (BuiltIn::Pow, Some(x), _) if any(&|at| x.float(at) < 0.0) => "for a negative base",
        (BuiltIn::Pow, Some(x), Some(y)) if any(&|at| x.float(at) == 0.0 && y.float(at) <= 0.0) => {
            "for a base of zero and an exponent that is not positive"
        }
        (BuiltIn::SmoothStep, Some(low), Some(high)) if any(&|at| low.float(at) >= high.float(at)) => {
            "unless the first edge is less than the second; for a falling step write '1.0 - smoothstep(low, high, x)'"
        }
        _ => return,
    };
    log.warning(pos, &Lint::Undefined(function.name(), cause));
}
