//! The settings that step around the faults of drivers.

#[path = "../common/mod.rs"]
mod common;

mod declarations;
mod expressions;
mod growth;
mod loops;

use common::Setup;
use shaderlang::{Options, Output, Setting, Spec};

const ALL: [&str; 9] = [
    "unfold_short_circuit",
    "add_and_true_to_loop_condition",
    "rewrite_do_while_loops",
    "regenerate_struct_names",
    "scalarize_vec_and_mat_constructor_args",
    "remove_dynamic_indexing_of_swizzled_vector",
    "rewrite_texel_fetch_offset_to_texel_fetch",
    "rewrite_float_unary_minus_operator",
    "use_unused_standard_shared_blocks",
];

/// A vertex shader of either version, to ESSL, with these settings on.
fn essl(names: &[&str]) -> Setup {
    let setup = Setup { options: Options::OBJECT_CODE, ..common::vertex().spec(Spec::Gles3) };
    setup.settings(|settings| names.iter().for_each(|name| settings.set(Setting::named(name).unwrap(), true)))
}

/// The same to GLSL, whose code has no precisions to read past.
fn desktop(names: &[&str]) -> Setup {
    essl(names).output(Output::Glsl410)
}

/// The code on one line. ESSL must also be valid input, under Appendix A if the source had to be.
#[track_caller]
fn flat(setup: &Setup, source: &str) -> String {
    let code = setup.code(source);
    if setup.output == Output::Essl {
        let options = setup.options & Options::VALIDATE_LOOP_INDEXING;
        Setup { options, ..essl(&[]) }.accept(&code);
    }
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(code: &str, part: &str) {
    assert!(code.contains(part), "no {part:?} in:\n{code}");
}

/// A shader that is valid in both versions, if `statements` are.
fn in_main(statements: &str) -> String {
    format!(
        "uniform bool a, b, c, d; uniform int n; uniform vec4 u, table[4]; uniform mat2 m; uniform ivec3 p;
         float count = 0.0; vec3 next() {{ return vec3(++count); }} void set(out float y) {{ y = 1.0; }}
         void main() {{ gl_Position = u; vec4 v = u; float x = u.x; {statements} gl_Position.x = x; }}"
    )
}

fn in_300(source: &str) -> String {
    format!("#version 300 es\n{source}")
}

/// What the statements that were given to `in_main` have become.
#[track_caller]
fn middle(setup: &Setup, source: &str) -> String {
    let code = flat(setup, source);
    let (_, rest) = code.split_once("float x = u.x;").unwrap();
    rest.rsplit_once("gl_Position.x = x;").unwrap().0.trim().to_owned()
}

/// Holds each pair of statements, before and after, in GLSL ES 3.00.
#[track_caller]
fn assert_become(setup: &Setup, pairs: &[(&str, &str)]) {
    for (before, after) in pairs {
        assert_eq!(middle(setup, &in_300(&in_main(before))), *after);
    }
}

#[test]
fn hlsl_takes_none_of_them() {
    let source = in_main("struct S { int i; }; do v.zy[n] = -x; while (a && mat2(v) == m);");
    let [with, without] = [&ALL[..], &[]].map(|names| essl(names).output(Output::Hlsl11).code(&source));
    assert_eq!(with, without);
}

#[test]
fn a_compiler_keeps_nothing_from_its_last_shader() {
    let source = in_main("x = mat2(1.0, next())[0].x + u.zy[n];");
    let (setup, other) = (essl(&ALL), in_main("float sl_a = mat2(v + v)[0].x + mat2(x, next())[1].x + u.yx[n];"));
    let mut compiler = setup.compiler();
    compiler.compile(&other, setup.options).unwrap();
    assert_eq!(compiler.compile(&source, setup.options).unwrap().code(), setup.code(&source));
}
