use crate::common::numbered;
use crate::gles2;

/// The lines of the errors must be just those that end in `//!`.
#[track_caller]
fn errors_are_the_marked_lines(source: &str) {
    let error = gles2().compiler().compile(source, Default::default()).map(drop).unwrap_err();
    let marked: Vec<i32> =
        (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("//!")).map(|(number, _)| number).collect();
    assert_eq!(error.diagnostics().iter().map(|found| found.line).collect::<Vec<_>>(), marked, "{error}");
}

#[test]
fn a_syntax_error_hides_no_later_error_and_causes_none() {
    errors_are_the_marked_lines(
        "uniform float u = ; //!
        struct S { float a; int b c; }; //!
        float broken(float x { return x; } //!
        float f() { return 1.0 + ; } //!
        void main() {
            float x = u * ; //!
            S s; s.b = 1; x = broken(x);
            missing = 1.0; //!
            if (x > ) { //!
                int i = 1.5; //!
            } else { x = 2.0; }
            for (int i = 0; i < 3 3; i++) { //!
                break;
            }
            vec2 v = { 1.0, 2.0 }; //!
            v.x = f()); //!
        }",
    );
}

#[test]
fn the_search_is_bounded() {
    let source = format!("void main() {{ {} }}", numbered(1000, "int i@ = ;\n"));
    assert_eq!(gles2().log(&source).lines().count(), 21);
}
