//! What each expression and function may do when it runs, and whether HLSL can say it as it stands.

use super::built_ins::is_cut_short;
use super::products::is_product;
use crate::back::hlsl::helpers::Helpers;
use crate::base::arena::refill;
use crate::ir::*;

bitflags::bitflags! {
    /// Each holds for an expression if it holds for an operand.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Traits: u8 {
        /// Its value or its effect depends on when it runs.
        const READS = 1;
        /// It changes a variable. It then also `READS`.
        const WRITES = 2;
        /// It must not run where the source would skip it.
        const RISKY = 4;
        /// It is made of more than constants and loop indices, so fxc cannot work it out.
        const VARIES = 8;
        /// It may need statements ahead of it.
        const UNFOLDS = 16;
        const KNOWN = 32;
    }
}

impl Traits {
    const EFFECT: Traits = Traits::READS.union(Traits::WRITES).union(Traits::RISKY);

    /// Whether it matters which of two expressions runs first.
    pub fn conflicts_with(self, other: Traits) -> bool {
        (self | other).contains(Traits::WRITES) && (self & other).contains(Traits::READS)
    }

    /// Whether an operand that `condition` may skip needs an `if`, since HLSL would not skip it.
    pub fn needs_guard(self, condition: Traits) -> bool {
        self.intersects(Traits::RISKY | Traits::UNFOLDS) || self.conflicts_with(condition)
    }
}

/// A chain of products is flat in GLSL but a nest of `mul` in HLSL. A temporary ends it this deep.
const MAX_NESTED_PRODUCTS: u8 = 16;

#[derive(Clone, Copy, Default)]
struct Facts {
    traits: Traits,
    nested_products: u8,
}

/// What a function does, with its callees.
#[derive(Clone, Copy, Default)]
struct Conduct {
    writes_globals: bool,
    takes_gradient: bool,
}

#[derive(Default)]
pub(super) struct Analysis {
    exprs: Vec<Facts>,
    functions: Vec<Conduct>,
    /// That of the function being read.
    conduct: Conduct,
    /// Whether anything [`Traits::UNFOLDS`], or a loop's test declares a variable.
    pub unfolds: bool,
    pub writes_frag_data: bool,
}

impl Analysis {
    /// `order` has each function after its callees.
    pub fn run(&mut self, shader: &Shader, order: &[FunctionId]) {
        refill(&mut self.exprs, shader.exprs.len(), Facts::default());
        refill(&mut self.functions, shader.functions.len(), Conduct::default());
        let declares = |parts: &Loop| parts.start_test.is_some_and(|test| !test.before.is_empty());
        (self.unfolds, self.writes_frag_data) = (shader.loops.items().iter().any(declares), false);
        for &function in order {
            self.conduct = Conduct::default();
            shader.functions[function].exprs.ids().for_each(|id| self.learn(shader, id));
            self.functions[function.index()] = self.conduct;
        }
    }

    /// Takes in what no function's body holds in the source, such as global initialisers.
    pub fn learn_the_rest(&mut self, shader: &Shader) {
        for index in 0..self.exprs.len() {
            if !self.exprs[index].traits.contains(Traits::KNOWN) {
                self.learn_late(shader, ExprId::new(index));
            }
        }
    }

    /// Whether a call to `function` reaches a derivative, or a lookup that needs one.
    pub fn takes_gradient(&self, function: FunctionId) -> bool {
        self.functions.get(function.index()).is_some_and(|conduct| conduct.takes_gradient)
    }

    #[inline]
    pub fn traits(&mut self, shader: &Shader, id: ExprId) -> Traits {
        self.facts(shader, id).traits
    }

    /// Whether a chain of products must end in a temporary here.
    pub fn ends_products(&self, id: ExprId) -> bool {
        self.exprs[id.index()].nested_products == MAX_NESTED_PRODUCTS
    }

