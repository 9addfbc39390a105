//! What a shader's outputs hold when `main` starts, and when it ends.

use shaderlang::{Output, PointSize, Spec};

use crate::common::{Random, Setup, fragment, vertex};
use crate::{assert_has, assert_lacks, flat};

const BUFFERS: &str = "#extension GL_EXT_draw_buffers : enable\n";
const DEPTH: &str = "#extension GL_EXT_frag_depth : enable\n";
const ZERO_COLOUR: &str = "gl_FragColor = vec4(0.0);";

fn capable() -> Setup {
    fragment().resources(|host| {
        (host.ext_draw_buffers, host.ext_frag_depth, host.max_draw_buffers) = (true, true, 3);
        (host.ext_blend_func_extended, host.max_dual_source_draw_buffers) = (true, 2);
    })
}

fn asking() -> Setup {
    capable().settings(|it| it.init_output_variables = true)
}

/// The code from its first function on.
#[track_caller]
fn functions(setup: &Setup, head: &str, rest: &str) -> String {
    let code = flat(setup, &format!("{head}precision mediump float; uniform bool b; uniform vec4 v; {rest}"));
    code[code.find("void ").unwrap()..].replace("_u", "")
}

/// What is put ahead of `statements` in `main`.
#[track_caller]
fn added(setup: &Setup, head: &str, statements: &str) -> String {
    let code = functions(setup, head, &format!("void main() {{ b; {statements} }}"));
    code["void main() {".len()..code.find(" b;").unwrap()].trim().to_owned()
}

#[test]
fn a_colour_that_may_be_read_first_or_left_unwritten_starts_at_zero() {
    for statements in [
        "gl_FragColor.x += 1.0;",
        "gl_FragColor.rgb = v.rgb;",
        "gl_FragColor = gl_FragColor + v;",
        "if (b) gl_FragColor = v;",
        "if (b) return; gl_FragColor = v;",
        "if (b) gl_FragColor = v; else if (!b) gl_FragColor = v;",
        "for (int i = 0; i < 2; i++) gl_FragColor = v;",
        "gl_FragColor.rg = v.rg; gl_FragColor.ba = gl_FragColor.ab;",
        "for (int i = 0; i < 2; i++) { vec4 w; if (b) { gl_FragColor = w; return; } w = gl_FragColor; } discard;",
    ] {
        assert_eq!(added(&fragment(), "", statements), ZERO_COLOUR, "{statements}");
        assert_eq!(added(&fragment().spec(Spec::Gles2), "", statements), "");
    }
    let read_by_a_callee = "vec4 f() { return gl_FragColor; } void main() { f(); gl_FragColor = v; }";
    assert_has(&functions(&fragment(), "", read_by_a_callee), ZERO_COLOUR);
}

#[test]
fn a_colour_that_every_path_sets_is_left_alone() {
    for statements in [
        "",
        "gl_FragColor = v; gl_FragColor.a *= 2.0;",
        "if (b) discard; else gl_FragColor = v;",
        "if (b) { gl_FragColor = v; return; } gl_FragColor = -v;",
        "if (b) gl_FragColor = v; else gl_FragColor = -v; gl_FragColor.rgb *= gl_FragColor.a;",
        "gl_FragColor.rgb = v.rgb; gl_FragColor.a = 1.0;",
        "gl_FragData[0] = v;",
    ] {
        assert_eq!(added(&capable(), "", statements), "", "{statements}");
    }
}

/// Makes statements, and follows every path through them. A path is the halves of the colour that it has set.
struct Paths {
    random: Random,
    leaks: bool,
}

impl Paths {
    fn block(&mut self, depth: usize, paths: &mut Vec<u8>) -> String {
        (0..1 + self.random.below(3)).map(|_| self.statement(depth, paths)).collect()
    }

    fn statement(&mut self, depth: usize, paths: &mut Vec<u8>) -> String {
        paths.sort_unstable();
        paths.dedup();
        match self.random.below(if depth == 0 { 6 } else { 9 }) {
            choice @ 0..3 => {
                paths.iter_mut().for_each(|set| *set |= choice as u8 + 1);
                ["gl_FragColor.xy = v.xy;", "gl_FragColor.zw = v.zw;", "gl_FragColor = v;"][choice].to_owned()
            }
            choice @ 3..6 => {
                self.leaks |= choice < 5 && paths.iter().any(|&set| set != 3);
                paths.retain(|_| choice == 3);
                ["g += gl_FragColor;", "return;", "discard;"][choice - 3].to_owned()
            }
            choice => {
                let mut taken = paths.clone();
                let body = self.block(depth - 1, &mut taken);
                let text = match choice {
                    6 => format!("for (int i = 0; i < 2; i++) {{ {body} }}"),
                    _ => format!("if (b) {{ {body} }} else {{ {} }}", self.block(depth - 1, paths)),
                };
                paths.extend(taken);
                text
            }
        }
    }
}

