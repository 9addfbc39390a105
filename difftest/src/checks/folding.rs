//! Holds the library's constant folding to what Mesa computes from uniforms.

use shaderlang::Output;

use super::{Outcome, Tools, drawing};
use crate::model::Expected;
use crate::program::{Expr, Node, Program, Stmt, StmtKind, Storage};
use crate::report::Failure;

/// Both drawings must be within the model's bound on rounding, and so within twice that of each other.
pub fn judge(tools: &Tools, program: &Program, expected: &Expected) -> Outcome {
    drawing::original(tools, program, expected)?;
    let constant = with_constants(program);
    let [_, fragment] = drawing::translate(&constant, Output::Essl)?;
    // Otherwise Mesa would do the folding. Every operand is named `u` and a number.
    let is_operand = |word: &str| word.strip_prefix('u').is_some_and(|rest| rest.parse::<u32>().is_ok());
    let mut uses = fragment
        .code()
        .lines()
        .filter(|line| !line.starts_with("const"))
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
    if uses.any(is_operand) {
        return Err(Failure::new("a constant expression is not folded".into(), fragment.code().to_owned()));
    }
    drawing::translation(tools, &constant, Output::Essl, expected).map(|()| "16 folded results agree with Mesa's")
}

/// The same program, with every uniform and local variable of its fragment shader a `const`.
fn with_constants(program: &Program) -> Program {
    let mut constant = program.clone();
    let vertex = std::mem::take(&mut constant.shaders[0]);
    let mut made = Vec::new();
    constant.walk(&mut |node| {
        if let Node::Stmt(Stmt { id, kind: StmtKind::Declaration(declaration), .. }) = node
            && declaration.storage != Storage::Output
        {
            declaration.storage = Storage::Const;
            for declarator in &mut declaration.declarators {
                let variable = &program.variables[declarator.variable];
                declarator.initialiser.get_or_insert_with(|| Expr::constant(*id, variable.ty, &variable.input));
                made.push(declarator.variable);
            }
        }
    });
    made.into_iter().for_each(|id| constant.variables[id].storage = Storage::Const);
    constant.shaders[0] = vertex;
    constant
}