    /// Notes that the expression at `id` was replaced by one with these traits.
    pub fn replace(&mut self, id: ExprId, traits: Traits) {
        if let Some(facts) = self.exprs.get_mut(id.index()) {
            *facts = Facts { traits: traits | Traits::KNOWN, nested_products: 0 };
        }
    }

    /// The last step of a place that picks from a vector or matrix by an index that varies.
    pub fn varying_step(&mut self, shader: &Shader, mut place: ExprId) -> Option<ExprId> {
        loop {
            match shader.exprs[place].kind {
                ExprKind::Index(base, index)
                    if shader.exprs[base].ty.is_primitive() && self.traits(shader, index).contains(Traits::VARIES) =>
                {
                    return Some(place);
                }
                ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => place = base,
                _ => return None,
            }
        }
    }

    #[inline(always)]
    fn facts(&mut self, shader: &Shader, id: ExprId) -> Facts {
        match self.exprs.get(id.index()) {
            Some(&facts) if facts.traits.contains(Traits::KNOWN) => facts,
            _ => self.learn_late(shader, id),
        }
    }

    /// For what transforms make. That is never more than a few nodes round known ones, so this
    /// does not recurse far.
    #[inline(never)]
    fn learn_late(&mut self, shader: &Shader, id: ExprId) -> Facts {
        self.exprs.resize(shader.exprs.len(), Facts::default());
        self.learn(shader, id);
        self.exprs[id.index()]
    }

    #[inline(always)]
    fn learn(&mut self, shader: &Shader, id: ExprId) {
        let expr = &shader.exprs[id];
        let mut facts = Facts { traits: Traits::KNOWN, nested_products: 0 };
        let mut unfolds = false;
        match expr.kind {
            ExprKind::Constant { .. } => {}
            ExprKind::Variable(variable) => facts.traits |= mention(&shader.variables[variable]),
            ExprKind::Field(operand, _) | ExprKind::Swizzle(operand, _) => _ = self.add(shader, &mut facts, operand),
            ExprKind::Unary(op, operand) => {
                self.add(shader, &mut facts, operand);
                unfolds = op.writes() && self.write(shader, &mut facts, operand);
            }
            ExprKind::Binary(op, left, right) => {
                let (first, second) = (self.add(shader, &mut facts, left), self.add(shader, &mut facts, right));
                unfolds = first.conflicts_with(second);
                match op {
                    BinaryOp::Comma => unfolds = true,
                    BinaryOp::And | BinaryOp::Or => unfolds = second.needs_guard(first),
                    BinaryOp::Divide if expr.ty.scalar_kind() == Some(ScalarKind::Int) => facts.traits |= Traits::RISKY,
                    BinaryOp::Multiply if is_product(shader, left, right) => {
                        facts.nested_products += 1;
                        unfolds |= facts.nested_products == MAX_NESTED_PRODUCTS;
                    }
                    _ => {}
                }
            }
            ExprKind::Assign(op, target, value) => {
                let (place, stored) = (self.add(shader, &mut facts, target), self.add(shader, &mut facts, value));
                unfolds = self.write(shader, &mut facts, target)
                    || op == Some(BinaryOp::Multiply) && is_product(shader, target, value)
                    || place.conflicts_with(stored) && !matches!(shader.exprs[target].kind, ExprKind::Variable(_));
            }
            ExprKind::Conditional(condition, yes, no) => {
                let branches = self.add(shader, &mut facts, yes) | self.add(shader, &mut facts, no);
                unfolds = branches.needs_guard(self.add(shader, &mut facts, condition)) || !expr.ty.is_primitive();
            }
            ExprKind::Index(base, index) => {
                unfolds = self.add(shader, &mut facts, base).conflicts_with(self.add(shader, &mut facts, index));
                if !shader.exprs[index].is_constant() {
                    // fxc rejects an index that it finds to be out of range, even where it is not needed.
                    facts.traits |= Traits::RISKY;
                    unfolds |= shader.types.contents(expr.ty).has_sampler;
                }
            }
            ExprKind::Construct(arguments) => unfolds = self.add_all(shader, &mut facts, arguments),
            ExprKind::Call(function, arguments) if Helpers::index_of(function).is_some() => {
                unfolds = self.add_all(shader, &mut facts, arguments);
            }
            ExprKind::BuiltIn(function, arguments) => {
                self.conduct.takes_gradient |= function.is_derivative() || function.is_texture_lookup();
                unfolds = self.add_all(shader, &mut facts, arguments);
            }
            ExprKind::Helper(..) => unreachable!("no rewrite calls a helper"),
            ExprKind::Call(function, arguments) => {
                unfolds = self.add_all(shader, &mut facts, arguments);
                unfolds |= self.call(shader, &mut facts, function, arguments);
            }
        }
        if unfolds {
            facts.traits |= Traits::UNFOLDS;
            self.unfolds = true;
        }
        self.exprs[id.index()] = facts;
    }

