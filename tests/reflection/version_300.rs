use shaderlang::{BlockLayout, Interpolation, ShaderVariables, Spec, Translation};

use crate::common::{Setup, fragment, vertex};
use crate::{declarations, each, names, uses};

fn reflect(setup: Setup, text: &str) -> Translation {
    setup.spec(Spec::Gles3).today().accept(&format!("#version 300 es\n{text}"))
}

/// Each name with its offset and size, then any array stride after `*` and matrix stride after `/`.
fn layouts(variables: ShaderVariables) -> String {
    each(variables, |variable| {
        let layout = variable.layout.unwrap();
        let stride = |sign: char, stride: u32| if stride == 0 { String::new() } else { format!("{sign}{stride}") };
        let strides = stride('*', layout.array_stride) + &stride('/', layout.matrix_stride);
        let fields = if variable.data_type.is_some() {
            String::new()
        } else {
            format!("{{{}}}", layouts(variable.fields.clone()))
        };
        format!("{}@{}+{}{strides}{fields}", variable.name, layout.offset, layout.size)
    })
}

#[track_caller]
fn assert_layout(declaration: &str, expected: &str, size: u32) {
    let translation = reflect(vertex(), &format!("layout(std140) uniform; {declaration} void main() {{}}"));
    let block = translation.interface().uniform_blocks().next().unwrap();
    assert_eq!((layouts(block.fields).as_str(), block.size), (expected, Some(size)));
}

#[test]
fn inputs_and_outputs_have_their_locations_and_interpolation() {
    let source = "layout(location = 2) in mat2x3 m; in uvec2 n; out float a; smooth out float b; centroid out float c;
        flat out uint d; flat centroid out float e; void main() { gl_PointSize = float(gl_InstanceID + gl_VertexID); }";
    let translation = reflect(vertex(), source);
    let interface = translation.interface();
    assert_eq!(interface.version(), 300);
    assert_eq!(
        declarations(interface.attributes()),
        "highp mat2x3 m; highp uvec2 n; highp int gl_InstanceID; highp int gl_VertexID;"
    );
    assert_eq!(interface.attributes().map(|it| it.location).collect::<Vec<_>>(), [Some(2), None, None, None]);
    use Interpolation::*;
    let found: Vec<_> = interface.output_varyings().map(|it| it.interpolation).collect();
    assert_eq!(found, [Smooth, Smooth, Centroid, Flat, Flat, Smooth]);

    let source = "#extension GL_EXT_blend_func_extended : enable
        layout(location = 0) out lowp vec4 a; layout(location = 0, index = 1) out lowp vec4 b;
        void main() { gl_FragDepth = 0.5; }";
    let blending = fragment().resources(|it| (it.ext_blend_func_extended, it.max_dual_source_draw_buffers) = (true, 1));
    let translation = reflect(blending, source);
    let outputs: Vec<_> = translation.interface().outputs().map(|it| (it.name, it.location, it.index)).collect();
    assert_eq!(outputs, [("a", Some(0), None), ("b", Some(0), Some(1)), ("gl_FragDepth", None, None)]);
}

#[test]
fn emulated_built_ins_come_first_under_their_uniforms_names() {
    let setup = vertex()
        .resources(|it| (it.angle_multi_draw, it.angle_base_vertex_base_instance_shader_builtin) = (true, true))
        .resources(|it| it.ovr_multiview2 = true)
        .settings(|it| (it.emulate_gl_draw_id, it.emulate_gl_base_vertex_base_instance) = (true, true));
    let source = "#extension GL_ANGLE_multi_draw : enable\n#extension GL_OVR_multiview2 : enable
        #extension GL_ANGLE_base_vertex_base_instance_shader_builtin : enable
        layout(num_views = 3) in; uniform int own;
        void main() { gl_Position = vec4(gl_BaseVertex, gl_ViewID_OVR, gl_BaseInstance, gl_DrawID); }";
    let translation = reflect(setup, source);
    let interface = translation.interface();
    assert_eq!(names(interface.uniforms()), "gl_DrawID gl_BaseInstance gl_BaseVertex own");
    let mapped: Vec<_> = interface.uniforms().take(3).map(|it| it.mapped_name).collect();
    assert_eq!(mapped, ["angle_DrawID", "angle_BaseInstance", "angle_BaseVertex"]);
    assert_eq!((interface.num_views(), interface.attributes().len(), interface.name_map().len()), (Some(3), 0, 1));
}

