//! The deepest and the longest shaders, on a small stack.

use shaderlang::{Options, Output, Setting, Spec};

use crate::common::fragment;
use crate::{OUTPUTS, REWRITES, nested, numbered};

/// The promise is for optimised builds, which `cargo test --release` checks.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 2 << 20 } else { 256 << 10 };

fn shader(statements: &str) -> String {
    format!(
        "precision mediump float; uniform float u; uniform int k, table[4]; uniform sampler2D image;
        struct S {{ float f; }}; float count; bool next() {{ return ++count < u; }} float set(inout float y) {{ return y++; }}
        void main() {{ float x = u; vec2 v; S s; {statements}; gl_FragColor = vec4(x); }}"
    )
}

/// Compiles for every output, with and without the options. Returns whether that succeeded.
fn compiles_on_a_small_stack(source: &str) -> bool {
    let compile_all = || {
        let mut verdicts = Vec::new();
        for output in OUTPUTS {
            let setup = fragment().spec(Spec::Gles2).output(output);
            verdicts.extend(
                [Options::empty(), REWRITES].map(|more| setup.compiler().compile(source, setup.options | more).is_ok()),
            );
        }
        // These may reject it, but must come back.
        for checks in [
            Options::TIMING_RESTRICTIONS,
            Options::LIMIT_EXPRESSION_COMPLEXITY,
            Options::INTERMEDIATE_TREE | Options::OBJECT_CODE,
        ] {
            let _ = fragment().compiler().compile(source, checks);
        }
        verdicts.dedup();
        assert_eq!(verdicts.len(), 1, "the outputs disagree");
        verdicts[0]
    };
    on_a_small_stack(compile_all)
}

