//! The top level of the two shaders.
//!
//! The vertex shader's tally goes through a varying to start the fragment shader's, which is the colour.

use shaderlang::{Spec, Stage};

use super::names::Meaning;
use super::{Generator, Purpose, Role};
use crate::program::{Base, Expr, Field, Function, FunctionId, Op, Program, Stmt, StmtKind, Storage, Struct, Type};
use crate::program::{VariableId, WIDTH};
use crate::settings::MAX_VERTEX_ATTRIBS;
use crate::tools::mesa::{FRONT_FACING, POINT_COORD};

/// A shader in the making.
#[derive(Default)]
struct Parts {
    top: Vec<Stmt>,
    main: Vec<Stmt>,
}

struct Varyings {
    tally: VariableId,
    others: Vec<VariableId>,
    /// Both shaders have the same.
    declarations: Vec<Stmt>,
}

impl Generator {
    pub(super) fn program(mut self) -> Program {
        // One shader is large and the other small, which keeps a program quick to compile.
        let mut sizes = if self.purpose == Purpose::Folding { [0, 0] } else { [self.rng.usize(3..=12), 0] };
        self.rng.shuffle(&mut sizes);
        self.scopes = vec![Vec::new(), Vec::new()];
        let varyings = self.varyings();
        self.program.shaders[0] = self.vertex_shader(&varyings, sizes[0]);
        (self.stage, self.scopes) = (Stage::Fragment, vec![Vec::new(), Vec::new()]);
        self.program.shaders[1] = match self.purpose {
            Purpose::Folding => self.folding_shader(),
            _ => self.fragment_shader(&varyings, sizes[1]),
        };
        self.program
    }

    fn interface_type(&mut self) -> Type {
        if self.chance(15) { Type::of(Base::Matrix(self.rng.usize(2..=3))) } else { Type::vec(self.rng.usize(1..=4)) }
    }

    fn varyings(&mut self) -> Varyings {
        let tally = self.variable("result", Type::VEC4, Storage::Varying, Role::ReadOnly);
        let (mut others, mut declarations) = (Vec::new(), vec![self.declare(tally, None)]);
        for _ in 0..self.rng.usize(1..=2) {
            let (name, ty) = (self.new_linked_name(), self.interface_type());
            let ty = if self.chance(15) { ty.array(2) } else { ty };
            let id = self.variable(&name, ty, Storage::Varying, Role::Writable);
            let (mut declaration, invariant) = (self.declare(id, None), self.rng.u32(..20));
            if let StmtKind::Declaration(declaration) = &mut declaration.kind {
                declaration.invariant = invariant == 0;
            }
            declarations.push(declaration);
            declarations.extend((invariant == 1).then(|| self.stmt(StmtKind::Invariant(id))));
            others.push(id);
        }
        Varyings { tally, others, declarations }
    }

    fn built_in_variable(&mut self, name: &str, ty: Type, input: Vec<f32>) -> VariableId {
        let id = self.variable(name, ty, Storage::BuiltIn, Role::ReadOnly);
        self.program.variables[id].input = input;
        id
    }

    /// Shows the built-in constant, uniform and struct that both stages have.
    fn common_built_ins(&mut self) {
        let limit = self.variable("gl_MaxVertexAttribs", Type::INT, Storage::Const, Role::Known(MAX_VERTEX_ATTRIBS));
        self.program.variables[limit].input = vec![MAX_VERTEX_ATTRIBS as f32];
        let (id, name) = (self.program.structs.len(), "gl_DepthRangeParameters");
        let fields = ["near", "far", "diff"].map(|name| Field { name: name.into(), ty: Type::FLOAT, precision: "" });
        self.program.structs.push(Struct { name: name.into(), fields: fields.into() });
        let range = self.built_in_variable("gl_DepthRange", Type::of(Base::Struct(id)), vec![0.0, 1.0, 1.0]);
        if self.chance(20) {
            self.show(limit);
        }
        if self.chance(10) {
            self.bind(name, Meaning::Struct(id));
            self.show(range);
        }
    }

