use shaderlang::{Options, Spec, Stage};

use crate::common::{Setup, fragment, numbered, vertex};
use crate::{declarations, each, names, uses};

#[test]
fn variables_are_whole_at_every_depth() {
    let source = "struct Lamp { lowp vec3 tints[2]; bool lit; }; struct Room { Lamp lamps[3]; samplerCube sky; };
        uniform Room rooms[2]; attribute mediump mat2 turn; uniform struct { int count; } plain; varying vec2 uv[4];
        void main() {}";
    let translation = vertex().today().accept(source);
    let interface = translation.interface();
    assert_eq!((interface.stage(), interface.version(), interface.num_views()), (Some(Stage::Vertex), 100, None));
    assert_eq!(declarations(interface.attributes()), "mediump mat2 turn;");
    assert_eq!(declarations(interface.output_varyings()), "highp vec2 uv[4];");
    assert_eq!(
        declarations(interface.uniforms()),
        "Room{Lamp{lowp vec3 tints[2]; bool lit;} lamps[3]; lowp samplerCube sky;} rooms[2]; {highp int count;} plain;"
    );
    assert_eq!(interface.input_varyings().len() + interface.outputs().len() + interface.uniform_blocks().len(), 0);
}

#[test]
fn the_tree_is_there_only_on_request_and_only_for_the_last_compile() {
    let source = "uniform vec4 u; void main() {}";
    let packs = vertex().today().with(Options::ENFORCE_PACKING_RESTRICTIONS).settings(|it| it.reflect = false);
    for setup in [vertex(), packs] {
        let translation = setup.accept(source);
        assert_eq!((translation.interface().stage(), translation.interface().uniforms().len()), (None, 0));
    }
    let mut compiler = vertex().today().compiler();
    for (source, expected) in [(source, "u"), ("uniform vec4 b, u; void main() {}", "b u"), ("uniform vec4 u;", "")] {
        let _ = compiler.compile(source, Options::OBJECT_CODE);
        let interface = compiler.translation().interface();
        assert_eq!(names(interface.uniforms()), expected);
        assert_eq!(interface.name_map().map(|(name, _)| name).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn a_use_is_active_if_main_or_a_global_initialiser_reaches_it() {
    let source = "struct S { float x, y; }; uniform float deep, lost, both, first, hidden; uniform S pair;
        float start = first;
        float inner() { return deep + both; } float outer() { return inner(); }
        float stray() { return lost + both + pair.x + outer(); }
        void main() { float hidden = outer(); gl_PointSize = hidden; }";
    let translation = vertex().today().accept(source);
    assert_eq!(uses(translation.interface().uniforms()), "deep* lost+ both* first* hidden pair+");
    assert_eq!(uses(translation.interface().uniforms().last().unwrap().fields), "x+ y+");
}

#[test]
fn a_built_in_stands_at_its_first_active_use() {
    let inputs = |source: &str| names(fragment().spec(Spec::Gles2).today().accept(source).interface().input_varyings());
    let main = "void main() { gl_PointCoord; gl_FragCoord; }";
    assert_eq!(inputs(main), "gl_PointCoord gl_FragCoord");
    assert_eq!(inputs(&format!("{main} varying lowp float v;")), "gl_PointCoord gl_FragCoord v");
    for earlier in ["invariant gl_FragCoord;", "void stray() { gl_FragCoord; gl_FrontFacing; }"] {
        assert_eq!(inputs(&format!("{earlier} varying lowp float v; {main}")), "v gl_PointCoord gl_FragCoord");
        let global = "lowp float x = gl_FragCoord.x; varying lowp float w;";
        assert_eq!(
            inputs(&format!("{earlier} varying lowp float v; {global} {main}")),
            "v gl_FragCoord w gl_PointCoord"
        );
    }
}

#[test]
fn built_ins_keep_their_names_beside_the_shaders_own() {
    let source = "uniform float near; void main() { gl_Position = vec4(gl_DepthRange.far, near, 0, 1); }";
    let mut compiler = vertex().today().compiler();
    compiler.set_name_hasher(|name| name.len() as u64);
    let interface = compiler.compile(source, Options::OBJECT_CODE).unwrap().interface();
    assert_eq!(
        declarations(interface.uniforms()),
        "highp float near; {highp float near; highp float far; highp float diff;} gl_DepthRange;"
    );
    let mapped = |variables| each(variables, |variable| variable.mapped_name.to_owned());
    assert_eq!(mapped(interface.uniforms()), "webgl_4 gl_DepthRange");
    assert_eq!(mapped(interface.uniforms().nth(1).unwrap().fields), "near far diff");
    assert_eq!(interface.name_map().collect::<Vec<_>>(), [("near", "webgl_4")]);
}

#[test]
fn the_name_map_has_each_listed_name_once_in_order() {
    let source = "struct S { float a_long_name_2, a_long_name_1, z; }; uniform S z, y; attribute vec4 a_long_name;
        float unlisted; void main() {}";
    let translation = vertex().today().accept(source);
    let map: Vec<_> = translation.interface().name_map().collect();
    assert_eq!(
        map.iter().map(|pair| pair.0).collect::<Vec<_>>().join(" "),
        "S a_long_name a_long_name_1 a_long_name_2 y z"
    );
    assert!(map.iter().all(|(_, mapped)| translation.code().contains(mapped)));
    let without_code = Setup { options: Options::empty(), ..vertex().today() }.accept(source);
    assert_eq!(without_code.interface().name_map().len(), 0);
}

#[test]
fn invariance_comes_from_a_qualifier_a_statement_or_the_pragma() {
    let invariant = |setup: Setup, source: &str| {
        let translation = setup.today().accept(source);
        let interface = translation.interface();
        let all = interface.input_varyings().chain(interface.output_varyings()).chain(interface.outputs());
        all.chain(interface.uniforms()).filter(|it| it.invariant).map(|it| it.name).collect::<Vec<_>>().join(" ")
    };
    let varyings = "invariant varying lowp float a; varying lowp float b, c; invariant c; uniform bool u;";
    let position = format!("{varyings} void main() {{ gl_Position = vec4(0); }}");
    let colour = format!("{varyings} invariant gl_FragColor; void main() {{ gl_FragColor = gl_FragCoord; }}");
    assert_eq!(invariant(vertex(), &position), "a c");
    assert_eq!(invariant(vertex(), &format!("invariant gl_Position, gl_PointSize; {position}")), "a c gl_Position");
    assert_eq!(invariant(vertex(), &format!("#pragma STDGL invariant(all)\n{position}")), "a b c gl_Position");
    assert_eq!(invariant(fragment(), &format!("#pragma STDGL invariant(all)\n{colour}")), "a c");
}

#[test]
fn a_colour_that_reaches_every_buffer_is_listed_as_all_of_them() {
    let outputs = |behaviour: &str, buffers: i32| {
        let setup = fragment().today().resources(|it| (it.ext_draw_buffers, it.max_draw_buffers) = (true, buffers));
        let source = format!("#extension GL_EXT_draw_buffers : {behaviour}\nvoid main() {{ gl_FragColor = vec4(1); }}");
        declarations(setup.accept(&source).interface().outputs())
    };
    assert_eq!(outputs("enable", 3), "mediump vec4 gl_FragData[3];");
    assert_eq!([outputs("enable", 1), outputs("disable", 3)], ["mediump vec4 gl_FragColor;"; 2]);
}

#[test]
fn each_variable_knows_its_place_in_the_callers_strings() {
    let strings = ["struct S { vec4 \\\n field; };", "\r\nuniform S whole; void main() { gl_Position = whole.field; }"];
    let mut compiler = vertex().spec(Spec::Gles2).today().compiler();
    let interface = compiler.compile_strings(strings.map(str::as_bytes), Options::empty()).unwrap().interface();
    let all =
        interface.uniforms().chain(interface.uniforms().flat_map(|it| it.fields)).chain(interface.output_varyings());
    let places: Vec<_> = all.map(|it| (it.declared_at.source_index, Some(it.declared_at.offset as usize))).collect();
    assert_eq!(places, [(1, strings[1].find("whole")), (0, strings[0].find("field")), (1, strings[1].find("gl_P"))]);
}

#[test]
fn a_tree_that_doubles_at_each_level_meets_a_limit() {
    let setup = Setup { options: Options::empty(), ..vertex().spec(Spec::Gles2).today() };
    let doubling = |levels: usize| {
        let structs = numbered(levels, "struct S@ { S$ a, b; };");
        format!("struct S0 {{ float x; }}; {structs} uniform S{levels} s; void main() {{}}")
    };
    setup.accept(&doubling(14));
    setup.reject(&doubling(23), "more than 65536 entries");
    setup.accept("struct S { float x; }; uniform S s[4096 * 4096]; void main() {}");
}
