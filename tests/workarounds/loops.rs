use shaderlang::Options;

use crate::*;

const AND_TRUE: &[&str] = &["add_and_true_to_loop_condition"];

#[test]
fn each_test_at_the_start_of_a_trip_gets_and_true() {
    assert_become(
        &desktop(AND_TRUE),
        &[
            ("for (int i = 0; i < 3; i++) {}", "for (int i = 0; i < 3 && true; i++) { }"),
            ("while (a || b) {}", "while ((a || b) && true) { }"),
            ("while (x++, a) {}", "while ((x++, a) && true) { }"),
            ("while (bool k = a ? b : c) {}", "while (bool k = (a ? b : c) && true) { }"),
            ("for (;;) {} do {} while (a);", "for (;;) { } do { } while (a);"),
        ],
    );
    assert_become(&desktop(&ALL), &[("while (a) {}", "while (a ? true : false) { }")]);
}

#[test]
fn essl_100_keeps_the_loops_of_appendix_a() {
    let source = in_main("for (int i = 0; i < 3; i++) {} while (a) {}");
    assert_has(&flat(&essl(AND_TRUE), &source), "i < 3; i++) { } while (a && true)");
    assert_has(&flat(&essl(AND_TRUE), &in_300(&source)), "i < 3 && true; i++) { } while (a && true)");
}

#[test]
fn unrolling_and_clamping_still_know_a_loop() {
    let source = in_main("for (int i = 0; i < 2; i++) v += table[i];");
    assert_has(&flat(&desktop(AND_TRUE).with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS), &source), "v += table[i];");
    let unrolled = desktop(AND_TRUE).with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX);
    assert_eq!(middle(&unrolled, &source), "v += table[0]; v += table[1];");
}

#[test]
fn a_do_becomes_a_for_whose_first_trip_skips_the_test() {
    let names = &["rewrite_do_while_loops"];
    let rewritten = |test: &str, body: &str| {
        format!("for (bool sl_first = true; sl_first || {test}; sl_first = false) {{ {body} }}")
    };
    let switch = "switch (n) { case 0: continue; default: break; }";
    assert_become(
        &desktop(names),
        &[
            ("do { bool a = b; } while (a);", &rewritten("a", "bool a = b;")),
            ("do do x++; while (a ? b : c); while (d);", &rewritten("d", &rewritten("(a ? b : c)", "x++;"))),
            (&format!("do {switch} while (a);"), &rewritten("a", switch)),
        ],
    );
    let code = flat(&essl(&ALL), &in_main("do x++; while (a);"));
    assert_has(&code, "for (bool sl_first = true; (sl_first ? true : a) ? true : false; sl_first = false)");
    let code = flat(&essl(names), &in_main("do { bool sl_first = a; } while (a);"));
    assert!(!code.contains("sl_first = true"), "{code}");
}
