//! Keeps operands and arguments in the order of the source.

use super::*;

impl Unfolder<'_> {
    /// A binary operator, and those down its left side.
    #[inline(never)]
    pub(super) fn chain(&mut self, id: ExprId) {
        let (outer, mut first) = (self.scratch.waiting.len(), id);
        while let ExprKind::Binary(_, left, _) = self.shader.exprs[first].kind
            && self.unfolds(first)
        {
            self.scratch.waiting.push(first);
            first = left;
        }
        self.value(first);
        for link in (outer..self.scratch.waiting.len()).rev() {
            let link = self.scratch.waiting[link];
            let ExprKind::Binary(op, left, right) = self.shader.exprs[link].kind else { continue };
            match op {
                BinaryOp::Comma => self.comma(link, left, right),
                BinaryOp::And | BinaryOp::Or => self.short_circuit(link, op, left, right),
                _ => self.operator(link, left, right),
            }
        }
        self.scratch.waiting.truncate(outer);
    }

    fn comma(&mut self, id: ExprId, left: ExprId, right: ExprId) {
        self.emit_effects(left);
        self.value(right);
        self.shader.replace_expr(id, right);
        let effects = self.effects(right);
        self.table.replace(id, effects);
    }

    fn operator(&mut self, id: ExprId, left: ExprId, right: ExprId) {
        if self.conflict(left, right) {
            self.hoist(left);
        }
        self.value(right);
        if self.table.ends_products(id) {
            self.hoist(id);
        }
    }

    #[inline(never)]
    pub(super) fn index(&mut self, base: ExprId, index: ExprId) {
        self.value(base);
        if self.conflict(base, index) {
            self.pin(base);
        }
        self.value(index);
        // The way to a sampler is written once for each parameter that it becomes.
        if self.holds_sampler(base) {
            self.settle(index);
        }
    }

    /// The arguments of a constructor or of any call.
    #[inline(never)]
    pub(super) fn arguments(&mut self, id: ExprId, arguments: Operands) {
        let writers_end = self.end_of_last(arguments, Effects::WRITES);
        let readers_end = self.end_of_last(arguments, Effects::READS);
        let outer = self.scratch.waiting.len();
        for position in 0..arguments.len() {
            let argument = self.shader.operands[arguments.at(position)];
            self.value(argument);
            self.argument(id, position, argument, position + 1 < writers_end, position + 1 < readers_end);
        }
        if self.scratch.waiting.len() > outer {
            self.call_and_copy_out(id, outer);
        }
    }

    /// How many arguments there are up to the last one with `wanted`.
    #[inline(never)]
    fn end_of_last(&mut self, arguments: Operands, wanted: Effects) -> usize {
        let has_wanted =
            |&position: &usize| self.effects(self.shader.operands[arguments.at(position)]).contains(wanted);
        (0..arguments.len()).rfind(has_wanted).map_or(0, |position| position + 1)
    }

    #[inline(never)]
    fn argument(&mut self, call: ExprId, position: usize, id: ExprId, later_write: bool, later_read: bool) {
        let effects = self.effects(id);
        let writes = effects.contains(Effects::WRITES);
        let must_run_now = writes && later_read || effects.contains(Effects::READS) && later_write;
        if self.plan.frag_data.is_cut_short(self.shader, id) {
            self.lengthen_frag_data(id, self.is_output(call, position));
        } else if self.is_output(call, position) {
            if must_run_now || writes || self.varying_step(id).is_some() {
                self.pin(id);
                let (place, _) = self.detach(id);
                self.scratch.waiting.extend([place, id]);
            } else if let ExprKind::Call(function, _) = self.shader.exprs[call].kind
                && self.table.moves_place(self.shader, function, id)
            {
                self.pin(id);
            }
        } else if must_run_now && !self.holds_sampler(id) {
            self.hoist(id);
        }
    }

    /// Passes an array of the length that the parameter has.
    fn lengthen_frag_data(&mut self, id: ExprId, is_output: bool) {
        let short = self.shader.relocate(id);
        let long = self.declare(id, None);
        self.replace(id, Some(long));
        let [short, long, place, value] = [short, id, short, id].map(|array| {
            let first = ExprKind::Index(self.shader.relocate(array), self.shader.add_int(0, self.pos));
            self.shader.add_expr(first, self.pos)
        });
        self.store(long, short);
        if is_output {
            self.scratch.waiting.extend([place, value]);
        }
    }

    /// Makes a call now, then stores each pair of a place and its proxy from `start` on.
    #[inline(never)]
    fn call_and_copy_out(&mut self, call: ExprId, start: usize) {
        if self.shader.exprs[call].ty == TypeId::VOID {
            self.emit_effects(call);
            self.replace(call, None);
        } else {
            self.hoist(call);
        }
        for pair in (start..self.scratch.waiting.len()).step_by(2) {
            let value = self.shader.relocate(self.scratch.waiting[pair + 1]);
            self.store(self.scratch.waiting[pair], value);
        }
        self.scratch.waiting.truncate(start);
    }

    fn is_output(&self, call: ExprId, position: usize) -> bool {
        let ExprKind::Call(function, _) = self.shader.exprs[call].kind else { return false };
        let parameter = self.shader.parameters[self.shader.functions[function].parameters.at(position)];
        self.shader.variables[parameter].storage.is_output_parameter()
    }

    fn holds_sampler(&self, id: ExprId) -> bool {
        self.shader.types.contents(self.shader.exprs[id].ty).has_sampler
    }
}
