//! A loop as an index that steps from one constant to another: the form of Appendix A.

use super::*;

/// `for (T index = start; index comparison bound; index += step)`, where nothing else writes `index`.
#[derive(Clone, Copy)]
pub(crate) struct IndexedLoop {
    pub index: VariableId,
    /// Whether the index and the three constants are `int`. Otherwise they are `float`.
    pub is_int: bool,
    pub start: Scalar,
    pub comparison: BinaryOp,
    pub bound: Scalar,
    /// What each trip adds: -1 for `i--`, and `-C` for `i -= C`.
    pub step: Scalar,
}

/// Why a loop is not an [`IndexedLoop`].
#[derive(Clone, Copy)]
pub(crate) struct NotIndexed {
    pub flaw: LoopFlaw,
    /// The loop's keyword, or the expression at fault.
    pub pos: Pos,
    /// The variable that the first clause declares, if it declares just one.
    pub index: Option<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopFlaw {
    NotFor,
    NoIndex,
    IndexType,
    Start,
    Condition,
    Bound,
    Step,
    StepAmount,
    IndexWritten,
}

/// What a variable is to the loop that declares it. A copy of the variable keeps its role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoopRole {
    None,
    /// The index of an [`IndexedLoop`], with the expression that the source steps it by.
    Index(ExprId),
    /// It would be one, but the body writes it here.
    Written(Pos),
}

impl Shader {
    /// Sets every variable's [`LoopRole`]. Runs once, on the IR as sema leaves it.
    pub fn find_loop_indices(&mut self) {
        for id in self.loops.all().ids() {
            if let (Ok(view), Some(step)) = (self.indexed_loop(id), self.only_expr(self.loops[id].step)) {
                self.variables[view.index].loop_role = LoopRole::Index(step);
            }
        }
        // Backwards, a loop comes before those inside it, so each expression is read once.
        let mut searched = List::EMPTY;
        for id in self.loops.all().ids().rev() {
            let body = self.loops[id].body_exprs;
            if !body.is_empty() && !searched.contains(body.at(0)) {
                body.ids().for_each(|expr| self.note_writes(expr));
                searched = body;
            }
        }
    }

    fn note_writes(&mut self, id: ExprId) {
        match self.exprs[id].kind {
            ExprKind::Assign(_, target, _) => self.note_write(target, id),
            ExprKind::Unary(op, target) if op.writes() => self.note_write(target, id),
            ExprKind::BuiltIn(function, arguments) if let Some(position) = function.output_position() => {
                self.note_write(self.operands[arguments.at(position)], id);
            }
            ExprKind::Call(function, arguments) => {
                for (parameter, argument) in self.functions[function].parameters.ids().zip(arguments.ids()) {
                    if self.variables[self.parameters[parameter]].storage.is_output_parameter() {
                        self.note_write(self.operands[argument], id);
                    }
                }
            }
            _ => {}
        }
    }

    fn note_write(&mut self, target: ExprId, writer: ExprId) {
        if let Expr { kind: ExprKind::Variable(variable), pos, .. } = self.exprs[target]
            && matches!(self.variables[variable].loop_role, LoopRole::Index(step) if step != writer)
        {
            self.variables[variable].loop_role = LoopRole::Written(pos);
        }
    }

