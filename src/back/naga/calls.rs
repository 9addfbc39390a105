//! Functions and calls. Each parameter is followed by a texture and a sampler for each sampler in it.
//!
//! An `out` parameter is a pointer to a copy, since pointers would alias. An index to samplers that varies becomes a
//! `switch` around the call or lookup, since an array of textures needs a capability.

use naga::{
    AddressSpace, Expression, FunctionArgument, FunctionResult, Handle, Span, Statement, SwitchValue, TypeInner,
};

use super::body::Body;
use super::places::{Choice, Data, Home, Place};
use super::resources::identifier;
use super::{Lowering, Value};
use crate::base::limits;
use crate::ir::*;

/// Given where the samplers of each place start, adds what uses them.
type Use<'a, 'b> = &'b mut dyn FnMut(&mut Lowering<'a>, &[usize]) -> Option<Value>;

impl<'a> Lowering<'a> {
    pub(super) fn define_function(&mut self, id: FunctionId) {
        let (shader, function) = (self.shader, self.shader.functions[id]);
        self.program.pos = function.pos;
        if !self.program.charge_globals() {
            return;
        }
        self.body.function.name = Some(shader.names.text(function.name).to_owned());
        self.body.function.result = (function.return_type != TypeId::VOID)
            .then(|| FunctionResult { ty: self.plain_type(function.return_type), binding: None });
        shader.parameters[function.parameters].iter().for_each(|&parameter| self.add_parameter(parameter));
        self.program.fits(self.body.function.arguments.len(), limits::module::PARAMETERS);
        self.statements(function.body.unwrap_or(Block::EMPTY));
        if !matches!(self.body.statements.last(), Some(Statement::Return { .. })) {
            self.return_zero();
        }
        self.program.pos = function.pos;
        self.program.charge_loops(self.body.all_loops, self.body.function.expressions.len());
        let function = std::mem::take::<Body>(&mut self.body).finish();
        self.functions[id.index()] = Some(self.program.module.functions.append(function, Span::UNDEFINED));
    }

    fn add_parameter(&mut self, id: VariableId) {
        let Variable { ty, storage, .. } = self.shader.variables[id];
        let name = self.name_of(id).unwrap_or_else(|| "unused".to_owned());
        let data = if !self.has_data(ty) {
            Data::None
        } else if storage.is_output_parameter() {
            let pointer = TypeInner::Pointer { base: self.plain_type(ty), space: AddressSpace::Function };
            let pointer = self.program.add_type(None, pointer);
            let argument = self.add_argument(name.clone(), pointer, None);
            Data::Pointer(self.leaf(argument))
        } else {
            let plain = self.plain_type(ty);
            let argument = self.add_argument(name.clone(), plain, None);
            let value = self.leaf(argument);
            if self.survey.is_written(id) {
                let copy = self.local(Some(name.clone()), ty);
                self.store(copy, value);
                Data::Pointer(copy)
            } else {
                Data::Value(value)
            }
        };
        self.homes[id.index()] = Some(Home::Local(Place { first_sampler: self.samplers.len(), ..data.into() }));
        for (path, ty) in self.list_samplers(&name, ty) {
            let (name, [image, sampler]) = (identifier(&path), self.program.sampler_types(ty));
            let image = self.add_argument(name.clone(), image, None);
            let sampler = self.add_argument(name + "_sampler", sampler, None);
            self.samplers.push([image, sampler]);
        }
    }

    pub(super) fn add_argument(
        &mut self,
        name: String,
        ty: Handle<naga::Type>,
        binding: Option<naga::Binding>,
    ) -> Expression {
        self.program.charge_name(&name);
        let arguments = &mut self.body.function.arguments;
        arguments.push(FunctionArgument { name: Some(name), ty, binding });
        Expression::FunctionArgument(arguments.len() as u32 - 1)
    }

    pub(super) fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Option<Value> {
        let (shader, callee) = (self.shader, self.shader.functions[id]);
        let (mut places, mut passed, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        for (&parameter, &argument) in shader.parameters[callee.parameters].iter().zip(arguments) {
            let (Variable { ty, storage, .. }, place) = (shader.variables[parameter], self.place(argument));
            let value = if storage.is_output_parameter() {
                let copy = self.temporary(ty);
                if storage == Storage::InOut {
                    let value = self.read_value(place.data, ty);
                    self.store(copy, value);
                }
                copies.push((place.data, copy));
                Some(copy)
            } else {
                self.read(place.data, ty)
            };
            passed.push((value, self.types.samplers(ty)));
            places.push(place);
        }
        let result = self.with_samplers(&places, callee.return_type, &mut |this, starts| {
            let mut arguments = Vec::new();
            for (&(value, count), &start) in passed.iter().zip(starts) {
                arguments.extend(value);
                arguments.extend((start..start + count).flat_map(|index| this.sampler(index)));
            }
            this.invoke(id, arguments)
        });
        for (data, copy) in copies {
            let value = self.load(copy);
            self.write(data, value);
        }
        result
    }

    pub(super) fn invoke(&mut self, id: FunctionId, arguments: Vec<Value>) -> Option<Value> {
        let function = self.functions[id.index()]?;
        let has_result = self.shader.functions[id].return_type != TypeId::VOID;
        let result = has_result.then(|| self.leaf(Expression::CallResult(function)));
        self.program.charge(arguments.len());
        self.program.charge_globals();
        self.push(Statement::Call { function, arguments, result });
        result
    }

    /// A texture and its sampler.
    pub(super) fn sampler(&mut self, index: usize) -> [Value; 2] {
        self.samplers[index].clone().map(|expression| self.leaf(expression))
    }

    /// Adds `with`, which gives a value of type `ty`, for whichever samplers the places turn out to name.
    pub(super) fn with_samplers(&mut self, places: &[Place], ty: TypeId, with: Use<'a, '_>) -> Option<Value> {
        let mut starts: Vec<usize> = places.iter().map(|place| place.first_sampler).collect();
        let choices: Vec<(usize, Choice)> =
            places.iter().enumerate().flat_map(|(at, place)| place.choices.iter().map(move |&it| (at, it))).collect();
        if choices.is_empty() {
            return self.dispatch(&[], &mut starts, with);
        }
        let result = (ty != TypeId::VOID).then(|| self.temporary(ty));
        self.dispatch(&choices, &mut starts, &mut |this, starts| {
            let value = with(this, starts)?;
            this.store(result?, value);
            None
        });
        result.map(|result| self.load(result))
    }

    fn dispatch(&mut self, choices: &[(usize, Choice)], starts: &mut [usize], with: Use<'a, '_>) -> Option<Value> {
        if self.has_failed() {
            return None;
        }
        let Some((&(place, Choice { index, length, stride }), rest)) = choices.split_first() else {
            return with(self, starts);
        };
        let (start, mut segments) = (starts[place], Vec::new());
        self.body.depth += 1;
        for element in 0..length {
            starts[place] = start + element as usize * stride;
            let label = if element + 1 == length { SwitchValue::Default } else { SwitchValue::I32(element as i32) };
            segments.push((vec![label], self.nested(|this| this.dispatch(rest, starts, with)).0));
        }
        self.body.depth -= 1;
        starts[place] = start;
        self.push_switch(index, segments);
        None
    }
}
