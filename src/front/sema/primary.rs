//! Literals and names.

use super::Sema;
use super::declaration::Specifier;
use super::error::SemaError;
use super::scope::{Meaning, ScopeKind};
use super::suggest::Wanted;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::{Token, TokenFlags};
use crate::ir::*;
use crate::lang::{Lexeme, Terminal};

impl Sema<'_> {
    pub fn literal(&mut self, token: &Token) -> ExprId {
        let (ty, value) = match token.lexeme {
            Lexeme::Unsigned => (TypeId::UINT, Scalar::from_bits(token.value)),
            Lexeme::Float | Lexeme::SuffixedFloat => (TypeId::FLOAT, Scalar::from_bits(token.value)),
            Lexeme::Name => (TypeId::BOOL, (token.symbol() == const { Symbol::known("true") }).into()),
            _ => (TypeId::INT, Scalar::from_bits(token.value)),
        };
        if token.flags.contains(TokenFlags::OVERFLOWED) {
            if self.shader.language.is_300() {
                return self.reject(token.pos, SemaError::IntegerTooLong);
            }
            self.log.warning(token.pos, &SemaError::IntegerOverflow);
        }
        let value = self.shader.scalars.push(value);
        self.add_leaf(ExprKind::Constant { value, name: None }, ty, token.pos, None, ExprFlags::CONSTANT)
    }

    #[inline]
    pub fn name(&mut self, name: &Token) -> ExprId {
        match self.scratch.scopes.meaning(name.symbol()) {
            Meaning::Variable(variable) => self.mention(variable, name.pos),
            _ => self.other_name(name),
        }
    }

    #[inline]
    pub(super) fn mention(&mut self, id: VariableId, pos: Pos) -> ExprId {
        let variable = &mut self.shader.variables[id];
        variable.mentions += 1;
        let Variable { ty, precision, storage, .. } = *variable;
        if storage == Storage::Const {
            return self.mention_constant(id, pos);
        }
        self.add_leaf(ExprKind::Variable(id), ty, pos, precision, ExprFlags::empty())
    }

    #[inline(never)]
    fn mention_constant(&mut self, id: VariableId, pos: Pos) -> ExprId {
        let Variable { ty, precision, value, .. } = self.shader.variables[id];
        let kind = match value.map(|value| self.shader.exprs[value].kind) {
            Some(ExprKind::Constant { value, .. }) => ExprKind::Constant { value, name: Some(id) },
            Some(_) => ExprKind::Variable(id),
            None => return self.poisoned(pos),
        };
        self.add_leaf(kind, ty, pos, precision, ExprFlags::CONSTANT)
    }

    /// A block's member, a built-in, a struct that starts a type, or a mistake.
    #[inline(never)]
    fn other_name(&mut self, name: &Token) -> ExprId {
        if let Meaning::Member(member) = self.scratch.scopes.meaning(name.symbol()) {
            return self.mention_member(member, name.pos);
        }
        if let Some(built_in) = self.built_in_name(name) {
            return built_in;
        }
        let index = self.unit.tokens.element_offset(name).unwrap_or_default();
        match (self.named_type(name), self.unit.tokens.get(index + 1).map(|next| next.terminal)) {
            (Some(_), Some(Terminal::Semicolon)) if self.starts_statement(index) => {
                self.lone_struct_name = Some(self.shader.exprs.next_id());
            }
            (Some(ty), Some(next @ (Terminal::OpenBracket | Terminal::Comma)))
                if next == Terminal::OpenBracket || self.starts_statement(index) =>
            {
                self.scratch.marked_structs.push(Specifier::named(ty, name.pos));
                self.feed.mark_struct();
            }
            _ => self.report_name(name, Wanted::Variable),
        }
        self.poisoned(name.pos)
    }

    /// Whether a declaration could start at the token `index`, which the grammar has taken for an expression.
    fn starts_statement(&self, index: usize) -> bool {
        use Terminal::{CloseBrace, CloseParen, Colon, Do, Else, For, OpenBrace, OpenParen, Semicolon};
        match self.unit.tokens[..index] {
            [.., Token { terminal: For, .. }, Token { terminal: OpenParen, .. }] => true,
            [.., Token { terminal: Semicolon, .. }] => self.scratch.scopes.current.kind != ScopeKind::Loop,
            [.., Token { terminal: Colon, .. }] => self.scratch.operators.is_empty(),
            [.., Token { terminal: OpenBrace | CloseBrace | CloseParen | Else | Do, .. }] => true,
            _ => false,
        }
    }
}
