use shaderlang::Spec;

use super::{BODY, TOP, fragment, vertex};
use crate::{check, common};

#[test]
fn the_version_stands_alone_on_the_first_line() {
    check(
        &vertex(),
        "@\nvoid main() {}",
        &[
            ("#version 300 es", ""),
            (" # version 300 es // fine", ""),
            ("\n#version 300 es", "must be the first line"),
            ("/* */#version 300 es", "must be the first line"),
            ("#version 300", "expected 'es'"),
            ("#version 300 core", "expected 'es'"),
            ("#version 300 es 1", "the end of the line"),
            ("#version 310 es", "too new"),
            ("#version 300 es\n#version 300 es", "must be the first line"),
            ("#version 300 es\n#if __VERSION__ != 300 || !defined GL_FRAGMENT_PRECISION_HIGH\n#error\n#endif", ""),
            ("#version 300 es\nint i;\n#extension all : warn", "before the first token"),
        ],
    );
}

#[test]
fn literals() {
    check(
        &vertex(),
        BODY,
        &[
            ("u = 0xFFFFFFFFu + 07U + 4294967295u; i = 0xFFFFFFFF; f = 1.f + .5F + 1e-3f + 1e999", ""),
            ("i = 4294967296", "does not fit in 32 bits"),
            ("u = 0x100000000u", "does not fit in 32 bits"),
            ("f = 1f", "'f' follows only"),
            ("u = 1", "cannot assign an 'int' to"),
        ],
    );
}

#[test]
fn words() {
    check(
        &fragment(),
        TOP,
        &[
            ("int packed, shared, std140, location, texture2D;", ""),
            ("int sample;", "reserved in GLSL ES 3.00"),
            ("int uint;", "a keyword"),
            ("varying vec4 v;", "write 'in'"),
            ("mat2 m = mat2x2(1.0);", ""),
        ],
    );
}

#[test]
fn a_feature_of_300_says_so_in_100() {
    check(
        &vertex(),
        "uniform sampler2D s; void main() { @; }",
        &[
            ("uint u", "'uint' : this needs '#version 300 es'"),
            ("mat2x3(1.0)", "this needs '#version 300 es'"),
            ("texture(s, vec2(0))", "1.00 has 'texture2D'"),
            ("round(0.5)", "this needs '#version 300 es'"),
            ("gl_VertexID", "this needs '#version 300 es'"),
            ("switch (1) {}", "use 'if' and 'else if'"),
            ("~1", "it needs '#version 300 es'"),
            ("float[2](1.0, 2.0)", "no array constructors"),
            ("float a[2], b[2]; a = b", "only GLSL ES 3.00 has arrays as values"),
            ("int uint, layout, smooth, texture, round", ""),
        ],
    );
}

#[test]
fn a_feature_of_100_says_what_replaces_it() {
    check(
        &fragment(),
        BODY,
        &[
            ("texture2D(s, v2)", "write 'texture'"),
            ("textureCubeLod(s, v2)", "write 'textureLod'"),
            ("gl_FragColor", "declare an output"),
            ("gl_FragDepthEXT", "write 'gl_FragDepth'"),
            ("gl_MaxVaryingVectors", "use 'gl_MaxVertexOutputVectors'"),
        ],
    );
}

#[test]
fn only_the_later_specs_take_300_unless_either_version_will_do() {
    let source = "#version 300 es\nvoid main() {}";
    for spec in [Spec::Gles2, Spec::WebGl] {
        common::vertex().spec(spec).reject(source, "needs the WebGL 2 or GLES3 spec");
        common::vertex().spec(spec).settings(|settings| settings.either_version = true).accept(source);
    }
}

#[test]
fn a_token_has_up_to_1024_characters() {
    let source =
        |len: usize| format!("#version 300 es\n#define {0}(x) x\nint i = {0}(1); void main() {{}}", "n".repeat(len));
    [256, 257, 513, 1024].into_iter().for_each(|len| drop(vertex().accept(&source(len))));
    vertex().reject(&source(1025), "more than 1024 characters");
}
