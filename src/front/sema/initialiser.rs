//! The rules for a variable's initialiser.

use super::Sema;
use super::error::SemaError;
use crate::front::preprocess::Token;
use crate::ir::{BuiltInVariable, ExprId, ExprKind, Storage, TypeId, Variable};

impl Sema<'_> {
    /// Also gives a `const` its value.
    #[inline]
    pub(super) fn check_initialiser(&mut self, name: &Token, variable: &mut Variable, init: ExprId) {
        let value = self.shader.exprs[init];
        if !(variable.storage == Storage::Local && value.ty == variable.ty && value.ty.is_primitive()) {
            self.check_unusual_initialiser(name, variable, init);
        }
    }

    fn check_unusual_initialiser(&mut self, name: &Token, variable: &mut Variable, init: ExprId) {
        let value = self.shader.exprs[init];
        let is_300 = self.shader.language.is_300();
        let refusal = match variable.storage {
            _ if variable.ty == TypeId::ERROR || value.ty == TypeId::ERROR => return,
            Storage::Attribute | Storage::Varying | Storage::FragmentOutput if is_300 => Some("an input or an output"),
            Storage::Attribute => Some("an attribute"),
            Storage::Uniform => Some("a uniform"),
            Storage::Varying => Some("a varying"),
            _ if !is_300 && self.shader.types.contents(variable.ty).has_array => {
                Some("without '#version 300 es', an array, or a struct that holds one,")
            }
            _ => None,
        };
        if let Some(what) = refusal {
            self.error(name.pos, SemaError::InitialiserNotAllowed(self.text(name.symbol()), what));
        } else if value.ty != variable.ty {
            let (target, value) = (self.shader.type_name(variable.ty), self.shader.type_name(value.ty));
            self.error(name.pos, SemaError::InitialiserType { name: self.text(name.symbol()), target, value });
            self.suggest_conversion(init, variable.ty);
        } else if variable.storage == Storage::Const && value.is_constant() {
            variable.value = Some(self.resolve_constant(init));
        } else if variable.storage == Storage::Const {
            self.name_error(name, SemaError::ConstInitialiser);
        } else if variable.storage == Storage::Global && !value.is_constant() && is_300 {
            self.name_error(name, SemaError::GlobalNotConstant);
        } else if variable.storage == Storage::Global && !value.is_constant() {
            self.check_deferred_initialiser(name);
        }
    }

    /// The language forbids a global initialiser that is not constant, but existing shaders have them.
    fn check_deferred_initialiser(&mut self, name: &Token) {
        for id in self.shader.exprs.since(self.declaration.first_expr).ids() {
            let expr = self.shader.exprs[id];
            let forbidden = match expr.kind {
                ExprKind::Variable(variable) => {
                    // It is read before `main`'s own statements run.
                    self.shader.variables[variable].assigned_first = false;
                    match self.shader.variables[variable].storage {
                        Storage::Attribute | Storage::Varying => "read an attribute or a varying",
                        Storage::BuiltIn(built_in) if built_in != BuiltInVariable::DepthRange => {
                            "read a built-in variable"
                        }
                        _ => continue,
                    }
                }
                ExprKind::Call(..) => "call one of the shader's functions",
                ExprKind::BuiltIn(function, _) if function.is_texture_lookup() => "look up a texture",
                _ if expr.has_effects() => "write to a variable",
                _ => continue,
            };
            if self.shader.language.web {
                self.error(expr.pos, SemaError::GlobalInitialiser(self.text(name.symbol()), forbidden));
                return;
            }
        }
        self.log.warning(name.pos, &SemaError::DeferredInitialiser(self.text(name.symbol())));
    }
}
