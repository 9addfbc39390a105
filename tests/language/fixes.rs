use shaderlang::{Diagnostic, Spec};

use crate::common::{Setup, fragment};

const FRAME: &str = "precision mediump float; uniform sampler2D s; float half_of(float x) { return x / 2.0; }
#define TWO 2
void main() { int n; float t; vec2 p; vec3 c; vec4 v; @ }";

/// Applies each fix until the shader is accepted, and gives what then stands at the frame's `@`.
#[track_caller]
fn mended(setup: &Setup, frame: &str, text: &str) -> String {
    let mut source = frame.replace('@', text);
    for _ in 0..4 {
        let Err(error) = setup.compiler().compile(&source, setup.options).map(drop) else {
            let (before, after) = frame.split_once('@').unwrap();
            return source[before.len()..source.len() - after.len()].to_owned();
        };
        let fix = error.diagnostics()[0].fix.clone().and_then(|fix| fix.replacement);
        let fix = fix.unwrap_or_else(|| panic!("no replacement for {error} in {source}"));
        source.replace_range(fix.place.range, &fix.text);
    }
    panic!("still rejected: {source}");
}

fn first_error(setup: &Setup, source: &str) -> Diagnostic {
    setup.reject(source, "")
}

#[test]
fn replacements_mend_the_shader() {
    for (wrong, right) in [
        ("float x = 1;", "float x = 1.0;"),
        ("t = t * 2 - -3 / t + 0;", "t = t * 2.0 - -3.0 / t + 0.0;"),
        ("t *= n; t = 0x10;", "t *= float(n); t = float(0x10);"),
        ("t = n * n + 1 - t;", "t = float(n * n + 1) - t;"),
        ("if (t < -n++) t = (n + 1) * t;", "if (t < float(-n++)) t = (float(n + 1)) * t;"),
        ("c = vec4(1.0, /* c */ c);", "c = vec4(1.0, /* c */ c).xyz;"),
        ("p = v * t + v; t = (v + v).zyx;", "p = (v * t + v).xy; t = (v + v).zyx.x;"),
        ("gl_FragColor = c; v = c.xy; c = t;", "gl_FragColor = vec4(c, 1.0); v = vec4(c.xy, 0.0, 1.0); c = vec3(t);"),
        ("t = pow(t, 2) + half_of(n);", "t = pow(t, 2.0) + half_of(float(n));"),
        ("float3 a = lerp(c, c, frac(t));", "vec3 a = mix(c, c, fract(t));"),
        ("float4x4 m; v = texture(s, p);", "mat4 m; v = texture2D(s, p);"),
        ("t = normalise(p).x\n t++;", "t = normalize(p).x;\n t++;"),
    ] {
        assert_eq!(mended(&fragment(), FRAME, wrong), right);
    }
    let setup = fragment().spec(Spec::WebGl2);
    assert_eq!(
        mended(
            &setup,
            "#version 300 es\nprecision lowp float; uniform sampler2D s; @",
            "varying vec2 p; void main() { texture2D(s, p); uint u = 1; }"
        ),
        "in vec2 p; void main() { texture(s, p); uint u = 1u; }"
    );
}

#[test]
fn advice_stands_in_where_no_one_change_will_do() {
    for (wrong, advice) in [
        ("t *= TWO;", "write 'float(...)'"),
        ("t = saturate(t);", "that is HLSL; in GLSL write 'clamp(x, 0.0, 1.0)'"),
        ("t = tanh(t);", "start the shader with '#version 300 es'"),
        ("for (int i = 0; i < n; i++) {}", "loop to a constant bound, and leave early with 'if (i >= count) break;'"),
    ] {
        let fix = first_error(&fragment(), &FRAME.replace('@', wrong)).fix.unwrap();
        assert_eq!((fix.description.as_str(), fix.replacement), (advice, None));
    }
    for (wrong, advice) in
        [("void main() { gl_FragColor; }", "declare an output"), ("int inverse();", "call the built-in one")]
    {
        let fix = first_error(&fragment().spec(Spec::WebGl2), &format!("#version 300 es\n{wrong}")).fix.unwrap();
        assert!(fix.description.contains(advice), "{fix:?}");
    }
}

#[test]
fn other_places_are_shown() {
    for (marked, message) in [
        ("void main() { f(); } void ^f() {}", "it is defined below, here"),
        ("int ^a; int a;", "first declared here"),
        ("struct ^S { int a; }; int S;", "first declared here"),
        ("struct S { int ^a, a; };", "first declared here"),
        ("void ^f() {} void f() {}", "first declared here"),
        ("void main() ^{ if (true) {} ", "this '{' is still open"),
        ("void f() ^{ {} void main() {}", "this '{' is still open"),
    ] {
        let related = first_error(&fragment(), &marked.replace('^', "")).related;
        let found: Vec<_> = related.iter().map(|other| (other.message.as_str(), other.place.range.start)).collect();
        assert_eq!(found, [(message, marked.find('^').unwrap())], "{marked}");
    }
}
