//! Types as declarations spell them, and the declaration of variables.

use super::array::Size;
use super::error::SemaError;
use super::qualifier::{self, Qualifiers, Rank};
use super::scope::Meaning;
use super::suggest::Wanted;
use super::{Chain, Sema};
use crate::api::{Precision, Stage};
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{ExprId, StmtKind, Storage, TypeId, Variable, VariableId};
use crate::lang;

/// A type without its qualifiers.
#[derive(Clone, Copy)]
pub(super) struct Specifier {
    pub ty: TypeId,
    pub pos: Pos,
    pub kind: SpecifierKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpecifierKind {
    Named,
    /// The definition of a struct.
    Struct,
    Block,
}

impl Specifier {
    pub const fn named(ty: TypeId, pos: Pos) -> Specifier {
        Specifier { ty, pos, kind: SpecifierKind::Named }
    }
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
        specifier: Specifier::named(TypeId::ERROR, Pos::new(0)),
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
        let is_plain = ty.is_primitive() || ty.availability().extensions.is_empty();
        if is_plain || self.use_sampler_extension(ty, keyword.pos) { ty } else { TypeId::ERROR }
    }

    /// The struct that a name means here.
    pub(super) fn named_type(&mut self, name: &Token) -> Option<TypeId> {
        match self.scratch.scopes.meaning(name.symbol()) {
            Meaning::Struct(ty) => Some(ty),
            Meaning::Nothing if name.symbol() == lang::DEPTH_RANGE_TYPE => Some(self.depth_range_type(name.pos)),
            _ => None,
        }
    }

    /// The struct whose name was marked last.
    pub(super) fn marked_struct(&mut self) -> Specifier {
        self.scratch.marked_structs.pop().expect("each mark has its struct")
    }

    #[inline]
    pub fn built_in_declaration(&mut self, keyword: &Token, size: Option<Size>) {
        match TypeId::from_keyword(keyword.symbol()) {
            Some(ty) if ty.is_numeric() && size.is_none() => {
                self.begin_declaration(Specifier::named(ty, keyword.pos), None)
            }
            _ => self.other_built_in_declaration(keyword, size),
        }
    }

    #[inline(never)]
    fn other_built_in_declaration(&mut self, keyword: &Token, size: Option<Size>) {
        let ty = self.built_in_type(keyword);
        self.begin_declaration(Specifier::named(ty, keyword.pos), size);
    }

    pub fn named_declaration(&mut self, name: &Token, size: Option<Size>) {
        let ty = self.named_type(name).unwrap_or_else(|| {
            self.report_name(name, Wanted::Type);
            TypeId::ERROR
        });
        self.begin_declaration(Specifier::named(ty, name.pos), size);
    }

    /// `S[2]` where a statement starts.
    pub fn marked_declaration(&mut self, size: Size) {
        let (specifier, chain) = (self.marked_struct(), self.resume_chain());
        if !chain.is_lone_operand() {
            self.finish(chain);
            self.error(specifier.pos, SemaError::TypeAsArgument(self.shader.type_name(specifier.ty)));
        }
        self.begin_declaration(specifier, Some(size));
    }

    /// `S,` there.
    pub fn struct_before_comma(&mut self) {
        let specifier = self.marked_struct();
        self.begin_declaration(specifier, None);
        self.empty_declaration();
    }

    #[inline(always)]
    pub(super) fn begin_declaration(&mut self, specifier: Specifier, size: Option<Size>) {
        let default = self.scratch.scopes.precision_of(specifier.ty).copied();
        let precision = default.and_then(|default| self.qualifiers.precision.or(default));
        self.declaration = Declaration {
            qualifiers: std::mem::replace(&mut self.qualifiers, Qualifiers::NONE),
            specifier,
            precision,
            lacks_precision: default.is_some() && precision.is_none(),
            continues: false,
            first_expr: self.shader.exprs.next_id(),
        };
        if default.is_none() || size.is_some() {
            self.finish_specifier(default.is_some(), size);
        }
    }

    #[inline(never)]
    fn finish_specifier(&mut self, takes_precision: bool, size: Option<Size>) {
        let Declaration { qualifiers, specifier: Specifier { ty, pos, kind }, .. } = self.declaration;
        if let Some(stated) = qualifiers.precision.filter(|_| !takes_precision && ty != TypeId::ERROR) {
            self.error(pos, SemaError::PrecisionOnType(stated.keyword(), self.shader.type_name(ty)));
        }
        if kind == SpecifierKind::Struct
            && let Some(id) = self.shader.types.as_struct(ty)
        {
            self.shader.types.structs[id].in_const = qualifiers.storage == Some(Storage::Const);
        }
        if let Some(size) = size {
            self.declaration.specifier.ty = self.array_type(ty, size);
            self.declaration.first_expr = self.shader.exprs.next_id();
        }
    }

    /// The type of a declarator, parameter, field or result. Only an `init` can size an array with `[]`.
    #[inline]
    pub(super) fn declared_type(&mut self, size: Option<Size>, init: Option<ExprId>, pos: Pos) -> TypeId {
        let ty = self.declaration.specifier.ty;
        if self.declaration.lacks_precision {
            self.report_missing_precision();
        }
        let ty = size.map_or(ty, |size| self.array_type(ty, size));
        if ty.is_aggregate() { self.close_size(ty, init, pos) } else { ty }
    }

