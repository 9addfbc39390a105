//! The shader's own functions.

use super::names::Meaning;
use super::{Generator, Role, is_built_in_name};
use crate::program::{Base, Function, FunctionId, Stmt, StmtKind, Storage, Type, VariableId};

impl Generator {
    fn parameter(&mut self) -> VariableId {
        let qualifiers = self.pick(&["", "", "", "in ", "const ", "const in ", "out ", "inout ", "inout "]);
        let storage = Storage::Parameter(qualifiers);
        // Mostly the type of something that a caller can pass.
        let mut globals: Vec<Type> = self.visible_variables().map(|id| self.program.variables[id].ty).collect();
        let can_be_named = |this: &Self, ty: Type| match ty.base {
            Base::Struct(id) => this.visible().any(|meaning| meaning == Meaning::Struct(id)),
            _ => true,
        };
        let is_opaque = |this: &Self, ty: Type| this.program.holds(ty, &Type::is_sampler);
        if self.favours_samplers && self.chance(60) {
            globals.retain(|&ty| is_opaque(self, ty));
            globals.extend(globals.clone().into_iter().map(|ty| Type::of(ty.base)));
        }
        let ty = match self.pick_late(&globals) {
            Some(ty) if self.chance(60) && can_be_named(self, ty) && !(is_opaque(self, ty) && storage.copies_out()) => {
                ty
            }
            _ => self.value_type(),
        };
        let role = if qualifiers.starts_with("const") || is_opaque(self, ty) { Role::ReadOnly } else { Role::Writable };
        let is_named = storage.copies_out() || ty.is_array() || self.chance(98);
        let name = if is_named { self.new_name() } else { String::new() };
        let id = self.variable(&name, ty, storage, role);
        self.program.variables[id].precision = self.precision(ty.base);
        if is_named {
            self.show(id);
        }
        id
    }

    /// A new name, or that of a function that this one can overload.
    fn function_name(&mut self, parameters: &[VariableId]) -> String {
        let types = |this: &Self, ids: &[VariableId]| {
            ids.iter().map(|&id| this.program.variables[id].ty).collect::<Vec<Type>>()
        };
        let own = types(self, parameters);
        let earlier: Vec<FunctionId> = self
            .visible()
            .filter_map(|meaning| if let Meaning::Function(id) = meaning { Some(id) } else { None })
            .collect();
        loop {
            let name = match self.pick_late(&earlier) {
                Some(id) if self.chance(30) => self.program.functions[id].name.clone(),
                _ => self.new_name(),
            };
            let mut others = earlier.iter().map(|&id| &self.program.functions[id]);
            let is_taken = others.any(|other| other.name == name && types(self, &other.parameters) == own);
            let may_overload = !self.is_300() && (own.is_empty() || own.iter().any(|&ty| !ty.is_basic()));
            if !is_taken && (may_overload || !is_built_in_name(&name, self.is_300())) {
                return name;
            }
        }
    }

    /// Adds up to `most` functions to `top`. Also gives the definitions of those that got only a prototype there.
    pub(super) fn functions(
        &mut self,
        most: usize,
        may_have_effects: bool,
        top: &mut Vec<Stmt>,
    ) -> (Vec<FunctionId>, Vec<Stmt>) {
        let (mut ids, mut late) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.usize(..=most.min(3)) {
            self.has_effects = may_have_effects && self.chance(65);
            let (id, definition) = self.function();
            if self.chance(20) {
                top.push(self.stmt(StmtKind::Prototype(id)));
                late.push(definition);
            } else {
                top.push(definition);
            }
            ids.push(id);
        }
        (ids, late)
    }

    /// Defines a function. It calls only earlier ones, so nothing recurses.
    fn function(&mut self) -> (FunctionId, Stmt) {
        let result = if self.chance(20) { Type::VOID } else { self.value_type() };
        let result = if result == Type::VOID || self.can_initialise(result) { result } else { Type::BOOL };
        let (parameters, body) = loop {
            let (parameters, body) = self.scoped(|this| {
                let parameters: Vec<VariableId> =
                    (0..this.pick(&[0, 1, 1, 2, 2, 3])).map(|_| this.parameter()).collect();
                let outputs: Vec<VariableId> =
                    parameters.iter().copied().filter(|&id| !this.program.variables[id].storage.copies_in()).collect();
                let mut body = this.set(&outputs);
                (this.result, this.budget) = (Some(result), this.rng.usize(0..=4));
                body.extend(this.statements(usize::MAX));
                (parameters, this.last_return().map(|last| [body, last].concat()))
            });
            // Otherwise the body has hidden the struct that it must return.
            if let Some(body) = body {
                break (parameters, body);
            }
        };
        let (id, name, precision) =
            (self.program.functions.len(), self.function_name(&parameters), self.precision(result.base));
        self.bind(&name, Meaning::Function(id));
        self.program.functions.push(Function { name, result, precision, parameters });
        (id, self.stmt(StmtKind::Function(id, body)))
    }
}
