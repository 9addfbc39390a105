//! Scopes: what each name means here, and the default precisions.
//!
//! A table by symbol holds the innermost meaning, so a lookup is one load. Declaring logs what it
//! hides, and leaving a scope puts that back.

use super::Sema;
use super::error::{FIRST_DECLARED, SemaError};
use crate::api::{Precision, Stage};
use crate::base::arena::{Id, clear_for};
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{Field, FunctionId, ScalarKind, Shader, StructId, TypeId, VariableId};
use crate::lang::Language;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Nothing,
    Variable(VariableId),
    Struct(TypeId),
    /// The name's first overload.
    Function(FunctionId),
    /// The name of a uniform block, which nothing can use.
    Block(StructId),
    /// A member of a block that has no instance name.
    Member(Id<Field>),
    /// Undeclared, and already reported.
    Reported,
}

impl Meaning {
    pub fn noun(self) -> Option<&'static str> {
        match self {
            Meaning::Variable(_) | Meaning::Member(_) => Some("variable"),
            Meaning::Block(_) => Some("block's name"),
            Meaning::Struct(_) => Some("type"),
            Meaning::Function(_) => Some("function"),
            Meaning::Nothing | Meaning::Reported => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Global,
    /// A function's parameters and body.
    Function,
    Block,
    Switch,
    /// A branch of an `if`, or the body of a `do`.
    Branch,
    /// The header of a `for` or `while`, and its body.
    Loop,
    /// The braces of such a body, which declare into the header's scope.
    LoopBody,
}

/// For `float`, `int` and each sampler.
type DefaultPrecisions = [Option<Precision>; 2 + TypeId::SAMPLER_COUNT];

/// By type: its place among those, or one past any.
static PRECISION_PLACES: [u8; TypeId::PRIMITIVE_COUNT + TypeId::SAMPLER_COUNT] = {
    let (mut places, mut index) = ([0; _], 0);
    while index < places.len() {
        places[index] = match TypeId::from_index(index).scalar_kind() {
            Some(ScalarKind::Float) => 0,
            Some(ScalarKind::Int | ScalarKind::Uint) => 1,
            Some(ScalarKind::Bool) => u8::MAX,
            None => (2 + index - TypeId::PRIMITIVE_COUNT) as u8,
        };
        index += 1;
    }
    places
};

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub kind: ScopeKind,
    /// What tells it apart from the scopes around it.
    level: u16,
    /// Where its statements start on the stack.
    pub first_statement: u32,
    first_hidden: u32,
    precisions: DefaultPrecisions,
}

impl Default for Scope {
    fn default() -> Self {
        Scope { kind: ScopeKind::Global, level: 1, first_statement: 0, first_hidden: 0, precisions: [None; _] }
    }
}

#[derive(Clone, Copy)]
struct Binding {
    meaning: Meaning,
    /// That of the scope that declares it, or 0.
    level: u16,
}

#[derive(Default)]
pub(super) struct Scopes {
    /// By symbol.
    bindings: Vec<Binding>,
    hidden: Vec<(Symbol, Binding)>,
    pub current: Scope,
    outer: Vec<Scope>,
}

impl Scopes {
    pub fn reset(&mut self, symbols: usize, usual_declarations: usize, stage: Stage) {
        self.unwind(0);
        self.outer.clear();
        clear_for(&mut self.hidden, usual_declarations);
        if self.bindings.len() < symbols {
            self.bindings.resize(symbols, Binding { meaning: Meaning::Nothing, level: 0 });
        }
        self.current = Scope::default();
        // The samplers that 3.00 adds have none.
        for ty in [TypeId::SAMPLER_2D, TypeId::SAMPLER_CUBE, TypeId::SAMPLER_EXTERNAL, TypeId::SAMPLER_2D_RECT] {
            self.precision_of(ty).into_iter().for_each(|default| *default = Some(Precision::Low));
        }
        let (float, int) = match stage {
            Stage::Vertex => (Some(Precision::High), Some(Precision::High)),
            Stage::Fragment => (None, Some(Precision::Medium)),
        };
        self.current.precisions[..2].copy_from_slice(&[float, int]);
    }

