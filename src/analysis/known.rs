//! A guess at the values that a driver's compiler can work out, by inlining calls and unrolling loops.
//!
//! It may be wrong either way, so it can only choose between forms that mean the same.

use std::ops::Range;

use crate::base::arena::refill;
use crate::ir::*;

/// How many nodes are read for one answer, which keeps all the answers linear.
const PATIENCE: u32 = 24;

/// The least and the most that any component can be.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub least: f32,
    pub most: f32,
}

impl Span {
    const ANY: Span = Span { least: f32::NEG_INFINITY, most: f32::INFINITY };
    const NONE: Span = Span { least: f32::INFINITY, most: f32::NEG_INFINITY };

    pub fn is_bounded(self) -> bool {
        self.least.is_finite() && self.most.is_finite()
    }

    fn of(values: impl IntoIterator<Item = f32>) -> Span {
        values.into_iter().fold(Span::NONE, |span, value| span.join(Span { least: value, most: value }))
    }

    fn join(self, other: Span) -> Span {
        Span { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// For an operation that has its extremes at the ends of its operands.
    fn combine(self, other: Span, op: fn(f32, f32) -> f32) -> Span {
        if !self.is_bounded() || !other.is_bounded() {
            return Span::ANY;
        }
        Span::of([self.least, self.most].into_iter().flat_map(|left| [op(left, other.least), op(left, other.most)]))
    }

    fn map(self, op: fn(f32) -> f32) -> Span {
        Span::of([op(self.least), op(self.most)])
    }
}

#[derive(Clone, Copy)]
enum Origin {
    Input,
    /// It keeps the value of its initialiser.
    Initialiser(ExprId),
    Within(Span),
}

#[derive(Default)]
pub(crate) struct KnownValues {
    /// By variable. Empty until an answer needs them.
    origins: Vec<Origin>,
    /// The expressions that are not in a function that was dropped. Libraries declare many that they never call.
    live: Vec<Range<usize>>,
    patience: u32,
}

impl KnownValues {
    pub fn start(&mut self, shader: &Shader) {
        self.origins.clear();
        self.live.clear();
        // No rewrite touches such a function, so it still has the nodes of its source.
        let dropped = shader.functions.items().iter().filter(|function| function.reach != Reach::Reached);
        let nodes =
            |function: &Function| function.exprs.start().index()..function.exprs.start().index() + function.exprs.len();
        self.live.extend(dropped.map(nodes).filter(|nodes| !nodes.is_empty()));
        self.live.sort_unstable_by_key(|nodes| nodes.start);
        self.live.push(shader.exprs.len()..shader.exprs.len());
        let mut start = 0;
        for nodes in &mut self.live {
            *nodes = std::mem::replace(&mut start, nodes.end)..nodes.start;
        }
    }

    /// One of the runs of expressions that the code may have.
    pub fn live_run(&self, number: usize) -> Option<Range<usize>> {
        self.live.get(number).cloned()
    }

    /// `None` if the expression depends on an input.
    pub fn span(&mut self, shader: &Shader, id: ExprId) -> Option<Span> {
        self.patience = PATIENCE;
        self.read(shader, id)
    }

    fn read(&mut self, shader: &Shader, id: ExprId) -> Option<Span> {
        self.patience = self.patience.checked_sub(1)?;
        let Expr { kind, ty, .. } = shader.exprs[id];
        let span = match kind {
            ExprKind::Constant { .. } => Span::of(shader.constant_value(id)?.iter().map(|&part| number(ty, part))),
            ExprKind::Helper(Helper::Zero, _) => Span::of([0.0]),
            ExprKind::Variable(variable) => self.variable(shader, variable)?,
            ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => {
                self.read(shader, base)?
            }
            ExprKind::Unary(UnaryOp::Negate, operand) => self.read(shader, operand)?.map(|value| -value),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.read(shader, left)?, self.read(shader, right)?);
                match op {
                    BinaryOp::Add => left.combine(right, |left, right| left + right),
                    BinaryOp::Subtract => left.combine(right, |left, right| left - right),
                    BinaryOp::Multiply => left.combine(right, |left, right| left * right),
                    BinaryOp::Divide if right.least > 0.0 => left.combine(right, |left, right| left / right),
                    _ => Span::ANY,
                }
            }
            ExprKind::Construct(operands) => self.joined(shader, operands)?,
            ExprKind::BuiltIn(function, operands) => {
                let span = self.joined(shader, operands)?;
                match function {
                    BuiltIn::Min | BuiltIn::Max | BuiltIn::Clamp | BuiltIn::Mix if span.least >= 0.0 => span,
                    BuiltIn::Floor => span.map(f32::floor),
                    BuiltIn::Exp | BuiltIn::Exp2 => Span { least: f32::MIN_POSITIVE, ..Span::ANY },
                    BuiltIn::Abs | BuiltIn::Sqrt | BuiltIn::Pow | BuiltIn::Length => {
                        Span { least: if span.least > 0.0 { f32::MIN_POSITIVE } else { 0.0 }, ..Span::ANY }
                    }
                    _ => Span::ANY,
                }
            }
            _ => return None,
        };
        Some(if ty.scalar_kind() == Some(ScalarKind::Int) { span.map(f32::trunc) } else { span })
    }

