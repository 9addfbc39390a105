//! Prototypes, definitions and overloads.

use std::hash::{BuildHasher, Hash, Hasher};

use super::Sema;
use super::array::Size;
use super::error::{FIRST_DECLARED, SemaError};
use super::qualifier::{self, Qualifiers};
use super::scope::{Meaning, ScopeKind};
use crate::api::Precision;
use crate::base::arena::{Id, List};
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{BuiltIn, CallSite, ExprId, Function, FunctionId, StmtKind, Storage, TypeId, Variable, VariableId};

/// The function header that is being read.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    name: Option<Token>,
    return_type: TypeId,
    return_precision: Option<Precision>,
    first_parameter: Id<VariableId>,
    /// Where `void` stood for the parameters.
    void: Option<Pos>,
    /// The top-level meaning of its name, which a parameter may hide.
    earlier: Meaning,
}

impl Signature {
    pub const NONE: Signature = Signature {
        name: None,
        return_type: TypeId::ERROR,
        return_precision: None,
        first_parameter: Id::new(0),
        void: None,
        earlier: Meaning::Nothing,
    };
}

/// The function body that is being read.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub function: FunctionId,
    pub return_type: TypeId,
    pub has_return: bool,
    first_expr: ExprId,
    first_call: Id<CallSite>,
}

