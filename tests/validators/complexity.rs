use shaderlang::{Options, Spec};

use crate::common::{Setup, vertex};
use crate::{numbered, only};

const TOP: &str = "uniform vec4 v; uniform float x; uniform int n; uniform ivec4 w; uniform bool b; uniform mat2 m;";

fn limited(limit: i32) -> Setup {
    only(vertex(), Options::LIMIT_EXPRESSION_COMPLEXITY)
        .spec(Spec::Gles2)
        .resources(|resources| resources.max_expression_complexity = limit)
}

#[track_caller]
fn assert_height(source: &str, height: i32) {
    limited(height).accept(source);
    limited(height - 1).reject(source, "Expression too complex");
}

/// The shader, `main` and its block are three levels over each statement.
#[track_caller]
fn assert_statement(statement: &str, height: i32) {
    assert_height(&format!("{TOP} void main() {{ {statement} }}"), 3 + height);
}

#[test]
fn the_top_levels() {
    assert_height("void main() {}", 2);
    assert_height("void main() { gl_PointSize = 1.0; }", 3);
    for other in ["precision highp int;", "const int k = 1;", "void main();", "invariant gl_Position;", "float;"] {
        assert_height(&format!("{other} void main() {{}}"), 3);
    }
    assert_height("uniform float x; float g = x * x * x; void main() {}", 5);
    assert_height("float idle(float a) { return -a; } void main() {}", 5);
    limited(-1).reject("void main() {}", "the limit is -1");
}

#[test]
fn expressions() {
    for (expression, height) in [
        ("x", 0),
        ("+(+(x))", 0),
        ("sin(1.0 + 2.0 * 3.0)", 0),
        ("-x", 1),
        ("x + x + x", 2),
        ("x * x + x * x", 2),
        ("gl_PointSize += x * x", 2),
        ("x, b ? x : -x", 3),
        ("m[n][0]", 2),
        ("gl_DepthRange.far", 1),
        ("max(x, abs(x))", 2),
        ("v.x", 2),
        ("(-v).x", 2),
        ("v.xy.x", 3),
        ("vec4(v)", 1),
        ("vec4(x, 1, true, x)", 1),
        ("vec2(x, n)", 2),
        ("vec2(-x, n)", 2),
        ("float(n)", 1),
        ("vec4(w)", 1),
        ("vec4(n)", 2),
        ("vec2(w)", 2),
        ("mat2(w)", 2),
        ("ivec2(m)", 2),
    ] {
        assert_statement(&format!("{expression};"), height);
    }
    assert_statement("struct S { int a; float b; }; S(n, -x);", 2);
    assert_statement("struct S { int a; }; struct T { S s; }; T(S(1));", 1);
}

#[test]
fn statements() {
    for (statement, height) in [
        ("float a;", 1),
        ("struct S { int a; };", 1),
        ("float a = x, c = -x;", 3),
        ("{ { return; } }", 2),
        ("if (b) {}", 1),
        ("if (b) -x;", 2),
        ("if (false) { -x; }", 3),
        ("if (b) x; else { x; }", 2),
        ("if (b) x; else if (b) x; else if (!b) x;", 4),
        ("if (b) x; else if (b) x; else -x;", 3),
        ("for (;;) {}", 1),
        ("for (;;) { break; }", 2),
        ("for (int i = n + n; ; ) {}", 2),
        ("for (n + n + n; ; ) {}", 3),
        ("for (; ; -n) {}", 2),
        ("while (!b) continue;", 2),
        ("while (bool c = !b) {}", 3),
        ("do {} while (!!b);", 3),
    ] {
        assert_statement(statement, height);
    }
}

#[test]
fn a_block_of_nothing_has_no_height() {
    assert_statement("{ { { ; const float k = 1.0; precision lowp int; {} } } }", 0);
    assert_statement("{ { const struct S { int a; } s = S(1); } }", 0);
    assert_statement("{ { struct S { int a; }; const S s = S(1); } }", 3);
    assert_statement("{ { 1.0; } }", 2);
}

#[test]
fn chains_and_ladders_are_measured_to_their_ends() {
    assert_statement(&format!("x{};", " + x".repeat(10_000)), 10_000);
    assert_statement(&format!("{}x;", numbered(2000, "if (b) x; else ")), 2000);
}

#[test]
fn the_error_points_at_the_highest_statement() {
    let source = format!("{TOP}\nvoid main() {{\nx + x + x;\nx + x + x + x;\nx;\n}}");
    assert_eq!(limited(4).reject(&source, "6 levels high here, and the limit is 4").line, 4);
}

#[test]
fn a_switch_counts_as_an_if_and_a_member_without_an_instance_as_a_name() {
    for (statement, height) in [("bare", 0), ("named.n", 1), ("switch (bare) { case 0: -bare; }", 3)] {
        let source = format!(
            "#version 300 es\nuniform A {{ int bare; }}; uniform B {{ int n; }} named; void main() {{ {statement}; }}"
        );
        limited(3 + height).spec(Spec::Gles3).accept(&source);
        limited(2 + height).spec(Spec::Gles3).reject(&source, "Expression too complex");
    }
}