#[test]
fn no_path_sees_a_colour_that_is_unset() {
    let (mut maker, mut spared) = (Paths { random: Random(7), leaks: false }, 0);
    for _ in 0..400 {
        let mut paths = vec![0];
        let statements = format!("vec4 g = v; {}", maker.block(2, &mut paths));
        let leaks = std::mem::take(&mut maker.leaks) || paths.iter().any(|&set| set != 3);
        if statements.contains("gl_FragColor") && added(&fragment(), "", &statements).is_empty() {
            assert!(!leaks, "{statements}");
            spared += 1;
        }
    }
    assert!(spared > 40, "{spared}");
}

#[test]
fn only_the_buffers_that_the_shader_can_reach_and_may_leave_are_zeroed() {
    assert_eq!(
        added(&capable(), BUFFERS, "gl_FragData[1] = v; if (b) gl_FragData[2] = v;"),
        "gl_FragData[0] = vec4(0.0); gl_FragData[2] = vec4(0.0);"
    );
    assert_eq!(added(&capable(), "", "if (b) gl_FragData[0] = v;"), "gl_FragData[0] = vec4(0.0);");
    let by_a_loop = added(&capable(), "", "for (int i = 0; i < 3; i++) gl_FragData[0] += gl_FragData[i];");
    assert_has(&by_a_loop, "sl_i < 3; sl_i++) { gl_FragData[sl_i] = vec4(0.0); }");
    let many = capable().resources(|host| host.max_draw_buffers = i32::MAX);
    assert_has(&added(&many, BUFFERS, "gl_FragData[1] = v;"), "sl_i < 2147483647");
}

#[test]
fn the_two_names_of_the_colour_are_zeroed_as_one() {
    assert_eq!(
        functions(&capable(), "", "void main() { gl_FragColor = gl_FragData[0] + v; }"),
        "void main() { gl_FragData[0] = vec4(0.0); gl_FragData[0] = gl_FragData[0] + v; }"
    );
    let code = functions(&capable().today(), BUFFERS, "void main() { gl_FragData[1] = gl_FragColor; }");
    assert_lacks(&code, "sl_main");
}

#[test]
fn the_other_built_in_outputs_have_a_start() {
    assert_eq!(added(&capable(), DEPTH, "if (b) gl_FragDepthEXT = v.x;"), "gl_FragDepthEXT = gl_FragCoord.z;");
    assert_eq!(added(&capable(), DEPTH, "if (b) gl_FragDepthEXT = v.x; else gl_FragDepthEXT = v.y;"), "");
    let hlsl = capable().output(Output::Hlsl11).code(&format!("{DEPTH}void main() {{ gl_FragDepthEXT += 0.5; }}"));
    assert_has(&hlsl, "gl_Depth = gl_FragCoord.z");
    assert_has(&hlsl, "#define GL_USES_FRAG_COORD");

    assert_eq!(added(&vertex(), "", "gl_Position = v; gl_PointSize++;"), "gl_PointSize = 0.0;");
    let two_sources = "#extension GL_EXT_blend_func_extended : enable\n";
    assert_eq!(added(&capable(), two_sources, "gl_SecondaryFragColorEXT++;"), "gl_SecondaryFragColorEXT = vec4(0.0);");
    assert_eq!(
        added(&capable(), two_sources, "gl_SecondaryFragDataEXT[0] = v;"),
        "gl_SecondaryFragDataEXT[1] = vec4(0.0);"
    );
    let filter = fragment().spec(Spec::CssShaders);
    let code = functions(&filter, "", "void main() { css_MixColor++; css_ColorMatrix++; }");
    assert_eq!(code, "void css_main() { css_MixColor = vec4(0.0); css_MixColor++; css_ColorMatrix++; }");
}

#[test]
fn an_output_that_only_a_dropped_function_names_stays_out_of_the_code() {
    let source = "void f() { gl_FragDepthEXT = 1.0; gl_FragColor = v; } void main() {}";
    let setup = asking().today().settings(|it| it.clamp_frag_depth = true);
    assert_eq!(functions(&setup, &format!("{DEPTH}{BUFFERS}"), source), "void main() { }");
    assert_has(&functions(&capable(), DEPTH, source), "gl_FragDepthEXT = gl_FragCoord.z;");
}

#[test]
fn declared_outputs_are_zeroed_by_constant_indices() {
    let head = "#version 300 es\nlayout(location = 0) out lowp uvec2 o[2]; layout(location = 2) out lowp float p;";
    let setup = capable().spec(Spec::WebGl2);
    assert_eq!(added(&setup, head, "o[1] = uvec2(v);"), "o[0] = uvec2(0u); p = 0.0;");
    assert_eq!(
        added(&asking().spec(Spec::Gles3), head, "o[1] = uvec2(v); p = v.x;"),
        "o[0] = uvec2(0u); o[1] = uvec2(0u); p = 0.0;"
    );
    let late = flat(&setup, "#version 300 es\nvoid main() {} out lowp vec4 o;");
    assert!(late.ends_with("void sl_initialise() { o = vec4(0.0); }"), "{late}");

    let head = "#version 300 es\nstruct S { int i; }; flat out S s; out float a[2];";
    let code = added(&vertex().spec(Spec::WebGl2), head, "gl_Position = v;");
    assert!(code.starts_with("s = sl_zero_S; for ("), "{code}");
}

