use shaderlang::Options;

use crate::common::{Random, fragment, vertex};
use crate::{AT_TOP, check, gles2};

/// What `text` expands to as an expression, as the output spells it.
#[track_caller]
fn expansion(definitions: &str, text: &str) -> String {
    let source = format!(
        "uniform float a, b, c;\nfloat f(float x) {{ return x; }}\n{definitions}\nvoid main() {{ gl_PointSize = {text}; }}"
    );
    let code = gles2().code(&source);
    code.split("gl_PointSize = ").nth(1).unwrap().split(';').next().unwrap().to_owned()
}

#[track_caller]
fn holds(definitions: &str, condition: &str) -> bool {
    expansion(&format!("{definitions}\n#if {condition}\n#define R a\n#else\n#define R b\n#endif"), "R") == "a"
}

#[test]
fn a_token_is_the_same_wherever_it_falls() {
    let long = "n".repeat(70);
    let text = format!("a+=1.25e+1*sixteen__letters/**/-.5;{long}=b>=c?12345.678:c;");
    let code = |before: usize, between: usize| {
        let statements = [" ".repeat(before), " ".repeat(between)].map(|space| space + &text).concat();
        gles2().code(&format!("void main() {{ float a, b, c, sixteen__letters, {long};{statements}}}"))
    };
    assert_eq!(code(0, 0).matches("12345.678").count(), 2);
    for shift in 1..130 {
        assert_eq!(code(shift, shift / 2), code(0, 0), "{shift}");
    }
}

#[test]
fn ifdef_reads_a_name_of_any_length() {
    for (length, end) in (1..70).flat_map(|length| ["\n", "\r\n", " \n", "//\n"].map(|end| (length, end))) {
        let name = "N".repeat(length);
        for (tested, expected) in [(name.clone(), "a"), (format!("{name}N"), "b")] {
            let definitions = format!("#define {name}\n#ifdef {tested}{end}#define R a\n#else\n#define R b\n#endif");
            assert_eq!(expansion(&definitions, "R"), expected, "{length} {end:?}");
        }
    }
    gles2().reject("#ifdef 1A\n#endif\nvoid main() {}", "the name of a macro");
    gles2().reject("#ifdef \n#endif\nvoid main() {}", "the name of a macro");
}

#[test]
fn only_blanks_and_comments_stand_before_a_directive() {
    for indentation in 0..80 {
        for before in ["", "\x0B\t", "/* */", "/*\n*/ /**/"] {
            let line = format!("{}{before}#define R a", " ".repeat(indentation));
            assert_eq!(expansion(&format!("#define FIRST\n{line}"), "R"), "a", "{line:?}");
            gles2().reject(&format!("float x;{line}\nvoid main() {{}}"), "#");
        }
    }
}

#[test]
fn macros_are_rescanned() {
    assert_eq!(expansion("#define A B + c\n#define B b", "A"), "b + c");
    assert_eq!(expansion("#define TWICE(x) x + x", "TWICE(TWICE(a))"), "a + a + a + a");
    assert_eq!(expansion("#define F G\n#define G(x) x * b", "F(a)"), "a * b");
    assert_eq!(expansion("#define APPLY(m, x) m(x)\n#define NEG(x) -x", "APPLY(NEG, a)"), "-a");
    assert_eq!(expansion("#define FIRST(x, y) x", "FIRST(max(a, b), c)"), "max(a, b)");
    assert_eq!(expansion("#define OPEN SUM(a,\n#define SUM(x, y) x + y", "OPEN b)"), "a + b");
    assert_eq!(expansion("#define NONE() a\n#define ONE(x) x b", "NONE() + ONE()"), "a + b");
    assert_eq!(expansion("#define PAREN (a)", "PAREN"), "a");
    assert_eq!(expansion("#define float vec2", "float(a).y"), "vec2(a).y");
}

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    assert_eq!(expansion("#define a a + b", "a"), "a + b");
    assert_eq!(expansion("#define a b\n#define b a", "a - b"), "a - b");
    assert_eq!(expansion("#define f(x) f(x + c)", "f(f(a))"), "f(f(a + c) + c)");
    // The name keeps that even after its macro has ended.
    assert_eq!(expansion("#define a a + b\n#define SAME(x) x", "SAME(SAME(a))"), "a + b");
}

