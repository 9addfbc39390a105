//! Suggests the conversion that GLSL ES does not make by itself.

use super::Sema;
use crate::base::diagnostic::Edit;
use crate::front::extent::{Extent, Tokens};
use crate::front::preprocess::TokenFlags;
use crate::ir::{BinaryOp, BuiltIn, ExprId, FunctionId, Operands, ScalarKind, TypeId, binary_type};
use crate::lang::Lexeme;

/// An expression that starts further back than this many tokens gets advice, but no replacement.
const WINDOW: usize = 512;

/// `ty` with floats for its components.
fn as_floats(ty: TypeId) -> TypeId {
    if ty.is_integer() { TypeId::vector(ScalarKind::Float, ty.rows()) } else { ty }
}

impl Sema<'_> {
    /// Gives the error just logged a fix that makes `value` a `wanted`, if one conversion will.
    #[cold]
    pub(super) fn suggest_conversion(&mut self, value: ExprId, wanted: TypeId) {
        let (found, name) = (self.shader.exprs[value].ty, self.shader.type_name(wanted));
        if !found.is_primitive()
            || !wanted.is_primitive()
            || found.is_matrix() != wanted.is_matrix() && !found.is_scalar()
        {
            return;
        }
        let read = self.unit.tokens.len().saturating_sub(self.feed.unread());
        let tokens = &self.unit.tokens[read.saturating_sub(WINDOW)..read];
        let root = tokens.iter().rposition(|token| token.pos == self.shader.exprs[value].pos);
        let extent = root.filter(|&root| !tokens[root].flags.contains(TokenFlags::FROM_MACRO));
        let extent = extent.and_then(|root| Tokens(tokens).expression(root)).filter(|extent| extent.first > 0);
        let own = extent.as_ref().map_or(&[][..], |extent| &tokens[extent.first..=extent.last]);
        let is_plain_integer = match own {
            [number] => number.lexeme == Lexeme::Decimal || number.lexeme == Lexeme::Octal && number.value == 0,
            [sign, number] => sign.lexeme == Lexeme::Subtract && number.lexeme == Lexeme::Decimal,
            _ => false,
        };
        let is_vector_of_kind = !found.is_matrix() && !found.is_scalar() && found.scalar_kind() == wanted.scalar_kind();
        let (before, after) = match wanted {
            TypeId::FLOAT if is_plain_integer => (String::new(), ".0".to_owned()),
            TypeId::UINT if is_plain_integer => (String::new(), "u".to_owned()),
            _ if is_vector_of_kind && wanted.rows() < found.rows() => {
                let (open, close) =
                    if extent.as_ref().is_none_or(|extent| extent.is_postfix) { ("", "") } else { ("(", ")") };
                (open.to_owned(), format!("{close}.{}", &"xyzw"[..wanted.rows()]))
            }
            _ => {
                // A fourth component is nearly always an alpha or a `w`.
                let given = if found.is_vector() { found.rows() } else { wanted.rows() };
                let point = if wanted.scalar_kind() == Some(ScalarKind::Float) { ".0" } else { "" };
                let padding: String = (given..wanted.rows()).map(|index| format!(", {}{point}", index / 3)).collect();
                (format!("{name}("), padding + ")")
            }
        };
        let shown: String = match own {
            [_] | [_, _] => own.iter().map(|token| token.spelling(&self.shader.names)).collect(),
            _ => "...".to_owned(),
        };
        let description = match (shown.as_str(), before.as_str()) {
            ("...", "" | "(") => format!("select the components with '{}'", after.trim_start_matches(')')),
            _ => format!("write '{before}{shown}{after}'"),
        };
        let wrap = |Extent { first, last, .. }: Extent| Edit::Wrap {
            first: tokens[first].pos,
            last: tokens[last].pos,
            before,
            after,
        };
        self.log.suggest(description, extent.map(wrap));
    }

    /// The same, for the operands of an operator. An assignment can convert only its right one.
    #[cold]
    pub(super) fn suggest_operand(&mut self, op: BinaryOp, operands: [ExprId; 2], assigns: bool) {
        let [left, right] = operands.map(|id| self.shader.exprs[id].ty);
        let like_left =
            left.scalar_kind().filter(|_| right.is_integer()).map(|kind| TypeId::vector(kind, right.rows()));
        if !assigns && left.is_integer() && binary_type(op, as_floats(left), right).is_some() {
            self.suggest_conversion(operands[0], as_floats(left));
        } else if let Some(wanted) =
            like_left.filter(|&wanted| wanted.is_numeric() && binary_type(op, left, wanted).is_some())
        {
            self.suggest_conversion(operands[1], wanted);
        }
    }

    /// The same, for a call that would fit if its integers were floats. It mends the first of them.
    #[cold]
    pub(super) fn suggest_argument(&mut self, own: Option<FunctionId>, built_in: Option<BuiltIn>, operands: Operands) {
        let (floats, language) = (self.types_of(operands).map(as_floats), &self.shader.language);
        let overload = built_in.and_then(|function| language.resolve(function, floats.clone()));
        let fits = overload.is_some_and(|overload| language.has(overload.availability))
            || own.is_some_and(|first| self.find_overload(first, floats.clone()).is_ok());
        drop(floats);
        let first =
            self.shader.operands[operands].iter().find(|&&argument| self.shader.exprs[argument].ty.is_integer());
        if let Some(&argument) = first.filter(|_| fits) {
            self.suggest_conversion(argument, as_floats(self.shader.exprs[argument].ty));
        }
    }
}
