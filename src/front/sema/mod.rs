//! Semantic analysis: the grammar's actions, which check each construct and build its IR.
//!
//! After an error the construct gets [`TypeId::ERROR`], which every rule then lets pass, so one
//! mistake gives one message and checking goes on.

mod call;
mod constant;
mod constructor;
mod declaration;
mod error;
mod expression;
mod function;
mod initialiser;
mod lvalue;
mod operator;
mod postfix;
mod precedence;
mod primary;
mod qualifier;
mod scope;
mod statement;
mod structure;
mod suggest;

use std::collections::{HashMap, HashSet};

pub(crate) use call::Callee;
pub(crate) use precedence::Chain;
pub(crate) use statement::Ladder;

use crate::api::Resources;
use crate::base::arena::Id;
use crate::base::diagnostic::{Failed, Log, Outcome};
use crate::base::intern::Symbol;
use crate::base::limits;
use crate::base::source::Pos;
use crate::front::preprocess::{Token, Unit};
use crate::ir::*;
use error::SemaError;

type Map<K, V> = HashMap<K, V, foldhash::fast::RandomState>;

/// The stacks and tables of constructs that are still being parsed.
#[derive(Default)]
pub(crate) struct Scratch {
    scopes: scope::Scopes,
    operators: Vec<precedence::Pending>,
    arguments: Vec<ExprId>,
    statements: Vec<Stmt>,
    arms: Vec<Arm>,
    loops: Vec<Loop>,
    /// Every overload but a name's first, by a hash of its name and parameter types.
    overloads: Map<u64, FunctionId>,
    /// The fields of large structs, beyond those that a scan finds.
    distant_fields: Map<(Id<Field>, Symbol), Id<Field>>,
    /// By function: whether it has had a prototype.
    prototyped: Vec<bool>,
    /// Each constant struct that is a field of another, in order, with the constructor that made it.
    constant_fields: Vec<(ExprId, ExprId)>,
    /// The words whose mistake is in the log: a missing built-in or extension, or a function with a faulty header.
    faulted: HashSet<Symbol, foldhash::fast::RandomState>,
}

/// Holds the shader and the scratch by value, which saves an indirection in every action.
pub(crate) struct Sema<'a> {
    shader: Shader,
    scratch: Scratch,
    unit: &'a Unit<'a>,
    resources: &'a Resources,
    log: &'a mut Log,
    /// The brackets and prefix operators that are open.
    brackets: usize,
    /// Those read since the last type.
    qualifiers: qualifier::Qualifiers,
    declaration: declaration::Declaration,
    open_struct: Option<structure::OpenStruct>,
    signature: function::Signature,
    body: Option<function::Body>,
    /// Whether a call has gone to a function that had no body yet.
    called_forward: bool,
    /// Whichever of `gl_FragColor` and `gl_FragData` has been written.
    colour_output: Option<BuiltInVariable>,
    /// The stand-in for the `S` of the last `S;`.
    lone_struct_name: Option<ExprId>,
    /// Against [`limits::CONSTANT_WORK`].
    constant_work: usize,
}

impl<'a> Sema<'a> {
    pub fn new(
        unit: &'a Unit<'a>,
        mut shader: Shader,
        resources: &'a Resources,
        mut scratch: Scratch,
        log: &'a mut Log,
    ) -> Self {
        scratch.scopes.reset(shader.names.len(), shader.language.stage);
        scratch.operators.clear();
        scratch.arguments.clear();
        scratch.statements.clear();
        scratch.arms.clear();
        scratch.loops.clear();
        scratch.overloads.clear();
        scratch.distant_fields.clear();
        scratch.prototyped.clear();
        scratch.constant_fields.clear();
        scratch.faulted.clear();
        // Typical shares, which spare a new handle most of its reallocations.
        shader.exprs.clear_for(unit.tokens.len() * 5 / 8);
        shader.stmts.clear_for(unit.tokens.len() / 8);
        shader.variables.clear_for(unit.tokens.len() / 12);
        Sema {
            shader,
            scratch,
            unit,
            resources,
            log,
            brackets: 0,
            qualifiers: qualifier::Qualifiers::NONE,
            declaration: declaration::Declaration::NONE,
            open_struct: None,
            signature: function::Signature::NONE,
            body: None,
            called_forward: false,
            colour_output: None,
            lone_struct_name: None,
            constant_work: 0,
        }
    }

    pub fn is_in_function(&self) -> bool {
        self.body.is_some()
    }

    pub fn finish_shader(mut self) -> (Shader, Scratch) {
        self.shader.summary.globals = self.take_statements(0);
        (self.shader, self.scratch)
    }

    /// Counts a bracket or prefix operator. Failing ends the parse.
    #[inline]
    pub fn open<'t>(&mut self, token: &'t Token) -> Outcome<&'t Token> {
        self.brackets += 1;
        self.check_nesting(token.pos).map(|()| token)
    }

    #[inline]
    pub fn close(&mut self, inner: ExprId) -> ExprId {
        self.brackets -= 1;
        inner
    }

    #[inline]
    fn check_nesting(&mut self, pos: Pos) -> Outcome {
        if self.brackets + self.scratch.scopes.depth() > limits::NESTING.max {
            return Err(self.log.error(pos, &limits::NESTING));
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn error(&mut self, pos: Pos, error: SemaError) -> Failed {
        self.log.error(pos, &error)
    }

    /// For a mistake that is made once, but shows wherever the shader needs `word`.
    #[cold]
    #[inline(never)]
    fn error_once(&mut self, word: Symbol, pos: Pos, error: SemaError) {
        if self.scratch.faulted.insert(word) {
            self.error(pos, error);
        }
    }

    fn text(&self, name: Symbol) -> String {
        self.shader.names.text(name).to_owned()
    }

    /// Logs an error about a name.
    #[cold]
    #[inline(never)]
    fn name_error(&mut self, name: &Token, error: fn(String) -> SemaError) {
        self.error(name.pos, error(self.text(name.symbol())));
    }

    /// Notes a use of an extension that needs a directive.
    fn use_extension(&mut self, extension: Extension, feature: &'static str, pos: Pos) {
        self.shader.summary.extensions[extension as usize].used = true;
        match self.unit.extensions.behaviour_at(extension, pos) {
            Behaviour::Require | Behaviour::Enable => {}
            Behaviour::Warn => self.log.warning(pos, &SemaError::ExtensionInUse(feature, extension.name())),
            Behaviour::Disable if !self.shader.language.supports(extension) => self.error_once(
                extension.symbol(),
                pos,
                SemaError::ExtensionUnsupported(feature.to_owned(), extension.name()),
            ),
            Behaviour::Disable => {
                self.error_once(extension.symbol(), pos, SemaError::ExtensionDisabled(feature, extension.name()))
            }
        }
    }
}
