//! Small changes that keep a program well typed. They repair a fresh program and shrink a failing one.

use std::collections::HashSet;
use std::mem;

use super::{Base, Expr, Loop, NodeId, Op, Program, Stmt, StmtKind, Type};

pub enum Node<'a> {
    Stmt(&'a mut Stmt),
    Expr(&'a mut Expr),
}

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Deletes a statement, or puts a literal for an expression.
    Remove,
    /// Puts this operand, branch or body for the node.
    Hoist(usize),
    /// Deletes this declarator.
    Undeclare(usize),
}

/// Something that is declared, or used.
#[derive(PartialEq, Eq, Hash)]
enum Entity {
    Variable(usize),
    Struct(usize),
    Function(usize),
}

impl Expr {
    fn walk(&mut self, visit: &mut dyn FnMut(Node<'_>)) {
        visit(Node::Expr(self));
        self.operands.iter_mut().for_each(|operand| operand.walk(visit));
    }

    fn apply(&mut self, edit: Edit) -> bool {
        match edit {
            // A depth out of range needs the library, which keeps Mesa from being tried on the original.
            Edit::Remove
                if self.ty == Type::FLOAT && matches!(self.op, Op::Literal(value) if !(0.0..=1.0).contains(&value)) =>
            {
                self.op = Op::Literal(1.0);
                true
            }
            Edit::Remove if self.ty.is_basic() && !matches!(self.op, Op::Literal(_)) => {
                let is_plain = self.op == Op::Construct && matches!(&self.operands[..], [only] if only.id == self.id);
                *self = Expr::constant(self.id, self.ty, &[1.0]);
                !is_plain
            }
            Edit::Hoist(index) if self.operands.get(index).is_some_and(|operand| operand.ty == self.ty) => {
                *self = self.operands.swap_remove(index);
                true
            }
            _ => false,
        }
    }
}

impl Stmt {
    fn parts(&mut self) -> (Vec<&mut Expr>, Vec<&mut Stmt>) {
        match &mut self.kind {
            StmtKind::Declaration(declaration) => {
                let declarators = declaration.declarators.iter_mut();
                (declarators.flat_map(|each| each.length.iter_mut().chain(&mut each.initialiser)).collect(), Vec::new())
            }
            StmtKind::Function(_, body) | StmtKind::Block(body) => (Vec::new(), body.iter_mut().collect()),
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Label(Some(expr)) => {
                (vec![expr], Vec::new())
            }
            StmtKind::Switch(selector, body) => (vec![selector], body.iter_mut().collect()),
            StmtKind::If(condition, then, otherwise) => {
                (vec![condition], [then].into_iter().chain(otherwise).map(|branch| &mut **branch).collect())
            }
            StmtKind::Loop(parts) => {
                let Loop { init, condition, step, body, .. } = &mut **parts;
                (condition.iter_mut().chain(step).collect(), [body].into_iter().chain(init).collect())
            }
            _ => (Vec::new(), Vec::new()),
        }
    }

