//! Attributes, varyings and the built-in variables that a shader reads.

use shaderlang::Stage;

use super::names::Meaning;
use super::tallies::UVEC4;
use super::{Generator, Purpose, Role};
use crate::model::textures::{TEXTURES, Texture, is_filtered};
use crate::program::{
    Base, DEPTH, Declaration, Expr, Field, Op, Stmt, StmtKind, Storage, Struct, StructId, Type, VariableId, WIDTH,
};
use crate::settings::MAX_VERTEX_ATTRIBS;
use crate::tools::mesa::{FRONT_FACING, POINT_COORD};

#[derive(Default)]
pub(super) struct Varyings {
    pub tallies: Vec<VariableId>,
    pub others: Vec<VariableId>,
    pub structs: Vec<StructId>,
    /// The vertex shader's.
    pub declarations: Vec<Stmt>,
}

impl Generator {
    /// Random scalars for a uniform or an attribute.
    pub(super) fn input(&mut self, ty: Type) -> Vec<f64> {
        let mut values = Vec::new();
        for _ in 0..ty.length.unwrap_or(1) {
            let element = Type::of(ty.base);
            match ty.base {
                Base::Sampler(sampler) => {
                    let has_levels = is_filtered(sampler) && self.stage == Stage::Vertex;
                    let fits = |each: &&Texture| each.sampler == sampler && each.has_levels == has_levels;
                    values.push(self.pick(&TEXTURES.iter().filter(fits).collect::<Vec<&Texture>>()).unit as f64);
                }
                Base::Struct(id) => {
                    self.program.structs[id].fields.clone().iter().for_each(|field| values.extend(self.input(field.ty)))
                }
                _ => values
                    .extend((0..element.components()).map(|_| self.number(element.scalar().expect("a basic type")))),
            }
        }
        values
    }

    fn interface_type(&mut self) -> Type {
        match self.rng.u32(..100) {
            0..15 => self.matrix_type(&[2, 3]),
            15..50 if self.is_300() => Type::vector(self.integer(), self.rng.usize(1..=4)),
            _ => Type::vec(self.rng.usize(1..=4)),
        }
    }

    /// The attribute that puts each point on its pixel, and its declaration.
    pub(super) fn position(&mut self) -> (VariableId, Stmt) {
        let id = self.variable("position", Type::VEC4, Storage::Attribute, Role::ReadOnly);
        let place = |point: usize| [(4 * point + 1) as f64 / WIDTH as f64 - 1.0, 0.0, 0.0, 1.0];
        self.program.variables[id].input = (0..self.program.points).flat_map(place).collect();
        (id, Stmt { pinned: true, ..self.declare(id, None) })
    }

    pub(super) fn attributes(&mut self) -> Vec<Stmt> {
        let mut declarations = Vec::new();
        for index in 1..=self.rng.u32(1..=2) {
            let (name, ty) = (self.new_linked_name(), self.interface_type());
            let id = self.variable(&name, ty, Storage::Attribute, Role::ReadOnly);
            self.program.variables[id].input = self.input(ty.array(self.program.points));
            self.program.variables[id].location = (self.is_300() && self.chance(40)).then_some(5 * index);
            declarations.push(self.declare(id, None));
            self.show(id);
        }
        let numbers = (0..self.program.points).map(|point| point as f64).collect();
        for (name, input, version) in [("gl_VertexID", numbers, 130), ("gl_InstanceID", vec![0.0], 140)] {
            if self.reaches(version) && self.chance(20) {
                let id = self.built_in_variable(name, Type::INT, input);
                self.show(id);
            }
        }
        declarations
    }

    /// Before version 4.20, desktop GLSL wants `invariant` on the input too, where GLSL ES 3.00 forbids it.
    pub(super) fn links_invariants(&self) -> bool {
        !self.is_300() || self.reaches(420) || self.program.settings.today.remove_invariant_and_centroid_for_essl3
    }

    pub(super) fn varyings(&mut self) -> Varyings {
        let mut varyings = Varyings::default();
        let hashes = self.is_300() && (self.purpose == Purpose::Folding || self.chance(80));
        for (name, ty) in [("result", Type::VEC4), ("hashed", UVEC4)].into_iter().take(1 + usize::from(hashes)) {
            let id = self.variable(name, ty, Storage::Varying, Role::ReadOnly);
            varyings.declarations.extend(self.varying(id));
            varyings.tallies.push(id);
        }
        for _ in 0..self.rng.usize(1..=2) {
            let element = self.interface_type();
            let ty = if self.reaches(150) && self.chance(15) {
                self.varying_struct(&mut varyings)
            } else {
                self.maybe_array(element, 15)
            };
            let (name, ty) = (self.new_linked_name(), Type { length: ty.length.map(|length| length.min(2)), ..ty });
            let id = self.variable(&name, ty, Storage::Varying, Role::Writable);
            varyings.declarations.extend(self.varying(id));
            varyings.others.push(id);
        }
        varyings
    }

