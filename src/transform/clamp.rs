//! Forces indices into range, so that a shader cannot reach memory that is not its own.

use super::{Scratch, build, rename};
use crate::api::{ClampingStrategy, Precision};
use crate::base::arena::refill;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Config;

/// Clamps every index that is not constant, but for a loop's index that provably stays in range.
///
/// Gives back `webgl_int_clamp`, if it defined that as the first statement of the shader.
pub(crate) fn clamp_indirect_array_bounds(
    shader: &mut Shader,
    config: &Config,
    scratch: &mut Scratch,
) -> Option<FunctionId> {
    if shader.dynamic_indices.is_empty() {
        return None;
    }
    find_index_bounds(shader, &mut scratch.index_bounds);
    let mut uses_intrinsic = None;
    let mut function = None;
    for position in 0..shader.dynamic_indices.len() {
        let ExprKind::Index(base, index) = shader.exprs[shader.dynamic_indices[position]].kind else { continue };
        let last = last_index(shader, config, base);
        if let ExprKind::Variable(variable) = shader.exprs[index].kind
            && scratch.index_bounds[variable.index()].is_some_and(|bound| bound <= last)
        {
            continue;
        }
        let pos = shader.exprs[index].pos;
        let wants_intrinsic = config.resources.clamping_strategy == ClampingStrategy::Intrinsic;
        let clamped = if *uses_intrinsic
            .get_or_insert_with(|| wants_intrinsic && rename::uncover(shader, config, BuiltIn::Clamp))
        {
            clamp_as_float(shader, index, last)
        } else {
            let function = *function.get_or_insert_with(|| define_int_clamp(shader, config, pos));
            let arguments = [index, shader.add_int(0, pos), shader.add_int(last as i32, pos)];
            let call = build::call(shader, function, &arguments, pos);
            // The function writes nothing, so what holds the index has the effects that it had.
            shader.exprs[call].flags = shader.exprs[index].flags;
            call
        };
        shader.exprs[shader.dynamic_indices[position]].kind = ExprKind::Index(base, clamped);
    }
    function
}

/// The greatest index that the array, vector or matrix `base` has in the code.
pub(super) fn last_index(shader: &Shader, config: &Config, base: ExprId) -> u32 {
    if config.output.is_hlsl() && shader.is_frag_data(base) && !shader.extension(Extension::DrawBuffers).ever_allowed {
        return 0;
    }
    shader.types.indexed(shader.exprs[base].ty).map_or(0, |(_, length)| length.saturating_sub(1))
}

fn find_index_bounds(shader: &Shader, bounds: &mut Vec<Option<u32>>) {
    refill(bounds, shader.variables.len(), None);
    for view in shader.loops.all().ids().filter_map(|id| shader.indexed_loop(id).ok()).filter(|view| view.is_int) {
        let Some(trips @ 1..) = view.trips() else { continue };
        // Past the range that its precision promises, an index may wrap.
        let range = match shader.variables[view.index].precision {
            Some(Precision::High) => 1 << 16,
            Some(Precision::Medium) => 1 << 10,
            _ => 1 << 8,
        };
        let [first, last, exit] = [0, trips - 1, trips].map(|trip| view.int_value(trip));
        if first.min(last) >= 0 && [first, exit, view.bound.int()].iter().all(|value| value.unsigned_abs() < range) {
            bounds[view.index.index()] = Some(first.max(last) as u32);
        }
    }
}

/// `int(clamp(float(index), 0.0, last))`
fn clamp_as_float(shader: &mut Shader, index: ExprId, last: u32) -> ExprId {
    let pos = shader.exprs[index].pos;
    let convert = |shader: &mut Shader, value: ExprId, ty: TypeId| {
        let operands = shader.operands.push_list(&[value]);
        shader.add_expr(ExprKind::Construct(operands), ty, pos)
    };
    let value = convert(shader, index, TypeId::FLOAT);
    let [low, high] = [0.0, last as f32].map(|bound| shader.add_constant(TypeId::FLOAT, &[bound.into()], pos));
    let clamped = build::built_in(shader, BuiltIn::Clamp, &[value, low, high]);
    convert(shader, clamped, TypeId::INT)
}

/// `return value < low ? low : value > high ? high : value;`
fn define_int_clamp(shader: &mut Shader, config: &Config, pos: Pos) -> FunctionId {
    let precision = Some(build::best_precision(config));
    let parameters @ [value, low, high] = ["sl_value", "sl_low", "sl_high"].map(|stem| {
        let name = shader.names.fresh(stem);
        build::variable(shader, name, TypeId::INT, precision, Storage::In, pos)
    });
    let mut result = shader.add_mention(value, pos);
    for (op, bound) in [(BinaryOp::Greater, high), (BinaryOp::Less, low)] {
        let [left, right, chosen] = [value, bound, bound].map(|variable| shader.add_mention(variable, pos));
        let passes = shader.add_expr(ExprKind::Binary(op, left, right), TypeId::BOOL, pos);
        result = shader.add_expr(ExprKind::Conditional(passes, chosen, result), TypeId::INT, pos);
    }
    let name = shader.names.fresh("webgl_int_clamp");
    let function = build::function(shader, name, &parameters, result, precision);
    build::prepend_globals(shader, &[build::definition(shader, function)]);
    function
}
