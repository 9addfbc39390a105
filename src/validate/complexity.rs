//! The height of the shader's tree, in the levels that ANGLE's tree has for the same source.
//!
//! Hosts set their limit in those levels, so the measure does not follow the shape of the IR.

use super::error::Error;
use crate::base::arena::refill;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;
use crate::ir::{Block, Expr, ExprId, ExprKind, Loop, Operands, Shader, Stmt, StmtKind, Storage, TypeId, UnaryOp};

#[derive(Default)]
pub(super) struct Scratch {
    /// For each expression.
    heights: Vec<u32>,
}

pub(crate) fn limit_expression_complexity(
    shader: &Shader,
    limit: i32,
    scratch: &mut super::Scratch,
    log: &mut Log,
) -> Outcome {
    // A debug build goes on, to test the bound.
    if i32::try_from(height_bound(shader)).is_ok_and(|bound| bound <= limit) && !cfg!(debug_assertions) {
        return Ok(());
    }
    let heights = &mut scratch.complexity.heights;
    refill(heights, shader.exprs.len(), 0);
    for (index, expr) in shader.exprs.items().iter().enumerate() {
        if !expr.is_constant() {
            heights[index] = expr_height(shader, heights, expr);
        }
    }
    let globals = shader.summary.globals;
    let mut measure = Measure { shader, heights, height: 0, peak: shader.summary.end };
    // A lone function is the root itself.
    measure.statements(globals, u32::from(globals.len() > 1));

    let Measure { height, peak, .. } = measure;
    debug_assert!(height as usize <= height_bound(shader));
    if i64::from(height) > limit.into() { Err(log.error(peak, &Error::TooComplex { height, limit })) } else { Ok(()) }
}

/// Spares most shaders the measure. A node or a scope is at most two levels, and any `if` may be one more of a ladder.
fn height_bound(shader: &Shader) -> usize {
    // The root, two for a function, and two for a declaration with an initialiser.
    const OUTER_LEVELS: usize = 5;
    OUTER_LEVELS + 2 * (shader.summary.most_nodes + shader.summary.most_scopes) + shader.arms.len()
}

/// `heights` has those of the operands.
fn expr_height(shader: &Shader, heights: &[u32], expr: &Expr) -> u32 {
    let of = |id: ExprId| heights[id.index()];
    match expr.kind {
        ExprKind::Constant { .. } | ExprKind::Variable(_) => 0,
        ExprKind::Unary(UnaryOp::Plus, operand) => of(operand),
        // To its author, a member of a block without an instance name is just a name.
        ExprKind::Field(block, _) if is_nameless(shader, block) => 0,
        ExprKind::Unary(_, operand) | ExprKind::Field(operand, _) => 1 + of(operand),
        // The list of components is a level of its own, beside the operand.
        ExprKind::Swizzle(operand, _) => 1 + of(operand).max(1),
        ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) | ExprKind::Index(left, right) => {
            1 + of(left).max(of(right))
        }
        ExprKind::Conditional(condition, yes, no) => 1 + of(condition).max(of(yes)).max(of(no)),
        ExprKind::Construct(operands) if expr.ty.is_primitive() => {
            constructor_height(shader, heights, expr.ty, operands)
        }
        ExprKind::Construct(operands)
        | ExprKind::BuiltIn(_, operands)
        | ExprKind::Call(_, operands)
        | ExprKind::Helper(_, operands) => {
            1 + shader.operands[operands].iter().fold(0, |height, &operand| height.max(of(operand)))
        }
    }
}

fn is_nameless(shader: &Shader, id: ExprId) -> bool {
    matches!(shader.exprs[id].kind, ExprKind::Variable(variable) if shader.variables[variable].name.is_none())
}

/// A conversion is a level over its argument. If nothing else is to be done, it is the only level.
fn constructor_height(shader: &Shader, heights: &[u32], ty: TypeId, operands: Operands) -> u32 {
    let shape = |ty: TypeId| (ty.rows(), ty.columns());
    let mut below = 0;
    for &id in &shader.operands[operands] {
        let operand = &shader.exprs[id];
        let converts = operand.ty.scalar_kind() != ty.scalar_kind() && !operand.is_constant();
        let only_converts = || operands.len() == 1 && shape(operand.ty) == shape(ty);
        below = below.max(heights[id.index()] + u32::from(converts && !only_converts()));
    }
    1 + below
}

/// Goes down the statements. `above` is always the number of levels over the part in hand.
struct Measure<'a> {
    shader: &'a Shader,
    heights: &'a [u32],
    /// The greatest height so far, and the first place that has it.
    height: u32,
    peak: Pos,
}

impl Measure<'_> {
    fn reach(&mut self, height: u32, pos: Pos) {
        if height > self.height {
            (self.height, self.peak) = (height, pos);
        }
    }

    fn expr(&mut self, id: ExprId, above: u32) {
        self.reach(above + self.heights[id.index()], self.shader.exprs[id].pos);
    }

    /// A statement that the tree does not hold reaches no height, and so a block of those has none.
    fn statements(&mut self, block: Block, above: u32) {
        let shader = self.shader;
        for &Stmt { kind, pos } in &shader.stmts[block] {
            match kind {
                StmtKind::Expr(expr) => self.expr(expr, above),
                StmtKind::DefaultPrecision => {}
                StmtKind::Declare { variable, .. } if shader.variables[variable].storage == Storage::Const => {}
                StmtKind::Struct(id) if shader.types.structs[id].in_const => {}
                StmtKind::Declare { init: Some(init), .. } => self.expr(init, above + 2),
                StmtKind::Declare { init: None, .. }
                | StmtKind::Struct(_)
                | StmtKind::EmptyDeclaration
                | StmtKind::Invariant(_)
                | StmtKind::Prototype(_) => self.reach(above + 1, pos),
                StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.statements(inner, above + 1),
                StmtKind::If { arms, otherwise } => {
                    // Each `else if` stands under the `if` before it.
                    for (above, arm) in (above + 1..).zip(&shader.arms[arms]) {
                        self.expr(arm.condition, above);
                        self.statements(arm.body, above);
                    }
                    self.statements(otherwise, above + arms.len() as u32);
                }
                StmtKind::Switch { selector, body } => {
                    self.expr(selector, above + 1);
                    self.statements(body, above + 2);
                }
                StmtKind::Case(_) => self.reach(above + 1, pos),
                StmtKind::Loop(id) => {
                    self.reach(above + 1, pos);
                    self.loop_parts(&shader.loops[id], above + 1);
                }
                StmtKind::Return(Some(value)) => self.expr(value, above + 1),
                StmtKind::Return(None) | StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {
                    self.reach(above, pos);
                }
                StmtKind::Function(id) => {
                    // The parameter list, even if it is empty.
                    self.reach(above + 2, pos);
                    self.statements(shader.functions[id].body.unwrap_or(Block::EMPTY), above + 2);
                }
            }
        }
    }

    fn loop_parts(&mut self, parts: &Loop, above: u32) {
        self.clause(parts.init, above);
        for test in [parts.start_test, parts.end_test].into_iter().flatten() {
            self.clause(test.before, above + 1);
            self.expr(test.condition, above);
        }
        self.clause(parts.step, above);
        self.statements(parts.body, above);
    }

    /// In a loop's header, a declaration is only the values of its initialisers.
    fn clause(&mut self, block: Block, above: u32) {
        for stmt in &self.shader.stmts[block] {
            if let StmtKind::Expr(value) | StmtKind::Declare { init: Some(value), .. } = stmt.kind {
                self.expr(value, above);
            }
        }
    }
}
