//! An interpreter that says what a program must draw, or which node leaves that open.
//!
//! A result is open if it depends on an unset variable, an index out of range, an argument outside a
//! function's domain, the order of operands, or rounding. So a difference from the model is a real one.

mod built_ins;
mod calls;
mod expressions;
mod number;
mod operations;
pub mod textures;

pub use number::Number;

use crate::program::{
    Attachment, Expr, Jump, Loop, LoopForm, NodeId, Program, Stmt, StmtKind, Storage, Target, VariableId,
};
use expressions::{Access, Place};

/// The statements that one shader may run for one point.
const FUEL: u32 = 4000;

/// What a program must draw.
pub struct Expected {
    /// For each point that is not discarded, the channels of each target.
    pub pixels: Vec<Option<Vec<Vec<Number>>>>,
    pub needs: Needs,
}

/// What the result rests on that a driver does not do for the original.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// Zeroing, or a limit on the point's size or its depth.
    pub rewriting: bool,
    /// Of indices, which the original can be given too.
    pub clamping: bool,
}

/// The result is open. Removing the node, if one is named, may close it.
#[derive(Debug)]
pub struct Open(pub Option<NodeId>);

/// Why a shader stops before its end.
enum Stop {
    Discard,
    Open(Option<NodeId>),
}

const OPEN: Stop = Stop::Open(None);

enum Flow {
    Next,
    Break,
    Continue,
    Return(Vec<Number>),
}

struct Machine<'a> {
    program: &'a Program,
    bodies: Vec<&'a [Stmt]>,
    /// The scalars of each variable. Nothing recurses, so each needs one home.
    memory: Vec<Vec<Number>>,
    accesses: Vec<Access>,
    fuel: u32,
    needs: Needs,
}

pub fn run(program: &Program) -> Result<Expected, Open> {
    let mut bodies = vec![&[][..]; program.functions.len()];
    for stmt in program.shaders.iter().flatten() {
        if let StmtKind::Function(id, body) = &stmt.kind {
            bodies[*id] = body;
        }
    }
    let mut machine =
        Machine { program, bodies, memory: Vec::new(), accesses: Vec::new(), fuel: 0, needs: Needs::default() };
    let mut pixels = Vec::new();
    for point in 0..program.points {
        pixels.push(match machine.draw(point) {
            Ok(targets) => Some(targets),
            Err(Stop::Discard) => None,
            Err(Stop::Open(culprit)) => return Err(Open(culprit)),
        });
    }
    Ok(Expected { pixels, needs: machine.needs })
}

/// Names `id` as the culprit, unless a node inside it is named already.
fn blame(stop: Stop, id: NodeId) -> Stop {
    match stop {
        Stop::Open(None) => Stop::Open(Some(id)),
        stop => stop,
    }
}

