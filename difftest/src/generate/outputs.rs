//! What a shader writes for the host: colours, the depth and the point's size.

use shaderlang::Spec;

use super::shaders::Parts;
use super::{Generator, Purpose, Role};
use crate::program::{Attachment, Base, Expr, Op, Scalar, Stmt, StmtKind, Storage, Target, Type, VariableId};
use crate::settings::MAX_DRAW_BUFFERS;

impl Generator {
    /// Writes an output. If the library must zero it, this may read it first or leave some of it unwritten.
    pub(super) fn write_output(&mut self, output: VariableId, value: Expr) -> Stmt {
        let (ty, mut target, mut value) = (value.ty, self.name_of(output).pin(), value);
        let is_zeroed = self.program.starts_at(output).is_some();
        let way = if is_zeroed { self.rng.u32(..6) } else { u32::MAX };
        if let (0, Base::Vector(scalar, 4)) = (way, ty.base) {
            let mut part = |whole: Expr| self.node(Type::vector(scalar, 2), Op::Swizzle(vec![2, 0]), vec![whole]);
            (target, value) = (part(target).pin(), part(value));
        }
        let assignment = self.node(target.ty, Op::Assign(if way == 1 { "+=" } else { "=" }), vec![target, value]);
        // A built-in output is zeroed only if the shader names it, so no edit may take the name away.
        let stmt = Stmt { pinned: is_zeroed, ..self.stmt(StmtKind::Expr(Expr { pinned: is_zeroed, ..assignment })) };
        if way != 2 {
            return stmt;
        }
        let condition = self.expr(Type::BOOL, 1);
        self.pinned(StmtKind::If(condition, Box::new(stmt), None))
    }

    pub(super) fn write_point_size(&mut self) -> Stmt {
        let mut size = self.literal(Type::FLOAT, 1.0);
        if self.program.settings.today.clamp_point_size && self.chance(25) {
            let more = self.literal(Type::FLOAT, 8.0);
            size = self.binary(Type::FLOAT, size, "+", more);
        }
        self.write_output(self.program.point_size, size)
    }

    pub(super) fn depth(&mut self, parts: &mut Parts) {
        if !self.is_300() {
            parts.top.push(self.directive("#extension GL_EXT_frag_depth : require"));
        }
        let name = if self.is_300() { "gl_FragDepth" } else { "gl_FragDepthEXT" };
        let variable = self.built_in_variable(name, Type::FLOAT, Vec::new());
        self.program.targets.push(Target { attachment: Attachment::Depth, variable, element: 0 });
    }

    pub(super) fn write_depth(&mut self) -> Option<Stmt> {
        let variable = self.program.targets.iter().find(|target| target.attachment == Attachment::Depth)?.variable;
        let depths = &[0.125, 0.25, -1.0, 2.0][..if self.program.settings.today.clamp_frag_depth { 4 } else { 2 }];
        let depth = self.pick(depths);
        let depth = self.literal(Type::FLOAT, depth);
        Some(self.write_output(variable, depth))
    }

    fn attach(&mut self, variable: VariableId, element: usize, location: u32) {
        self.program.targets.push(Target { attachment: Attachment::Colour(location), variable, element });
    }

    /// The output of the one tally of GLSL ES 1.00. With several draw buffers, random code may write a second.
    pub(super) fn built_in_colours(&mut self, parts: &mut Parts) -> Vec<VariableId> {
        let spec = self.program.settings.spec;
        // To the model, an element of `gl_FragData` is a variable with an odd name.
        let name = if spec == Spec::CssShaders {
            "css_MixColor"
        } else {
            self.pick(&["gl_FragColor", "gl_FragColor", "gl_FragData[0]"])
        };
        let colour = self.built_in_variable(name, Type::VEC4, Vec::new());
        self.attach(colour, 0, 0);
        if self.purpose == Purpose::Glsl && !matches!(spec, Spec::CssShaders | Spec::WebGl2) && self.chance(15) {
            self.program.settings.draw_buffers = MAX_DRAW_BUFFERS;
            parts.top.push(self.directive("#extension GL_EXT_draw_buffers : require"));
            let mut second = colour;
            if name != "gl_FragColor" {
                second = self.variable("gl_FragData[1]", Type::VEC4, Storage::BuiltIn, Role::Writable);
                self.show(second);
                parts.unset.push(second);
            }
            self.attach(second, 0, 1);
        }
        vec![colour]
    }

    /// An output for each of these tallies, and perhaps another that random code writes.
    pub(super) fn declared_colours(&mut self, tallies: &[Type], parts: &mut Parts) -> Vec<VariableId> {
        let names = ["colour", "hash"].into_iter().zip(tallies);
        let mut outputs: Vec<VariableId> =
            names.map(|(name, &ty)| self.variable(name, ty, Storage::Output, Role::ReadOnly)).collect();
        let of_tallies = outputs.clone();
        if self.purpose != Purpose::Folding && self.chance(35) {
            let ty = Type::vector(self.pick(&[Scalar::Float, Scalar::Int, Scalar::Uint]), self.rng.usize(1..=4));
            let (name, ty) = (self.new_linked_name(), if self.chance(35) { ty.array(2) } else { ty });
            let id = self.variable(&name, ty, Storage::Output, Role::Writable);
            outputs.push(id);
            parts.unset.push(id);
        }
        self.rng.shuffle(&mut outputs);
        let mut location = 0;
        for &id in &outputs {
            self.program.variables[id].location = (outputs.len() > 1 || self.rng.bool()).then_some(location);
            for element in 0..self.program.variables[id].ty.length.unwrap_or(1) {
                self.attach(id, element, location);
                location += 1;
            }
        }
        self.rng.shuffle(&mut outputs);
        for id in outputs {
            parts.top.push(Stmt { pinned: true, ..self.declare(id, None) });
            if self.roles[id] == Role::Writable {
                self.show(id);
            }
        }
        of_tallies
    }
}