    /// In GLSL ES 1.00 only a parameter or a field can have its size on its type.
    pub(super) fn check_sized_specifier(&mut self) {
        let Specifier { ty, pos, .. } = self.declaration.specifier;
        if self.shader.types.as_array(ty).is_some()
            && self.needs_300(pos, "array types here", "put the size after a variable's name").is_err()
        {
            self.declaration.specifier.ty = TypeId::ERROR;
        }
    }

    #[cold]
    fn report_missing_precision(&mut self) {
        let Specifier { ty, pos, .. } = self.declaration.specifier;
        let element = self.shader.types.without_array(ty);
        let default = if element.is_sampler() { element } else { TypeId::FLOAT };
        self.error_once(
            const { Symbol::known("precision") },
            pos,
            SemaError::MissingPrecision { ty: self.shader.type_name(element), default: self.shader.type_name(default) },
        );
    }

    /// A declaration with no name before its `;` or first `,`.
    pub fn empty_declaration(&mut self) {
        let Specifier { ty, pos, kind } = self.declaration.specifier;
        if kind == SpecifierKind::Block {
            self.declare_block(None, None, None);
            return;
        }
        self.check_sized_specifier();
        self.close_size(ty, None, pos);
        let storage = self.variable_storage();
        if let Some(what) = self.refuses_type(storage, ty).filter(|_| ty != TypeId::ERROR) {
            let ty = self.shader.type_name(ty);
            self.error(pos, SemaError::TypeNotAllowed { name: ty.clone(), what, ty });
        } else if self.declaration.qualifiers.direction.is_some() {
            self.qualify_interface(&mut Variable::new(None, ty, None, storage, pos));
        }
        if kind == SpecifierKind::Named {
            self.add_statement(StmtKind::EmptyDeclaration, pos);
        }
    }

    pub fn declare(&mut self, name: &Token, size: Option<Size>, init: Option<Chain>) {
        self.declare_variable(name, size, init);
    }

    #[inline]
    pub(super) fn declare_variable(&mut self, name: &Token, size: Option<Size>, init: Option<Chain>) -> VariableId {
        let init = init.map(|chain| self.finish(chain));
        if !self.declaration.specifier.ty.is_primitive() {
            if self.declaration.specifier.kind == SpecifierKind::Block {
                return self.declare_block(Some(name), size, init);
            }
            self.check_sized_specifier();
        }
        let storage = self.variable_storage();
        let mut ty = self.declared_type(size, init, name.pos);
        if !(ty.is_primitive() && matches!(storage, Storage::Local | Storage::Uniform | Storage::Const)) {
            ty = self.check_variable_type(name, storage, ty);
        }
        let mut variable = Variable::new(Some(name.symbol()), ty, self.declaration.precision, storage, name.pos);
        variable.invariant = self.declaration.qualifiers.invariant;
        if self.declaration.qualifiers.direction.is_some() {
            self.qualify_interface(&mut variable);
        }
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
    #[inline(always)]
    fn variable_storage(&mut self) -> Storage {
        if self.declaration.qualifiers.last == Rank::None && self.is_in_function() {
            Storage::Local
        } else {
            self.qualified_storage()
        }
    }

    fn qualified_storage(&mut self) -> Storage {
        let qualifiers @ Qualifiers { invariant, storage, direction, .. } = self.declaration.qualifiers;
        let plain = if self.is_in_function() { Storage::Local } else { Storage::Global };
        let error = match (storage, direction) {
            (_, Some(direction)) if self.shader.language.is_300() => match self.stage_storage(direction) {
                Ok(storage) => return storage,
                Err(error) => error,
            },
            (_, Some(direction)) => SemaError::DirectionOutsideParameter(qualifier::keyword(direction)),
            (Some(storage), _) if storage.is_interface() && plain == Storage::Local => {
                SemaError::MisplacedQualifier(qualifier::keyword(storage), "a local variable")
            }
            (Some(Storage::Attribute), _) if self.shader.language.stage != Stage::Vertex => {
                SemaError::WrongStage("attribute".to_owned(), "vertex")
            }
            _ if invariant && storage != Some(Storage::Varying) => {
                let what =
                    if self.shader.language.is_300() { "anything but an output" } else { "anything but a varying" };
                SemaError::MisplacedQualifier("invariant", what)
            }
            _ if qualifiers.has_layout => {
                SemaError::MisplacedQualifier("layout", "anything but an input, an output or a block")
            }
            _ if let Some(keyword) = qualifiers.interpolation_keyword() => {
                SemaError::MisplacedQualifier(keyword, "anything but what passes between the stages")
            }
            _ => return storage.unwrap_or(plain),
        };
        self.error(self.declaration.specifier.pos, error);
        // A sampler that lost its `uniform` would be a second error.
        let storage = storage.filter(|&storage| storage == Storage::Uniform && plain == Storage::Global);
        self.declaration.qualifiers = Qualifiers { storage, ..Qualifiers::NONE };
        storage.unwrap_or(plain)
    }

    fn check_variable_type(&mut self, name: &Token, storage: Storage, ty: TypeId) -> TypeId {
        let (element, contents) = (self.shader.types.without_array(ty), self.shader.types.contents(ty));
        let what = match storage {
            _ if ty == TypeId::ERROR => return ty,
            _ if element == TypeId::VOID => "a variable",
            _ if contents.has_sampler && storage != Storage::Uniform => {
                self.name_error(name, SemaError::SamplerStorage);
                return TypeId::ERROR;
            }
            Storage::Const if contents.has_array && !self.shader.language.is_300() => "a 'const' variable",
            _ => match self.refuses_type(storage, ty) {
                Some(what) => what,
                None => return ty,
            },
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
