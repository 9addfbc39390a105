//! The top level of the two shaders.

use shaderlang::{Spec, Stage};

use super::inputs::Varyings;
use super::tallies::Tally;
use super::{Generator, Purpose, Reach, Role};
use crate::program::{Expr, Function, FunctionId, Op, Program, Stmt, StmtKind, Storage, Type, VariableId};

/// A shader in the making.
#[derive(Default)]
pub(super) struct Parts {
    pub top: Vec<Stmt>,
    pub main: Vec<Stmt>,
    /// The globals that `main` gives a value before any random code runs.
    pub unset: Vec<VariableId>,
}

impl Generator {
    pub(super) fn program(mut self) -> Program {
        // One shader is large and the other small, which keeps a program quick to compile.
        let mut sizes = if self.purpose == Purpose::Folding { [0, 0] } else { [self.rng.usize(3..=12), 0] };
        self.rng.shuffle(&mut sizes);
        self.scopes = vec![Vec::new(), Vec::new()];
        let varyings = self.varyings();
        self.program.shaders[0] = self.vertex_shader(&varyings, sizes[0]);
        (self.stage, self.scopes, self.has_effects) = (Stage::Fragment, vec![Vec::new(), Vec::new()], false);
        self.program.shaders[1] = match self.purpose {
            Purpose::Folding => self.folding_shader(),
            _ => self.fragment_shader(&varyings, sizes[1]),
        };
        self.program
    }

    fn vertex_shader(&mut self, varyings: &Varyings, size: usize) -> Vec<Stmt> {
        let mut parts = Parts { unset: varyings.others.clone(), ..Parts::default() };
        let outputs = [("gl_Position", Type::VEC4), ("gl_PointSize", Type::FLOAT)];
        let outputs = outputs.map(|(name, ty)| self.built_in_variable(name, ty, Vec::new()));
        self.program.point_size = outputs[1];
        if self.is_300() && self.links_invariants() && self.chance(8) {
            parts.top.push(self.text("#pragma STDGL invariant(all)"));
        }
        if self.chance(10) {
            let output = self.pick(&outputs);
            parts.top.push(self.stmt(StmtKind::Invariant(output)));
        }
        let (position, declaration) = self.position();
        parts.top.push(declaration);
        let operands = vec![self.name_of(outputs[0]), self.name_of(position)];
        let assignment = self.node(Type::VEC4, Op::Assign("="), operands).pin();
        parts.main.push(self.pinned(StmtKind::Expr(assignment)));
        parts.top.extend(varyings.declarations.iter().cloned());
        varyings.others.iter().for_each(|&id| self.show(id));
        parts.top.extend(self.attributes());
        let mut tallies = Vec::new();
        for &output in &varyings.tallies {
            let (position, ty) = (self.name_of(position), self.program.variables[output].ty);
            tallies.push((
                output,
                if ty == position.ty { position } else { self.within(Reach::Constant, |this| this.expr(ty, 0)) },
            ));
        }
        self.finish(parts, tallies, size)
    }

    fn fragment_shader(&mut self, varyings: &Varyings, size: usize) -> Vec<Stmt> {
        let mut parts = Parts::default();
        let is_css = self.program.settings.spec == Spec::CssShaders;
        let coordinate = self.fragment_coordinate();
        let mut starts: Vec<Expr> = varyings.tallies.iter().map(|&id| self.name_of(id)).collect();
        if !is_css && self.chance(8) {
            if !self.is_300() {
                parts.top.push(self.directive("#extension GL_OES_standard_derivatives : enable"));
            }
            let derivative = self.derivative(coordinate);
            starts[0] = self.binary(Type::VEC4, starts[0].clone(), "+", derivative);
        }
        let depth_percent = if self.program.reads_unset { 25 } else { 6 };
        if !is_css && (self.is_300() || self.purpose != Purpose::Mutation) && self.chance(depth_percent) {
            self.depth(&mut parts);
        }
        let mut outputs = if self.is_300() { Vec::new() } else { self.built_in_colours(&mut parts) };
        let precision = self.pick(&["precision mediump float;", "precision highp float; precision highp int;"]);
        parts.top.push(self.directive(precision));
        self.fragment_built_ins(coordinate);
        parts.top.extend(self.receive(varyings));
        if self.is_300() {
            outputs = self.declared_colours(&starts.iter().map(|start| start.ty).collect::<Vec<Type>>(), &mut parts);
        }
        self.finish(parts, outputs.into_iter().zip(starts).collect(), size)
    }