#[test]
fn colours_that_a_host_asks_to_zero_stand_in_parentheses() {
    assert_eq!(added(&asking(), "", "gl_FragColor = v;"), "(gl_FragColor = vec4(0.0));");
    assert_eq!(added(&asking(), "", "gl_FragData[0] = v;"), "(gl_FragData[0] = vec4(0.0));");
    assert_eq!(
        added(&asking().today().output(Output::Glsl330), BUFFERS, "gl_FragData[2] = v;"),
        "(webgl_FragData[0] = vec4(0.0)); (webgl_FragData[1] = vec4(0.0)); (webgl_FragData[2] = vec4(0.0));"
    );
    assert_eq!(added(&asking(), DEPTH, "gl_FragDepthEXT = v.x;"), "gl_FragDepthEXT = 0.0;");
}

#[test]
fn each_setting_zeroes_only_its_own_outputs() {
    let (plain, head) = (vertex().spec(Spec::Gles2), "varying float w;");
    assert_eq!(added(&plain.clone().settings(|it| it.init_gl_position = true), head, ""), "gl_Position = vec4(0.0);");
    assert_eq!(added(&plain.clone().settings(|it| it.init_gl_point_size = true), head, ""), "gl_PointSize = 0.0;");
    assert_eq!(added(&plain.clone().settings(|it| it.init_output_variables = true), head, "w = v.x;"), "w = 0.0;");
    assert_eq!(added(&plain.settings(|it| it.init_fragment_output_variables = true), head, ""), "");
    let colours = fragment().spec(Spec::Gles2).settings(|it| it.init_fragment_output_variables = true);
    assert_eq!(added(&colours, "", "gl_FragColor = v;"), "(gl_FragColor = vec4(0.0));");
}

#[test]
fn the_colour_reaches_every_buffer_however_main_ends() {
    let source = "void main() { gl_FragColor = v; if (b) return; gl_FragColor.a = 1.0; }";
    assert_eq!(
        functions(&capable().today(), BUFFERS, source),
        "void sl_main() { gl_FragData[0] = v; if (b) { return; } gl_FragData[0].w = 1.0; } \
         void main() { sl_main(); gl_FragData[1] = gl_FragData[0]; gl_FragData[2] = gl_FragData[0]; }"
    );
    assert_has(&functions(&asking().today(), BUFFERS, source), "(gl_FragData[2] = vec4(0.0));");
    assert_lacks(&functions(&capable(), BUFFERS, source), "gl_FragData");
    assert_has(
        &functions(&capable().output(Output::Glsl330), BUFFERS, source),
        "webgl_FragData[2] = webgl_FragData[0];",
    );
    let two_sources = format!("{BUFFERS}#extension GL_EXT_blend_func_extended : enable\n");
    let code =
        functions(&capable().today(), &two_sources, "void main() { gl_SecondaryFragColorEXT = gl_FragColor = v; }");
    assert_lacks(&code, "gl_FragData");
}

#[test]
fn a_point_size_and_a_depth_that_are_written_end_in_range() {
    let points = vertex().spec(Spec::Gles3).settings(|it| it.clamp_point_size = true);
    let points = points.resources(|host| host.max_point_size = PointSize(64.0));
    let code = functions(&points, "#version 300 es\n", "void main() { modf(v.x, gl_PointSize); if (b) return; }");
    assert_has(&code, "void main() { sl_main(); gl_PointSize = gl_PointSize <= 64.0 ? gl_PointSize : 64.0; }");
    assert_lacks(&functions(&points, "", "void main() { gl_Position.x = gl_PointSize; }"), "64");

    let depths = capable().settings(|it| it.clamp_frag_depth = true);
    assert_has(
        &functions(&depths, DEPTH, "void main() { gl_FragDepthEXT = v.x; }"),
        "sl_main(); gl_FragDepthEXT = gl_FragDepthEXT >= 0.0 ? gl_FragDepthEXT : 0.0; \
         gl_FragDepthEXT = gl_FragDepthEXT <= 1.0 ? gl_FragDepthEXT : 1.0; }",
    );
}

#[test]
fn an_output_of_a_nameless_struct_is_zeroed_field_by_field() {
    let source = "out struct { float a; vec2 c; } p, q; void main() { p.a = 1.0; }";
    let code = functions(&vertex().spec(Spec::WebGl2), "#version 300 es\n", source);
    assert_has(&code, "p.a = 0.0; p.c = vec2(0.0); q.a = 0.0; q.c = vec2(0.0);");
    assert_lacks(&code, "sl_zero");
}
