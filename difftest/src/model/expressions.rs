//! Evaluates expressions, and watches for operands whose order matters.

use std::ops::Range;

use super::{Flow, Machine, Number, OPEN, Stop, blame, operations};
use crate::program::{Expr, FunctionId, Op, Storage, Type, VariableId};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Access {
    variable: VariableId,
    kind: AccessKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum AccessKind {
    Read,
    /// A read by a function that has returned.
    FinishedRead,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    /// The operands of an operator.
    Unspecified,
    /// Arguments. Mesa and glslang keep their effects in order, but read a variable as late as they like.
    LeftToRight,
}

/// Some of the scalars of a variable.
struct Place {
    variable: VariableId,
    cells: Vec<usize>,
}

fn is_place(expr: &Expr) -> bool {
    match expr.op {
        Op::Variable(_) => true,
        Op::Index | Op::Field(_) | Op::Swizzle(_) => is_place(&expr.operands[0]),
        _ => false,
    }
}

impl Machine<'_> {
    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool, Stop> {
        Ok(self.value(condition)?[0].value != 0.0)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Vec<Number>, Stop> {
        let is_replaceable = !expr.pinned && expr.ty.is_basic();
        self.evaluate(expr).and_then(usable).map_err(|stop| if is_replaceable { blame(stop, expr.id) } else { stop })
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Vec<Number>, Stop> {
        let operands = &expr.operands;
        Ok(match &expr.op {
            Op::Literal(value) => vec![Number::new(*value)],
            _ if is_place(expr) => {
                let place = self.place(expr)?;
                self.read(&place)?
            }
            Op::Variable(_) => unreachable!("a variable is a place"),
            Op::Index | Op::Field(_) | Op::Swizzle(_) => {
                let start = self.accesses.len();
                let whole = self.value(&operands[0])?;
                self.selection(expr, start)?.into_iter().map(|cell| whole[cell]).collect()
            }
            Op::Prefix(operator @ ("++" | "--")) | Op::Postfix(operator) => {
                let place = self.place(&operands[0])?;
                let old = self.read(&place)?;
                let new = usable(operations::binary(&operator[1..], [expr.ty; 2], &old, &[Number::ONE]))?;
                self.write(&place, &new);
                if matches!(expr.op, Op::Prefix(_)) { new } else { old }
            }
            Op::Prefix("-") => self.value(&operands[0])?.into_iter().map(|number| -number).collect(),
            Op::Prefix("!") => vec![Number::truth(!self.holds(&operands[0])?)],
            Op::Prefix(_) => self.value(&operands[0])?,
            Op::Binary("&&") => vec![Number::truth(self.holds(&operands[0])? && self.holds(&operands[1])?)],
            Op::Binary("||") => vec![Number::truth(self.holds(&operands[0])? || self.holds(&operands[1])?)],
            Op::Binary(",") => {
                self.value(&operands[0])?;
                self.value(&operands[1])?
            }
            Op::Binary(operator) => {
                let values = self.values(operands, Order::Unspecified)?;
                operations::binary(operator, [operands[0].ty, operands[1].ty], &values[0], &values[1])
            }
            Op::Assign(operator) => self.assign(operator, &operands[0], &operands[1])?,
            Op::Select => {
                let chosen = if self.holds(&operands[0])? { 1 } else { 2 };
                self.value(&operands[chosen])?
            }
            Op::Construct => {
                operations::construct(expr.ty, operands[0].ty, self.values(operands, Order::LeftToRight)?.concat())
            }
            Op::BuiltIn("dFdx") => self.derivative(&operands[0], 0)?,
            Op::BuiltIn("dFdy") => self.derivative(&operands[0], 1)?,
            Op::BuiltIn("fwidth") => {
                let (across, up) = (self.derivative(&operands[0], 0)?, self.derivative(&operands[0], 1)?);
                across.into_iter().zip(up).map(|(across, up)| across.abs() + up.abs()).collect()
            }
            Op::BuiltIn(name) => operations::built_in(name, &self.values(operands, Order::LeftToRight)?),
            Op::Call(id) => self.call(*id, operands)?,
        })
    }

    fn values(&mut self, operands: &[Expr], order: Order) -> Result<Vec<Vec<Number>>, Stop> {
        let start = self.accesses.len();
        let value = |operand: &Expr| {
            let middle = self.accesses.len();
            let value = self.value(operand)?;
            self.check_order(start..middle, order).map(|()| value)
        };
        operands.iter().map(value).collect()
    }

    /// Fails if the accesses since `earlier` could change what those gave, or the other way round.
    fn check_order(&self, earlier: Range<usize>, order: Order) -> Result<(), Stop> {
        let clash = |first: &Access, second: &Access| {
            first.variable == second.variable
                && match order {
                    Order::Unspecified => first.kind == AccessKind::Write || second.kind == AccessKind::Write,
                    Order::LeftToRight => first.kind == AccessKind::Read && second.kind == AccessKind::Write,
                }
        };
        let later = &self.accesses[earlier.end..];
        let clashes = self.accesses[earlier].iter().any(|first| later.iter().any(|second| clash(first, second)));
        if clashes { Err(OPEN) } else { Ok(()) }
    }

    /// The scalars that `expr` selects from its first operand, whose accesses began at `start`.
    fn selection(&mut self, expr: &Expr, start: usize) -> Result<Vec<usize>, Stop> {
        let (program, whole) = (self.program, expr.operands[0].ty);
        let size = program.size(expr.ty);
        let first = match &expr.op {
            Op::Swizzle(components) => return Ok(components.clone()),
            Op::Field(index) => program.fields(whole)[..*index].iter().map(|field| program.size(field.ty)).sum(),
            _ => {
                let (middle, operand) = (self.accesses.len(), &expr.operands[1]);
                let index = self.value(operand)?[0].value;
                self.check_order(start..middle, Order::Unspecified)?;
                let clamped = index.clamp(0.0, (program.size(whole) / size - 1) as f64);
                if clamped != index && !program.settings.clamps() {
                    return Err(if operand.pinned { OPEN } else { Stop::Open(Some(operand.id)) });
                }
                self.needs.clamping |= clamped != index;
                clamped as usize * size
            }
        };
        Ok((first..first + size).collect())
    }

    fn place(&mut self, expr: &Expr) -> Result<Place, Stop> {
        if let Op::Variable(variable) = expr.op {
            return Ok(Place { variable, cells: (0..self.memory[variable].len()).collect() });
        }
        // The shrinker may have put a literal here.
        if !is_place(expr) {
            return Err(OPEN);
        }
        let start = self.accesses.len();
        let Place { variable, cells } = self.place(&expr.operands[0])?;
        let middle = self.accesses.len();
        let cells = self.selection(expr, start)?.into_iter().map(|cell| cells[cell]).collect();
        let index_writes_it = self.accesses[middle..].contains(&Access { variable, kind: AccessKind::Write });
        if index_writes_it { Err(OPEN) } else { Ok(Place { variable, cells }) }
    }

    fn read(&mut self, place: &Place) -> Result<Vec<Number>, Stop> {
        self.accesses.push(Access { variable: place.variable, kind: AccessKind::Read });
        let mut value: Vec<Number> = place.cells.iter().map(|&cell| self.memory[place.variable][cell]).collect();
        for unset in value.iter_mut().filter(|number| number.value.is_nan()) {
            if !self.program.reads_unset || self.program.variables[place.variable].storage == Storage::BuiltIn {
                return Err(OPEN);
            }
            (*unset, self.needs.zeroing) = (Number::ZERO, true);
        }
        Ok(value)
    }

    fn write(&mut self, place: &Place, value: &[Number]) {
        self.accesses.push(Access { variable: place.variable, kind: AccessKind::Write });
        for (&cell, &number) in place.cells.iter().zip(value) {
            self.memory[place.variable][cell] = number;
        }
    }

    fn assign(&mut self, operator: &str, target: &Expr, source: &Expr) -> Result<Vec<Number>, Stop> {
        let start = self.accesses.len();
        let place = self.place(target)?;
        let old = if operator == "=" { None } else { Some(self.read(&place)?) };
        let middle = self.accesses.len();
        let mut value = self.value(source)?;
        self.check_order(start..middle, Order::Unspecified)?;
        if let Some(old) = old {
            value = usable(operations::binary(&operator[..1], [target.ty, source.ty], &old, &value))?;
        }
        self.write(&place, &value);
        Ok(value)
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

    fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Result<Vec<Number>, Stop> {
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

fn usable(value: Vec<Number>) -> Result<Vec<Number>, Stop> {
    if value.iter().all(|number| number.is_usable()) { Ok(value) } else { Err(OPEN) }
}