    fn joined(&mut self, shader: &Shader, operands: Operands) -> Option<Span> {
        shader.operands[operands].iter().try_fold(Span::NONE, |span, &id| Some(span.join(self.read(shader, id)?)))
    }

    fn variable(&mut self, shader: &Shader, variable: VariableId) -> Option<Span> {
        if !is_own(shader.variables[variable].storage) {
            return None;
        }
        if self.origins.is_empty() {
            let patience = self.patience;
            self.find_origins(shader);
            self.patience = patience;
        }
        match *self.origins.get(variable.index())? {
            Origin::Input => None,
            Origin::Initialiser(value) => self.read(shader, value),
            Origin::Within(span) => Some(span),
        }
    }

    #[inline(never)]
    fn find_origins(&mut self, shader: &Shader) {
        refill(&mut self.origins, shader.variables.len(), Origin::Input);
        for stmt in shader.stmts.items() {
            if let StmtKind::Declare { variable, init, .. } = stmt.kind {
                self.origins[variable.index()] = init.map_or(Origin::Within(Span::NONE), Origin::Initialiser);
            }
        }
        for view in shader.loops.all().ids().filter_map(|id| shader.indexed_loop(id).ok()) {
            let Some(trips @ 1..) = view.trips() else { continue };
            let [start, step] = [view.start, view.step].map(|part| number(shader.variables[view.index].ty, part));
            self.origins[view.index.index()] = Origin::Within(Span::of([start, start + step * (trips - 1) as f32]));
        }
        for number in 0..self.live.len() {
            self.follow_writes(shader, &shader.exprs.items()[self.live[number].clone()]);
        }
    }

    fn follow_writes(&mut self, shader: &Shader, exprs: &[Expr]) {
        for expr in exprs {
            match expr.kind {
                ExprKind::Assign(op, target, value) => self.write(shader, target, |known| {
                    known.span(shader, value).map(|span| if op.is_some() { Span::ANY } else { span })
                }),
                ExprKind::Unary(op, target) if op.writes() => self.write(shader, target, |_| Some(Span::ANY)),
                ExprKind::Call(function, arguments) => {
                    let parameters = &shader.parameters[shader.functions[function].parameters];
                    for (&parameter, &argument) in parameters.iter().zip(&shader.operands[arguments]) {
                        self.pass(shader, parameter, argument);
                    }
                }
                _ => {}
            }
        }
    }

    /// A variable is known if all that it is given is.
    #[inline(always)]
    fn write(&mut self, shader: &Shader, place: ExprId, value: impl FnOnce(&mut Self) -> Option<Span>) {
        let Some(variable) = shader.root_variable(place) else { return };
        let is_settled = matches!(self.origins[variable.index()], Origin::Input);
        if !is_settled && !matches!(shader.variables[variable].loop_role, LoopRole::Index(_)) {
            self.patience = PATIENCE;
            let span = self.variable(shader, variable).and_then(|earlier| Some(earlier.join(value(self)?)));
            self.origins[variable.index()] = span.map_or(Origin::Input, Origin::Within);
        }
    }

    /// A parameter is known if any argument is, since each call is inlined apart.
    fn pass(&mut self, shader: &Shader, parameter: VariableId, argument: ExprId) {
        if shader.variables[parameter].storage.is_output_parameter() {
            self.write(shader, argument, |_| None);
        } else if let Some(span) = self.span(shader, argument) {
            let origin = &mut self.origins[parameter.index()];
            *origin = Origin::Within(if let Origin::Within(earlier) = *origin { earlier.join(span) } else { span });
        }
    }
}

fn is_own(storage: Storage) -> bool {
    matches!(storage, Storage::Local | Storage::Global | Storage::Const | Storage::In | Storage::ConstIn)
}

fn number(ty: TypeId, part: Scalar) -> f32 {
    if ty.scalar_kind() == Some(ScalarKind::Float) { part.float() } else { part.int() as f32 }
}
