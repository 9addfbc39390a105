//! Semantic analysis: the grammar's actions, which check each construct and build its IR.
//!
//! After an error the construct gets [`TypeId::ERROR`], which every rule then lets pass, so one
//! mistake gives one message and checking goes on.

mod array;
mod block;
mod built_in;
mod call;
mod constant;
mod constructor;
mod conversion;
mod declaration;
mod error;
mod expression;
mod extension;
mod foreign;
mod function;
mod initialiser;
mod interface;
mod layout;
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
mod switch;

use std::collections::{HashMap, HashSet};
use std::mem;

pub(crate) use array::Size;
pub(crate) use call::Callee;
pub(crate) use precedence::Chain;
pub(crate) use statement::Ladder;

use super::feed::Feed;
use crate::api::Resources;
use crate::base::arena::{FIRST_ROOM, Id, clear_for};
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
    switches: Vec<switch::OpenSwitch>,
    /// The labels of those, with no value for `default`.
    labels: Vec<(Option<u32>, Pos)>,
    /// The structs whose name has had a mark put after it, until the grammar has read the whole type.
    marked_structs: Vec<declaration::Specifier>,
    /// The chains in which such a name stands, until its constructor is whole.
    suspended_chains: Vec<Chain>,
    /// The types of the array constructors that are open.
    open_arrays: Vec<declaration::Specifier>,
    /// In order, each block with no instance name, by its first member.
    nameless_blocks: Vec<(Id<Field>, VariableId)>,
    fragment_outputs: Vec<VariableId>,
    /// Every overload but a name's first, by a hash of its name and parameter types.
    overloads: Map<u64, FunctionId>,
    /// The fields of large structs, beyond those that a scan finds.
    distant_fields: Map<(Id<Field>, Symbol), Id<Field>>,
    /// By function: whether it has had a prototype.
    prototyped: Vec<bool>,
    /// Each constant struct or array that is a part of another, in order, with the constructor that made it.
    constant_parts: Vec<(ExprId, ExprId)>,
    /// The words whose mistake is in the log: a missing built-in or extension, or a function with a faulty header.
    faulted: HashSet<Symbol, foldhash::fast::RandomState>,
}

/// Holds the shader and the scratch by value, which saves an indirection in every action.
pub(crate) struct Sema<'a> {
    shader: Shader,
    scratch: Scratch,
    unit: &'a Unit<'a>,
    feed: &'a Feed<'a>,
    resources: &'a Resources,
    log: &'a mut Log,
    /// The brackets and prefix operators that are open.
    brackets: usize,
    /// How many expression nodes there were at the last statement.
    settled_nodes: usize,
    /// Those read since the last type.
    qualifiers: qualifier::Qualifiers,
    /// The last `layout`, if `qualifiers` or `declaration` says that it has one.
    layout: layout::Layout,
    /// What `layout(...) uniform;` has said so far.
    default_layout: layout::BlockDefaults,
    declaration: declaration::Declaration,
    open_struct: Option<structure::OpenStruct>,
    signature: function::Signature,
    body: Option<function::Body>,
    /// Whether a call has gone to a function that had no body yet.
    called_forward: bool,
    /// The stand-in for the `S` of the last `S;`.
    lone_struct_name: Option<ExprId>,
    /// Against [`limits::CONSTANT_WORK`].
    constant_work: usize,
}

impl<'a> Sema<'a> {
    #[inline(always)]
    pub fn new(
        unit: &'a Unit<'a>,
        feed: &'a Feed<'a>,
        shader: &mut Shader,
        resources: &'a Resources,
        scratch: &mut Scratch,
        log: &'a mut Log,
    ) -> Self {
        scratch.scopes.reset(shader.names.len(), unit.tokens.len() / 16, shader.language.stage);
        clear_for(&mut scratch.operators, FIRST_ROOM);
        clear_for(&mut scratch.arguments, FIRST_ROOM);
        clear_for(&mut scratch.statements, FIRST_ROOM);
        scratch.arms.clear();
        scratch.loops.clear();
        scratch.switches.clear();
        scratch.labels.clear();
        scratch.marked_structs.clear();
        scratch.suspended_chains.clear();
        scratch.open_arrays.clear();
        scratch.nameless_blocks.clear();
        scratch.fragment_outputs.clear();
        scratch.overloads.clear();
        scratch.distant_fields.clear();
        clear_for(&mut scratch.prototyped, FIRST_ROOM);
        scratch.constant_parts.clear();
        scratch.faulted.clear();
        // Typical shares, which spare a new handle most of its reallocations.
        shader.exprs.clear_for(unit.tokens.len() / 2);
        shader.stmts.clear_for(unit.tokens.len() / 6);
        shader.functions.clear_for(unit.tokens.len() / 64);
        shader.variables.clear_for(unit.tokens.len() / 12);
        shader.operands.clear_for(unit.tokens.len() / 6);
        shader.scalars.clear_for(unit.tokens.len() / 8);
        let default_layout = layout::BlockDefaults::new(&shader.language);
        Sema {
            shader: mem::take(shader),
            scratch: mem::take(scratch),
            unit,
            feed,
            resources,
            log,
            brackets: 0,
            settled_nodes: 0,
            qualifiers: qualifier::Qualifiers::NONE,
            layout: layout::Layout::NONE,
            default_layout,
            declaration: declaration::Declaration::NONE,
            open_struct: None,
            signature: function::Signature::NONE,
            body: None,
            called_forward: false,
            lone_struct_name: None,
            constant_work: 0,
        }
    }

    /// Says that `words` stood in statements that a syntax error took out, so that their lack is no new mistake.
    pub fn excuse(&mut self, words: &[Symbol]) {
        self.scratch.faulted.extend(words);
    }

    fn is_excused(&self, word: Symbol) -> bool {
        self.scratch.faulted.contains(&word)
    }

    pub fn is_in_function(&self) -> bool {
        self.body.is_some()
    }

    pub fn finish_shader(&mut self) {
        self.check_fragment_outputs();
        self.shader.summary.globals = self.take_statements(0);
    }

    #[inline(always)]
    pub fn give_back(self, shader: &mut Shader, scratch: &mut Scratch) {
        *shader = self.shader;
        *scratch = self.scratch;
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

    /// For a mistake that is made once, but shows wherever the shader needs `word`. Says whether it logged it.
    #[cold]
    #[inline(never)]
    fn error_once(&mut self, word: Symbol, pos: Pos, error: SemaError) -> bool {
        let is_first = self.scratch.faulted.insert(word);
        if is_first {
            self.error(pos, error);
        }
        is_first
    }

    /// Fails, with an error, unless the shader is GLSL ES 3.00. `instead` is the way to do it in 1.00.
    fn needs_300(&mut self, pos: Pos, feature: &'static str, instead: &'static str) -> Outcome {
        if self.shader.language.is_300() {
            Ok(())
        } else {
            Err(self.error(pos, SemaError::NeedsLaterVersion { feature, instead }))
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
}