    fn walk(&mut self, visit: &mut dyn FnMut(Node<'_>)) {
        visit(Node::Stmt(self));
        let (exprs, stmts) = self.parts();
        exprs.into_iter().for_each(|expr| expr.walk(visit));
        stmts.into_iter().for_each(|stmt| stmt.walk(visit));
    }

    fn apply(&mut self, edit: Edit) -> bool {
        match (edit, &mut self.kind) {
            (_, StmtKind::Removed) => false,
            (Edit::Remove, kind) => {
                *kind = StmtKind::Removed;
                true
            }
            (Edit::Undeclare(index), StmtKind::Declaration(declaration)) if index < declaration.declarators.len() => {
                declaration.declarators.remove(index);
                true
            }
            (Edit::Hoist(index), StmtKind::If(..) | StmtKind::Loop(_) | StmtKind::Block(_)) => {
                let mut children = self.parts().1;
                children.retain(|child| !matches!(child.kind, StmtKind::Removed));
                // A declaration would get a wider scope, and a pinned sibling would be lost.
                let movable = |child: &Stmt| !matches!(child.kind, StmtKind::Declaration(_));
                if !children.get(index).is_some_and(|child| movable(child)) || children.iter().any(|each| each.pinned) {
                    return false;
                }
                self.kind = mem::replace(&mut children[index].kind, StmtKind::Removed);
                true
            }
            _ => false,
        }
    }
}

impl Program {
    /// Visits every node, each before its parts.
    pub fn walk(&mut self, visit: &mut dyn FnMut(Node<'_>)) {
        self.shaders.iter_mut().flatten().for_each(|stmt| stmt.walk(visit));
    }

    /// Whether the edit applies to that node and changed it.
    pub fn edit(&mut self, id: NodeId, edit: Edit) -> bool {
        let mut outcome = None;
        self.walk(&mut |node| match node {
            Node::Stmt(stmt) if stmt.id == id && outcome.is_none() => outcome = Some(!stmt.pinned && stmt.apply(edit)),
            Node::Expr(expr) if expr.id == id && outcome.is_none() => outcome = Some(!expr.pinned && expr.apply(edit)),
            _ => {}
        });
        if outcome == Some(true) {
            self.settle_indices();
        }
        outcome == Some(true)
    }

    /// Zeroes each index that is constant by accident: out of range, it is an error even in dead code.
    pub fn settle_indices(&mut self) {
        let mut shaders = mem::take(&mut self.shaders);
        for stmt in shaders.iter_mut().flatten() {
            stmt.walk(&mut |node| {
                if let Node::Expr(Expr { op: Op::Index, operands, .. }) = node
                    && let index = &mut operands[1]
                    && !index.pinned
                    && self.may_fold(index)
                {
                    *index = Expr::constant(index.id, index.ty, &[0.0]);
                }
            });
        }
        self.shaders = shaders;
    }

    /// Drivers fold more than constant expressions: also `(i, 2)`, `true ? 2 : i` and `false && b`.
    fn may_fold(&self, expr: &Expr) -> bool {
        let folds = |index: usize| self.may_fold(&expr.operands[index]);
        match expr.op {
            Op::Length => true,
            Op::Binary(",") => folds(1),
            Op::Binary("&&" | "||") => folds(0),
            Op::Select => folds(0) && (folds(1) || folds(2)),
            Op::Variable(_) | Op::Call(_) | Op::Assign(_) => self.is_constant(expr),
            _ => (0..expr.operands.len()).all(folds),
        }
    }

    /// Whether each shader still declares all that it uses.
    pub fn is_closed(&mut self) -> bool {
        let Program { shaders, variables, structs, functions, .. } = self;
        shaders.iter_mut().all(|shader| {
            let (mut declared, mut used, mut types) = (HashSet::new(), Vec::new(), Vec::new());
            let mut visit = |node: Node<'_>| match node {
                Node::Expr(expr) => match expr.op {
                    Op::Variable(id) => used.push(Entity::Variable(id)),
                    Op::Call(id) => used.push(Entity::Function(id)),
                    _ => types.push(expr.ty.base),
                },
                Node::Stmt(stmt) => match &stmt.kind {
                    StmtKind::Invariant(id) => used.push(Entity::Variable(*id)),
                    StmtKind::Loop(parts) => declared.extend(parts.declared.map(Entity::Variable)),
                    StmtKind::Declaration(declaration) => {
                        declared.extend(declaration.declarators.iter().map(|each| Entity::Variable(each.variable)));
                        types.push(declaration.base);
                        if let (Base::Struct(id), true) = (declaration.base, declaration.defines) {
                            declared.insert(Entity::Struct(id));
                            types.extend(structs[id].fields.iter().map(|field| field.ty.base));
                        }
                    }
                    StmtKind::UniformBlock(block) => {
                        declared.extend(block.variables.iter().copied().map(Entity::Variable));
                        types.extend(block.members.iter().map(|member| member.field.ty.base));
                    }
                    StmtKind::Prototype(id) | StmtKind::Function(id, _) => {
                        let function = &functions[*id];
                        types.push(function.result.base);
                        types.extend(function.parameters.iter().map(|&parameter| variables[parameter].ty.base));
                        if matches!(stmt.kind, StmtKind::Function(..)) {
                            declared.insert(Entity::Function(*id));
                            declared.extend(function.parameters.iter().copied().map(Entity::Variable));
                        }
                    }
                    _ => {}
                },
            };
            shader.iter_mut().for_each(|stmt| stmt.walk(&mut visit));
            used.extend(types.into_iter().filter_map(|base| match base {
                Base::Struct(id) => Some(Entity::Struct(id)),
                _ => None,
            }));
            used.iter().all(|entity| match *entity {
                Entity::Variable(id) if ["gl_", "css_"].iter().any(|prefix| variables[id].name.starts_with(prefix)) => {
                    true
                }
                Entity::Struct(id) if structs[id].name.starts_with("gl_") => true,
                _ => declared.contains(entity),
            })
        })
    }
}