fn on_a_small_stack(work: impl FnOnce() -> bool + Send) -> bool {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

#[test]
fn nesting_is_translated_up_to_the_limit_and_refused_beyond() {
    for (before, core, after) in [
        ("{", "x++;", "}"),
        ("if (next()) ", "x++", ""),
        ("if (next()) x++; else if (next() && next()) {", "x++;", "}"),
        ("if (next()) {} else while (next()) ", "x++", ""),
        ("for (int i = 0; i < 1; i++) ", "x += texture2D(image, v).x", ""),
        ("for (int i = 0; i < 1000; i++) { if (next()) break;", "x++;", "}"),
        ("while (next() || next()) ", "x++", ""),
        ("do ", "x++", "; while (next())"),
        ("(", "x", ")"),
        ("- ", "x", ""),
        ("x = ", "u", ""),
        ("x + (", "set(x)", ")"),
        ("x + x * (", "x", ")"),
        ("max(x, ", "x++", ")"),
        ("float(", "x", ")"),
        ("S(", "x", ").f"),
        ("table[", "k", "]"),
        ("v[int(", "x", ")]++"),
        ("texture2D(image, ", "v", ").xy"),
        ("next() && (", "next()", ")"),
        ("next() ? ", "x++", " : x--"),
        ("(", "next()", " ? next() : next())"),
        ("(x++, ", "x", ")"),
        ("", "v", ".yx"),
    ] {
        let is_valid = |depth: &usize| {
            fragment()
                .spec(Spec::Gles2)
                .compiler()
                .compile(shader(&nested(*depth, before, core, after)), Options::empty())
                .is_ok()
        };
        let depths: Vec<_> = (1..=257).collect();
        let deepest = depths.partition_point(is_valid);
        assert!((80..=256).contains(&deepest), "{before}{core}{after} nests {deepest} deep");
        assert!(compiles_on_a_small_stack(&shader(&nested(deepest, before, core, after))), "{before}{core}{after}");
        assert!(!compiles_on_a_small_stack(&shader(&nested(3000, before, core, after))), "{before}{core}{after}");
    }
}

/// The same for GLSL ES 3.00, with every setting that rewrites.
fn compiles_300_on_a_small_stack(statements: &str) -> bool {
    let source = format!(
        "#version 300 es
        precision mediump float; uniform int k; uniform uint u; out vec4 colour; float x; vec4 v;
        float[2] pair(float a[2]) {{ if (k > 0) return a; }}
        int f() {{ {statements}; return 0; }} void main() {{ f(); {}; }}",
        statements.replace("return 1", "return")
    );
    let plain = fragment().spec(Spec::WebGl2).with(REWRITES);
    let rewriting = plain.clone().today().output(Output::Glsl330).settings(|settings| {
        Setting::all().for_each(|setting| settings.set(setting, !setting.name().starts_with("reject")));
    });
    on_a_small_stack(|| {
        let verdicts = [plain, rewriting].map(|setup| setup.compiler().compile(&source, setup.options).is_ok());
        assert_eq!(verdicts[0], verdicts[1], "the outputs disagree");
        verdicts[0]
    })
}

#[test]
fn the_nesting_of_300_is_translated_up_to_the_limit_and_refused_beyond() {
    for (before, core, after) in [
        ("switch (k) { case 0: float a[2]; default: ", "colour = v;", "}"),
        ("switch (k) { case 0: struct S { int i[2]; } s; default: do {", "continue;", "} while (x++ < 1.0); }"),
        ("if (k > 0) return 1; else {", "colour = v; return 1;", "}"),
        ("do { if (k > 0) continue;", "x++;", "} while (k > 0 && x++ < 1.0);"),
        ("while (x++ < 1.0 || k > 0) ", "x++", ""),
        ("float[](x, ", "x", ")[u]"),
        ("pair(", "float[](x, x)", ")"),
        ("v.zyx[int(", "x", ")]++"),
        ("vec4(mat2(", "v++", "))"),
        ("modf(", "x", ", v[u])"),
    ] {
        let is_valid = |depth: &usize| compiles_300_on_a_small_stack(&nested(*depth, before, core, after));
        let depths: Vec<_> = (1..=257).collect();
        let deepest = depths.partition_point(is_valid);
        assert!((60..=256).contains(&deepest), "{before}{core}{after} nests {deepest} deep");
        assert!(!is_valid(&3000), "{before}{core}{after}");
    }
}

#[test]
fn the_chains_of_300_have_no_depth() {
    assert!(compiles_300_on_a_small_stack(&(numbered(3000, "u << @ % 7 ^ ") + "u")));
    assert!(compiles_300_on_a_small_stack(&(numbered(3000, "k == @ && x++ < 1.0 || ") + "true")));
    assert!(compiles_300_on_a_small_stack(&format!(
        "switch (k) {{ {} }}",
        numbered(3000, "case @: float t@; x += t@;")
    )));
}

#[test]
fn chains_have_no_depth() {
    for (link, last) in [
        ("u * x + ", "set(x)"),
        ("next() && k == @ || ", "next()"),
        ("x++, ", "x"),
        ("next() ? x++ : ", "u"),
        ("if (next() || k == @) x++; else ", "x--"),
    ] {
        assert!(compiles_on_a_small_stack(&shader(&(numbered(5000, link) + last))), "{link}");
    }
    let calls = numbered(5000, "float f@() { return f$(); }");
    assert!(compiles_on_a_small_stack(&format!(
        "precision lowp float; float f0() {{ return 1.0; }} {calls} void main() {{ f5000(); }}"
    )));
}

#[test]
fn constants_that_borrow_from_one_another_have_no_depth() {
    let constants = numbered(90_000, "const Outer c@ = Outer(c$.inner);");
    let source = format!(
        "struct Inner {{ int i; }}; struct Outer {{ Inner inner; }}; const Outer c0 = Outer(Inner(3)); {constants}
        void main() {{ int fits[c90000.inner.i == 3 && c90000 == c0 ? 1 : 0]; }}"
    );
    assert!(on_a_small_stack(|| fragment().compiler().compile(source, Options::empty()).is_ok()));
}

#[test]
fn the_deepest_struct_and_macro_fit_in_the_deepest_statement() {
    let structs = format!(
        "struct T0 {{ float f; }}; const T0 c0 = T0(1.0); {}",
        numbered(63, "struct T@ { T$ t; }; const T@ c@ = T@(c$);")
    );
    let deepest = nested(
        180,
        "{",
        &format!("T63 a; x = a == c63 && c63 == c63 ? a{}.f : {};", ".t".repeat(63), nested(256, "F(", "u", ")")),
        "}",
    );
    assert!(compiles_on_a_small_stack(&format!("#define F(x) x\n{}", shader(&(structs + &deepest)))));
}
