//! Lowers the IR to naga's, which writes SPIR-V, WGSL, MSL and modern HLSL.
//!
//! naga evaluates each expression where a statement emits it, so emitting them in the order of the source keeps
//! the order of effects, and nothing is unfolded first. Inputs and outputs become private globals, which an entry
//! point fills and reads around `main`. naga starts every variable at zero.

mod aggregates;
mod body;
mod branches;
mod buffers;
mod built_ins;
mod calls;
mod constants;
mod constructors;
mod entry;
mod error;
mod expressions;
mod formats;
mod integer_lookups;
mod locations;
mod lookups;
mod matrices;
mod operators;
mod places;
mod program;
mod resources;
mod statements;
mod survey;
mod switches;
mod textures;
mod types;

use std::panic::{self, AssertUnwindSafe};
use std::thread;

use naga::{Expression, Handle};

use crate::api::{Stage, Translation};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::ModuleTarget;
use body::Body;
use error::{Error, Fault, Warning};
use locations::Varyings;
use places::Home;
use program::Program;
use survey::Survey;
use types::TypeTable;

/// One of naga's expressions, in the function being made.
type Value = Handle<Expression>;

/// naga recurses with large frames and no guard, so it does not run on the caller's stack.
const STACK_BYTES: usize = 32 << 20;

/// The pipeline reaches [`write()`] only through this pointer, which no C function sets. So the linker leaves naga out
/// of the C libraries, even where Cargo builds them with the features of the command.
pub(crate) type Writer = fn(&Shader, ModuleTarget, &mut Translation, &mut Log) -> Outcome;

/// Fills `out` with the module of one shader.
pub(crate) fn write(shader: &Shader, target: ModuleTarget, out: &mut Translation, log: &mut Log) -> Outcome {
    let warnings = isolate(|| translate(&[shader], target, out)).map_err(|fault| log.error(fault.pos, &fault.error))?;
    warnings.iter().for_each(|(pos, warning)| log.warning(*pos, warning));
    Ok(())
}

/// The module of a vertex shader and a fragment shader that link. Each has had its warnings.
pub(crate) fn write_pair(pair: [&Shader; 2], target: ModuleTarget) -> Result<Translation, String> {
    let mut out = Translation::default();
    isolate(|| translate(&pair, target, &mut out)).map_err(|fault| fault.error.to_string())?;
    Ok(out)
}

fn isolate<T: Send>(work: impl FnOnce() -> Result<T, Fault> + Send) -> Result<T, Fault> {
    let outcome = if cfg!(target_family = "wasm") {
        panic::catch_unwind(AssertUnwindSafe(work))
    } else {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        thread::scope(|scope| builder.spawn_scoped(scope, work).map(|worker| worker.join())).map_err(Error::Thread)?
    };
    outcome.map_err(|_| Error::Internal("it panicked".to_owned()))?
}

fn translate(shaders: &[&Shader], target: ModuleTarget, out: &mut Translation) -> Result<Vec<(Pos, Warning)>, Fault> {
    let surveys: Vec<Survey> = shaders.iter().map(|shader| Survey::of(shader)).collect();
    // What the last stage reads decides what the one before it gives.
    let last = shaders.len() - 1;
    let varyings = Varyings::of(shaders[last], &surveys[last], shaders.len() > 1, target.format);
    let mut program = Program::new(target);
    for (shader, survey) in shaders.iter().zip(&surveys) {
        Lowering::new(shader, survey, &mut program).lower(&varyings);
        program.status()?;
    }
    program.close_uniforms();
    program.status()?;
    formats::write(&program, out)?;
    out.layout = Some(Box::new(program.layout));
    Ok(program.warnings)
}

/// Adds one shader to a program. After a fault it makes nothing more, and gives values that mean nothing.
struct Lowering<'a> {
    shader: &'a Shader,
    survey: &'a Survey,
    program: &'a mut Program,
    types: TypeTable,
    /// By variable.
    homes: Vec<Option<Home>>,
    /// The texture and the sampler of each of the shader's samplers, among uniforms and parameters.
    samplers: Vec<[Expression; 2]>,
    /// By function.
    functions: Vec<Option<Handle<naga::Function>>>,
    body: Body,
}

impl<'a> Lowering<'a> {
    fn new(shader: &'a Shader, survey: &'a Survey, program: &'a mut Program) -> Self {
        Lowering {
            shader,
            survey,
            program,
            types: TypeTable::new(&shader.types),
            homes: vec![None; shader.variables.len()],
            samplers: Vec::new(),
            functions: vec![None; shader.functions.len()],
            body: Body::default(),
        }
    }

    fn lower(&mut self, varyings: &Varyings<'_>) {
        if self.shader.language.css {
            return self.fail(Error::CssFilter);
        }
        self.declare_globals();
        for &function in &self.survey.functions {
            self.define_function(function);
        }
        self.define_entry_point(varyings);
    }

    fn is_fragment(&self) -> bool {
        self.shader.language.stage == Stage::Fragment
    }

    fn type_of(&self, id: ExprId) -> TypeId {
        self.shader.exprs[id].ty
    }

    fn name_of(&self, variable: VariableId) -> Option<String> {
        self.shader.variables[variable].name.map(|name| self.shader.names.text(name).to_owned())
    }

    fn fail(&mut self, error: Error) {
        self.program.fail(error);
    }

    fn has_failed(&self) -> bool {
        self.program.has_failed()
    }
}
