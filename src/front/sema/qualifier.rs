//! Qualifiers, default precisions and invariance.

use super::Sema;
use super::error::SemaError;
use super::scope::Meaning;
use crate::api::{Precision, Stage};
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
    /// `flat`, or else `smooth`.
    pub flat: Option<bool>,
    pub centroid: bool,
    pub has_layout: bool,
    pub last: Rank,
}

/// The order of qualifiers. `layout` has the place of the three before it, so it cannot stand with those.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    None,
    Invariant,
    Interpolation,
    Centroid,
    Layout,
    Storage,
    Direction,
    Precision,
}

impl Qualifiers {
    pub const NONE: Qualifiers = Qualifiers {
        invariant: false,
        storage: None,
        direction: None,
        precision: None,
        flat: None,
        centroid: false,
        has_layout: false,
        last: Rank::None,
    };

    /// The first one that is not a precision.
    pub fn first_keyword(self) -> Option<&'static str> {
        self.outer_keyword().or(self.storage.or(self.direction).map(keyword))
    }

    /// The first one that stands before the storage.
    pub fn outer_keyword(self) -> Option<&'static str> {
        self.invariant.then_some("invariant").or(self.interpolation_keyword()).or(self.has_layout.then_some("layout"))
    }

    pub fn interpolation_keyword(self) -> Option<&'static str> {
        self.flat.map(|flat| if flat { "flat" } else { "smooth" }).or(self.centroid.then_some("centroid"))
    }

    /// The first one that is not `uniform`, `layout` or a precision.
    pub fn besides_uniform(self) -> Option<&'static str> {
        let storage = self.storage.filter(|&storage| storage != Storage::Uniform);
        Qualifiers { storage, has_layout: false, ..self }.first_keyword()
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
const FLAT: Symbol = Symbol::known("flat");
const SMOOTH: Symbol = Symbol::known("smooth");
const CENTROID: Symbol = Symbol::known("centroid");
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
    pub fn qualifier(&mut self, next: &Token) {
        fn set<T>(place: &mut T, value: T, rank: Rank) -> Rank {
            *place = value;
            rank
        }
        let Qualifiers { storage, direction, precision, flat, centroid, last, .. } = &mut self.qualifiers;
        let rank = match next.symbol() {
            ATTRIBUTE => set(storage, Some(Storage::Attribute), Rank::Storage),
            CONST => set(storage, Some(Storage::Const), Rank::Storage),
            UNIFORM => set(storage, Some(Storage::Uniform), Rank::Storage),
            VARYING => set(storage, Some(Storage::Varying), Rank::Storage),
            IN => set(direction, Some(Storage::In), Rank::Direction),
            OUT => set(direction, Some(Storage::Out), Rank::Direction),
            INOUT => set(direction, Some(Storage::InOut), Rank::Direction),
            word @ (FLAT | SMOOTH) => set(flat, Some(word == FLAT), Rank::Interpolation),
            CENTROID => set(centroid, true, Rank::Centroid),
            word => set(precision, precision_of(word), Rank::Precision),
        };
        if rank <= std::mem::replace(last, rank) {
            self.name_error(next, SemaError::QualifierOrder);
        } else if next.symbol() == HIGHP && !self.shader.language.tolerates_high {
            self.check_high_precision(next.pos);
        }
    }

    /// `invariant`, and the qualifier after it.
    pub fn invariant_qualifier(&mut self, next: &Token) {
        (self.qualifiers.invariant, self.qualifiers.last) = (true, Rank::Invariant);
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
            Some(default) if ty == TypeId::FLOAT || ty == TypeId::INT || ty.is_sampler() => *default = Some(precision),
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
        let language = self.shader.language;
        let refusal = if language.is_300() { SemaError::OnlyOutputsInvariant } else { SemaError::CannotBeInvariant };
        if matches!(self.scratch.scopes.meaning(name.symbol()), Meaning::Struct(_)) {
            return self.name_error(name, refusal);
        }
        let mention = self.name(name);
        let variable = match self.shader.exprs[mention] {
            Expr { ty: TypeId::ERROR, .. } => return,
            Expr { kind: ExprKind::Variable(variable), .. } => variable,
            _ => return self.name_error(name, refusal),
        };
        self.shader.variables[variable].mentions -= 1;
        let allowed = match self.shader.variables[variable].storage {
            Storage::BuiltIn(built_in) => built_in.may_be_invariant(&language),
            Storage::Varying => language.stage == Stage::Vertex || !language.is_300(),
            storage => storage == Storage::FragmentOutput,
        };
        if !allowed {
            self.name_error(name, refusal);
        } else if self.shader.variables[variable].mentions > 0 {
            self.name_error(name, SemaError::InvariantAfterUse);
        }
        self.add_statement(StmtKind::Invariant(variable), name.pos);
    }
}
