//! What GLSL ES 3.00 and WebGL 2.0 change.

mod expressions;
mod extensions;
mod folding;
mod interface;
mod statements;
mod text;

use shaderlang::Spec;

use crate::common::{self, Setup};

fn vertex() -> Setup {
    common::vertex().spec(Spec::WebGl2)
}

fn fragment() -> Setup {
    common::fragment().spec(Spec::WebGl2).resources(|resources| resources.max_draw_buffers = 4)
}

const TOP: &str = "#version 300 es\nprecision mediump float; struct S { float f; };\n@\nvoid main() {}";
const BODY: &str = "#version 300 es
    precision mediump float; struct S { float f; }; struct A { int a[2]; }; struct T { sampler2D s; float f; };
    uniform sampler2D s, ss[2]; uniform T ts[2]; uniform B { vec4 m; } b; void none() {} float[2] pair() { return float[](1.0, 2.0); }
    void main() { int i; uint u; float f; ivec2 i2; uvec2 u2; vec2 v2; vec3 v3; mat3x2 m32; mat3 m3; float fa[2]; A a;\n@\n; }";
