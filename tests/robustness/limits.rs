//! Each limit, on both sides of its boundary.

use shaderlang::{Options, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::{nested, numbered};

fn validating() -> Setup {
    Setup { options: Options::empty(), ..vertex().spec(Spec::Gles2) }
}

/// `make(largest)` is accepted, and `make(largest + 1)` fails with `message`, which the manual lists.
#[track_caller]
fn boundary(setup: &Setup, largest: usize, message: &str, make: impl Fn(usize) -> String) {
    let mut compiler = setup.compiler();
    assert!(compiler.compile(make(largest), setup.options).is_ok(), "{}", compiler.log());
    assert!(compiler.compile(make(largest + 1), setup.options).is_err());
    assert!(compiler.log().ends_with(&format!(": limit exceeded: more than {message}\n")), "{}", compiler.log());
    assert_eq!(compiler.diagnostics().len(), 1);
    assert_documented(message);
}

#[track_caller]
fn assert_documented(message: &str) {
    let (value, measure) = message.split_once(' ').unwrap();
    let manual = include_str!("../../docs/limits.md").replace([',', '`'], "").to_lowercase();
    assert!(manual.contains(&format!("| {measure} | {value} |")), "docs/limits.md lacks {message}");
}

#[test]
fn source_bytes() {
    boundary(&validating(), 4 << 20, "4194304 bytes of source", |n| {
        format!("void main() {{}}//{}", "x".repeat(n - 16))
    });
}

#[test]
fn token_length() {
    boundary(&validating(), 256, "256 characters in a token", |n| format!("float {}; void main() {{}}", "x".repeat(n)));
    boundary(&validating(), 256, "256 characters in a token", |n| {
        format!("#define A {}\nvoid main() {{}}", "0".repeat(n))
    });
}

#[test]
fn token_length_where_the_spec_allows_more() {
    let (setup, name) =
        (validating().spec(Spec::WebGl2), |n: usize| format!("float {}; void main() {{}}", "x".repeat(n)));
    setup.accept(&name(1024));
    setup.reject(&name(1025), "more than 1024 characters in a token");
}

#[test]
fn tokens() {
    let message = "1048576 tokens after macro expansion";
    boundary(&validating(), 1 << 20, message, |n| format!("void main() {{{}}}", ";".repeat(n - 6)));
    boundary(&validating(), 1023, message, |n| {
        format!("#define A {}\nvoid main() {{{}}}", ";".repeat(1024), "A ".repeat(n))
    });
}

#[test]
fn macros_that_double() {
    boundary(&validating(), 20, "4194304 tokens copied while expanding macros", |n| {
        format!("#define M0\n{}M{n} void main() {{}}", numbered(n, "#define M@ M$ M$\n").replace("M1 M0 M0", "M1 M0"))
    });
}

#[test]
fn macro_nesting() {
    let message = "256 levels of nested macros";
    boundary(&validating(), 255, message, |n| {
        format!("#define M0\n{}M{n} void main() {{}}", numbered(n, "#define M@ M$\n"))
    });
    boundary(&validating(), 256, message, |n| format!("#define F(x) x\n{} void main() {{}}", nested(n, "F(", "", ")")));
}

#[test]
fn conditional_nesting() {
    boundary(&validating(), 4096, "4096 levels of nested #if", |n| nested(n, "#if 1\n", "void main() {}", "\n#endif"));
}

#[test]
fn nesting() {
    let message = "256 levels of nested statements and expressions";
    let in_main = |text: String| format!("void main() {{ vec2 v; {text}; }}");
    boundary(&validating(), 255, message, |n| in_main(nested(n, "{", "", "}")));
    boundary(&validating(), 255, message, |n| in_main(nested(n, "(", "v", ")")));
    boundary(&validating(), 255, message, |n| in_main(nested(n, "v = ", "v", "")));
    boundary(&validating(), 255, message, |n| in_main(nested(n, "", "v", ".yx")));
    boundary(&validating(), 256, message, |n| format!("#if {}\n#endif\nvoid main() {{}}", nested(n, "(", "1", ")")));
}

#[test]
fn struct_nesting() {
    boundary(&validating(), 63, "64 levels of nested structs", |n| {
        format!("struct S0 {{ int i; }}; {} void main() {{}}", numbered(n, "struct S@ { S$ s; };"))
    });
}

#[test]
fn type_size() {
    let message = "16777216 scalars in one type";
    boundary(&validating(), 1 << 20, message, |n| format!("uniform mat4 a[{n}]; void main() {{}}"));
    boundary(&validating(), 1 << 23, message, |n| format!("struct S {{ int a[{n}], b[{n}]; }}; void main() {{}}"));
}

#[test]
fn comparing_constants() {
    boundary(&validating(), 20, "4194304 fields of constant structs compared", |n| {
        let levels = numbered(n, "struct S@ { S$ a, b; }; const S@ c@ = S@(c$, c$);");
        format!("struct S0 {{ int i; }}; const S0 c0 = S0(1); {levels} void main() {{ c{n} == c{n}; }}")
    });
}

#[test]
fn reflection_entries() {
    boundary(&validating().with(Options::ATTRIBUTES_UNIFORMS), 1 << 16, "65536 entries in a list of variables", |n| {
        format!("uniform struct S {{ int i; }} s[{n}]; void main() {{}}")
    });
}

#[test]
fn output_bytes() {
    let name = "x".repeat(256);
    let uses = |n: usize| {
        format!("#define X {name}\n#define A {}\nvoid main() {{ int X; {} }}", "X;".repeat(1000), "A ".repeat(n))
    };
    boundary(&validating().with(Options::OBJECT_CODE), 128, "33554432 bytes of output", uses);
}

/// Where the boundary lies depends on the size of each node, so these keep a little away from it.
#[test]
fn bytes_of_nodes() {
    let message = "150994944 bytes of nodes after rewriting";
    let setup = validating().with(Options::OBJECT_CODE).settings(|it| {
        (it.initialize_uninitialized_locals, it.dont_use_loops_to_initialize_variables) = (true, true);
    });
    let zeroed = |n: usize| format!("void main() {{\nint a[{n}];\n}}");
    setup.accept(&zeroed(800_000));
    for length in [1_000_000, 1 << 24] {
        assert_eq!(setup.reject(&zeroed(length), message).line, 2);
    }
    assert_documented(message);

    // The host's resources multiply as well.
    let colours = "#extension GL_EXT_draw_buffers : enable\nvoid main() { gl_FragColor = vec4(1.0); }";
    let setup = fragment().today().resources(|host| (host.ext_draw_buffers, host.max_draw_buffers) = (true, i32::MAX));
    setup.reject(colours, message);
}

#[test]
fn locations() {
    let setup = fragment().spec(Spec::Gles3).resources(|host| host.max_draw_buffers = i32::MAX);
    boundary(&setup, 65535, "65536 locations of inputs or outputs", |n| {
        format!("#version 300 es\nlayout(location = {n}) out lowp vec4 colour; void main() {{}}")
    });
}

#[test]
fn messages() {
    let errors = |n: usize| validating().log(&format!("void main() {{ {} }}", numbered(n, "{ missing@; }")));
    assert!(errors(100).lines().all(|line| line.ends_with("no such variable")));
    assert_eq!(errors(5000), errors(100) + "ERROR: 0:1: limit exceeded: more than 100 errors\n");
    let warnings = validating().log(&format!("{}void main() {{}}", "#pragma unknown\n".repeat(5000)));
    assert_eq!(
        warnings.lines().skip(100).collect::<Vec<_>>(),
        ["WARNING: 0:101: limit exceeded: more than 100 warnings"]
    );
    assert_documented("100 errors");
    assert_documented("100 warnings");
}

#[test]
fn names_that_share_a_hash_stay_apart() {
    let source = numbered(70_000, "int a_prefix_that_fills_the_head_@ = $;")
        + "void main() { a_prefix_that_fills_the_head_69999++; }";
    validating().accept(&source);
    validating().reject(&(source + "int a_prefix_that_fills_the_head_67000;"), "already declares");
}
