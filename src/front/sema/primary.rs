//! Literals and names.

use super::Sema;
use super::error::SemaError;
use super::scope::{Meaning, ScopeKind};
use super::suggest::Wanted;
use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::{Token, TokenFlags};
use crate::ir::*;
use crate::lang::{BuiltInConstant, VariableType};
use crate::lang::{Lexeme, Terminal};

impl Sema<'_> {
    pub fn literal(&mut self, token: &Token) -> ExprId {
        let (ty, value) = match token.lexeme {
            Lexeme::Float => (TypeId::FLOAT, Scalar::from_bits(token.value)),
            Lexeme::Name => (TypeId::BOOL, (token.symbol() == const { Symbol::known("true") }).into()),
            _ => (TypeId::INT, Scalar::from_bits(token.value)),
        };
        if token.flags.contains(TokenFlags::OVERFLOWED) {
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
    fn mention(&mut self, id: VariableId, pos: Pos) -> ExprId {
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

    /// A built-in, or a mistake.
    #[inline(never)]
    fn other_name(&mut self, name: &Token) -> ExprId {
        let language = self.shader.language;
        if let Some(built_in) = BuiltInVariable::from_symbol(name.symbol())
            && let availability = built_in.availability()
            && availability.css.is_none_or(|css| css == language.css)
        {
            if !language.has(availability) {
                self.report_unavailable(name, availability);
                return self.poisoned(name.pos);
            }
            if let Some(extension) = availability.extension {
                self.use_extension(extension, built_in.name(), name.pos);
            }
            let known = self.shader.built_in_variable(built_in);
            let variable = known.unwrap_or_else(|| self.add_built_in_variable(built_in, name.pos));
            return self.mention(variable, name.pos);
        }
        if let Some(constant) = BuiltInConstant::from_symbol(name.symbol())
            && language.has(constant.availability())
        {
            let value = constant.value(self.resources);
            return self.add_constant(TypeId::INT, &[value.into()], name.pos, Some(Precision::Medium));
        }
        if self.stands_alone(name) && self.named_type(name).is_some() {
            self.lone_struct_name = Some(self.shader.exprs.next_id());
            return self.poisoned(name.pos);
        }
        self.report_name(name, Wanted::Variable);
        self.poisoned(name.pos)
    }

    fn add_built_in_variable(&mut self, built_in: BuiltInVariable, pos: Pos) -> VariableId {
        let precision = built_in.precision(&self.shader.language);
        let ty = match built_in.ty() {
            VariableType::Basic(ty) => ty,
            VariableType::DrawBuffers => {
                self.shader.types.array(TypeId::VEC4, self.resources.max_draw_buffers.max(1) as u32)
            }
            VariableType::DepthRange => self.depth_range_type(pos),
        };
        let id = self.shader.variables.push(Variable::new(
            Some(built_in.symbol()),
            ty,
            precision,
            Storage::BuiltIn(built_in),
            pos,
        ));
        self.shader.summary.built_in_variables[built_in as usize] = Some(id);
        id
    }

    /// Whether `name` is a whole statement. The grammar reads the declaration `S;` as an expression.
    fn stands_alone(&self, name: &Token) -> bool {
        use Terminal::{CloseBrace, CloseParen, Do, Else, OpenBrace, Semicolon};
        let neighbours = self
            .unit
            .tokens
            .element_offset(name)
            .and_then(|index| self.unit.tokens.get(index.checked_sub(1)?..index + 2));
        let Some([before, _, after]) = neighbours else { return false };
        let in_loop_header = self.scratch.scopes.current.kind == ScopeKind::Loop && before.terminal == Semicolon;
        matches!(before.terminal, Semicolon | OpenBrace | CloseBrace | CloseParen | Else | Do)
            && after.terminal == Semicolon
            && !in_loop_header
    }
}
