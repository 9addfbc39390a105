//! The definition of structs, and finding their fields.

use super::Sema;
use super::array::Size;
use super::declaration::{Specifier, SpecifierKind};
use super::error::{FIRST_DECLARED, SemaError};
use super::layout::{BlockDefaults, Layout};
use super::qualifier::Qualifiers;
use super::scope::Meaning;
use crate::api::Precision;
use crate::base::arena::{Id, List};
use crate::base::diagnostic::Outcome;
use crate::base::intern::Symbol;
use crate::base::limits;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{Field, StmtKind, TypeId};
use crate::lang;

/// How many of a struct's fields are found by a scan. A map has the rest.
const SCANNED_FIELDS: usize = 16;
const WEB_STRUCT_NESTING: u16 = 4;

pub(super) struct OpenStruct {
    /// Those of the declaration that it stands in.
    qualifiers: Qualifiers,
    layout: Layout,
    name: Option<Token>,
    pos: Pos,
    first_field: Id<Field>,
    /// Set if it is a uniform block.
    block: Option<BlockDefaults>,
}

impl Sema<'_> {
    pub fn begin_struct(&mut self, keyword: &Token, name: Option<&Token>) -> Outcome {
        if self.open_struct.is_some() {
            return Err(self.error(keyword.pos, SemaError::EmbeddedStruct));
        }
        self.open_fields(name, name.unwrap_or(keyword).pos, None);
        Ok(())
    }

    pub(super) fn open_fields(&mut self, name: Option<&Token>, pos: Pos, block: Option<BlockDefaults>) {
        let first_field = self.shader.types.fields.next_id();
        let (qualifiers, layout) = (std::mem::replace(&mut self.qualifiers, Qualifiers::NONE), self.layout);
        self.open_struct = Some(OpenStruct { qualifiers, layout, name: name.copied(), pos, first_field, block });
    }

    pub fn field(&mut self, name: &Token, size: Option<Size>) {
        let Some(OpenStruct { first_field, block, .. }) = self.open_struct else { return };
        let keyword = self.declaration.qualifiers.first_keyword();
        if let Some(keyword) = keyword.filter(|_| block.is_none() && !self.declaration.continues) {
            self.error(name.pos, SemaError::MisplacedQualifier(keyword, "a field"));
        }
        self.check_prefix(name);
        let mut ty = self.declared_type(size, None, name.pos);
        let row_major = block.is_some_and(|block| self.member(name, ty, block.row_major));
        self.declaration.continues = true;
        if self.shader.types.without_array(ty) == TypeId::VOID {
            ty = self.type_not_allowed(name, "a field", ty);
        }
        if self.shader.language.web
            && block.is_none()
            && self.shader.types.contents(ty).struct_depth == WEB_STRUCT_NESTING
        {
            self.name_error(name, SemaError::WebStructNesting);
        }
        let earlier = self.shader.types.fields.since(first_field);
        if let Some(first) = self.find_field(earlier, name.symbol()) {
            self.name_error(name, SemaError::DuplicateField);
            return self.log.relate(self.shader.types.fields[first].pos, FIRST_DECLARED);
        }
        let field = Field { name: name.symbol(), ty, precision: self.declaration.precision, row_major, pos: name.pos };
        let id = self.shader.types.fields.push(field);
        if earlier.len() >= SCANNED_FIELDS {
            self.scratch.distant_fields.insert((first_field, name.symbol()), id);
        }
    }

    pub fn end_struct(&mut self, size: Option<Size>) {
        let OpenStruct { qualifiers, layout, name, pos, first_field, block } =
            self.open_struct.take().expect("the grammar pairs the braces");
        let (fields, is_local) = (self.shader.types.fields.since(first_field), self.scratch.scopes.depth() > 0);
        let id = self.shader.types.add_struct(name.as_ref().map(Token::symbol), fields, pos, is_local);
        self.shader.types.structs[id].block = block.map(|block| block.packing);
        let mut ty = self.shader.types.structs[id].ty;
        let contents = self.shader.types.contents(ty);
        let measures =
            [(contents.struct_depth.into(), limits::STRUCT_NESTING), (contents.size as usize, limits::TYPE_SIZE)];
        if let Some((_, limit)) = measures.into_iter().find(|(measure, limit)| *measure > limit.max) {
            self.error(pos, SemaError::Limit(limit));
            ty = TypeId::ERROR;
        }
        if let (Some(name), Some(_)) = (&name, block) {
            self.declare_name(name, Meaning::Block(id));
            if size.is_some() {
                self.name_error(name, SemaError::SizedBlock);
            }
            return self.begin_declaration(Specifier { ty, pos, kind: SpecifierKind::Block }, None);
        }
        if self.shader.types.fields[fields].iter().any(|field| field.ty == TypeId::ERROR) {
            ty = TypeId::ERROR;
        }
        if let Some(name) = &name {
            self.declare_name(name, Meaning::Struct(ty));
        }
        self.add_statement(StmtKind::Struct(id), pos);
        (self.qualifiers, self.layout) = (qualifiers, layout);
        self.begin_declaration(Specifier { ty, pos, kind: SpecifierKind::Struct }, size);
    }

    pub(super) fn find_field(&self, fields: List<Field>, name: Symbol) -> Option<Id<Field>> {
        match self.shader.types.fields[fields].iter().take(SCANNED_FIELDS).position(|field| field.name == name) {
            Some(index) => Some(fields.at(index)),
            None if fields.len() > SCANNED_FIELDS => self.scratch.distant_fields.get(&(fields.at(0), name)).copied(),
            None => None,
        }
    }

    /// `gl_DepthRangeParameters`, which is defined when it is first needed.
    pub(super) fn depth_range_type(&mut self, pos: Pos) -> TypeId {
        let types = &mut self.shader.types;
        let id = *self.shader.summary.depth_range_struct.get_or_insert_with(|| {
            let field = |name: Symbol| Field {
                name,
                ty: TypeId::FLOAT,
                precision: Some(Precision::High),
                row_major: false,
                pos,
            };
            let fields = types.fields.push_list(&lang::DEPTH_RANGE_FIELDS.map(field));
            // The fields of a struct that is being defined must stay together, so they move.
            if let Some(open) = &mut self.open_struct {
                let earlier = List::new(open.first_field, fields.at(0).index() - open.first_field.index());
                open.first_field = types.fields.next_id();
                for moved in types.fields.duplicate(earlier).ids().skip(SCANNED_FIELDS) {
                    self.scratch.distant_fields.insert((open.first_field, types.fields[moved].name), moved);
                }
            }
            types.add_struct(Some(lang::DEPTH_RANGE_TYPE), fields, pos, false)
        });
        types.structs[id].ty
    }
}
