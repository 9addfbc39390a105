//! Names that keep GLSL's scopes apart under HLSL's rules.
//!
//! A name of the shader's is written as `_name`, or as `_7name` where that is taken. No name starts
//! with a digit and no number is given twice, so neither form can collide. No two variables of one
//! function share a name, nor does any of them hide a global. So it does not matter that HLSL has a
//! variable in scope in its own initialiser and a `for` index after its loop, nor where a transform
//! moves a declaration to.

use crate::base::arena::refill;
use crate::base::intern::Symbol;
use crate::ir::{FunctionId, Shader, Storage, VariableId};

/// What stands before a name, unless it is 0.
pub(super) type Number = u32;

const UNCLAIMED: u32 = 0;
const GLOBAL: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Names {
    /// By symbol: the last scope to use the plain name.
    claims: Vec<u32>,
    /// The function being named, counted from 1.
    scope: u32,
    last_number: Number,
    variables: Vec<Number>,
    functions: Vec<Number>,
}

impl Names {
    /// Names the global variables and `functions`. The first numbers are kept for the structs.
    pub fn start(&mut self, shader: &Shader, functions: impl Iterator<Item = FunctionId>) {
        refill(&mut self.claims, shader.names.len(), UNCLAIMED);
        refill(&mut self.variables, shader.variables.len(), 0);
        refill(&mut self.functions, shader.functions.len(), 0);
        (self.scope, self.last_number) = (UNCLAIMED, shader.types.structs.len() as Number);
        for variable in shader.variables.items() {
            if let Some(name) = variable.name
                && (variable.storage.is_interface() || variable.storage == Storage::Global)
            {
                self.claims[name.index()] = GLOBAL;
            }
        }
        for function in functions {
            self.functions[function.index()] = self.claim(shader.functions[function].name, GLOBAL);
        }
    }

    pub fn enter_function(&mut self) {
        self.scope += 1;
    }

    /// Names a parameter or a local variable.
    pub fn declare(&mut self, shader: &Shader, variable: VariableId) {
        if let Some(name) = shader.variables[variable].name {
            self.variables[variable.index()] = self.claim(name, self.scope);
        }
    }

    fn claim(&mut self, name: Symbol, scope: u32) -> Number {
        let claim = &mut self.claims[name.index()];
        if *claim < scope {
            *claim = scope;
            return 0;
        }
        self.last_number += 1;
        self.last_number
    }

    pub fn is_global(&self, name: Symbol) -> bool {
        self.claims[name.index()] == GLOBAL
    }

    pub fn variable(&self, variable: VariableId) -> Number {
        self.variables[variable.index()]
    }

    pub fn function(&self, function: FunctionId) -> Number {
        self.functions[function.index()]
    }
}