    /// The loop's indexed view, in constant time.
    pub fn indexed_loop(&self, id: LoopId) -> Result<IndexedLoop, NotIndexed> {
        let parts = &self.loops[id];
        let unnamed = |flaw| NotIndexed { flaw, pos: parts.pos, index: None };
        if parts.keyword != LoopKeyword::For {
            return Err(unnamed(LoopFlaw::NotFor));
        }
        let [Stmt { kind: StmtKind::Declare { variable: index, init, .. }, .. }] = self.stmts[parts.init] else {
            return Err(unnamed(LoopFlaw::NoIndex));
        };
        let flawed = |flaw, pos| NotIndexed { flaw, pos, index: Some(index) };
        let pos_of = |expr: Option<ExprId>| expr.map_or(parts.pos, |expr| self.exprs[expr].pos);
        let is_index = |expr: ExprId| matches!(self.exprs[expr].kind, ExprKind::Variable(found) if found == index);
        let constant = |expr: Option<ExprId>, flaw| {
            expr.and_then(|expr| self.constant_value(expr)).map(|value| value[0]).ok_or(flawed(flaw, pos_of(expr)))
        };

        let is_int = self.variables[index].ty == TypeId::INT;
        if !is_int && self.variables[index].ty != TypeId::FLOAT {
            return Err(flawed(LoopFlaw::IndexType, self.variables[index].pos));
        }
        let start = constant(init, LoopFlaw::Start)?;

        let condition = parts.start_test.filter(|test| test.before.is_empty()).map(|test| test.condition);
        let (comparison, bound) = match condition.map(|condition| self.exprs[condition].kind) {
            Some(ExprKind::Binary(op, left, right))
                if is_index(left) && matches!(op.precedence(), Precedence::Equality | Precedence::Relational) =>
            {
                (op, constant(Some(right), LoopFlaw::Bound)?)
            }
            _ => return Err(flawed(LoopFlaw::Condition, pos_of(condition))),
        };

        let stepper = self.only_expr(parts.step);
        let (amount, counts_up) = match stepper.map(|stepper| self.exprs[stepper].kind) {
            Some(ExprKind::Unary(op, target)) if is_index(target) && op.writes() => {
                let one = if is_int { Scalar::from(1) } else { Scalar::from(1.0) };
                (one, matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement))
            }
            Some(ExprKind::Assign(Some(op @ (BinaryOp::Add | BinaryOp::Subtract)), target, amount))
                if is_index(target) =>
            {
                (constant(Some(amount), LoopFlaw::StepAmount)?, op == BinaryOp::Add)
            }
            _ => return Err(flawed(LoopFlaw::Step, pos_of(stepper))),
        };
        let step = match (counts_up, is_int) {
            (true, _) => amount,
            (false, true) => amount.int().wrapping_neg().into(),
            (false, false) => (-amount.float()).into(),
        };

        match self.variables[index].loop_role {
            LoopRole::Written(pos) => Err(flawed(LoopFlaw::IndexWritten, pos)),
            _ => Ok(IndexedLoop { index, is_int, start, comparison, bound, step }),
        }
    }

    fn only_expr(&self, block: Block) -> Option<ExprId> {
        match self.stmts[block] {
            [Stmt { kind: StmtKind::Expr(expr), .. }] => Some(expr),
            _ => None,
        }
    }
}

impl IndexedLoop {
    /// How often the body runs if nothing leaves it early, in 32-bit arithmetic.
    ///
    /// `None` if the loop never ends, or ends only by overflowing an `int`.
    pub fn trips(&self) -> Option<u32> {
        if self.is_int { self.int_trips() } else { self.float_trips() }
    }

    /// An `int` index's value on a trip, counted from 0.
    pub fn int_value(&self, trip: u32) -> i32 {
        self.start.int().wrapping_add(self.step.int().wrapping_mul(trip as i32))
    }

    fn holds(&self, value: f64, bound: f64) -> bool {
        match self.comparison {
            BinaryOp::Less => value < bound,
            BinaryOp::LessEqual => value <= bound,
            BinaryOp::Greater => value > bound,
            BinaryOp::GreaterEqual => value >= bound,
            BinaryOp::Equal => value == bound,
            _ => value != bound,
        }
    }

    fn int_trips(&self) -> Option<u32> {
        let [start, bound, step] = [self.start, self.bound, self.step].map(|value| i64::from(value.int()));
        // The test can first fail only at the start, on reaching the bound, or on passing it.
        let to_bound = (bound - start).checked_div(step).unwrap_or(0).max(0);
        let fails = |trips: &i64| !self.holds((start + trips * step) as f64, bound as f64);
        let trips = [0, to_bound, to_bound + 1].into_iter().find(fails)?;
        i32::try_from(start + trips * step).ok().map(|_| trips as u32)
    }

