use shaderlang::{Interface, LinkFault, Resources, Spec, link};

use crate::common::{fragment, numbered, vertex};

/// A shader from its declarations and, after a `|`, the body of `main`. `300` in front makes it GLSL ES 3.00.
fn source(text: &str) -> String {
    let (version, text) = text.strip_prefix("300").map_or(("", text), |rest| ("#version 300 es\n", rest));
    let (declarations, body) = text.split_once('|').unwrap_or((text, ""));
    format!("{version}precision highp float; precision highp int; {declarations} void main() {{ {body} }}")
}

fn faults_on(change: impl Fn(&mut Resources), pair: [&str; 2]) -> Vec<LinkFault> {
    let mut resources = Resources::default();
    change(&mut resources);
    let compile = |setup: crate::common::Setup, text| {
        setup.spec(Spec::Gles3).today().resources(|it| it.fragment_precision_high = true).accept(&source(text))
    };
    let (vertex, fragment) = (compile(vertex(), pair[0]), compile(fragment(), pair[1]));
    link(vertex.interface(), fragment.interface(), &resources)
        .map_or_else(|error| error.faults().to_vec(), |()| Vec::new())
}

#[track_caller]
fn links(vertex: &str, fragment: &str) {
    assert_eq!(faults_on(|_| {}, [vertex, fragment]), []);
}

#[track_caller]
fn fails(vertex: &str, fragment: &str, phrase: &str) -> LinkFault {
    let faults = faults_on(|_| {}, [vertex, fragment]);
    assert!(faults.len() == 1 && faults[0].message.contains(phrase), "{faults:?}");
    faults[0].clone()
}

/// The pair needs exactly `needed` of the resource that `set` sets.
#[track_caller]
fn needs(set: fn(&mut Resources, i32), needed: i32, pair: [&str; 2], phrase: &str) {
    let on = |limit| {
        faults_on(
            |it| {
                it.max_vertex_texture_image_units = 8;
                set(it, limit)
            },
            pair,
        )
    };
    assert_eq!(on(needed), []);
    let faults = on(needed - 1);
    assert!(faults.len() == 1 && faults[0].message.contains(phrase), "{faults:?}");
}

#[test]
fn only_a_reflected_vertex_shader_and_fragment_shader_link() {
    let [first, second] = [vertex(), fragment()].map(|setup| setup.today().accept("void main() {}"));
    let (first, second, empty) = (first.interface(), second.interface(), &Interface::default());
    assert_eq!(link(first, second, &Resources::default()), Ok(()));
    for (first, second) in [(second, first), (first, first), (first, empty), (empty, second)] {
        assert!(
            link(first, second, &Resources::default()).unwrap_err().to_string().starts_with("ERROR: linking takes")
        );
    }
}

#[test]
fn a_varying_that_is_used_must_be_declared_but_need_not_be_written() {
    links("varying vec2 a, extra;", "varying lowp vec2 a, unused; | a; gl_FragCoord;");
    let fault = fails("", "varying vec2 a; void stray() { a; }", "'a' : the fragment shader uses this varying");
    assert!(fault.vertex.is_none() && fault.fragment.is_some());
}

#[test]
fn varyings_match_in_type_size_and_invariance() {
    fails("varying vec2 a;", "varying vec3 a;", "'a' : this varying is 'vec2' in the vertex shader, but is 'vec3'");
    fails("varying vec2 a[1];", "varying vec2 a;", "is 'vec2[1]' in the vertex shader, but is 'vec2' in");
    fails("invariant varying vec2 a;", "varying vec2 a;", "is 'invariant' in the vertex shader, but is not");
    links("varying vec2 a; invariant a;", "invariant varying vec2 a;");
}

#[test]
fn an_invariant_built_in_input_needs_an_invariant_output_even_if_neither_is_used() {
    fails("invariant gl_PointSize;", "invariant gl_FragCoord;", "only if 'gl_Position' is");
    fails("invariant gl_Position;", "invariant gl_PointCoord;", "only if 'gl_PointSize' is");
    links("invariant gl_Position, gl_PointSize;", "invariant gl_FragCoord, gl_PointCoord;");
    links("\n#pragma STDGL invariant(all)\n", "invariant gl_FragCoord, gl_PointCoord;");
    links("invariant gl_Position;", "| gl_FragCoord;");
}

#[test]
fn uniforms_match_at_every_depth_and_the_fault_shows_both_declarations() {
    fails("uniform lowp int u;", "uniform int u;", "this uniform is 'lowp' in the vertex shader, but is 'highp'");
    let nested = |inner: &str| format!("struct I {{ {inner} }}; struct O {{ bool on; I i[2]; }}; uniform O u;");
    let usual = nested("float x, y;");
    links(&usual, &usual);
    fails(&usual, &nested("float y, x;"), "'u.i' : this member has 'x' as field 1 in the vertex shader, but has 'y'");
    fails(&usual, &nested("float x;"), "has 2 fields in the vertex shader, but has 1 field in");
    fails(&usual, &usual.replace('I', "J"), "is 'I[2]' in the vertex shader, but is 'J[2]'");
    let other = nested("float x; lowp float y;");
    let fault = fails(&usual, &other, "'u.i.y' : this member is 'highp'");
    let places = [fault.vertex, fault.fragment].map(|place| Some(place.unwrap().offset as usize));
    assert_eq!(places, [source(&usual).find("y;"), source(&other).find("y;")]);
}

