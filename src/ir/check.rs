//! A check of the IR's invariants, for debug builds.

use super::*;

impl Shader {
    /// Panics if the IR is malformed. It does nothing without debug assertions.
    pub fn check(&self) {
        if cfg!(debug_assertions) {
            Checker::new(self).run();
        }
    }
}

/// An id that is out of range panics where the checker reads it.
struct Checker<'a> {
    shader: &'a Shader,
    seen_exprs: Vec<bool>,
    seen_stmts: Vec<bool>,
    in_scope: Vec<bool>,
    /// The variables in scope, and how many of them there were when each open scope began.
    declared: Vec<VariableId>,
    scopes: Vec<usize>,
    loops: usize,
    function: Option<FunctionId>,
}

impl<'a> Checker<'a> {
    fn new(shader: &'a Shader) -> Self {
        let is_built_in = |variable: &Variable| matches!(variable.storage, Storage::BuiltIn(_));
        Checker {
            shader,
            seen_exprs: vec![false; shader.exprs.len()],
            seen_stmts: vec![false; shader.stmts.len()],
            in_scope: shader.variables.items().iter().map(is_built_in).collect(),
            declared: Vec::new(),
            scopes: Vec::new(),
            loops: 0,
            function: None,
        }
    }

    fn run(mut self) {
        let mut walk = Walk::default();
        walk.start_block(self.shader.summary.globals);
        while let Some(visit) = walk.next(self.shader) {
            match visit {
                Visit::Enter(Node::Expr(id)) => self.expr(id),
                Visit::Enter(Node::Stmt(id)) => self.enter(id),
                Visit::Leave(Node::Stmt(id)) => self.leave(id),
                Visit::Leave(Node::Expr(_)) => {}
            }
        }
    }

    fn ty(&self, id: ExprId) -> TypeId {
        self.shader.exprs[id].ty
    }

    fn declare(&mut self, variable: VariableId) {
        let repeated = std::mem::replace(&mut self.in_scope[variable.index()], true);
        assert!(!repeated, "'{}' is declared twice", self.shader.variable_name(variable));
        self.declared.push(variable);
    }

    fn enter(&mut self, id: StmtId) {
        let (shader, Stmt { kind, pos }) = (self.shader, self.shader.stmts[id]);
        assert!(!std::mem::replace(&mut self.seen_stmts[id.index()], true), "the statement at {pos:?} is used twice");
        if has_scope(kind) {
            self.scopes.push(self.declared.len());
        }
        let is_sound = match kind {
            StmtKind::Declare { variable, init: Some(init), .. } => self.ty(init) == shader.variables[variable].ty,
            StmtKind::If { arms, .. } => {
                !arms.is_empty() && shader.arms[arms].iter().all(|arm| self.ty(arm.condition) == TypeId::BOOL)
            }
            StmtKind::Loop(id) => {
                self.loops += 1;
                let Loop { start_test, end_test, .. } = shader.loops[id];
                [start_test, end_test].iter().flatten().all(|test| self.ty(test.condition) == TypeId::BOOL)
            }
            StmtKind::Break | StmtKind::Continue => self.loops > 0,
            StmtKind::Return(value) => {
                let returned = value.map_or(TypeId::VOID, |value| self.ty(value));
                self.function.is_some_and(|function| shader.functions[function].return_type == returned)
            }
            StmtKind::Invariant(variable) => self.in_scope[variable.index()],
            StmtKind::Function(id) => {
                let function = &shader.functions[id];
                shader.parameters[function.parameters].iter().for_each(|&parameter| self.declare(parameter));
                self.function.replace(id).is_none() && function.body.is_some()
            }
            _ => true,
        };
        assert!(is_sound, "the statement at {pos:?} is ill-typed or out of place");
    }

    fn leave(&mut self, id: StmtId) {
        let kind = self.shader.stmts[id].kind;
        if let Some(outer) = self.scopes.pop_if(|_| has_scope(kind)) {
            self.declared.drain(outer..).for_each(|variable| self.in_scope[variable.index()] = false);
        }
        match kind {
            StmtKind::Declare { variable, .. } => self.declare(variable),
            StmtKind::Loop(_) => self.loops -= 1,
            StmtKind::Function(_) => self.function = None,
            _ => {}
        }
    }

    fn expr(&mut self, id: ExprId) {
        let Expr { kind, ty, pos, .. } = self.shader.exprs[id];
        assert!(!std::mem::replace(&mut self.seen_exprs[id.index()], true), "the expression at {pos:?} has two users");
        if let ExprKind::Variable(variable) = kind {
            let name = self.shader.variable_name(variable);
            assert!(self.in_scope[variable.index()], "'{name}' is out of scope at {pos:?}");
        }
        assert!(ty != TypeId::ERROR && self.is_well_typed(id), "the expression at {pos:?} is ill-typed");
    }

