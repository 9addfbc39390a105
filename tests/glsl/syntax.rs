use shaderlang::{Options, Output, Spec};

use crate::common::{Random, Setup, fragment, vertex};
use crate::{assert_has, assert_lacks, desktop, flat, in_main, translated};

const EVERY_CONSTRUCT: &str = "
    precision mediump float;
    const int COUNT = 2;
    const float GAIN = 1.5, TWICE = GAIN * 2.0;
    struct Lamp { lowp vec3 colour; float cone[COUNT]; };
    uniform Lamp lamps[COUNT];
    uniform sampler2D image;
    varying vec2 place;
    float shade(const in float a, inout vec2 b, out bool c);
    void nothing() { return; }
    float shade(const in float a, inout vec2 b, out bool c) { c = a > 0.0; b.ts *= a; return -a; }
    void main() {
        vec2 at = place;
        bool lit;
        float sum = shade(TWICE, at, lit), weight = 0.25;
        for (int i = 0; i < COUNT; ++i) {
            if (!lit) continue;
            else if (sum > 4.0) { break; }
            else sum += lamps[i].cone[1];
        }
        while (bool low = sum < 1.0) sum++;
        do weight /= 2.0; while (weight > sum);
        for (;;) { { nothing(); } if (lit) discard; }
        for (int a = 0, b = 9; a < b; a++, b--);
        gl_FragColor = texture2D(image, at) * vec4(lamps[0].colour, lit ? sum : weight);
    }";

#[test]
fn every_construct_in_essl() {
    insta::assert_snapshot!(fragment().spec(Spec::Gles2).code(EVERY_CONSTRUCT));
}

#[test]
fn every_construct_in_glsl() {
    insta::assert_snapshot!(fragment().spec(Spec::Gles2).output(Output::Glsl).code(EVERY_CONSTRUCT));
}

#[test]
fn only_needed_parentheses_are_written() {
    for (source, written) in [
        ("x = ((x) + (x * x));", "x = x + x * x;"),
        ("x = (x + x) * x - (x - x);", "x = (x + x) * x - (x - x);"),
        ("x = (x + x) + (x + x);", "x = x + x + (x + x);"),
        ("x = - -x - -1.0 + + +x - - --x;", "x = -(-x) - -1.0 + +(+x) - -(--x);"),
        ("x = (-p).x + (p + p)[1] + (x++);", "x = (-p).x + (p + p)[1] + x++;"),
        ("x = min((x++, x), (x = x));", "x = min((x++, x), x = x);"),
        ("float y = (x++, x); x = u[(x++, 1)].x;", "float y = (x++, x); x = u[(x++, 1)].x;"),
        (
            "x = (x < 1.0 ? true : n > 0) ? (x++, x) : (x = 2.0);",
            "x = (x < 1.0 ? true : n > 0) ? (x++, x) : (x = 2.0);",
        ),
    ] {
        assert_eq!(translated(&desktop().spec(Spec::Gles2), source), written);
    }
}

fn random_float(random: &mut Random, depth: usize) -> String {
    let Some(depth) = depth.checked_sub(1) else { return random.pick(&["x", "p.y", "x++", "--x"]).to_owned() };
    let [a, b] = [(); 2].map(|()| random_float(random, depth));
    match random.below(8) {
        0 => format!("({}({a}))", random.pick(&["-", "+"])),
        1 => format!("(x {} {a})", random.pick(&["=", "-=", "*="])),
        2 => format!("({} ? {a} : {b})", random_bool(random, depth)),
        3 => format!("(vec2({a}, {b}) * x).y"),
        _ => format!("({a} {} {b})", random.pick(&["+", "-", "*", "/", ","])),
    }
}

fn random_bool(random: &mut Random, depth: usize) -> String {
    if depth == 0 || random.below(3) == 0 {
        let op = random.pick(&["<", "<=", ">", ">=", "==", "!="]);
        return format!("({} {op} {})", random_float(random, depth / 2), random_float(random, 0));
    }
    let [a, b] = [(); 2].map(|()| random_bool(random, depth - 1));
    format!("({}({a} {} {b}))", random.pick(&["", "", "!"]), random.pick(&["&&", "||", "^^", "==", "!=", ","]))
}

#[test]
fn the_code_parses_to_the_tree_of_the_source() {
    let setup = vertex().spec(Spec::Gles2);
    let tree = |source: &str| {
        let log = setup.clone().with(Options::INTERMEDIATE_TREE).log(source);
        log.lines().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect::<Vec<_>>()
    };
    let mut random = Random(1);
    for _ in 0..200 {
        let source = in_main(&format!("x = {};", random_float(&mut random, 4)));
        assert_eq!(tree(&setup.code(&source)), tree(&source), "{source}");
    }
}

#[test]
fn floats_read_back_exactly() {
    let mut random = Random(2);
    let edges = [0.0, -0.0, 1.0, 255.0, 256.0, 1e21, f32::MAX, f32::MIN_POSITIVE, 0.1];
    let values = (0..300).map(|_| f32::from_bits(random.next() as u32)).filter(|value| value.is_normal());
    for value in values.chain(edges) {
        let statement = translated(&desktop(), &format!("x = {value:e};"));
        let literal = &statement["x = ".len()..statement.len() - 1];
        assert!(literal.contains(['.', 'e']), "{literal}");
        assert_eq!(literal.parse::<f32>().unwrap().to_bits(), value.to_bits());
    }
}

