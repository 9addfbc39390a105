//! Passes each sampler from its slot.

use super::*;

/// The way to a sampler, or to what holds some.
#[derive(Clone, Copy)]
struct Path {
    root: VariableId,
    /// How many of the root's leaves come before it.
    leaf: usize,
    /// Whether it goes through an array.
    is_element: bool,
}

/// An index: a constant, plus a part that is known only when the shader runs.
#[derive(Clone, Copy, Default)]
struct Offset {
    fixed: u32,
    varying: Option<ExprId>,
}

impl Extractor<'_> {
    /// Also drops each statement that only names a sampler, and decides whether arrays are merged.
    pub(super) fn find_calls(&mut self, walk: &mut Walk) -> WithinLimit {
        let (shader, calls) = (&mut *self.shader, &mut self.scratch.calls);
        calls.clear();
        walk.start_block(shader.summary.globals);
        while let Some(visit) = walk.next(shader) {
            match visit {
                Visit::Enter(Node::Stmt(id)) => {
                    if matches!(shader.stmts[id].kind, StmtKind::Expr(expr) if names_samplers(shader, expr)) {
                        shader.stmts[id].kind = StmtKind::EmptyDeclaration;
                    }
                }
                Visit::Leave(Node::Expr(id)) => {
                    if shader.operands[arguments(shader, id)].iter().any(|&argument| holds_sampler(shader, argument)) {
                        calls.push(id);
                    }
                }
                Visit::Enter(Node::Expr(_)) | Visit::Leave(Node::Stmt(_)) => {}
            }
        }
        for call in 0..self.scratch.calls.len() {
            for argument in arguments(self.shader, self.scratch.calls[call]).ids() {
                let argument = self.shader.operands[argument];
                if self.path_to_samplers(argument).is_some_and(|path| path.is_element) {
                    let Expr { ty, pos, .. } = self.shader.exprs[argument];
                    self.merges_arrays |= (0..self.spend(ty, pos)?).any(|leaf| self.leaf(ty, leaf).length.is_some());
                }
            }
        }
        Ok(())
    }

    /// Rewrites the arguments of a call as [`split_parameters`](Self::split_parameters) did the callee's.
    pub(super) fn pass_samplers(&mut self, call: ExprId) -> WithinLimit {
        self.scratch.arguments.clear();
        for argument in arguments(self.shader, call).ids() {
            let argument = self.shader.operands[argument];
            let Expr { ty, pos, .. } = self.shader.exprs[argument];
            let moved = self.path_to_samplers(argument).filter(|path| self.samplers.has_moved(path.root));
            if moved.is_none() || self.samplers.has_data(&self.shader.types, ty) {
                self.scratch.arguments.push(argument);
            }
            let Some(path) = moved else { continue };
            for index in 0..self.spend(ty, pos)? {
                let slot = self.samplers.slots[self.samplers.slots_of(path.root).at(path.leaf + index)];
                let passed = self.pass_leaf(argument, path, self.leaf(ty, index), slot);
                self.scratch.arguments.push(passed);
            }
        }
        let passed = self.shader.add_operands(&self.scratch.arguments);
        if let ExprKind::Call(_, arguments) | ExprKind::BuiltIn(_, arguments) = &mut self.shader.exprs[call].kind {
            *arguments = passed;
        }
        Ok(())
    }

    fn pass_leaf(&mut self, argument: ExprId, path: Path, leaf: Leaf, slot: Slot) -> ExprId {
        let (pos, shader) = (self.shader.exprs[argument].pos, &mut *self.shader);
        let start = |shader: &mut Shader| {
            let base =
                Offset { fixed: slot.start, varying: slot.start_parameter.map(|id| shader.add_mention(id, pos)) };
            element(shader, argument).scale_and_add(shader, leaf.length.unwrap_or(1), base, pos).build(shader, pos)
        };
        match leaf.length {
            Some(_) if self.merges_arrays => start(shader),
            None if path.is_element => {
                let picked = ExprKind::Index(shader.add_mention(slot.variable, pos), start(shader));
                let picked = shader.add_expr(picked, pos);
                if shader.exprs[picked].ty == leaf.ty {
                    picked
                } else {
                    shader.add_helper(Helper::AsExternal, &[picked], pos)
                }
            }
            _ => shader.add_mention(slot.variable, pos),
        }
    }

    fn path_to_samplers(&self, mut id: ExprId) -> Option<Path> {
        if !holds_sampler(self.shader, id) {
            return None;
        }
        let (mut leaf, mut is_element) = (0, false);
        loop {
            match self.shader.exprs[id].kind {
                ExprKind::Variable(root) => return Some(Path { root, leaf, is_element }),
                ExprKind::Field(base, field) => (id, leaf) = (base, leaf + self.samplers.leaves_before(field)),
                ExprKind::Index(base, _) => (id, is_element) = (base, true),
                _ => return None,
            }
        }
    }
}

/// Which element a path is of all the arrays on its way, in new nodes.
fn element(shader: &mut Shader, id: ExprId) -> Offset {
    match shader.exprs[id].kind {
        ExprKind::Field(base, _) => element(shader, base),
        ExprKind::Index(base, index) => {
            let length = shader.types.as_array(shader.exprs[base].ty).map_or(1, |(_, length)| length);
            let index = match shader.constant_value(index) {
                Some(value) => Offset { fixed: value[0].int() as u32, varying: None },
                None => Offset { fixed: 0, varying: Some(shader.relocate(index)) },
            };
            element(shader, base).scale_and_add(shader, length, index, shader.exprs[id].pos)
        }
        _ => Offset::default(),
    }
}

impl Offset {
    /// `self * factor + term`.
    fn scale_and_add(self, shader: &mut Shader, factor: u32, term: Offset, pos: Pos) -> Offset {
        let scaled = match self.varying {
            Some(varying) if factor > 1 => {
                let factor = shader.add_int(factor as i32, pos);
                Some(shader.add_binary(BinaryOp::Multiply, varying, factor))
            }
            unscaled => unscaled,
        };
        let varying = match (scaled, term.varying) {
            (Some(left), Some(right)) => Some(shader.add_binary(BinaryOp::Add, left, right)),
            (left, right) => left.or(right),
        };
        Offset { fixed: self.fixed.wrapping_mul(factor).wrapping_add(term.fixed), varying }
    }

    fn build(self, shader: &mut Shader, pos: Pos) -> ExprId {
        if let (Some(varying), 0) = (self.varying, self.fixed) {
            return varying;
        }
        let fixed = shader.add_int(self.fixed as i32, pos);
        self.varying.map_or(fixed, |varying| shader.add_binary(BinaryOp::Add, varying, fixed))
    }
}

/// The arguments of a call that may take a sampler.
pub(super) fn arguments(shader: &Shader, id: ExprId) -> Operands {
    match shader.exprs[id].kind {
        ExprKind::Call(_, arguments) | ExprKind::BuiltIn(_, arguments) => arguments,
        _ => Operands::EMPTY,
    }
}

fn holds_sampler(shader: &Shader, id: ExprId) -> bool {
    shader.types.contents(shader.exprs[id].ty).has_sampler
}

fn names_samplers(shader: &Shader, id: ExprId) -> bool {
    holds_sampler(shader, id) && !shader.exprs[id].has_effects()
}
