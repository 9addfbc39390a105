//! One small case for each kind of fault that fuzzing has found.

mod common;

use common::{Setup, vertex};
use shaderlang::{Options, Spec};

/// The ESSL code, which must be valid input in its turn.
#[track_caller]
fn valid_code(setup: Setup, source: &str) -> String {
    let code = setup.code(source);
    Setup { options: Options::empty(), ..setup }.spec(Spec::Gles2).accept(&code);
    code
}

#[test]
fn unrolling_keeps_the_only_return_of_a_function() {
    let unrolled = || vertex().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX);
    for body in ["return 1.0;", "for (int j = 0; j < 2; j++) return 1.0;"] {
        valid_code(unrolled(), &format!("float f() {{ for (int i = 0; i < 0; i++) {body} }} void main() {{ f(); }}"));
    }
}
