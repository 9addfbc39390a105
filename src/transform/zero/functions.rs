//! Zeroes what a function can leave unset: its locals, its `out` parameters and its value.
//!
//! ```text
//! int f(out int i) { if (c) return 1; }    =>    int f(out int i) { i = 0; if (c) return 1; return 0; }
//! ```

use super::Zeroer;
use crate::base::arena::List;
use crate::ir::*;
use crate::plan::When;

impl Zeroer<'_> {
    /// Zeroes local variables where they are declared, and `out` parameters on entry.
    pub fn zero_locals(&mut self, shader: &mut Shader) {
        let is_unset = |variable: &Variable, storage: Storage| variable.storage == storage && !variable.assigned_first;
        for id in shader.stmts.all().ids() {
            if let StmtKind::Declare { variable, init: None, .. } = shader.stmts[id].kind
                && is_unset(&shader.variables[variable], Storage::Local)
            {
                self.zero_declaration(shader, id);
                if !self.scratch.stmts.is_empty() {
                    self.scratch.stmts.insert(0, shader.stmts[id]);
                    shader.replace_statement(id, &self.scratch.stmts);
                    self.scratch.stmts.clear();
                }
            }
        }
        for id in shader.functions.all().ids() {
            let Function { parameters, body: Some(_), pos, .. } = shader.functions[id] else { continue };
            for parameter in parameters.ids() {
                if is_unset(&shader.variables[shader.parameters[parameter]], Storage::Out) {
                    self.zero_variable(shader, shader.parameters[parameter], pos);
                }
            }
            shader.prepend_to_function(&self.scratch.stmts, id);
            self.scratch.stmts.clear();
        }
    }

    /// Ends each function of `block` that gives a value, and that may reach its end, with a `return`.
    pub fn zero_results(&mut self, shader: &mut Shader, block: Block) {
        for id in block.ids() {
            match shader.stmts[id].kind {
                StmtKind::Function(function) if self.may_give_nothing(shader, &shader.functions[function]) => {
                    self.zero_result(shader, id, function);
                }
                StmtKind::Sequence(inner) => self.zero_results(shader, inner),
                _ => {}
            }
        }
    }

    fn may_give_nothing(&self, shader: &Shader, function: &Function) -> bool {
        let Some(body) = function.body else { return false };
        function.return_type != TypeId::VOID
            && !matches!(shader.stmts[body].last(), Some(Stmt { kind: StmtKind::Return(_), .. }))
            && function.reach == Reach::Reached
            && (self.plan.zeroing.results == When::Always || !always_returns(shader, body))
    }

    #[cold]
    fn zero_result(&mut self, shader: &mut Shader, definition: StmtId, id: FunctionId) {
        let Function { return_type, body: Some(body), pos, .. } = shader.functions[id] else { return };
        let pos = shader.stmts[body].last().map_or(pos, |last| last.pos);
        let zero = if self.has_value(shader, return_type) {
            self.value(shader, return_type, pos)
        } else {
            let getter = self.zero_getter(shader, id);
            shader.replace_statement(definition, &[shader.definition(getter), shader.stmts[definition]]);
            shader.add_call(getter, &[], pos)
        };
        let parts = [StmtKind::Sequence(body), StmtKind::Return(Some(zero))].map(|kind| Stmt { kind, pos });
        shader.functions[id].body = Some(shader.add_block(&parts));
    }

    /// A function that gives the zero of what `like` gives. At the end of `like` itself, the type's name may be hidden.
    fn zero_getter(&mut self, shader: &mut Shader, like: FunctionId) -> FunctionId {
        let Function { return_type, return_precision, pos, .. } = shader.functions[like];
        let [name, result] = ["sl_no_result", "sl_result"].map(|stem| shader.names.fresh(stem));
        let result = shader.new_variable(Some(result), return_type, return_precision, Storage::Local, pos);
        self.scratch.stmts.push(shader.declaration(result, None));
        self.zero_variable(shader, result, pos);
        self.scratch.stmts.push(Stmt { kind: StmtKind::Return(Some(shader.add_mention(result, pos))), pos });
        let body = Some(shader.add_block(&self.scratch.stmts));
        self.scratch.stmts.clear();
        shader.add_function(Function { body, return_precision, ..Function::new(name, return_type, List::EMPTY, pos) })
    }
}

/// Whether the last statement of `block` is a `return`, or chooses between branches that all end so.
fn always_returns(shader: &Shader, block: Block) -> bool {
    shader.stmts[block].last().is_some_and(|last| match last.kind {
        StmtKind::Return(_) => true,
        StmtKind::Block(inner) | StmtKind::Sequence(inner) => always_returns(shader, inner),
        StmtKind::If { arms, otherwise } => {
            always_returns(shader, otherwise) && shader.arms[arms].iter().all(|arm| always_returns(shader, arm.body))
        }
        StmtKind::Loop(_) | StmtKind::Switch { .. } | simple_statement!() => false,
    })
}
