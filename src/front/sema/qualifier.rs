//! Qualifiers, default precisions and invariance.

use super::Sema;
use super::error::SemaError;
use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{Expr, ExprKind, StmtKind, Storage, TypeId};

/// The qualifiers before a type. Each place checks which of them it allows.
#[derive(Clone, Copy)]
pub(super) struct Qualifiers {
    pub invariant: bool,
    /// `const`, `attribute`, `uniform` or `varying`.
    pub storage: Option<Storage>,
    /// `in`, `out` or `inout`.
    pub direction: Option<Storage>,
    pub precision: Option<Precision>,
}

impl Qualifiers {
    pub const NONE: Qualifiers = Qualifiers { invariant: false, storage: None, direction: None, precision: None };

    /// The first one that is not a precision.
    pub(super) fn first_keyword(self) -> Option<&'static str> {
        if self.invariant { Some("invariant") } else { self.storage.or(self.direction).map(keyword) }
    }
}

pub(super) fn keyword(storage: Storage) -> &'static str {
    match storage {
        Storage::Attribute => "attribute",
        Storage::Uniform => "uniform",
        Storage::Varying => "varying",
        Storage::In => "in",
        Storage::Out => "out",
        Storage::InOut => "inout",
        _ => "const",
    }
}

const ATTRIBUTE: Symbol = Symbol::known("attribute");
const CONST: Symbol = Symbol::known("const");
const UNIFORM: Symbol = Symbol::known("uniform");
const VARYING: Symbol = Symbol::known("varying");
const IN: Symbol = Symbol::known("in");
const OUT: Symbol = Symbol::known("out");
const INOUT: Symbol = Symbol::known("inout");
const LOWP: Symbol = Symbol::known("lowp");
const MEDIUMP: Symbol = Symbol::known("mediump");
const HIGHP: Symbol = Symbol::known("highp");

fn precision_of(word: Symbol) -> Option<Precision> {
    match word {
        LOWP => Some(Precision::Low),
        MEDIUMP => Some(Precision::Medium),
        HIGHP => Some(Precision::High),
        _ => None,
    }
}

impl Sema<'_> {
    /// Adds one more. The order is storage, direction, precision.
    pub fn qualifier(&mut self, next: &Token) {
        let Qualifiers { storage, direction, precision, .. } = &mut self.qualifiers;
        let had_precision = precision.is_some();
        let is_misplaced = match next.symbol() {
            ATTRIBUTE => storage.replace(Storage::Attribute).or(*direction).is_some(),
            CONST => storage.replace(Storage::Const).or(*direction).is_some(),
            UNIFORM => storage.replace(Storage::Uniform).or(*direction).is_some(),
            VARYING => storage.replace(Storage::Varying).or(*direction).is_some(),
            IN => direction.replace(Storage::In).is_some(),
            OUT => direction.replace(Storage::Out).is_some(),
            INOUT => direction.replace(Storage::InOut).is_some(),
            word => std::mem::replace(precision, precision_of(word)).is_some(),
        };
        if is_misplaced || had_precision {
            self.name_error(next, SemaError::QualifierOrder);
        } else if next.symbol() == HIGHP && self.shader.language.web {
            // Hosts such as zenilib never say that they have `highp`, so GLES2 lets this pass.
            self.check_high_precision(next.pos);
        }
    }

    /// `invariant`, and the qualifier after it.
    pub fn invariant_qualifier(&mut self, next: &Token) {
        self.qualifiers.invariant = true;
        self.qualifier(next);
    }

    fn check_high_precision(&mut self, pos: Pos) {
        if self.shader.language.best_precision() < Precision::High {
            self.error_once(HIGHP, pos, SemaError::HighPrecisionUnsupported);
        }
    }

    pub fn default_precision(&mut self, qualifier: &Token, keyword: &Token) {
        let Some(precision) = precision_of(qualifier.symbol()) else {
            return self.name_error(qualifier, SemaError::NotAPrecision);
        };
        if precision == Precision::High {
            self.check_high_precision(qualifier.pos);
        }
        let ty = self.built_in_type(keyword);
        match self.scratch.scopes.precision_of(ty) {
            Some(default) if ty.is_scalar() || ty.is_sampler() => *default = Some(precision),
            _ if ty == TypeId::ERROR => {}
            _ => self.name_error(keyword, SemaError::DefaultPrecisionType),
        }
        self.add_statement(StmtKind::DefaultPrecision, qualifier.pos);
    }

    /// One name of `invariant a, b;`.
    pub fn invariant(&mut self, name: &Token) {
        if self.is_in_function() {
            return self.name_error(name, SemaError::InvariantInFunction);
        }
        let mention = self.name(name);
        let variable = match self.shader.exprs[mention] {
            Expr { ty: TypeId::ERROR, .. } => return,
            Expr { kind: ExprKind::Variable(variable), .. } => variable,
            _ => return self.name_error(name, SemaError::CannotBeInvariant),
        };
        self.shader.variables[variable].mentions -= 1;
        let allowed = match self.shader.variables[variable].storage {
            Storage::BuiltIn(built_in) => built_in.may_be_invariant(),
            storage => storage == Storage::Varying,
        };
        if !allowed {
            self.name_error(name, SemaError::CannotBeInvariant);
        } else if self.shader.variables[variable].mentions > 0 {
            self.name_error(name, SemaError::InvariantAfterUse);
        }
        self.add_statement(StmtKind::Invariant(variable), name.pos);
    }
}