#[test]
fn constants_are_written_briefly() {
    for (source, written) in [
        ("x = 1e100; x = -1e100;", "x = 3.4028235e+38; x = -3.4028235e+38;"),
        ("int i = -2147483647 - 1, j = -7;", "int i = (-2147483647 - 1); int j = -7;"),
        ("vec3 v = vec3(2, 2, 2);", "vec3 v = vec3(2.0);"),
        ("bvec2 v = bvec2(1, 0);", "bvec2 v = bvec2(true, false);"),
        ("mat2 m = mat2(3, 0, 0, 3);", "mat2 m = mat2(3.0);"),
        ("mat2 m = mat2(3, 3, 3, 3);", "mat2 m = mat2(3.0, 3.0, 3.0, 3.0);"),
    ] {
        assert_eq!(translated(&desktop(), source), written);
    }
}

#[test]
fn every_type_keeps_its_keyword() {
    for keyword in
        "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4 samplerCube".split(' ')
    {
        assert_has(
            &desktop().code(&format!("uniform {keyword} u; void main() {{}}")),
            &format!("uniform {keyword} u;"),
        );
    }
}

#[test]
fn a_const_is_declared_only_if_the_code_names_it() {
    let source = "const float a = 1.0, b = a + 1.0, c = 5.0, d = b * 2.0; x *= b; x += d * 2.0;";
    assert_eq!(translated(&desktop(), source), "const float b = 2.0; x *= b; x += 8.0;");
    let source = "for (const int k = 1; n < 2;) x++;";
    assert_eq!(translated(&desktop().spec(Spec::Gles2), source), "{ for (; n < 2;) { x++; } }");
}

#[test]
fn folding_never_lowers_a_precision() {
    let code = |value: &str| {
        let globals =
            "const highp vec2 k = vec2(1, 2); const lowp float l = 0.5; uniform mediump float m; uniform int n;";
        flat(&vertex().spec(Spec::Gles2), &format!("{globals} void main() {{ mediump float y = m; y = {value}; }}"))
    };
    for value in ["m * k.y", "min(k.y, m)", "vec2(m, k.y).x", "(m > 0.0 ? m : k.y)", "(y *= k.y)", "(m, k.y) * m"] {
        assert_has(&code(value), "const highp float sl_constant = 2.0;");
    }
    assert_has(&code("(k * 2.0)[n]"), "const highp vec2 sl_constant = vec2(2.0, 4.0);");
    for value in ["k.y", "m * (l + l)", "float(n) * k.y", "m * 2.0"] {
        assert_lacks(&code(value), "const");
    }
}

#[test]
fn glsl_asks_for_120_only_when_it_must() {
    let is_120 = |setup: Setup, source: &str| setup.output(Output::Glsl).code(source).starts_with("#version 120\n");
    for source in [
        "invariant gl_Position; void main() {}",
        "invariant varying vec2 v; void main() {}",
        "#pragma STDGL invariant(all)\nvoid main() {}",
        "uniform mat4 m; void main() { mat2 k = mat2(m); }",
        "void f(inout float a[2]) {} void main() {}",
    ] {
        assert!(is_120(vertex(), source), "{source}");
    }
    assert!(!is_120(vertex(), "void f(float a[2], out vec2 b) {} void main() { mat2 k = mat2(mat4(1.0)); }"));
    assert!(is_120(fragment(), "void main() { gl_FragColor = gl_PointCoord.xyxy; }"));
    assert!(!is_120(fragment(), "#pragma STDGL invariant(all)\ninvariant gl_FragColor; void main() {}"));
}

#[test]
fn directives_enable_what_the_code_uses() {
    let setup = fragment().resources(|host| {
        (host.ext_frag_depth, host.arb_texture_rectangle, host.oes_standard_derivatives) = (true, true, true);
    });
    let source = "#extension GL_OES_standard_derivatives : disable\n#extension GL_EXT_frag_depth : require
        uniform sampler2DRect s; void main() { gl_FragDepthEXT = texture2DRect(s, vec2(0)).x; }";
    let directives = |code: &str| code.lines().filter(|line| line.starts_with('#')).collect::<Vec<_>>().join("\n");
    assert_eq!(
        directives(&setup.code(source)),
        "#extension GL_ARB_texture_rectangle : enable\n#extension GL_EXT_frag_depth : require\n\
         #extension GL_OES_standard_derivatives : disable"
    );
    let glsl = setup.output(Output::Glsl).code(source);
    assert_eq!(directives(&glsl), "#extension GL_ARB_texture_rectangle : enable");
    assert_has(&glsl, "gl_FragDepth = ");
}

#[test]
fn unreached_functions_stay_unless_no_driver_would_take_them() {
    let source = "void spare() {} void loop(); void loop() { loop(); } void main() {}";
    assert_eq!(flat(&desktop().spec(Spec::Gles2), source), "void spare() { } void main() { gl_Position = vec4(0.0); }");
}

#[test]
fn long_chains_need_no_stack() {
    let sum = format!("x = x{};", " + x".repeat(20_000));
    let ladder = format!("x = {}x;", "n == 1 ? x : ".repeat(5_000));
    let source = format!("for (int i = 0; i < 1; i++) {{ {sum} {ladder} }}");
    let setup = desktop().with(Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX);
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || translated(&setup, &source));
    assert_eq!(thread.unwrap().join().unwrap(), format!("{{ {sum} {ladder} }}"));
}

#[test]
fn code_past_the_limit_is_an_error() {
    let name = "a".repeat(256);
    let [thousand, all] =
        [("B", "A"), ("C", "B")].map(|(it, part)| format!("#define {it} {}\n", [part; 370].join("+")));
    desktop()
        .reject(&format!("#define A {name}\n{thousand}{all}uniform float A; void main() {{ C; }}"), "bytes of output");
}
