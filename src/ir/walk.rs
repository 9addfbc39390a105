//! The one traverser. It keeps its own stack, so it goes to any depth.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    Stmt(StmtId),
    Expr(ExprId),
}

/// One step of a [`Walk`].
#[derive(Clone, Copy)]
pub(crate) enum Visit {
    /// Before a node's children.
    Enter(Node),
    /// After a node's children.
    Leave(Node),
}

/// A walk over statements and expressions in the order of the source.
///
/// It borrows the shader only within each call, and reads a node's children after
/// [`Visit::Enter`], so a transform may replace the node that it has just entered or left.
///
/// ```text
/// walk.start_block(body);
/// while let Some(visit) = walk.next(shader) { ... }
/// ```
#[derive(Default)]
pub(crate) struct Walk {
    pending: Vec<Visit>,
    /// The node just entered, whose children are not yet in `pending`.
    entered: Option<Node>,
    depth: usize,
}

impl Walk {
    pub fn start_block(&mut self, block: Block) {
        self.restart();
        self.push_block(block);
    }

    pub fn start(&mut self, node: Node) {
        self.restart();
        self.pending.push(Visit::Enter(node));
    }

    fn restart(&mut self) {
        self.pending.clear();
        (self.entered, self.depth) = (None, 0);
    }

    pub fn next(&mut self, shader: &Shader) -> Option<Visit> {
        match self.entered.take() {
            Some(Node::Expr(id)) => self.push_operands(shader, id),
            Some(Node::Stmt(id)) => self.push_parts(shader, id),
            None => {}
        }
        let visit = self.pending.pop()?;
        match visit {
            Visit::Enter(node) => {
                self.pending.push(Visit::Leave(node));
                self.entered = Some(node);
                self.depth += 1;
            }
            Visit::Leave(_) => self.depth -= 1,
        }
        Some(visit)
    }

    /// Goes from the node just entered straight to its [`Visit::Leave`].
    pub fn skip_children(&mut self) {
        self.entered = None;
    }

    /// How many nodes have been entered and not left.
    pub fn depth(&self) -> usize {
        self.depth
    }

    fn push_expr(&mut self, id: ExprId) {
        self.pending.push(Visit::Enter(Node::Expr(id)));
    }

    fn push_block(&mut self, block: Block) {
        self.pending.extend(block.ids().rev().map(|id| Visit::Enter(Node::Stmt(id))));
    }

    fn push_test(&mut self, test: Option<Test>) {
        if let Some(Test { before, condition }) = test {
            self.push_expr(condition);
            self.push_block(before);
        }
    }

    fn push_operands(&mut self, shader: &Shader, id: ExprId) {
        let (kind, first) = (shader.exprs[id].kind, self.pending.len());
        (0..).map_while(|index| shader.operand(kind, index)).for_each(|operand| self.push_expr(operand));
        self.pending[first..].reverse();
    }

    /// Pushes the last part first.
    fn push_parts(&mut self, shader: &Shader, id: StmtId) {
        match shader.stmts[id].kind {
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Declare { init: Some(expr), .. } => {
                self.push_expr(expr);
            }
            StmtKind::Block(block) | StmtKind::Sequence(block) => self.push_block(block),
            StmtKind::Function(function) => self.push_block(shader.functions[function].body.unwrap_or(Block::EMPTY)),
            StmtKind::If { arms, otherwise } => {
                self.push_block(otherwise);
                for arm in shader.arms[arms].iter().rev() {
                    self.push_block(arm.body);
                    self.push_expr(arm.condition);
                }
            }
            StmtKind::Loop(id) => {
                let parts = &shader.loops[id];
                self.push_test(parts.end_test);
                self.push_block(parts.body);
                self.push_block(parts.step);
                self.push_test(parts.start_test);
                self.push_block(parts.init);
            }
            StmtKind::Switch { selector, body } => {
                self.push_block(body);
                self.push_expr(selector);
            }
            #[expect(unreachable_patterns)]
            simple_statement!() => {}
        }
    }
}

impl Shader {
    /// The blocks right inside a statement of a function, counted in the order of the source.
    #[inline]
    pub fn inner_block(&self, kind: StmtKind, index: usize) -> Option<Block> {
        match kind {
            StmtKind::Block(block) | StmtKind::Sequence(block) | StmtKind::Switch { body: block, .. } => {
                (index == 0).then_some(block)
            }
            StmtKind::If { arms, otherwise } if index == arms.len() => Some(otherwise),
            StmtKind::If { arms, .. } => self.arms[arms].get(index).map(|arm| arm.body),
            StmtKind::Loop(id) => {
                let Loop { init, start_test, step, body, end_test, .. } = self.loops[id];
                let before = |test: Option<Test>| test.map_or(Block::EMPTY, |test| test.before);
                [init, before(start_test), step, body, before(end_test)].get(index).copied()
            }
            simple_statement!() => None,
        }
    }

    /// An expression's operands, counted from the left.
    #[inline]
    pub fn operand(&self, kind: ExprKind, index: usize) -> Option<ExprId> {
        match kind {
            ExprKind::Constant { .. } | ExprKind::Variable(_) => None,
            ExprKind::Unary(_, only) | ExprKind::Field(only, _) | ExprKind::Swizzle(only, _) => {
                (index == 0).then_some(only)
            }
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) | ExprKind::Index(left, right) => {
                [left, right].get(index).copied()
            }
            ExprKind::Conditional(condition, yes, no) => [condition, yes, no].get(index).copied(),
            ExprKind::Construct(operands)
            | ExprKind::BuiltIn(_, operands)
            | ExprKind::Call(_, operands)
            | ExprKind::Helper(_, operands) => self.operands[operands].get(index).copied(),
        }
    }
}
