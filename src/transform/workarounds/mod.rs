//! Rewrites of ESSL and GLSL that step around the faults of drivers.
//!
//! Those of loops and expressions come after unrolling and clamping, which need loops as the source has them.
//! None moves an operand out of its expression, so each runs when, and as often as, the source would run it.

mod and_true;
mod constructors;
mod do_loops;
mod fetch_offsets;
mod negation;
mod short_circuits;
mod struct_names;
mod swizzles;
mod unused_blocks;

pub(super) use and_true::add_and_true;
pub(super) use do_loops::remove_do_loops;
pub(super) use struct_names::rename_local_structs;
pub(super) use unused_blocks::mention_unused_blocks;

use crate::analysis::Usage;
use crate::api::Precision;
use crate::ir::*;
use crate::plan::{Rewrites, Workarounds};

#[derive(Default)]
pub(super) struct Scratch {
    usage: Usage,
    constructors: constructors::Functions,
    /// The indices that the walk has yet to leave, innermost last.
    indices: Vec<ExprId>,
}

/// What an expression has that a driver gets wrong.
#[derive(Clone, Copy)]
enum Fault {
    ShortCircuit,
    MixedConstructor,
    IndexedSwizzle,
    FetchOffset,
    FloatNegation,
}

#[inline(always)]
fn fault_in(shader: &Shader, expr: &Expr, plan: &Workarounds) -> Option<Fault> {
    match expr.kind {
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) if plan.unfolds_short_circuits => Some(Fault::ShortCircuit),
        ExprKind::Construct(arguments) if plan.splits_constructor_arguments => {
            constructors::is_mixed(shader, expr.ty, arguments).then_some(Fault::MixedConstructor)
        }
        ExprKind::Index(base, index) if plan.removes_indexed_swizzles => {
            swizzles::is_indexed_swizzle(shader, base, index).then_some(Fault::IndexedSwizzle)
        }
        ExprKind::BuiltIn(BuiltIn::TexelFetchOffset, _) if plan.adds_fetch_offsets => Some(Fault::FetchOffset),
        ExprKind::Unary(UnaryOp::Negate, _) if plan.subtracts_from_zero && expr.ty == TypeId::FLOAT => {
            Some(Fault::FloatNegation)
        }
        _ => None,
    }
}

/// The one walk of the workarounds that replace an expression. It goes on into what they put there.
pub(super) fn rewrite_expressions(shader: &mut Shader, plan: &Rewrites, scratch: &mut super::Scratch) {
    let wanted = &plan.workarounds;
    // A scan of the arena costs a fraction of a walk, and most shaders have nothing to change.
    if !shader.exprs.items().iter().any(|expr| fault_in(shader, expr, wanted).is_some()) {
        return;
    }
    let super::Scratch { walk, stmts: definitions, workarounds: Scratch { constructors, indices, .. }, .. } = scratch;
    constructors.clear();
    let (mut open_indices, mut picker, mut has_fetch) = (0, None, None);
    walk.start_block(shader.summary.globals);
    while let Some(visit) = walk.next(shader) {
        match visit {
            Visit::Enter(Node::Expr(id)) => {
                open_indices += usize::from(indices.last() == Some(&id));
                match fault_in(shader, &shader.exprs[id], wanted) {
                    Some(Fault::ShortCircuit) => short_circuits::unfold(shader, id),
                    Some(Fault::MixedConstructor) => constructors.split(shader, id, open_indices == 0, definitions),
                    Some(Fault::IndexedSwizzle) => swizzles::index_vector(shader, id, wanted, &mut picker, definitions),
                    Some(Fault::FetchOffset) => fetch_offsets::add_offset(shader, plan, id, &mut has_fetch),
                    Some(Fault::FloatNegation) => negation::subtract_from_zero(shader, id),
                    None => {}
                }
                if let (true, ExprKind::Index(_, index)) = (wanted.keeps_appendix_a, shader.exprs[id].kind) {
                    indices.push(index);
                }
            }
            Visit::Leave(Node::Expr(id)) => open_indices -= usize::from(indices.pop_if(|last| *last == id).is_some()),
            Visit::Enter(Node::Stmt(_)) | Visit::Leave(Node::Stmt(_)) => {}
        }
    }
    shader.prepend_globals(definitions);
    definitions.clear();
}

/// Adds to `definitions` a function that only returns `value`.
fn define(
    shader: &mut Shader,
    stem: &str,
    parameters: &[VariableId],
    (value, precision): (ExprId, Precision),
    definitions: &mut Vec<Stmt>,
) -> FunctionId {
    let name = shader.names.fresh(stem);
    let function = shader.new_getter(name, value, shader.exprs[value].ty.is_numeric().then_some(precision));
    shader.functions[function].parameters = shader.add_parameters(parameters);
    definitions.push(shader.definition(function));
    function
}

/// One component of a vector.
fn add_component(shader: &mut Shader, vector: ExprId, component: u8) -> ExprId {
    shader.add_expr(ExprKind::Swizzle(vector, Swizzle::new(&[component])), shader.exprs[vector].pos)
}
