use crate::common::vertex;
use crate::{AT_TOP, check};

#[test]
fn headers() {
    check(
        &vertex(),
        AT_TOP,
        &[
            (
                "void f(void); void f() {} void g(const in lowp int, out float x, inout vec2 y[2], sampler2D s) { f(void); }",
                "",
            ),
            ("void f() {} void f();", ""),
            ("struct S { int i; } f() { return S(1); } void g(struct T { int i; } t) { T u = t; }", ""),
            ("void f(); void f();", "already has a prototype"),
            ("void f() {} void f() {}", "already has a body"),
            ("void f(int a); int f(int b) { return b; }", "another return type"),
            ("void f(int a); void f(out int a) {}", "other qualifiers"),
            ("void f(void x);", "only alone"),
            ("void f(void, int);", "only alone"),
            ("void f(int, void);", "only alone"),
            ("void f(const out int x);", "'const' : this qualifier cannot be used on an 'out' or 'inout' parameter"),
            ("void f(uniform int x);", "cannot be used on a parameter"),
            ("void f(in const int x);", "out of order"),
            ("void f(inout sampler2D s);", "an 'in' parameter"),
            ("const int f();", "a function's result"),
            ("sampler2D f();", "a function's result cannot have the type 'sampler2D'"),
            ("struct A { int a[2]; }; A f();", "a function's result cannot"),
            ("float sin(float x) { return x; }", "a built-in function has this name"),
        ],
    );
    check(
        &vertex(),
        "@",
        &[("int main() { return 0; }", "must take no parameters"), ("void main(int i) {}", "must take no")],
    );
}

#[test]
fn returns() {
    check(
        &vertex(),
        AT_TOP,
        &[
            ("void f() { return; } int g(bool b) { if (b) return 1; }", ""),
            ("int f() {}", "has no 'return'"),
            ("int f() { return; }", "must return an 'int'"),
            ("int f() { return 1.0; }", "returns an 'int', not a 'float'"),
            ("void f() {} void g() { return f(); }", "cannot return a value"),
            ("int f() { return missing; }", "no such variable"),
        ],
    );
}

#[test]
fn a_call_takes_the_overload_with_exactly_its_types() {
    let frame = "struct S { int i; }; struct T { int i; };
        int f(int a) { return a; } vec2 f(float a) { return vec2(a); } bool f(S a) { return true; }
        mat2 f(int a[2]) { return mat2(1); } vec3 f(int a[3]); vec3 f(int a[3]) { return vec3(1); }
        ivec2 sin(int a) { return ivec2(a); }
        void main() { int two[2], three[3], four[4]; @; }";
    check(
        &vertex(),
        frame,
        &[
            ("int a = f(1); vec2 b = f(1.0); bool c = f(S(1)); mat2 d = f(two); vec3 e = f(three)", ""),
            ("ivec2 a = sin(1); float b = sin(1.0)", ""),
            ("f(T(1))", "'f' : no overload takes (T)"),
            ("f(four)", "no overload takes (int[4])"),
            ("f()", "no overload takes ()"),
            ("f(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)", "int, ...)"),
            ("f(int)", "expected an expression, not a type"),
            ("g(1); g(2)", "'g' : no such function"),
            ("f + 1", "this is a function, not a variable"),
        ],
    );
    check(&vertex(), "@", &[("void f(Missing m) {} void main() { f(1); }", "no such type")]);
}
