//! Calls a [stand-in](super::stand_ins) in place of a built-in function that some drivers get wrong, or lack.
//!
//! ```text
//! dot(a, b)    =>    webgl_dot_emu(a, b)
//! ```

use super::stand_ins::{STAND_INS, StandIn, StandIns};
use crate::ir::*;
use crate::plan::Rewrites;

pub(super) struct Emulator {
    replaced: BuiltInSet,
    /// The rows that replace them, as bits.
    rows: u32,
}

impl Emulator {
    /// Picks each wanted stand-in whose function the source calls, even in a call that was folded.
    pub fn new(shader: &mut Shader, plan: &Rewrites, stand_ins: &mut StandIns) -> Emulator {
        let mut emulator = Emulator { replaced: BuiltInSet::default(), rows: 0 };
        let rows = if plan.emulation.is_any() { STAND_INS } else { &[] };
        for (row, StandIn { helper, is_wanted, is_always_defined, name, variables, .. }) in rows.iter().enumerate() {
            if let &Helper::Emulated(function) = helper
                && shader.summary.called.contains(function)
                && is_wanted(plan.emulation, shader)
            {
                emulator.replaced.insert(function);
                emulator.rows |= 1 << row;
                if is_always_defined(shader, function) {
                    stand_ins.reserve_names(shader, &[name]);
                    stand_ins.reserve_names(shader, variables);
                }
            }
        }
        emulator
    }

    pub fn is_idle(&self) -> bool {
        self.rows == 0
    }

    pub fn replaces(&self, function: BuiltIn) -> bool {
        self.replaced.contains(function)
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &'static StandIn)> {
        let rows = if self.is_idle() { &[] } else { STAND_INS };
        rows.iter().enumerate().filter(|(row, _)| self.rows & 1 << row != 0)
    }

    pub fn emulate(&self, shader: &mut Shader, stand_ins: &mut StandIns, id: ExprId) {
        let Expr { kind: ExprKind::BuiltIn(function, arguments), precision, .. } = shader.exprs[id] else { return };
        let (helper, ty) = (Helper::Emulated(function), shader.exprs[shader.operands[arguments.at(0)]].ty);
        if let Some((row, _)) = self.rows().find(|(_, it)| it.helper == helper && (it.takes)(ty, arguments.len())) {
            stand_ins.require(shader, row, ty, precision);
            shader.exprs[id].kind = ExprKind::Helper(helper, arguments);
        }
    }

    /// Defines the stand-ins that hosts look for, although their calls were all folded.
    pub fn finish(self, shader: &mut Shader, stand_ins: &mut StandIns) {
        for (row, stand_in) in self.rows() {
            if matches!(stand_in.helper, Helper::Emulated(function) if (stand_in.is_always_defined)(shader, function))
                && !stand_ins.has(row)
            {
                stand_ins.require(shader, row, TypeId::FLOAT, None);
            }
        }
    }
}
