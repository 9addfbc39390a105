//! The typed IR, where the front end and the back ends meet.
//!
//! As sema leaves it:
//!
//! - Every expression has its type, precision and constness. A constant expression of scalar,
//!   vector or matrix type is folded to an [`ExprKind::Constant`]. A struct or an array keeps its
//!   nodes, so that no large value is ever copied. Nothing else is folded.
//! - An operand comes before its user in [`Shader::exprs`], and has one user. The operands of a
//!   folded expression stay in the arena with none. Transforms break the order.
//! - Nesting is within `limits::NESTING`, so a pass may recurse, with small frames, everywhere but
//!   along the left operands of `Binary` and the last operands of `Conditional`.

mod build;
mod check;
mod copy;
mod dump;
mod expr;
pub(crate) mod fold;
mod helper;
mod indexed_loop;
mod shapes;
mod stmt;
mod symbols;
mod types;
mod typing;
mod walk;

pub(crate) use copy::*;
pub(crate) use dump::dump_line;
pub(crate) use expr::*;
pub(crate) use helper::Helper;
pub(crate) use indexed_loop::*;
pub(crate) use stmt::*;
pub(crate) use symbols::*;
pub(crate) use types::*;
pub(crate) use typing::*;
pub(crate) use walk::*;

use crate::base::arena::{Arena, Id, List};
use crate::base::intern::Interner;
use crate::base::source::Pos;
pub(crate) use crate::lang::{
    Behaviour, BinaryOp, BuiltIn, BuiltInSet, BuiltInVariable, Extension, Precedence, ScalarKind, TypeId, UnaryOp,
};
use crate::lang::{Language, VOCABULARY};

/// One shader: the arenas, and what sema learnt of the whole.
#[derive(Default)]
pub(crate) struct Shader {
    pub language: Language,
    pub names: Interner,
    pub types: Types,
    pub exprs: Arena<Expr>,
    pub operands: Arena<ExprId>,
    pub scalars: Arena<Scalar>,
    pub stmts: Arena<Stmt>,
    pub arms: Arena<Arm>,
    /// An inner loop comes before the loop around it.
    pub loops: Arena<Loop>,
    /// In the order of declaration. A built-in variable joins at its first mention.
    pub variables: Arena<Variable>,
    pub parameters: Arena<VariableId>,
    pub functions: Arena<Function>,
    /// In the order of the source.
    pub calls: Arena<CallSite>,
    /// Every `Index` of the source whose index is not a constant expression.
    pub dynamic_indices: Vec<ExprId>,
    /// The calls to built-in functions that folding left no node of.
    pub folded_calls: Vec<(BuiltIn, List<ExprId>, Pos)>,
    pub summary: Summary,
    budget: build::Budget,
    /// The components that every zero of a rewrite shares.
    zeros: Option<Id<Scalar>>,
}

/// The facts about a shader that need no arena.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// The top level.
    pub globals: Block,
    /// Declared, though perhaps not defined.
    pub main: Option<FunctionId>,
    /// Each one that the source mentions, if only to make it invariant.
    pub built_in_variables: [Option<VariableId>; BuiltInVariable::ALL.len()],
    /// Which of `gl_FragColor` and `gl_FragData` the source writes.
    pub colour_output: Option<BuiltInVariable>,
    /// `gl_DepthRangeParameters`, if it is needed. No statement defines it.
    pub depth_range_struct: Option<StructId>,
    /// The built-in functions that the source calls, in folded calls too.
    pub called: BuiltInSet,
    /// Those of them that it calls with a scalar first argument.
    pub called_on_scalars: BuiltInSet,
    pub extensions: [ExtensionUse; Extension::ALL.len()],
    /// Whether the source has `#pragma STDGL invariant(all)`.
    pub invariant_all: bool,
    /// Whether folding left a `Constant` that has a precision and no name.
    pub has_precise_constant: bool,
    /// An upper bound on the nodes of any one expression, as sema built it.
    pub most_nodes: usize,
    /// The most scopes that were open within the top level.
    pub most_scopes: usize,
    /// From `layout(num_views = n) in;`.
    pub num_views: Option<u32>,
    /// The end of the input.
    pub end: Pos,
}

