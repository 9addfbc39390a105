//! Folding after the front end, for a transform that puts constants in place of a variable.

use super::{Value, functions, operators};
use crate::ir::*;

/// Makes `id` a constant expression if its operands are. It also gets its value, unless a struct is involved.
///
/// A constant index must be in range.
pub(crate) fn fold_node(shader: &mut Shader, id: ExprId) {
    let Expr { kind, ty, .. } = shader.exprs[id];
    let can_be_constant = match kind {
        ExprKind::Constant { .. } | ExprKind::Variable(_) | ExprKind::Call(..) | ExprKind::Helper(..) => false,
        // An assignment's target and a lookup's sampler are never constant.
        ExprKind::Unary(..)
        | ExprKind::Binary(..)
        | ExprKind::Assign(..)
        | ExprKind::Conditional(..)
        | ExprKind::Index(..)
        | ExprKind::Field(..)
        | ExprKind::Swizzle(..)
        | ExprKind::Construct(_)
        | ExprKind::BuiltIn(..) => {
            (0..).map_while(|index| shader.operand(kind, index)).all(|operand| shader.exprs[operand].is_constant())
        }
    };
    if !can_be_constant {
        return;
    }
    shader.exprs[id].flags = ExprFlags::CONSTANT;
    if let Some(value) = evaluate(shader, kind, ty) {
        shader.exprs[id].kind = ExprKind::Constant {
            value: shader.scalars.push_list(value.within(&shader.language).components()).start(),
            name: None,
        };
    }
}

fn evaluate(shader: &Shader, kind: ExprKind, ty: TypeId) -> Option<Value> {
    let value = |id: ExprId| Some(Value::new(shader.exprs[id].ty, shader.constant_value(id)?));
    Some(match kind {
        ExprKind::Unary(op, operand) => operators::unary(op, &value(operand)?),
        ExprKind::Binary(BinaryOp::Comma, _, right) => value(right)?,
        ExprKind::Binary(op, left, right) => operators::binary(op, &value(left)?, &value(right)?, ty),
        ExprKind::Conditional(condition, yes, no) => value(if value(condition)?.at(0).bool() { yes } else { no })?,
        ExprKind::Index(base, index) => {
            let first = value(index)?.at(0).int() as usize * ty.components();
            Value::new(ty, &shader.constant_value(base)?[first..first + ty.components()])
        }
        ExprKind::Swizzle(base, swizzle) => {
            let base = value(base)?;
            Value::from_fn(ty, &|index| base.at(swizzle.components()[index].into()))
        }
        ExprKind::Construct(operands) if ty.is_primitive() => {
            let argument = |&id: &ExprId| Some((shader.exprs[id].ty, shader.constant_value(id)?));
            let arguments = shader.operands[operands].iter().map(argument);
            arguments
                .clone()
                .all(|argument| argument.is_some())
                .then(|| operators::construct(ty, arguments.flatten()))?
        }
        ExprKind::BuiltIn(function, operands) => {
            let mut arguments = [Value::new(TypeId::FLOAT, &[]); 3];
            for (argument, &id) in arguments.iter_mut().zip(&shader.operands[operands]) {
                *argument = value(id)?;
            }
            functions::call(function, &arguments, operands.len(), ty)
        }
        ExprKind::Constant { .. }
        | ExprKind::Variable(_)
        | ExprKind::Assign(..)
        | ExprKind::Field(..)
        | ExprKind::Construct(_)
        | ExprKind::Helper(..)
        | ExprKind::Call(..) => return None,
    })
}