#[test]
fn active_attributes_take_a_location_for_each_column() {
    let pair = ["attribute mat3 m; attribute vec4 v, unused; | m; v;", ""];
    needs(|it, limit| it.max_vertex_attribs = limit, 4, pair, "'v' : too many attributes");
}

#[test]
fn varyings_that_both_stages_use_are_packed_with_the_built_in_inputs() {
    let declared = "varying vec3 a[2]; varying float b[2]; varying mat4 unread, unwritten;";
    let pair = [&format!("{declared} | a; b; unread;"), &format!("{declared} | a; b; unwritten; gl_FragCoord;")];
    needs(|it, limit| it.max_varying_vectors = limit, 3, pair.map(String::as_str), "too many varyings");
}

#[test]
fn active_samplers_are_counted_in_each_stage_and_in_both() {
    let declared = "struct S { sampler2D t[2]; float x; }; uniform S s[3]; uniform samplerCube c, unused;";
    let pair =
        [&format!("{declared} | textureCube(c, vec3(0));"), &format!("{declared} | s[0].x; textureCube(c, vec3(0));")];
    let pair = pair.map(String::as_str);
    needs(|it, limit| it.max_vertex_texture_image_units = limit, 1, pair, "makes 1 in the vertex shader");
    needs(|it, limit| it.max_texture_image_units = limit, 7, pair, "'c' : too many samplers: this makes 7 in the frag");
    needs(|it, limit| it.max_combined_texture_image_units = limit, 8, pair, "makes 8 in both shaders");
}

#[test]
fn faults_are_limited_like_errors() {
    let faults = faults_on(|_| {}, [&numbered(300, "uniform int u$;"), &numbered(300, "uniform bool u$;")]);
    assert_eq!((faults.len(), faults[100].message.as_str()), (101, "limit exceeded: more than 100 errors"));
}

#[test]
fn the_versions_must_be_the_same() {
    links("300", "300");
    fails("300", "", "the vertex shader has version 300 and the fragment shader 100");
}

#[test]
fn in_version_300_flat_must_match_but_not_centroid_or_invariance() {
    links("300 invariant centroid out vec2 a; flat centroid out int b;", "300 smooth in vec2 a; flat in int b;");
    fails("300 out vec2 a;", "300 flat in vec2 a;", "is not 'flat' in the vertex shader, but is 'flat'");
    links("300 struct S { lowp float x; }; out S s;", "300 struct S { float x; }; in S s;");
    fails(
        "300 struct S { int x; }; flat out S s;",
        "300 struct S { uint x; }; flat in S s;",
        "'s.x' : this member is 'int'",
    );
}

#[test]
fn blocks_match_in_all_but_the_spelling_of_the_instance() {
    let usual = "300 uniform B { mat2 m; } a;";
    links(usual, "300 layout(shared, column_major) uniform B { mat2 m; } b;");
    for (other, phrase) in [
        (
            "layout(std140) uniform B { mat2 m; } a;",
            "'B' : this block is 'shared' in the vertex shader, but is 'std140'",
        ),
        ("uniform B { mat2 m; };", "has an instance name in the vertex shader, but has no instance name"),
        ("uniform B { mat2 m; } a[1];", "is no array in the vertex shader, but is an array of 1"),
        ("uniform B { mat2 m, n; } a;", "has 1 member in the vertex shader, but has 2 members"),
        ("uniform B { lowp mat2 m; } a;", "'B.m' : this member is 'highp'"),
        ("layout(row_major) uniform B { mat2 m; } a;", "is 'column_major' in the vertex shader, but is 'row_major'"),
    ] {
        fails(usual, &format!("300 {other}"), phrase);
    }
}

#[test]
fn the_members_of_a_block_without_an_instance_are_global_uniforms() {
    links("300 uniform A { float x; } a;", "300 uniform float x;");
    fails(
        "300 uniform A { float x; };",
        "300 uniform float x;",
        "is in the block 'A' in the vertex shader, but in no block",
    );
    fails("300 uniform A { float x; };", "300 uniform B { float x; };", "but in the block 'B'");
}

#[test]
fn inputs_with_a_location_leave_the_rest_to_the_others() {
    let at = |location: u32| format!("300 layout(location = 1) in mat2x4 m; layout(location = {location}) in float f;");
    links(&at(3), "300");
    fails(&at(2), "300", "'f' : this input shares the location 2 with 'm'");
    let set = |it: &mut Resources, limit| it.max_vertex_attribs = limit;
    needs(set, 5, ["300 layout(location = 2) in mat3 m; | gl_VertexID;", "300"], "'m' : too many attributes");
    needs(
        set,
        4,
        ["300 layout(location = 1) in int i; in mat2 m; in int j; | m; j;", "300"],
        "'m' : too many attributes",
    );
}

#[test]
fn version_300_has_limits_of_its_own() {
    let pair = ["300 out mat2x3 m; | m;", "300 in mat2x3 m; | m; gl_FragCoord;"];
    needs(|it, limit| it.max_vertex_output_vectors = limit, 3, pair, "too many varyings");
    needs(|it, limit| it.max_fragment_input_vectors = limit, 4, pair, "too many varyings");
    let blocks =
        "300 uniform A { int a; } x[2]; layout(packed) uniform B { int b; }; layout(packed) uniform C { int c; }; | c;";
    needs(|it, limit| it.max_vertex_uniform_blocks = limit, 3, [blocks, "300"], "'C' : too many uniform blocks");
    needs(|it, limit| it.max_fragment_uniform_blocks = limit, 3, ["300", blocks], "makes 3 in the fragment shader");
}
