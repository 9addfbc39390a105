//! What each expression and function may do when it runs, and whether the output can say it as it stands.

mod learn;

use crate::base::arena::refill;
use crate::ir::*;
use crate::plan::{FragData, Unfolding};

bitflags::bitflags! {
    /// Each holds for an expression if it holds for an operand.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Effects: u8 {
        /// Its value or its effect depends on when it runs.
        const READS = 1;
        /// It changes a variable. It then also `READS`.
        const WRITES = 2;
        /// It must not run where the source would skip it.
        const RISKY = 4;
        /// It is made of more than constants and loop indices, so a driver cannot work it out.
        const VARIES = 8;
        /// It may need statements ahead of it.
        const UNFOLDS = 16;
        const KNOWN = 32;
    }
}

impl Effects {
    /// Whether it matters which of two expressions runs first.
    pub fn conflicts_with(self, other: Effects) -> bool {
        (self | other).contains(Effects::WRITES) && (self & other).contains(Effects::READS)
    }

    /// Whether an operand that `condition` may skip needs an `if`, for an output that would not skip it.
    pub fn needs_guard(self, condition: Effects) -> bool {
        self.intersects(Effects::RISKY | Effects::UNFOLDS) || self.conflicts_with(condition)
    }
}

/// Where an operator is a call, a chain of them is a nest. A temporary ends it this deep.
const MAX_NESTED_PRODUCTS: u8 = 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    effects: Effects,
    nested_products: u8,
}

/// What a function does, with its callees.
#[derive(Clone, Copy, Default)]
struct CallEffects {
    writes_globals: bool,
    writes_several_arguments: bool,
    takes_gradient: bool,
}

/// Good for the IR that [`analyse`](Self::analyse) saw, and for nodes that are then built on it.
#[derive(Default)]
pub(crate) struct EffectTable {
    policy: Unfolding,
    frag_data: FragData,
    exprs: Vec<Entry>,
    functions: Vec<CallEffects>,
    /// Those of the function being read.
    current: CallEffects,
    /// The links of the chains and ladders that wait for their inner end.
    spine: Vec<ExprId>,
    /// Whether anything [`Effects::UNFOLDS`], or a loop's test declares a variable or comes last.
    pub unfolds: bool,
}

impl EffectTable {
    pub fn analyse(&mut self, shader: &Shader, policy: Unfolding, frag_data: FragData) {
        (self.policy, self.frag_data, self.unfolds) = (policy, frag_data, false);
        refill(&mut self.exprs, shader.exprs.len(), Entry::default());
        // A function that is called above its definition may do anything.
        let anything = CallEffects { writes_globals: true, writes_several_arguments: true, takes_gradient: true };
        refill(&mut self.functions, shader.functions.len(), anything);
        self.read_block(shader, shader.summary.globals);
    }

    fn read_block(&mut self, shader: &Shader, block: Block) {
        for stmt in &shader.stmts[block] {
            match stmt.kind {
                StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Declare { init: Some(expr), .. } => {
                    self.learn(shader, expr);
                }
                StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.read_block(shader, inner),
                StmtKind::If { arms, otherwise } => {
                    for arm in &shader.arms[arms] {
                        self.learn(shader, arm.condition);
                        self.read_block(shader, arm.body);
                    }
                    self.read_block(shader, otherwise);
                }
                StmtKind::Switch { selector, body } => {
                    self.learn(shader, selector);
                    self.read_block(shader, body);
                }
                StmtKind::Loop(id) => {
                    let parts = &shader.loops[id];
                    self.unfolds |= parts.end_test.is_some();
                    for test in [&parts.start_test, &parts.end_test].into_iter().flatten() {
                        self.unfolds |= !test.before.is_empty();
                        self.read_block(shader, test.before);
                        self.learn(shader, test.condition);
                    }
                    [parts.init, parts.step, parts.body].into_iter().for_each(|part| self.read_block(shader, part));
                }
                StmtKind::Function(id) => {
                    let parameters = shader.parameters[shader.functions[id].parameters].iter();
                    let outputs = parameters.filter(|&&id| shader.variables[id].storage.is_output_parameter()).count();
                    self.current = CallEffects { writes_several_arguments: outputs > 1, ..CallEffects::default() };
                    self.read_block(shader, shader.functions[id].body.unwrap_or(Block::EMPTY));
                    self.functions[id.index()] = self.current;
                }
                #[expect(unreachable_patterns)]
                simple_statement!() => {}
            }
        }
    }

