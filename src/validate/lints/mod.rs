//! Warnings about code that is valid, but most likely not what its author meant.
//!
//! Each speaks only when it is sure of its facts: a warning that is often wrong teaches people to ignore them all.

mod constants;
mod gradients;
mod returns;
mod unset;

use crate::base::diagnostic::Log;
use crate::base::source::{Role, Source};
use crate::ir::{Shader, Storage};

#[derive(Debug, thiserror::Error)]
enum Lint<'a> {
    #[error("'{0}' : this variable is read before it is set")]
    Unset(&'a str),
    #[error("'{0}' : this function can reach its end without a 'return'")]
    NoReturn(&'a str),
    #[error("'{0}' : this {1} is never used")]
    Unused(String, &'static str),
    #[error("'{0}' : this runs under a branch that varies by pixel, where {1} undefined; move it out of the branch")]
    Divergent(&'a str, &'static str),
    #[error("the constant {value} is too large for '{precision}', which may hold no more than {greatest}")]
    TooLarge { value: f64, precision: &'static str, greatest: f64 },
    #[error("'{0}' : the result is undefined {1}")]
    Undefined(&'a str, &'static str),
}

#[cold]
pub(crate) fn lint(shader: &Shader, source: &Source, log: &mut Log) {
    log.muted = source.parts_of(&[Role::Supplied]);
    unset::warn(shader, log);
    returns::warn(shader, log);
    constants::warn(shader, log);
    gradients::warn(shader, log);
    // An included file declares things for all its users.
    log.muted = source.parts_of(&[Role::Supplied, Role::Included]);
    // Last, so that the limit on warnings cuts these first.
    warn_of_unused(shader, log);
    log.muted.clear();
    log.sort();
}

fn warn_of_unused(shader: &Shader, log: &mut Log) {
    for variable in shader.variables.items().iter().filter(|variable| variable.mentions == 0) {
        let what = match variable.storage {
            Storage::Local | Storage::Global => "variable",
            Storage::Uniform => "uniform",
            Storage::Block => "block",
            Storage::Attribute => "attribute",
            Storage::Varying => "varying",
            Storage::FragmentOutput => "output",
            // Libraries declare constants for all their users, and a parameter may be there for its caller's sake.
            Storage::Const | Storage::In | Storage::ConstIn | Storage::Out | Storage::InOut | Storage::BuiltIn(_) => {
                continue;
            }
        };
        let name =
            variable.name.map_or_else(|| shader.type_name(variable.ty), |name| shader.names.text(name).to_owned());
        log.warning(variable.pos, &Lint::Unused(name, what));
    }
}
