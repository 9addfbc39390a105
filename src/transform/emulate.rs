//! Calls a [stand-in](super::stand_ins) in place of a built-in function that some drivers get wrong.
//!
//! ```text
//! dot(a, b)    =>    webgl_dot_emu(a, b)
//! ```

use super::stand_ins::{STAND_INS, StandIn, StandIns, row_of};
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) struct Emulator {
    replaced: BuiltInSet,
}

impl Emulator {
    /// Picks each wanted stand-in whose function the source calls, even in a call that was folded.
    pub fn new(shader: &mut Shader, plan: &Rewrites, stand_ins: &mut StandIns) -> Emulator {
        let mut replaced = BuiltInSet::default();
        for StandIn { helper, is_wanted, scalars_only, name, variables, .. } in STAND_INS {
            let called = if *scalars_only { shader.summary.called_on_scalars } else { shader.summary.called };
            if let &Helper::Emulated(function) = helper
                && called.contains(function)
                && is_wanted(plan, shader)
            {
                replaced.insert(function);
                stand_ins.reserve_names(shader, &[name]);
                stand_ins.reserve_names(shader, variables);
            }
        }
        Emulator { replaced }
    }

    pub fn replaces(&self, function: BuiltIn) -> bool {
        self.replaced.contains(function)
    }

    pub fn emulate(&self, shader: &mut Shader, stand_ins: &mut StandIns, id: ExprId) {
        let Expr { kind: ExprKind::BuiltIn(function, arguments), precision, .. } = shader.exprs[id] else { return };
        let (helper, ty) = (Helper::Emulated(function), shader.exprs[shader.operands[arguments.at(0)]].ty);
        let row = row_of(helper);
        if ty.is_scalar() || !STAND_INS[row].scalars_only {
            stand_ins.require(shader, row, ty, precision);
            shader.exprs[id].kind = ExprKind::Helper(helper, arguments);
        }
    }

    /// Defines the stand-ins whose calls were all folded.
    pub fn finish(self, shader: &mut Shader, stand_ins: &mut StandIns) {
        for (row, stand_in) in STAND_INS.iter().enumerate() {
            if matches!(stand_in.helper, Helper::Emulated(function) if self.replaces(function)) && !stand_ins.has(row) {
                stand_ins.require(shader, row, TypeId::FLOAT, None);
            }
        }
    }
}
