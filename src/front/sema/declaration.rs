//! Types as declarations spell them, and the declaration of variables.

use super::error::SemaError;
use super::qualifier::{self, Qualifiers};
use super::scope::Meaning;
use super::suggest::Wanted;
use super::{Chain, Sema};
use crate::api::{Precision, Stage};
use crate::base::intern::Symbol;
use crate::base::limits;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{Behaviour, ExprId, Extension, ScalarKind, StmtKind, Storage, TypeId, Variable, VariableId};
use crate::lang;

/// A type without its qualifiers.
#[derive(Clone, Copy)]
pub(super) struct Specifier {
    pub ty: TypeId,
    pub pos: Pos,
    /// Whether it is the definition of a struct.
    pub defines: bool,
}

/// The qualified type that was read last, which the declarators after it share.
#[derive(Clone, Copy)]
pub(super) struct Declaration {
    pub qualifiers: Qualifiers,
    pub specifier: Specifier,
    /// As stated, or else the default.
    pub precision: Option<Precision>,
    /// Whether it needs a precision, and has none.
    lacks_precision: bool,
    /// Whether a declarator has used it.
    pub continues: bool,
    /// Where the next declarator's expressions start.
    pub first_expr: ExprId,
}

impl Declaration {
    pub const NONE: Declaration = Declaration {
        qualifiers: Qualifiers::NONE,
        specifier: Specifier { ty: TypeId::ERROR, pos: Pos::new(0), defines: false },
        precision: None,
        lacks_precision: false,
        continues: false,
        first_expr: ExprId::new(0),
    };
}

