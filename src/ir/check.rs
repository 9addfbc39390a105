//! A check of the IR's invariants, for debug builds.

use super::*;

impl Shader {
    /// Panics if the IR is malformed as sema leaves it. It does nothing without debug assertions.
    pub fn check(&self) {
        self.check_after("sema");
    }

    /// The same after a rewrite, which the panic names.
    #[inline]
    pub fn check_after(&self, pass: &str) {
        if cfg!(debug_assertions) {
            Checker::new(self, pass).run();
        }
    }
}

/// An id that is out of range panics where the checker reads it.
struct Checker<'a> {
    shader: &'a Shader,
    pass: &'a str,
    seen_exprs: Vec<bool>,
    seen_stmts: Vec<bool>,
    seen_variables: Vec<bool>,
    in_scope: Vec<bool>,
    /// The variables in scope, and how many of them there were when each open scope began.
    declared: Vec<VariableId>,
    scopes: Vec<usize>,
    loops: usize,
    /// The bodies of the open ones.
    switches: Vec<Block>,
    function: Option<FunctionId>,
}

impl<'a> Checker<'a> {
    fn new(shader: &'a Shader, pass: &'a str) -> Self {
        let is_built_in = |variable: &Variable| matches!(variable.storage, Storage::BuiltIn(_));
        Checker {
            shader,
            pass,
            seen_variables: vec![false; shader.variables.len()],
            seen_exprs: vec![false; shader.exprs.len()],
            seen_stmts: vec![false; shader.stmts.len()],
            in_scope: shader.variables.items().iter().map(is_built_in).collect(),
            declared: Vec::new(),
            scopes: Vec::new(),
            loops: 0,
            switches: Vec::new(),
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

    #[track_caller]
    fn require(&self, holds: bool, pos: Pos, fault: &str) {
        assert!(holds, "after {}, what is at {pos:?} {fault}", self.pass);
    }

    fn declare(&mut self, variable: VariableId) {
        let Variable { name, ty, precision, is_temporary, pos, .. } = self.shader.variables[variable];
        let is_first = !std::mem::replace(&mut self.seen_variables[variable.index()], true);
        self.require(is_first, pos, "is declared twice");
        self.require(!is_temporary || precision.is_some() == self.shader.has_precision(ty), pos, "has no precision");
        self.require(name.is_some() || is_temporary || self.function.is_none(), pos, "has no name");
        self.in_scope[variable.index()] = true;
        self.declared.push(variable);
    }

    fn enter(&mut self, id: StmtId) {
        let (shader, Stmt { kind, pos }) = (self.shader, self.shader.stmts[id]);
        let is_first = !std::mem::replace(&mut self.seen_stmts[id.index()], true);
        self.require(is_first, pos, "is used twice");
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
            StmtKind::Switch { selector, body } => {
                self.switches.push(body);
                let starts_with_label =
                    matches!(shader.stmts[body].first(), Some(Stmt { kind: StmtKind::Case(_), .. }));
                starts_with_label && [TypeId::INT, TypeId::UINT].contains(&self.ty(selector))
            }
            StmtKind::Case(_) => self.switches.last().is_some_and(|body| body.contains(id)),
            StmtKind::Break => self.loops > 0 || !self.switches.is_empty(),
            StmtKind::Continue => self.loops > 0,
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
            StmtKind::Prototype(_) => self.function.is_none(),
            StmtKind::Expr(_) | StmtKind::Block(_) | StmtKind::Discard => self.function.is_some(),
            StmtKind::Declare { init: None, .. }
            | StmtKind::Struct(_)
            | StmtKind::Sequence(_)
            | StmtKind::DefaultPrecision
            | StmtKind::EmptyDeclaration => true,
        };
        self.require(is_sound, pos, "is ill-typed or out of place");
    }

    fn leave(&mut self, id: StmtId) {
        let kind = self.shader.stmts[id].kind;
        if let Some(outer) = self.scopes.pop_if(|_| has_scope(kind)) {
            self.declared.drain(outer..).for_each(|variable| self.in_scope[variable.index()] = false);
        }
        match kind {
            StmtKind::Declare { variable, .. } => self.declare(variable),
            StmtKind::Loop(_) => self.loops -= 1,
            StmtKind::Switch { .. } => _ = self.switches.pop(),
            StmtKind::Function(_) => self.function = None,
            _ => {}
        }
    }

    fn expr(&mut self, id: ExprId) {
        let Expr { kind, ty, pos, .. } = self.shader.exprs[id];
        let is_first = !std::mem::replace(&mut self.seen_exprs[id.index()], true);
        self.require(is_first, pos, "has two users");
        if let ExprKind::Variable(variable) = kind {
            self.require(self.in_scope[variable.index()], pos, "is out of scope");
            self.require(self.shader.variables[variable].mentions > 0, pos, "is not counted as a mention");
        }
        self.require(ty != TypeId::ERROR && self.shader.infer_type(kind, ty) == Some(ty), pos, "is ill-typed");
    }
}

fn has_scope(kind: StmtKind) -> bool {
    match kind {
        StmtKind::Block(_)
        | StmtKind::If { .. }
        | StmtKind::Loop(_)
        | StmtKind::Switch { .. }
        | StmtKind::Function(_) => true,
        #[expect(unreachable_patterns)]
        StmtKind::Sequence(_) | simple_statement!() => false,
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;

    const POS: Pos = Pos::new(0);

    fn check(build: impl FnOnce(&mut Shader) -> StmtKind) {
        let mut shader = Shader::default();
        let kind = build(&mut shader);
        let body = shader.add_block(&[Stmt { kind, pos: POS }]);
        let main = shader.new_procedure(crate::base::intern::Symbol::from_index(0), &[], body, POS);
        shader.summary.globals = shader.add_block(&[shader.definition(main)]);
        shader.check();
    }

    fn sum(shader: &mut Shader, left: ExprId, right: ExprId) -> StmtKind {
        StmtKind::Expr(shader.add_binary(BinaryOp::Add, left, right))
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
            let variable = shader.new_variable(None, TypeId::INT, None, Storage::Local, POS);
            StmtKind::Expr(shader.add_mention(variable, POS))
        });
    }

    #[test]
    #[should_panic(expected = "ill-typed")]
    fn finds_a_helper_that_lacks_an_argument() {
        check(|shader| {
            let arguments = [0, 1].map(|value| shader.add_int(value, POS));
            StmtKind::Expr(shader.add_helper(Helper::IntClamp, &arguments, POS))
        });
    }

    #[test]
    #[should_panic(expected = "has no precision")]
    fn finds_a_temporary_that_essl_would_refuse() {
        check(|shader| {
            let variable = shader.new_variable(None, TypeId::VEC2, None, Storage::Local, POS);
            shader.variables[variable].precision = None;
            shader.declaration(variable, None).kind
        });
    }

    #[test]
    #[should_panic(expected = "out of place")]
    fn finds_a_jump_outside_a_loop() {
        check(|_| StmtKind::Break);
    }
}
