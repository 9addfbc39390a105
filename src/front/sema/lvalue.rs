//! What may be written to.

use super::Sema;
use super::error::SemaError;
use crate::api::Stage;
use crate::base::source::Pos;
use crate::ir::{BuiltInVariable, ExprId, ExprKind, Storage, TypeId, Variable, VariableId};

impl Sema<'_> {
    /// `writer` spells the operator or qualifier that writes to `target`.
    pub(super) fn check_writable(&mut self, mut target: ExprId, writer: impl Fn() -> &'static str, pos: Pos) {
        let error = loop {
            let expr = &self.shader.exprs[target];
            match expr.kind {
                ExprKind::Variable(variable) | ExprKind::Constant { name: Some(variable), .. } => {
                    return self.check_variable_writable(variable, pos);
                }
                ExprKind::Index(base, _) | ExprKind::Field(base, _) => target = base,
                ExprKind::Swizzle(base, swizzle) => {
                    let distinct = swizzle.components().iter().fold(0_u8, |seen, component| seen | 1 << component);
                    if distinct.count_ones() as usize != swizzle.components().len() {
                        break SemaError::RepeatedComponent(writer());
                    }
                    target = base;
                }
                _ if expr.ty == TypeId::ERROR => return,
                _ => break SemaError::NotAnLValue(writer()),
            }
        };
        self.error(pos, error);
    }

    #[inline]
    fn check_variable_writable(&mut self, variable: VariableId, pos: Pos) {
        let what = match self.shader.variables[variable].storage {
            Storage::Local
            | Storage::Global
            | Storage::In
            | Storage::Out
            | Storage::InOut
            | Storage::FragmentOutput => return,
            Storage::Varying if self.shader.language.stage == Stage::Vertex => return,
            Storage::Attribute | Storage::Varying if self.shader.language.is_300() => "an input",
            Storage::Varying => "a varying in a fragment shader",
            Storage::Const => "a 'const' variable",
            Storage::ConstIn => "a 'const' parameter",
            Storage::Attribute => "an attribute",
            Storage::Uniform | Storage::Block => "a uniform",
            Storage::BuiltIn(output @ (BuiltInVariable::FragColor | BuiltInVariable::FragData)) => {
                if *self.shader.summary.colour_output.get_or_insert(output) != output {
                    self.error_once(output.symbol(), pos, SemaError::BothColourOutputs(output.name()));
                }
                return;
            }
            Storage::BuiltIn(built_in) if built_in.is_writable() => {
                return;
            }
            Storage::BuiltIn(_) => "a built-in input",
        };
        let Variable { name, ty, .. } = self.shader.variables[variable];
        let name = name.map_or_else(|| self.shader.type_name(ty), |name| self.text(name));
        self.error(pos, SemaError::ReadOnly(name, what));
    }
}