    /// Whether a call to `function` reaches a derivative, or a lookup that needs one.
    pub fn takes_gradient(&self, function: FunctionId) -> bool {
        self.functions.get(function.index()).is_some_and(|callee| callee.takes_gradient)
    }

    #[inline]
    pub fn of(&mut self, shader: &Shader, id: ExprId) -> Effects {
        match self.exprs.get(id.index()) {
            Some(entry) if entry.effects.contains(Effects::KNOWN) => entry.effects,
            _ => self.of_new(shader, id),
        }
    }

    #[inline(never)]
    fn of_new(&mut self, shader: &Shader, id: ExprId) -> Effects {
        self.exprs.resize(shader.exprs.len(), Entry::default());
        self.learn(shader, id).effects
    }

    /// Whether a chain of products must end in a temporary here.
    pub fn ends_products(&self, id: ExprId) -> bool {
        self.exprs[id.index()].nested_products == MAX_NESTED_PRODUCTS
    }

    /// Notes that the expression at `id` was replaced by one with these effects.
    pub fn replace(&mut self, id: ExprId, effects: Effects) {
        if let Some(entry) = self.exprs.get_mut(id.index()) {
            *entry = Entry { effects: effects | Effects::KNOWN, nested_products: 0 };
        }
    }

    /// The last step of a place that the output cannot write through: it picks by an index that varies.
    pub fn varying_step(&mut self, shader: &Shader, mut place: ExprId) -> Option<ExprId> {
        loop {
            match shader.exprs[place].kind {
                ExprKind::Index(base, index)
                    if !self.is_addressable(shader, base) && self.of(shader, index).contains(Effects::VARIES) =>
                {
                    return self.policy.varying_stores.then_some(place);
                }
                ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => place = base,
                _ => return None,
            }
        }
    }

    fn is_addressable(&self, shader: &Shader, whole: ExprId) -> bool {
        let Expr { kind, ty, .. } = shader.exprs[whole];
        matches!(kind, ExprKind::Variable(_))
            && !ty.is_primitive()
            && (!self.policy.array_stores || self.frag_data.is_cut_short(shader, whole))
    }

    /// Whether the operator is a call in the output.
    #[inline]
    pub fn is_call(&self, shader: &Shader, op: BinaryOp, left: ExprId, right: ExprId) -> bool {
        match op {
            BinaryOp::Multiply => {
                is_linear_product(shader.exprs[left].ty, shader.exprs[right].ty) && self.policy.products
            }
            BinaryOp::Divide => self.policy.quotients && shader.is_inexact_divisor(right),
            _ => false,
        }
    }

    /// Whether a call can change which place an `out` argument names. HLSL reads the indices again to copy it back.
    pub fn moves_place(&mut self, shader: &Shader, function: FunctionId, mut place: ExprId) -> bool {
        let callee = self.functions[function.index()];
        while let ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) =
            shader.exprs[place].kind
        {
            if let ExprKind::Index(_, index) = shader.exprs[place].kind
                && self.of(shader, index).contains(Effects::READS)
            {
                return callee.writes_globals || callee.writes_several_arguments;
            }
            place = base;
        }
        false
    }
}

/// Whether any code writes `variable`. It walks the whole shader.
pub(crate) fn is_written(shader: &Shader, variable: VariableId) -> bool {
    let is_in_variable = |place: ExprId| shader.root_variable(place) == Some(variable);
    let writes = |kind: ExprKind| match kind {
        ExprKind::Assign(_, target, _) => is_in_variable(target),
        ExprKind::Unary(op, target) => op.writes() && is_in_variable(target),
        ExprKind::Helper(Helper::Store, arguments) => is_in_variable(shader.operands[arguments.at(0)]),
        ExprKind::BuiltIn(function, arguments) => {
            function.output_position().is_some_and(|position| is_in_variable(shader.operands[arguments.at(position)]))
        }
        ExprKind::Call(function, arguments) => {
            let mut pairs =
                shader.parameters[shader.functions[function].parameters].iter().zip(&shader.operands[arguments]);
            pairs.any(|(&id, &argument)| shader.variables[id].storage.is_output_parameter() && is_in_variable(argument))
        }
        _ => false,
    };
    let mut walk = Walk::default();
    walk.start_block(shader.summary.globals);
    std::iter::from_fn(|| walk.next(shader))
        .any(|visit| matches!(visit, Visit::Enter(Node::Expr(id)) if writes(shader.exprs[id].kind)))
}
