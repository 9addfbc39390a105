use shaderlang::{Precision, Spec};

use crate::common::{fragment, vertex};
use crate::{AT_TOP, check, gles2};

#[test]
fn storage_and_types() {
    check(
        &vertex(),
        AT_TOP,
        &[
            (
                "attribute mat3 m; varying vec2 v[2]; uniform sampler2D s[2]; uniform bool b; const int c = 1; vec2 g;",
                "",
            ),
            ("invariant varying highp float v, w; uniform float;", ""),
            ("attribute int i;", "an attribute cannot have the type 'int'"),
            ("attribute float a[2];", "an attribute cannot have the type 'float[2]'"),
            ("varying bool b;", "a varying cannot"),
            ("struct S { float f; }; varying S s;", "a varying cannot have the type 'S'"),
            ("void v;", "a variable cannot have the type 'void'"),
            ("sampler2D s;", "must be a uniform"),
            ("struct S { sampler2D t; } s;", "must be a uniform"),
            ("const float c;", "needs an initialiser"),
            ("const float c[2];", "a 'const' variable cannot have the type"),
            ("uniform float u; const float c = u; float d = c;", "must be a constant expression"),
            ("uniform float u = 1.0;", "a uniform cannot have an initialiser"),
            ("attribute float a = 1.0;", "an attribute cannot have an initialiser"),
            ("varying float v = 1.0;", "a varying cannot have an initialiser"),
            ("float a[2]; float b[2] = a;", "an array, or a struct that holds one, cannot"),
            ("float f = 1;", "cannot initialise a 'float' with an 'int'"),
            ("in vec4 a, b;", "'attribute' and 'varying' instead"),
            ("invariant uniform float u;", "anything but a varying"),
            ("highp uniform float u;", "out of order"),
            ("const const float c = 1.0;", "repeated"),
            ("void f() { uniform float u; }", "'uniform' : this qualifier cannot be used on a local variable"),
            ("Light l;", "'Light' : no such type"),
            ("float x; x y;", "this is a variable, not a type"),
            ("uniform samplerExternalOES s;", "needs the extension GL_OES_EGL_image_external"),
        ],
    );
    check(&fragment(), AT_TOP, &[("attribute mediump float a;", "only a vertex shader")]);
}

#[test]
fn array_sizes() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("const int n = 2; float a[n * 2 + int(sqrt(4.0))], b[gl_MaxDrawBuffers], c[(2, 3)];", ""),
            ("void f(vec3[9] c, float[2]) {} struct S { float[2] a, b; };", ""),
            ("float a[0];", "greater than zero"),
            ("float a[-1];", "greater than zero"),
            ("float a[2.0];", "and an integer"),
            ("int n = 2; float a[n];", "constant expression"),
            ("float a[missing];", "no such variable"),
            ("void f(float[2] a[2]) {}", "no arrays of arrays"),
        ],
    );
}

#[test]
fn scopes() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("float x; void f() { int x; { bool x; } x = 1; } void g() { x = 1.0; }", ""),
            ("float f(float x) { float f = f(x); return f; } struct S { int i; }; void g() { S S; S.i = 1; }", ""),
            ("float sin; struct cos { float tan; }; float uint, centroid, a__b;", ""),
            ("S; ", "no such type"),
            ("struct S { int i; }; S;", ""),
            ("float x; int x;", "already declares"),
            ("void f(int x) { int x; }", "already declares"),
            ("void f(int x, int x);", "already declares"),
            ("float f; void f() {}", "already declares"),
            ("void f() {} struct f { int i; };", "already declares"),
            ("void f() { float x = x; }", "no such variable"),
            ("float sin; void f() { sin(1.0); }", "this is a variable, not a function"),
        ],
    );
}

#[test]
fn reserved_prefixes_depend_on_the_spec() {
    let declarations =
        ["float @x;", "void @x() {}", "void f(int @x) {}", "struct @x { int i; };", "struct S { int @x; };"];
    for (spec, reserved) in [(Spec::Gles2, 1), (Spec::WebGl, 3), (Spec::CssShaders, 4)] {
        for (index, prefix) in ["gl_", "webgl_", "_webgl_", "css_"].into_iter().enumerate() {
            for declaration in declarations {
                let phrase = if index < reserved { "are reserved" } else { "" };
                check(&vertex().spec(spec), AT_TOP, &[(&declaration.replace('@', prefix), phrase)]);
            }
        }
    }
}

