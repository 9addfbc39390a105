//! Uniform blocks. The grammar reads one as a struct, and its instance as a declarator.

use super::Sema;
use super::array::Size;
use super::error::SemaError;
use super::expression::Inherited;
use super::layout::Words;
use super::qualifier::Qualifiers;
use super::scope::Meaning;
use crate::base::arena::Id;
use crate::base::diagnostic::Outcome;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{ExprFlags, ExprId, ExprKind, Field, StmtKind, Storage, TypeId, Variable, VariableId};

impl Sema<'_> {
    pub fn begin_uniform_block(&mut self, name: &Token) -> Outcome {
        self.needs_300(name.pos, "interface blocks", "declare each variable on its own")?;
        if self.open_struct.is_some() || self.scratch.scopes.depth() > 0 {
            return Err(self.error(name.pos, SemaError::InnerBlock(self.text(name.symbol()))));
        }
        let qualifiers = std::mem::replace(&mut self.qualifiers, Qualifiers::NONE);
        if qualifiers.storage != Some(Storage::Uniform) {
            self.name_error(name, SemaError::BlockStorage);
        } else if let Some(keyword) = qualifiers.besides_uniform().or(qualifiers.precision.map(|it| it.keyword())) {
            self.error(name.pos, SemaError::MisplacedQualifier(keyword, "a uniform block"));
        }
        let layout = self.layout_on(qualifiers, Words::PACKING | Words::ORDER, "a uniform block");
        self.open_fields(Some(name), name.pos, Some(self.default_layout.under(&layout)));
        Ok(())
    }

    /// Checks the qualifiers and the type of a member, and says whether it is row-major.
    pub(super) fn member(&mut self, name: &Token, ty: TypeId, row_major: bool) -> bool {
        let qualifiers = self.declaration.qualifiers;
        if self.shader.types.contents(ty).has_sampler {
            self.type_not_allowed(name, "a block's member", ty);
        }
        if !self.declaration.continues {
            if let Some(keyword) = qualifiers.besides_uniform() {
                self.error(name.pos, SemaError::MisplacedQualifier(keyword, "a block's member"));
            }
            self.layout_on(qualifiers, Words::ORDER, "a block's member");
        }
        self.layout.row_major.filter(|_| qualifiers.has_layout).unwrap_or(row_major)
    }

    /// The declarator after a block's braces, or with no `name` the lack of one.
    #[inline(never)]
    pub(super) fn declare_block(
        &mut self,
        name: Option<&Token>,
        size: Option<Size>,
        init: Option<ExprId>,
    ) -> VariableId {
        let (block, pos) =
            (self.declaration.specifier.ty, name.map_or(self.declaration.specifier.pos, |name| name.pos));
        if std::mem::replace(&mut self.declaration.continues, true) {
            self.error(pos, SemaError::SecondInstance);
        } else if let Some(name) = name.filter(|_| init.is_some()) {
            self.error(pos, SemaError::InitialiserNotAllowed(self.text(name.symbol()), "a uniform block"));
        }
        let ty = size.map_or(block, |size| self.array_type(block, size));
        let ty = self.close_size(ty, None, pos);
        let variable =
            self.shader.variables.push(Variable::new(name.map(Token::symbol), ty, None, Storage::Block, pos));
        match (name, self.shader.types.as_struct(block)) {
            (Some(name), _) => self.declare_name(name, Meaning::Variable(variable)),
            (None, Some(id)) => {
                let members = self.shader.types.structs[id].fields;
                self.scratch.nameless_blocks.push((members.start(), variable));
                for member in members.ids() {
                    let Field { name, pos, .. } = self.shader.types.fields[member];
                    self.bind_new(name, pos, Meaning::Member(member));
                }
            }
            (None, None) => {}
        }
        self.add_statement(StmtKind::Declare { variable, init: None, continues: false }, pos);
        variable
    }

    /// The name of a member of a block that has no instance name.
    pub(super) fn mention_member(&mut self, member: Id<Field>, pos: Pos) -> ExprId {
        let blocks = &self.scratch.nameless_blocks;
        let (_, variable) = blocks[blocks.partition_point(|(first, _)| first.index() <= member.index()) - 1];
        self.shader.variables[variable].mentions += 1;
        let block = self.add_leaf(
            ExprKind::Variable(variable),
            self.shader.variables[variable].ty,
            pos,
            None,
            ExprFlags::empty(),
        );
        let Field { ty, precision, .. } = self.shader.types.fields[member];
        self.add(
            ExprKind::Field(block, member),
            ty,
            pos,
            Inherited::of(&self.shader.exprs[block]).with_precision(precision),
        )
    }

    /// Rejects a block's instance where only a value will do.
    #[inline]
    pub(super) fn check_is_value(&mut self, ty: TypeId, pos: Pos) -> bool {
        let is_block = ty.is_aggregate() && self.shader.types.is_block(ty);
        if is_block {
            self.error(pos, SemaError::BlockAsValue(self.shader.type_name(ty)));
        }
        !is_block
    }
}