    /// Takes a few steps for each power of two that the index passes.
    fn float_trips(&self) -> Option<u32> {
        let (mut value, bound, step) = (self.start.float(), self.bound.float(), self.step.float());
        let mut trips = 0;
        while self.holds(value.into(), bound.into()) {
            let next = value + step;
            if next == value || next.is_nan() {
                return None;
            }
            let skip = skip_even_steps(value, step, bound).filter(|_| self.holds(next.into(), bound.into()));
            let (skipped, landing) = skip.unwrap_or((0, next));
            (trips, value) = (trips + 1 + skipped, landing);
        }
        Some(trips)
    }
}

/// Goes on from `value + step` for as long as the sum keeps its exponent and stays short of `bound`.
/// Gives the further steps, and the sum after them.
///
/// Under one exponent, every step after the first is rounded alike, so it adds the same to the bits.
fn skip_even_steps(value: f32, step: f32, bound: f32) -> Option<(u32, f32)> {
    const FRACTION: i64 = (1 << 23) - 1;
    let [before, first, second, bound] = [value, value + step, value + step + step, bound].map(|x| x.to_bits() as i64);
    let stride = second - first;
    if stride == 0 || before | FRACTION != second | FRACTION {
        return None;
    }
    let edge = if stride > 0 { first | FRACTION } else { first & !FRACTION };
    let stop = if (first.min(edge)..=first.max(edge)).contains(&bound) { bound } else { edge };
    let steps = ((stop - first).abs() - 1).max(0) / stride.abs();
    Some((steps as u32, f32::from_bits((first + steps * stride) as u32)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMPARISONS: [BinaryOp; 6] = {
        use BinaryOp::*;
        [Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual]
    };
    const PATIENCE: u32 = 3000;

    fn every_loop<T: Copy + Into<Scalar>>(is_int: bool, values: &[T], check: impl Fn(IndexedLoop)) {
        let scalars = || values.iter().map(|&value| value.into());
        for (start, bound) in scalars().flat_map(|start| scalars().map(move |bound| (start, bound))) {
            for (step, comparison) in scalars().flat_map(|step| COMPARISONS.map(|comparison| (step, comparison))) {
                check(IndexedLoop { index: VariableId::new(0), is_int, start, comparison, bound, step });
            }
        }
    }

    fn agrees_with_running(view: IndexedLoop, values: impl Iterator<Item = f64>, bound: f64) {
        let counted = values.take(PATIENCE as usize).position(|value| !view.holds(value, bound));
        let computed = view.trips().filter(|&trips| trips < PATIENCE).map(|trips| trips as usize);
        assert_eq!(computed, counted, "{:?}", (view.start, view.comparison, view.bound, view.step));
    }

    #[test]
    fn int_trips_match_running_the_loop() {
        every_loop(true, &[i32::MIN, -7, -1, 0, 1, 3, 12, 1 << 30, i32::MAX], |view| {
            let values = std::iter::successors(Some(view.start.int()), |value| value.checked_add(view.step.int()));
            agrees_with_running(view, values.map(f64::from), view.bound.int().into());
        });
    }

    #[test]
    fn float_trips_match_running_the_loop() {
        every_loop(false, &[-64.0, -0.3, 0.0, 0.1, 1.5, 25.4, 16_777_000.0, 16_778_000.0, f32::INFINITY], |view| {
            let values = std::iter::successors(Some(view.start.float()), |value| Some(value + view.step.float()));
            agrees_with_running(view, values.map(f64::from), view.bound.float().into());
        });
    }

    #[test]
    fn long_loops_are_counted_without_running_them() {
        let trips = |is_int, start: Scalar, bound: Scalar, step: Scalar| {
            IndexedLoop { index: VariableId::new(0), is_int, start, comparison: BinaryOp::Less, bound, step }.trips()
        };
        assert_eq!(trips(true, i32::MIN.into(), i32::MAX.into(), 1.into()), Some(u32::MAX));
        assert_eq!(trips(false, 0.0.into(), 16_777_216.0.into(), 1.0.into()), Some(1 << 24));
        assert_eq!(trips(false, 0.0.into(), 16_777_218.0.into(), 1.0.into()), None);
    }
}
