//! Variables, statements and functions. A statement is a value until a block takes it.

use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::*;
use crate::lang::VariableType;

impl Shader {
    /// A variable that needs no zeroing. With no `name` it is a temporary. With no `precision`, a type
    /// that needs one gets the best.
    pub fn new_variable(
        &mut self,
        name: Option<Symbol>,
        ty: TypeId,
        precision: Option<Precision>,
        storage: Storage,
        pos: Pos,
    ) -> VariableId {
        let precision = self.has_precision(ty).then(|| precision.unwrap_or(self.language.best_precision()));
        let variable = Variable::new(name, ty, precision, storage, pos);
        self.add_variable(Variable { assigned_first: true, is_temporary: name.is_none(), ..variable })
    }

    /// The variable for a built-in that is a scalar or a vector, whether or not the source names it.
    pub fn built_in_or_new(&mut self, which: BuiltInVariable, pos: Pos) -> VariableId {
        let id = self.built_in_variable(which).unwrap_or_else(|| {
            let ty = if let VariableType::Basic(ty) = which.ty() { ty } else { TypeId::ERROR };
            let precision = which.precision(&self.language);
            self.add_variable(Variable::new(Some(which.symbol()), ty, precision, Storage::BuiltIn(which), pos))
        });
        *self.summary.built_in_variables[which as usize].insert(id)
    }

    /// A `const` that stands for `value`, and its declaration.
    pub fn new_constant(&mut self, name: Symbol, value: ExprId) -> (VariableId, Stmt) {
        let Expr { ty, precision, pos, .. } = self.exprs[value];
        let variable = self.new_variable(Some(name), ty, precision, Storage::Const, pos);
        self.variables[variable].value = Some(value);
        (variable, self.declaration(variable, Some(value)))
    }

    /// A local `bool`, and its declaration.
    pub fn new_flag(&mut self, name: Option<Symbol>, value: bool, pos: Pos) -> (VariableId, Stmt) {
        let (flag, init) =
            (self.new_variable(name, TypeId::BOOL, None, Storage::Local, pos), self.add_bool(value, pos));
        (flag, self.declaration(flag, Some(init)))
    }

    /// A function that returns nothing.
    pub fn new_procedure(&mut self, name: Symbol, parameters: &[VariableId], body: Block, pos: Pos) -> FunctionId {
        let parameters = self.add_parameters(parameters);
        self.add_function(Function { body: Some(body), ..Function::new(name, TypeId::VOID, parameters, pos) })
    }

    /// A function of no parameters that only returns `value`.
    pub fn new_getter(&mut self, name: Symbol, value: ExprId, precision: Option<Precision>) -> FunctionId {
        let Expr { ty, pos, .. } = self.exprs[value];
        let body = self.add_block(&[Stmt { kind: StmtKind::Return(Some(value)), pos }]);
        let id = self.new_procedure(name, &[], body, pos);
        (self.functions[id].return_type, self.functions[id].return_precision) = (ty, precision);
        id
    }

    pub fn declaration(&self, variable: VariableId, init: Option<ExprId>) -> Stmt {
        Stmt { kind: StmtKind::Declare { variable, init, continues: false }, pos: self.variables[variable].pos }
    }

    pub fn definition(&self, function: FunctionId) -> Stmt {
        Stmt { kind: StmtKind::Function(function), pos: self.functions[function].pos }
    }

    /// `expr;`
    pub fn evaluation(&self, expr: ExprId) -> Stmt {
        Stmt { kind: StmtKind::Expr(expr), pos: self.exprs[expr].pos }
    }

    /// `target = value;`
    pub fn assignment(&mut self, target: ExprId, value: ExprId) -> Stmt {
        let assign = self.add_expr(ExprKind::Assign(None, target, value), self.exprs[target].pos);
        self.evaluation(assign)
    }

    /// `variable = value;`
    pub fn set(&mut self, variable: VariableId, value: ExprId, pos: Pos) -> Stmt {
        let target = self.add_mention(variable, pos);
        self.assignment(target, value)
    }

    pub fn set_flag(&mut self, flag: VariableId, value: bool, pos: Pos) -> Stmt {
        let value = self.add_bool(value, pos);
        self.set(flag, value, pos)
    }

    /// `if (condition) body`
    pub fn when(&mut self, condition: ExprId, body: Block, pos: Pos) -> Stmt {
        let arms = self.add_arms(&[Arm { condition, body, pos }]);
        Stmt { kind: StmtKind::If { arms, otherwise: Block::EMPTY }, pos }
    }

    /// `if (condition) break;`
    pub fn break_when(&mut self, condition: ExprId, pos: Pos) -> Stmt {
        let body = self.add_block(&[Stmt { kind: StmtKind::Break, pos }]);
        self.when(condition, body, pos)
    }

    /// The parts of `for (int index = 0; index < trips; index++) body`.
    pub fn counting(&mut self, index: VariableId, trips: u32, body: Block) -> Loop {
        let pos = self.variables[index].pos;
        let [start, bound] = [0, trips as i32].map(|value| self.add_int(value, pos));
        let [tested, stepped] = [index; 2].map(|index| self.add_mention(index, pos));
        let condition = self.add_binary(BinaryOp::Less, tested, bound);
        let increment = self.add_expr(ExprKind::Unary(UnaryOp::PostIncrement, stepped), pos);
        self.variables[index].loop_role = LoopRole::Index(increment);
        Loop {
            keyword: LoopKeyword::For,
            init: self.add_block(&[self.declaration(index, Some(start))]),
            start_test: Some(Test { before: Block::EMPTY, condition }),
            body,
            step: self.add_block(&[self.evaluation(increment)]),
            end_test: None,
            body_exprs: List::EMPTY,
            pos,
        }
    }

    pub fn repetition(&mut self, parts: Loop) -> Stmt {
        Stmt { kind: StmtKind::Loop(self.add_loop(parts)), pos: parts.pos }
    }

    /// A body as one statement among others, without its braces.
    pub fn sequence(&self, body: Block, pos: Pos) -> Stmt {
        Stmt { kind: StmtKind::Sequence(self.without_braces(body)), pos }
    }

    /// Puts `stmts` where the statement `id` is, in its scope.
    pub fn replace_statement(&mut self, id: StmtId, stmts: &[Stmt]) {
        self.stmts[id].kind = StmtKind::Sequence(self.add_block(stmts));
    }

    /// A block of `first` and then the statements of `block`, whose old places are emptied.
    pub fn prepend(&mut self, first: &[Stmt], block: Block) -> Block {
        if first.is_empty() {
            return block;
        }
        let joined = self.add_block_around(first, block);
        block.ids().for_each(|id| self.stmts[id].kind = StmtKind::EmptyDeclaration);
        joined
    }

    pub fn prepend_to_function(&mut self, first: &[Stmt], function: FunctionId) {
        self.functions[function].body = self.functions[function].body.map(|body| self.prepend(first, body));
    }

    /// Puts `stmt` after all the shader's code.
    pub fn append_global(&mut self, stmt: Stmt) {
        let own_code = Stmt { kind: StmtKind::Sequence(self.summary.globals), pos: stmt.pos };
        self.summary.globals = self.add_block(&[own_code, stmt]);
    }

    /// Puts `stmts` ahead of the shader's own code, where none of its names hides anything.
    pub fn prepend_globals(&mut self, stmts: &[Stmt]) {
        self.summary.globals = self.prepend(stmts, self.summary.globals);
    }
}
