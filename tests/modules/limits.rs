//! Large shaders give a module or name a limit.

use common::numbered;

use super::*;

fn main_with(body: &str) -> String {
    es300(&format!("uniform float x; float f() {{ return colour.x++; }} void main() {{ {body} }}"))
}

#[test]
fn nesting_has_a_limit_that_the_callers_stack_does_not_bear() {
    let nested = |depth: usize| main_with(&format!("{} colour.x = x;", "if (x > 0.0) ".repeat(depth)));
    for output in OUTPUTS {
        let check = move || {
            fragment(output).accept(&nested(60));
            fragment(output).reject(&nested(61), "more than 60 levels of nested branches");
            let switches =
                format!("{} break; {}", "switch (int(x)) { case 0: f(); case 1: ".repeat(21), "}".repeat(21));
            fragment(output).reject(&main_with(&switches), "more than 60 levels of nested branches");
        };
        std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
    }
}

#[test]
fn ladders_and_chains_of_any_length_stay_shallow() {
    for body in [
        numbered(300, "if (x < @.0) colour.x = @.0; else ") + "discard;",
        format!("colour.x = {} 0.0;", numbered(300, "x < @.0 ? f() : ")),
        format!("colour.x = {} x;", numbered(3000, "x * @.0 + ")),
        format!("colour.x = float({} true);", numbered(300, "f() < @.0 && ")),
        format!("colour.x = {} x {};", "mod(vec2(".repeat(50), ").x, 3.0)".repeat(50)),
    ] {
        let code = fragment(Output::Wgsl).code(&main_with(&body));
        assert!(code.lines().all(|line| line.len() < 2000 && !line.starts_with(&" ".repeat(40))));
    }
}

#[test]
fn an_array_costs_the_same_at_any_length() {
    let size = |length: usize| {
        let source =
            es300(&format!("uniform bool a[{length}]; void main() {{ bool b[{length}] = a; colour = vec4(a == b); }}"));
        fragment(Output::Wgsl).code(&source).len()
    };
    assert_eq!(size(100), size(999));
}

#[test]
fn what_would_multiply_names_its_limit() {
    let setup = fragment(Output::Wgsl).spec(Spec::Gles3);
    let doubling = format!("struct S0 {{ float x; }}; {} S20 a, b;", numbered(20, "struct S@ { S$ p, q; };"));
    setup.reject(&es300(&format!("{doubling} void main() {{ colour = vec4(a == b); }}")), "nodes in a module");
    let maps = |count: usize, rest: &str| es300(&format!("uniform sampler2D maps[{count}]; {rest}"));
    setup.reject(
        &maps(257, "void main() { colour = texture(maps[0], vec2(0)); }"),
        "256 buffers, textures or locations",
    );
    setup.reject(&maps(128, "void f(sampler2D each[128]) {} void main() { f(maps); }"), "255 parameters");
    setup.reject(&es300("float a[40000]; void main() { colour.x = a[0]; }"), "elements of an array in WGSL");
    setup.reject(&es300("in vec4 a[300]; void main() { colour = a[0]; }"), "256 buffers, textures or locations");
}

#[test]
fn what_spirv_cannot_count_names_its_limit() {
    let setup = fragment(Output::SpirV).spec(Spec::Gles3);
    setup.reject(&main_with(&format!("colour.x = float[](x{})[int(x)];", ",x".repeat(65533))), "32767 arguments");
    let globals = format!("{} void main() {{ {} }}", numbered(65536, "int g@;"), numbered(65536, "g@;"));
    setup.reject(&es300(&globals), "60000 global variables");
}

#[test]
fn what_naga_would_take_too_long_over_names_its_limit() {
    let setup = fragment(Output::Msl).spec(Spec::Gles3);
    let calls = format!("{} void f() {{}} void main() {{ {} }}", numbered(9000, "int g@;"), numbered(9000, "g@; f();"));
    setup.reject(&es300(&calls), "globals of a module times its functions and calls");
    let loops = main_with(&"for (int i = 0; i < 2; i++) f();".repeat(3000));
    setup.reject(&loops, "loops of each function times its nodes");
    fragment(Output::Wgsl).accept(&loops);
    let doubling = format!("struct S0 {{ float x; }}; {}", numbered(18, "struct S@ { S$ p, q; };"));
    let holders = numbered(100, "struct T@ { S18 s; } t@; t@;");
    setup.reject(&es300(&format!("{doubling} void main() {{ {holders} }}")), "nodes in a module");
}