#[test]
fn a_function_macro_needs_its_parenthesis() {
    assert_eq!(expansion("#define a(x) b", "a + a(1)"), "a + b");
    assert_eq!(expansion("#define F(x) x", "F\n/* gap */ (\na\n)"), "a");
}

#[test]
fn an_unused_argument_is_not_expanded() {
    assert_eq!(expansion("#define DROP(x) a\n#define PAIR(x, y) x", "DROP(PAIR(1))"), "a");
}

#[test]
fn arguments_may_span_directives() {
    assert_eq!(expansion("#define SUM(x, y) x + y", "SUM(a,\n#ifdef GL_ES\nb\n#else\nc\n#endif\n)"), "a + b");
}

#[test]
fn conditions_follow_c() {
    for condition in [
        "1 + 2 * 3 == 7",
        "10 - 4 - 3 == 3",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "(1 << 4 >> 2) == 4",
        "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5",
        "(1 | 2 ^ 3 & 4) == 3",
        "~0 == -1 && !0 && +1",
        "1 < 2 && 2 <= 2 && 3 > 2 && 3 >= 3 && 1 != 2",
        "010 == 8 && 0x1f == 31 && 0XF == 15",
        "2147483647 + 1 < 0",
        "(-2147483647 - 1) / -1 < 0",
        "1 || 1 / 0",
        "!(0 && UNDEFINED)",
        "defined A && defined(A) && !defined B",
        "A == 3 && ADD(A, 1) == 4",
        "__VERSION__ == 100 && GL_ES",
    ] {
        assert!(holds("#define A 3\n#define ADD(x, y) x + y", condition), "{condition}");
        assert!(!holds("#define A 3\n#define ADD(x, y) x + y", &format!("!({condition})")), "{condition}");
    }
}

#[test]
fn one_group_is_kept() {
    let ladder =
        |n| format!("#define N {n}\n#if N == 1\n#define R a\n#elif N == 2\n#define R b\n#else\n#define R c\n#endif");
    assert_eq!([1, 2, 3].map(|n| expansion(&ladder(n), "R")), ["a", "b", "c"]);
    assert_eq!(expansion("#define R a\n#undef R\n#ifndef R\n#define R b\n#endif", "R"), "b");
}

#[test]
fn skipped_groups_hide_everything_but_their_structure() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("#if 0\n#bogus \" $ 'x\n#error no\n#if 1/0\n#elif )\n#else junk\n#endif junk\n#endif", ""),
            ("#if 1\n#elif 1/0\n#endif", ""),
            ("#if 0\n/*\n#endif\n*/\n// #endif\nx / y #endif\n#endif", ""),
            ("#if 0\nx /* */ #endif\n  /* a\nb */ /**/ # /* c */ endif", ""),
            ("#if 0\n/* never closed", "no '*/'"),
            ("#if 0\n#if 0\n#else\n#else\n#endif\n#endif", "has had its '#else'"),
        ],
    );
}