    fn vertex_shader(&mut self, varyings: &Varyings, size: usize) -> Vec<Stmt> {
        let mut parts = Parts::default();
        let position = self.variable("position", Type::VEC4, Storage::Attribute, Role::ReadOnly);
        let place = |point: usize| [(4 * point + 1) as f32 / WIDTH as f32 - 1.0, 0.0, 0.0, 1.0];
        self.program.variables[position].input = (0..self.program.points).flat_map(place).collect();
        let outputs = [("gl_Position", Type::VEC4), ("gl_PointSize", Type::FLOAT)];
        let outputs = outputs.map(|(name, ty)| self.built_in_variable(name, ty, Vec::new()));
        if self.chance(10) {
            let output = self.pick(&outputs);
            parts.top.push(self.stmt(StmtKind::Invariant(output)));
        }
        parts.top.push(Stmt { pinned: true, ..self.declare(position, None) });
        for (output, value) in outputs.into_iter().zip([self.name_of(position), self.literal(Type::FLOAT, 1.0)]) {
            let output = self.name_of(output);
            let assignment = self.node(value.ty, Op::Assign("="), vec![output, value]).pin();
            parts.main.push(Stmt { pinned: true, ..self.stmt(StmtKind::Expr(assignment)) });
        }
        parts.top.extend(varyings.declarations.iter().cloned());
        varyings.others.iter().for_each(|&id| self.show(id));
        for _ in 0..self.rng.usize(1..=2) {
            let (name, ty) = (self.new_linked_name(), self.interface_type());
            let id = self.variable(&name, ty, Storage::Attribute, Role::ReadOnly);
            self.program.variables[id].input = self.input(ty.array(self.program.points));
            parts.top.push(self.declare(id, None));
            self.show(id);
        }
        self.output = varyings.tally;
        let start = self.name_of(position);
        self.finish(parts, start, varyings.others.clone(), size)
    }

    fn fragment_shader(&mut self, varyings: &Varyings, size: usize) -> Vec<Stmt> {
        let mut parts = Parts::default();
        let is_css = self.program.settings.spec == Spec::CssShaders;
        let coordinate = self.fragment_coordinate();
        let mut start = self.name_of(varyings.tally);
        if !is_css && self.chance(8) {
            parts.top.push(self.directive("#extension GL_OES_standard_derivatives : enable"));
            let derivative = self.derivative(coordinate);
            start = self.binary(Type::VEC4, start, "+", derivative);
        }
        if !is_css && self.purpose != Purpose::Mutation && self.chance(4) {
            parts.top.push(self.directive("#extension GL_EXT_frag_depth : require"));
            let depth = self.built_in_variable("gl_FragDepthEXT", Type::FLOAT, Vec::new());
            let (depth, half) = (self.name_of(depth), self.literal(Type::FLOAT, 0.5));
            parts.main.push(self.assignment(depth, half));
        }
        let precision = self.pick(&["precision mediump float;", "precision highp float;"]);
        parts.top.push(self.directive(precision));
        let front = self.built_in_variable("gl_FrontFacing", Type::BOOL, vec![f32::from(FRONT_FACING)]);
        let sprite = self.built_in_variable("gl_PointCoord", Type::vec(2), POINT_COORD.into());
        for (id, percent) in [(coordinate, 50), (front, 10), (sprite, 10)] {
            if self.chance(percent) {
                self.show(id);
            }
        }
        for declaration in &varyings.declarations {
            parts.top.push(self.stmt(declaration.kind.clone()));
        }
        for &id in &varyings.others {
            self.roles[id] = Role::ReadOnly;
            self.show(id);
        }
        // To the model, the one element of `gl_FragData` is a variable with an odd name.
        let name = if is_css { "css_MixColor" } else { self.pick(&["gl_FragColor", "gl_FragColor", "gl_FragData[0]"]) };
        self.output = self.built_in_variable(name, Type::VEC4, Vec::new());
        self.program.colour = self.output;
        self.finish(parts, start, Vec::new(), size)
    }

    fn directive(&mut self, text: &str) -> Stmt {
        Stmt { pinned: true, ..self.text(text) }
    }

    fn fragment_coordinate(&mut self) -> VariableId {
        let input = (0..self.program.points).flat_map(|point| [2.0 * point as f32 + 0.5, 0.5, 0.5, 1.0]).collect();
        self.built_in_variable("gl_FragCoord", Type::VEC4, input)
    }

    /// A derivative of something linear, for the start of `main`, where all pixels of a quad still run.
    fn derivative(&mut self, coordinate: VariableId) -> Expr {
        let (size, coordinate) = (self.rng.usize(1..=4), self.name_of(coordinate));
        let (ty, components) = (Type::vec(size), (0..size).map(|_| self.rng.usize(..2)).collect());
        let (place, slope) =
            (self.node(ty, Op::Swizzle(components), vec![coordinate]), self.literal(Type::FLOAT, -1.5));
        let (name, operand) = (self.pick(&["dFdx", "dFdy", "fwidth"]), self.binary(ty, place, "*", slope));
        let derivative = self.node(ty, Op::BuiltIn(name), vec![operand]);
        self.widen(derivative)
    }

