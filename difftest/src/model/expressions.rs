//! Evaluates expressions, and watches for operands whose order matters.

use std::ops::Range;

use super::{Machine, Number, OPEN, Stop, blame, operations};
use crate::program::{Expr, Op, Scalar, Type, VariableId};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Access {
    pub variable: VariableId,
    pub kind: AccessKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AccessKind {
    Read,
    /// A read by a function that has returned.
    FinishedRead,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// The operands of an operator.
    Unspecified,
    /// Arguments. Mesa and glslang keep their effects in order, but read a variable as late as they like.
    LeftToRight,
}

/// Some of the scalars of a variable.
pub(super) struct Place {
    pub variable: VariableId,
    pub cells: Vec<usize>,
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
        let value = self.evaluate(expr).and_then(|value| self.usable(value, expr.ty));
        value.map_err(|stop| if is_replaceable { blame(stop, expr.id) } else { stop })
    }

    /// An integer of GLSL ES 3.00 may be any. The parts of an array or a struct were judged when they were made.
    pub(super) fn usable(&self, value: Vec<Number>, ty: Type) -> Result<Vec<Number>, Stop> {
        let is_bounded = ty.scalar().is_some_and(|scalar| scalar == Scalar::Float || !self.program.settings.is_300());
        let is_usable = |number: &Number| if is_bounded { number.is_usable() } else { !number.value.is_nan() };
        if value.iter().all(is_usable) { Ok(value) } else { Err(OPEN) }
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
                let new =
                    self.usable(operations::binary(&operator[1..], [expr.ty; 2], &old, &[Number::ONE]), expr.ty)?;
                self.write(&place, &new);
                if matches!(expr.op, Op::Prefix(_)) { new } else { old }
            }
            Op::Prefix("!") => vec![Number::truth(!self.holds(&operands[0])?)],
            Op::Prefix(operator) => operations::unary(operator, expr.ty, self.value(&operands[0])?),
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
            Op::Length => {
                // The array is not read, but what finds it has its effects.
                if is_place(&operands[0]) {
                    self.place(&operands[0]).map(drop)
                } else {
                    self.value(&operands[0]).map(drop)
                }?;
                vec![Number::exact(operands[0].ty.length.unwrap_or(0) as f64)]
            }
            Op::Construct => {
                let types: Vec<Type> = operands.iter().map(|operand| operand.ty).collect();
                operations::construct(expr.ty, &types, &self.values(operands, Order::LeftToRight)?)
            }
            Op::BuiltIn(name) => self.built_in(name, expr.ty, operands)?,
            Op::Call(id) => self.call(*id, operands)?,
        })
    }

    pub(super) fn values(&mut self, operands: &[Expr], order: Order) -> Result<Vec<Vec<Number>>, Stop> {
        let start = self.accesses.len();
        let value = |operand: &Expr| {
            let middle = self.accesses.len();
            let value = self.value(operand)?;
            self.check_order(start..middle, order).map(|()| value)
        };
        operands.iter().map(value).collect()
    }

    /// Fails if the accesses since `earlier` could change what those gave, or the other way round.
    pub(super) fn check_order(&self, earlier: Range<usize>, order: Order) -> Result<(), Stop> {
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

    pub(super) fn place(&mut self, expr: &Expr) -> Result<Place, Stop> {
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

    pub(super) fn read(&mut self, place: &Place) -> Result<Vec<Number>, Stop> {
        self.accesses.push(Access { variable: place.variable, kind: AccessKind::Read });
        let mut value: Vec<Number> = place.cells.iter().map(|&cell| self.memory[place.variable][cell]).collect();
        for unset in value.iter_mut().filter(|number| number.value.is_nan()) {
            *unset = Number::exact(self.program.starts_at(place.variable).ok_or(OPEN)?);
            self.needs.rewriting = true;
        }
        Ok(value)
    }

    pub(super) fn write(&mut self, place: &Place, value: &[Number]) {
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
            let result = operations::binary(operator.trim_end_matches('='), [target.ty, source.ty], &old, &value);
            value = self.usable(result, target.ty)?;
        }
        self.write(&place, &value);
        Ok(value)
    }
}
