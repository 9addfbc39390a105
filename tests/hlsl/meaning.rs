//! Random programs compute the same as GLSL and as HLSL, side effects in order.

use super::common::Random;
use super::machine::{self, Language};
use super::*;

/// `mark` folds each of its arguments into `trail`, so any change of order shows.
const PRELUDE: &str = "
    int trail; int x; int y; int z; int a[4]; ivec4 v;
    int mark(int n) { trail = trail + trail + trail + n; return n; }
    int pure(int n, int m) { return n - m - m + y; }
    int bump(inout int n, int m) { n += m; return n - 1; }
    int swap(inout int n, inout int m) { n = n < 3 ? n + 1 : 0; m += n; return m; }
    int find(int n) {
        for (int i = 0; i < 3; i++) { for (int j = 0; j < 3; j++) { if (i + j > n) return i - j; mark(j); } mark(i); }
        return 7;
    }
    int index(int n) { return n < 0 ? 0 : n > 3 ? 3 : n; }";

const JUMPS: [&str; 8] = [
    "",
    "if (B) break;",
    "if (B) continue;",
    "{ if (B) S else continue; }",
    "if (B) { S break; }",
    "{ if (B) continue; int y = I; if (B) break; else S mark(y); }",
    "{ if (B) S else { if (B) break; S } }",
    "if (x == y) return;",
];

struct Generator {
    random: Random,
    loops: usize,
}

impl Generator {
    /// One of `forms`, with a new part for each capital: an Int, a Bool, a Place or a Statement.
    fn expand(&mut self, forms: &[&str], depth: usize) -> String {
        let form = self.random.pick(forms);
        self.loops += usize::from(form.contains('L'));
        let counter = format!("n{}", self.loops);
        let deeper = depth.saturating_sub(1 + self.random.below(2));
        let part = |letter: char| match letter {
            'I' => self.int(deeper),
            'B' => self.bool(deeper),
            'P' => self.expand(&["x", "y", "a[index(I)]", "v[index(I)]"][..if deeper == 0 { 2 } else { 4 }], deeper),
            'S' => self.statement(deeper),
            'J' => self.expand(&JUMPS, deeper),
            'L' => counter.clone(),
            _ => letter.to_string(),
        };
        form.chars().map(part).collect()
    }

    fn int(&mut self, depth: usize) -> String {
        const FORMS: [&str; 19] = [
            "x",
            "y",
            "1",
            "2",
            "mark(3)",
            "x++",
            "P",
            "(I + I - I)",
            "mark(I)",
            "pure(I, I)",
            "bump(P, I)",
            "find(I)",
            "swap(z, a[z])",
            "(B ? I : I)",
            "(B ? I : B ? I : I)",
            "(I, I)",
            "(P = I)",
            "(P += I)",
            "(--P + P--)",
        ];
        self.expand(&FORMS[..if depth == 0 { 6 } else { FORMS.len() }], depth)
    }

    fn bool(&mut self, depth: usize) -> String {
        const FORMS: [&str; 7] = ["x < y", "I > I", "I != I", "(B && B)", "(B || B && B || B)", "!(B)", "(I, B)"];
        self.expand(&FORMS[..if depth == 0 { 3 } else { FORMS.len() }], depth)
    }

    fn statement(&mut self, depth: usize) -> String {
        const FORMS: [&str; 10] = [
            "mark(I);",
            "P = I;",
            "I;",
            "{ S S }",
            "{ int x = I; int y; S mark(x - y); }",
            "{ if (B) S else if (B) S else if (B) S else S }",
            "for (int L = index(I); L < 4 && B; L++, I) { J S }",
            "{ int L = 0; while (L++ < 3 && B) { J S } }",
            "{ int L = 0; do { J S } while (L++ < 2 && B); }",
            "for (int x = 0; x < 2; x++) mark(x);",
        ];
        self.expand(&FORMS[..if depth == 0 { 3 } else { FORMS.len() }], depth)
    }
}

#[track_caller]
fn assert_same_meaning(statements: &str) {
    const WATCHED: [&str; 5] = ["trail", "x", "y", "a", "v"];
    let source = format!("{PRELUDE} void main() {{ {statements} mark(x + y + a[0] + v[0]); }}");
    let code = model_3().code(&source);
    let (_, functions) = code.split_once("0)};\n").unwrap();
    let wanted = machine::run(&source, Language::Glsl, &WATCHED);
    assert_eq!(machine::run(functions, Language::Hlsl, &WATCHED), wanted, "{statements}\n{code}");
}

#[test]
fn effects_keep_their_order() {
    let mut generator = Generator { random: Random(1), loops: 0 };
    for round in 0..400 {
        assert_same_meaning(&generator.expand(&["S S"], 3 + round % 4));
    }
}

#[test]
fn long_loops_keep_their_trips_and_jumps() {
    let mut generator = Generator { random: Random(2), loops: 0 };
    for clauses in ["L = 0; L < 255; L++", "L = 900; L > 7; L -= 3", "L = -300; L != 300; L += 2"] {
        for jump in ["", "if (L == 282) break;", "if (L < 100) continue; else { if (L == 252) break; }", "J"] {
            let form = format!("for (int {clauses}) {{ mark(L); {jump} S for (int i = 0; i < 2; i++) break; }}");
            assert_same_meaning(&generator.expand(&[&form], 2));
        }
    }
}

#[test]
fn the_machine_tells_the_languages_apart() {
    let run = |language| {
        machine::run(
            "int x = 0; int _x = 0; void main() { false && x++ > 0; } void gl_main() { false && _x++ > 0; }",
            language,
            &["x"],
        )[0][0]
    };
    assert_eq!([run(Language::Glsl), run(Language::Hlsl)], [0, 1]);
}
