//! The effects of one expression, from those of its operands.

use super::*;

impl EffectTable {
    /// Fills the table for an expression and all of its operands.
    #[inline(always)]
    pub(super) fn learn(&mut self, shader: &Shader, id: ExprId) -> Entry {
        let effects = match shader.exprs[id].kind {
            ExprKind::Constant { .. } => Effects::empty(),
            ExprKind::Variable(variable) => of_mention(&shader.variables[variable]),
            _ => return self.learn_compound(shader, id),
        };
        let entry = &mut self.exprs[id.index()];
        if !entry.effects.contains(Effects::KNOWN) {
            entry.effects = effects | Effects::KNOWN;
        }
        *entry
    }

    #[inline(never)]
    fn learn_compound(&mut self, shader: &Shader, id: ExprId) -> Entry {
        let mut entry = self.exprs[id.index()];
        if entry.effects.contains(Effects::KNOWN) {
            return entry;
        }
        entry.effects = Effects::KNOWN;
        let expr = &shader.exprs[id];
        let unfolds = match expr.kind {
            ExprKind::Constant { .. } | ExprKind::Variable(_) => return self.learn(shader, id),
            ExprKind::Binary(..) => return self.learn_chain(shader, id),
            ExprKind::Conditional(..) => return self.learn_ladder(shader, id),
            ExprKind::Field(operand, _) | ExprKind::Swizzle(operand, _) => {
                entry.add(self.learn(shader, operand));
                false
            }
            ExprKind::Unary(op, operand) => {
                entry.add(self.learn(shader, operand));
                op.writes() && self.write(shader, &mut entry, operand)
            }
            ExprKind::Assign(op, target, value) => {
                let (place, stored) = (entry.add(self.learn(shader, target)), entry.add(self.learn(shader, value)));
                self.write(shader, &mut entry, target)
                    || op.is_some_and(|op| self.is_call(shader, op, target, value))
                    || place.conflicts_with(stored) && !matches!(shader.exprs[target].kind, ExprKind::Variable(_))
            }
            ExprKind::Index(base, index) => {
                let is_ordered =
                    entry.add(self.learn(shader, base)).conflicts_with(entry.add(self.learn(shader, index)));
                let is_dynamic = !shader.exprs[index].is_constant();
                if is_dynamic {
                    // fxc rejects an index that it finds to be out of range, even where it is not needed.
                    entry.effects |= Effects::RISKY;
                }
                is_ordered || is_dynamic && shader.types.contents(expr.ty).has_sampler
            }
            ExprKind::Construct(arguments) => {
                let is_cut_short = |&argument: &ExprId| self.frag_data.is_cut_short(shader, argument);
                (!expr.ty.is_primitive() && shader.operands[arguments].iter().any(is_cut_short))
                    | self.learn_arguments(shader, &mut entry, arguments)
            }
            ExprKind::BuiltIn(function, arguments) | ExprKind::Helper(Helper::Emulated(function), arguments) => {
                self.current.takes_gradient |= function.takes_gradient();
                if self.policy.blends && shader.can_blow_up(expr.kind) {
                    entry.effects |= Effects::RISKY;
                }
                self.learn_arguments(shader, &mut entry, arguments)
            }
            ExprKind::Helper(Helper::Store, arguments) => {
                self.learn_arguments(shader, &mut entry, arguments)
                    | self.write(shader, &mut entry, shader.operands[arguments.at(0)])
            }
            ExprKind::Helper(
                Helper::IntClamp
                | Helper::Zero
                | Helper::WithoutGradient(_)
                | Helper::AsExternal
                | Helper::Load
                | Helper::NonZero
                | Helper::Branch,
                arguments,
            ) => self.learn_arguments(shader, &mut entry, arguments),
            ExprKind::Call(function, arguments) => {
                self.learn_arguments(shader, &mut entry, arguments) | self.call(shader, &mut entry, function, arguments)
            }
        };
        self.record(id, entry, unfolds)
    }

    #[inline(always)]
    fn record(&mut self, id: ExprId, mut entry: Entry, unfolds: bool) -> Entry {
        if unfolds {
            entry.effects |= Effects::UNFOLDS;
            self.unfolds = true;
        }
        self.exprs[id.index()] = entry;
        entry
    }

    fn is_known(&self, id: ExprId) -> bool {
        self.exprs[id.index()].effects.contains(Effects::KNOWN)
    }

    /// A binary operator, and those down its left side.
    #[inline(always)]
    fn learn_chain(&mut self, shader: &Shader, mut link: ExprId) -> Entry {
        let outer = self.spine.len();
        let mut entry = loop {
            let ExprKind::Binary(_, left, _) = shader.exprs[link].kind else { unreachable!("a link is binary") };
            if !matches!(shader.exprs[left].kind, ExprKind::Binary(..)) || self.is_known(left) {
                break self.learn(shader, left);
            }
            self.spine.push(std::mem::replace(&mut link, left));
        };
        loop {
            entry = self.learn_link(shader, link, entry);
            let Some(&next) = self.spine[outer..].last() else { return entry };
            self.spine.pop();
            link = next;
        }
    }

