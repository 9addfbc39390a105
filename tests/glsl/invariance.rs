use shaderlang::{Output, Spec};

use crate::common::{fragment, vertex};
use crate::{assert_has, assert_lacks, below, desktop, flat, flat_300, versions_with};

const PRAGMA: &str = "#pragma STDGL invariant(all)\n";

#[test]
fn the_pragma_becomes_a_qualifier_on_every_output() {
    let source = format!("{PRAGMA}varying vec4 a, b; invariant a; invariant gl_Position; void main() {{}}");
    let flattened = desktop().settings(|it| it.flatten_pragma_stdgl_invariant_all = true);
    for setup in [vertex().today(), vertex().output(Output::Glsl130), flattened] {
        let code = flat(&setup, &source);
        assert_lacks(&code, "#pragma");
        assert_has(&code, "invariant gl_Position;");
        assert_eq!(code.matches("invariant").count(), 3, "{code}");
    }
    for setup in [vertex(), desktop(), desktop().today()] {
        assert_has(&setup.code(&source), PRAGMA);
    }
    let code = flat_300(&vertex(), &format!("{PRAGMA}flat out int a; void main() {{ gl_PointSize = 1.0; }}"));
    assert_has(&code, "invariant gl_Position; invariant gl_PointSize; invariant flat out highp int a;");
    assert_lacks(&fragment().today().code(&format!("{PRAGMA}varying lowp vec4 a; void main() {{}}")), "invariant");
}

#[test]
fn a_fragment_shader_has_it_only_on_inputs_below_420() {
    let inputs = "invariant varying lowp vec4 a; invariant gl_FragCoord; void main() {}";
    assert_eq!(versions_with(&fragment(), inputs, "invariant in vec4 a; invariant gl_FragCoord;"), below(420));
    assert_eq!(versions_with(&fragment(), inputs, "invariant"), below(420));
    let output = "#version 300 es\ninvariant out lowp vec4 o; invariant gl_FragDepth; void main() {}";
    assert_eq!(versions_with(&fragment(), output, "invariant"), []);
    assert_has(&fragment().spec(Spec::WebGl2).code(output), "invariant out lowp vec4 o;");
}

#[test]
fn an_option_removes_what_old_drivers_want_matched() {
    let setup = vertex().settings(|it| it.remove_invariant_and_centroid_for_essl3 = true);
    let body = format!("{PRAGMA}invariant centroid out vec4 a; invariant gl_Position; void main() {{}}");
    let source = format!("#version 300 es\n{body}");
    assert_eq!(versions_with(&setup, &source, "invariant"), []);
    assert_eq!(versions_with(&setup, &source, "centroid"), [420, 430, 440, 450]);
    assert_has(&flat_300(&setup, &body), "es centroid out highp vec4 a;");
    assert_eq!(versions_with(&setup, "invariant varying vec4 a; void main() {}", "invariant out"), below(500));
}
