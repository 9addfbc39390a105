use shaderlang::Spec;

use crate::common::{Setup, vertex};

fn checked() -> Setup {
    vertex().spec(Spec::Gles2).settings(|it| it.reject_webgl_shaders_with_undefined_behavior = true)
}

fn shader(body: &str) -> String {
    format!("uniform bool u; bool g = true; void set(out bool b) {{}} void get(bool b) {{}} void main() {{ {body} }}")
}

#[test]
fn a_loop_that_plainly_never_ends_is_rejected() {
    for body in [
        "for (;;) {}",
        "while (1 < 2) { if (u) continue; }",
        "do {} while (true);",
        "while (g) get(g);",
        "while (bool b = true) {}",
        "bool go = !false; for (; go;) { bool go = true; go = false; }",
        "for (;;) { for (;;) break; }",
        "if (u) return; for (;;) {} return;",
        "for (;;) { for (;;) {} break; }",
    ] {
        checked().reject(&shader(body), "this loop never ends");
        vertex().spec(Spec::Gles2).accept(&shader(body));
    }
}

#[test]
fn a_loop_with_a_way_out_is_accepted() {
    for body in [
        "for (;;) { if (u) break; }",
        "while (true) { while (u) return; }",
        "do {} while (false);",
        "while (u) {}",
        "bool go = u; while (go) {}",
        "bool go = true; while (go) go = u;",
        "while (g) set(g);",
    ] {
        checked().accept(&shader(body));
    }
}

#[test]
fn external_samplers_may_not_form_an_array() {
    let setup = checked().resources(|it| it.oes_egl_image_external = true);
    let source = |declaration: &str| format!("{declaration} void main() {{}}");
    setup.accept(&source("uniform samplerExternalOES a; uniform sampler2D b[2];"));
    for declaration in ["uniform samplerExternalOES a[1];", "struct S { samplerExternalOES a[2]; };"] {
        setup.reject(&source(declaration), "'a' : an array of 'samplerExternalOES'");
    }
}

#[test]
fn a_break_in_a_switch_is_not_the_loops() {
    let source = |rest: &str| format!("#version 300 es\nvoid main() {{ for (;;) {{ switch (1) {{ case 1: {rest} }} }}");
    let setup = checked().spec(Spec::WebGl2);
    setup.reject(&source("break; }"), "'for' : this loop never ends");
    setup.accept(&source("break; } break;"));
    setup.accept(&source("return; }"));
}
