//! Makes a program from a seed.
//!
//! It is well typed and its loops end by construction. Then the model runs it, and each node that leaves
//! the result open is removed, until none does.

mod built_ins;
mod declarations;
mod expressions;
mod loops;
mod names;
mod paths;
mod shaders;
mod statements;

use fastrand::Rng;
use shaderlang::{Options, Spec, Stage};

use crate::model::{self, Open};
use crate::program::{Edit, Expr, NodeId, Op, Program, Scalar, Stmt, StmtKind, Type, VariableId, WIDTH};
use crate::settings::Settings;
use names::Binding;

/// What a check wants of its programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Glsl,
    /// No host asks for HLSL under the CSS spec.
    Hlsl,
    /// Strictly GLSL ES 1.00, so that any compiler must take it.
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
    /// The `vec4` that sums up what the current function observes. A function with none has no effects.
    tally: Option<VariableId>,
    /// The variable that the tally ends in.
    output: VariableId,
    /// What the current function returns. Nothing for `main`.
    result: Option<Type>,
    loop_depth: usize,
    /// Mesa's parser gives a loop no scope, so a name is never both a struct's and one of these.
    names_in_loops: Vec<String>,
    index_depth: u32,
    /// How many more statements the current function should get.
    budget: usize,
    /// The uniforms that stand for operands, for [`Purpose::Folding`].
    operands: Vec<Stmt>,
}

pub fn generate(seed: u64, purpose: Purpose) -> Program {
    let mut rng = Rng::with_seed(seed);
    loop {
        if let Some(program) = repair(Generator::new(rng.fork(), purpose).program()) {
            return program;
        }
    }
}

fn repair(mut program: Program) -> Option<Program> {
    program.settle_indices();
    while let Err(Open(culprit)) = model::run(&program) {
        if !program.edit(culprit?, Edit::Remove) {
            return None;
        }
    }
    Some(program)
}

impl Generator {
    fn new(mut rng: Rng, purpose: Purpose) -> Generator {
        let (web, gles) = (Spec::WebGl, Spec::Gles2);
        let settings = match purpose {
            Purpose::Glsl => Settings::random(&mut rng, &[gles, gles, gles, gles, web, web, web, Spec::CssShaders]),
            Purpose::Hlsl => Settings::random(&mut rng, &[gles, gles, web]),
            Purpose::Mutation if rng.u32(..3) == 0 => {
                Settings { options: Options::VALIDATE_LOOP_INDEXING, ..Settings::PLAIN }
            }
            Purpose::Mutation | Purpose::Folding => Settings::PLAIN,
        };
        let program = Program {
            settings,
            variables: Vec::new(),
            structs: Vec::new(),
            functions: Vec::new(),
            shaders: Default::default(),
            points: if purpose == Purpose::Folding { WIDTH / 2 } else { 4 },
            colour: 0,
            reads_unset: settings.is_web() && rng.u32(..4) == 0,
        };
        Generator {
            leanings: [(); 3].map(|()| [rng.u32(..100), rng.u32(..100)]),
            favours_samplers: purpose != Purpose::Folding && rng.u32(..4) == 0,
            late_initialisers: purpose != Purpose::Mutation && rng.u32(..6) == 0,
            rng,
            purpose,
            program,
            roles: Vec::new(),
            next_id: 0,
            stage: Stage::Vertex,
            scopes: Vec::new(),
            reach: Reach::Anything,
            tally: None,
            output: 0,
            result: None,
            loop_depth: 0,
            names_in_loops: Vec::new(),
            index_depth: 0,
            budget: 0,
            operands: Vec::new(),
        }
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

    fn text(&mut self, text: impl Into<String>) -> Stmt {
        self.stmt(StmtKind::Text(text.into()))
    }

    fn name_of(&mut self, variable: VariableId) -> Expr {
        self.node(self.program.variables[variable].ty, Op::Variable(variable), Vec::new())
    }

    fn literal(&mut self, ty: Type, value: f32) -> Expr {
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
    fn number(&mut self, scalar: Scalar) -> f32 {
        let odd_percent = if self.purpose == Purpose::Folding { 60 } else { 6 };
        match scalar {
            Scalar::Bool => f32::from(self.rng.bool()),
            Scalar::Int => f32::from(self.rng.i8(-3..=9)),
            Scalar::Float if self.chance(odd_percent) => {
                (self.rng.f32() - 0.4) * self.pick(&[0.01, 1.5, 1.5, 8.0, 40.0])
            }
            Scalar::Float => f32::from(self.rng.i8(-8..=12)) / 4.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Dialect;

    fn text(seed: u64, purpose: Purpose) -> String {
        generate(seed, purpose).sources(Dialect::Library).concat()
    }

    #[test]
    fn a_seed_fixes_the_program() {
        assert_eq!(text(7, Purpose::Glsl), text(7, Purpose::Glsl));
        assert_ne!(text(7, Purpose::Glsl), text(8, Purpose::Glsl));
    }

    #[test]
    fn programs_reach_the_whole_language() {
        let all: String = (0..1500).map(|seed| text(seed, Purpose::Glsl)).collect();
        let syntax = "++ -- += -= *= /= && || ^^ <= >= == != ? ! struct const attribute uniform varying invariant \
            precision lowp mediump highp inout for while do break continue discard return else #define #if #line \
            #extension #pragma samplerCube gl_FragData gl_FragDepthEXT gl_PointCoord gl_FrontFacing gl_DepthRange";
        let calls = "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign floor \
            ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize faceforward reflect \
            refract matrixCompMult lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not \
            texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod dFdx dFdy fwidth \
            float int bool vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4";
        let calls = calls.split_whitespace().map(|name| format!(" {name}("));
        for wanted in syntax.split_whitespace().map(String::from).chain(calls) {
            assert!(all.contains(&wanted), "no program has {wanted:?}");
        }
    }
}
