//! Calls to the shader's functions and to built-in ones.

use super::error::SemaError;
use super::expression::Inherited;
use super::qualifier;
use super::scope::Meaning;
use super::suggest::Wanted;
use super::{Chain, Sema};
use crate::base::diagnostic::Outcome;
use crate::front::preprocess::Token;
use crate::ir::*;
use crate::lang::Terminal;

/// No message lists more overloads, or more of a list's types, than this.
const MOST_LISTED: usize = 12;

/// A call that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Callee {
    /// The index of its token, which for an array's constructor is the `(`.
    name: u32,
    /// Where its arguments start on the stack.
    first_argument: u32,
}

/// The arguments of a call, now in the IR.
#[derive(Clone, Copy)]
pub(super) struct Arguments {
    pub operands: Operands,
    pub inherited: Inherited,
}

impl Sema<'_> {
    #[inline]
    pub fn begin_call(&mut self, name: &Token) -> Outcome<Callee> {
        let name = self.unit.tokens.element_offset(self.open(name)?).unwrap_or_default();
        Ok(Callee { name: name as u32, first_argument: self.scratch.arguments.len() as u32 })
    }

    #[inline]
    pub fn argument(&mut self, callee: Callee, argument: Chain) -> Callee {
        let argument = self.finish(argument);
        self.scratch.arguments.push(argument);
        callee
    }

    /// `f(void)`
    pub fn call_with_void(&mut self, callee: Callee, keyword: &Token) -> ExprId {
        if self.built_in_type(keyword) == TypeId::VOID {
            return self.call(callee, None);
        }
        let rejected = self.reject(keyword.pos, SemaError::TypeAsArgument(self.text(keyword.symbol())));
        self.close(rejected)
    }

    pub fn call(&mut self, callee: Callee, last: Option<Chain>) -> ExprId {
        if let Some(last) = last {
            self.argument(callee, last);
        }
        let (name, first_argument) = (&self.unit.tokens[callee.name as usize], callee.first_argument as usize);
        let (Shader { exprs, operands, .. }, given) = (&mut self.shader, &self.scratch.arguments[first_argument..]);
        let first_operand = operands.next_id();
        let inherited = Inherited::of_all(given.iter().map(|&argument| {
            operands.push(argument);
            &exprs[argument]
        }));
        self.scratch.arguments.truncate(first_argument);
        let arguments = Arguments { operands: self.shader.operands.since(first_operand), inherited };
        let result = match name.terminal {
            Terminal::Type => {
                self.construct(TypeId::from_keyword(name.symbol()).unwrap_or(TypeId::ERROR), arguments, name.pos)
            }
            Terminal::Name => self.call_by_name(name, arguments),
            _ => self.construct_array(arguments),
        };
        self.close(result)
    }

    pub(super) fn types_of(&self, operands: Operands) -> impl ExactSizeIterator<Item = TypeId> + Clone {
        self.shader.operands[operands].iter().map(|&operand| self.shader.exprs[operand].ty)
    }

    fn call_by_name(&mut self, name: &Token, arguments: Arguments) -> ExprId {
        let meaning = self.scratch.scopes.meaning(name.symbol());
        if let Meaning::Function(first) = meaning
            && let Ok(function) = self.find_overload(first, self.types_of(arguments.operands))
        {
            return self.call_function(function, name, arguments);
        }
        let is_hidden = !matches!(meaning, Meaning::Nothing | Meaning::Function(_) | Meaning::Reported);
        let (built_in, language) = (BuiltIn::from_symbol(name.symbol()).filter(|_| !is_hidden), &self.shader.language);
        match built_in
            .and_then(|function| Some((function, language.resolve(function, self.types_of(arguments.operands))?)))
        {
            Some((function, overload)) if language.has(overload.availability) => {
                return self.call_built_in(function, overload, name.pos, arguments);
            }
            Some((function, overload)) => {
                self.report_overload(name, function, overload.availability, arguments.operands)
            }
            None if let Some(ty) = self.named_type(name) => return self.construct(ty, arguments, name.pos),
            None => self.report_call(name, meaning, built_in, arguments.operands),
        }
        self.poisoned(name.pos)
    }

    fn call_function(
        &mut self,
        callee: FunctionId,
        name: &Token,
        Arguments { operands, inherited }: Arguments,
    ) -> ExprId {
        let Function { parameters, return_type, return_precision, body, .. } = self.shader.functions[callee];
        for (parameter, operand) in parameters.ids().zip(operands.ids()) {
            let storage = self.shader.variables[self.shader.parameters[parameter]].storage;
            let argument = self.shader.operands[operand];
            if self.shader.exprs[argument].ty.is_aggregate() {
                self.check_sampler_path(argument);
            }
            if storage.is_output_parameter() {
                self.check_writable(argument, || qualifier::keyword(storage), self.shader.exprs[argument].pos);
            }
        }
        self.called_forward |= body.is_none();
        self.shader.calls.push(CallSite { caller: self.body.map(|body| body.function), callee, pos: name.pos });
        self.add(
            ExprKind::Call(callee, operands),
            return_type,
            name.pos,
            inherited.with_precision(return_precision).with_effects(),
        )
    }

    #[cold]
    fn report_call(&mut self, name: &Token, meaning: Meaning, built_in: Option<BuiltIn>, operands: Operands) {
        let built_in = built_in.filter(|&function| self.shader.language.has_function(function));
        if built_in.is_none() && !matches!(meaning, Meaning::Function(_)) {
            return self.report_name(name, Wanted::Function);
        }
        // A header that has had its error may be the one that the call means.
        if self.log.is_full() || self.is_excused(name.symbol()) || self.types_of(operands).any(|ty| ty == TypeId::ERROR)
        {
            return;
        }
        let (shader, text) = (&self.shader, self.text(name.symbol()));
        let parameter_types = |function: &Function| {
            shader.parameters[function.parameters]
                .iter()
                .take(MOST_LISTED + 1)
                .map(|&id| shader.variables[id].ty)
                .collect()
        };
        let declared = shader.functions.items().iter().filter(|function| function.name == name.symbol());
        let function = built_in;
        let built_in = built_in.into_iter().flat_map(|function| shader.language.overloads(function));
        let candidates: Vec<(TypeId, Vec<TypeId>)> = declared
            .map(|function| (function.return_type, parameter_types(function)))
            .chain(built_in.map(|overload| (overload.result, overload.parameters().collect())))
            .take(MOST_LISTED)
            .collect();
        let note = |(result, parameters): &(TypeId, Vec<TypeId>)| {
            format!(
                "candidate: {} {text}({})",
                shader.type_name(*result),
                self.list_types(&mut parameters.iter().copied())
            )
        };
        let notes = candidates.iter().map(note).collect();
        let error = SemaError::NoOverload(text.clone(), self.list_types(&mut self.types_of(operands)));
        self.log.error_with_notes(name.pos, &error, notes);
        self.suggest_argument(
            if let Meaning::Function(first) = meaning { Some(first) } else { None },
            function,
            operands,
        );
    }

    fn list_types(&self, types: &mut dyn Iterator<Item = TypeId>) -> String {
        let mut names: Vec<String> = types.take(MOST_LISTED).map(|ty| self.shader.type_name(ty)).collect();
        names.extend(types.next().map(|_| "...".to_owned()));
        names.join(", ")
    }
}