    /// Adds globals, functions and the body of `main`, whose tally begins as `start`.
    fn finish(
        &mut self,
        Parts { mut top, mut main }: Parts,
        start: Expr,
        mut unset: Vec<VariableId>,
        size: usize,
    ) -> Vec<Stmt> {
        self.tally = None;
        if size > 0 {
            let globals = self.scopes.pop().unwrap_or_default();
            self.common_built_ins();
            self.scopes.push(globals);
        }
        if self.chance(10) {
            let line = self.pick(&["#pragma optimize(off)", "#pragma debug(on)", "precision mediump sampler2D;"]);
            top.push(self.text(line));
        }
        for _ in 0..self.rng.usize(size.min(2)..=size.min(5)) {
            let storage =
                self.pick(&[Storage::Uniform, Storage::Uniform, Storage::Global, Storage::Global, Storage::Const]);
            let storage = if self.favours_samplers && self.chance(50) { Storage::Uniform } else { storage };
            let (declaration, variables) = self.declaration(storage);
            top.push(declaration);
            unset.extend(variables);
        }
        let globals: Vec<VariableId> =
            self.innermost_variables().into_iter().filter(|&id| self.roles[id] == Role::Writable).collect();

        let storage = self.pick(&[Storage::Global, Storage::Global, Storage::Local, Storage::BuiltIn]);
        let tally = if storage == Storage::BuiltIn {
            self.output
        } else {
            self.variable("tally", Type::VEC4, storage, Role::ReadOnly)
        };
        if storage == Storage::Local {
            main.push(self.declare(tally, Some(start)));
        } else {
            top.extend((storage == Storage::Global).then(|| self.declare(tally, None)));
            let target = self.name_of(tally);
            main.push(self.assignment(target, start));
        }
        let (functions, mut late) = self.functions(size / 2, (storage != Storage::Local).then_some(tally), &mut top);

        (self.tally, self.result) = (Some(tally), None);
        main.extend(self.set(&unset));
        main.extend(self.scoped(|this| this.main_body(size, &functions)));
        for id in globals {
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

    /// Adds up to `most` functions to `top`. Also gives the definitions of those that got only a prototype there.
    fn functions(
        &mut self,
        most: usize,
        tally: Option<VariableId>,
        top: &mut Vec<Stmt>,
    ) -> (Vec<FunctionId>, Vec<Stmt>) {
        let (mut ids, mut late) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.usize(..=most.min(3)) {
            self.tally = tally.filter(|_| self.chance(65));
            let (id, definition) = self.function();
            if self.chance(20) {
                top.push(self.stmt(StmtKind::Prototype(id)));
                late.push(definition);
            } else {
                top.push(definition);
            }
            ids.push(id);
        }
        (ids, late)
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

    fn main(&mut self, body: Vec<Stmt>) -> (FunctionId, Stmt) {
        let id = self.program.functions.len();
        self.program.functions.push(Function {
            name: "main".into(),
            result: Type::VOID,
            precision: "",
            parameters: Vec::new(),
        });
        (id, Stmt { pinned: true, ..self.stmt(StmtKind::Function(id, body)) })
    }

    /// Each pixel shows one local variable, whose initialiser is an operation on uniforms.
    fn folding_shader(&mut self) -> Vec<Stmt> {
        let coordinate = self.fragment_coordinate();
        self.program.colour = self.built_in_variable("gl_FragColor", Type::VEC4, Vec::new());
        let (mut top, mut main) = (vec![self.directive("precision highp float;")], Vec::new());
        for point in 0..self.program.points {
            let value = loop {
                let ty = self.basic_type();
                let value = if self.chance(50) { self.built_in(ty, 0) } else { self.operation(ty, 0) };
                if let Some(value) = value {
                    break value;
                }
            };
            let id = self.variable(&format!("r{point}"), value.ty, Storage::Local, Role::ReadOnly);
            main.push(self.declare(id, Some(value)));
            let (colour, value, place) =
                (self.name_of(self.program.colour), self.name_of(id), self.name_of(coordinate));
            let (x, edge) = (
                self.node(Type::FLOAT, Op::Swizzle(vec![0]), vec![place]),
                self.literal(Type::FLOAT, 2.0 * point as f32),
            );
            let (reached, value) = (self.binary(Type::BOOL, x, ">", edge), self.widen(value));
            let show = self.assignment(colour, value);
            main.push(self.stmt(StmtKind::If(reached, Box::new(show), None)));
        }
        top.append(&mut self.operands);
        top.push(self.main(main).1);
        top
    }
}
