//! How far control flow can differ: not at all, from draw to draw, or from pixel to pixel.
//!
//! A variable has one variance for the whole shader, and a parameter one for all calls. It errs towards more.

use crate::base::arena::refill;
use crate::ir::*;

/// How often the shader is read. If the answers still grow then, every loop is taken to vary by pixel.
const MAX_ROUNDS: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variance {
    #[default]
    Constant,
    Draw,
    Pixel,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct LoopVariance {
    pub trips: Variance,
    /// Of whether the loop is reached.
    pub entry: Variance,
}

/// A count of the declarations and branches that have been read.
type Time = u32;

/// When the innermost branch that varies by draw was entered, and the innermost that varies by pixel.
#[derive(Clone, Copy, Default)]
struct Control {
    draw: Time,
    pixel: Time,
}

impl Control {
    /// What the branches entered after `time` add.
    fn since(self, time: Time) -> Variance {
        match (self.pixel > time, self.draw > time) {
            (true, _) => Variance::Pixel,
            (_, true) => Variance::Draw,
            _ => Variance::Constant,
        }
    }
}

#[derive(Default)]
pub(crate) struct Variances {
    variables: Vec<Variance>,
    declared: Vec<Time>,
    /// By function: of whether it is called, and of its result.
    entries: Vec<Variance>,
    results: Vec<Variance>,
    loops: Vec<LoopVariance>,
    clock: Time,
    has_grown: bool,
    /// The function being read, and when it and its innermost loop were entered.
    function: usize,
    function_start: Time,
    loop_start: Time,
    /// When the `switch` that a `break` would leave was entered.
    switch_start: Option<Time>,
    walk: Walk,
    operands: Vec<Variance>,
    /// The open `?:`, `&&` and `||`, each with its first operand and the control around it.
    choices: Vec<(ExprId, ExprId, Control)>,
    /// Whether only what differs between neighbours counts as by pixel. Microsoft's compiler is not so discerning.
    by_neighbours: bool,
    /// The derivatives and the lookups that need them, where some pixels may not take part.
    divergent: Vec<ExprId>,
}

/// Of whether some code is left by a jump.
#[derive(Clone, Copy, Default)]
struct Jumps {
    of_switch: Variance,
    of_loop: Variance,
    returns: Variance,
}

impl Jumps {
    fn or(self, other: Jumps) -> Jumps {
        Jumps {
            of_switch: self.of_switch.max(other.of_switch),
            of_loop: self.of_loop.max(other.of_loop),
            returns: self.returns.max(other.returns),
        }
    }
}

impl Variances {
    /// The calls that take a derivative where neighbouring pixels may run other code.
    pub fn divergent_gradients(shader: &Shader) -> Vec<ExprId> {
        let (mut variances, mut definitions) = (Variances { by_neighbours: true, ..Variances::default() }, Vec::new());
        super::list_definitions(shader, &mut definitions);
        variances.analyse(shader, &definitions);
        variances.divergent
    }

    pub fn analyse(&mut self, shader: &Shader, definitions: &[(FunctionId, StmtId)]) {
        self.variables.clear();
        self.variables.extend(shader.variables.items().iter().map(|variable| match variable.storage {
            Storage::Uniform
            | Storage::Block
            | Storage::BuiltIn(BuiltInVariable::DepthRange | BuiltInVariable::ViewId) => Variance::Draw,
            Storage::Varying if variable.flat => Variance::Draw,
            Storage::BuiltIn(BuiltInVariable::FrontFacing) if self.by_neighbours => Variance::Draw,
            Storage::Varying | Storage::BuiltIn(_) => Variance::Pixel,
            _ => Variance::Constant,
        }));
        refill(&mut self.declared, shader.variables.len(), 0);
        refill(&mut self.entries, shader.functions.len(), Variance::Constant);
        refill(&mut self.results, shader.functions.len(), Variance::Constant);
        refill(&mut self.loops, shader.loops.len(), LoopVariance::default());
        for round in 0..MAX_ROUNDS {
            (self.clock, self.has_grown) = (0, false);
            self.divergent.clear();
            // Arguments flow towards the first function, and results towards the last.
            for position in 0..definitions.len() {
                let position = if round % 2 == 0 { definitions.len() - 1 - position } else { position };
                self.definition(shader, definitions[position].0);
            }
            if !self.has_grown {
                return;
            }
        }
        self.loops.fill(LoopVariance { trips: Variance::Pixel, entry: Variance::Pixel });
    }

    pub fn of_loop(&self, id: LoopId) -> LoopVariance {
        self.loops[id.index()]
    }

    fn definition(&mut self, shader: &Shader, id: FunctionId) {
        let Function { parameters, body, .. } = shader.functions[id];
        let control = self.enter(Control::default(), self.entries[id.index()]);
        (self.function, self.function_start) = (id.index(), self.clock);
        shader.parameters[parameters].iter().for_each(|parameter| self.declared[parameter.index()] = self.clock);
        self.block(shader, body.unwrap_or(Block::EMPTY), control);
    }

    fn enter(&mut self, control: Control, variance: Variance) -> Control {
        self.clock += 1;
        match variance {
            Variance::Constant => control,
            Variance::Draw => Control { draw: self.clock, ..control },
            Variance::Pixel => Control { pixel: self.clock, ..control },
        }
    }

    fn block(&mut self, shader: &Shader, block: Block, mut control: Control) -> Jumps {
        let mut all = Jumps::default();
        for stmt in &shader.stmts[block] {
            let jumps = match stmt.kind {
                StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.block(shader, inner, control),
                StmtKind::If { arms, otherwise } => {
                    let (mut jumps, mut control) = (Jumps::default(), control);
                    for arm in &shader.arms[arms] {
                        let condition = self.expr(shader, arm.condition, control);
                        control = self.enter(control, condition);
                        jumps = jumps.or(self.block(shader, arm.body, control));
                    }
                    jumps.or(self.block(shader, otherwise, control))
                }
                StmtKind::Loop(id) => self.repetition(shader, id, control),
                StmtKind::Switch { selector, body } => self.switch(shader, selector, body, control),
                kind => self.simple(shader, kind, control),
            };
            control = self.enter(control, jumps.of_switch.max(jumps.of_loop).max(jumps.returns));
            all = all.or(jumps);
        }
        all
    }

    #[inline(never)]
    fn simple(&mut self, shader: &Shader, kind: StmtKind, control: Control) -> Jumps {
        match kind {
            StmtKind::Expr(expr) => _ = self.expr(shader, expr, control),
            StmtKind::Declare { variable, init, .. } => {
                self.declared[variable.index()] = self.clock;
                let value = init.map_or(Variance::Constant, |init| self.expr(shader, init, control));
                self.has_grown |= raise(&mut self.variables[variable.index()], value);
            }
            StmtKind::Break | StmtKind::Continue => {
                return match (kind, self.switch_start) {
                    (StmtKind::Break, Some(start)) => Jumps { of_switch: control.since(start), ..Jumps::default() },
                    _ => Jumps { of_loop: control.since(self.loop_start), ..Jumps::default() },
                };
            }
            StmtKind::Return(value) => {
                let taken = control.since(self.function_start);
                let value = value.map_or(Variance::Constant, |value| self.expr(shader, value, control));
                self.has_grown |= raise(&mut self.results[self.function], value.max(taken));
                return Jumps { returns: taken, ..Jumps::default() };
            }
            _ => {}
        }
        Jumps::default()
    }

    #[inline(never)]
    fn switch(&mut self, shader: &Shader, selector: ExprId, body: Block, outside: Control) -> Jumps {
        let selector = self.expr(shader, selector, outside);
        let control = self.enter(outside, selector);
        let outer_start = self.switch_start.replace(self.clock);
        let jumps = self.block(shader, body, control);
        self.switch_start = outer_start;
        Jumps { of_switch: Variance::Constant, ..jumps }
    }

    #[inline(never)]
    fn repetition(&mut self, shader: &Shader, id: LoopId, outside: Control) -> Jumps {
        let Loop { init, start_test, body, step, end_test, .. } = &shader.loops[id];
        self.block(shader, *init, outside);
        let control = self.enter(outside, self.loops[id.index()].trips);
        let outer_starts = (std::mem::replace(&mut self.loop_start, self.clock), self.switch_start.take());
        let Jumps { of_loop, returns, .. } = self.block(shader, *body, control);
        (self.loop_start, self.switch_start) = outer_starts;
        self.block(shader, *step, control);
        let mut trips = of_loop.max(returns);
        for test in [start_test, end_test].into_iter().flatten() {
            trips = trips.max(self.expr(shader, test.condition, control));
        }
        self.has_grown |= raise(&mut self.loops[id.index()].trips, trips);
        self.loops[id.index()].entry = outside.since(0);
        Jumps { returns, ..Jumps::default() }
    }

    #[inline(never)]
    fn expr(&mut self, shader: &Shader, root: ExprId, mut control: Control) -> Variance {
        self.walk.start(Node::Expr(root));
        while let Some(visit) = self.walk.next(shader) {
            if let Visit::Enter(Node::Expr(id)) = visit
                && let ExprKind::Conditional(first, ..) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, first, _) =
                    shader.exprs[id].kind
            {
                self.choices.push((id, first, control));
            }
            let Visit::Leave(Node::Expr(id)) = visit else { continue };
            let kind = shader.exprs[id].kind;
            let first = self.operands.len() - (0..).map_while(|index| shader.operand(kind, index)).count();
            let mut variance = self.operands[first..].iter().copied().max().unwrap_or_default();
            match kind {
                ExprKind::Variable(variable) => variance = self.variables[variable.index()],
                ExprKind::Assign(_, target, _) => self.write(shader, target, variance, control),
                ExprKind::Unary(op, target) if op.writes() => self.write(shader, target, variance, control),
                ExprKind::Helper(Helper::Store, arguments) => {
                    self.write(shader, shader.operands[arguments.at(0)], variance, control);
                }
                ExprKind::BuiltIn(function, arguments) => {
                    if function.is_texture_lookup() && !self.by_neighbours {
                        variance = Variance::Pixel;
                    }
                    if let Some(position) = function.output_position() {
                        self.write(shader, shader.operands[arguments.at(position)], variance, control);
                    }
                    if function.takes_gradient() && control.since(0) == Variance::Pixel {
                        self.divergent.push(id);
                    }
                }
                ExprKind::Call(function, arguments) => {
                    self.has_grown |= raise(&mut self.entries[function.index()], control.since(0));
                    let parameters = &shader.parameters[shader.functions[function].parameters];
                    for (position, &parameter) in parameters.iter().enumerate() {
                        self.has_grown |=
                            raise(&mut self.variables[parameter.index()], self.operands[first + position]);
                        if shader.variables[parameter].storage.is_output_parameter() {
                            let value = self.variables[parameter.index()];
                            self.write(shader, shader.operands[arguments.at(position)], value, control);
                        }
                    }
                    variance = self.results[function.index()];
                }
                _ => {}
            }
            self.operands.truncate(first);
            self.operands.push(variance);
            if let Some((.., around)) = self.choices.pop_if(|&mut (choice, ..)| choice == id) {
                control = around;
            }
            if self.choices.last().is_some_and(|&(_, first, _)| first == id) {
                control = self.enter(control, variance);
            }
        }
        self.operands.pop().unwrap_or_default()
    }

    fn write(&mut self, shader: &Shader, place: ExprId, value: Variance, control: Control) {
        if let Some(variable) = shader.root_variable(place).map(VariableId::index) {
            self.has_grown |= raise(&mut self.variables[variable], value.max(control.since(self.declared[variable])));
        }
    }
}

/// Says whether it grew.
fn raise(variance: &mut Variance, least: Variance) -> bool {
    std::mem::replace(variance, least.max(*variance)) < least
}