    /// Takes on an operand's facts, and gives its traits.
    #[inline(always)]
    fn add(&mut self, shader: &Shader, facts: &mut Facts, operand: ExprId) -> Traits {
        let Facts { traits, nested_products } = self.facts(shader, operand);
        facts.traits |= traits;
        facts.nested_products = facts.nested_products.max(nested_products % MAX_NESTED_PRODUCTS);
        traits
    }

    /// Whether the order of the arguments matters.
    #[inline(always)]
    fn add_all(&mut self, shader: &Shader, facts: &mut Facts, arguments: Operands) -> bool {
        let mut is_ordered = false;
        for &argument in &shader.operands[arguments] {
            let earlier = facts.traits;
            is_ordered |= earlier.conflicts_with(self.add(shader, facts, argument));
        }
        is_ordered
    }

    /// Notes a write to `place`, and says whether HLSL cannot make it directly.
    fn write(&mut self, shader: &Shader, facts: &mut Facts, place: ExprId) -> bool {
        facts.traits |= Traits::EFFECT;
        let storage = shader.root_variable(place).map(|variable| shader.variables[variable].storage);
        self.conduct.writes_globals |=
            matches!(storage, Some(Storage::Global | Storage::Varying | Storage::BuiltIn(_)));
        self.writes_frag_data |= storage == Some(Storage::BuiltIn(BuiltInVariable::FragData));
        !shader.dynamic_indices.is_empty() && self.varying_step(shader, place).is_some()
    }

    /// Notes a call, and says whether it must pass an argument through a temporary.
    fn call(&mut self, shader: &Shader, facts: &mut Facts, function: FunctionId, arguments: Operands) -> bool {
        let callee = self.functions[function.index()];
        self.conduct.takes_gradient |= callee.takes_gradient;
        self.conduct.writes_globals |= callee.writes_globals;
        facts.traits |= Traits::READS | Traits::RISKY | Traits::VARIES;
        if callee.writes_globals {
            facts.traits |= Traits::WRITES;
        }
        let mut is_indirect = false;
        let parameters = &shader.parameters[shader.functions[function].parameters];
        for (&parameter, &argument) in parameters.iter().zip(&shader.operands[arguments]) {
            is_indirect |= is_cut_short(shader, argument);
            if shader.variables[parameter].storage.is_output_parameter() {
                is_indirect |= self.write(shader, facts, argument);
                is_indirect |= self.traits(shader, argument).contains(Traits::WRITES);
            }
        }
        is_indirect
    }
}

fn mention(variable: &Variable) -> Traits {
    match variable.storage {
        Storage::Const => Traits::empty(),
        Storage::Attribute | Storage::Uniform | Storage::ConstIn => Traits::VARIES,
        // Only its loop's step changes it, and that stands alone.
        _ if matches!(variable.loop_role, LoopRole::Index(_)) => Traits::empty(),
        // A temporary has its last value before anything reads it.
        _ if variable.name.is_none() => Traits::VARIES,
        _ => Traits::VARIES | Traits::READS,
    }
}