    #[inline(always)]
    fn learn_link(&mut self, shader: &Shader, id: ExprId, of_left: Entry) -> Entry {
        let Expr { kind: ExprKind::Binary(op, left, right), ty, .. } = shader.exprs[id] else { return of_left };
        let mut entry = Entry::default();
        let (first, second) = (entry.add(of_left), entry.add(self.learn(shader, right)));
        let mut unfolds = first.conflicts_with(second);
        match op {
            BinaryOp::Comma => unfolds = true,
            BinaryOp::And | BinaryOp::Or => unfolds = second.needs_guard(first),
            BinaryOp::Multiply | BinaryOp::Divide => {
                let is_quotient = op == BinaryOp::Divide && ty.scalar_kind() == Some(ScalarKind::Int);
                if is_quotient || self.policy.blends && shader.can_blow_up(shader.exprs[id].kind) {
                    entry.effects |= Effects::RISKY;
                }
                if self.is_call(shader, op, left, right) {
                    entry.nested_products += 1;
                    unfolds |= entry.nested_products == MAX_NESTED_PRODUCTS;
                }
            }
            _ => {}
        }
        self.record(id, entry, unfolds)
    }

    /// A `?:`, and those in its last operand.
    #[inline(never)]
    fn learn_ladder(&mut self, shader: &Shader, mut rest: ExprId) -> Entry {
        let outer = self.spine.len();
        while let ExprKind::Conditional(_, _, no) = shader.exprs[rest].kind
            && !self.is_known(rest)
        {
            self.spine.push(std::mem::replace(&mut rest, no));
        }
        let mut of_rest = self.learn(shader, rest);
        for rung in (outer..self.spine.len()).rev() {
            let id = self.spine[rung];
            let Expr { kind: ExprKind::Conditional(condition, yes, _), ty, .. } = shader.exprs[id] else { continue };
            let mut entry = Entry::default();
            let branches = entry.add(self.learn(shader, yes)) | entry.add(of_rest);
            let unfolds = branches.needs_guard(entry.add(self.learn(shader, condition))) || !ty.is_primitive();
            of_rest = self.record(id, entry, unfolds);
        }
        self.spine.truncate(outer);
        of_rest
    }

    /// Says whether their order matters.
    #[inline(always)]
    fn learn_arguments(&mut self, shader: &Shader, entry: &mut Entry, arguments: Operands) -> bool {
        let mut is_ordered = false;
        for &argument in &shader.operands[arguments] {
            let earlier = entry.effects;
            is_ordered |= earlier.conflicts_with(entry.add(self.learn(shader, argument)));
        }
        is_ordered
    }

    /// Notes a write to `place`, and says whether the output cannot make it directly.
    fn write(&mut self, shader: &Shader, entry: &mut Entry, place: ExprId) -> bool {
        entry.effects |= Effects::READS | Effects::WRITES | Effects::RISKY;
        let storage = shader.root_variable(place).map(|variable| shader.variables[variable].storage);
        self.current.writes_globals |=
            matches!(storage, Some(Storage::Global | Storage::Varying | Storage::BuiltIn(_)));
        self.varying_step(shader, place).is_some()
    }

    /// Notes a call, and says whether it must pass an argument through a temporary.
    fn call(&mut self, shader: &Shader, entry: &mut Entry, function: FunctionId, arguments: Operands) -> bool {
        let callee = self.functions[function.index()];
        self.current.takes_gradient |= callee.takes_gradient;
        self.current.writes_globals |= callee.writes_globals;
        entry.effects |= Effects::READS | Effects::RISKY | Effects::VARIES;
        if callee.writes_globals {
            entry.effects |= Effects::WRITES;
        }
        let mut is_indirect = false;
        let parameters = &shader.parameters[shader.functions[function].parameters];
        for (&parameter, &argument) in parameters.iter().zip(&shader.operands[arguments]) {
            is_indirect |= self.frag_data.is_cut_short(shader, argument);
            if shader.variables[parameter].storage.is_output_parameter() {
                is_indirect |= self.write(shader, entry, argument);
                is_indirect |= self.of(shader, argument).contains(Effects::WRITES);
                is_indirect |= self.moves_place(shader, function, argument);
            }
        }
        is_indirect
    }
}

impl Entry {
    /// Takes on what an operand has, and gives the operand's effects.
    #[inline(always)]
    fn add(&mut self, operand: Entry) -> Effects {
        self.effects |= operand.effects;
        self.nested_products = self.nested_products.max(operand.nested_products % MAX_NESTED_PRODUCTS);
        operand.effects
    }
}

fn of_mention(variable: &Variable) -> Effects {
    match variable.storage {
        Storage::Const => Effects::empty(),
        Storage::Attribute | Storage::Uniform | Storage::ConstIn => Effects::VARIES,
        // Only its loop's step changes it, and that stands alone.
        _ if matches!(variable.loop_role, LoopRole::Index(_)) => Effects::empty(),
        // A temporary has its last value before anything reads it.
        _ if variable.is_temporary => Effects::VARIES,
        _ => Effects::VARIES | Effects::READS,
    }
}
