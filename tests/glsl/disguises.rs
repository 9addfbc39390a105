//! Names under today's conventions.

use std::sync::{Arc, Mutex};

use shaderlang::{Options, Output, Spec};

use crate::common::{fragment, vertex};
use crate::{assert_has, assert_lacks, flat, flat_300};

#[test]
fn every_kind_of_name_gets_the_prefix() {
    let source = "struct S { float a__b; float main; float near; }; uniform B { S s; } i; uniform C { float m; };
        float f(float p) { float sin = p; return sin; }
        void main() { gl_PointSize = f(i.s.main) + m + gl_DepthRange.near + sin(i.s.near); }";
    let code = flat_300(&vertex().today(), source);
    assert_has(&code, "struct _uS { highp float _ua__b; highp float _umain; highp float _unear; };");
    assert_has(&code, "uniform _uB { _uS _us; } _ui;");
    assert_has(&code, "highp float _uf(highp float _up) { highp float _usin = _up; return _usin; } void main() {");
    assert_has(&code, "gl_PointSize = _uf(_ui._us._umain) + _um + gl_DepthRange.near + sin(_ui._us._unear);");
}

#[test]
fn both_kinds_of_reflection_show_it() {
    let setup = vertex().today().with(Options::ATTRIBUTES_UNIFORMS);
    let translation = setup.accept("struct S { vec4 f; }; uniform S s[1]; void main() { gl_Position = s[0].f; }");
    assert_eq!(translation.uniforms()[0].mapped_name, "_us[0]._uf");
    assert_eq!(translation.interface().uniforms().next().unwrap().mapped_name, "_us");
}

#[test]
fn our_own_names_meet_none_of_the_shaders() {
    let source = "uniform lowp vec4 webgl_FragColor, sl_unused; void f(int) {} void main() { f(1); gl_FragColor = webgl_FragColor; }";
    let code = flat(&fragment().spec(Spec::Gles2).output(Output::Glsl150).today(), source);
    assert_has(&code, "webgl_FragColor = _uwebgl_FragColor;");
    assert_has(&code, "void _uf(int sl_unused");
}

#[test]
fn the_longest_names_stay_as_they_are_unless_they_meet_another() {
    let setup = vertex().spec(Spec::WebGl2).today();
    for (length, prefix) in [(1022, "_u"), (1023, ""), (1024, "")] {
        let name = "n".repeat(length);
        assert_has(&setup.code(&format!("uniform int {name}; void main() {{}}")), &format!(" {prefix}{name};"));
    }
    for length in [1021, 1022] {
        let name = "n".repeat(length);
        setup.reject(&format!("uniform int {name}; void main() {{ int _u{name}; }}"), "would both be written as");
        setup.accept(&format!("#define {name}\nvoid main() {{ int _u{name}; }}"));
    }
}

#[test]
fn what_main_does_not_reach_is_neither_written_nor_hashed() {
    let source = "uniform float u; float unused(float p); float used(float q) { return q; }
        float unused(float p) { return p; } void main() { gl_PointSize = used(u) + used(u); }";
    assert_lacks(&vertex().today().code(source), "unused");
    assert_has(&vertex().code(source), "unused");

    let (mut compiler, asked) = (vertex().today().compiler(), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&asked);
    compiler.set_name_hasher(move |name| {
        let mut log = log.lock().unwrap();
        log.push(name.to_owned());
        [0, 0xABC, u64::MAX][log.len() - 1]
    });
    let code = compiler.compile(source, Options::OBJECT_CODE).unwrap().code().to_owned();
    assert_eq!(*asked.lock().unwrap(), ["u", "used", "q"]);
    assert_has(&code, "webgl_abc(webgl_0)");
    assert_has(&code, "return webgl_ffffffffffffffff;");
}

#[test]
fn two_names_with_one_hash_are_an_error() {
    let mut compiler = vertex().today().compiler();
    compiler.set_name_hasher(|_| 7);
    for source in ["uniform int a;\nuniform int b; void main() {}", "uniform int a;\nvoid main() { int b; }"] {
        assert!(compiler.compile(source, Options::OBJECT_CODE).is_err());
        assert_has(compiler.log(), "0:2: 'b' : this name and 'a' would both be written as 'webgl_7'");
    }
    assert!(compiler.compile("uniform int a; void main() { int a; }", Options::OBJECT_CODE).is_ok());
}
