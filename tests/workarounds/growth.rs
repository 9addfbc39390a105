//! The longest and the deepest shaders, on a small stack.

use shaderlang::Options;

use crate::common::numbered;
use crate::*;

/// The promise is for optimised builds, which `cargo test --release` checks.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 2 << 20 } else { 256 << 10 };

/// The length of the code, with every workaround on.
fn code_length(statements: &str) -> usize {
    let source = in_300(&in_main(statements));
    let setup = desktop(&ALL).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS);
    let compile = move || setup.code(&source).split_whitespace().map(str::len).sum();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(compile).unwrap().join().unwrap()
}

#[test]
fn chains_stay_flat() {
    for link in ["a && ", "a || ", "a && b || ", "a && b ^^ ", "a || b ? c && d : ", "-x + -x < x && "] {
        let [short, long] = [1000, 10_000].map(|links| code_length(&(numbered(links, link) + "c;")));
        assert!(long < 10 * short, "{link}: {short} and {long}");
    }
}

#[test]
fn the_deepest_nests_fit_and_grow_linearly() {
    for (before, core, after) in [
        ("(", "a", " && b && c ^^ d || a)"),
        ("a && b && (", "a", ") && c && d"),
        ("- ", "x", ""),
        ("p.zyx[", "n", "]"),
        ("vec4(mat2(", "v", "))"),
        ("mat2(v", "", ".wzyx)"),
        ("do ", "x++", "; while (a && b)"),
    ] {
        let nested = |depth: usize| match core {
            "" => format!("{before}{}{after};", ".yxwz".repeat(depth)),
            _ => format!("{}{core}{};", before.repeat(depth), after.repeat(depth)),
        };
        let is_valid = |depth: &usize| essl(&[]).compiler().compile(in_main(&nested(*depth)), Options::empty()).is_ok();
        let deepest = (1..=257).collect::<Vec<_>>().partition_point(is_valid);
        assert!((80..=256).contains(&deepest), "{before}{core}{after} nests {deepest} deep");
        assert!(code_length(&nested(deepest)) < 3 * code_length(&nested(deepest / 2)), "{before}{core}{after}");
    }
}

#[test]
fn mentioning_a_vast_array_of_blocks_meets_a_limit() {
    let source = in_300("uniform B { float q; } b[16000000]; void main() {}");
    essl(&["use_unused_standard_shared_blocks"]).reject(&source, "limit exceeded");
}
