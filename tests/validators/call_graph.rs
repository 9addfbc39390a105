use shaderlang::{Options, Spec};

use crate::common::{Random, Setup, fragment, vertex};
use crate::{numbered, only};

fn limited(setup: Setup, limit: i32) -> Setup {
    only(setup, Options::LIMIT_CALL_STACK_DEPTH).resources(|resources| resources.max_call_stack_depth = limit)
}

#[track_caller]
fn assert_depth(setup: Setup, source: &str, depth: i32) {
    limited(setup.clone(), depth + 1).accept(source);
    limited(setup, depth).reject(source, "call stack too deep");
}

#[test]
fn main_needs_a_body() {
    assert_eq!(vertex().reject("void other() {}\n\n", "'main'").line, 3);
    assert_eq!(vertex().reject("\nvoid main();\nvoid other() { main(); }", "'main'").line, 2);
    limited(vertex(), 256).reject("void other() {}", "'main'");
    fragment().reject("precision mediump float;", "'main'");
}

#[test]
fn only_reached_functions_need_a_body() {
    let log = vertex().log("void f();\nvoid g() {\n f(); f();\n}\nvoid main() { g(); f(); }");
    assert_eq!(log, "ERROR: 0:3: 'f' : this function is called but never defined\n");
    vertex().accept("void f(); void g() { f(); } void main() {}");
    limited(vertex(), 256).accept("void f(); void g() { f(); } void main() {}");
    vertex().spec(Spec::Gles2).reject("float f(); float x = f(); void main() {}", "never defined");
}

#[test]
fn recursion_is_shown_as_its_cycle() {
    let source = "void b();\nvoid a() { b(); }\nvoid b() { a(); }\nvoid main() { a(); }";
    assert_eq!(vertex().reject(source, "Function recursion detected: 'a' -> 'b' -> 'a'").line, 3);
    vertex().reject("void main() { if (false) main(); }", "'main' -> 'main'");
    let source = "void main(); float f() { main(); return 1.0; } float x = f(); void main() {}";
    vertex().spec(Spec::Gles2).reject(source, "Function recursion detected: global initialisers");
}

#[test]
fn a_long_cycle_is_shown_by_its_ends() {
    let source = format!(
        "void f100(); void f0() {{ f100(); }} {} void main() {{ f0(); }}",
        numbered(100, "void f@() { f$(); }")
    );
    vertex().reject(&source, "'f0' -> 'f100' -> 'f99' -> 'f98' -> (94 more) -> 'f3' -> 'f2' -> 'f1' -> 'f0'");
}

#[test]
fn unreached_recursion_fails_only_under_the_limit() {
    let source = "void spin() { spin(); } void calls_spin() { spin(); } void main() {}";
    assert!(!vertex().code(source).contains("spin"));
    limited(vertex(), 256).reject(source, "Function recursion detected");
}

#[test]
fn depth_must_be_below_the_limit() {
    assert_depth(vertex(), "void main() {}", 1);
    assert_depth(vertex(), "float f(float x) { return x; } void main() { f(f(f(sin(gl_PointSize)))); }", 2);
    assert_depth(vertex(), "void a() {} void b() { a(); } void uncalled() { b(); } void main() {}", 3);
    assert_depth(vertex(), "void a() {} void b() { a(); } void main() { a(); b(); }", 3);
    let lookup = "uniform sampler2D s; void f() { texture2D(s, vec2(0)); } void main() { f(); }";
    assert_depth(fragment(), lookup, 3);
    limited(fragment(), 3).reject(lookup, "'main' -> 'f' -> '<texture lookup>' has depth 3");
    limited(vertex(), i32::MIN).reject("void main() {}", "call stack too deep");
    limited(vertex(), i32::MAX).accept("void main() {}");
}

#[test]
fn a_long_chain_of_diamonds_is_measured_exactly() {
    let source = format!("void f0() {{}} {} void main() {{ f5000(); }}", numbered(5000, "void f@() { f$(); f$(); }"));
    assert_depth(vertex(), &source, 5002);
}

#[test]
fn depth_is_the_longest_path_of_any_graph() {
    let mut random = Random(1);
    for _ in 0..100 {
        let (mut source, mut depths) = (String::new(), Vec::new());
        for function in 0..1 + random.below(12) {
            let callees: Vec<usize> = (0..function).filter(|_| random.below(3) == 0).collect();
            depths.push(1 + callees.iter().map(|&callee| depths[callee]).max().unwrap_or(0));
            let calls: String = callees.iter().map(|callee| format!("f{callee}(); ")).collect();
            // Callers come first, so that the order of definition is no help.
            source = format!("void f{function}() {{ {calls}}}\n{source}");
        }
        let source = format!("void main() {{}} {}{source}", numbered(depths.len(), "void f$();"));
        assert_depth(vertex(), &source, depths.into_iter().max().unwrap());
    }
}
