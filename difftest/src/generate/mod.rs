//! Makes a program from a seed.
//!
//! It is well typed and its loops end by construction. Then the model runs it, and each node that leaves
//! the result open is removed, until none does.

mod blocks;
mod built_ins;
mod declarations;
mod expressions;
mod folding;
mod functions;
mod inputs;
mod known;
mod lookups;
mod loops;
mod names;
mod operators;
mod outputs;
mod paths;
mod shaders;
mod signatures;
mod statements;
mod switches;
mod tallies;
mod types;

use fastrand::Rng;
use shaderlang::{Options, Spec, Stage};

use crate::model::{self, Open};
use crate::program::{Edit, Expr, NodeId, Op, Program, Scalar, Stmt, StmtKind, Type, VariableId, WIDTH};
use crate::settings::{Edition, Settings};
use names::Binding;
pub use signatures::is_built_in_name;
use tallies::Tally;

/// What a check wants of its programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Glsl,
    /// No host asks for HLSL under the CSS spec.
    Hlsl,
    /// Strictly GLSL ES, so that any compiler must take it.
    Mutation,
    /// One operation for each pixel, on uniforms that can be made constants.
    Folding,
}

/// What an expression may be made of, besides literals and constants.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Constant,
    /// Loop indices, as Appendix A has it for an index.
    LoopIndices,
    /// Uniforms and global variables, as WebGL has it for a global's initialiser.
    Globals,
    Anything,
}

#[derive(Clone, Copy)]
enum Choice {
    Expression,
    Statement,
    Type,
}

/// What the generator knows of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    ReadOnly,
    Writable,
    /// A `const int` of this value.
    Known(i32),
    /// The index of a loop in Appendix A's form, which stays within these bounds.
    LoopIndex(i32, i32),
}

struct Generator {
    rng: Rng,
    purpose: Purpose,
    program: Program,
    roles: Vec<Role>,
    next_id: NodeId,
    /// Each program leans towards some kinds of expression, statement and type, so that rare ones meet.
    leanings: [[u32; 2]; 3],
    stage: Stage,
    scopes: Vec<Vec<Binding>>,
    reach: Reach,
    /// Whether globals may have initialisers that are not constant.
    late_initialisers: bool,
    /// Whether to go out of the way to declare, pass and use samplers.
    favours_samplers: bool,
    /// The current shader's: one of floats, and perhaps one of integers.
    tallies: Vec<Tally>,
    /// Whether the current function may add to the tallies and write globals.
    has_effects: bool,
    /// What the current function returns. Nothing for `main`.
    result: Option<Type>,
    loop_depth: usize,
    /// Within the innermost loop, if there is one.
    switch_depth: usize,
    /// What the host or the other shader sees.
    linked_names: Vec<String>,
    /// Mesa's parser gives a loop or a `switch` no scope, so a name is never both a struct's and one of these.
    names_in_loops: Vec<String>,
    index_depth: u32,
    /// How many more statements the current function should get.
    budget: usize,
    /// The uniforms that stand for operands, for [`Purpose::Folding`].
    operands: Vec<Stmt>,
}

pub fn generate(seed: u64, purpose: Purpose, edition: Edition) -> Program {
    let mut rng = Rng::with_seed(seed);
    loop {
        if let Some(program) = repair(Generator::new(rng.fork(), purpose, edition).program()) {
            return program;
        }
    }
}

/// Removes what leaves the result open, if that can be done.
pub fn repair(mut program: Program) -> Option<Program> {
    program.settle_indices();
    while let Err(Open(culprit)) = model::run(&program) {
        if !program.edit(culprit?, Edit::Remove) {
            return None;
        }
    }
    Some(program)
}

