//! Stand-ins for the built-in functions that some drivers get wrong.

use super::build;
use crate::api::{Precision, Stage};
use crate::base::intern::Symbol;
use crate::ir::*;
use crate::plan::Config;

/// Each built-in, the name of its stand-in and how many parameters it has.
const STAND_INS: [(BuiltIn, &str, usize); 6] = [
    (BuiltIn::Reflect, "webgl_reflect_emu", 2),
    (BuiltIn::Normalize, "webgl_normalize_emu", 1),
    (BuiltIn::Length, "webgl_length_emu", 1),
    (BuiltIn::Dot, "webgl_dot_emu", 2),
    (BuiltIn::Distance, "webgl_distance_emu", 2),
    (BuiltIn::Cos, "webgl_cos_emu", 1),
];

/// Defines a stand-in for each such function that the source calls, even in a call that was folded.
pub(super) fn emulate_built_in_functions(shader: &mut Shader, config: &Config) {
    let own_exprs = shader.exprs.all();
    let mut parameter_names = None;
    for (built_in, stem, arity) in STAND_INS {
        let is_called = match built_in {
            BuiltIn::Cos => config.stage == Stage::Fragment && shader.summary.called.contains(built_in),
            _ => shader.summary.called_on_scalars.contains(built_in),
        };
        if !is_called {
            continue;
        }
        let stand_in = StandIn {
            built_in,
            name: shader.names.fresh(stem),
            parameter_names: *parameter_names
                .get_or_insert_with(|| ["sl_x", "sl_y"].map(|stem| shader.names.fresh(stem))),
            arity,
            precision: build::best_precision(config),
        };
        // By the size of the argument, less one.
        let mut overloads = [None; 4];
        for id in own_exprs.ids() {
            let ExprKind::BuiltIn(function, arguments) = shader.exprs[id].kind else { continue };
            let ty = shader.exprs[shader.operands[arguments][0]].ty;
            if function == built_in && (ty.is_scalar() || built_in == BuiltIn::Cos) {
                let overload = *overloads[ty.rows() - 1].get_or_insert_with(|| stand_in.define(shader, ty));
                raise_precision(shader, overload, shader.exprs[id].precision);
                shader.exprs[id].kind = ExprKind::Call(overload, arguments);
            }
        }
        if overloads == [None; 4] {
            stand_in.define(shader, TypeId::FLOAT);
        }
    }
}

/// A shader that has `highp` values runs on a driver that has them, whatever the resources say.
fn raise_precision(shader: &mut Shader, id: FunctionId, precision: Option<Precision>) {
    let function = &mut shader.functions[id];
    function.return_precision = function.return_precision.max(precision);
    for &parameter in &shader.parameters[function.parameters] {
        shader.variables[parameter].precision = function.return_precision;
    }
}

struct StandIn {
    built_in: BuiltIn,
    name: Symbol,
    parameter_names: [Symbol; 2],
    arity: usize,
    precision: Precision,
}

impl StandIn {
    /// Adds the overload for arguments of type `ty`.
    fn define(&self, shader: &mut Shader, ty: TypeId) -> FunctionId {
        let (pos, precision) = (shader.summary.end, Some(self.precision));
        let parameters =
            self.parameter_names.map(|name| build::variable(shader, name, ty, precision, Storage::In, pos));
        let [x, y] = parameters.map(|parameter| shader.add_mention(parameter, pos));
        let binary = |shader: &mut Shader, op, left, right| shader.add_expr(ExprKind::Binary(op, left, right), ty, pos);
        let value = match self.built_in {
            BuiltIn::Distance => {
                let difference = binary(shader, BinaryOp::Subtract, x, y);
                build::built_in(shader, BuiltIn::Abs, &[difference])
            }
            BuiltIn::Dot => binary(shader, BinaryOp::Multiply, x, y),
            BuiltIn::Length => build::built_in(shader, BuiltIn::Abs, &[x]),
            BuiltIn::Normalize => build::built_in(shader, BuiltIn::Sign, &[x]),
            BuiltIn::Reflect => {
                // x - 2.0 * y * x * y
                let two = shader.add_constant(ty, &[2.0.into()], pos);
                let [x_again, y_again] = parameters.map(|parameter| shader.add_mention(parameter, pos));
                let product = [y, x_again, y_again]
                    .into_iter()
                    .fold(two, |left, right| binary(shader, BinaryOp::Multiply, left, right));
                binary(shader, BinaryOp::Subtract, x, product)
            }
            built_in => build::built_in(shader, built_in, &[x]),
        };
        let function = build::function(shader, self.name, &parameters[..self.arity], value, precision);
        build::prepend_globals(shader, &[build::definition(shader, function)]);
        function
    }
}