impl Machine<'_> {
    fn draw(&mut self, point: usize) -> Result<Vec<Vec<Number>>, Stop> {
        let program = self.program;
        self.memory = (0..program.variables.len()).map(|id| self.initial_value(id, point)).collect();
        for shader in &program.shaders {
            self.fuel = FUEL;
            self.accesses.clear();
            self.block(shader)?;
            let main = shader.iter().find_map(|stmt| match &stmt.kind {
                StmtKind::Function(id, body) if program.functions[*id].name == "main" => Some(body),
                _ => None,
            });
            self.block(main.ok_or(OPEN)?)?;
            self.check_point_size()?;
        }
        program.targets.iter().map(|&target| self.channels(target)).collect()
    }

    /// A point must cover one pixel. The host makes a size of zero do so.
    fn check_point_size(&mut self) -> Result<(), Stop> {
        let size = self.read(&Place { variable: self.program.point_size, cells: vec![0] })?[0];
        self.needs.rewriting |= size.value == 0.0;
        self.limit(size, self.program.settings.today.clamp_point_size).map(drop)
    }

    /// Keeps a number within 0 to 1, if the library is asked to. Otherwise the program must.
    fn limit(&mut self, number: Number, is_asked_for: bool) -> Result<Number, Stop> {
        let is_outside = !(0.0..=1.0).contains(&number.value);
        self.needs.rewriting |= is_outside;
        if is_outside && !is_asked_for { Err(OPEN) } else { Ok(number.clamp(Number::ZERO, Number::ONE)) }
    }

    fn channels(&mut self, Target { attachment, variable, element }: Target) -> Result<Vec<Number>, Stop> {
        let size = self.program.variables[variable].ty.components();
        let channels = self.read(&Place { variable, cells: (element * size..(element + 1) * size).collect() })?;
        Ok(match attachment {
            Attachment::Depth => vec![self.limit(channels[0], self.program.settings.today.clamp_frag_depth)?],
            Attachment::Colour(_) => channels,
        })
    }

    fn initial_value(&self, id: VariableId, point: usize) -> Vec<Number> {
        let variable = &self.program.variables[id];
        let size = self.program.size(variable.ty);
        match variable.input.chunks(size).cycle().nth(point) {
            Some(values) => values.iter().copied().map(Number::new).collect(),
            None => vec![Number::UNDEFINED; size],
        }
    }

    fn block(&mut self, stmts: &[Stmt]) -> Result<Flow, Stop> {
        for stmt in stmts {
            match self.stmt(stmt)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn stmt(&mut self, stmt: &Stmt) -> Result<Flow, Stop> {
        let is_removable = !stmt.pinned && !matches!(stmt.kind, StmtKind::Declaration(_) | StmtKind::Return(_));
        self.execute(stmt).map_err(|stop| if is_removable { blame(stop, stmt.id) } else { stop })
    }

    fn execute(&mut self, stmt: &Stmt) -> Result<Flow, Stop> {
        self.fuel = self.fuel.saturating_sub(1);
        match &stmt.kind {
            StmtKind::Declaration(declaration) => {
                for declarator in &declaration.declarators {
                    if let Some(initialiser) = &declarator.initialiser {
                        self.memory[declarator.variable] = self.value(initialiser)?;
                    } else if declaration.storage == Storage::Local {
                        self.memory[declarator.variable].fill(Number::UNDEFINED);
                    }
                }
            }
            StmtKind::Expr(expr) => drop(self.value(expr)?),
            StmtKind::Block(body) => return self.block(body),
            StmtKind::If(condition, then, otherwise) => {
                if let Some(branch) = if self.holds(condition)? { Some(then) } else { otherwise.as_ref() } {
                    return self.stmt(branch);
                }
            }
            StmtKind::Loop(parts) => return self.repeat(parts),
            StmtKind::Switch(selector, body) => return self.switch(selector, body),
            StmtKind::Return(None) => return Ok(Flow::Return(Vec::new())),
            StmtKind::Return(Some(value)) => return Ok(Flow::Return(self.value(value)?)),
            StmtKind::Jump(Jump::Break) => return Ok(Flow::Break),
            StmtKind::Jump(Jump::Continue) => return Ok(Flow::Continue),
            StmtKind::Jump(Jump::Discard) => return Err(Stop::Discard),
            _ => {}
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, selector: &Expr, body: &[Stmt]) -> Result<Flow, Stop> {
        let (chosen, mut start) = (self.value(selector)?[0].value, None);
        for (index, stmt) in body.iter().enumerate() {
            match &stmt.kind {
                StmtKind::Label(None) => start = start.or(Some(index)),
                StmtKind::Label(Some(label)) if self.value(label)?[0].value == chosen => start = Some(index),
                // A jump past a declaration leaves a constant its value, and a variable unset.
                StmtKind::Declaration(declaration) if declaration.storage == Storage::Const => drop(self.stmt(stmt)?),
                _ => stmt.declarators().iter().for_each(|each| self.memory[each.variable].fill(Number::UNDEFINED)),
            }
        }
        Ok(match self.block(&body[start.unwrap_or(body.len())..])? {
            Flow::Break => Flow::Next,
            flow => flow,
        })
    }

    fn repeat(&mut self, parts: &Loop) -> Result<Flow, Stop> {
        if let Some(init) = &parts.init {
            self.stmt(init)?;
        }
        let mut skips_test = parts.form == LoopForm::Do;
        while self.fuel > 0 {
            if let Some(condition) = &parts.condition
                && !std::mem::take(&mut skips_test)
                && !self.holds(condition)?
            {
                return Ok(Flow::Next);
            }
            if let Some(declared) = parts.declared {
                self.memory[declared] = vec![Number::ONE];
            }
            match self.stmt(&parts.body)? {
                Flow::Break => return Ok(Flow::Next),
                Flow::Next | Flow::Continue => {}
                flow => return Ok(flow),
            }
            if let Some(step) = &parts.step {
                self.value(step)?;
            }
        }
        Err(OPEN)
    }
}
