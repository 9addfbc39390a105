//! Passes a matrix to a vector's constructor, and a vector to a matrix's, as single components.
//!
//! ```text
//! vec3(m)           =>    vec3(m[0].x, m[0].y, m[1].x)
//! mat2(s.v, a[i])   =>    mat2(s.v.x, s.v.y, a[i].x, a[i].y)
//! ```
//!
//! An argument that is more than a part of a variable must be computed once, so a function takes them all:
//!
//! ```text
//!                         mat2 sl_construct(float sl_a, vec3 sl_b) { return mat2(sl_a, sl_b.x, sl_b.y, sl_b.z); }
//! mat2(x++, f())    =>    sl_construct(x++, f())
//! ```

use std::collections::HashMap;

use super::{add_component, define};
use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::ir::*;

/// Each argument gives a component at least.
const MOST_ARGUMENTS: usize = 16;

const PARAMETER_NAMES: [&str; MOST_ARGUMENTS] = [
    "sl_a", "sl_b", "sl_c", "sl_d", "sl_e", "sl_f", "sl_g", "sl_h", "sl_j", "sl_k", "sl_l", "sl_m", "sl_n", "sl_o",
    "sl_p", "sl_q",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Signature {
    result: TypeId,
    /// Padded with `void`.
    parameters: [TypeId; MOST_ARGUMENTS],
    /// Of the result and of every parameter: the highest of the arguments, as for the constructor itself.
    precision: Precision,
}

/// The functions that stand for constructors in one shader.
#[derive(Default)]
pub(super) struct Functions {
    defined: HashMap<Signature, FunctionId, foldhash::fast::RandomState>,
    parameter_names: [Option<Symbol>; MOST_ARGUMENTS],
}

#[inline]
pub(super) fn is_mixed(shader: &Shader, ty: TypeId, arguments: Operands) -> bool {
    shader.operands[arguments].iter().any(|&argument| must_split(ty, shader.exprs[argument].ty))
}

#[inline]
fn must_split(result: TypeId, argument: TypeId) -> bool {
    if argument.is_matrix() { result.is_vector() } else { result.is_matrix() && argument.is_vector() }
}

impl Functions {
    pub fn clear(&mut self) {
        self.defined.clear();
        self.parameter_names = Default::default();
    }

    /// Unless it `may_call`, which Appendix A forbids in an index, one that needs a function stays.
    pub fn split(&mut self, shader: &mut Shader, id: ExprId, may_call: bool, definitions: &mut Vec<Stmt>) {
        let Expr { kind: ExprKind::Construct(operands), ty, pos, .. } = shader.exprs[id] else { return };
        let mut arguments = [id; MOST_ARGUMENTS];
        let arguments = &mut arguments[..operands.len()];
        arguments.copy_from_slice(&shader.operands[operands]);
        if arguments.iter().all(|&id| !must_split(ty, shader.exprs[id].ty) || can_repeat(shader, id)) {
            let split = construct_by_components(shader, ty, arguments);
            shader.replace_expr(id, split);
        } else if may_call {
            let precision = arguments.iter().filter_map(|&argument| shader.exprs[argument].precision).max();
            let signature = Signature {
                result: ty,
                parameters: std::array::from_fn(|at| arguments.get(at).map_or(TypeId::VOID, |&id| shader.exprs[id].ty)),
                precision: precision.unwrap_or(shader.language.best_precision()),
            };
            let function = *self.defined.entry(signature).or_insert_with(|| {
                let (mut parameters, mut mentions) = ([VariableId::new(0); MOST_ARGUMENTS], [id; MOST_ARGUMENTS]);
                let count = arguments.len();
                for at in 0..count {
                    let name = *self.parameter_names[at].get_or_insert_with(|| shader.names.fresh(PARAMETER_NAMES[at]));
                    parameters[at] =
                        shader.new_variable(Some(name), signature.parameters[at], precision, Storage::In, pos);
                    mentions[at] = shader.add_mention(parameters[at], pos);
                }
                let value = construct_by_components(shader, ty, &mentions[..count]);
                define(shader, "sl_construct", &parameters[..count], (value, signature.precision), definitions)
            });
            let call = shader.add_call(function, arguments, pos);
            shader.replace_expr(id, call);
        }
    }
}

/// Each argument that must be split [can be repeated](can_repeat). Components that `ty` has no room for are left out.
fn construct_by_components(shader: &mut Shader, ty: TypeId, arguments: &[ExprId]) -> ExprId {
    let (mut parts, mut count, mut given) = ([arguments[0]; MOST_ARGUMENTS], 0, 0);
    for &argument in arguments {
        let of_argument = shader.exprs[argument].ty;
        if must_split(ty, of_argument) {
            for component in 0..of_argument.components().min(ty.components() - given) {
                parts[count] = add_part(shader, argument, component);
                count += 1;
            }
        } else {
            parts[count] = argument;
            count += 1;
        }
        given += of_argument.components();
    }
    shader.add_construct(ty, &parts[..count], shader.exprs[arguments[0]].pos)
}

/// A component of a vector or matrix, counted column by column.
fn add_part(shader: &mut Shader, whole: ExprId, component: usize) -> ExprId {
    let Expr { kind, ty, pos, .. } = shader.exprs[whole];
    if let (ExprKind::Constant { name: None, .. }, Some(value), Some(scalar)) =
        (kind, shader.constant_value(whole), ty.scalar_kind())
    {
        return shader.add_constant(TypeId::vector(scalar, 1), &[value[component]], pos);
    }
    let (mut vector, row) = match kind {
        ExprKind::Swizzle(inner, swizzle) => (repeat(shader, inner), swizzle.components()[component]),
        _ => (repeat(shader, whole), (component % ty.rows()) as u8),
    };
    if ty.is_matrix() {
        let column = shader.add_int((component / ty.rows()) as i32, pos);
        vector = shader.add_expr(ExprKind::Index(vector, column), pos);
    }
    add_component(shader, vector, row)
}

fn is_leaf(shader: &Shader, id: ExprId) -> bool {
    matches!(shader.exprs[id].kind, ExprKind::Constant { .. } | ExprKind::Variable(_))
}

/// Whether it only picks a part of a variable or constant, and computes nothing.
fn can_repeat(shader: &Shader, mut id: ExprId) -> bool {
    loop {
        match shader.exprs[id].kind {
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => id = base,
            ExprKind::Index(base, index) if is_leaf(shader, index) => id = base,
            _ => return is_leaf(shader, id),
        }
    }
}

fn repeat(shader: &mut Shader, id: ExprId) -> ExprId {
    let Expr { kind, pos, .. } = shader.exprs[id];
    let kind = match kind {
        ExprKind::Field(base, field) => ExprKind::Field(repeat(shader, base), field),
        ExprKind::Swizzle(base, swizzle) => ExprKind::Swizzle(repeat(shader, base), swizzle),
        ExprKind::Index(base, index) => ExprKind::Index(repeat(shader, base), shader.relocate(index)),
        _ => return shader.relocate(id),
    };
    shader.add_expr(kind, pos)
}
