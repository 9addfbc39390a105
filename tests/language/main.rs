//! The rules of GLSL ES and WebGL, and what the log says when one is broken.

#[path = "../common/mod.rs"]
mod common;

mod built_ins;
mod declarations;
mod diagnostics;
mod es300;
mod expressions;
mod fixes;
mod folding;
mod functions;
mod includes;
mod preprocessor;
mod recovery;
mod syntax;

use common::{Setup, vertex};
use shaderlang::{Severity, Spec};

fn gles2() -> Setup {
    vertex().spec(Spec::Gles2)
}

/// Checks sources that `frame` completes at its `@`. Each is accepted with an empty log if its phrase is
/// empty, and otherwise gets exactly one error, which holds the phrase.
#[track_caller]
fn check(setup: &Setup, frame: &str, cases: &[(&str, &str)]) {
    let mut compiler = setup.compiler();
    let mut failures = Vec::new();
    for (text, phrase) in cases {
        let accepted = compiler.compile(frame.replace('@', text), setup.options).is_ok();
        let errors: Vec<_> = compiler.diagnostics().iter().filter(|found| found.severity == Severity::Error).collect();
        let as_expected = match errors[..] {
            [] => accepted && phrase.is_empty() && compiler.log().is_empty(),
            [only] => !accepted && !phrase.is_empty() && only.message.contains(phrase),
            _ => false,
        };
        if !as_expected {
            failures.push(format!("{text}\n    wanted {phrase:?}, got {:?}", compiler.log()));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

const AT_TOP: &str = "@\nvoid main() {}";