    /// How many scopes lie between here and the top level.
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    pub fn enter(&mut self, kind: ScopeKind, first_statement: usize) {
        let outer = self.current;
        self.outer.push(outer);
        let level = outer.level + u16::from(kind != ScopeKind::LoopBody);
        let (first_statement, first_hidden) = (first_statement as u32, self.hidden.len() as u32);
        self.current = Scope { kind, level, first_statement, first_hidden, ..outer };
    }

    pub fn leave(&mut self) -> Scope {
        self.unwind(self.current.first_hidden as usize);
        std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default())
    }

    fn unwind(&mut self, len: usize) {
        for &(name, binding) in self.hidden[len..].iter().rev() {
            self.bindings[name.index()] = binding;
        }
        self.hidden.truncate(len);
    }

    #[inline]
    pub fn meaning(&self, name: Symbol) -> Meaning {
        self.bindings[name.index()].meaning
    }

    pub fn is_declared_here(&self, name: Symbol) -> bool {
        self.bindings[name.index()].level == self.current.level
    }

    /// Gives `name` a meaning until the current scope ends.
    #[inline]
    pub fn bind(&mut self, name: Symbol, meaning: Meaning) {
        let level = if matches!(meaning, Meaning::Reported) { 0 } else { self.current.level };
        let hidden = std::mem::replace(&mut self.bindings[name.index()], Binding { meaning, level });
        self.hidden.push((name, hidden));
    }

    /// The names that are declared, innermost first.
    pub fn visible(&self) -> impl Iterator<Item = Symbol> {
        self.hidden.iter().rev().map(|&(name, _)| name)
    }

    /// Where the default precision of a type is kept, if it takes a precision.
    #[inline]
    pub fn precision_of(&mut self, ty: TypeId) -> Option<&mut Option<Precision>> {
        self.current.precisions.get_mut(usize::from(*PRECISION_PLACES.get(ty.index())?))
    }
}

impl Sema<'_> {
    #[inline]
    pub(super) fn declare_name(&mut self, name: &Token, meaning: Meaning) {
        self.check_prefix(name);
        self.bind_new(name.symbol(), name.pos, meaning);
    }

    #[inline]
    pub(super) fn bind_new(&mut self, name: Symbol, pos: Pos, meaning: Meaning) {
        if self.scratch.scopes.is_declared_here(name) {
            self.report_redefinition(name, pos);
        }
        self.scratch.scopes.bind(name, meaning);
    }

    #[cold]
    fn report_redefinition(&mut self, name: Symbol, pos: Pos) {
        let Shader { variables, functions, types, .. } = &self.shader;
        let first = match self.scratch.scopes.meaning(name) {
            Meaning::Variable(id) => Some(variables[id].pos),
            Meaning::Function(id) => functions.items().get(id.index()).map(|function| function.pos),
            Meaning::Struct(ty) => types.as_struct(ty).map(|id| types.structs[id].pos),
            Meaning::Block(id) => Some(types.structs[id].pos),
            Meaning::Member(id) => Some(types.fields[id].pos),
            Meaning::Nothing | Meaning::Reported => None,
        };
        self.error(pos, SemaError::Redefinition(self.text(name)));
        first.into_iter().for_each(|first| self.log.relate(first, FIRST_DECLARED));
    }

    #[inline(always)]
    pub(super) fn check_prefix(&mut self, name: &Token) {
        let Language { web, css, .. } = self.shader.language;
        let prefix = match self.shader.names.first_bytes(name.symbol()) {
            [b'g', b'l', b'_', ..] => "gl_",
            [b'w', b'e', b'b', b'g', b'l', b'_', ..] if web => "webgl_",
            [b'_', b'w', b'e', b'b', b'g', b'l', b'_', ..] if web => "_webgl_",
            [b'c', b's', b's', b'_', ..] if css => "css_",
            _ => return,
        };
        self.error(name.pos, SemaError::ReservedPrefix(self.text(name.symbol()), prefix));
    }
}
