use crate::common::vertex;
use crate::{check, gles2};

#[test]
fn syntax_errors_say_what_is_missing() {
    check(
        &gles2(),
        "@",
        &[
            ("void main() { float x = 1.0 }", "'}' : syntax error, expected ';'"),
            ("void main() { float x = (1.0; }", "';' : syntax error, expected ')'"),
            ("void main() { float x = max((1.0), 2.0; }", "expected ')'"),
            ("void main() { vec2 v; v[0; }", "expected ']'"),
            ("void main() { true ? 1; }", "expected ':'"),
            ("void main() { 1 + ; }", "expected an expression"),
            ("void main() { else; }", "expected a statement"),
            ("void main() { if true; }", "expected '('"),
            ("void main() { do {} for; }", "expected 'while'"),
            ("void main() {} 1", "expected a declaration"),
            ("void main() {} }", "'}' : no '{' is open"),
            ("void main() {};", "an empty statement can stand only inside a function"),
            ("float 1;", "expected a name"),
            ("struct S {};", "at least one field"),
            ("struct S { int i; } void main() {}", "'void' : syntax error, expected ';'"),
            ("main() {}", "'main' : a statement can stand only inside a function, and a declaration starts"),
            ("float a; a = 1.0;", "'a' : a statement can stand only inside a function"),
            ("uniform Lights { vec4 colour; };", "GLSL ES 1.00 has no interface blocks"),
            ("vec2 v = { 1.0, 2.0 };", "no lists in braces"),
            ("float a[2][2];", "no arrays of arrays"),
            ("void main() {} float a[2]; int n = a.length();", "GLSL ES 1.00 has no methods"),
            ("float f = (float) 1;", "'(float)' : GLSL ES has no casts; write 'float(...)'"),
            ("void main() {", "a '}' is missing"),
            ("void main() { 1 +", "ends too early, expected an expression"),
            ("void main() { float if; }", "'if' : a keyword cannot be used as a name"),
            ("void main() { float half; }", "'half' : this word is reserved"),
            ("void main() { 5 % 2; }", "use 'mod'"),
            ("void main() { 1 << 2; }", "'<<' : this operator is reserved"),
            ("void main() { 1.0f; }", "'1.0f' : not a valid number; GLSL ES 1.00 has no suffixes"),
            ("void main() { 09; }", "'09' : not a valid number"),
            ("void main() { void inner() {} }", "'inner' : a function can be declared only at the top level"),
            ("float a[];", "an array needs a size"),
            ("void main() { float[2] a; }", "put the size after a variable's name"),
            ("layout(location = 0) in vec4 p;", "'layout' : this qualifier needs '#version 300 es'"),
            ("void main() { \"text\"; }", "no strings"),
            ("void main() { $x; }", "'$' : this character is not in the GLSL ES character set"),
            ("void main() { \\ }", "backslash"),
            ("void main() {} /*/", "no '*/'"),
        ],
    );
}

/// The body of `main`, on one line.
fn body(statements: &str) -> String {
    let code =
        gles2().code(&format!("uniform bool p, q; uniform float a, b; void main() {{ float x, y; {statements} }}"));
    let words: Vec<_> = code.split("float y;").nth(1).unwrap().split_whitespace().collect();
    words[..words.len() - 1].join(" ")
}

#[test]
fn an_else_joins_the_nearest_if() {
    assert_eq!(body("if (p) if (q) x++; else y++;"), body("if (p) { if (q) { x++; } else { y++; } }"));
    assert_eq!(body("if (p) while (q) if (q) x++; else y++;"), body("if (p) { while (q) { if (q) x++; else y++; } }"));
    assert_eq!(
        body("if (p) while (q) x++; else while (q) if (p) y++;"),
        body("if (p) { while (q) x++; } else { while (q) { if (p) y++; } }")
    );
    assert_eq!(body("if (p) x++; else for (;;) y++;"), body("if (p) { x++; } else { for (;;) { y++; } }"));
}

#[test]
fn operators_group_by_precedence() {
    for (flat, grouped) in [
        ("x = a + b * a - b / a;", "x = ((a + (b * a)) - (b / a));"),
        ("x = y += -a * b;", "x = (y += ((-a) * b));"),
        ("p || q ^^ p && a < b == q;", "p || (q ^^ (p && ((a < b) == q)));"),
        ("x = p ? a : q ? b : a + b;", "x = (p ? a : (q ? b : (a + b)));"),
        ("p || q ? x = a, y : y = b;", "(p || q) ? ((x = a), y) : (y = b);"),
        ("x = a, y = - x++;", "(x = a), (y = (-(x++)));"),
    ] {
        assert_eq!(body(flat), body(grouped));
    }
    assert_ne!(body("x = a - b - a;"), body("x = a - (b - a);"));
}

#[test]
fn statements() {
    check(
        &gles2(),
        "struct S { float f; }; bool test() { return true; } void main() { @ }",
        &[
            (";;{}{;}", ""),
            ("S; float; float, a; if (true) S; else S;", ""),
            ("S, a, b[2], c = S(1.0); a = c; if (true) S, d; else S, d; for (S;;) {} for (S, e;;) e = a;", ""),
            ("S, S, a; S.f = a.f;", ""),
            ("float a; true ? a : S, a;", "this is a type, not a variable"),
            ("for (;;) break; for (test(); ; ) continue;", ""),
            ("while (bool b = test()) { b = false; }", ""),
            ("for (int i = 0, j = 1; bool b = i < j; i++, j--) {}", ""),
            ("do int i = 1; while (test()); int i;", ""),
            ("if (test()) int i; else int i; int i;", ""),
            ("for (int i = 0; i < 1; i++) { { int i; } }", ""),
            ("for (int i = 0; i < 1; i++) { int i; }", "already declares"),
            ("while (bool b = test()) bool b;", "already declares"),
            ("for (int i = 0; i < 1; i++) {} i;", "no such variable"),
            ("do { bool b; } while (b);", "no such variable"),
            ("for (; S; ) {}", "this is a type, not a variable"),
            ("if (1) {}", "'if' : the condition must be a 'bool', not an 'int'"),
            ("while (bvec2(true)) {}", "'while' : the condition"),
            ("for (; float f = 1.0; ) {}", "'for' : the condition"),
            ("do {} while (0);", "the condition"),
            ("break;", "inside a loop"),
            ("for (;;) {} continue;", "inside a loop"),
            ("discard;", "only a fragment shader"),
        ],
    );
}

#[test]
fn names_of_every_length_are_told_apart() {
    let names: Vec<_> = (1..=40).flat_map(|len| ["a", "Z", "_"].map(|last| "n".repeat(len) + last)).collect();
    let source: String = names.iter().map(|name| format!("uniform float {name};")).collect();
    let translation = vertex().accept(&(source + "void main() {}"));
    assert!(translation.uniforms().iter().map(|uniform| &uniform.name).eq(&names));
}