#[test]
fn faulty_directives() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("#\n  # // nothing", ""),
            ("#include <common>", "'include' : no such directive"),
            ("# 12", "'12' : no such directive"),
            ("#error out of\tcheese", "out of cheese"),
            ("#if 1", "no '#endif'"),
            ("#endif", "no '#if' is open"),
            ("#elif 1", "no '#if' is open"),
            ("#if 1\n#else\n#elif 1\n#endif", "has had its '#else'"),
            ("#if 1\n#endif X", "'X' : expected the end of the line"),
            ("#if\n#endif", "expected an integer expression"),
            ("#if 1.5\n#endif", "'1.5' : expected an integer expression"),
            ("#if (1\n#endif", "expected ')'"),
            ("#if 1 ? 2 : 3\n#endif", "'?' : expected the end"),
            ("#if X\n#endif", "'X' : not a macro"),
            ("#if 1 % 0\n#endif", "division by zero"),
            ("#if 1 << 32\n#endif", "0 to 31"),
            ("#if 4294967296\n#endif", "32 bits"),
            ("#if defined\n#endif", "name of a macro"),
            ("#if defined(X\n#endif", "')'"),
            ("#ifdef\n#endif", "name of a macro"),
            ("#ifdef A B\n#endif", "end of the line"),
            ("#define", "name of a macro"),
            ("#define F(x, x)", "two parameters"),
            ("#define F(x,)", "name of a parameter"),
            ("#define F(x y)", "',' or ')'"),
            ("#define GL_MINE", "reserved"),
            ("#undef GL_OES_standard_derivatives", ""),
            ("#define defined", "reserved"),
            ("#define a__b 1\n#undef a__b\n#undef NEVER", ""),
            ("#undef __LINE__", "predefined"),
            ("#define GL_ES 1", "predefined"),
            ("#define F(x) x\nF(1, 2)", "takes 1 argument, not 2"),
            ("#define F(x, y) x\nF()", "takes 2 arguments, not 0"),
            ("#define F(x) x\nF((", "has no ')'"),
            ("#line", "integer expression"),
            ("#line 1 \"file\"", "integer expression"),
            ("#line 1 2 3", "end of the line"),
            ("float x; #define A", "must start its line"),
            ("#define CAT(a, b) a ## b\nfloat CAT(x, y);", "no '#' or '##'"),
        ],
    );
}

#[test]
fn a_redefinition_must_be_the_same() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("#define A 1 + x\n#define A  1 /* */ +\tx", ""),
            ("#define F(x) (x <= 1)\n#define F( x ) (x <= 1)", ""),
            ("#define A 1 + x\n#define A 1+x", "another definition"),
            ("#define A 1.0\n#define A 01.", "another definition"),
            ("#define A 1\n#define A 1 1", "another definition"),
            ("#define F(x) x\n#define F(y) y", "another definition"),
            ("#define F() x\n#define F x", "another definition"),
        ],
    );
}

#[test]
fn only_gles2_lets_a_macro_give_defined() {
    let source = "#define HAS defined(GL_ES)\n#if !HAS\n#error\n#endif";
    check(&gles2(), AT_TOP, &[(source, "")]);
    check(&vertex(), AT_TOP, &[(source, "WebGL does not allow")]);
}

#[test]
fn versions() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("// comment\n\n #version 100", ""),
            ("#version 100\n#version 100", "only comments"),
            ("float x;\n#version 100", "only comments"),
            ("#version 100 es", "end of the line"),
            ("#version", "version number"),
            ("#version 300 es", "GLSL ES 3"),
            ("#version 330 core", "desktop GLSL"),
            ("#version 0144", "in decimal"),
            ("#version 0x64", "in decimal"),
            ("#version 101", "no such version"),
        ],
    );
}

#[test]
fn pragmas() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("#pragma\n#pragma STDGL\n#pragma optimize(off)\n#pragma debug ( on )\n#pragma STDGL invariant(all)", ""),
            ("#pragma optimize(fast)", "takes '(on)' or '(off)'"),
            ("#pragma debug()", "takes '(on)' or '(off)'"),
        ],
    );
    for dropped in ["#pragma note \"x\"", "#pragma caf\u{e9} $1 'a' @", "#pragma \"quoted\""] {
        let log = vertex().log(&format!("{dropped}\nvoid main() {{}}"));
        assert!(log.starts_with("WARNING: 0:1: ") && log.lines().count() == 1, "{log}");
    }
    for pragma in ["debug(1)", "unroll 4", "optimize(on) and then some more"] {
        let log = vertex().log(&format!("#pragma {pragma}\nvoid main() {{}}"));
        assert!(log.starts_with("WARNING: 0:1: ") && log.lines().count() == 1, "{log}");
    }
}

