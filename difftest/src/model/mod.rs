//! An interpreter that says what a program must draw, or which node leaves that open.
//!
//! A result is open if it depends on an unset variable, an index out of range, an argument outside a
//! function's domain, the order of operands, or rounding. So a difference from the model is a real one.

mod expressions;
mod number;
mod operations;
pub mod textures;

pub use number::Number;

use crate::program::{Jump, Loop, LoopForm, NodeId, Program, Stmt, StmtKind, Storage, VariableId};
use expressions::Access;

/// The statements that one shader may run for one point.
const FUEL: u32 = 4000;

/// What a program must draw.
pub struct Expected {
    /// A colour for each point, unless it is discarded.
    pub pixels: Vec<Option<[Number; 4]>>,
    pub needs: Needs,
}

/// What the result rests on that a driver does not do for the original.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub zeroing: bool,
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
            Ok(colour) => Some(colour),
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
    fn draw(&mut self, point: usize) -> Result<[Number; 4], Stop> {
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
        }
        let colour: [Number; 4] = std::array::from_fn(|channel| self.memory[program.colour][channel]);
        if colour.iter().all(|channel| channel.is_usable()) { Ok(colour) } else { Err(OPEN) }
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
            StmtKind::Return(None) => return Ok(Flow::Return(Vec::new())),
            StmtKind::Return(Some(value)) => return Ok(Flow::Return(self.value(value)?)),
            StmtKind::Jump(Jump::Break) => return Ok(Flow::Break),
            StmtKind::Jump(Jump::Continue) => return Ok(Flow::Continue),
            StmtKind::Jump(Jump::Discard) => return Err(Stop::Discard),
            _ => {}
        }
        Ok(Flow::Next)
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