#[test]
fn structs() {
    let five_deep =
        "struct A { int i; }; struct B { A a; }; struct C { B b; }; struct D { C c; }; struct E { D d[2]; };";
    check(&gles2(), AT_TOP, &[(five_deep, "")]);
    check(
        &vertex(),
        AT_TOP,
        &[
            (five_deep, "only 4 deep"),
            ("uniform struct { lowp float a, b[2]; } u; const struct S { int i; } c = S(1);", ""),
            ("struct S { int a; gl_DepthRangeParameters r; int b; }; void f(S s) { s.a + s.b; s.r.far; }", ""),
            ("struct S { int i; float i; };", "already has a field"),
            ("struct S { const int i, j; };", "cannot be used on a field"),
            ("struct S { void v; }; void f(S s) { s.v; }", "a field cannot have the type 'void'"),
            ("struct S { struct T { int i; } t; };", "inside another"),
            ("struct S { S s; };", "no such type"),
        ],
    );
}

#[test]
fn every_field_of_a_large_struct_is_found() {
    let fields: String = (0..40).map(|n| format!("{} f{n};", ["float", "int"][n % 2])).collect();
    let uses: String = (0..40).map(|n| format!("s.f{n} = {};", ["1.0", "1"][n % 2])).collect();
    check(
        &vertex(),
        &format!("struct S {{ {fields} @ }}; void main() {{ S s; {uses} }}"),
        &[("", ""), ("gl_DepthRangeParameters range;", ""), ("bool f39;", "already has a field")],
    );
}

#[test]
fn precision() {
    check(
        &fragment(),
        AT_TOP,
        &[
            ("int i; uniform sampler2D s; lowp float f; precision mediump float; mat2 m;", ""),
            ("float a, b; vec2 c;", "'float' : no precision is set"),
            ("vec2 f();", "no precision is set"),
            ("void f() { precision lowp float; } float x;", "no precision is set"),
            ("precision highp float;", "not supported in fragment shaders"),
            ("highp float f;", "not supported in fragment shaders"),
            ("lowp bool b;", "a 'bool' takes no precision"),
            ("precision lowp vec2;", "only 'float', 'int' and the samplers"),
            ("precision lowp sampler2DRect;", "needs the extension"),
            ("precision const float;", "expected 'lowp'"),
        ],
    );
    check(&fragment().spec(Spec::Gles2), AT_TOP, &[("highp float f;", ""), ("precision highp int;", "not supported")]);
    let source = "uniform int a; precision lowp int; uniform ivec2 b; uniform sampler2D c; precision mediump sampler2D;
        uniform sampler2D d; uniform samplerCube e; void main() { precision highp int; } uniform int f;";
    let precisions: Vec<_> =
        vertex().accept(source).uniforms().iter().map(|uniform| uniform.precision.unwrap()).collect();
    use Precision::{High, Low, Medium};
    assert_eq!(precisions, [High, Low, Low, Medium, Low, Low]);
}

#[test]
fn invariance() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("varying float v; invariant v, gl_Position, gl_PointSize; invariant v;", ""),
            ("invariant v;", "no such variable"),
            ("uniform float u; invariant u;", "can be invariant"),
            ("invariant gl_MaxDrawBuffers;", "can be invariant"),
            ("varying float v; void f() { invariant v; }", "only at the top level"),
            ("varying float v; void f() { v = 1.0; } invariant v;", "before it is used"),
        ],
    );
    check(
        &fragment(),
        AT_TOP,
        &[
            ("invariant gl_FragCoord, gl_PointCoord, gl_FragColor, gl_FragData;", ""),
            ("invariant gl_FrontFacing;", "can be invariant"),
        ],
    );
}

#[test]
fn global_initialisers_that_are_not_constant() {
    let frame = "uniform float u; uniform sampler2D s; attribute float a; float g; float f() { return 1.0; }\n@\nvoid main() {}";
    let forbidden = [
        ("float x = a;", "read an attribute"),
        ("float x = gl_PointSize;", "read a built-in variable"),
        ("float x = f();", "call one of the shader's functions"),
        ("vec4 x = texture2D(s, vec2(0));", "look up a texture"),
        ("float x = g++;", "write to a variable"),
    ];
    check(&vertex(), frame, &forbidden);
    let warned = forbidden.iter().map(|&(source, _)| (gles2(), source)).chain([(vertex(), "float x = sin(u) + g;")]);
    for (setup, source) in warned {
        let log = setup.log(&frame.replace('@', source));
        assert!(log.starts_with("WARNING: 0:2: 'x' : ") && log.lines().count() == 1, "{log}");
    }
}