    fn varying_struct(&mut self, varyings: &mut Varyings) -> Type {
        let types = [self.interface_type(), self.interface_type()];
        let (id, definition) = self.define_pair(types);
        varyings.declarations.push(definition);
        varyings.structs.push(id);
        Type::of(Base::Struct(id))
    }

    fn varying(&mut self, id: VariableId) -> Vec<Stmt> {
        let (mut stmt, invariance) =
            (self.declare(id, None), if self.links_invariants() { self.rng.u32(..30) } else { 2 });
        if let StmtKind::Declaration(declaration) = &mut stmt.kind {
            let is_whole = |ty: Type| Type::of(ty.base).is_integer();
            declaration.invariant = invariance == 0;
            declaration.interpolation = match self.program.holds(self.program.variables[id].ty, &is_whole) {
                _ if !self.is_300() => "",
                true => self.pick(&["flat ", "flat ", "flat ", "flat centroid "]),
                false => self.pick(&["", "", "", "flat ", "smooth ", "centroid ", "smooth centroid "]),
            };
        }
        [stmt].into_iter().chain((invariance == 1).then(|| self.stmt(StmtKind::Invariant(id)))).collect()
    }

    /// The fragment shader's declarations of the varyings.
    pub(super) fn receive(&mut self, varyings: &Varyings) -> Vec<Stmt> {
        for &id in &varyings.structs {
            self.bind(&self.program.structs[id].name.clone(), Meaning::Struct(id));
        }
        for &id in &varyings.others {
            self.roles[id] = Role::ReadOnly;
            self.show(id);
        }
        let mut stmts = Vec::new();
        for stmt in &varyings.declarations {
            match stmt.kind.clone() {
                StmtKind::Invariant(_) if self.is_300() => {}
                StmtKind::Declaration(each) if self.is_300() => {
                    stmts.push(self.stmt(StmtKind::Declaration(Declaration { invariant: false, ..each })))
                }
                kind => stmts.push(self.stmt(kind)),
            }
        }
        stmts
    }

    pub(super) fn built_in_variable(&mut self, name: &str, ty: Type, input: Vec<f64>) -> VariableId {
        let id = self.variable(name, ty, Storage::BuiltIn, Role::ReadOnly);
        self.program.variables[id].input = input;
        id
    }

    /// Shows the built-in constant, uniform and struct that both stages have.
    pub(super) fn common_built_ins(&mut self) {
        let limit = self.variable("gl_MaxVertexAttribs", Type::INT, Storage::Const, Role::Known(MAX_VERTEX_ATTRIBS));
        self.program.variables[limit].input = vec![MAX_VERTEX_ATTRIBS.into()];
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

    pub(super) fn fragment_built_ins(&mut self, coordinate: VariableId) {
        let front = self.built_in_variable("gl_FrontFacing", Type::BOOL, vec![FRONT_FACING.into()]);
        let sprite = self.built_in_variable("gl_PointCoord", Type::vec(2), POINT_COORD.into());
        for (id, percent) in [(coordinate, 50), (front, 10), (sprite, 10)] {
            if self.chance(percent) {
                self.show(id);
            }
        }
    }

    pub(super) fn fragment_coordinate(&mut self) -> VariableId {
        let input = (0..self.program.points).flat_map(|point| [2.0 * point as f64 + 0.5, 0.5, DEPTH, 1.0]).collect();
        self.built_in_variable("gl_FragCoord", Type::VEC4, input)
    }

    /// A derivative of something linear, for the start of `main`, where all pixels of a quad still run.
    pub(super) fn derivative(&mut self, coordinate: VariableId) -> Expr {
        let (size, coordinate) = (self.rng.usize(1..=4), self.name_of(coordinate));
        let (ty, components) = (Type::vec(size), (0..size).map(|_| self.rng.usize(..2)).collect());
        let (place, slope) =
            (self.node(ty, Op::Swizzle(components), vec![coordinate]), self.literal(Type::FLOAT, -1.5));
        let (name, operand) = (self.pick(&["dFdx", "dFdy", "fwidth"]), self.binary(ty, place, "*", slope));
        let derivative = self.node(ty, Op::BuiltIn(name), vec![operand]);
        self.widen(derivative, Type::VEC4)
    }
}
