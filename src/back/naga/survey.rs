//! What the code that runs does with each variable, and the order in which naga needs the functions.

use crate::ir::*;

pub(super) struct Survey {
    /// Those that `main` reaches, each after its callees.
    pub functions: Vec<FunctionId>,
    /// By variable.
    first_use: Vec<Option<ExprId>>,
    is_written: Vec<bool>,
}

impl Survey {
    pub fn of(shader: &Shader) -> Survey {
        let count = shader.variables.len();
        let mut survey = Survey { functions: Vec::new(), first_use: vec![None; count], is_written: vec![false; count] };
        let mut is_seen = vec![false; shader.functions.len()];
        // The callers being searched, each with the callees that are left.
        let mut path: Vec<(FunctionId, Vec<FunctionId>)> = Vec::new();
        let mut found = shader.summary.main;
        loop {
            if let Some(function) = found.filter(|id| !std::mem::replace(&mut is_seen[id.index()], true)) {
                path.push((function, survey.read(shader, function)));
            }
            let Some((caller, callees)) = path.last_mut() else { return survey };
            found = callees.pop();
            if found.is_none() {
                survey.functions.push(*caller);
                path.pop();
            }
        }
    }

    pub fn first_use(&self, variable: VariableId) -> Option<ExprId> {
        self.first_use[variable.index()]
    }

    pub fn is_used(&self, variable: VariableId) -> bool {
        self.first_use(variable).is_some()
    }

    /// Whether anything but its initialiser writes it.
    pub fn is_written(&self, variable: VariableId) -> bool {
        self.is_written[variable.index()]
    }

    /// Gives the function's callees, the last first.
    fn read(&mut self, shader: &Shader, function: FunctionId) -> Vec<FunctionId> {
        let (mut walk, mut callees) = (Walk::default(), Vec::new());
        walk.start_block(shader.functions[function].body.unwrap_or(Block::EMPTY));
        while let Some(visit) = walk.next(shader) {
            let Visit::Enter(Node::Expr(id)) = visit else { continue };
            match shader.exprs[id].kind {
                ExprKind::Variable(variable) => {
                    self.first_use[variable.index()].get_or_insert(id);
                }
                ExprKind::Assign(_, target, _) => self.note_write(shader, target),
                ExprKind::Unary(op, target) if op.writes() => self.note_write(shader, target),
                ExprKind::BuiltIn(function, arguments) => {
                    if let Some(position) = function.output_position() {
                        self.note_write(shader, shader.operands[arguments][position]);
                    }
                }
                ExprKind::Call(callee, arguments) => {
                    callees.push(callee);
                    let parameters = &shader.parameters[shader.functions[callee].parameters];
                    for (&parameter, &argument) in parameters.iter().zip(&shader.operands[arguments]) {
                        if shader.variables[parameter].storage.is_output_parameter() {
                            self.note_write(shader, argument);
                        }
                    }
                }
                ExprKind::Constant { .. }
                | ExprKind::Unary(..)
                | ExprKind::Binary(..)
                | ExprKind::Conditional(..)
                | ExprKind::Index(..)
                | ExprKind::Field(..)
                | ExprKind::Swizzle(..)
                | ExprKind::Construct(_)
                | ExprKind::Helper(..) => {}
            }
        }
        callees.reverse();
        callees
    }

    fn note_write(&mut self, shader: &Shader, place: ExprId) {
        if let Some(variable) = shader.root_variable(place) {
            self.is_written[variable.index()] = true;
        }
    }
}
