//! The entry point: it fills the inputs, calls `main`, and gives back the outputs.

mod built_in_variables;
mod colours;

use naga::{Binding, EntryPoint, FunctionResult, Interpolation, Sampling, ShaderStage, Statement};

use super::constants::is_finite;
use super::locations::{Leaf, Varying, Varyings, declared};
use super::places::{Data, Home};
use super::program::ENTRY_POINTS;
use super::resources::identifier;
use super::types::Members;
use super::{Lowering, Value};
use crate::api::Location;
use crate::ir::*;

/// The members of the entry point's result, and their values.
struct Outputs {
    members: Members,
    values: Vec<Value>,
}

fn binding(location: usize, varying: Option<Varying>, blend_src: Option<u32>) -> Binding {
    let interpolation = varying.map(|it| if it.flat { Interpolation::Flat } else { Interpolation::Perspective });
    let sampling =
        varying.filter(|it| !it.flat).map(|it| if it.centroid { Sampling::Centroid } else { Sampling::Center });
    Binding::Location { location: location as u32, interpolation, sampling, blend_src, per_primitive: false }
}

fn listed(leaf: &Leaf, location: usize, index: u32) -> Location {
    let data_type = leaf.ty.data_type().expect("a scalar or vector has a data type");
    Location { name: leaf.name.clone(), data_type, location: location as u32, index }
}

impl Lowering<'_> {
    pub(super) fn define_entry_point(&mut self, varyings: &Varyings<'_>) {
        let (shader, is_fragment) = (self.shader, self.is_fragment());
        let passed =
            declared(shader, Storage::Varying).filter_map(|id| Some((id, *varyings.0.get(shader.variable_name(id))?)));
        let passed: Vec<(VariableId, Varying)> = passed.collect();
        let mut outputs = Outputs { members: Members::new(), values: Vec::new() };

        self.read_built_ins();
        if is_fragment {
            let inputs = passed.iter().flat_map(|&(id, varying)| self.read_input(id, varying.location, Some(varying)));
            self.program.layout.varyings = inputs.collect();
        } else {
            let inputs = self.place_attributes().into_iter().flat_map(|(id, first)| self.read_input(id, first, None));
            self.program.layout.attributes = inputs.collect();
        }
        self.initialise_globals(shader.summary.globals);
        shader.summary.main.and_then(|main| self.invoke(main, Vec::new()));
        if is_fragment {
            self.give_colours(&mut outputs);
        } else {
            passed.iter().for_each(|&(id, varying)| self.give_varying(id, varying, &mut outputs));
        }
        self.give_built_ins(&mut outputs);
        self.finish_entry_point(outputs);
    }

    fn finish_entry_point(&mut self, Outputs { members, values }: Outputs) {
        let (stage, name) = match self.is_fragment() {
            false => (ShaderStage::Vertex, self.program.layout.vertex_entry_point.insert(ENTRY_POINTS[0].to_owned())),
            true => {
                (ShaderStage::Fragment, self.program.layout.fragment_entry_point.insert(ENTRY_POINTS[1].to_owned()))
            }
        };
        let name = name.clone();
        let value = (!values.is_empty()).then(|| {
            let ty = members.finish(self.program, None);
            self.body.function.result = Some(FunctionResult { ty, binding: None });
            self.emit_unnamed(naga::Expression::Compose { ty, components: values }, &[])
        });
        self.push(Statement::Return { value });
        self.body.function.name = Some(name.clone());
        self.program.module.entry_points.push(EntryPoint {
            name,
            stage,
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function: std::mem::take(&mut self.body).finish(),
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
    }

    /// The rewrites have left only constant initialisers, and zeros.
    fn initialise_globals(&mut self, block: Block) {
        let shader = self.shader;
        for stmt in &shader.stmts[block] {
            if let StmtKind::Sequence(inner) = stmt.kind {
                self.initialise_globals(inner);
            } else if let StmtKind::Declare { variable, init: Some(init), .. } = stmt.kind
                && let Some(Home::Private(global)) = self.homes[variable.index()]
                && let Some(components) = shader.constant_value(init)
            {
                let ty = self.type_of(init);
                if is_finite(ty, components) {
                    let init = Some(self.global_literal(ty, components));
                    self.program.module.global_variables.get_mut(global).init = init;
                } else {
                    let (data, value) = (self.variable(variable).data, self.literal(ty, components));
                    self.write(data, value);
                }
            }
        }
    }

    fn input(&mut self, name: &str, ty: TypeId, binding: Binding) -> Value {
        let ty = self.plain_type(ty);
        let argument = self.add_argument(format!("in_{}", identifier(name)), ty, Some(binding));
        self.leaf(argument)
    }

    fn output(&mut self, outputs: &mut Outputs, name: &str, (value, ty): (Value, TypeId), binding: Binding) {
        let ty = self.plain_type(ty);
        outputs.members.push(self.program, &identifier(name), ty, Some(binding));
        outputs.values.push(value);
    }

    /// There is none if the code never names the variable.
    fn leaf_pointer(&mut self, id: VariableId, leaf: &Leaf) -> Option<Value> {
        let Data::Pointer(whole) = self.survey.is_used(id).then(|| self.variable(id).data)? else { return None };
        Some(leaf.path.iter().fold(whole, |pointer, &index| self.part(pointer, index)))
    }

    fn leaf_value(&mut self, id: VariableId, leaf: &Leaf) -> Value {
        match self.leaf_pointer(id, leaf) {
            Some(pointer) => self.load(pointer),
            None => self.zero(leaf.ty),
        }
    }

    fn read_input(&mut self, id: VariableId, first: usize, varying: Option<Varying>) -> Vec<Location> {
        let mut locations = Vec::new();
        for (leaf, location) in self.leaves(id, first).into_iter().zip(first..) {
            let value = self.input(&leaf.name, leaf.ty, binding(location, varying, None));
            if let Some(pointer) = self.leaf_pointer(id, &leaf) {
                self.store(pointer, value);
            }
            locations.push(listed(&leaf, location, 0));
        }
        locations
    }

    fn give_varying(&mut self, id: VariableId, varying: Varying, outputs: &mut Outputs) {
        for (leaf, location) in self.leaves(id, varying.location).into_iter().zip(varying.location..) {
            let value = self.leaf_value(id, &leaf);
            self.output(outputs, &leaf.name, (value, leaf.ty), binding(location, Some(varying), None));
            self.program.layout.varyings.push(listed(&leaf, location, 0));
        }
    }
}