impl Sema<'_> {
    pub fn begin_signature(&mut self, name: &Token) {
        if let Some(qualifier) = self.declaration.qualifiers.first_keyword() {
            self.error(name.pos, SemaError::MisplacedQualifier(qualifier, "a function's result"));
        }
        self.check_sized_specifier();
        let mut return_type = self.declared_type(None, None, name.pos);
        let contents = self.shader.types.contents(return_type);
        if contents.has_array && !self.shader.language.is_300()
            || contents.has_sampler
            || self.shader.types.is_block(return_type)
            || return_type != TypeId::VOID && self.shader.types.without_array(return_type) == TypeId::VOID
        {
            return_type = self.type_not_allowed(name, "a function's result", return_type);
        }
        // The name belongs to the top level, so it is bound before the parameters' scope opens.
        let earlier = self.scratch.scopes.meaning(name.symbol());
        if !matches!(earlier, Meaning::Function(_)) {
            self.declare_name(name, Meaning::Function(self.shader.functions.next_id()));
        }
        let (return_precision, first_parameter) = (self.declaration.precision, self.shader.parameters.next_id());
        self.signature =
            Signature { name: Some(*name), return_type, return_precision, first_parameter, void: None, earlier };
        if !matches!(earlier, Meaning::Function(_)) {
            self.add_function(name, List::EMPTY);
        }
        if return_type == TypeId::ERROR {
            self.note_faulty_header();
        }
        self.scratch.scopes.enter(ScopeKind::Function, self.scratch.statements.len());
    }

    pub fn parameter(&mut self, name: Option<&Token>, size: Option<Size>) {
        let qualifiers @ Qualifiers { storage, direction, .. } = self.declaration.qualifiers;
        let pos = name.map_or(self.declaration.specifier.pos, |name| name.pos);
        let mut ty = self.declared_type(size, None, pos);
        let is_first =
            self.signature.void.is_none() && self.shader.parameters.since(self.signature.first_parameter).is_empty();
        if ty == TypeId::VOID && is_first && name.is_none() && self.declaration.qualifiers.first_keyword().is_none() {
            self.signature.void = Some(pos);
            return;
        }
        if self.signature.void.take().is_some() || self.shader.types.without_array(ty) == TypeId::VOID {
            self.error(pos, SemaError::VoidParameter);
            ty = TypeId::ERROR;
        }
        if ty == TypeId::ERROR {
            self.note_faulty_header();
        }
        let direction = direction.unwrap_or(Storage::In);
        let storage = match (qualifiers.outer_keyword(), storage.map(qualifier::keyword)) {
            (None, None) => direction,
            (None, Some(_)) if storage == Some(Storage::Const) && direction == Storage::In => Storage::ConstIn,
            (Some(qualifier), _) | (_, Some(qualifier)) => {
                let what = if direction == Storage::In { "a parameter" } else { "an 'out' or 'inout' parameter" };
                self.error(pos, SemaError::MisplacedQualifier(qualifier, what));
                direction
            }
        };
        if storage.is_output_parameter() && self.shader.types.contents(ty).has_sampler {
            self.error(pos, SemaError::SamplerStorage(qualifier::keyword(storage).to_owned()));
        }
        let variable = Variable::new(name.map(Token::symbol), ty, self.declaration.precision, storage, pos);
        let variable = self.shader.variables.push(variable);
        self.shader.parameters.push(variable);
        if let Some(name) = name {
            self.declare_name(name, Meaning::Variable(variable));
        }
    }

    pub fn prototype(&mut self) {
        let (name, function) = self.end_signature();
        self.scratch.scopes.leave();
        if std::mem::replace(&mut self.scratch.prototyped[function.index()], true) && !self.shader.language.is_300() {
            self.report_clash(&name, function, SemaError::DuplicatePrototype);
        }
        self.add_statement(StmtKind::Prototype(function), name.pos);
    }

    pub fn begin_body(&mut self) {
        let (name, function) = self.end_signature();
        if self.shader.functions[function].body.is_some() {
            self.report_clash(&name, function, SemaError::DuplicateBody);
        }
        let Signature { return_type, return_precision, first_parameter, .. } = self.signature;
        let parameters = self.shader.parameters.since(first_parameter);
        let defined = &mut self.shader.functions[function];
        *defined = Function { parameters, return_precision, pos: name.pos, ..*defined };
        // A struct that a parameter defines stays at the top level, ahead of the function.
        self.scratch.scopes.current.first_statement = self.scratch.statements.len() as u32;
        let (first_expr, first_call) = (self.shader.exprs.next_id(), self.shader.calls.next_id());
        self.body = Some(Body { function, return_type, has_return: false, first_expr, first_call });
    }

    pub fn end_function(&mut self) {
        let Body { function, return_type, has_return, first_expr, first_call } =
            self.body.take().expect("the grammar pairs the braces");
        let body = Some(self.leave_scope());
        let (exprs, calls) = (self.shader.exprs.since(first_expr), self.shader.calls.since(first_call));
        let defined = &mut self.shader.functions[function];
        *defined = Function { body, exprs, calls, ..*defined };
        let Function { name, pos, .. } = *defined;
        if !has_return
            && return_type != TypeId::VOID
            && return_type != TypeId::ERROR
            && !self.is_excused(const { Symbol::known("return") })
        {
            self.error(pos, SemaError::MissingReturn(self.text(name)));
        }
        self.add_statement(StmtKind::Function(function), pos);
    }

    /// Finds or adds the overload that the header declares.
    fn end_signature(&mut self) -> (Token, FunctionId) {
        let Signature { name, return_type, first_parameter, earlier, .. } = self.signature;
        let name = name.expect("the grammar puts a name first");
        let parameters = self.shader.parameters.since(first_parameter);
        let types = self.shader.parameters[parameters].iter().map(|&parameter| self.shader.variables[parameter].ty);
        let language = &self.shader.language;
        let clash: Option<fn(String) -> SemaError> = match BuiltIn::from_symbol(name.symbol()) {
            Some(function) if language.is_300() => language.has_function(function).then_some(SemaError::BuiltInName),
            Some(function) => {
                let same = language.resolve(function, types.clone());
                same.is_some_and(|same| language.has(same.availability)).then_some(SemaError::RedefinesBuiltIn)
            }
            None => None,
        };
        let found = match earlier {
            Meaning::Function(first) => Some(self.find_overload(first, types)),
            _ => None,
        };
        let function = match found {
            Some(Ok(function)) => {
                self.check_same_header(&name, function);
                function
            }
            Some(Err(key)) => {
                let function = self.add_function(&name, parameters);
                self.scratch.overloads.insert(key, function);
                function
            }
            None => {
                let function = FunctionId::new(self.shader.functions.len() - 1);
                self.shader.functions[function].parameters = parameters;
                function
            }
        };
        if let Some(clash) = clash {
            self.name_error(&name, clash);
            self.log
                .suggest("remove this function and call the built-in one, or give it another name".to_owned(), None);
        }
        if name.symbol() == Symbol::MAIN {
            self.shader.summary.main = Some(function);
            if !parameters.is_empty() || (return_type != TypeId::VOID && return_type != TypeId::ERROR) {
                self.error(name.pos, SemaError::MainSignature);
            }
        }
        (name, function)
    }

    fn add_function(&mut self, name: &Token, parameters: List<VariableId>) -> FunctionId {
        let Signature { return_type, return_precision, .. } = self.signature;
        self.scratch.prototyped.push(false);
        self.shader
            .functions
            .push(Function { return_precision, ..Function::new(name.symbol(), return_type, parameters, name.pos) })
    }

    fn check_same_header(&mut self, name: &Token, function: FunctionId) {
        let (earlier, shader) = (self.shader.functions[function], &self.shader);
        let storages = |parameters: &[VariableId], index: usize| shader.variables[parameters[index]].storage;
        let (old, new) = (
            &shader.parameters[earlier.parameters],
            &shader.parameters[shader.parameters.since(self.signature.first_parameter)],
        );
        if earlier.return_type != self.signature.return_type {
            self.report_clash(name, function, SemaError::ReturnTypeMismatch);
        } else if (0..old.len()).any(|index| storages(old, index) != storages(new, index)) {
            self.report_clash(name, function, SemaError::QualifierMismatch);
        }
    }

    #[cold]
    fn note_faulty_header(&mut self) {
        self.scratch.faulted.extend(self.signature.name.as_ref().map(Token::symbol));
    }

    /// Types that have had their error all look alike, so a header with one cannot be said to clash.
    #[cold]
    fn report_clash(&mut self, name: &Token, earlier: FunctionId, error: fn(String) -> SemaError) {
        if !self.is_excused(name.symbol()) {
            self.name_error(name, error);
            self.log.relate(self.shader.functions[earlier].pos, FIRST_DECLARED);
        }
    }

    /// The overload of `first` that takes `types`, or else the key to file a new one under.
    #[inline]
    pub(super) fn find_overload(
        &self,
        first: FunctionId,
        types: impl ExactSizeIterator<Item = TypeId> + Clone,
    ) -> Result<FunctionId, u64> {
        let name = self.shader.functions[first].name;
        let matches = |function: FunctionId| {
            let candidate = &self.shader.functions[function];
            let parameters = &self.shader.parameters[candidate.parameters];
            candidate.name == name
                && parameters.len() == types.len()
                && parameters
                    .iter()
                    .zip(types.clone())
                    .all(|(&parameter, ty)| self.shader.variables[parameter].ty == ty)
        };
        if matches(first) {
            return Ok(first);
        }
        let mut hasher = self.scratch.overloads.hasher().build_hasher();
        name.hash(&mut hasher);
        types.clone().for_each(|ty| ty.hash(&mut hasher));
        let mut key = hasher.finish();
        loop {
            match self.scratch.overloads.get(&key) {
                Some(&function) if matches(function) => return Ok(function),
                Some(_) => key = key.wrapping_add(1),
                None => return Err(key),
            }
        }
    }
}
