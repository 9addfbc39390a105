//! Calls: to the shader's functions, and to built-in ones that need more than their arguments' values.

use super::expressions::{Access, AccessKind, Order, Place};
use super::{Flow, Machine, Number, OPEN, Stop, built_ins, operations};
use crate::program::{Expr, FunctionId, Op, Storage, Type, VariableId};

impl Machine<'_> {
    pub(super) fn built_in(&mut self, name: &str, result: Type, arguments: &[Expr]) -> Result<Vec<Number>, Stop> {
        let first = &arguments[0];
        Ok(match name {
            "dFdx" => self.derivative(first, 0)?,
            "dFdy" => self.derivative(first, 1)?,
            "fwidth" => {
                let (across, up) = (self.derivative(first, 0)?, self.derivative(first, 1)?);
                across.into_iter().zip(up).map(|(across, up)| across.abs() + up.abs()).collect()
            }
            "modf" => {
                let start = self.accesses.len();
                let value = self.value(first)?;
                let middle = self.accesses.len();
                let place = self.place(&arguments[1])?;
                self.check_order(start..middle, Order::LeftToRight)?;
                let whole = self.usable(value.iter().map(|number| number.stepped(f64::trunc)).collect(), result)?;
                self.write(&place, &whole);
                operations::binary("-", [result; 2], &value, &whole)
            }
            "isnan" | "isinf" if first.op == Op::BuiltIn("uintBitsToFloat") => {
                self.classify(name, &first.operands[0])?
            }
            _ => {
                let types: Vec<Type> = arguments.iter().map(|argument| argument.ty).collect();
                let values = self.values(arguments, Order::LeftToRight)?;
                built_ins::call(name, result, &types, &values, self.program.repeats_integer_volumes)
            }
        })
    }

    /// `isnan` or `isinf` of the floats that have these bits.
    fn classify(&mut self, name: &str, bits: &Expr) -> Result<Vec<Number>, Stop> {
        let settings = &self.program.settings;
        // Mesa folds the comparisons that stand in for `isnan` there.
        let sees_nan = !settings.today.emulate_isnan_float_function || settings.desktop.1 >= 330;
        let classify = |bits: Number| match f32::from_bits(bits.value as u32) {
            float if name == "isinf" => Number::truth(float.is_infinite()),
            float => Number::truth(float.is_nan()).provided(sees_nan || !float.is_nan()),
        };
        Ok(self.value(bits)?.into_iter().map(classify).collect())
    }

    /// Each pixel is its own point, so only `gl_FragCoord` differs in its neighbours.
    fn derivative(&mut self, operand: &Expr, axis: usize) -> Result<Vec<Number>, Stop> {
        let coordinate =
            self.program.variables.iter().position(|variable| variable.name == "gl_FragCoord").ok_or(OPEN)?;
        let here = self.value(operand)?;
        self.memory[coordinate][axis].value += 1.0;
        let there = self.value(operand);
        self.memory[coordinate][axis].value -= 1.0;
        Ok(operations::binary("-", [operand.ty; 2], &there?, &here))
    }

    pub(super) fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Result<Vec<Number>, Stop> {
        let program = self.program;
        let function = &program.functions[id];
        let (start, mut values, mut outputs) = (self.accesses.len(), Vec::new(), Vec::<(VariableId, Place)>::new());
        for (&parameter, argument) in function.parameters.iter().zip(arguments) {
            let (storage, middle) = (program.variables[parameter].storage, self.accesses.len());
            if storage.copies_out() {
                let place = self.place(argument)?;
                // The order of copying out is unspecified.
                if outputs.iter().any(|(_, other)| other.variable == place.variable) {
                    return Err(OPEN);
                }
                values.push(if storage.copies_in() {
                    self.read(&place)?
                } else {
                    vec![Number::UNDEFINED; place.cells.len()]
                });
                outputs.push((parameter, place));
            } else {
                values.push(self.value(argument)?);
            }
            self.check_order(start..middle, Order::LeftToRight)?;
        }
        for (&parameter, value) in function.parameters.iter().zip(values) {
            self.memory[parameter] = value;
        }
        let entry = self.accesses.len();
        let result = match self.block(self.bodies[id])? {
            Flow::Return(value) => value,
            _ if function.result == Type::VOID => Vec::new(),
            _ if program.zeroes_results() => {
                self.needs.rewriting = true;
                vec![Number::ZERO; program.size(function.result)]
            }
            _ => return Err(OPEN),
        };
        self.finish_accesses(start, entry);
        for (parameter, place) in outputs {
            self.write(&place, &self.memory[parameter].clone());
        }
        Ok(result)
    }

    /// Sums up a call whose arguments' accesses began at `start`, and whose body's at `entry`.
    fn finish_accesses(&mut self, start: usize, entry: usize) {
        let is_shared = |access: &Access| {
            !matches!(self.program.variables[access.variable].storage, Storage::Local | Storage::Parameter(_))
        };
        let mut inside = self.accesses.split_off(entry);
        inside.retain(is_shared);
        inside.sort_unstable();
        inside.dedup();
        self.accesses.append(&mut inside);
        for access in self.accesses[start..].iter_mut().filter(|access| access.kind == AccessKind::Read) {
            access.kind = AccessKind::FinishedRead;
        }
    }
}
