//! The built-in inputs and outputs, and the conversion of their coordinates.

use naga::{BinaryOperator, Binding, BuiltIn as Semantic};

use super::Outputs;
use crate::api::{Coordinates, Layout};
use crate::back::naga::error::{Error, Warning};
use crate::back::naga::{Lowering, Value};
use crate::ir::*;
use crate::plan::Format;

/// Each input, and the type that naga gives it.
const INPUTS: [(BuiltInVariable, Semantic, TypeId); 6] = [
    (BuiltInVariable::FragCoord, Semantic::Position { invariant: false }, TypeId::VEC4),
    (BuiltInVariable::FrontFacing, Semantic::FrontFacing, TypeId::BOOL),
    (BuiltInVariable::PointCoord, Semantic::PointCoord, TypeId::VEC2),
    (BuiltInVariable::VertexId, Semantic::VertexIndex, TypeId::UINT),
    (BuiltInVariable::InstanceId, Semantic::InstanceIndex, TypeId::UINT),
    (BuiltInVariable::ViewId, Semantic::ViewIndex, TypeId::UINT),
];

fn has(format: Format, semantic: Semantic) -> bool {
    match format {
        Format::SpirV | Format::Msl => true,
        Format::Hlsl => !matches!(semantic, Semantic::PointSize | Semantic::PointCoord),
        Format::Wgsl => !matches!(semantic, Semantic::PointSize | Semantic::PointCoord | Semantic::ViewIndex),
    }
}

impl Lowering<'_> {
    /// Also makes its first use the place of any message.
    pub(super) fn used(&mut self, variable: BuiltInVariable) -> Option<VariableId> {
        let id = self.shader.built_in_variable(variable)?;
        self.program.pos = self.shader.exprs[self.survey.first_use(id)?].pos;
        Some(id)
    }

    pub(super) fn read_built_ins(&mut self) {
        let (format, coordinates) = (self.program.target.format, self.program.target.coordinates);
        for (variable, semantic, ty) in INPUTS {
            let Some(id) = self.used(variable) else { continue };
            let name = self.shader.variable_name(id);
            if !has(format, semantic) {
                self.fail(Error::Lacks { name: name.to_owned(), format: format.name() });
            }
            self.program.has_views |= variable == BuiltInVariable::ViewId;
            let given = self.input(name, ty, Binding::BuiltIn(semantic));
            let value = match (variable, coordinates) {
                (BuiltInVariable::FragCoord, Coordinates::Upright) => {
                    let height = self.load_host_float(Layout::TARGET_HEIGHT);
                    self.with_component(given, ty, 1, |this, y| this.binary(BinaryOperator::Subtract, height, y))
                }
                (BuiltInVariable::PointCoord, Coordinates::BottomUp) => {
                    let one = self.float(1.0);
                    self.with_component(given, ty, 1, |this, y| this.binary(BinaryOperator::Subtract, one, y))
                }
                _ if self.shader.variables[id].ty != ty => self.convert(given, ScalarKind::Int),
                _ => given,
            };
            let data = self.variable(id).data;
            self.write(data, value);
        }
    }

    pub(super) fn give_built_ins(&mut self, outputs: &mut Outputs) {
        if !self.is_fragment() {
            let position = self.position();
            let semantic = Semantic::Position { invariant: self.is_position_invariant(self.shader.summary.globals) };
            self.output(outputs, "gl_Position", (position, TypeId::VEC4), Binding::BuiltIn(semantic));
        }
        let format = self.program.target.format;
        for (variable, semantic) in
            [(BuiltInVariable::PointSize, Semantic::PointSize), (BuiltInVariable::FragDepth, Semantic::FragDepth)]
        {
            let Some(id) = self.used(variable) else { continue };
            if has(format, semantic) {
                self.program.has_point_size |= semantic == Semantic::PointSize;
                let value = (self.read_variable(id), TypeId::FLOAT);
                self.output(outputs, self.shader.variable_name(id), value, Binding::BuiltIn(semantic));
            } else {
                self.program.warn(Warning::PointSize(format.name()));
            }
        }
    }

    fn read_variable(&mut self, id: VariableId) -> Value {
        let data = self.variable(id).data;
        self.read_value(data, self.shader.variables[id].ty)
    }

    fn position(&mut self) -> Value {
        let Some(id) = self.used(BuiltInVariable::Position) else { return self.zero(TypeId::VEC4) };
        let (mut position, coordinates) = (self.read_variable(id), self.program.target.coordinates);
        if coordinates != Coordinates::Unchanged {
            // Depth goes from 0 to w, and not from -w.
            let (w, half) = (self.part(position, 3), self.float(0.5));
            position = self.with_component(position, TypeId::VEC4, 2, |this, z| {
                let sum = this.binary(BinaryOperator::Add, z, w);
                this.binary(BinaryOperator::Multiply, sum, half)
            });
        }
        if coordinates == Coordinates::BottomUp {
            let mirror = self.literal(TypeId::VEC4, &[1.0, -1.0, 1.0, 1.0].map(Scalar::from));
            position = self.binary(BinaryOperator::Multiply, position, mirror);
        }
        position
    }

    fn is_position_invariant(&self, block: Block) -> bool {
        let position = self.shader.built_in_variable(BuiltInVariable::Position);
        let says_so = |stmt: &Stmt| {
            matches!(stmt.kind, StmtKind::Invariant(id) if Some(id) == position)
                || matches!(stmt.kind, StmtKind::Sequence(inner) if self.is_position_invariant(inner))
        };
        self.shader.summary.invariant_all || self.shader.stmts[block].iter().any(says_so)
    }

    /// A vector with one component changed.
    fn with_component(
        &mut self,
        vector: Value,
        ty: TypeId,
        index: usize,
        change: impl Fn(&mut Self, Value) -> Value,
    ) -> Value {
        let mut components: Vec<Value> = (0..ty.rows()).map(|index| self.part(vector, index)).collect();
        components[index] = change(self, components[index]);
        self.compose(ty, &components)
    }
}