/// What a shader says of one supported extension, and does with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExtensionUse {
    /// From the last directive that named it.
    pub last_behaviour: Option<Behaviour>,
    /// Whether any directive allowed it.
    pub ever_allowed: bool,
    /// Whether the code has anything that it adds.
    pub used: bool,
}

impl Default for Summary {
    fn default() -> Self {
        Summary {
            globals: List::EMPTY,
            main: None,
            built_in_variables: Default::default(),
            colour_output: None,
            depth_range_struct: None,
            called: BuiltInSet::default(),
            called_on_scalars: BuiltInSet::default(),
            extensions: Default::default(),
            invariant_all: false,
            has_precise_constant: false,
            most_nodes: 0,
            most_scopes: 0,
            num_views: None,
            end: Pos::default(),
        }
    }
}

impl Shader {
    pub fn reset(&mut self, language: Language) {
        self.language = language;
        self.names.reset(&VOCABULARY);
        self.summary = Summary::default();
        self.clear_code();
    }

    /// Forgets what sema has built, but not what the preprocessor found.
    pub fn clear_code(&mut self) {
        self.types.clear();
        self.exprs.clear();
        self.operands.clear();
        self.scalars.clear();
        self.stmts.clear();
        self.arms.clear();
        self.loops.clear();
        self.variables.clear();
        self.parameters.clear();
        self.functions.clear();
        self.calls.clear();
        self.dynamic_indices.clear();
        self.folded_calls.clear();
        self.budget = build::Budget::default();
        self.zeros = None;
        let Summary { extensions, invariant_all, end, .. } = self.summary;
        self.summary = Summary { extensions, invariant_all, end, ..Summary::default() };
    }

    /// Whether it has so many nodes that working memory should be freed between steps, to lower the peak.
    pub fn is_huge(&self) -> bool {
        self.exprs.len() + self.stmts.len() > 256 << 10
    }

    /// The components of an [`ExprKind::Constant`].
    pub fn constant_value(&self, id: ExprId) -> Option<&[Scalar]> {
        let expr = &self.exprs[id];
        match expr.kind {
            ExprKind::Constant { value, .. } => Some(&self.scalars[List::new(value, expr.ty.components())]),
            _ => None,
        }
    }

    /// The variable that `id` is, or is an element, field or swizzle of.
    pub fn root_variable(&self, mut id: ExprId) -> Option<VariableId> {
        loop {
            match self.exprs[id].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => id = base,
                _ => return None,
            }
        }
    }

    /// The statements of a branch or of a loop's body, whether or not the source has braces round them.
    pub fn without_braces(&self, body: Block) -> Block {
        match self.stmts[body] {
            [Stmt { kind: StmtKind::Block(inner), .. }] => inner,
            _ => body,
        }
    }

    pub fn built_in_variable(&self, variable: BuiltInVariable) -> Option<VariableId> {
        self.summary.built_in_variables[variable as usize]
    }

    /// Whether an expression gives all of `gl_FragData`.
    pub fn is_frag_data(&self, mut id: ExprId) -> bool {
        while let ExprKind::Binary(BinaryOp::Comma, _, right) = self.exprs[id].kind {
            id = right;
        }
        let frag_data = self.built_in_variable(BuiltInVariable::FragData);
        matches!(self.exprs[id].kind, ExprKind::Variable(variable) if Some(variable) == frag_data)
    }

    pub fn extension(&self, extension: Extension) -> ExtensionUse {
        self.summary.extensions[extension as usize]
    }

    /// A variable's name for a message or a dump.
    pub fn variable_name(&self, variable: VariableId) -> &str {
        self.variables[variable].name.map_or("<unnamed>", |name| self.names.text(name))
    }

    /// A type as a message spells it, such as `vec3` or `Light[4]`.
    pub fn type_name(&self, ty: TypeId) -> String {
        if let Some((element, length)) = self.types.as_array(ty) {
            let length = if length == 0 { String::new() } else { length.to_string() };
            return format!("{}[{length}]", self.type_name(element));
        }
        let struct_name = self.types.as_struct(ty).and_then(|id| self.types.structs[id].name);
        ty.keyword().or(struct_name.map(|name| self.names.text(name))).unwrap_or("<unnamed struct>").to_owned()
    }
}
