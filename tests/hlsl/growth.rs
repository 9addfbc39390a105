//! The code of a long chain is linear and flat.

use super::*;

/// The deepest that brackets of any kind nest.
fn depth(code: &str) -> i32 {
    let steps = code.bytes().map(|byte| i32::from(b"({[".contains(&byte)) - i32::from(b")}]".contains(&byte)));
    steps.scan(0, |depth, step| Some(std::mem::replace(depth, *depth + step))).max().unwrap()
}

#[test]
fn chains_and_ladders_stay_flat() {
    const LINKS: usize = 10_000;
    for (start, link, end) in [
        ("bool e = b", " && next() > x || b", ";"),
        ("x = x", " + next()", ";"),
        ("x++", ", x++", ";"),
        ("v.xy = u.xy", " * m * 2.0", ";"),
        ("x = ", "b ? next() : ", "x;"),
        ("x = ", "b && next() > 0.0 ? x : ", "x;"),
        ("", "if (b && next() > 0.0) x++; else ", "x--;"),
    ] {
        let code = model_3().code(&shader("", &format!("{start}{}{end}", link.repeat(LINKS))));
        assert!((LINKS..LINKS * 300).contains(&code.len()), "{link}: {} bytes", code.len());
        assert!(depth(&code) < 20, "{link}: {} deep", depth(&code));
    }
}

#[test]
fn a_chain_may_initialise_a_global() {
    let code = model_4().code(&shader(&format!("bool e = b{};", " && next() > x".repeat(20_000)), ""));
    assert_eq!(code.matches("if (").count(), 20_000);
}

#[test]
fn nesting_copies_no_operand() {
    for (open, close) in [("int((a[", "] *= m).x)"), ("int(v[", "]++)"), ("int(texture2D(s[", "], u.xy).x)")] {
        let statement = format!("int i = {}k{};", open.repeat(40), close.repeat(40));
        let code = model_4().code(&shader("vec2 a[2]; uniform sampler2D s[2];", &statement));
        assert!(code.len() < 10_000, "{open}: {} bytes", code.len());
    }
}

#[test]
fn splitting_loops_adds_a_bounded_depth() {
    let header = "for (int i = 0; i < 300; i++) ";
    let nest = format!("{}x++;", header.repeat(3));
    let code = body(&model_3(), "", &format!("{}{{ {} }}", header.repeat(20), nest.repeat(10)));
    assert_eq!(code.matches("for (int _").count(), 15);
}

#[test]
fn a_long_path_on_every_line_meets_the_limit() {
    let (path, source) = ("p".repeat(1 << 16), shader("", &"x++;".repeat(100_000)));
    let options =
        shaderlang::Options::OBJECT_CODE | shaderlang::Options::LINE_DIRECTIVES | shaderlang::Options::SOURCE_PATH;
    let error =
        model_3().compiler().compile_strings([path.as_bytes(), source.as_bytes()], options).cloned().unwrap_err();
    assert_has(&error.to_string(), "bytes of output");
}