    pub(super) fn directive(&mut self, text: &str) -> Stmt {
        self.pinned(StmtKind::Text(text.into()))
    }

    fn globals(&mut self, parts: &mut Parts, size: usize) {
        if size > 0 {
            let globals = self.scopes.pop().unwrap_or_default();
            self.common_built_ins();
            self.scopes.push(globals);
        }
        if self.chance(10) {
            let line = self.pick(&["#pragma optimize(off)", "#pragma debug(on)", "precision mediump sampler2D;"]);
            parts.top.push(self.text(line));
        }
        for _ in 0..self.rng.usize(size.min(2)..=size.min(5)) {
            let storage =
                self.pick(&[Storage::Uniform, Storage::Uniform, Storage::Global, Storage::Global, Storage::Const]);
            let storage = if self.favours_samplers && self.chance(50) { Storage::Uniform } else { storage };
            let (declaration, variables) = self.declaration(storage);
            parts.top.push(declaration);
            parts.unset.extend(variables);
        }
        if size > 0 && self.reaches(140) {
            parts.top.extend(self.uniform_blocks());
        }
    }

    /// Keeps a tally in a global, in a local of `main`, or for [`Storage::Output`] in its output.
    fn start_tally(&mut self, parts: &mut Parts, storage: Storage, output: VariableId, start: Expr) -> Tally {
        let name = if start.ty == Type::VEC4 { "tally" } else { "bits" };
        let sum =
            if storage == Storage::Output { output } else { self.variable(name, start.ty, storage, Role::ReadOnly) };
        parts.top.extend((storage == Storage::Global).then(|| self.declare(sum, None)));
        parts.main.push(if storage == Storage::Local {
            self.declare(sum, Some(start))
        } else {
            self.write_output(sum, start)
        });
        Tally { sum, output }
    }

    /// Adds globals, functions and the body of `main`. Each tally is given as its output and its first value.
    fn finish(&mut self, mut parts: Parts, tallies: Vec<(VariableId, Expr)>, size: usize) -> Vec<Stmt> {
        self.globals(&mut parts, size);
        let mut observed = self.innermost_variables();
        observed.retain(|&id| {
            self.roles[id] == Role::Writable || self.program.variables[id].storage == Storage::Member && self.rng.bool()
        });
        parts.main.extend(if self.stage == Stage::Vertex { Some(self.write_point_size()) } else { self.write_depth() });
        let storage = self.pick(&[Storage::Global, Storage::Global, Storage::Local, Storage::Output]);
        self.tallies =
            tallies.into_iter().map(|(output, start)| self.start_tally(&mut parts, storage, output, start)).collect();
        let Parts { mut top, mut main, unset } = parts;
        let (functions, mut late) = self.functions(size / 2, storage != Storage::Local, &mut top);

        (self.has_effects, self.result) = (true, None);
        main.extend(self.set(&unset));
        main.extend(self.scoped(|this| this.main_body(size, &functions)));
        for id in observed {
            main.extend(self.observe_variable(id));
        }
        main.extend(self.publish());
        let (id, main) = self.main(main);
        if self.chance(5) {
            top.push(self.stmt(StmtKind::Prototype(id)));
        }
        late.insert(self.rng.usize(..=late.len()), main);
        [top, late].concat()
    }

    fn main_body(&mut self, size: usize, functions: &[FunctionId]) -> Vec<Stmt> {
        let mut body = Vec::new();
        // Few random expressions happen to need a function's type, so most functions get a call here.
        for &id in functions {
            if let Some(call) = self.chance(70).then(|| self.call_to(id, 1)).flatten() {
                body.extend(self.observe_value(call));
            }
        }
        self.budget = size;
        body.extend(self.statements(usize::MAX));
        // In a block, so that what follows can name the globals that it hides.
        if self.scopes.last().is_some_and(Vec::is_empty) { body } else { vec![self.stmt(StmtKind::Block(body))] }
    }

    pub(super) fn main(&mut self, body: Vec<Stmt>) -> (FunctionId, Stmt) {
        let id = self.program.functions.len();
        self.program.functions.push(Function {
            name: "main".into(),
            result: Type::VOID,
            precision: "",
            parameters: Vec::new(),
        });
        (id, Stmt { pinned: true, ..self.stmt(StmtKind::Function(id, body)) })
    }
}