impl Generator {
    fn new(mut rng: Rng, purpose: Purpose, edition: Edition) -> Generator {
        let (gles, web) = (Spec::Gles2, Spec::WebGl);
        let specs: &[Spec] = match edition {
            Edition::Revision110 if purpose == Purpose::Hlsl => &[gles, gles, web],
            Edition::Revision110 => &[gles, gles, gles, gles, web, web, web, Spec::CssShaders],
            Edition::Today => &[gles, gles, Spec::Gles3, web, web, Spec::WebGl2],
            Edition::Es300 => &[Spec::Gles3, Spec::WebGl2],
        };
        let mut settings = Settings::plain(edition);
        match purpose {
            Purpose::Glsl | Purpose::Hlsl => settings = Settings::random(&mut rng, edition, specs),
            Purpose::Mutation => {
                settings.options.set(Options::VALIDATE_LOOP_INDEXING, !settings.is_300() && rng.u32(..3) == 0)
            }
            Purpose::Folding => {}
        }
        let is_300 = settings.is_300();
        let program = Program {
            settings,
            variables: Vec::new(),
            structs: Vec::new(),
            functions: Vec::new(),
            shaders: Default::default(),
            points: if purpose == Purpose::Folding { WIDTH / 2 } else { 4 },
            targets: Vec::new(),
            point_size: 0,
            reads_unset: matches!(purpose, Purpose::Glsl | Purpose::Hlsl) && rng.u32(..4) == 0,
            repeats_integer_volumes: false,
        };
        Generator {
            leanings: [(); 3].map(|()| [rng.u32(..100), rng.u32(..100)]),
            favours_samplers: purpose != Purpose::Folding && rng.u32(..4) == 0,
            late_initialisers: purpose != Purpose::Mutation && !is_300 && rng.u32(..6) == 0,
            rng,
            purpose,
            program,
            roles: Vec::new(),
            next_id: 0,
            stage: Stage::Vertex,
            scopes: Vec::new(),
            reach: Reach::Anything,
            tallies: Vec::new(),
            has_effects: false,
            result: None,
            loop_depth: 0,
            switch_depth: 0,
            linked_names: Vec::new(),
            names_in_loops: Vec::new(),
            index_depth: 0,
            budget: 0,
            operands: Vec::new(),
        }
    }

    fn is_300(&self) -> bool {
        self.program.settings.is_300()
    }

    /// Whether the program is GLSL ES 3.00, and its desktop output has what this version of GLSL brought.
    fn reaches(&self, version: u32) -> bool {
        self.is_300() && self.program.settings.desktop.1 >= version
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    /// A number below 100 that chooses a kind.
    fn roll(&mut self, choice: Choice) -> u32 {
        let leanings = self.leanings[choice as usize];
        if self.purpose != Purpose::Folding && self.chance(35) { self.pick(&leanings) } else { self.rng.u32(..100) }
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    /// Favours the last items, which are the latest declarations.
    fn pick_late<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.rng.usize(..items.len()).max(self.rng.usize(..items.len()))])
    }

    fn node(&mut self, ty: Type, op: Op, operands: Vec<Expr>) -> Expr {
        self.next_id += 1;
        Expr { style: self.rng.u8(..), ..Expr::new(self.next_id, ty, op, operands) }
    }

    fn stmt(&mut self, kind: StmtKind) -> Stmt {
        self.next_id += 1;
        Stmt { id: self.next_id, kind, pinned: false, style: self.rng.u8(..) }
    }

    fn pinned(&mut self, kind: StmtKind) -> Stmt {
        Stmt { pinned: true, ..self.stmt(kind) }
    }

    fn text(&mut self, text: impl Into<String>) -> Stmt {
        self.stmt(StmtKind::Text(text.into()))
    }

    fn name_of(&mut self, variable: VariableId) -> Expr {
        self.node(self.program.variables[variable].ty, Op::Variable(variable), Vec::new())
    }

    fn literal(&mut self, ty: Type, value: f64) -> Expr {
        self.node(ty, Op::Literal(value), Vec::new())
    }

    fn binary(&mut self, ty: Type, left: Expr, operator: &'static str, right: Expr) -> Expr {
        self.node(ty, Op::Binary(operator), vec![left, right])
    }

    fn assignment(&mut self, target: Expr, source: Expr) -> Stmt {
        let assignment = self.node(target.ty, Op::Assign("="), vec![target, source]);
        self.stmt(StmtKind::Expr(assignment))
    }

    fn within<T>(&mut self, reach: Reach, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.reach, reach);
        let made = make(self);
        self.reach = outer;
        made
    }

    /// Mostly quarters, on which arithmetic is exact.
    fn number(&mut self, scalar: Scalar) -> f64 {
        const EDGES: [i64; 8] = [-1, 31, 32, 0xFFFF, 0x100_0001, 0x7FFF_FFFF, 0x8000_0000, 0x8000_0001];
        let odd_percent = if self.purpose == Purpose::Folding { 60 } else { 6 };
        match scalar {
            Scalar::Bool => f64::from(self.rng.bool()),
            Scalar::Int | Scalar::Uint if self.is_300() && self.chance(odd_percent / 2 + 10) => {
                scalar.wrap(if self.rng.bool() { self.pick(&EDGES) } else { self.rng.i64(..) })
            }
            Scalar::Int => f64::from(self.rng.i8(-3..=9)),
            Scalar::Uint => f64::from(self.rng.u8(..=9)),
            Scalar::Float if self.chance(odd_percent) => {
                f64::from((self.rng.f32() - 0.4) * self.pick(&[0.01, 1.5, 1.5, 8.0, 40.0]))
            }
            Scalar::Float => f64::from(self.rng.i8(-8..=12)) / 4.0,
        }
    }
}

#[cfg(test)]
mod tests;