#[test]
fn a_block_has_its_names_and_only_std140_has_offsets() {
    let source =
        "uniform A { vec4 a; }; layout(std140) uniform B { int b; } one; layout(packed) uniform C { bool c; } many[3];
        void main() {}";
    let translation = reflect(vertex(), source);
    let interface = translation.interface();
    let blocks = interface.uniform_blocks();
    let found: Vec<_> =
        blocks.clone().map(|it| (it.name, it.instance_name, it.array_size, it.layout, it.size)).collect();
    assert_eq!(
        found,
        [
            ("A", None, None, BlockLayout::Shared, None),
            ("B", Some("one"), None, BlockLayout::Std140, Some(16)),
            ("C", Some("many"), Some(3), BlockLayout::Packed, None),
        ]
    );
    assert_eq!(blocks.flat_map(|it| it.fields).map(|it| it.layout.is_some()).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(interface.name_map().map(|pair| pair.0).collect::<Vec<_>>().join(" "), "A B C a b c many one");
    assert_eq!(interface.uniforms().len(), 0);
}

#[test]
fn members_are_used_one_by_one() {
    let source =
        "struct S { float x, y; }; uniform A { S a, b, c; }; uniform B { float d[2], e; } i[2]; uniform C { int f; };
        void stray() { b.x; a.x; i[1].d.length(); } void main() { a.y; }";
    let translation = reflect(vertex(), source);
    let blocks: Vec<_> = translation.interface().uniform_blocks().collect();
    let found: Vec<_> = blocks.iter().map(|it| (it.static_use, it.active, uses(it.fields.clone()))).collect();
    assert_eq!(found, [(true, true, "a* b+ c".into()), (true, false, "d+ e".into()), (false, false, "f".into())]);
    assert_eq!(uses(blocks[0].fields.clone().nth(1).unwrap().fields), "x+ y+");
}

#[test]
fn std140_aligns_and_pads() {
    assert_layout(
        "uniform B { float a; vec2 b; vec3 c; bool d; ivec4 e; uint f; };",
        "a@0+4 b@8+8 c@16+12 d@28+4 e@32+16 f@48+4",
        64,
    );
    assert_layout("uniform B { float a, b[2], c; vec2 d[1]; };", "a@0+4 b@16+32*16 c@48+4 d@64+16*16", 80);
    assert_layout(
        "uniform B { mat2x3 a; layout(row_major) mat2x3 b[2]; float c; } b[9];",
        "a@0+32/16 b@32+96*48/16 c@128+4",
        144,
    );
    assert_layout(
        "struct I { int n; }; struct O { float x; I i; bvec2 v; }; uniform B { float a; O o[2]; float z; };",
        "a@0+4 o@16+96*48{x@16+4 i@32+16{n@32+4} v@48+8} z@112+4",
        128,
    );
}

#[test]
fn the_order_of_a_member_reaches_into_its_structs() {
    let block = "struct S { mat4x2 m; float x; }; layout(row_major) uniform B { S r; layout(column_major) S c; };";
    assert_layout(block, "r@0+48{m@0+32/16 x@32+4} c@48+80{m@48+64/16 x@112+4}", 128);
    let translation = reflect(vertex(), &format!("{block} void main() {{}}"));
    let members = translation.interface().uniform_blocks().next().unwrap().fields;
    assert_eq!(members.clone().map(|it| it.row_major).collect::<Vec<_>>(), [true, false]);
    assert!(members.flat_map(|it| it.fields).all(|field| !field.row_major));
}
