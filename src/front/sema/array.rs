//! Arrays: their sizes, their constructors and their length.

use super::Sema;
use super::call::{Arguments, Callee};
use super::declaration::Specifier;
use super::error::SemaError;
use super::expression::Inherited;
use super::precedence::Chain;
use crate::base::diagnostic::Outcome;
use crate::base::limits;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{BinaryOp, BuiltIn, ExprId, ExprKind, TypeId};

/// The length of an array whose initialiser or arguments have yet to give it one.
const OPEN: u32 = 0;

/// What stands in the brackets of an array's type.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    Given(ExprId),
    Open(Pos),
}

impl Sema<'_> {
    pub fn size(&mut self, bracket: &Token, size: Option<Chain>) -> Size {
        let size = size.map_or(Size::Open(bracket.pos), |size| Size::Given(self.finish(size)));
        self.brackets -= 1;
        size
    }

    /// The size after a struct's name, which was taken for the last operand of `chain`.
    pub fn struct_size(&mut self, chain: Chain, bracket: &Token, size: Option<Chain>) -> Size {
        self.scratch.suspended_chains.push(chain);
        self.size(bracket, size)
    }

    pub fn resume_chain(&mut self) -> Chain {
        self.scratch.suspended_chains.pop().expect("the grammar reads the size first")
    }

    pub(super) fn array_type(&mut self, element: TypeId, size: Size) -> TypeId {
        let (length, pos) = match size {
            Size::Open(pos) => (Ok(OPEN), pos),
            Size::Given(size) if self.shader.exprs[size].ty == TypeId::ERROR => return TypeId::ERROR,
            Size::Given(size) => (self.given_length(size), self.shader.exprs[size].pos),
        };
        match length {
            _ if element == TypeId::ERROR => return TypeId::ERROR,
            _ if self.shader.types.as_array(element).is_some() => self.error(pos, SemaError::ArrayOfArrays),
            Ok(OPEN) if !self.shader.language.is_300() => self.error(pos, SemaError::ArraySizeMissing),
            Ok(length) => return self.sized_array(element, length, pos),
            Err(error) => self.error(pos, error),
        };
        TypeId::ERROR
    }

    fn given_length(&self, size: ExprId) -> Result<u32, SemaError> {
        match (self.shader.exprs[size].ty, self.shader.constant_value(size)) {
            (TypeId::INT, Some(&[length])) if length.int() <= 0 => Err(SemaError::ArraySizeNotPositive(length.int())),
            (TypeId::UINT, Some(&[length])) if length.uint() == 0 => Err(SemaError::ArraySizeNotPositive(0)),
            (TypeId::INT | TypeId::UINT, Some(&[length])) => Ok(length.uint()),
            _ => Err(SemaError::ArraySizeNotConstant),
        }
    }

    fn sized_array(&mut self, element: TypeId, length: u32, pos: Pos) -> TypeId {
        let ty = self.shader.types.array(element, length);
        if self.shader.types.contents(ty).size as usize <= limits::TYPE_SIZE.max {
            return ty;
        }
        self.error(pos, SemaError::Limit(limits::TYPE_SIZE));
        TypeId::ERROR
    }

    /// Gives an array with `[]` the length of its initialiser, and rejects one that has none.
    #[inline(never)]
    pub(super) fn close_size(&mut self, ty: TypeId, init: Option<ExprId>, pos: Pos) -> TypeId {
        let Some((element, OPEN)) = self.shader.types.as_array(ty) else { return ty };
        let Some(given) = init.map(|init| self.shader.exprs[init].ty) else {
            self.error(pos, SemaError::ArraySizeOpen);
            return TypeId::ERROR;
        };
        // Any other value is then found not to fit.
        self.shader.types.as_array(given).filter(|&(found, _)| found == element).map_or(ty, |_| given)
    }

    /// `T[n](`. With no `keyword`, `T` is the struct that was marked last.
    pub fn begin_array(&mut self, keyword: Option<&Token>, size: Size, paren: &Token) -> Outcome<Callee> {
        let mut specifier = match keyword {
            Some(keyword) => Specifier::named(self.built_in_type(keyword), keyword.pos),
            None => self.marked_struct(),
        };
        let allowed = self.needs_300(specifier.pos, "array constructors", "assign the elements one by one");
        specifier.ty = allowed.map_or(TypeId::ERROR, |()| self.array_type(specifier.ty, size));
        self.scratch.open_arrays.push(specifier);
        self.begin_call(paren)
    }

    pub(super) fn construct_array(&mut self, Arguments { operands, mut inherited }: Arguments) -> ExprId {
        let Specifier { ty, pos, .. } = self.scratch.open_arrays.pop().expect("the grammar begins it first");
        let Some((element, length)) = self.shader.types.as_array(ty) else { return self.poisoned(pos) };
        let given = operands.len();
        if element == TypeId::VOID || self.shader.types.contents(element).has_sampler {
            return self.reject(pos, SemaError::NoConstructor(self.shader.type_name(ty)));
        }
        if given == 0 || length != OPEN && length as usize != given {
            return self.reject(pos, SemaError::ElementCount { ty: self.shader.type_name(ty), given });
        }
        let misfit = self.types_of(operands).find(|&argument| argument != element);
        if let Some(misfit) = misfit {
            return self.reject_types(pos, [ty, misfit], &SemaError::ConstructorArgument);
        }
        if !element.is_numeric() {
            inherited.precision = None;
        }
        match self.sized_array(element, given as u32, pos) {
            TypeId::ERROR => self.poisoned(pos),
            ty => self.add(ExprKind::Construct(operands), ty, pos, inherited),
        }
    }

    /// `base.name()`
    pub fn method(&mut self, base_id: ExprId, name: &Token) -> ExprId {
        let (base, pos) = (self.shader.exprs[base_id], name.pos);
        if name.symbol() != BuiltIn::Length.symbol() {
            return self.reject(pos, SemaError::NoSuchMethod(self.text(name.symbol())));
        }
        if self.needs_300(pos, "methods such as 'length()'", "keep an array's size in a 'const int'").is_err() {
            return self.poisoned(pos);
        }
        let Some((_, length)) = self.shader.types.as_array(base.ty) else {
            return self.reject_types(pos, [base.ty; 2], &|ty, _| SemaError::NoLength(ty));
        };
        let length = self.add_constant(TypeId::INT, &[length.into()], pos, None);
        if !base.has_effects() {
            return length;
        }
        // The array is not needed, but what it does on the way still happens.
        let inherited = Inherited::of(&base).with_precision(None);
        self.add(ExprKind::Binary(BinaryOp::Comma, base_id, length), TypeId::INT, pos, inherited)
    }
}
