//! Copies of statements, in which every variable that they declare is a new one.

use super::*;

/// Sees each expression of a copy once its operands are there, and may change it in place.
pub(crate) type Adjust<'a> = &'a mut dyn FnMut(&mut Shader, ExprId);

#[derive(Default)]
pub(crate) struct Copier {
    walk: Walk,
    /// The copied operands of the expressions that are not yet whole.
    operands: Vec<ExprId>,
    /// By variable, its counterpart in the copy in progress.
    renamed: Vec<Option<VariableId>>,
    declared: Vec<VariableId>,
    parameters: Vec<VariableId>,
}

impl Copier {
    /// Copies statements of a function. The copy shares their struct types, so it needs a scope of its own.
    pub fn copy(&mut self, shader: &mut Shader, block: Block, adjust: Adjust<'_>) -> Block {
        let copy = self.block(shader, block, adjust);
        self.declared.drain(..).for_each(|variable| self.renamed[variable.index()] = None);
        copy
    }

    /// Gives a function that shares its parameters and its body with another copies of its own.
    pub fn separate(&mut self, shader: &mut Shader, id: FunctionId, adjust: Adjust<'_>) {
        let Function { parameters, body, .. } = shader.functions[id];
        for parameter in parameters.ids() {
            let copy = self.declare(shader, shader.parameters[parameter]);
            self.parameters.push(copy);
        }
        shader.functions[id].parameters = shader.add_parameters(&self.parameters);
        self.parameters.clear();
        shader.functions[id].body = Some(self.copy(shader, body.unwrap_or(Block::EMPTY), adjust));
    }

    fn block(&mut self, shader: &mut Shader, block: Block, adjust: Adjust<'_>) -> Block {
        let copy = shader.add_block_around(&[], block);
        for id in copy.ids() {
            shader.stmts[id].kind = self.statement(shader, shader.stmts[id].kind, adjust);
        }
        copy
    }

    fn statement(&mut self, shader: &mut Shader, kind: StmtKind, adjust: Adjust<'_>) -> StmtKind {
        match kind {
            StmtKind::Expr(expr) => StmtKind::Expr(self.expr(shader, expr, adjust)),
            StmtKind::Return(Some(value)) => StmtKind::Return(Some(self.expr(shader, value, adjust))),
            StmtKind::Declare { variable, init, continues } => {
                let init = init.map(|init| self.expr(shader, init, adjust));
                StmtKind::Declare { variable: self.declare(shader, variable), init, continues }
            }
            StmtKind::Block(block) => StmtKind::Block(self.block(shader, block, adjust)),
            StmtKind::Sequence(block) => StmtKind::Sequence(self.block(shader, block, adjust)),
            StmtKind::If { arms, otherwise } => {
                let arms = shader.duplicate_arms(arms);
                for id in arms.ids() {
                    shader.arms[id].condition = self.expr(shader, shader.arms[id].condition, adjust);
                    shader.arms[id].body = self.block(shader, shader.arms[id].body, adjust);
                }
                StmtKind::If { arms, otherwise: self.block(shader, otherwise, adjust) }
            }
            StmtKind::Switch { selector, body } => StmtKind::Switch {
                selector: self.expr(shader, selector, adjust),
                body: self.block(shader, body, adjust),
            },
            StmtKind::Loop(id) => StmtKind::Loop(self.copy_loop(shader, id, adjust)),
            #[expect(unreachable_patterns)]
            simple_statement!() => kind,
        }
    }

    #[inline(never)]
    fn copy_loop(&mut self, shader: &mut Shader, id: LoopId, adjust: Adjust<'_>) -> LoopId {
        let mut parts = shader.loops[id];
        parts.init = self.block(shader, parts.init, adjust);
        for test in [&mut parts.start_test, &mut parts.end_test].into_iter().flatten() {
            test.before = self.block(shader, test.before, adjust);
            test.condition = self.expr(shader, test.condition, adjust);
        }
        parts.step = self.block(shader, parts.step, adjust);
        parts.body = self.block(shader, parts.body, adjust);
        shader.add_loop(parts)
    }

    fn declare(&mut self, shader: &mut Shader, variable: VariableId) -> VariableId {
        let copy = shader.add_variable(shader.variables[variable]);
        self.renamed.resize(self.renamed.len().max(variable.index() + 1), None);
        self.declared.push(variable);
        *self.renamed[variable.index()].insert(copy)
    }

    fn counterpart(&self, variable: VariableId) -> VariableId {
        self.renamed.get(variable.index()).copied().flatten().unwrap_or(variable)
    }

    #[inline(never)]
    fn expr(&mut self, shader: &mut Shader, root: ExprId, adjust: Adjust<'_>) -> ExprId {
        self.walk.start(Node::Expr(root));
        while let Some(visit) = self.walk.next(shader) {
            if let Visit::Leave(Node::Expr(id)) = visit {
                let kind = self.with_copied_operands(shader, shader.exprs[id].kind);
                let copy = shader.push_expr(Expr { kind, ..shader.exprs[id] });
                if shader.budget_spent_at().is_some() {
                    self.operands.clear();
                    return copy;
                }
                adjust(shader, copy);
                self.operands.push(copy);
            }
        }
        self.take()
    }

    fn with_copied_operands(&mut self, shader: &mut Shader, mut kind: ExprKind) -> ExprKind {
        match &mut kind {
            ExprKind::Constant { name: None, .. } => {}
            ExprKind::Variable(variable) | ExprKind::Constant { name: Some(variable), .. } => {
                *variable = self.counterpart(*variable);
            }
            ExprKind::Unary(_, only) | ExprKind::Field(only, _) | ExprKind::Swizzle(only, _) => *only = self.take(),
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) | ExprKind::Index(left, right) => {
                (*right, *left) = (self.take(), self.take());
            }
            ExprKind::Conditional(condition, yes, no) => {
                (*no, *yes, *condition) = (self.take(), self.take(), self.take())
            }
            ExprKind::Construct(operands)
            | ExprKind::BuiltIn(_, operands)
            | ExprKind::Call(_, operands)
            | ExprKind::Helper(_, operands) => {
                let first = self.operands.len() - operands.len();
                *operands = shader.add_operands(&self.operands[first..]);
                self.operands.truncate(first);
            }
        }
        kind
    }

    fn take(&mut self) -> ExprId {
        self.operands.pop().expect("an operand is copied before its user")
    }
}