#[test]
fn an_extension_holds_from_its_directive_on() {
    let setup = fragment().resources(|resources| resources.oes_standard_derivatives = true);
    let frame = "precision mediump float;\nvarying float v;\n@\nvoid main() { gl_FragColor = vec4(dFdx(v)); }";
    check(
        &setup,
        frame,
        &[
            ("#extension GL_OES_standard_derivatives : enable", ""),
            ("#extension GL_OES_standard_derivatives : require", ""),
            ("", "needs '#extension GL_OES_standard_derivatives : enable'"),
            ("#extension all : disable", "needs '#extension"),
            ("#extension all : enable", "only 'warn' or 'disable'"),
            ("#extension GL_none : require", "not supported"),
            ("#extension GL_none : maybe", "'maybe' : expected 'require'"),
            ("#extension GL_none enable", "expected ':'"),
        ],
    );
    let warned = setup.log(&frame.replace('@', "#extension all : warn\n#extension GL_none : enable"));
    assert_eq!(warned.lines().map(|line| &line[..13]).collect::<Vec<_>>(), ["WARNING: 0:4:", "WARNING: 0:5:"]);
    let late = gles2().log("float x;\n#extension all : disable\nvoid main() {}");
    assert!(late.starts_with("WARNING: 0:2: 'all' : '#extension' should come before"), "{late}");
}

#[test]
fn line_and_file_name_the_place() {
    assert_eq!(expansion("#line 40 7\n", "float(__LINE__ * 100 + __FILE__)"), "4107.0");
    // In a body it is where the call ends, and in an argument where it stands.
    assert_eq!(
        expansion("#define L __LINE__\n#define F(x) float(x * 100 + L)\n#line 10", "F(\n__LINE__\n\n)"),
        "1113.0"
    );
}

#[test]
fn the_caller_can_define_macros() {
    let compile = |name: &str, body: &str, source: &str| {
        let mut compiler = vertex().compiler();
        compiler.define(name, body);
        compiler
            .compile(source, Options::OBJECT_CODE)
            .map(|done| done.code().to_owned())
            .map_err(|error| error.to_string())
    };
    let source = "#version 100\nvoid main() { gl_PointSize = HALF(3.0); }";
    assert!(compile("HALF(x)", "x / 2.0", source).unwrap().contains("= 1.5;"));
    assert!(compile("N", "2", "#define N 2\nvoid main() {}").is_ok());
    assert!(compile("N", "2", "#define N 3\nvoid main() {}").unwrap_err().contains("another definition"));
    assert!(compile("GL_X", "", "void main() {}").unwrap_err().contains("in the caller's definition of 'GL_X'"));
    assert!(compile("N", "1\n#error", "void main() {}").unwrap_err().contains("on one line"));
}

#[test]
fn every_float_literal_reads_as_rust_reads_it() {
    let mut random = Random(1);
    for _ in 0..500 {
        let mut digits =
            |most: usize| (0..random.below(most)).map(|_| random.below(10).to_string()).collect::<String>();
        let text = format!("{}.{}", digits(6), digits(7));
        let text =
            format!("{}{}", if text == "." { "0." } else { &text }, random.pick(&["", "", "", "e3", "E-7", "e+1"]));
        assert_eq!(expansion("", &text).parse::<f32>().unwrap(), text.parse::<f32>().unwrap(), "{text}");
    }
}

#[test]
fn a_splice_does_not_join_two_line_breaks_into_one() {
    for (breaks, line) in [("\r\\\n\n", 4), ("\r\\\r\n\n", 4), ("\r\\\n\\\n\n", 5), ("\\\n\r\n", 3)] {
        assert_eq!(vertex().reject(&format!("void main() {{{breaks}missing; }}"), "missing").line, line, "{breaks:?}");
    }
}
