//! Which parts of an output `main` sets on every path, before anything can read them.

use crate::ir::*;

/// Four bits for each of the first elements of an array of vectors, or for a lone vector: one for each component.
type Parts = u64;

const ELEMENTS: u32 = Parts::BITS / 4;

#[derive(Clone, Copy)]
pub(crate) struct Assigned(Parts);

impl Assigned {
    pub const NOTHING: Assigned = Assigned(0);

    /// `output` is a scalar, a vector or an array of them. The cost is linear in the size of `main`.
    pub fn find(shader: &Shader, output: VariableId, main: FunctionId, walk: &mut Walk) -> Assigned {
        let Variable { ty, mentions, .. } = shader.variables[output];
        let length = shader.types.as_array(ty).map_or(1, |(_, length)| length);
        if length > ELEMENTS {
            return Assigned::NOTHING;
        }
        // What the type does not have counts as set.
        let element = (1 << shader.types.without_array(ty).components()) - 1;
        let mut set = !(0..length).fold(0, |whole: Parts, index| whole | element << (4 * index));
        let mut search = Search { shader, output, at_exits: Parts::MAX, targets: 0 };
        let mut rest = shader.functions[main].body.unwrap_or(Block::EMPTY).ids();
        while set != Parts::MAX
            && let Some(id) = rest.next()
        {
            set = search.statement(shader.stmts[id].kind, set);
        }
        // Any other mention may be a read, which is safe only in the rest of `main`.
        let mut safe = search.targets;
        while safe < mentions
            && let Some(id) = rest.next()
        {
            walk.start(Node::Stmt(id));
            while let Some(visit) = walk.next(shader) {
                safe += u32::from(matches!(visit, Visit::Enter(Node::Expr(id)) if search.is_output(id)));
            }
        }
        if safe == mentions { Assigned(set & search.at_exits) } else { Assigned::NOTHING }
    }

    /// Whether an element is set whole. What is no array has only element 0.
    pub fn has(self, element: u32) -> bool {
        element < ELEMENTS && self.0 >> (4 * element) & 0xF == 0xF
    }
}

struct Search<'a> {
    shader: &'a Shader,
    output: VariableId,
    /// What is set at every `return` so far.
    at_exits: Parts,
    /// How many statements so far assign a constant part of the output.
    targets: u32,
}

impl Search<'_> {
    fn block(&mut self, block: Block, before: Parts) -> Parts {
        let shader = self.shader;
        shader.stmts[block].iter().fold(before, |set, stmt| match stmt.kind {
            StmtKind::Case(_) => before,
            kind => self.statement(kind, set),
        })
    }

    /// What is set after a statement. Where control cannot go on, everything is.
    fn statement(&mut self, kind: StmtKind, set: Parts) -> Parts {
        match kind {
            StmtKind::Expr(expr) => set | self.write(expr).unwrap_or(0),
            StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.block(inner, set),
            StmtKind::If { arms, otherwise } => {
                let shader = self.shader;
                shader.arms[arms].iter().fold(Parts::MAX, |after, arm| after & self.block(arm.body, set))
                    & self.block(otherwise, set)
            }
            StmtKind::Loop(id) => self.skippable(self.shader.loops[id].body, set),
            StmtKind::Switch { body, .. } => self.skippable(body, set),
            StmtKind::Return(_) => {
                self.at_exits &= set;
                Parts::MAX
            }
            StmtKind::Discard => Parts::MAX,
            #[expect(unreachable_patterns)]
            simple_statement!() => set,
        }
    }

    fn skippable(&mut self, body: Block, set: Parts) -> Parts {
        self.block(body, set);
        set
    }

    /// What `output[2].xy = ...`, or the like, sets.
    #[inline(never)]
    fn write(&mut self, expr: ExprId) -> Option<Parts> {
        let ExprKind::Assign(None, mut target, _) = self.shader.exprs[expr].kind else { return None };
        let mut parts = None;
        if let ExprKind::Swizzle(base, swizzle) = self.shader.exprs[target].kind {
            (target, parts) = (base, Some(swizzle.components().iter().fold(0, |set: Parts, at| set | 1 << at)));
        }
        if let ExprKind::Index(base, index) = self.shader.exprs[target].kind {
            self.shader.types.as_array(self.shader.exprs[base].ty).filter(|_| self.is_output(base))?;
            let element = self.shader.constant_value(index)?[0].uint();
            (target, parts) = (base, Some(parts.unwrap_or(0xF) << (4 * element)));
        }
        self.is_output(target).then(|| {
            self.targets += 1;
            parts.unwrap_or(Parts::MAX)
        })
    }

    fn is_output(&self, id: ExprId) -> bool {
        matches!(self.shader.exprs[id].kind, ExprKind::Variable(variable) if variable == self.output)
    }
}
