use shaderlang::{CompileError, Options, Output, Spec, Translation};

use crate::common::{Setup, fragment, vertex};
use crate::{assert_has, assert_lacks, desktop, flat, translated};

fn mapped(setup: &Setup, name: &str) -> String {
    let translation = setup.accept(&format!("uniform lowp vec4 {name}; void main() {{ {name}; }}"));
    let mapped = translation.uniforms()[0].mapped_name.clone();
    assert_eq!(translation.code().contains(&mapped), setup.options.contains(Options::OBJECT_CODE));
    mapped
}

fn hlsl_reflection() -> Setup {
    Setup { options: Options::ATTRIBUTES_UNIFORMS, ..vertex().output(Output::Hlsl11) }
}

fn hashed(setup: &Setup, hash: fn(&str) -> u64, source: &str) -> Result<Translation, CompileError> {
    let mut compiler = setup.compiler();
    compiler.set_name_hasher(hash);
    compiler.compile(source, setup.options).cloned()
}

/// The last eight bytes, which a test can read in the code.
fn bytes_as_hash(name: &str) -> u64 {
    name.bytes().fold(0, |hash, byte| hash << 8 | u64::from(byte))
}

#[test]
fn long_names_are_replaced_by_their_spelling_alone() {
    let [vertex, fragment] = [vertex(), fragment()].map(|setup| setup.with(Options::MAP_LONG_VARIABLE_NAMES));
    let longest = "_a".repeat(16);
    assert_eq!(mapped(&vertex, &longest), longest);
    let [one, other] = ["x", "y"].map(|end| format!("{longest}{end}"));
    let replacement = mapped(&vertex, &one);
    assert!(replacement.starts_with("webgl_") && replacement.len() <= 32 && !replacement.contains("__"));
    assert_eq!(mapped(&fragment, &one), replacement);
    assert_ne!(mapped(&vertex, &other), replacement);
    assert_eq!(mapped(&desktop(), &one), one);
}

#[test]
fn names_that_the_target_reserves_are_replaced() {
    let hlsl = hlsl_reflection();
    for (name, replaced) in [
        ("a__b", [true, true, true]),
        ("centroid", [false, true, false]),
        ("mat4x4", [false, true, false]),
        ("GL_OES_standard_derivatives", [true, true, false]),
        ("x_GL_USES_MRT", [false, false, true]),
        ("GL_colour", [false, false, false]),
    ] {
        assert_eq!([&vertex(), &desktop(), &hlsl].map(|setup| mapped(setup, name) != name), replaced, "{name}");
    }
}

#[test]
fn a_name_makes_way_for_a_replacement_of_the_same_spelling() {
    let setup = vertex().spec(Spec::Gles2);
    let taken = mapped(&setup, "a__b");
    assert_eq!(mapped(&setup, &taken), taken);
    let both = setup.accept(&format!("uniform float {taken}, a__b; void main() {{}}"));
    assert_ne!(both.uniforms()[0].mapped_name, taken);
    assert_eq!(both.uniforms()[1].mapped_name, taken);
}

#[test]
fn hashing_covers_the_names_in_the_code_and_no_built_ins() {
    let source = "struct S { float near; }; uniform S u; const float k = 1.0, gone = 2.0;
        float sin(float a, float b) { return sin(a); }
        void main() { gl_Position = vec4(sin(u.near, k), gl_DepthRange.near, gone * 2.0, 1); }";
    let translation = hashed(&desktop(), bytes_as_hash, source).unwrap();
    let table: Vec<_> = translation.hashed_names().iter().map(|entry| entry.name.as_str()).collect();
    assert_eq!(table, ["S", "a", "b", "k", "near", "sin", "u"]);
    assert_eq!(translation.hashed_names()[0].hashed_name, "webgl_53");
    assert_eq!(translation.uniforms()[0].mapped_name, "webgl_75.webgl_6e656172");
    assert_has(translation.code(), "return sin(webgl_61);");
    assert_has(translation.code(), "void main() {");
    assert_has(translation.code(), "webgl_73696e(webgl_75.webgl_6e656172, webgl_6b), gl_DepthRange.near");
}

