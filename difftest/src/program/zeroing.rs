//! What the library must zero, and the same written out in the program.

use shaderlang::Spec;

use super::{DEPTH, Expr, Node, Op, Program, Stmt, StmtKind, Storage, Type, Variable, VariableId};

impl Program {
    /// Whether a function may end without a `return`, since the library must make it give zero.
    pub fn zeroes_results(&self) -> bool {
        self.reads_unset && (self.settings.is_web() || self.settings.today.initialize_uninitialized_locals)
    }

    /// What the library must start a variable at, if the program may read it before it writes it.
    pub fn starts_at(&self, id: VariableId) -> Option<f64> {
        let (Variable { name, storage, .. }, today) = (&self.variables[id], &self.settings.today);
        let zeroes_colours = today.init_output_variables || today.init_fragment_output_variables;
        let (is_asked_for, start) = match storage {
            Storage::Varying => (today.init_output_variables, 0.0),
            Storage::Output => (zeroes_colours, 0.0),
            Storage::BuiltIn if self.settings.spec == Spec::CssShaders => return None,
            Storage::BuiltIn if name == "gl_PointSize" => {
                (today.init_output_variables || today.init_gl_point_size, 0.0)
            }
            Storage::BuiltIn if name.starts_with("gl_FragDepth") && !zeroes_colours => (false, DEPTH),
            Storage::BuiltIn => (zeroes_colours, 0.0),
            _ => (today.initialize_uninitialized_locals, 0.0),
        };
        (self.reads_unset && (is_asked_for || self.settings.is_web())).then_some(start)
    }

    /// The same program with most of that zeroing in its own text, so that Mesa can draw it untranslated.
    pub fn with_zeroing(&self) -> Program {
        let mut zeroed = self.clone();
        for (shader, stmts) in zeroed.shaders.iter_mut().enumerate() {
            for stmt in stmts {
                let StmtKind::Function(id, body) = &mut stmt.kind else { continue };
                let function = &self.functions[*id];
                let outputs = function.parameters.iter().copied().filter(|&id| !self.variables[id].storage.copies_in());
                let unset = if function.name == "main" { self.outputs(shader) } else { outputs.collect() };
                body.splice(..0, unset.into_iter().filter_map(|id| self.first_write(id)));
                let result = self.filled(function.result, 0.0).filter(|_| self.zeroes_results());
                body.extend(result.map(|zero| plain(StmtKind::Return(Some(zero)))));
            }
        }
        zeroed.walk(&mut |node| {
            if let Node::Stmt(Stmt { kind: StmtKind::Declaration(declaration), .. }) = node
                && matches!(declaration.storage, Storage::Local | Storage::Global)
            {
                for each in declaration.declarators.iter_mut().filter(|each| each.initialiser.is_none()) {
                    each.initialiser = self.first_value(each.variable);
                }
            }
        });
        zeroed
    }

    fn outputs(&self, shader: usize) -> Vec<VariableId> {
        if shader == 1 {
            return self.targets.iter().map(|target| target.variable).collect();
        }
        let declared = self.shaders[0].iter().flat_map(Stmt::declarators).map(|each| each.variable);
        declared.filter(|&id| self.variables[id].storage == Storage::Varying).chain([self.point_size]).collect()
    }

    /// Nothing for a type whose constructor may be hidden or missing.
    fn filled(&self, ty: Type, value: f64) -> Option<Expr> {
        let can_construct = ty.is_basic() || self.settings.is_300() && Type::of(ty.base).is_basic();
        can_construct.then(|| Expr::constant(0, ty, &vec![value; self.size(ty)]))
    }

    fn first_value(&self, id: VariableId) -> Option<Expr> {
        self.filled(self.variables[id].ty, self.starts_at(id)?)
    }

    fn first_write(&self, id: VariableId) -> Option<Stmt> {
        let value = self.first_value(id)?;
        let target = Expr::new(0, value.ty, Op::Variable(id), Vec::new());
        Some(plain(StmtKind::Expr(Expr::new(0, value.ty, Op::Assign("="), vec![target, value]))))
    }
}

fn plain(kind: StmtKind) -> Stmt {
    Stmt { id: 0, kind, pinned: false, style: 0 }
}