    fn is_well_typed(&self, id: ExprId) -> bool {
        let (shader, Expr { kind, ty, .. }) = (self.shader, self.shader.exprs[id]);
        let types = &shader.types;
        let types_of = |operands: Operands| shader.operands[operands].iter().map(|&operand| self.ty(operand));
        let is_place = |target| shader.root_variable(target).is_some();
        match kind {
            ExprKind::Constant { .. } => shader.constant_value(id).is_some_and(|value| !value.is_empty()),
            ExprKind::Variable(variable) => ty == shader.variables[variable].ty,
            ExprKind::Unary(UnaryOp::Not, operand) => ty == TypeId::BOOL && self.ty(operand) == ty,
            ExprKind::Unary(op, operand) => {
                ty.is_numeric() && self.ty(operand) == ty && (!op.writes() || is_place(operand))
            }
            ExprKind::Binary(op, left, right) => binary_type(op, self.ty(left), self.ty(right)) == Some(ty),
            ExprKind::Assign(op, target, value) => {
                let assigned = op.map_or(Some(self.ty(value)), |op| binary_type(op, ty, self.ty(value)));
                is_place(target) && self.ty(target) == ty && assigned == Some(ty)
            }
            ExprKind::Conditional(condition, yes, no) => {
                self.ty(condition) == TypeId::BOOL && self.ty(yes) == ty && self.ty(no) == ty
            }
            ExprKind::Index(base, index) => {
                self.ty(index) == TypeId::INT && types.indexed(self.ty(base)).is_some_and(|(element, _)| element == ty)
            }
            ExprKind::Field(base, field) => {
                let owner = types.as_struct(self.ty(base));
                owner.is_some_and(|owner| types.structs[owner].fields.contains(field)) && types.fields[field].ty == ty
            }
            ExprKind::Swizzle(base, swizzle) => {
                let (base, components) = (self.ty(base), swizzle.components());
                components.iter().all(|&component| base.is_vector() && usize::from(component) < base.rows())
                    && base.scalar_kind().map(|scalar| TypeId::vector(scalar, components.len())) == Some(ty)
            }
            ExprKind::Construct(operands) => match types.as_struct(ty) {
                Some(id) => types_of(operands).eq(types.fields[types.structs[id].fields].iter().map(|field| field.ty)),
                None => ty.is_primitive() && !operands.is_empty() && types_of(operands).all(TypeId::is_primitive),
            },
            ExprKind::BuiltIn(_, operands) => ty.is_primitive() && !operands.is_empty(),
            ExprKind::Helper(..) => unreachable!("no rewrite calls a helper"),
            ExprKind::Call(function, operands) => {
                let function = &shader.functions[function];
                let wanted = shader.parameters[function.parameters].iter().map(|&id| shader.variables[id].ty);
                ty == function.return_type && types_of(operands).eq(wanted)
            }
        }
    }
}

fn has_scope(kind: StmtKind) -> bool {
    matches!(kind, StmtKind::Block(_) | StmtKind::If { .. } | StmtKind::Loop(_) | StmtKind::Function(_))
}

/// Stated apart from sema's rule, so that each checks the other.
fn binary_type(op: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    let boolean_if = |fits: bool| (fits && left == right).then_some(TypeId::BOOL);
    match op.precedence() {
        Precedence::Comma => Some(right),
        Precedence::Or | Precedence::Xor | Precedence::And => boolean_if(left == TypeId::BOOL),
        Precedence::Equality => boolean_if(left != TypeId::VOID),
        Precedence::Relational => boolean_if(left.is_scalar() && left.is_numeric()),
        _ if !left.is_numeric() || left.scalar_kind() != right.scalar_kind() => None,
        _ if left == right || right.is_scalar() => Some(left),
        _ if left.is_scalar() => Some(right),
        _ => (op == BinaryOp::Multiply && left.rows() == right.rows())
            .then(|| TypeId::vector(ScalarKind::Float, left.rows())),
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;

    const POS: Pos = Pos::new(0);

    fn check(build: impl FnOnce(&mut Shader) -> StmtKind) {
        let mut shader = Shader::default();
        let kind = build(&mut shader);
        shader.summary.globals = shader.stmts.push_list(&[Stmt { kind, pos: POS }]);
        shader.check();
    }

    fn sum(shader: &mut Shader, left: ExprId, right: ExprId) -> StmtKind {
        StmtKind::Expr(shader.add_expr(ExprKind::Binary(BinaryOp::Add, left, right), TypeId::INT, POS))
    }

    #[test]
    #[should_panic(expected = "two users")]
    fn finds_a_shared_node() {
        check(|shader| {
            let one = shader.add_int(1, POS);
            sum(shader, one, one)
        });
    }

    #[test]
    #[should_panic(expected = "ill-typed")]
    fn finds_mixed_operands() {
        check(|shader| {
            let (int, float) = (shader.add_int(1, POS), shader.add_zero(TypeId::FLOAT, POS));
            sum(shader, int, float)
        });
    }

    #[test]
    #[should_panic(expected = "out of scope")]
    fn finds_an_undeclared_variable() {
        check(|shader| {
            let variable = shader.variables.push(Variable::new(None, TypeId::INT, None, Storage::Local, POS));
            StmtKind::Expr(shader.add_mention(variable, POS))
        });
    }

    #[test]
    #[should_panic(expected = "out of place")]
    fn finds_a_jump_outside_a_loop() {
        check(|_| StmtKind::Break);
    }
}
