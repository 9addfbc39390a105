use shaderlang::{Coordinates, Layout, Location};

use super::*;

fn locations(list: &[Location]) -> Vec<(&str, u32)> {
    list.iter().map(|it| (it.name.as_str(), it.location)).collect()
}

fn offsets(layout: &Layout, buffer: usize) -> Vec<(&str, u32)> {
    layout.buffers[buffer].members.iter().map(|it| (it.name.as_str(), it.offset)).collect()
}

#[test]
fn uniforms_are_gathered_by_std140_and_samplers_take_no_room() {
    let source = "precision highp float;
        struct Light { bool on; sampler2D map; vec2 at; };
        uniform float first, unused; uniform vec3 triple; uniform float tail;
        uniform mat2 turn; uniform float weights[2]; uniform Light lights[2]; uniform bool last;
        void main() {
            gl_FragColor = texture2D(lights[1].map, turn * lights[0].at) * vec4(triple, first + tail + weights[1] + float(last));
        }";
    for output in OUTPUTS {
        let translation = fragment(output).accept(source);
        let layout = translation.layout().unwrap();
        let expected = [
            ("first", 0),
            ("triple", 16),
            ("tail", 28),
            ("turn", 32),
            ("weights", 64),
            ("lights[0].on", 96),
            ("lights[0].at", 104),
            ("lights[1].on", 112),
            ("lights[1].at", 120),
            ("last", 128),
        ];
        assert_eq!(offsets(layout, 0), expected);
        let buffer = &layout.buffers[0];
        assert_eq!(
            (&buffer.block, buffer.size, buffer.members[3].matrix_stride, buffer.members[4].array_stride),
            (&None, 144, 16, 16)
        );
        let textures =
            layout.textures.iter().map(|it| (it.name.as_str(), it.texture.group, it.sampler.group, it.texture.binding));
        assert!(textures.eq([("lights[0].map", 1, 2, 0), ("lights[1].map", 1, 2, 1)]));
    }
}

#[test]
fn a_block_keeps_the_offsets_that_reflection_gives() {
    let source = es300(
        "struct S { float x; }; uniform Block { bvec2 a; layout(row_major) mat2x3 b; S c; float d; mat4x2 e[2]; vec3 f; } blocks[2];
         void main() { colour = vec4(blocks[1].b[1], blocks[0].e[1][3].x); }",
    );
    for output in OUTPUTS {
        let translation = fragment(output).accept(&source);
        let (layout, block) = (translation.layout().unwrap(), translation.interface().uniform_blocks().next().unwrap());
        assert_eq!(layout.buffers[1].block.as_deref(), Some("Block[1]"));
        assert!(
            layout.buffers[1].members.iter().map(|it| it.offset).eq(block.fields.map(|it| it.layout.unwrap().offset))
        );
        assert_eq!((Some(layout.buffers[1].size), layout.buffers[1].members[1].row_major), (block.size, true));
    }
}

#[test]
fn a_pair_shares_its_locations_and_bindings() {
    let vertex = "#version 300 es
        in mat2 turn; layout(location = 1) in vec4 corner; in float idle;
        uniform float scale; uniform sampler2D heights; out float dropped; out vec2 pair[2]; flat out int id;
        void main() { dropped = scale; pair[0] = turn[1]; gl_Position = corner + texture(heights, pair[0]); }";
    let fragment = es300(
        "uniform sampler2D paint, heights; uniform vec4 tint; uniform float scale; flat in int id; in vec2 pair[2];
         void main() { colour = texture(paint, pair[id]) * texture(heights, tint.xy) * scale; }",
    );
    for output in OUTPUTS {
        let module = link(output, vertex, &fragment).unwrap();
        let layout = module.layout().unwrap();
        assert_eq!(locations(&layout.attributes), [("turn[0]", 2), ("turn[1]", 3), ("corner", 1)]);
        assert_eq!(locations(&layout.varyings), [("id", 0), ("pair[0]", 1), ("pair[1]", 2)]);
        assert_eq!(locations(&layout.outputs), [("colour", 0)]);
        assert_eq!(offsets(layout, 0), [("scale", 0), ("tint", 16)]);
        let slots = layout.textures.iter().map(|it| (it.name.as_str(), it.slots.vertex, it.slots.fragment));
        assert!(slots.eq([("heights", Some(0), Some(1)), ("paint", None, Some(0))]));
        assert_eq!(module.spirv().first(), (output == Output::SpirV).then_some(&0x0723_0203));
        for name in
            [&layout.vertex_entry_point, &layout.fragment_entry_point].into_iter().filter(|_| output != Output::SpirV)
        {
            assert_has(module.code(), &format!(" {}(", name.as_ref().unwrap()));
        }
    }
}

#[test]
fn shaders_translated_apart_agree_if_they_declare_the_same_varyings() {
    let head = "varying lowp mat2 first; varying lowp vec4 second;";
    let given = vertex(Output::Wgsl).accept(&format!("{head} void main() {{}}"));
    let taken = fragment(Output::Wgsl).accept(&format!("{head} void main() {{ gl_FragColor = second; }}"));
    assert_eq!(locations(&given.layout().unwrap().varyings), [("first[0]", 0), ("first[1]", 1), ("second", 2)]);
    assert_eq!(locations(&taken.layout().unwrap().varyings), [("second", 2)]);
    // Direct3D matches them by their order too.
    let taken = fragment(Output::Hlsl).accept(&format!("{head} void main() {{ gl_FragColor = second; }}"));
    assert_eq!(taken.layout().unwrap().varyings, given.layout().unwrap().varyings);
}

#[test]
fn the_host_gives_the_height_only_for_an_upright_picture() {
    for (coordinates, members) in [(Coordinates::Upright, 1), (Coordinates::BottomUp, 0), (Coordinates::Unchanged, 0)] {
        let setup = fragment(Output::Wgsl).settings(|it| it.coordinates = coordinates);
        let translation = setup.accept(&es300("void main() { colour = dFdy(gl_FragCoord); }"));
        let names = translation.layout().unwrap().buffers.iter().flat_map(|it| &it.members).map(|it| it.name.as_str());
        assert!(names.eq(vec![Layout::TARGET_HEIGHT; members]));
        assert_eq!(translation.code().contains("= -("), members == 1);
    }
}

#[test]
fn the_colour_reaches_every_draw_buffer_only_under_the_directive() {
    let setup = fragment(Output::SpirV).spec(Spec::WebGl).resources(|it| it.ext_draw_buffers = true);
    let count = |source: &str| setup.accept(source).layout().unwrap().outputs.len();
    assert_eq!(count("#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragColor = vec4(1); }"), 4);
    assert_eq!(count("void main() { gl_FragData[0] = vec4(1); }"), 1);
    assert_eq!(count("void main() {}"), 0);
}

#[test]
fn a_pair_that_cannot_be_joined_says_why() {
    let error = link(Output::Msl, "void main() {}", "varying lowp vec4 v; void main() { gl_FragColor = v; }");
    assert_has(&error.unwrap_err().to_string(), "'v'");
    let [mut first, mut second] = [vertex(Output::Wgsl), fragment(Output::Wgsl)].map(|setup| setup.compiler());
    first.compile("void main() {}", Options::OBJECT_CODE).unwrap();
    second.compile("void main() {}", Options::OBJECT_CODE).unwrap();
    first.link_module(&second).unwrap();
    second.compile("void main() { oops; }", Options::OBJECT_CODE).unwrap_err();
    assert_has(&first.link_module(&second).unwrap_err().to_string(), "must first be translated");
    assert!(second.translation().layout().is_none());
}