impl Sema<'_> {
    #[inline]
    pub(super) fn built_in_type(&mut self, keyword: &Token) -> TypeId {
        let ty = TypeId::from_keyword(keyword.symbol()).unwrap_or(TypeId::ERROR);
        ty.extension().map_or(ty, |extension| self.extension_type(ty, extension, keyword))
    }

    /// Such a type needs no directive, but `warn` still warns of it.
    #[cold]
    fn extension_type(&mut self, ty: TypeId, extension: Extension, keyword: &Token) -> TypeId {
        self.shader.summary.extensions[extension as usize].used = true;
        if !self.shader.language.supports(extension) {
            let error = SemaError::ExtensionUnsupported(self.text(keyword.symbol()), extension.name());
            self.error_once(extension.symbol(), keyword.pos, error);
            return TypeId::ERROR;
        }
        if self.unit.extensions.behaviour_at(extension, keyword.pos) == Behaviour::Warn {
            self.log
                .warning(keyword.pos, &SemaError::ExtensionInUse(ty.keyword().unwrap_or_default(), extension.name()));
        }
        ty
    }

    /// The struct that a name means here.
    pub(super) fn named_type(&mut self, name: &Token) -> Option<TypeId> {
        match self.scratch.scopes.meaning(name.symbol()) {
            Meaning::Struct(ty) => Some(ty),
            Meaning::Nothing if name.symbol() == lang::DEPTH_RANGE_TYPE => Some(self.depth_range_type(name.pos)),
            _ => None,
        }
    }

    pub fn built_in_declaration(&mut self, keyword: &Token) {
        let ty = self.built_in_type(keyword);
        self.begin_declaration(Specifier { ty, pos: keyword.pos, defines: false });
    }

    pub fn named_declaration(&mut self, name: &Token) {
        let ty = self.named_type(name).unwrap_or_else(|| {
            self.report_name(name, Wanted::Type);
            TypeId::ERROR
        });
        self.begin_declaration(Specifier { ty, pos: name.pos, defines: false });
    }

    #[inline]
    pub(super) fn begin_declaration(&mut self, specifier: Specifier) {
        let qualifiers = std::mem::replace(&mut self.qualifiers, Qualifiers::NONE);
        let default = self.scratch.scopes.precision_of(specifier.ty).copied();
        if let (None, Some(stated)) = (default, qualifiers.precision)
            && specifier.ty != TypeId::ERROR
        {
            self.error(
                specifier.pos,
                SemaError::PrecisionOnType(stated.keyword(), self.shader.type_name(specifier.ty)),
            );
        }
        if specifier.defines
            && let Some(id) = self.shader.types.as_struct(specifier.ty)
        {
            self.shader.types.structs[id].in_const = qualifiers.storage == Some(Storage::Const);
        }
        let precision = default.and_then(|default| qualifiers.precision.or(default));
        let (lacks_precision, first_expr) = (default.is_some() && precision.is_none(), self.shader.exprs.next_id());
        self.declaration =
            Declaration { qualifiers, specifier, precision, lacks_precision, continues: false, first_expr };
    }

    /// The size in `vec3[9] c`.
    pub fn size_type(&mut self, size: ExprId) {
        self.declaration.specifier.ty = self.array_type(self.declaration.specifier.ty, size);
    }

    /// The type of a declarator, parameter, field or result.
    #[inline]
    pub(super) fn declared_type(&mut self, size: Option<ExprId>) -> TypeId {
        let ty = self.declaration.specifier.ty;
        if self.declaration.lacks_precision {
            self.report_missing_precision();
        }
        size.map_or(ty, |size| self.array_type(ty, size))
    }

    #[cold]
    fn report_missing_precision(&mut self) {
        let Specifier { ty, pos, .. } = self.declaration.specifier;
        self.error_once(
            const { Symbol::known("precision") },
            pos,
            SemaError::MissingPrecision(self.shader.type_name(ty)),
        );
    }

    fn array_type(&mut self, element: TypeId, size: ExprId) -> TypeId {
        let expr = self.shader.exprs[size];
        let error = match self.shader.constant_value(size) {
            _ if expr.ty == TypeId::ERROR || element == TypeId::ERROR => return TypeId::ERROR,
            _ if self.shader.types.as_array(element).is_some() => SemaError::ArrayOfArrays,
            Some(&[length]) if expr.ty == TypeId::INT && length.int() <= 0 => {
                SemaError::ArraySizeNotPositive(length.int())
            }
            Some(&[length]) if expr.ty == TypeId::INT => {
                let ty = self.shader.types.array(element, length.int() as u32);
                if self.shader.types.contents(ty).size as usize <= limits::TYPE_SIZE.max {
                    return ty;
                }
                SemaError::Limit(limits::TYPE_SIZE)
            }
            _ => SemaError::ArraySizeNotConstant,
        };
        self.error(expr.pos, error);
        TypeId::ERROR
    }

    /// A declaration with no name before its `;` or first `,`.
    pub fn empty_declaration(&mut self) {
        self.variable_storage();
        if !self.declaration.specifier.defines {
            self.add_statement(StmtKind::EmptyDeclaration, self.declaration.specifier.pos);
        }
    }

    /// `S;` at the top level.
    pub fn lone_name(&mut self, name: &Token) {
        self.named_declaration(name);
        self.empty_declaration();
    }

    pub fn declare(&mut self, name: &Token, size: Option<ExprId>, init: Option<Chain>) {
        self.declare_variable(name, size, init);
    }

    #[inline]
    pub(super) fn declare_variable(&mut self, name: &Token, size: Option<ExprId>, init: Option<Chain>) -> VariableId {
        let init = init.map(|chain| self.finish(chain));
        let storage = self.variable_storage();
        let mut ty = self.declared_type(size);
        if !(ty.is_primitive() && matches!(storage, Storage::Local | Storage::Uniform | Storage::Const)) {
            ty = self.check_variable_type(name, storage, ty);
        }
        let mut variable = Variable::new(Some(name.symbol()), ty, self.declaration.precision, storage, name.pos);
        variable.invariant = self.declaration.qualifiers.invariant;
        match init {
            Some(init) => self.check_initialiser(name, &mut variable, init),
            None if storage == Storage::Const && ty != TypeId::ERROR => {
                self.name_error(name, SemaError::ConstWithoutInitialiser)
            }
            None => {}
        }
        let variable = self.shader.variables.push(variable);
        self.declare_name(name, Meaning::Variable(variable));
        self.add_statement(StmtKind::Declare { variable, init, continues: self.declaration.continues }, name.pos);
        (self.declaration.continues, self.declaration.first_expr) = (true, self.shader.exprs.next_id());
        variable
    }

    /// Checks the qualifiers of a declaration of variables. A wrong one is reported once, and dropped.
    #[inline]
    fn variable_storage(&mut self) -> Storage {
        let Qualifiers { invariant, storage, direction, .. } = self.declaration.qualifiers;
        let plain = if self.is_in_function() { Storage::Local } else { Storage::Global };
        let error = match (storage, direction) {
            (_, Some(direction)) => SemaError::DirectionOutsideParameter(qualifier::keyword(direction)),
            (Some(storage), _) if storage.is_interface() && plain == Storage::Local => {
                SemaError::MisplacedQualifier(qualifier::keyword(storage), "a local variable")
            }
            (Some(Storage::Attribute), _) if self.shader.language.stage != Stage::Vertex => {
                SemaError::WrongStage("attribute".to_owned(), "vertex")
            }
            _ if invariant && storage != Some(Storage::Varying) => {
                SemaError::MisplacedQualifier("invariant", "anything but a varying")
            }
            _ => return storage.unwrap_or(plain),
        };
        self.error(self.declaration.specifier.pos, error);
        self.declaration.qualifiers = Qualifiers::NONE;
        plain
    }

    fn check_variable_type(&mut self, name: &Token, storage: Storage, ty: TypeId) -> TypeId {
        let (element, contents) = (self.shader.types.without_array(ty), self.shader.types.contents(ty));
        let what = match storage {
            _ if ty == TypeId::ERROR => return ty,
            _ if element == TypeId::VOID => "a variable",
            Storage::Attribute if ty.scalar_kind() != Some(ScalarKind::Float) => "an attribute",
            Storage::Varying if element.scalar_kind() != Some(ScalarKind::Float) => "a varying",
            Storage::Const if contents.has_array => "a 'const' variable",
            _ if contents.has_sampler && storage != Storage::Uniform => {
                self.name_error(name, SemaError::SamplerStorage);
                return TypeId::ERROR;
            }
            _ => return ty,
        };
        self.type_not_allowed(name, what, ty)
    }

    #[cold]
    pub(super) fn type_not_allowed(&mut self, name: &Token, what: &'static str, ty: TypeId) -> TypeId {
        self.error(
            name.pos,
            SemaError::TypeNotAllowed { name: self.text(name.symbol()), what, ty: self.shader.type_name(ty) },
        );
        TypeId::ERROR
    }
}
