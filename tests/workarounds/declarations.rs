use std::collections::HashSet;

use crate::*;

const BLOCKS: &[&str] = &["use_unused_standard_shared_blocks"];

#[test]
fn no_local_struct_shares_its_name() {
    let source = "struct S { float a; }; uniform S u;
        float f() { struct S { float a; } s = S(1.0); return s.a; }
        void main() { S g = u; struct S { vec2 b[2]; }; S s; { struct S { int c; }; S t; gl_Position.x = f(); } }";
    for setup in [essl(&["regenerate_struct_names"]), essl(&ALL).spec(Spec::WebGl), desktop(&ALL).today()] {
        let code = flat(&setup, source);
        let names: Vec<_> = code.split("struct ").skip(1).map(|rest| rest.split(' ').next().unwrap()).collect();
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), 4, "{code}");
        assert_eq!(names[0].trim_start_matches("_u"), "S");
    }
}

#[test]
fn main_mentions_the_blocks_that_a_driver_could_drop() {
    let source = in_300(
        "uniform A { vec4 a; float k[2]; }; layout(std140) uniform B { vec4 p, q; } b[2]; uniform C { vec4 p, q; } c;
         layout(packed) uniform D { vec4 d; }; uniform E { vec4 e, f; };
         vec4 unreached() { return c.q; }
         void main() { float a = 1.0; gl_Position = e * a; }",
    );
    assert_has(&flat(&essl(BLOCKS), &source), "void main() { a; k; b[0].p; b[1].p; c.p; highp float a = 1.0;");
    let [with, without] = [BLOCKS, &[]].map(|names| essl(names).today().accept(&source));
    let is_active = |translation: &shaderlang::Translation| {
        translation.interface().uniform_blocks().map(|block| (block.static_use, block.active)).collect::<Vec<_>>()
    };
    assert_eq!(is_active(&with), is_active(&without));
}

#[test]
fn a_block_after_main_is_mentioned_by_a_function() {
    let source = in_300("uniform A { vec4 a; }; void main() {} uniform B { vec4 q; } b; float g;");
    let code = flat(&essl(BLOCKS).spec(Spec::WebGl2), &source);
    assert_has(&code, "sl_use_blocks(); }");
    assert_has(&code, "void sl_use_blocks() { a; b.q; }");
    assert_has(&code, "float g = 0.0;");
}