#[test]
fn the_table_is_sorted_by_whole_names() {
    let source = "uniform float sixteen_letters_z, sixteen_letters_, sixteen_letters_a; void main() {}";
    let translation = hashed(&vertex(), bytes_as_hash, source).unwrap();
    let ends: Vec<_> = translation.hashed_names().iter().map(|entry| &entry.name[16..]).collect();
    assert_eq!(ends, ["", "a", "z"]);
}

#[test]
fn the_table_has_a_constant_that_a_condition_declares() {
    let source = "void main() { while (const bool go = false) {} }";
    let translation = hashed(&vertex().spec(Spec::Gles2), bytes_as_hash, source).unwrap();
    assert_eq!(translation.hashed_names()[0].name, "go");
}

#[test]
fn generated_names_show_nothing_of_a_hashed_one() {
    let source = "struct Secret { float a; }; void main() { Secret Secret; gl_Position = vec4(Secret.a); }";
    assert_lacks(hashed(&vertex(), bytes_as_hash, source).unwrap().code(), "Secret");
}

#[test]
fn two_names_may_not_share_a_hash() {
    let error = hashed(&vertex(), |_| 0, "uniform float a;\nuniform float b; void main() {}").unwrap_err();
    assert_has(&error.to_string(), "ERROR: 0:2: 'b' : this name and 'a' would both be written as 'webgl_0'");
    assert!(hashed(&hlsl_reflection(), |_| 0, "uniform float a, b; void main() {}").is_ok());
}

#[test]
fn a_name_may_be_spelt_as_the_hash_of_another() {
    let setup = vertex().spec(Spec::Gles2);
    let translation = hashed(&setup, bytes_as_hash, "uniform float a, webgl_61; void main() {}").unwrap();
    assert_has(translation.code(), "float webgl_61;\nuniform highp float webgl_776562676c5f3631;");
}

#[test]
fn css_main_is_renamed_everywhere_and_never_hashed() {
    let setup = fragment().spec(Spec::CssShaders).output(Output::Glsl);
    let translation = hashed(&setup, bytes_as_hash, "void main(); void main() { css_MixColor = vec4(1); }").unwrap();
    assert_eq!(translation.code(), "void css_main();\nvoid css_main() {\n    css_MixColor = vec4(1.0);\n}\n");
}

#[test]
fn an_overload_of_a_called_built_in_is_renamed() {
    let source = "float sin(float a, float b) { return sin(a); } float cos(int a) { return 1.0; } void main() {}";
    assert_has(&flat(&desktop(), source), "float sl_sin(float a, float b) { return sin(a); } float cos(int a)");
}

#[test]
fn a_variable_does_not_hide_its_type_from_the_next() {
    assert_eq!(
        translated(&desktop().spec(Spec::Gles2), "struct S { int a; }; { S S, T; T = S; }"),
        "struct S { int a; }; { S sl_S; S T; T = sl_S; }"
    );
}

#[test]
fn only_the_struct_of_a_uniform_stays_nameless() {
    let source = "uniform struct { float a; } u, v[2]; uniform int w; struct { int b; } g; struct { int c; };
        void main() { struct { bool d; } l; gl_Position = vec4(u.a); }";
    let code = flat(&vertex(), source);
    assert_has(&code, "uniform struct { highp float a; } u, v[2]; uniform highp int w;");
    assert_eq!(code.matches("struct sl_struct").count(), 3, "{code}");
}

#[test]
fn a_struct_from_a_parameter_list_is_kept_apart() {
    let code = flat(&desktop(), "void f(struct S { int a; } s) {} struct S { bool b; }; void main() {}");
    assert_has(&code, "struct sl_structS { int a; }; void f(sl_structS s) { } struct S { bool b; };");
}

#[test]
fn nameless_parameters_get_names() {
    assert_has(
        &flat(&vertex(), "void f(out float) {} void main() {}"),
        "(out highp float sl_unused) { sl_unused = 0.0; }",
    );
}

#[test]
fn generated_names_avoid_those_of_the_shader() {
    let code = translated(&desktop(), "float sl_i[2]; x = sl_i[0];");
    assert_has(&code, "sl_i[sl_i");
    assert_lacks(&code, "sl_i[sl_i]");
}
